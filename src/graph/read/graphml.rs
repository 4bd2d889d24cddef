//! GraphML, as NetworkX, Gephi, igraph and yEd write it.

use std::borrow::Cow;

use roxmltree::{Document, Node, ParsingOptions};
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::Draft;
use super::estimates::add_value;
use super::literal::Value;
use super::records::{self, Record};
use super::vocabulary::ESTIMATES;
use crate::base::error::{Error, Place, error};
use crate::base::text::excerpt;
use crate::input::{foreign_format, is_named};

/// Elements and the texts between them. Each takes about 80 bytes.
const MAX_XML_NODES: u32 = 1 << 23;
/// Each default is copied to every node or edge.
const MAX_DEFAULTS: usize = 16;

pub(super) fn fits(text: &str) -> bool {
    let text = text.trim_start();
    ["<?xml", "<graphml", "<gexf", "<!--", "<svg", "<!DOCTYPE"]
        .iter()
        .any(|opening| text.starts_with(opening))
}

/// The text of an element. yEd draws a label from an element of its own, deep inside the data.
fn text_of<'a>(data: Node<'a, '_>) -> &'a str {
    let label = data
        .descendants()
        .take(64)
        .find(|inner| ["NodeLabel", "EdgeLabel"].contains(&inner.tag_name().name()));
    label.unwrap_or(data).text().unwrap_or_default().trim()
}

/// The attributes that a file declares.
struct Keys<'a> {
    names: FxHashMap<&'a str, &'a str>,
    /// What each is for, its name, and its value where an element gives none.
    defaults: Vec<(&'a str, &'a str, &'a str)>,
}

impl<'a> Keys<'a> {
    fn of(root: Node<'a, '_>) -> Result<Self, Error> {
        let mut keys = Self { names: FxHashMap::default(), defaults: Vec::new() };
        for key in root.children().filter(|child| child.has_tag_name("key")) {
            let id = key.attribute("id").unwrap_or_default();
            let drawn =
                key.attribute("yfiles.type").filter(|kind| kind.ends_with("graphics")).map(|_| "label");
            let name = key.attribute("attr.name").or(drawn).unwrap_or(id);
            keys.names.insert(id, name);
            let default = key.children().find(|child| child.has_tag_name("default")).map(text_of);
            keys.defaults.extend(default.map(|value| (key.attribute("for").unwrap_or("all"), name, value)));
        }
        if keys.defaults.len() > MAX_DEFAULTS {
            return Err(error!(TooLarge, "graph.many-attributes", most = MAX_DEFAULTS));
        }
        Ok(keys)
    }

    fn attributes(&self, element: Node<'a, '_>) -> Value<'a> {
        let kind = element.tag_name().name();
        let defaults = self
            .defaults
            .iter()
            .filter(|(domain, ..)| [kind, "all"].contains(domain))
            .map(|&(_, name, value)| (name, value));
        let own = element.children().filter(|child| child.has_tag_name("data")).map(|data| {
            let key = data.attribute("key").unwrap_or_default();
            (*self.names.get(key).unwrap_or(&key), text_of(data))
        });
        let filled = defaults.chain(own).filter(|(_, value)| !value.is_empty());
        Value::Map(
            filled.map(|(name, value)| (Value::Text(name.into()), Value::Text(value.into()))).collect(),
        )
    }
}

fn fault(element: Node, key: &'static str) -> Error {
    let position = element.document().text_pos_at(element.range().start);
    let place = Place { line: position.row as usize, column: position.col as usize };
    let name =
        if element.is_text() { element.text().unwrap_or_default().trim() } else { element.tag_name().name() };
    error!(UnknownToken, key, name = excerpt(name)).at(place)
}

/// What each node is called, where a program has numbered them `n0`, `n1` and so on and kept their names as data.
fn given_names<'a>(nodes: &'a [(&'a str, Value<'a>)], draft: &Draft) -> FxHashMap<&'a str, Cow<'a, str>> {
    let is_asked_by_id = draft
        .options
        .from
        .iter()
        .chain(draft.options.to.iter().flatten())
        .any(|end| nodes.iter().any(|(id, _)| id == end));
    let are_generated = nodes.iter().all(|(id, _)| id.trim_start_matches('n').parse::<u64>().is_ok());
    let names_under = |key: &&str| {
        let names: FxHashMap<_, _> =
            nodes.iter().map(|(id, data)| Some((*id, data.get(key)?.name()))).collect::<Option<_>>()?;
        (FxHashSet::from_iter(names.values()).len() == nodes.len()).then_some(names)
    };
    ["name", "label"]
        .iter()
        .filter(|_| are_generated && !is_asked_by_id)
        .find_map(names_under)
        .unwrap_or_default()
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let options = ParsingOptions { nodes_limit: MAX_XML_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|cause| {
        error!(UnknownToken, "graph.bad-xml", cause = cause.to_string().chars().take(120).collect::<String>())
    })?;
    let root = document.root_element();
    if !root.has_tag_name("graphml") {
        return Err(foreign_format(&excerpt(&root.tag_name().name().to_uppercase())));
    }
    let keys = Keys::of(root)?;
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    let mut has_graph = false;
    let is_structure = |element: &Node| {
        element.parent().is_some_and(|parent| parent.has_tag_name("graph") || parent == root)
    };
    let is_content = |node: &Node| {
        node.is_element() || node.is_text() && !node.text().unwrap_or_default().trim().is_empty()
    };
    for element in root.descendants().filter(is_structure).filter(is_content) {
        let needed = |name| element.attribute(name).ok_or_else(|| fault(element, "graph.graphml-attribute"));
        match element.tag_name().name() {
            "node" => nodes.push((needed("id")?, keys.attributes(element))),
            "edge" => {
                let by_default = element
                    .parent()
                    .and_then(|graph| graph.attribute("edgedefault"))
                    .map(|kind| kind == "directed");
                let is_one_way =
                    element.attribute("directed").map(|flag| ["true", "1"].contains(&flag)).or(by_default);
                edges.push(([needed("source")?, needed("target")?], keys.attributes(element), is_one_way));
            }
            "graph" if !has_graph => has_graph = true,
            "key" | "data" | "desc" => {}
            _ => return Err(fault(element, "graph.graphml-element")),
        }
    }
    let names = given_names(&nodes, draft);
    let name = |id| names.get(id).cloned().unwrap_or(Cow::Borrowed(id));
    let h_key = keys.names.values().filter(|name| is_named(name, ESTIMATES)).min();
    for (id, data) in &nodes {
        draft.declare(&name(id))?;
        h_key.and_then(|key| data.get(key)).map_or(Ok(()), |h| add_value(&name(id), h, draft))?;
        super::places::add_value(&name(id), data, draft)?;
    }
    let records = edges.iter().map(|(ends, data, is_one_way)| Record {
        ends: ends.map(name),
        data,
        is_one_way: *is_one_way,
        place: None,
    });
    records::add(&Vec::from_iter(records), true, draft)
}
