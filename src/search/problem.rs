//! What a search needs to know about a problem.

use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::Cost;

/// What is known about a heuristic. A search calls a solution optimal only on the strength of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Guarantee {
    /// It may overestimate.
    None,
    /// It never overestimates.
    Admissible,
    /// It is zero at a goal, and no move lowers it by more than the move's cost.
    Consistent,
}

/// A graph to search: a start, the moves from each state, and a test for the goal.
pub trait Problem {
    /// What the search tells apart. Equal states are one node.
    type State: Clone + Eq + Hash;
    /// The name of an edge.
    type Action: Clone;
    /// What moves cost.
    type Cost: Cost;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether the search may end at `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with each move from `state`, where it leads and its cost, in the order to try them.
    fn successors(&self, state: &Self::State, visit: impl FnMut(Self::Action, Self::State, Self::Cost));

    /// An estimate of the cost from `state` to a goal.
    fn heuristic(&self, _state: &Self::State) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// What is known about [`heuristic`](Self::heuristic).
    fn guarantee(&self) -> Guarantee {
        Guarantee::None
    }

    /// Whether every move costs 1. A depth limit needs this, and so does a proof from BFS or IDDFS.
    fn unit_costs(&self) -> bool {
        false
    }

    /// The one goal state. With [`predecessors`](Self::predecessors), it lets a search run backward.
    fn goal(&self) -> Option<Self::State> {
        None
    }

    /// Calls `visit` with each move that leads to `state`, where it starts and its cost. If this is left out,
    /// bidirectional search is refused, and an audit explores from the start.
    fn predecessors(&self, _state: &Self::State, _visit: impl FnMut(Self::Action, Self::State, Self::Cost)) {}

    /// Whether [`predecessors`](Self::predecessors) lists every move. By default that is believed once it lists a
    /// move to the goal: to take its silence for "no move leads here" would prove a solvable problem unsolvable.
    fn has_predecessors(&self) -> bool {
        let mut has_any = false;
        if let Some(goal) = self.goal() {
            self.predecessors(&goal, |_, _, _| has_any = true);
        }
        has_any
    }

    /// Where a state's name comes in the alphabet, or in any order that a reader can see. [`Ties::Name`] needs it.
    ///
    /// [`Ties::Name`]: super::Ties::Name
    fn name_rank(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The bytes that a state owns on the heap, so that a memory limit can count them.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A move with where it leads and its cost.
pub(super) type Edge<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);
