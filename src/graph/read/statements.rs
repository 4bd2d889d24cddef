//! Edges that are written with arrows, or as each node's children.
//!
//! ```text
//!   S -> A 1          S: A 1, B 4
//!   A -- G (2.5)      0: 1 2
//!   S -> A(1), B(4)   G:
//! ```

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::draft::{Draft, not_an_edge};
use super::vocabulary::is_among;
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, fold_width};
use crate::graph::builder::bad_cost;
use crate::input::{
    Line, MAX_TITLE_LINES, foreign_format, is_numbering, read_number, split_line, split_unquoted, unquote,
    unquoted,
};

/// Nearly every line has one edge.
type Few<T> = SmallVec<[T; 4]>;

/// Each arrow, and whether it leads one way. One that begins another comes after it.
const ARROWS: [(&str, bool); 9] = [
    ("<->", false),
    ("-->", true),
    ("---", false),
    ("->", true),
    ("=>", true),
    ("→", true),
    ("--", false),
    ("↔", false),
    (" - ", false),
];

/// What people write after the colon of a node that has no children.
const NO_CHILDREN: [&str; 5] = ["none", "null", "-", "∅", "无"];

/// A line with its full-width punctuation made ASCII. Letters, and all that is in quotes, stay as they are.
pub(super) fn with_ascii_marks(line: &str) -> Cow<'_, str> {
    if line.is_ascii() {
        return Cow::Borrowed(line);
    }
    let mut is_quoted = false;
    let fold = |character: char| {
        is_quoted ^= character == '"';
        let plain = fold_width(character);
        if !is_quoted && " ,;:=-<>()[]{}\"".contains(plain) { plain } else { character }
    };
    Cow::Owned(line.chars().map(fold).collect())
}

/// What stands before a line's first arrow, whether that leads one way, and what follows it.
pub(super) fn split_arrow(line: &str) -> Option<(&str, bool, &str)> {
    if !line.contains(['-', '>', '→', '↔']) {
        return None;
    }
    unquoted(line).filter(|(_, first)| matches!(first, '<' | '-' | '=' | '→' | '↔' | ' ')).find_map(
        |(offset, _)| {
            let (before, rest) = line.split_at(offset);
            ARROWS
                .iter()
                .find_map(|&(arrow, is_one_way)| Some((before, is_one_way, rest.strip_prefix(arrow)?)))
        },
    )
}

pub(super) fn split_colon(line: &str) -> Option<(&str, &str)> {
    let (colon, _) = unquoted(line).find(|&(_, character)| character == ':')?;
    Some((&line[..colon], &line[colon + 1..]))
}

/// Whether a line has an arrow between spaces after one name, and nothing that separates the cells of a table.
pub(super) fn is_plain_arrow(line: &str) -> bool {
    let second_word = split_unquoted(line.trim(), char::is_whitespace).nth(1);
    matches!(second_word, Some("->" | "--")) && !unquoted(line).any(|(_, mark)| ",;|\t".contains(mark))
}

/// Whether lines are of this form, and not the rows of a table.
pub(super) fn fit(lines: &[Line]) -> bool {
    let has_arrow = |line: &Line| split_arrow(&with_ascii_marks(line.text)).is_some();
    let has_children = |line: &Line| {
        split_colon(&with_ascii_marks(line.text)).is_some_and(|(node, _)| !node.contains([',', ';', '\t']))
    };
    lines.last().is_some_and(has_children) || lines.iter().any(has_arrow)
}

fn is_number(text: &str) -> bool {
    read_number(text).is_some()
}

fn is_gap(character: char) -> bool {
    matches!(character, ',' | ':' | '=' | '(' | ')' | '[' | ']' | '{' | '}') || character.is_whitespace()
}

fn parts(item: &str) -> Few<&str> {
    split_unquoted(item, is_gap).filter(|part| !part.is_empty()).collect()
}

/// The items of a list of children. A comma inside round brackets joins a child to its cost.
fn items(list: &str) -> Few<&str> {
    let mut items = Few::new();
    let mut start = 0;
    let mut is_inside = false;
    for (offset, character) in unquoted(list).chain([(list.len(), ';')]) {
        is_inside = character == '(' || is_inside && character != ')';
        if character == ';' || character == ',' && !is_inside {
            items.extend(Some(list[start..offset].trim()).filter(|item| !item.chars().all(is_gap)));
            start = offset + 1;
        }
    }
    items
}

/// A child, and its cost as it is written.
type Child<'a> = (&'a str, Option<&'a str>);

struct Statement<'a> {
    from: &'a str,
    is_one_way: bool,
    has_arrow: bool,
    items: Few<&'a str>,
}

