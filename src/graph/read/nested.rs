//! A graph as programs hold it: each node's children, a list of edges, a matrix, or NetworkX's and D3's nodes and links.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::Format;
use super::draft::Draft;
use super::estimates::add_value;
use super::lines::read_lines;
use super::literal::{self, Value};
use super::matrix::{MAX_EDGE_CELLS, Matrix};
use super::places;
use super::records::{self, Record, attributes_of, find_ends};
use super::vocabulary::{EDGES, ESTIMATES, FROM, GOAL, NODES, PLACES, START, TO, is_among};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{is_named, read_number};

/// A part of a graph, under its key or the name of its variable.
type Part<'a> = (Cow<'a, str>, &'a Value<'a>);

/// The forms that are known and not read, each with two keys that it has.
const FOREIGN: [(&str, [&str; 2]); 4] = [
    ("pandas to_json(orient='split')", ["columns", "data"]),
    ("pandas to_json(orient='table')", ["schema", "data"]),
    ("NetworkX adjacency_data", ["adjacency", "multigraph"]),
    ("Cytoscape (cytoscape_data)", ["elements", "data"]),
];

fn misshapen(name: &str) -> Error {
    error!(UnknownToken, "graph.misshapen", name = excerpt(name))
}

/// The edges of one child: one for its cost or attributes, or one for each key of a multigraph.
fn parallel_edges<'a>(data: &'a Value<'a>) -> impl Iterator<Item = &'a Value<'a>> {
    let keyed = data
        .entries()
        .filter(|entries| !entries.is_empty() && entries.iter().all(|(_, edge)| edge.entries().is_some()));
    keyed.into_iter().flatten().map(|(_, edge)| edge).chain(keyed.is_none().then_some(data))
}

/// Refuses a key that stands twice, of which a program would see only the later.
fn distinct_keys<'a>(entries: &'a [(Value<'a>, Value<'a>)]) -> Result<FxHashSet<Cow<'a, str>>, Error> {
    let mut keys = FxHashSet::default();
    match entries.iter().find(|(key, _)| !keys.insert(key.name())) {
        Some((key, _)) => Err(error!(Ambiguous, "graph.key-twice", name = excerpt(&key.name()))),
        None => Ok(keys),
    }
}

/// Whether a map is likelier to hold a table's columns or rows: its values are equally long, and none of its keys is a child.
fn is_like_table(nodes: &[(Value, Value)], keys: &FxHashSet<Cow<str>>, edges: &[Record]) -> bool {
    let size = |value: &Value| value.items().map(<[_]>::len).or(value.entries().map(<[_]>::len));
    let Some(length) = nodes.first().and_then(|(_, first)| size(first)) else { return false };
    let has_ends = |side: usize| {
        [FROM, TO].iter().all(|names| edges.iter().any(|edge| is_named(&edge.ends[side], names)))
    };
    nodes.iter().all(|(_, children)| size(children) == Some(length))
        && !edges.iter().any(|edge| keys.contains(&edge.ends[1]))
        && (nodes.len() > 1 && length > 1 || has_ends(0) || has_ends(1))
}

/// Whether short rows could each list the neighbours of the node that has the row's number, with every edge listed
/// from both its ends.
fn is_like_adjacency(rows: &[Value]) -> bool {
    let neighbours = |node: usize| rows.get(node)?.items().filter(|items| items.len() <= MAX_EDGE_CELLS);
    let lists = |other: &Value, node: usize| match *other {
        Value::Number(other) if other >= 0.0 && other.fract() == 0.0 && other != node as f64 => {
            neighbours(other as usize)
                .is_some_and(|items| items.iter().any(|item| item.number() == Some(node as f64)))
        }
        _ => false,
    };
    !rows.is_empty()
        && (0..rows.len())
            .all(|node| neighbours(node).is_some_and(|items| items.iter().all(|other| lists(other, node))))
}

