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
//! ```

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::estimates;
use super::statements::{split_arrow, with_ascii_marks};
use super::vocabulary::{EDGES, ESTIMATES, GOAL, NODE, NODES, PLACES, START, is_among};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::graph::builder::MAX_EDGES;
use crate::input::{Line, is_named, numbered_lines, read_number, split_line, title_words, unquote, unquoted};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Edges,
    Nodes,
    Estimates,
    Places,
    Start,
    Goals,
}

const TITLES: [(&[&str], Section); 8] = [
    (EDGES, Section::Edges),
    (NODES, Section::Nodes),
    (ESTIMATES, Section::Estimates),
    (&["h(n)"], Section::Estimates),
    (PLACES, Section::Places),
    (START, Section::Start),
    (GOAL, Section::Goals),
    (&["goal_states"], Section::Goals),
];

#[derive(Default)]
pub(super) struct Sections<'a> {
    /// The lines of each [`Section`].
    lines: [Vec<Line<'a>>; 6],
    pub comments: Vec<Line<'a>>,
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

/// The children in a list of each node's children. They are nodes, even if one is called `H` or `goal`.
fn listed_children<'a>(lines: &[Line<'a>]) -> FxHashSet<&'a str> {
    let mut children = FxHashSet::default();
    for (title, rest) in
        lines.iter().filter(|line| split_arrow(line.text).is_none()).filter_map(|&line| split_title(line))
    {
        match section_titled(title) {
            Some(Section::Estimates | Section::Places)
                if is_vacant(rest) && !children.contains(title) && title != "H" =>
            {
                break;
            }
            Some(_) if !children.contains(title) && title != "H" && !has_several_parts(rest.text) => {}
            _ => children.extend(title_words(rest.text).filter(|word| read_number(word).is_none())),
        }
    }
    children
}

fn has_several_parts(text: &str) -> bool {
    title_words(text).nth(1).is_some() && !text.contains('"')
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a str) -> Result<Self, Error> {
        let mut sections = Self::default();
        let mut lines = Vec::new();
        for line in numbered_lines(text).filter(|line| !line.is_rule()) {
            let code = Line { text: uncommented(line.text), ..line };
            if !is_vacant(code) {
                lines.push(code);
            } else if code.text.len() < line.text.len() {
                sections.comments.push(line);
            }
            if lines.len() + sections.comments.len() > MAX_EDGES {
                return Err(refuse!(TooLarge, "graph.too-many-edges", most = MAX_EDGES));
            }
        }
        let children = LazyCell::new(|| listed_children(&lines));
        let is_list = LazyCell::new(|| {
            let titles = lines
                .iter()
                .filter(|line| split_arrow(line.text).is_none())
                .filter_map(|&line| split_title(line));
            let mut sections = titles.map(|(title, _)| section_titled(title));
            sections.find(|section| matches!(section, None | Some(Section::Estimates | Section::Places)))
                == Some(None)
        });
        let mut current = Section::Edges;
        for (index, &line) in lines.iter().enumerate() {
            let (title, rest) = split_title(line).unwrap_or(("", line));
            let heads_rows =
                is_vacant(rest) && lines.get(index + 1).is_some_and(|&next| split_title(next).is_none());
            let is_value = current == Section::Estimates && read_number(rest.text.trim()).is_some();
            let is_node = |section: Section| match section {
                _ if title == "H" && !is_vacant(rest)
                    || is_value && !matches!(section, Section::Start | Section::Goals) =>
                {
                    true
                }
                _ if heads_rows || !*is_list => false,
                Section::Start => children.contains(title) || has_several_parts(rest.text),
                _ => children.contains(title),
            };
            match section_titled(title).filter(|&section| !is_node(section)) {
                Some(section) if is_vacant(rest) => current = section,
                Some(section) => sections.lines[section as usize].push(rest),
                None if title.starts_with("h(") => sections.lines[Section::Estimates as usize].push(line),
                None if heads_estimates(line.text) => current = Section::Estimates,
                None => {
                    // An arrow is an edge wherever it stands.
                    let is_edge =
                        current != Section::Edges && split_arrow(&with_ascii_marks(line.text)).is_some();
                    sections.lines[if is_edge { Section::Edges } else { current } as usize].push(line);
                    current = if current == Section::Start { Section::Edges } else { current };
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
        self.read_each(Section::Estimates, draft, estimates::add_line)?;
        self.read_each(Section::Places, draft, add_place)?;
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
    let has_values = !names.first().is_some_and(is_number) && names.iter().any(is_number);
    if has_values || unquoted(line).any(|(_, mark)| ":=()[]".contains(mark)) {
        return Err(refuse!(UnknownToken, "graph.not-nodes", text = excerpt(line)));
    }
    names.into_iter().try_for_each(|name| draft.declare(name))
}

fn add_place(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let unreadable = || refuse!(UnknownToken, "graph.not-a-place", text = excerpt(line));
    let (name, [x, y]) = estimates::name_and_values(line).ok_or_else(unreadable)?;
    let (x, y) = read_number(x).zip(read_number(y)).ok_or_else(unreadable)?;
    draft.builder.place(name, x, y).map(drop)
}

fn add_start(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let name = unquote(line);
    draft.builder.find(name)?;
    match draft.start.replace(name.to_owned()) {
        Some(other) if other != name => Err(refuse!(SeveralEnds, "graph.two-starts")),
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
