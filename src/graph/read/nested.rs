//! A graph as programs hold it: each node's children, a list of edges, or NetworkX's nodes and links.

use super::draft::Draft;
use super::fields::{is_among, uncommented};
use super::lines::read_lines;
use super::matrix::is_no_edge;
use super::value::{Value, read_values};
use super::vocabulary::{COST, EDGES, ESTIMATES, GOAL, NODES, START};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::input::Text;

/// Whether a text begins with a map or a list of lists, or assigns one.
pub(super) fn fits(text: &Text) -> bool {
    let lines = text.lines().filter(|line| !line.is_rule()).map(|line| uncommented(line.text).trim());
    lines.filter(|line| !line.is_empty()).take(3).enumerate().any(|(index, line)| {
        let assigned =
            line.split_once('=').is_some_and(|(_, value)| value.trim_start().starts_with(['{', '[']));
        let is_list = line == "["
            || line.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['(', '[', '{']));
        assigned || index == 0 && (line.starts_with('{') || is_list)
    })
}

/// A matrix in brackets, as lines of numbers. It is a square with nothing on its diagonal.
pub(super) fn square_as_rows(raw: &str) -> Option<String> {
    let inside = raw.trim().strip_prefix('[')?.trim_start().strip_prefix('[')?;
    let rows = inside.split('[').map(|row| row.split([',', ']']).flat_map(str::split_whitespace).collect());
    let rows: Vec<Vec<&str>> = rows.collect();
    let is_row = |(index, row): (usize, &Vec<&str>)| row.len() == rows.len() && is_no_edge(row[index]);
    let is_square = rows.len() > 1 && rows.iter().enumerate().all(is_row);
    is_square.then(|| rows.iter().map(|row| row.join(" ") + "\n").collect())
}

/// Notes a number that an edge has under some key, in case that was meant for its cost.
fn note_unused(attributes: &Value, draft: &mut Draft) {
    if let Value::Map(entries) = attributes {
        draft.note_unused(entries.iter().filter_map(|(key, value)| Some((key.as_str(), value.word()?))));
    }
}

fn misshapen(name: &str) -> Error {
    refuse!(UnknownToken, "graph.misshapen", name = excerpt(name))
}

/// The cost that a child comes with: a number, or attributes that may have one.
fn cost_of<'a>(value: &'a Value, name: &str) -> Result<Option<&'a str>, Error> {
    match value {
        Value::Word(cost) => Ok(Some(cost)),
        Value::Map(_) => Ok(value.get(COST).and_then(Value::word)),
        Value::Nothing => Ok(Some("null")),
        Value::List(_) => Err(misshapen(name)),
    }
}

fn add_children(from: &str, children: &Value, draft: &mut Draft) -> Result<(), Error> {
    draft.builder.node(from)?;
    match children {
        Value::Map(children) => {
            children.iter().for_each(|(_, attributes)| note_unused(attributes, draft));
            children.iter().try_for_each(|(to, cost)| draft.add_edge([from, to], cost_of(cost, from)?, true))
        }
        Value::List(children) => children.iter().try_for_each(|child| match child {
            Value::Word(to) => draft.add_edge([from, to], None, true),
            Value::List(pair) => match &pair[..] {
                [Value::Word(to), cost] => draft.add_edge([from, to], cost_of(cost, from)?, true),
                _ => Err(misshapen(from)),
            },
            _ => Err(misshapen(from)),
        }),
        Value::Nothing => Ok(()),
        Value::Word(_) => Err(misshapen(from)),
    }
}

fn add_listed_edge(edge: &Value, is_directed: bool, draft: &mut Draft) -> Option<Result<(), Error>> {
    let (from, to, cost) = match edge {
        Value::List(parts) if parts.len() <= 3 => (parts.first()?, parts.get(1)?, parts.get(2)),
        _ => (edge.get(START)?, edge.get(GOAL)?, edge.get(COST)),
    };
    note_unused(cost.unwrap_or(edge), draft);
    let ends = [from.word()?, to.word()?];
    let cost = cost.map_or(Ok(None), |cost| cost_of(cost, ends[0]));
    Some(cost.and_then(|cost| draft.add_edge(ends, cost, is_directed)))
}