fn add_children(nodes: &[(Value, Value)], draft: &mut Draft) -> Result<(), Error> {
    let no_data = &Value::Map(Box::default());
    let keys = distinct_keys(nodes)?;
    let are_nodes_tuples = nodes.iter().any(|(node, _)| node.items().is_some());
    let mut edges = Vec::new();
    for (node, children) in nodes {
        let from = node.name();
        draft.declare(&from)?;
        let mut add = |to, data| {
            let record = |data| Record {
                ends: [from.clone(), Value::name(to)],
                data,
                is_one_way: Some(true),
                place: None,
            };
            edges.extend(parallel_edges(data).map(record));
        };
        match children {
            Value::Map(children) => {
                distinct_keys(children)?;
                children.iter().for_each(|(to, data)| add(to, data));
            }
            Value::List(children) => {
                for child in children {
                    match child.items() {
                        Some([first, ..]) if are_nodes_tuples && first.is_scalar() => add(child, no_data),
                        Some([to, data]) => add(to, data),
                        None if child.is_scalar() => add(child, no_data),
                        _ => return Err(misshapen(&from)),
                    }
                }
            }
            Value::Null => {}
            _ => return Err(misshapen(&from)),
        }
    }
    if is_like_table(nodes, &keys, &edges) {
        return Err(error!(Ambiguous, "graph.table-or-children", name = excerpt(&nodes[0].0.name())));
    }
    // A data frame gives every pair a number, with 0 for no edge.
    let is_full = nodes.len() > 1 && edges.len() == nodes.len() * nodes.len();
    let no_edge = draft.options.no_edge.as_deref().and_then(read_number);
    if is_full
        && no_edge.is_none()
        && draft.options.no_edge.is_none()
        && edges.iter().any(|edge| edge.ends[0] != edge.ends[1] && edge.data.number() == Some(0.0))
    {
        return Err(error!(Ambiguous, "graph.zero-or-no-edge"));
    }
    edges.retain(|edge| no_edge.is_none() || edge.data.number() != no_edge);
    records::add(&edges, true, draft)
}

/// The nodes of a list, each of which is a name or has one.
struct Nodes<'a> {
    items: &'a [Value<'a>],
    names: Vec<Cow<'a, str>>,
}

impl<'a> Nodes<'a> {
    fn new(items: &'a [Value<'a>]) -> Self {
        let name = |(index, node): (usize, &'a Value<'a>)| match node.entries() {
            Some(_) => ["id", "name", "label"]
                .iter()
                .find_map(|key| node.get(key))
                .map_or(index.to_string().into(), Value::name),
            None => node.name(),
        };
        Self { items, names: items.iter().enumerate().map(name).collect() }
    }

    /// Whether links give the places of nodes in the list, as D3's do where the nodes have no numbers of their own.
    fn are_indexed_by(&self, ends: &[[&Value; 2]]) -> bool {
        let is_index = |end: &&Value| matches!(end, Value::Number(index) if index.fract() == 0.0 && (0.0..self.names.len() as f64).contains(index));
        let has_ids = self.items.iter().any(|node| node.is_scalar() || node.get("id").is_some());
        let has_numbers = self.names.iter().any(|name| name.parse::<f64>().is_ok());
        !(has_ids && has_numbers) && ends.iter().flatten().all(is_index)
    }

    fn add_to(&self, draft: &mut Draft) -> Result<(), Error> {
        let mut seen = FxHashSet::default();
        let attributes = attributes_of(self.items.iter())?;
        let h_key = attributes.iter().map(|&(name, _)| name).find(|name| is_named(name, ESTIMATES));
        for (name, node) in self.names.iter().zip(self.items) {
            if !seen.insert(name) {
                return Err(error!(Ambiguous, "graph.key-twice", name = excerpt(name)));
            }
            draft.declare(name)?;
            h_key.and_then(|key| node.get(key)).map_or(Ok(()), |h| add_value(name, h, draft))?;
        }
        Ok(())
    }
}

