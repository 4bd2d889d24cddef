//! A finished graph, and its text in our own line format.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Builder;
use super::adjacency::{Adjacency, Link, NodeId};
use super::length::Scale;
use crate::base::error::{Error, error};
use crate::base::fork::get_or_make;
use crate::base::number::in_full;
use crate::search::Cost;

struct Shared {
    given: Builder,
    scale: Scale,
    forward: Adjacency,
    backward: OnceLock<Adjacency>,
    /// Each node's rank when the names are sorted.
    name_ranks: OnceLock<Vec<u32>>,
}

/// Named nodes, edges with costs, and an h for each node. Clones share it. It displays as lines that read back.
#[derive(Clone)]
pub struct Graph(Arc<Shared>);

/// A graph in a few figures, by which to see that it was read as it was meant.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// The number of nodes.
    pub nodes: usize,
    /// The number of edges, where one that leads both ways counts once.
    pub edges: usize,
    /// How many of them lead only one way.
    pub one_way: usize,
    /// The column or attribute that the costs were taken from, if it has a name.
    pub cost: Option<String>,
}

impl Builder {
    /// The graph.
    ///
    /// # Errors
    /// `empty-input` if it has no node.
    pub fn build(self) -> Result<Graph, Error> {
        if self.names.is_empty() {
            return Err(error!(EmptyInput, "graph.empty"));
        }
        Ok(Graph::new(self))
    }
}

impl Graph {
    fn new(given: Builder) -> Self {
        let costs = given.edges.iter().map(|edge| edge.cost);
        let with_estimates = Scale::of(costs.clone().chain(given.estimates.iter().flatten().copied()));
        // If h has too many decimals, it is left out of the scale so that path costs still add exactly.
        let scale = if with_estimates.is_exact() { with_estimates } else { Scale::of(costs) };
        let links = given.edges.iter().flat_map(|edge| {
            let units = scale.units(edge.cost);
            let back = (!edge.is_one_way).then_some((edge.to, Link { node: edge.from, units }));
            std::iter::once((edge.from, Link { node: edge.to, units })).chain(back)
        });
        let forward = Adjacency::new(given.names.len(), links);
        Self(Arc::new(Shared {
            given,
            scale,
            forward,
            backward: OnceLock::new(),
            name_ranks: OnceLock::new(),
        }))
    }

    /// The names of the nodes, in the order that they first appeared.
    pub fn nodes(&self) -> &[String] {
        &self.0.given.names
    }

    /// The edges, in the order that they were given.
    pub fn edges(&self) -> &[super::Edge] {
        &self.given().edges
    }

    /// Each node that one edge leads to from this one, with the cost. Of parallel edges only the cheapest counts.
    pub fn children(&self, name: &str) -> impl Iterator<Item = (&str, f64)> {
        let links = self.given().id(name).map_or(&[][..], |node| self.forward().of(node));
        links.iter().map(|link| (self.name(link.node), self.value(link.units)))
    }

    /// A node's h, if it was given one.
    pub fn estimate(&self, name: &str) -> Option<f64> {
        self.given().estimates[self.given().id(name)? as usize]
    }

    /// The graph in a few figures.
    pub fn outline(&self) -> Outline {
        let Builder { names, edges, cost_name, .. } = self.given();
        let one_way = edges.iter().filter(|edge| edge.is_one_way).count();
        Outline { nodes: names.len(), edges: edges.len(), one_way, cost: cost_name.clone() }
    }

    pub(crate) fn given(&self) -> &Builder {
        &self.0.given
    }

    pub(crate) fn name(&self, node: NodeId) -> &str {
        &self.nodes()[node as usize]
    }

    /// Whether every node has a place, as the heuristics `euclidean` and `manhattan` need.
    pub fn has_places(&self) -> bool {
        self.given().places.iter().all(Option::is_some)
    }

    /// What the move from one node to another is called, if it has a name.
    pub(super) fn action(&self, from: NodeId, to: NodeId) -> Option<&str> {
        self.given().actions.get(&[from, to]).map(String::as_str)
    }

    pub(crate) fn has_estimates(&self) -> bool {
        self.given().estimates.iter().any(Option::is_some)
    }

    pub(super) fn scale(&self) -> Scale {
        self.0.scale
    }

    /// The cost that so many units stand for.
    pub(super) fn value(&self, units: f64) -> f64 {
        self.scale().length(units).to_f64()
    }

    pub(super) fn forward(&self) -> &Adjacency {
        &self.0.forward
    }

    pub(super) fn backward(&self) -> &Adjacency {
        get_or_make(&self.0.backward, || self.forward().reversed())
    }

    /// Numbers come first and by value, so that 2 is before 10, and capitals count as small letters.
    pub(super) fn name_rank(&self, node: NodeId) -> u32 {
        let rank_all = || {
            let names = self.nodes();
            let mut order: Vec<usize> = (0..names.len()).collect();
            order.sort_by_cached_key(|&node| {
                let name = &names[node];
                (name.parse().unwrap_or(u64::MAX), name.to_lowercase(), name)
            });
            let mut ranks = vec![0; names.len()];
            for (node, rank) in order.into_iter().zip(0..) {
                ranks[node] = rank;
            }
            ranks
        };
        get_or_make(&self.0.name_ranks, rank_all)[node as usize]
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "graph of {} nodes and {} edges", self.nodes().len(), self.given().edges.len())
    }
}

/// A name, in quotes unless it is letters and digits alone.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        if is_plain { formatter.write_str(self.0) } else { write!(formatter, "\"{}\"", self.0) }
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = self.given();
        let mut is_listed = vec![true; given.names.len()];
        for edge in &given.edges {
            let arrow = if edge.is_one_way { "->" } else { "--" };
            let [from, to] = [edge.from, edge.to].map(|node| Quoted(self.name(node)));
            writeln!(formatter, "{from} {arrow} {to} {}", in_full(edge.cost))?;
            is_listed[edge.from as usize] = false;
            is_listed[edge.to as usize] = false;
        }
        // Listing them says that names which differ only in case are two nodes.
        for variant in given.case_variants().into_iter().flatten() {
            is_listed[variant as usize] = true;
        }
        let names = || given.names.iter().map(|name| Quoted(name));
        let listed =
            names().zip(is_listed).filter(|&(_, is_listed)| is_listed).map(|(name, _)| name.to_string());
        let estimates =
            names().zip(&given.estimates).filter_map(|(name, h)| Some(format!("{name} {}", in_full((*h)?))));
        let places = names().zip(&given.places).filter_map(|(name, place)| {
            let [x, y] = place.as_ref()?.map(in_full);
            Some(format!("{name} {x} {y}"))
        });
        let actions = self.forward().all().filter_map(|(from, link)| {
            let action = Quoted(self.action(from, link.node)?);
            Some(format!("{} {} {action}", Quoted(self.name(from)), Quoted(self.name(link.node))))
        });
        let sections: [(&str, Vec<String>); 4] = [
            ("nodes", listed.collect()),
            ("h", estimates.collect()),
            ("at", places.collect()),
            ("actions", actions.collect()),
        ];
        for (title, lines) in sections.into_iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(formatter, "{title}:\n{}", lines.join("\n"))?;
        }
        Ok(())
    }
}