impl<'a> Statement<'a> {
    /// The node, whether its arrow leads one way if it has one, and its children.
    fn split(line: &'a str) -> Option<(&'a str, Option<bool>, &'a str)> {
        let with_arrow =
            split_arrow(line).map(|(from, is_one_way, list)| (from.trim(), Some(is_one_way), list));
        with_arrow.or_else(|| split_colon(line).map(|(from, list)| (from.trim(), None, list)))
    }

    fn of(line: &'a str) -> Option<Self> {
        let (from, arrow, list) = Self::split(line)?;
        Some(Self { from, is_one_way: arrow.unwrap_or(true), has_arrow: arrow.is_some(), items: items(list) })
    }

    /// Whether it shows a cost in a way that could be no second child.
    fn shows_cost(&self) -> bool {
        self.items.iter().any(|item| match parts(item)[..] {
            [name, .., cost] => {
                is_number(cost)
                    && (self.items.len() > 1 || !is_number(name) || item.contains(['(', ':', '=']))
            }
            _ => false,
        })
    }
}

/// What the whole text shows, by which one line's doubts are settled. Most texts have none, and are not gone through again.
struct Context<'a> {
    lines: &'a [Line<'a>],
    /// The nodes that edges leave, and whose names have spaces in them.
    spaced_sources: FxHashSet<&'a str>,
    sources: OnceCell<FxHashSet<&'a str>>,
    has_costs: OnceCell<bool>,
    has_plain_lists: OnceCell<bool>,
}

