//! A graph while it is put together.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::adjacency::NodeId;
use crate::base::error::{Error, error};
use crate::base::fork::get_or_make;
use crate::base::message::Message;
use crate::base::text::{excerpt, fold_width, printable};

const MAX_NAME_BYTES: usize = 200;
/// No sum of such costs overflows.
pub(super) const MAX_COST: f64 = 1e100;
pub(super) const MAX_EDGES: usize = 1 << 24;

/// An edge as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The index of its first node in [`Graph::nodes`](super::Graph::nodes).
    pub from: NodeId,
    /// The index of its second node.
    pub to: NodeId,
    /// What it costs.
    pub cost: f64,
    /// Whether it leads only from the first node to the second.
    pub is_one_way: bool,
}

/// Gathers the nodes and edges of a [`Graph`](super::Graph). A node's children come in the order that its edges were added.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub(crate) names: Vec<String>,
    /// A short name is held in the table itself, which saves a cache miss for each end of each edge.
    ids: FxHashMap<SmallVec<[u8; 16]>, NodeId>,
    /// The node of each folded name, or `None` where two names fold to the same.
    folded_ids: OnceLock<FxHashMap<String, Option<NodeId>>>,
    pub(crate) edges: Vec<Edge>,
    /// The column or attribute that the costs were taken from.
    pub(crate) cost_name: Option<String>,
    /// Each node's h, if it was given.
    pub(crate) estimates: Vec<Option<f64>>,
    /// Where each node stands, if that was given.
    pub(crate) places: Vec<Option<[f64; 2]>>,
    /// What the move from one node to another is called, where it has a name.
    pub(super) actions: FxHashMap<[NodeId; 2], String>,
    /// Other ways to write nodes, as programs print their states, by [`bare_tuple`].
    pub(super) aliases: FxHashMap<String, NodeId>,
    /// The problem that a built-in graph stands for, in words.
    pub(super) about: Option<Message>,
}

impl Builder {
    /// A graph with no nodes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, unless it is there. An edge adds its own ends.
    ///
    /// # Errors
    /// `unknown-token` for a name that is empty, is over 200 bytes, or holds a control character or `"`.
    pub fn node(&mut self, name: &str) -> Result<&mut Self, Error> {
        self.add_node(name)?;
        Ok(self)
    }

    /// Adds an edge that leads only from `from` to `to`.
    ///
    /// # Errors
    /// `bad-cost` for a cost that is negative or not a finite number, and as for [`node`](Self::node).
    pub fn one_way(&mut self, from: &str, to: &str, cost: f64) -> Result<&mut Self, Error> {
        self.add_edge([from, to], cost, true)?;
        Ok(self)
    }

    /// Adds an edge that can be taken from either end.
    ///
    /// # Errors
    /// As for [`one_way`](Self::one_way).
    pub fn both_ways(&mut self, from: &str, to: &str, cost: f64) -> Result<&mut Self, Error> {
        self.add_edge([from, to], cost, false)?;
        Ok(self)
    }

    /// Sets a node's h, which is otherwise 0. It may be infinite.
    ///
    /// # Errors
    /// `unknown-name` if there is no such node, and `bad-cost` for an h that is negative or not a number.
    pub fn estimate(&mut self, name: &str, h: f64) -> Result<&mut Self, Error> {
        let node = self.find(name)?;
        if !(0.0..=MAX_COST).contains(&h) && h != f64::INFINITY {
            return Err(error!(BadCost, "graph.bad-h", name = excerpt(name), value = h));
        }
        self.estimates[node as usize] = Some(h + 0.0);
        Ok(self)
    }

    /// Says where a node stands, for drawings and for the heuristics `euclidean` and `manhattan`: x runs right and y
    /// down. It counts only if every node has a place.
    ///
    /// # Errors
    /// `unknown-name` if there is no such node, and `bad-option` for a place that is not finite.
    pub fn place(&mut self, name: &str, x: f64, y: f64) -> Result<&mut Self, Error> {
        let node = self.find(name)?;
        if !(x.abs() < MAX_COST && y.abs() < MAX_COST) {
            return Err(error!(BadOption, "graph.bad-place", name = excerpt(name)));
        }
        self.places[node as usize] = Some([x, y]);
        Ok(self)
    }

    /// Names the move from one node to another. Results list such names as `actions`, and an answer may use them.
    ///
    /// # Errors
    /// `unknown-name` if there is no such node, and `unknown-token` for a name that no node could have.
    pub fn action(&mut self, from: &str, to: &str, name: &str) -> Result<&mut Self, Error> {
        check_name(name)?;
        self.actions.insert([self.find(from)?, self.find(to)?], name.to_owned());
        Ok(self)
    }

    /// Says which attribute the costs were taken from, for the graph's [`outline`](super::Graph::outline).
    pub fn cost_name(&mut self, name: &str) -> &mut Self {
        self.cost_name = Some(name.to_owned());
        self
    }

    pub(super) fn add_node(&mut self, name: &str) -> Result<NodeId, Error> {
        if let Some(node) = self.id(name) {
            return Ok(node);
        }
        check_name(name)?;
        let node = self.names.len() as NodeId;
        self.ids.insert(name.as_bytes().into(), node);
        self.folded_ids.take();
        self.names.push(name.to_owned());
        self.estimates.push(None);
        self.places.push(None);
        Ok(node)
    }

