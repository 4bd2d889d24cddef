//! Graphviz's language. An edge costs its `label` if that is a number, and else its `weight`. A node may have `h`.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::attributes::{Attribute, find_cost};
use super::dot_tokens::Token::{self, Arrow, End, Id, Keyword, Mark};
use super::dot_tokens::{after_remarks, first_token};
use super::draft::Draft;
use super::places::read_pos;
use super::vocabulary::{ESTIMATES, is_among};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::graph::adjacency::NodeId;
use crate::graph::builder::{MAX_EDGES, bad_cost};
use crate::input::{is_quantity, place_at, read_number};

const MAX_DEPTH: usize = 32;
/// Of those that are not only about the drawing. Each edge that sets one copies them all.
const MAX_ATTRIBUTES: usize = 32;
/// What Graphviz defines for drawing an edge, and may be a number.
const LAYOUT: [&str; 16] = [
    "len",
    "minlen",
    "penwidth",
    "fontsize",
    "arrowsize",
    "labelangle",
    "labeldistance",
    "labelfontsize",
    "color",
    "fontcolor",
    "constraint",
    "layer",
    "samehead",
    "sametail",
    "pos",
    "lp",
];

/// Each name once, with the value that was given last.
type Attributes<'a> = Rc<Vec<(Cow<'a, str>, Rc<str>)>>;

fn value<'a>(attributes: &'a Attributes, name: &str) -> Option<&'a str> {
    attributes
        .iter()
        .find(|(own, _)| own == name)
        .map(|(_, value)| value.trim())
        .filter(|value| !value.is_empty())
}

/// Whether a text begins as a graph does: `strict digraph Name {`. NetworkX's `graph A {'weight': 4}` is an edge.
pub(super) fn fits(text: &str) -> bool {
    let mut rest = text;
    let tokens =
        std::iter::from_fn(|| first_token(after_remarks(rest)).map(|(token, after)| (token, rest = after).0));
    let tokens = Vec::from_iter(tokens.filter(|token| *token != Keyword("strict")).take(3));
    matches!(
        tokens[..],
        [Keyword("digraph"), Id(_) | Mark('{'), ..]
            | [Keyword("graph"), Mark('{'), ..]
            | [Keyword("graph"), Id(_), Mark('{')]
    ) && text.split_once('{').is_some_and(|(_, body)| !body.starts_with(['\'', '}']) || body.trim() == "}")
}

struct Edge<'a> {
    ends: [NodeId; 2],
    attributes: Attributes<'a>,
    /// Where its statement begins.
    offset: usize,
}

/// What `node [...]` and `edge [...]` have set, which lasts to the end of a subgraph.
#[derive(Clone, Default)]
struct Defaults<'a> {
    node: Attributes<'a>,
    edge: Attributes<'a>,
}

struct Parser<'a, 'd> {
    text: &'a str,
    /// The text from `token` on, and after it.
    here: &'a str,
    rest: &'a str,
    token: Token<'a>,
    is_directed: bool,
    is_strict: bool,
    defaults: Defaults<'a>,
    /// A subgraph may be opened again by its name.
    subgraphs: FxHashMap<Cow<'a, str>, (Vec<NodeId>, Defaults<'a>)>,
    edges: Vec<Edge<'a>>,
    /// The edges that a later statement can name again: all in a strict graph, and those with a `key` in another.
    indices: FxHashMap<([NodeId; 2], Option<Rc<str>>), usize>,
    estimates: FxHashMap<NodeId, Rc<str>>,
    /// How many nodes have been handed on by subgraphs, which bounds the time that they take.
    gathered: usize,
    draft: &'d mut Draft,
}