impl<'c> Context<'c> {
    fn new(lines: &'c [Line<'c>]) -> Self {
        let sources = lines.iter().filter_map(|line| Statement::split(line.text)).map(|(from, ..)| from);
        let spaced_sources = sources.filter(|from| from.contains(' ')).collect();
        Self {
            lines,
            spaced_sources,
            sources: OnceCell::new(),
            has_costs: OnceCell::new(),
            has_plain_lists: OnceCell::new(),
        }
    }

    fn statements(&self) -> impl Iterator<Item = Statement<'c>> {
        self.lines.iter().filter_map(|line| Statement::of(line.text))
    }

    fn is_source(&self, name: &str) -> bool {
        self.sources
            .get_or_init(|| self.statements().map(|statement| statement.from).collect())
            .contains(name)
    }

    fn has_costs(&self) -> bool {
        *self.has_costs.get_or_init(|| self.statements().any(|statement| statement.shows_cost()))
    }

    /// Whether some arrow is followed by nodes alone, so that `1 -> 2, 3` is two children.
    fn has_plain_lists(&self) -> bool {
        let is_plain = |Statement { has_arrow, items, .. }: Statement| {
            has_arrow && items.len() != 2 && items.iter().all(|item| parts(item).len() == 1)
        };
        *self.has_plain_lists.get_or_init(|| self.statements().any(is_plain))
    }

    /// One item, such as `A`, `A 1`, `A(1)`, `Far town: 2.5` or `A 1 B 4`.
    fn read_item<'a>(
        &self,
        item: &'a str,
        statement: &Statement,
        children: &mut Few<Child<'a>>,
    ) -> Result<(), Error> {
        let parts = parts(item);
        let is_marked = item.contains(['(', ':', '=']);
        let is_spaced_list = !statement.has_arrow && statement.items.len() == 1;
        let is_pair = |pair: &[&str]| {
            is_number(pair[1]) && (is_marked || !is_number(pair[0]) || is_spaced_list && self.has_costs())
        };
        let is_known = self.spaced_sources.contains(item);
        let is_named_like_source = |name: &str| {
            let like_source = statement.from.rsplit_once(' ');
            !is_marked && like_source.is_some_and(|(stem, number)| stem == name && is_number(number))
        };
        match parts[..] {
            [name, cost] if is_number(cost) && (is_known || is_named_like_source(name)) => {
                return Err(error!(
                    Ambiguous,
                    "graph.name-or-cost",
                    text = excerpt(item),
                    name = excerpt(name)
                ));
            }
            _ if is_known => children.push((item, None)),
            [name] => children.push((name, None)),
            _ if parts.len().is_multiple_of(2) && parts.chunks(2).all(is_pair) => {
                children.extend(parts.chunks(2).map(|pair| (pair[0], Some(pair[1]))));
            }
            [.., last] if is_spaced_list && !is_marked && (is_number(parts[0]) || !is_number(last)) => {
                children.extend(parts.iter().map(|&name| (name, None)));
            }
            [first, .., before_cost, cost] | [first @ before_cost, cost] => {
                let name = item[..item.rfind(cost).unwrap_or(0)].trim_matches(is_gap);
                let is_numbered_alike = self::parts(statement.from).len() == parts.len() - 1;
                // In `A 1 2` and `A cost 3` there is more than a name before the cost.
                let has_more = parts.len() > 2
                    && !self.spaced_sources.contains(name)
                    && (self.is_source(first) || is_number(before_cost) && !is_numbered_alike && !is_marked);
                if has_more {
                    return Err(bad_cost([statement.from, first], item[first.len()..].trim()));
                }
                children.push((name, Some(cost)));
            }
            [] => {}
        }
        Ok(())
    }

    fn children<'a>(&self, statement: &Statement<'a>) -> Result<Few<Child<'a>>, Error> {
        if let [name, cost] = statement.items[..]
            && statement.has_arrow
            && is_number(cost)
            && !self.has_plain_lists()
        {
            let text = excerpt(&format!("{name}, {cost}"));
            return match parts(name)[..] {
                [_, .., last] if is_number(last) => {
                    Err(bad_cost([statement.from, name], &format!("{last},{cost}")))
                }
                _ if is_number(name) => Err(error!(Ambiguous, "graph.child-or-cost", text = text)),
                _ => Ok(Few::from_elem((name, Some(cost)), 1)),
            };
        }
        let mut children = Few::new();
        statement.items.iter().try_for_each(|item| self.read_item(item, statement, &mut children))?;
        Ok(children)
    }

    fn add(&self, line: Line, draft: &mut Draft) -> Result<(), Error> {
        // Such marks belong to a notation that is not read, as in `A <- B` and `A -->|4| B`.
        let is_name = |name: &str| {
            let is_foreign =
                |(_, mark): (usize, char)| !mark.is_alphanumeric() && "<>→↔|[]{}=,".contains(mark);
            !unquoted(name).any(is_foreign) && split_arrow(name).is_none()
        };
        let Some(statement) = Statement::of(line.text) else {
            let is_directed = draft.is_directed();
            return match split_line(line.text)[..] {
                [from, to] if is_name(to) => draft.add_edge([from, to].map(unquote), None, is_directed),
                [from, to, cost] if is_name(to) => {
                    draft.add_written_edge([from, to].map(unquote), Some(cost), is_directed)
                }
                _ => Err(not_an_edge(line)),
            };
        };
        let is_chain = statement.items.iter().any(|item| split_arrow(item).is_some());
        if !is_name(statement.from) || is_chain || statement.has_arrow && statement.items.is_empty() {
            return Err(not_an_edge(line));
        }
        let from = unquote(statement.from);
        if !statement.has_arrow {
            draft.declare(from)?;
            if matches!(statement.items[..], [word] if is_among(word, &NO_CHILDREN) && !self.is_source(word))
            {
                return Ok(());
            }
        }
        for (to, cost) in self.children(&statement)? {
            if !is_name(to) {
                return Err(not_an_edge(line));
            }
            draft.add_written_edge([from, unquote(to)], cost, statement.is_one_way)?;
        }
        Ok(())
    }
}

/// Whether a line is nested under the one before it, which is a node with no children of its own.
fn is_yaml(pair: &[Line]) -> bool {
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let is_nested = pair[0].text.trim_end().ends_with(':') && indent(&pair[1]) > indent(&pair[0]);
    is_nested && split_arrow(pair[1].text).is_none()
}

pub(super) fn read(lines: &[Line], draft: &mut Draft) -> Result<(), Error> {
    let texts = Vec::from_iter(lines.iter().map(|line| with_ascii_marks(line.text)));
    let lines = Vec::from_iter(lines.iter().zip(&texts).map(|(line, text)| Line { text, ..*line }));
    let has_arrows = lines.iter().any(|line| split_arrow(line.text).is_some());
    if let Some(pair) = lines.windows(2).find(|pair| !has_arrows && is_yaml(pair)) {
        return Err(foreign_format("YAML").at(pair[1].place));
    }
    let is_edge = |line: &Line| match Statement::of(line.text) {
        Some(statement) => statement.has_arrow || !has_arrows,
        None => matches!(split_line(line.text)[..], [_, to, cost] if is_number(cost) && !is_numbering(to)),
    };
    let (titles, lines) =
        lines.split_at(lines.iter().take(MAX_TITLE_LINES + 1).position(is_edge).unwrap_or(0));
    let context = Context::new(lines);
    lines.iter().try_for_each(|&line| context.add(line, draft).map_err(|error| error.at(line.place)))?;
    draft.pass_titles(titles.iter().copied())
}