    pub(super) fn add_edge(
        &mut self,
        [from, to]: [&str; 2],
        cost: f64,
        is_one_way: bool,
    ) -> Result<(), Error> {
        let ends = [self.add_node(from)?, self.add_node(to)?];
        self.join(ends, cost, is_one_way)
    }

    /// Adds an edge between two nodes that are there already.
    pub(super) fn join(&mut self, [from, to]: [NodeId; 2], cost: f64, is_one_way: bool) -> Result<(), Error> {
        if !(0.0..=MAX_COST).contains(&cost) {
            return Err(bad_cost(self.names_of([from, to]), &cost.to_string()));
        } else if self.edges.len() == MAX_EDGES {
            return Err(error!(TooLarge, "graph.too-many-edges", most = MAX_EDGES));
        }
        self.edges.push(Edge { from, to, cost: cost + 0.0, is_one_way });
        Ok(())
    }

    pub(super) fn names_of(&self, nodes: [NodeId; 2]) -> [&str; 2] {
        nodes.map(|node| &self.names[node as usize][..])
    }

    pub(super) fn id(&self, name: &str) -> Option<NodeId> {
        self.ids.get(name.as_bytes()).copied()
    }

    /// The only node whose name is this one, without regard to case, or that has it as an alias.
    pub(super) fn folded_id(&self, name: &str) -> Option<NodeId> {
        if !self.aliases.is_empty()
            && let Some(&node) = self.aliases.get(&bare_tuple(name))
        {
            return Some(node);
        }
        let index = || {
            let mut ids = FxHashMap::default();
            for (name, node) in self.names.iter().zip(0..) {
                ids.entry(folded_name(name).into_owned())
                    .and_modify(|variant| *variant = None)
                    .or_insert(Some(node));
            }
            ids
        };
        *get_or_make(&self.folded_ids, index).get(&*folded_name(name))?
    }

    /// Pairs of nodes whose names differ only in case.
    pub(super) fn case_variants(&self) -> Vec<[NodeId; 2]> {
        let mut seen = FxHashMap::default();
        let mut case_variants = Vec::new();
        for (name, node) in self.names.iter().zip(0..) {
            // A name that is already in folded form is found from its other variant.
            if let Cow::Owned(folded) = folded_name(name) {
                let variant =
                    self.id(&folded).filter(|&variant| variant != node).or(seen.insert(folded, node));
                case_variants.extend(variant.map(|variant| [variant.min(node), variant.max(node)]));
            }
        }
        case_variants
    }

    /// The node of this name, ignoring case, or an error that suggests the nearest names.
    pub(super) fn find(&self, name: &str) -> Result<NodeId, Error> {
        const SUGGESTIONS: usize = 3;
        self.id(name).or_else(|| self.folded_id(name)).ok_or_else(|| {
            let wanted = excerpt(name).to_lowercase();
            let distance = |known: &String| {
                let known = known.to_lowercase();
                (!known.starts_with(&wanted), strsim::damerau_levenshtein(&known, &wanted))
            };
            let mut nearest: Vec<&String> = self.names.iter().collect();
            nearest.sort_by_cached_key(|known| distance(known));
            let nearest = Vec::from_iter(nearest.into_iter().take(SUGGESTIONS).map(|known| excerpt(known)));
            error!(UnknownName, "graph.unknown-node", name = excerpt(name), nearest = nearest.join(", "))
        })
    }
}

fn check_name(name: &str) -> Result<(), Error> {
    let is_plain = name.trim() == name && !name.contains('"') && printable(name) == name;
    if !is_plain || !(1..=MAX_NAME_BYTES).contains(&name.len()) {
        return Err(error!(UnknownToken, "graph.bad-name", name = excerpt(name), most = MAX_NAME_BYTES));
    }
    Ok(())
}

/// `3,3,1` for `(3, 3, 1)` or `[3, 3, 1]`.
fn bare_tuple(text: &str) -> String {
    let text = String::from_iter(text.chars().map(fold_width).filter(|&letter| letter != ' '));
    let inside =
        ["()", "[]"].iter().find_map(|marks| text.strip_prefix(&marks[..1])?.strip_suffix(&marks[1..]));
    inside.unwrap_or(&text).to_owned()
}

/// A name without the differences that people do not see as such: of case, of width, and between `7` and `7.0`.
fn folded_name(name: &str) -> Cow<'_, str> {
    let is_folded =
        name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte));
    if is_folded {
        return Cow::Borrowed(name);
    }
    let plain = String::from_iter(name.chars().map(fold_width).flat_map(char::to_lowercase));
    let whole = plain.strip_suffix(".0").filter(|digits| digits.parse::<i64>().is_ok());
    Cow::Owned(Vec::from_iter(whole.unwrap_or(&plain).split_whitespace()).join(" "))
}

pub(super) fn bad_cost([from, to]: [&str; 2], value: &str) -> Error {
    error!(BadCost, "graph.bad-cost", from = excerpt(from), to = excerpt(to), value = excerpt(value))
}
