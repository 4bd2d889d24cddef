//! What a search needs to know about a problem.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Add;

/// The cost of a move or a path. It is never negative, and never NaN.
pub trait Cost: Copy + PartialOrd + Add<Output = Self> + Debug {
    /// The cost of doing nothing.
    const ZERO: Self;

    /// The cost as a number, for ordering OPEN and for reports.
    fn to_f64(self) -> f64;
}

macro_rules! numeric_costs {
    ($($number:ty),+) => {$(
        impl Cost for $number {
            const ZERO: Self = 0 as $number;

            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )+};
}
numeric_costs!(u32, u64, usize, f32, f64);

/// What is known about a heuristic. A search calls a solution optimal only on the strength of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    /// A position. Equal states are one node.
    type State: Clone + Eq + Hash;
    /// The name of a move.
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

    /// The one goal state, for bidirectional search. A problem that gives one must also give
    /// [`predecessors`](Self::predecessors).
    fn goal(&self) -> Option<Self::State> {
        None
    }

    /// Calls `visit` with each move that leads to `state`, where it starts and its cost.
    fn predecessors(&self, _state: &Self::State, _visit: impl FnMut(Self::Action, Self::State, Self::Cost)) {
        unimplemented!("a problem that names its goal must list predecessors")
    }

    /// The bytes that a state owns on the heap, so that a memory limit can count them.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A move with where it leads and its cost.
pub(super) type Edge<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);