impl<'a> Parser<'a, '_> {
    fn offset(&self) -> usize {
        self.text.len() - self.here.len()
    }

    fn fault(&self) -> Error {
        let key = if self.here.is_empty() { "graph.literal-cut-short" } else { "graph.bad-dot" };
        error!(UnknownToken, key, text = excerpt(self.here.lines().next().unwrap_or_default()))
    }

    /// Gives the current token, and moves on.
    fn advance(&mut self) -> Result<Token<'a>, Error> {
        self.here = after_remarks(self.rest);
        let (next, rest) = first_token(self.here).ok_or_else(|| self.fault())?;
        self.rest = rest;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn pass(&mut self, token: Token) -> Result<bool, Error> {
        let is_next = self.token == token;
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn expect(&mut self, token: Token) -> Result<(), Error> {
        if self.pass(token)? { Ok(()) } else { Err(self.fault()) }
    }

    fn id(&mut self) -> Result<Cow<'a, str>, Error> {
        let Id(id) = self.token.clone() else { return Err(self.fault()) };
        self.advance().map(|_| id)
    }

    fn optional_id(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        matches!(self.token, Id(_)).then(|| self.id()).transpose()
    }

    /// Reads any lists of attributes over those that hold already.
    fn attributes(&mut self, mut attributes: Attributes<'a>) -> Result<Attributes<'a>, Error> {
        while self.pass(Mark('['))? {
            while !self.pass(Mark(']'))? {
                let name = self.id()?;
                self.expect(Mark('='))?;
                let value = self.id()?;
                if !LAYOUT.contains(&&*name) || self.draft.columns.given("cost") == Some(&name) {
                    set(&mut attributes, name, value.as_ref().into())?;
                }
                let _ = self.pass(Mark(','))? || self.pass(Mark(';'))?;
            }
        }
        Ok(attributes)
    }

    /// Takes a node's h and its place from its attributes.
    fn set_values(&mut self, node: NodeId, attributes: &Attributes) -> Result<(), Error> {
        self.estimates.extend(
            attributes.iter().find(|(name, _)| is_among(name, ESTIMATES)).map(|(_, h)| (node, Rc::clone(h))),
        );
        if let Some([x, y]) = value(attributes, "pos").and_then(read_pos) {
            let builder = &mut self.draft.builder;
            builder.place(&builder.names[node as usize].clone(), x, y)?;
        }
        Ok(())
    }

    /// The nodes of the statements in braces.
    fn block(&mut self, depth: usize) -> Result<Vec<NodeId>, Error> {
        if depth > MAX_DEPTH {
            return Err(self.fault());
        }
        self.expect(Mark('{'))?;
        let mut nodes = Vec::new();
        while !self.pass(Mark('}'))? {
            if !self.pass(Mark(';'))? {
                nodes.extend(self.statement(depth)?);
            }
        }
        Ok(nodes)
    }

    fn subgraph(&mut self, depth: usize) -> Result<Vec<NodeId>, Error> {
        let name = if self.pass(Keyword("subgraph"))? { self.optional_id()? } else { None };
        let outer = self.defaults.clone();
        let (mut nodes, defaults) =
            name.as_ref().and_then(|name| self.subgraphs.remove(name)).unwrap_or((Vec::new(), outer.clone()));
        self.defaults = defaults;
        nodes.extend(self.block(depth + 1)?);
        self.gathered += nodes.len();
        check_count(self.gathered)?;
        nodes.sort_unstable();
        nodes.dedup();
        let inner = std::mem::replace(&mut self.defaults, outer);
        self.subgraphs.extend(name.map(|name| (name, (nodes.clone(), inner))));
        Ok(nodes)
    }

    /// The nodes on one side of an arrow: `A`, `A, B`, or those of a subgraph.
    fn operand(&mut self, depth: usize) -> Result<Vec<NodeId>, Error> {
        if matches!(self.token, Mark('{') | Keyword("subgraph")) {
            return self.subgraph(depth);
        }
        let mut nodes = Vec::new();
        loop {
            let name = self.id()?;
            let count = self.draft.builder.names.len();
            let node = self.draft.builder.add_node(&name)?;
            if self.draft.builder.names.len() > count {
                self.set_values(node, &self.defaults.node.clone())?;
            }
            nodes.push(node);
            // A port says only where an edge is drawn.
            while self.pass(Mark(':'))? {
                self.id()?;
            }
            if !self.pass(Mark(','))? {
                return Ok(nodes);
            }
        }
    }

    fn statement(&mut self, depth: usize) -> Result<Vec<NodeId>, Error> {
        let is_setting = matches!(self.token, Id(_)) && after_remarks(self.rest).starts_with('=');
        if is_setting {
            (0..2).try_for_each(|_| self.advance().map(drop))?;
            self.id()?;
        } else if self.pass(Keyword("graph"))? {
            self.attributes(Attributes::default())?;
        } else if self.pass(Keyword("node"))? {
            self.defaults.node = self.attributes(self.defaults.node.clone())?;
        } else if self.pass(Keyword("edge"))? {
            self.defaults.edge = self.attributes(self.defaults.edge.clone())?;
        } else {
            return self.chain(depth);
        }
        Ok(Vec::new())
    }

    fn add_edge(
        &mut self,
        ends: [NodeId; 2],
        own: &Attributes<'a>,
        all: &Attributes<'a>,
        offset: usize,
    ) -> Result<(), Error> {
        let key = value(own, "key").filter(|_| !self.is_strict).map(Rc::from);
        if self.is_strict || key.is_some() {
            let pair = if self.is_directed { ends } else { [ends[0].min(ends[1]), ends[0].max(ends[1])] };
            let index = *self.indices.entry((pair, key)).or_insert(self.edges.len());
            if let Some(earlier) = self.edges.get_mut(index) {
                return own.iter().try_for_each(|(name, value)| {
                    set(&mut earlier.attributes, name.clone(), Rc::clone(value))
                });
            }
        }
        self.edges.push(Edge { ends, attributes: Rc::clone(all), offset });
        Ok(())
    }

    /// `A [h=3]`, or `A -> B -> {C D} [label=2]`.
    fn chain(&mut self, depth: usize) -> Result<Vec<NodeId>, Error> {
        let offset = self.offset();
        let is_node_list = matches!(self.token, Id(_));
        let mut operands = vec![self.operand(depth)?];
        while self.pass(Arrow(self.is_directed))? {
            operands.push(self.operand(depth)?);
        }
        if self.token == Arrow(!self.is_directed) {
            return Err(error!(UnknownToken, "graph.dot-arrow"));
        }
        let own = self.attributes(Attributes::default())?;
        if let [nodes] = &operands[..] {
            for &node in nodes.iter().filter(|_| is_node_list) {
                self.set_values(node, &own)?;
                self.draft.declared.insert(node);
            }
        }
        let mut all = self.defaults.edge.clone();
        if all.is_empty() {
            all = Rc::clone(&own);
        } else {
            own.iter().try_for_each(|(name, value)| set(&mut all, name.clone(), Rc::clone(value)))?;
        }
        for pair in operands.windows(2) {
            self.gathered += pair[0].len().saturating_mul(pair[1].len());
            check_count(self.gathered)?;
            for &from in &pair[0] {
                pair[1].iter().try_for_each(|&to| self.add_edge([from, to], &own, &all, offset))?;
            }
        }
        Ok(operands.concat())
    }

    fn graph(&mut self) -> Result<(), Error> {
        self.advance()?;
        self.is_strict = self.pass(Keyword("strict"))?;
        self.is_directed = self.pass(Keyword("digraph"))?;
        if !self.is_directed {
            self.expect(Keyword("graph"))?;
        }
        self.optional_id()?;
        self.block(0)?;
        self.pass(Mark(';'))?;
        self.expect(End)
    }
}

