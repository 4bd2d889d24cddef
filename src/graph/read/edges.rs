//! An edge a line: with an arrow, or as a row of a table.

use super::draft::{Draft, number};
use super::fields::{bare, filled_cells, is_among, unquoted, words};
use super::vocabulary::{COST, GOAL, START};
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::graph::builder::bad_cost;
use crate::input::Line;

/// Each arrow, and whether it leads one way. One that begins another comes after it.
const ARROWS: [(&str, bool); 8] = [
    ("<->", false),
    ("-->", true),
    ("->", true),
    ("=>", true),
    ("→", true),
    ("--", false),
    ("↔", false),
    (" - ", false),
];

struct Written<'a> {
    ends: [&'a str; 2],
    cost: Option<&'a str>,
    /// `None` where there is no arrow.
    is_one_way: Option<bool>,
}

fn find_arrow(line: &str) -> Option<(&str, bool, &str)> {
    if !line.contains(['-', '>', '→', '↔']) {
        return None;
    }
    unquoted(line).find_map(|(offset, _)| {
        let (before, rest) = line.split_at(offset);
        ARROWS.iter().find_map(|&(arrow, is_one_way)| Some((before, is_one_way, rest.strip_prefix(arrow)?)))
    })
}

/// `A 1`, `A: 1`, `A (1)` or `Rimnicu Vilcea, 80`: what follows an arrow.
fn read_target<'a>(from: &'a str, text: &'a str) -> Result<(&'a str, Option<&'a str>), Error> {
    let is_gap = |character: char| character.is_whitespace() || ",:=([".contains(character);
    let text = text.trim().trim_end_matches([')', ']', ';', ',']);
    let Some((gap, character)) = unquoted(text).filter(|&(_, character)| is_gap(character)).last() else {
        return Ok((bare(text), None));
    };
    let (to, cost) = (bare(text[..gap].trim_end_matches(is_gap)), &text[gap + character.len_utf8()..]);
    // Such a tail is a decimal comma or a second cost, and no part of the name.
    let has_two_numbers =
        !text.starts_with('"') && matches!(words(to)[..], [_, .., last] if number(last).is_some());
    if has_two_numbers { Err(bad_cost([from, to], text)) } else { Ok((to, Some(cost))) }
}

/// `columns` are those of the two ends and the cost.
fn read_line(line: &str, columns: Option<[usize; 3]>) -> Result<Written<'_>, Error> {
    let unreadable = || refuse!(UnknownToken, "graph.not-an-edge", text = excerpt(line));
    if let Some((before, is_one_way, after)) = find_arrow(line) {
        if find_arrow(after).is_some() || before.ends_with('<') {
            return Err(unreadable());
        }
        let from = bare(before);
        let (to, cost) = read_target(from, after)?;
        return Ok(Written { ends: [from, to], cost, is_one_way: Some(is_one_way) });
    }
    let cells = filled_cells(line);
    // Such a node belongs to an adjacency list, and would be another than the one without the colon.
    if cells.first().is_some_and(|first| first.ends_with(':') && !line.contains('"')) {
        return Err(unreadable());
    }
    let (ends, cost) = match (&cells[..], columns) {
        (_, Some([from, to, cost])) => {
            let ends = cells.get(from).zip(cells.get(to)).ok_or_else(unreadable)?;
            ([*ends.0, *ends.1], cells.get(cost).copied())
        }
        (&[from, to, cost], None) => ([from, to], Some(cost)),
        (&[first, second], None) => match first.split_once('-').filter(|_| number(second).is_some()) {
            Some(ends) => (ends.into(), Some(second)),
            None => ([first, second], None),
        },
        _ => return Err(unreadable()),
    };
    Ok(Written { ends, cost, is_one_way: None })
}

