//! A graph while it is put together.

use rustc_hash::FxHashMap;

use super::adjacency::NodeId;
use crate::base::error::{Error, refuse};
use crate::base::text::{excerpt, printable};

const LONGEST_NAME: usize = 200;
/// No sum of such costs overflows.
const DEAREST: f64 = 1e100;
const MOST_EDGES: usize = 1 << 24;

/// An edge as it was given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub cost: f64,
    pub is_one_way: bool,
}

/// Gathers the nodes and edges of a [`Graph`](super::Graph). A node's children come in the order that its edges were added.
#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub(crate) names: Vec<String>,
    ids: FxHashMap<Box<str>, NodeId>,
    pub(crate) edges: Vec<Edge>,
    /// Each node's h, if it was given.
    pub(crate) estimates: Vec<Option<f64>>,
    /// Where each node is drawn, if that was given.
    pub(crate) places: Vec<Option<[f64; 2]>>,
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
        if !(0.0..=DEAREST).contains(&h) && h != f64::INFINITY {
            return Err(refuse!(BadCost, "graph.bad-h", name = excerpt(name), value = h));
        }
        self.estimates[node as usize] = Some(h + 0.0);
        Ok(self)
    }

    /// Says where a node is drawn: x runs right and y down, in any unit. It counts only if every node has a place.
    ///
    /// # Errors
    /// `unknown-name` if there is no such node, and `bad-option` for a place that is not finite.
    pub fn place(&mut self, name: &str, x: f64, y: f64) -> Result<&mut Self, Error> {
        let node = self.find(name)?;
        if !(x.abs() < DEAREST && y.abs() < DEAREST) {
            return Err(refuse!(BadOption, "graph.bad-place", name = excerpt(name)));
        }
        self.places[node as usize] = Some([x, y]);
        Ok(self)
    }

    fn add_node(&mut self, name: &str) -> Result<NodeId, Error> {
        if let Some(node) = self.id(name) {
            return Ok(node);
        }
        let is_plain = name.trim() == name && !name.contains('"') && printable(name) == name;
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.len()) {
            return Err(refuse!(UnknownToken, "graph.bad-name", name = excerpt(name), most = LONGEST_NAME));
        }
        let node = self.names.len() as NodeId;
        self.ids.insert(name.into(), node);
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
        if !(0.0..=DEAREST).contains(&cost) {
            return Err(bad_cost([from, to], &cost.to_string()));
        } else if self.edges.len() == MOST_EDGES {
            return Err(refuse!(TooLarge, "graph.too-many-edges", most = MOST_EDGES));
        }
        let edge = Edge { from: self.add_node(from)?, to: self.add_node(to)?, cost: cost + 0.0, is_one_way };
        self.edges.push(edge);
        Ok(())
    }

    pub(super) fn id(&self, name: &str) -> Option<NodeId> {
        self.ids.get(name).copied()
    }

    /// The node of this name, or a refusal with the nearest names.
    pub(super) fn find(&self, name: &str) -> Result<NodeId, Error> {
        const SUGGESTIONS: usize = 3;
        self.id(name).ok_or_else(|| {
            let wanted = excerpt(name).to_lowercase();
            let distance = |known: &String| {
                let known = known.to_lowercase();
                (!known.starts_with(&wanted), strsim::damerau_levenshtein(&known, &wanted))
            };
            let mut nearest: Vec<&String> = self.names.iter().collect();
            nearest.sort_by_cached_key(|known| distance(known));
            let nearest = Vec::from_iter(nearest.into_iter().take(SUGGESTIONS).map(|known| excerpt(known)));
            refuse!(UnknownName, "graph.unknown-node", name = excerpt(name), nearest = nearest.join(", "))
        })
    }
}

pub(super) fn bad_cost([from, to]: [&str; 2], value: &str) -> Error {
    refuse!(BadCost, "graph.bad-cost", from = excerpt(from), to = excerpt(to), value = excerpt(value))
}
