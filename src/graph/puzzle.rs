//! A graph with a start and its goals.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::adjacency::NodeId;
use super::network::Quoted;
use super::{Graph, Outline};
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;

/// One edge of a path. It displays as the node that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    from: String,
    to: String,
}

impl Move {
    /// The move between two nodes.
    pub fn new(from: &str, to: &str) -> Self {
        Self { from: from.to_owned(), to: to.to_owned() }
    }

    /// The node that it leaves.
    pub fn from(&self) -> &str {
        &self.from
    }

    /// The node that it leads to.
    pub fn to(&self) -> &str {
        &self.to
    }
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.to)
    }
}

/// A query: a [`Graph`], a start, and the goals, of which the cheapest to reach is wanted.
///
/// It parses from every text that the command line reads, and displays and serialises as our own lines.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Puzzle {
    pub(super) graph: Graph,
    pub(super) start: NodeId,
    /// Sorted, and at least one.
    pub(super) goals: Vec<NodeId>,
}

impl Graph {
    /// The puzzle of going from one node to the nearest of some others.
    ///
    /// # Errors
    /// `unknown-name` with the nearest names, or `no-goal`.
    pub fn query(&self, start: &str, goals: &[impl AsRef<str>]) -> Result<Puzzle, Error> {
        let start = self.given().find(start)?;
        let mut goals =
            goals.iter().map(|goal| self.given().find(goal.as_ref())).collect::<Result<Vec<_>, _>>()?;
        goals.sort_unstable();
        goals.dedup();
        if goals.is_empty() {
            return Err(error!(NoGoal, "graph.no-goal"));
        }
        Ok(Puzzle { graph: self.clone(), start, goals })
    }
}

impl Puzzle {
    /// The graph.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The start's name.
    pub fn start(&self) -> &str {
        self.graph.name(self.start)
    }

    /// The goals' names.
    pub fn goals(&self) -> Vec<&str> {
        self.goals.iter().map(|&goal| self.graph.name(goal)).collect()
    }

    /// Says what was read: how many nodes and edges, which way they lead, where their costs come from, and the ends.
    pub fn summary(&self) -> Message {
        let Outline { nodes, edges, one_way, cost } = self.graph.outline();
        let directedness = match one_way {
            _ if edges == 0 => None,
            0 => Some(message!("graph.all-both-ways")),
            _ if one_way == edges => Some(message!("graph.all-one-way")),
            _ => Some(message!("graph.some-one-way", count = one_way)),
        };
        let details = directedness
            .into_iter()
            .chain(cost.map(|name| message!("graph.cost-name", name = excerpt(&name))))
            .chain(
                self.graph.given().about.clone().map(|about| message!("graph.about").nest("about", about)),
            );
        let goal = excerpt(&self.goals().join(", "));
        message!("graph.summary", nodes = nodes, edges = edges, start = self.start(), goal = goal)
            .nest_all("details", details.collect())
    }

    pub(super) fn has_goal(&self, node: NodeId) -> bool {
        self.goals.binary_search(&node).is_ok()
    }

    /// The moves that lead from the start through these nodes.
    pub(super) fn moves_through(&self, nodes: &[NodeId]) -> Vec<Move> {
        let before = std::iter::once(&self.start).chain(nodes);
        before.zip(nodes).map(|(&from, &to)| Move::new(self.graph.name(from), self.graph.name(to))).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goals = Vec::from_iter(self.goals().into_iter().map(|goal| Quoted(goal).to_string()));
        write!(formatter, "start: {}\ngoal: {}\n{}", Quoted(self.start()), goals.join(", "), self.graph)
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl From<Puzzle> for String {
    fn from(puzzle: Puzzle) -> Self {
        puzzle.to_string()
    }
}