/// The columns that a header names. A table without costs has that one out of range.
fn read_header(line: &str) -> Option<[usize; 3]> {
    let cells = filled_cells(line);
    let column = |names| cells.iter().position(|cell| is_among(cell, names));
    let cost = column(COST).or((cells.len() == 2).then_some(usize::MAX))?;
    cells.iter().all(|cell| number(cell).is_none()).then_some([column(START)?, column(GOAL)?, cost])
}

fn has_numeric_cost(line: &Line) -> bool {
    read_line(line.text, None).is_ok_and(|edge| edge.cost.and_then(number).is_some())
}

/// Whether the first line gives the numbers of nodes and edges, and the rest fit those.
fn is_size_line(lines: &[Line]) -> bool {
    let numbers = |line: &Line| {
        filled_cells(line.text).iter().map(|cell| cell.parse().ok()).collect::<Option<Vec<usize>>>()
    };
    let Some((first, rest)) = lines.split_first() else { return false };
    let Some([nodes, edges]) = numbers(first).and_then(|sizes| <[usize; 2]>::try_from(sizes).ok()) else {
        return false;
    };
    let is_edge =
        |line| numbers(line).is_some_and(|ends| ends.len() == 2 && ends.iter().all(|&end| end <= nodes));
    edges == rest.len() && edges > 1 && rest.iter().all(is_edge)
}

fn is_mermaid_heading(line: &Line) -> bool {
    matches!(
        words(line.text.trim_end_matches(';'))[..],
        ["graph" | "flowchart", "LR" | "RL" | "TD" | "TB" | "BT"]
    )
}

/// The lines before the first edge. Among edges that have costs, they are those without, and among others, those
/// that are no edge.
fn count_titles(lines: &[Line]) -> usize {
    const MOST_TITLES: usize = 3;
    if is_size_line(lines) || lines.first().is_some_and(is_mermaid_heading) {
        return 1;
    }
    let first = |is_edge: fn(&Line) -> bool| lines.iter().take(MOST_TITLES + 1).position(is_edge);
    let is_edge = |line: &Line| read_line(line.text, None).is_ok_and(|edge| edge.cost.is_none());
    first(has_numeric_cost).or_else(|| first(is_edge)).unwrap_or(0)
}

/// Notes a title, or refuses it if it is an edge with a slip in it.
fn pass_title(title: &Line, edges: usize, draft: &mut Draft) -> Result<(), Error> {
    let cells = filled_cells(title.text);
    // An online judge's file begins with the numbers of nodes and edges.
    if cells.len() <= 2 && cells.last().and_then(|count| count.parse().ok()) == Some(edges) {
        draft.notes.push(message!("note.size-line", line = title.place.line));
        return Ok(());
    }
    let edge = read_line(title.text, None);
    let names_node = cells.iter().take(2).any(|cell| draft.builder.id(cell).is_some());
    if find_arrow(title.text).is_some() || title.text.contains(" <- ") || names_node && cells.len() <= 4 {
        let edge = edge?;
        return draft.add_edge(edge.ends, edge.cost, true);
    }
    draft.notes.push(message!("note.title", title = excerpt(title.text)));
    Ok(())
}

pub(super) fn read(lines: &[Line], is_directed: bool, draft: &mut Draft) -> Result<(), Error> {
    let header =
        lines.iter().take(4).enumerate().find_map(|(index, line)| Some((index, read_header(line.text)?)));
    let (titles, edges) = match header {
        Some((index, _)) => (&lines[..index], &lines[index + 1..]),
        None => lines.split_at(count_titles(lines)),
    };
    let columns = header.map(|(_, columns)| columns);
    for line in edges {
        let add =
            |edge: Written| draft.add_edge(edge.ends, edge.cost, edge.is_one_way.unwrap_or(is_directed));
        read_line(line.text, columns).and_then(add).map_err(|error| error.at(line.place))?;
    }
    titles
        .iter()
        .try_for_each(|title| pass_title(title, edges.len(), draft).map_err(|error| error.at(title.place)))
}
