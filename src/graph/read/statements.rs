//! Edges that are written with arrows, or as each node's children.
//!
//! ```text
//!   S -> A 1          S: A 1, B 4
//!   A -- G (2.5)      0: 1 2
//!   S -> A(1), B(4)   G:
//! ```

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::draft::{Draft, not_an_edge};
use crate::base::error::{Error, refuse};
use crate::base::text::{excerpt, fold_width};
use crate::graph::builder::bad_cost;
use crate::input::{
    Line, MAX_TITLE_LINES, foreign_format, read_number, split_line, split_unquoted, unquote, unquoted,
};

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
    unquoted(line).find_map(|(offset, _)| {
        let (before, rest) = line.split_at(offset);
        ARROWS.iter().find_map(|&(arrow, is_one_way)| Some((before, is_one_way, rest.strip_prefix(arrow)?)))
    })
}

pub(super) fn split_colon(line: &str) -> Option<(&str, &str)> {
    let (colon, _) = unquoted(line).find(|&(_, character)| character == ':')?;
    Some((&line[..colon], &line[colon + 1..]))
}

/// Whether a line has an arrow between spaces after one name, so that it cannot be a row of a table.
pub(super) fn is_plain_arrow(line: &str) -> bool {
    let mut words = split_unquoted(line.trim(), char::is_whitespace);
    let is_one_name = words.next().is_some_and(|name| !unquoted(name).any(|(_, mark)| ",;|".contains(mark)));
    is_one_name && matches!(words.next(), Some("->" | "--")) && !line.contains('\t')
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
    character.is_whitespace() || ",:=()[]{}".contains(character)
}

fn parts(item: &str) -> Vec<&str> {
    split_unquoted(item, is_gap).filter(|part| !part.is_empty()).collect()
}

/// The items of a list of children. A comma inside round brackets joins a child to its cost.
fn items(list: &str) -> Vec<&str> {
    let mut items = Vec::new();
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
    items: Vec<&'a str>,
}

impl<'a> Statement<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let with_arrow = split_arrow(line).map(|(from, is_one_way, list)| (from, is_one_way, true, list));
        let (from, is_one_way, has_arrow, list) =
            with_arrow.or_else(|| split_colon(line).map(|(from, list)| (from, true, false, list)))?;
        Some(Self { from: from.trim(), is_one_way, has_arrow, items: items(list) })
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

/// What the whole text shows, by which one line's doubts are settled.
struct Context<'a> {
    /// The nodes that edges leave.
    sources: FxHashSet<&'a str>,
    has_costs: bool,
    /// Whether some arrow is followed by nodes alone, so that `1 -> 2, 3` is two children.
    has_plain_lists: bool,
}

impl Context<'_> {
    /// One item, such as `A`, `A 1`, `A(1)`, `Far town: 2.5` or `A 1 B 4`.
    fn read_item<'a>(
        &self,
        item: &'a str,
        statement: &Statement,
        children: &mut Vec<Child<'a>>,
    ) -> Result<(), Error> {
        let parts = parts(item);
        let is_marked = item.contains(['(', ':', '=']);
        let is_spaced_list = !statement.has_arrow && statement.items.len() == 1;
        let is_pair = |pair: &[&str]| {
            is_number(pair[1]) && (is_marked || !is_number(pair[0]) || is_spaced_list && self.has_costs)
        };
        let is_known = self.sources.contains(item);
        match parts[..] {
            [name, cost] if is_known && is_number(cost) => {
                return Err(refuse!(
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
                    && !self.sources.contains(name)
                    && (self.sources.contains(first)
                        || is_number(before_cost) && !is_numbered_alike && !is_marked);
                if has_more {
                    return Err(bad_cost([statement.from, first], item[first.len()..].trim()));
                }
                children.push((name, Some(cost)));
            }
            [] => {}
        }
        Ok(())
    }

    fn children<'a>(&self, statement: &Statement<'a>) -> Result<Vec<Child<'a>>, Error> {
        if let [name, cost] = statement.items[..]
            && statement.has_arrow
            && is_number(cost)
            && !self.has_plain_lists
        {
            let text = excerpt(&format!("{name}, {cost}"));
            return match parts(name)[..] {
                [_, .., last] if is_number(last) => {
                    Err(bad_cost([statement.from, name], &format!("{last},{cost}")))
                }
                _ if is_number(name) => Err(refuse!(Ambiguous, "graph.child-or-cost", text = text)),
                _ => Ok(vec![(name, Some(cost))]),
            };
        }
        let mut children = Vec::new();
        statement.items.iter().try_for_each(|item| self.read_item(item, statement, &mut children))?;
        Ok(children)
    }

    fn add(&self, line: Line, draft: &mut Draft) -> Result<(), Error> {
        // Such marks belong to a notation that is not read, as in `A <- B` and `A -->|4| B`.
        let is_name = |name: &str| {
            !unquoted(name).any(|(_, mark)| "<>→↔|[]{}=,".contains(mark)) && split_arrow(name).is_none()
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
        None => matches!(split_line(line.text)[..], [_, _, cost] if is_number(cost)),
    };
    let (titles, lines) =
        lines.split_at(lines.iter().take(MAX_TITLE_LINES + 1).position(is_edge).unwrap_or(0));
    let mut context = Context { sources: FxHashSet::default(), has_costs: false, has_plain_lists: false };
    for statement in lines.iter().filter_map(|line| Statement::of(line.text)) {
        context.sources.insert(statement.from);
        context.has_costs = context.has_costs || statement.shows_cost();
        let is_plain = || statement.items.iter().all(|item| parts(item).len() == 1);
        context.has_plain_lists |= statement.has_arrow && statement.items.len() != 2 && is_plain();
    }
    lines.iter().try_for_each(|&line| context.add(line, draft).map_err(|error| error.at(line.place)))?;
    draft.pass_titles(titles.iter().copied())
}