fn check_count(edges: usize) -> Result<(), Error> {
    if edges > MAX_EDGES { Err(error!(TooLarge, "graph.too-many-edges", most = MAX_EDGES)) } else { Ok(()) }
}

fn set<'a>(attributes: &mut Attributes<'a>, name: Cow<'a, str>, value: Rc<str>) -> Result<(), Error> {
    let attributes = Rc::make_mut(attributes);
    attributes.retain(|(own, _)| *own != name);
    attributes.push((name, value));
    if attributes.len() > MAX_ATTRIBUTES {
        Err(error!(TooLarge, "graph.many-attributes", most = MAX_ATTRIBUTES))
    } else {
        Ok(())
    }
}

/// The name and the text of an edge's cost by Graphviz's own attributes. A label such as `4 km` may be meant for
/// the cost too, so it is given, and then refused. Where other labels are costs, it comes before the weight.
fn usual_cost<'a>(attributes: &'a Attributes, are_labels_costs: bool) -> Option<(&'static str, &'a str)> {
    let label = value(attributes, "label").map(|label| ("label", label));
    let has_number = |&(_, label): &(&str, &str)| {
        label.split([' ', '=', ':', '(']).any(|word| word.starts_with(char::is_numeric))
    };
    let numeric =
        label.filter(|label| read_number(label.1).is_some() || are_labels_costs && has_number(label));
    numeric.or(value(attributes, "weight").map(|weight| ("weight", weight))).or(label.filter(has_number))
}