fn add_edges(edges: &Value, is_directed: bool, draft: &mut Draft) -> Result<(), Error> {
    match edges {
        Value::Map(nodes) => {
            nodes.iter().try_for_each(|(from, children)| add_children(from, children, draft))
        }
        Value::List(edges) => edges.iter().zip(1..).try_for_each(|(edge, number)| {
            let unreadable = || Err(refuse!(UnknownToken, "graph.misshapen-edge", number = number));
            add_listed_edge(edge, is_directed, draft).unwrap_or_else(unreadable)
        }),
        // Our own results hold the graph as lines.
        Value::Word(lines) => {
            read_lines(&Text::new(lines), None, is_directed, draft).map(drop).map_err(Error::unplaced)
        }
        Value::Nothing => Ok(()),
    }
}

fn add_node(node: &Value, draft: &mut Draft) -> Result<(), Error> {
    let name =
        node.word().or_else(|| node.get(&["id", "name"])?.word()).ok_or_else(|| misshapen(NODES[0]))?;
    draft.builder.node(name)?;
    node.get(ESTIMATES).and_then(Value::word).map_or(Ok(()), |h| draft.add_estimate(name, h))
}

fn is_table_of_numbers(value: &Value) -> bool {
    matches!(value, Value::Map(entries) if !entries.is_empty() && entries.iter().all(|(_, h)| h.word().is_some()))
}

/// Adds the parts of a graph, each under its key or the name of its variable.
fn add_parts(parts: &[(String, Value)], is_directed: bool, draft: &mut Draft) -> Result<(), Error> {
    let named = |names: &'static [&str]| {
        parts.iter().filter(move |(name, _)| is_among(name, names)).map(|(_, value)| value)
    };
    let is_directed = named(&["directed"]).next().map_or(is_directed, |flag| flag.word() == Some("true"));
    let holds_edges = |value: &&Value| match value {
        Value::List(edges) => edges.first().is_some_and(|edge| edge.word().is_none()),
        Value::Map(nodes) => !nodes.is_empty() && !is_table_of_numbers(value),
        _ => false,
    };
    let unnamed = || parts.iter().filter(|(name, _)| !is_among(name, NODES)).map(|(_, value)| value);
    let edges = named(EDGES)
        .find(|value| holds_edges(value) || value.word().is_some())
        .or_else(|| unnamed().find(holds_edges));
    edges.map_or(Ok(()), |edges| add_edges(edges, is_directed, draft))?;
    if let Some(Value::List(nodes)) = named(NODES).next() {
        nodes.iter().try_for_each(|node| add_node(node, draft))?;
    }
    let tables = parts
        .iter()
        .filter(|(name, value)| !is_among(name, EDGES) && name != "stats" && is_table_of_numbers(value));
    for (_, table) in tables {
        let Value::Map(estimates) = table else { continue };
        estimates.iter().try_for_each(|(name, h)| draft.add_estimate(name, h.word().unwrap_or_default()))?;
    }
    draft.start = draft.start.take().or(named(START).find_map(Value::word).map(str::to_owned));
    for goal in named(GOAL).filter(|_| draft.goals.is_empty()).collect::<Vec<_>>() {
        let goals = if let Value::List(goals) = goal { &goals[..] } else { std::slice::from_ref(goal) };
        draft.goals.extend(goals.iter().filter_map(Value::word).map(str::to_owned));
    }
    Ok(())
}

pub(super) fn read(raw: &str, text: &Text, is_directed: bool, draft: &mut Draft) -> Result<(), Error> {
    let values = read_values(raw, text)?;
    match &values[..] {
        [(_, whole @ Value::Map(parts))] if whole.get(EDGES).is_some() => {
            add_parts(parts, is_directed, draft)
        }
        [(_, edges)] => add_edges(edges, is_directed, draft),
        parts => add_parts(parts, is_directed, draft),
    }
}