/// Adds a list of edges, each of which is two nodes and perhaps a cost, or a map with its ends among its keys.
fn add_list(
    edges: &[Value],
    nodes: &Nodes,
    is_one_way: Option<bool>,
    draft: &mut Draft,
) -> Result<(), Error> {
    let no_data = &Value::Map(Box::default());
    let keys = find_ends(&attributes_of(edges.iter())?, &draft.columns)?;
    let (mut ends, mut data) = (Vec::new(), Vec::new());
    for (edge, number) in edges.iter().zip(1..) {
        let parts = match edge.items() {
            Some([from, to]) => Some(([from, to], no_data)),
            Some([from, to, cost]) => Some(([from, to], cost)),
            _ => keys[0]
                .and_then(|key| edge.get(key))
                .zip(keys[1].and_then(|key| edge.get(key)))
                .map(|ends| (ends.into(), edge)),
        };
        let (own_ends, own_data) =
            parts.ok_or_else(|| error!(UnknownToken, "graph.misshapen-edge", number = number))?;
        ends.push(own_ends);
        data.push(own_data);
    }
    let is_by_index = nodes.are_indexed_by(&ends);
    let name = |end| match end {
        &Value::Number(index) if is_by_index => Cow::Borrowed(&*nodes.names[index as usize]),
        // D3 puts the nodes themselves into the links.
        Value::Map(_) => end.get("id").or(end.get("name")).unwrap_or(end).name(),
        _ => Value::name(end),
    };
    let records = ends.into_iter().zip(data).map(|(ends, data)| Record {
        ends: ends.map(name),
        data,
        is_one_way,
        place: None,
    });
    records::add(&Vec::from_iter(records), is_one_way.is_some(), draft)
}

fn add_edges(
    edges: &Value,
    nodes: &Nodes,
    is_one_way: Option<bool>,
    draft: &mut Draft,
) -> Result<Format, Error> {
    match edges {
        Value::Map(children) => add_children(children, draft)?,
        Value::List(rows) => match Matrix::of_values(rows, &nodes.names, draft.options.format) {
            Some(matrix) => return matrix?.add_to(draft).map(|()| Format::Matrix),
            None if draft.options.format != Some(Format::Edges) && is_like_adjacency(rows) => {
                return Err(error!(Ambiguous, "graph.edges-or-neighbours"));
            }
            None => add_list(rows, nodes, is_one_way, draft)?,
        },
        Value::Text(lines) => drop(read_lines(lines, None, draft).map_err(Error::unplaced)?),
        _ => return Err(misshapen(EDGES[0])),
    }
    Ok(Format::Json)
}

fn is_table_of_numbers(value: &Value) -> bool {
    value
        .entries()
        .is_some_and(|entries| !entries.is_empty() && entries.iter().all(|(_, h)| h.number().is_some()))
}

fn holds_edges(value: &Value) -> bool {
    match value {
        Value::List(edges) => edges.iter().all(|edge| !edge.is_scalar()),
        Value::Map(nodes) => {
            !nodes.is_empty()
                && nodes.iter().all(|(_, children)| !children.is_scalar() || matches!(children, Value::Null))
        }
        _ => false,
    }
}

/// Takes out the first part that has one of these names, and fits.
fn take<'a>(
    parts: &mut Vec<Part<'a>>,
    names: &[&str],
    fits: impl Fn(&Value) -> bool,
) -> Option<&'a Value<'a>> {
    let index =
        parts.iter().position(|(name, value)| (names.is_empty() || is_named(name, names)) && fits(value))?;
    Some(parts.remove(index).1)
}