fn add_edges(edges: &[Edge], is_directed: bool, text: &str, draft: &mut Draft) -> Result<(), Error> {
    let visible = edges
        .iter()
        .filter(|edge| !value(&edge.attributes, "style").is_some_and(|style| style.contains("invis")));
    let are_labels_costs =
        visible.clone().any(|edge| value(&edge.attributes, "label").and_then(read_number).is_some());
    let is_usual = draft.columns.given("cost").is_none()
        && visible.clone().any(|edge| usual_cost(&edge.attributes, false).is_some());
    let mut attributes: Vec<Attribute> = Vec::new();
    for (name, value) in visible.clone().filter(|_| !is_usual).flat_map(|edge| edge.attributes.iter()) {
        let index = attributes.iter().position(|(known, _)| known == name).unwrap_or(attributes.len());
        if index == attributes.len() && index < MAX_ATTRIBUTES {
            attributes.push((name, false));
        }
        let (_, is_numeric) = attributes
            .get_mut(index)
            .ok_or_else(|| error!(TooLarge, "graph.many-attributes", most = MAX_ATTRIBUTES))?;
        *is_numeric |= is_quantity(value.trim());
    }
    let named = if is_usual {
        None
    } else {
        find_cost(&attributes, &draft.columns, false)?.map(|index| attributes[index].0)
    };
    for Edge { ends, attributes, offset } in visible {
        let cost = if is_usual {
            usual_cost(attributes, are_labels_costs)
        } else {
            named.and_then(|name| Some((name, value(attributes, name)?)))
        };
        let direction = value(attributes, "dir").unwrap_or(if is_directed { "forward" } else { "none" });
        // An edge leads as its arrows are drawn.
        let has_head =
            !["back", "none"].contains(&direction) && value(attributes, "arrowhead") != Some("none");
        let has_tail =
            ["back", "both"].contains(&direction) && value(attributes, "arrowtail") != Some("none");
        let ends = if has_tail && !has_head { [ends[1], ends[0]] } else { *ends };
        if draft.builder.cost_name.is_none() {
            draft.builder.cost_name = cost.map(|(name, _)| name.to_owned());
        }
        let cost = cost
            .map(|(_, text)| read_number(text).ok_or_else(|| bad_cost(draft.builder.names_of(ends), text)))
            .transpose();
        let added = cost.and_then(|cost| draft.join(ends, cost, has_head != has_tail));
        added.map_err(|error| error.at(place_at(text, *offset)))?;
    }
    Ok(())
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let mut parser = Parser {
        text,
        here: text,
        rest: text,
        token: End,
        is_directed: false,
        is_strict: false,
        defaults: Defaults::default(),
        subgraphs: FxHashMap::default(),
        edges: Vec::new(),
        indices: FxHashMap::default(),
        estimates: FxHashMap::default(),
        gathered: 0,
        draft,
    };
    parser.graph().map_err(|error| error.at(place_at(text, parser.offset())))?;
    let Parser { edges, estimates, is_directed, .. } = parser;
    for (node, h) in estimates {
        draft.add_written_estimate(&draft.builder.names[node as usize].clone(), h.trim())?;
    }
    add_edges(&edges, is_directed, text, draft)
}
