//! A text of lines, sorted into its edges and the sections that may go with them.
//!
//! ```text
//! start: S
//! goal: G
//! S -> G 2
//! h:
//! S 1.5
//! at:
//! S 0 0
//! actions:
//! S G "take the bus"
//! ```

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::estimates;
use super::statements::{split_arrow, with_ascii_marks};
use super::vocabulary::{ACTIONS, EDGES, ESTIMATES, GOAL, NODE, NODES, PLACES, START, is_among};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::graph::builder::MAX_EDGES;
use crate::input::{
    Line, check_length, is_named, numbered_lines, read_number, split_line, title_words, unquote, unquoted,
};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Edges,
    Nodes,
    Estimates,
    Places,
    Actions,
    Start,
    Goals,
}

const TITLES: [(&[&str], Section); 9] = [
    (EDGES, Section::Edges),
    (NODES, Section::Nodes),
    (ESTIMATES, Section::Estimates),
    (&["h(n)"], Section::Estimates),
    (PLACES, Section::Places),
    (ACTIONS, Section::Actions),
    (START, Section::Start),
    (GOAL, Section::Goals),
    (&["goal_states"], Section::Goals),
];

pub(super) struct Sections<'a> {
    /// The lines of each [`Section`].
    lines: [Vec<Line<'a>>; 7],
    pub comments: Vec<Line<'a>>,
    /// A line such as `Start: A` in an adjacency list where a node is called `Goal`.
    doubtful_start: Option<Line<'a>>,
}

/// A line without its comment. `Gate #4`, and a `#` between two cells of a table, begin none.
pub(super) fn uncommented(line: &str) -> &str {
    if !line.contains(['#', '/']) {
        return line;
    }
    let begins_comment = |&(offset, _): &(usize, char)| {
        let (before, rest) = line.split_at(offset);
        let Some(remark) = rest.strip_prefix('#').or(rest.strip_prefix("//")) else { return false };
        let is_in_cell = remark.starts_with(char::is_numeric)
            || before.contains(',') && remark.contains(',') && !remark.starts_with(' ');
        before.trim_start().is_empty() || before.ends_with([' ', '\t']) && !is_in_cell
    };
    let marks = unquoted(line).filter(|&(_, mark)| "#/".contains(mark));
    marks.take(8).find(begins_comment).map_or(line, |(offset, _)| &line[..offset])
}

/// Whether a line has only empty cells. A name in quotes may be nothing but separators.
fn is_vacant(line: Line) -> bool {
    line.is_vacant()
        && !split_line(line.text).iter().any(|cell| cell.starts_with('"') && !unquote(cell).is_empty())
}

/// The word before a line's colon or equals sign, and what follows that.
fn split_title(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    if line.text.bytes().take(120).all(|byte| byte.is_ascii() && byte != b':' && byte != b'=') {
        return None;
    }
    let (offset, sign) = unquoted(line.text).take(40).find(|&(_, sign)| ":=：＝".contains(sign))?;
    let rest = line.after(offset + sign.len_utf8());
    (!rest.text.starts_with('>')).then(|| (line.text[..offset].trim_matches([' ', '\t', ',', ';']), rest))
}

fn section_titled(title: &str) -> Option<Section> {
    TITLES.iter().find(|(titles, _)| is_among(title, titles)).map(|&(_, section)| section)
}

/// Whether a line is the header of a table of h, such as `node,h`.
fn heads_estimates(line: &str) -> bool {
    let is_short = line.len() < 40 && !line.contains(|digit: char| digit.is_ascii_digit());
    is_short && matches!(split_line(line)[..], [node, h] if is_named(node, NODE) && is_named(h, ESTIMATES))
}

/// A text that lists each node's children, where a node may be called `H` or `goal`.
struct AdjacencyList<'a> {
    children: FxHashSet<&'a str>,
}

