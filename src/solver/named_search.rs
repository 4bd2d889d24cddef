//! The search that a file asks for.

use serde::{Deserialize, Serialize};

use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{TestCase, plain_name};
use crate::search::{Algorithm, Ties};

/// What Berkeley's tests call each algorithm.
const BERKELEY_NAMES: [(&str, Algorithm); 6] = [
    ("depthfirstsearch", Algorithm::Dfs),
    ("breadthfirstsearch", Algorithm::Bfs),
    ("uniformcostsearch", Algorithm::Dijkstra),
    ("astarsearch", Algorithm::AStar),
    ("greedysearch", Algorithm::Greedy),
    ("iterativedeepeningsearch", Algorithm::Iddfs),
];

/// The search that a puzzle's file asks for, as a test case does. It serialises to the fields of
/// [`Options`](crate::jobs::Options), whose [`following`](crate::jobs::Options::following) applies it.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NamedSearch {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// The name of its heuristic.
    pub heuristic: Option<String>,
    /// The order in which moves are tried.
    pub order: Option<String>,
    /// Which of the nodes with equal f comes first.
    pub ties: Option<Ties>,
    /// Whether a node that waits in OPEN is pushed again.
    pub push_again: Option<bool>,
}

impl NamedSearch {
    /// The algorithm that a test names, with the conventions under which its autograder's solution was made: a
    /// queue that is first in, first out among equals, or a stack that takes every child.
    pub(crate) fn of_test(test: &TestCase, notes: &mut Vec<Message>) -> Option<Self> {
        let name = test.value("algorithm")?;
        let known = BERKELEY_NAMES.iter().find(|(known, _)| *known == plain_name(name));
        let Some(algorithm) = known.map(|&(_, algorithm)| algorithm).or_else(|| name.parse().ok()) else {
            notes.push(message!("note.test-algorithm-unknown", name = excerpt(name)));
            return None;
        };
        notes.push(message!("note.test-algorithm", algorithm = algorithm));
        let is_stack = algorithm == Algorithm::Dfs;
        let ties = Some(if is_stack { Ties::Lifo } else { Ties::Fifo });
        Some(Self { algorithm, ties, push_again: is_stack.then_some(true), ..Self::default() })
    }
}
