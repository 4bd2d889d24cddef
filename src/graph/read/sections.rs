//! A text of lines: its edges, and the sections that may go with them.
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

use super::draft::{Draft, number};
use super::fields::{bare, filled_cells, is_among, split_at, uncommented, unquoted, words};
use super::vocabulary::{EDGES, ESTIMATES, GOAL, NODES, PLACES, START};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::input::{Line, Text};

#[derive(Default)]
pub(super) struct Sections<'a> {
    pub edges: Vec<Line<'a>>,
    nodes: Vec<Line<'a>>,
    estimates: Vec<Line<'a>>,
    places: Vec<Line<'a>>,
    start: Vec<Line<'a>>,
    goals: Vec<Line<'a>>,
}

type Section = for<'s, 'a> fn(&'s mut Sections<'a>) -> &'s mut Vec<Line<'a>>;

const TITLES: [(&[&str], Section); 4] = [
    (EDGES, |sections| &mut sections.edges),
    (NODES, |sections| &mut sections.nodes),
    (ESTIMATES, |sections| &mut sections.estimates),
    (PLACES, |sections| &mut sections.places),
];

/// The word before a colon, and what follows it.
fn split_title(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let colon = line.text.find([':', '='])?;
    Some((line.text[..colon].trim(), line.after(colon + 1)))
}

/// Whether a line is the header of a table of h, such as `node,h`.
fn heads_estimates(line: Line) -> bool {
    let is_short = line.text.len() < 40 && !line.text.contains(|digit: char| digit.is_ascii_digit());
    is_short
        && matches!(filled_cells(line.text)[..], [node, h] if node.len() > 1 && is_among(h, ESTIMATES) && h != "H")
}

impl<'a> Sections<'a> {
    pub fn of(text: &'a Text) -> Self {
        let mut sections = Self::default();
        let mut current: Section = |sections| &mut sections.edges;
        for line in text.lines() {
            let mut line = Line { text: uncommented(line.text).trim_matches(' '), ..line };
            if line.is_vacant() || line.is_rule() || line.text.starts_with("sep=") {
                continue;
            }
            match split_title(line) {
                Some((title, rest)) if is_among(title, START) => sections.start.push(rest),
                Some((title, rest)) if is_among(title, GOAL) => sections.goals.push(rest),
                Some((title, _)) if title.starts_with("h(") && title != "h(n)" => {
                    sections.estimates.push(line)
                }
                None if heads_estimates(line) => current = |sections| &mut sections.estimates,
                titled => {
                    // `H: 3` is a node's value, and no title.
                    if let Some((title, rest)) = titled.filter(|(_, rest)| number(rest.text.trim()).is_none())
                        && let Some(&(_, section)) = TITLES.iter().find(|(titles, _)| is_among(title, titles))
                    {
                        current = section;
                        line = rest;
                    }
                    if !line.is_vacant() {
                        current(&mut sections).push(line);
                    }
                }
            }
        }
        sections
    }

    /// Adds all but the edges, which must be there already.
    pub fn add_to(&self, draft: &mut Draft) -> Result<(), Error> {
        let each = |lines: &[Line], draft: &mut Draft, add: fn(&str, &mut Draft) -> Result<(), Error>| {
            lines.iter().try_for_each(|line| add(line.text, draft).map_err(|error| error.at(line.place)))
        };
        each(&self.nodes, draft, |line, draft| {
            filled_cells(line).into_iter().try_for_each(|name| draft.builder.node(name).map(drop))
        })?;
        each(&self.estimates, draft, add_estimates)?;
        each(&self.places, draft, add_place)?;
        each(&self.start, draft, |line, draft| {
            let name = bare(line.trim_matches([',', ';', '\t', ' ']));
            draft.builder.find(name)?;
            match draft.start.replace(name.to_owned()) {
                Some(other) if other != name => Err(refuse!(SeveralEnds, "graph.two-starts")),
                _ => Ok(()),
            }
        })?;
        each(&self.goals, draft, |line, draft| {
            let is_one = draft.builder.id(bare(line)).is_some();
            for name in if is_one { [bare(line)].as_slice().into() } else { filled_cells(line.trim()) } {
                draft.builder.find(name)?;
                draft.goals.push(name.to_owned());
            }
            Ok(())
        })
    }
}

/// A name and the `count` values that end a text. The name may hold spaces.
fn name_and_values(text: &str, count: usize) -> Option<(String, Vec<&str>)> {
    let cells = filled_cells(text);
    let fields = if cells.len() > count { cells } else { words(text) };
    let (name, values) = fields.split_at(fields.len().checked_sub(count).filter(|&words| words > 0)?);
    Some((name.join(" "), values.to_vec()))
}

/// `S 3`, `S,3`, `S: 3`, or several such as `h(S) = 3, h(A) = 2`.
fn add_estimates(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let unreadable = || refuse!(UnknownToken, "graph.not-h", text = excerpt(line));
    let is_sign = |character| matches!(character, ':' | '=');
    if !unquoted(line).any(|(_, character)| is_sign(character)) {
        let (name, values) = name_and_values(line, 1).ok_or_else(unreadable)?;
        return draft.add_estimate(&name, values[0]);
    }
    let pairs = split_at(line.trim_matches(['{', '}', ' ']), |character| matches!(character, ',' | ';'));
    for pair in pairs.into_iter().filter(|pair| !pair.trim().is_empty()) {
        let [name, value] = split_at(pair, is_sign)[..] else { return Err(unreadable()) };
        let called = name.trim().strip_prefix("h(").and_then(|rest| rest.strip_suffix(')'));
        draft.add_estimate(bare(called.unwrap_or(name)), value.trim())?;
    }
    Ok(())
}

fn add_place(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let unreadable = || refuse!(UnknownToken, "graph.not-a-place", text = excerpt(line));
    let (name, values) = name_and_values(line, 2).ok_or_else(unreadable)?;
    let (x, y) = number(values[0]).zip(number(values[1])).ok_or_else(unreadable)?;
    draft.builder.place(&name, x, y).map(drop)
}