impl<'a> AdjacencyList<'a> {
    /// The list, if some line before any table of values has a name and a colon that begin no section.
    fn find(lines: &[Line<'a>]) -> Option<Self> {
        let mut list = Self { children: FxHashSet::default() };
        let mut has_node = false;
        let titled =
            lines.iter().filter_map(|&line| split_title(line).filter(|_| split_arrow(line.text).is_none()));
        for (title, rest) in titled {
            match section_titled(title).filter(|&section| !list.has_node(title, section, rest)) {
                Some(Section::Estimates | Section::Places | Section::Actions) if is_vacant(rest) => break,
                Some(_) => {}
                None => {
                    list.children.extend(title_words(rest.text).filter(|word| read_number(word).is_none()))
                }
            }
            has_node |= section_titled(title).is_none();
        }
        has_node.then_some(list)
    }

    /// Whether a line that could begin a section is a node's.
    fn has_node(&self, title: &str, section: Section, rest: Line) -> bool {
        let has_children = title_words(rest.text).nth(1).is_some() && !rest.text.contains('"');
        self.children.contains(title) || has_children && (section == Section::Start || title == "H")
    }
}

/// The lines that hold anything without their comments, and the lines that are only comments.
fn split_comments(text: &str) -> Result<[Vec<Line<'_>>; 2], Error> {
    let (mut lines, mut comments) = (Vec::new(), Vec::new());
    for line in numbered_lines(text).filter(|line| !line.text.is_empty() && !line.is_rule()) {
        check_length(line)?;
        let code = Line { text: uncommented(line.text), ..line };
        if !is_vacant(code) {
            lines.push(code);
        } else if code.text.len() < line.text.len() {
            comments.push(line);
        }
        if lines.len() + comments.len() > MAX_EDGES {
            return Err(error!(TooLarge, "graph.too-many-edges", most = MAX_EDGES));
        }
    }
    Ok([lines, comments])
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Result<Self, Error> {
        let [lines, comments] = split_comments(text)?;
        let mut sections = Self { lines: Default::default(), comments, doubtful_start: None };
        let list = LazyCell::new(|| AdjacencyList::find(&lines));
        let mut current = Section::Edges;
        for (index, &line) in lines.iter().enumerate() {
            let titled_section = |(title, rest): (&str, Line<'a>)| {
                if title.starts_with("h(") && title != "h(n)" {
                    return Some((Section::Estimates, line));
                }
                let section = section_titled(title)?;
                let is_end = matches!(section, Section::Start | Section::Goals);
                let is_value =
                    current == Section::Estimates && !is_end && read_number(rest.text.trim()).is_some();
                let heads_rows =
                    is_vacant(rest) && lines.get(index + 1).is_some_and(|&next| split_title(next).is_none());
                let is_node = title == "H" && !is_vacant(rest)
                    || !heads_rows && list.as_ref().is_some_and(|list| list.has_node(title, section, rest));
                (!is_value && !is_node).then_some((section, rest))
            };
            match split_title(line).and_then(titled_section) {
                Some((section, rest)) if is_vacant(rest) => current = section,
                Some((section, rest)) => {
                    let has_goal =
                        |list: &AdjacencyList| list.children.iter().any(|child| is_among(child, GOAL));
                    if section == Section::Start
                        && !is_among(rest.text.trim(), START)
                        && list.as_ref().is_some_and(has_goal)
                    {
                        sections.doubtful_start = Some(line);
                    }
                    sections.lines[section as usize].push(rest);
                }
                None if heads_estimates(line.text) => current = Section::Estimates,
                // An arrow is an edge wherever it stands.
                None if current == Section::Edges || split_arrow(&with_ascii_marks(line.text)).is_some() => {
                    sections.lines[Section::Edges as usize].push(line);
                }
                None => {
                    sections.lines[current as usize].push(line);
                    if current == Section::Start {
                        current = Section::Edges;
                    }
                }
            }
        }
        Ok(sections)
    }

    pub fn edges(&self) -> &[Line<'a>] {
        &self.lines[Section::Edges as usize]
    }

    fn read_each(
        &self,
        section: Section,
        draft: &mut Draft,
        add: fn(&str, &mut Draft) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.lines[section as usize].iter().try_for_each(|line| {
            let text = with_ascii_marks(line.text);
            add(text.trim_matches([',', ';', '\t', ' ']), draft).map_err(|error| error.at(line.place))
        })
    }

    pub fn add_nodes(&self, draft: &mut Draft) -> Result<(), Error> {
        self.read_each(Section::Nodes, draft, add_nodes)
    }

    /// Adds what is said about the nodes, which must all be there already.
    pub fn add_values(&self, draft: &mut Draft) -> Result<(), Error> {
        // Among edges with costs, a child would have one too.
        if let Some(line) = self.doubtful_start.filter(|_| !draft.has_costs()) {
            return Err(
                error!(Ambiguous, "graph.start-or-node", text = excerpt(line.text.trim())).at(line.place)
            );
        }
        self.read_each(Section::Estimates, draft, estimates::add_line)?;
        self.read_each(Section::Places, draft, add_place)?;
        self.read_each(Section::Actions, draft, add_action)?;
        self.read_each(Section::Start, draft, add_start)?;
        self.read_each(Section::Goals, draft, add_goals)
    }
}

/// One name, which may hold spaces, or else several.
fn names<'a>(line: &'a str, draft: &Draft) -> Vec<&'a str> {
    let is_one = draft.builder.id(unquote(line)).is_some();
    if is_one { vec![unquote(line)] } else { split_line(line).into_iter().map(unquote).collect() }
}

fn add_nodes(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let names = names(line, draft);
    let is_number = |name: &&str| read_number(name).is_some();
    // Such a line is an edge, or a node with its place.
    let has_values = names.iter().any(is_number) && !names.iter().all(is_number);
    if has_values || unquoted(line).any(|(_, mark)| ":=()[]".contains(mark)) {
        return Err(error!(UnknownToken, "graph.not-nodes", text = excerpt(line)));
    }
    names.into_iter().try_for_each(|name| draft.declare(name))
}

fn add_place(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let unreadable = || error!(UnknownToken, "graph.not-a-place", text = excerpt(line));
    let (name, [x, y]) = estimates::name_and_values(line).ok_or_else(unreadable)?;
    let (x, y) = read_number(x).zip(read_number(y)).ok_or_else(unreadable)?;
    draft.builder.place(name, x, y).map(drop)
}

fn add_action(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let [from, to, name] = Vec::from_iter(split_line(line).into_iter().map(unquote))[..] else {
        return Err(error!(UnknownToken, "graph.not-an-action-line", text = excerpt(line)));
    };
    draft.builder.action(from, to, name).map(drop)
}

fn add_start(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let name = unquote(line);
    draft.builder.find(name)?;
    match draft.start.replace(name.to_owned()) {
        Some(other) if other != name => Err(error!(SeveralEnds, "graph.two-starts")),
        _ => Ok(()),
    }
}

fn add_goals(line: &str, draft: &mut Draft) -> Result<(), Error> {
    for name in names(line, draft) {
        draft.builder.find(name)?;
        draft.goals.push(name.to_owned());
    }
    Ok(())
}