/// Adds the parts of a graph. Any that holds more than one value, and has no use, is refused.
fn add_parts(mut parts: Vec<Part>, draft: &mut Draft) -> Result<Format, Error> {
    let is_flag = |value: &Value| matches!(value, Value::Bool(_));
    let is_directed = take(&mut parts, &["directed"], is_flag).map(|flag| matches!(flag, Value::Bool(true)));
    let listed_nodes =
        take(&mut parts, NODES, |nodes| nodes.items().is_some()).and_then(Value::items).unwrap_or_default();
    let nodes = Nodes::new(listed_nodes);
    let start = take(&mut parts, START, |_| true);
    let goals = take(&mut parts, GOAL, |_| true);
    let places = take(&mut parts, PLACES, |_| true);
    let edges = take(&mut parts, EDGES, |edges| edges.items().is_some());
    // Beside links, NetworkX keeps the graph's own attributes under `graph`.
    take(&mut parts, &["graph"], |_| edges.is_some());
    let edges = edges
        .or_else(|| take(&mut parts, EDGES, |edges| holds_edges(edges) || matches!(edges, Value::Text(_))));
    let edges = edges
        .or_else(|| take(&mut parts, &[], holds_edges))
        .ok_or_else(|| error!(EmptyInput, "graph.empty"))?;
    nodes.add_to(draft)?;
    let format = add_edges(edges, &nodes, is_directed, draft)?;
    let estimates = take(&mut parts, ESTIMATES, |h| h.entries().is_some())
        .or_else(|| take(&mut parts, &[], is_table_of_numbers));
    for (name, h) in estimates.and_then(Value::entries).unwrap_or_default() {
        add_value(&name.name(), h, draft)?;
    }
    for (name, node) in nodes.names.iter().zip(listed_nodes).filter(|(_, node)| node.entries().is_some()) {
        places::add_value(name, node, draft)?;
    }
    for (name, place) in places.and_then(Value::entries).unwrap_or_default() {
        places::add_value(&name.name(), place, draft)?;
    }
    draft.start = start.map(|start| start.name().into_owned()).or(draft.start.take());
    if let Some(goals) = goals {
        let several = goals.items().filter(|_| draft.builder.id(&goals.name()).is_none());
        draft.goals = several
            .unwrap_or(std::slice::from_ref(goals))
            .iter()
            .map(|goal| goal.name().into_owned())
            .collect();
    }
    let is_empty = |value: &Value| {
        value.items().is_some_and(<[_]>::is_empty) || value.entries().is_some_and(<[_]>::is_empty)
    };
    let is_about_graph = |name: &str| is_named(name, &["meta", "metadata", "info", "attributes"]);
    let is_used_name = |name: &str| [START, GOAL, &["directed"]].iter().any(|names| is_named(name, names));
    match parts.iter().find(|(name, value)| {
        !value.is_scalar() && !is_empty(value) && !is_about_graph(name) || is_used_name(name)
    }) {
        Some((name, _)) => Err(error!(UnknownToken, "graph.unused-part", name = excerpt(name))),
        None => Ok(format),
    }
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<Format, Error> {
    let no_nodes = Nodes::new(&[]);
    let mut assignments = literal::read(text)?;
    // Edges or rows may stand a line each, with no brackets around them all.
    if assignments.len() > 1 && assignments.iter().all(|(name, _)| name.is_empty()) {
        assignments = vec![("", Value::List(assignments.into_iter().map(|(_, value)| value).collect()))];
    }
    let [(_, whole)] = &assignments[..] else {
        return add_parts(assignments.iter().map(|(name, value)| ((*name).into(), value)).collect(), draft);
    };
    let has_keys = |keys: &[&str; 2]| keys.iter().all(|key| whole.get(key).is_some());
    if let Some(&(name, _)) = FOREIGN.iter().find(|(_, keys)| has_keys(keys)) {
        return Err(error!(Unsupported, "graph.foreign-json", format = name));
    }
    // A result of our own holds the graph as lines, and those say everything.
    if let (Some(_), Some(lines @ Value::Text(_))) = (whole.get("status"), whole.get("graph")) {
        return add_edges(lines, &no_nodes, None, draft);
    }
    let parts =
        Vec::from_iter(whole.entries().unwrap_or_default().iter().map(|(key, value)| (key.name(), value)));
    // `{"graph": {"A": {"weight": 1}}, "A": {}}` is the children of a node called `graph`.
    let names_part = |name: &str| [EDGES, NODES, ESTIMATES, PLACES].iter().any(|names| is_named(name, names));
    let are_maps_parts = parts.iter().all(|(name, value)| value.entries().is_none() || names_part(name));
    let has_edges = |(name, value): &Part| match value {
        _ if !is_among(name, EDGES) => false,
        Value::Text(_) => true,
        _ => holds_edges(value) && (are_maps_parts || value.items().is_some()),
    };
    let is_child = |name: &str| parts.iter().any(|(_, children)| children.get(name).is_some());
    if parts.iter().any(|part| has_edges(part) && !is_child(&part.0)) {
        add_parts(parts, draft)
    } else {
        add_edges(whole, &no_nodes, None, draft)
    }
}
