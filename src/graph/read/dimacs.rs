//! The form of the DIMACS challenges: `p sp NODES ARCS` and then `a FROM TO COST`, or `p edge` and then `e FROM TO`.

use super::draft::{Draft, not_an_edge};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{Line, Text, foreign_format};

/// The nodes that a header may ask for, beyond those that a file of its size could join.
const MAX_LONE_NODES: usize = 100_000;

fn statements<'a>(text: &'a Text) -> impl Iterator<Item = (Line<'a>, Vec<&'a str>)> {
    let lines = text.lines().map(|line| (line, Vec::from_iter(line.text.split_whitespace().take(5))));
    lines.filter(|(_, words)| !matches!(words[..], [] | ["c", ..]))
}

/// The kind of problem, and the numbers of nodes and edges.
fn problem<'a>(words: &[&'a str]) -> Option<(&'a str, usize, usize)> {
    let ["p", kind, nodes, edges] = words[..] else { return None };
    Some((kind, nodes.parse().ok()?, edges.parse().ok()?))
}

pub(super) fn fits(text: &Text) -> bool {
    statements(text).next().is_some_and(|(_, words)| problem(&words).is_some())
}

pub(super) fn read(text: &Text, draft: &mut Draft) -> Result<(), Error> {
    let mut statements = statements(text);
    let (header, words) = statements.next().ok_or_else(|| error!(EmptyInput, "graph.empty"))?;
    let (kind, nodes, edges) =
        problem(&words).ok_or_else(|| error!(UnknownToken, "graph.dimacs-header").at(header.place))?;
    if !["sp", "edge", "col"].contains(&kind) {
        return Err(foreign_format(&format!("DIMACS p {}", excerpt(kind))).at(header.place));
    }
    let mismatch = || error!(SizeMismatch, "graph.dimacs-counts", nodes = nodes, edges = edges);
    if nodes > MAX_LONE_NODES + text.as_str().len() / 8 {
        return Err(mismatch().at(header.place));
    }
    (1..=nodes).try_for_each(|node| draft.builder.node(&node.to_string()).map(drop))?;
    for (line, words) in statements {
        let added = match words[..] {
            ["a" | "e", from, to, ..] if draft.builder.id(from).and(draft.builder.id(to)).is_none() => {
                Err(mismatch())
            }
            ["a", from, to, cost] => draft.add_written_edge([from, to], Some(cost), true),
            ["e", from, to, cost] => draft.add_written_edge([from, to], Some(cost), false),
            ["e", from, to] => draft.add_edge([from, to], None, false),
            _ => Err(not_an_edge(line)),
        };
        added.map_err(|error| error.at(line.place))?;
    }
    // Some files count an edge once from each end.
    let found = draft.builder.edges.len();
    if found == edges || kind != "sp" && 2 * found == edges {
        Ok(())
    } else {
        Err(mismatch().at(header.place))
    }
}
