//! Watching a search, one expansion at a time.

use serde::{Deserialize, Serialize};

use super::Problem;
use crate::base::choice::choice_enum;
use crate::base::number::AsNumber;

choice_enum! {
    /// What became of a child.
    pub enum ChildStatus as "outcome" {
        /// It is new, and joined OPEN.
        Added = "added",
        /// It was in OPEN, and this path to it is cheaper.
        Updated = "updated",
        /// It was in CLOSED, and this path to it is cheaper.
        Reopened = "reopened",
        /// It is no better than what is known, or is over the bound.
        Discarded = "discarded",
    }
}

choice_enum! {
    /// Why a node was taken from OPEN and not expanded.
    pub enum Cutoff as "cutoff" {
        /// It is as deep as the depth limit.
        TooDeep = "too-deep",
        /// Its depth and an h that never overestimates come to more than the depth limit.
        TooFar = "too-far",
        /// It is as deep as the bound of this round of IDDFS.
        AtBound = "at-bound",
    }
}

impl Cutoff {
    /// Why the depth limit cuts off a node at this depth.
    pub(super) fn by_limit(depth: u32, limit: Option<u32>) -> Self {
        if limit.is_some_and(|deepest| depth < deepest) { Self::TooFar } else { Self::TooDeep }
    }
}

/// A state as the search sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node<S> {
    /// The state.
    pub state: S,
    /// The cost of the path to it.
    #[serde(with = "AsNumber")]
    pub g: f64,
    /// The estimate of the cost still to come.
    #[serde(with = "AsNumber")]
    pub h: f64,
    /// The value that the algorithm orders or bounds nodes by.
    #[serde(with = "AsNumber")]
    pub f: f64,
    /// The number of moves on the path to it.
    pub depth: u32,
}

impl<S> Node<S> {
    /// The same node, with its state in another form.
    pub(crate) fn with_state<T>(&self, state: T) -> Node<T> {
        Node { state, g: self.g, h: self.h, f: self.f, depth: self.depth }
    }
}

/// A node made by an expansion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Child<S, A> {
    /// The move that made it.
    pub action: A,
    /// The node.
    pub node: Node<S>,
    /// What became of it.
    pub fate: ChildStatus,
    /// The g that its state had before, if the search had met it.
    pub known_g: Option<f64>,
}

/// One expansion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step<S, A> {
    /// Its number, from 1.
    pub number: u64,
    /// The node taken from OPEN.
    pub node: Node<S>,
    /// Its children, in the order made.
    pub children: Vec<Child<S, A>>,
    /// The size of OPEN afterwards. In IDA* and IDDFS, OPEN is the stack of nodes still to try.
    pub open: usize,
    /// The size of CLOSED afterwards. In IDA* and IDDFS, CLOSED is the current path.
    pub closed: usize,
    /// The bound of this round of IDA* or IDDFS.
    pub bound: Option<f64>,
    /// Whether the node belongs to the half of a bidirectional search that starts at the goal.
    pub backward: bool,
}

/// Hears of each expansion. A closure that takes a [`Step`] is one; `()` watches nothing and costs nothing.
pub trait Observer<P: Problem> {
    /// False lets the compiler remove the work of describing steps.
    const WATCHING: bool = true;

    /// Called after each expansion.
    fn expanded(&mut self, step: Step<P::State, P::Action>);

    /// Called for each node that is taken from OPEN, is no goal, and is not expanded.
    fn passed_over(&mut self, _node: Node<P::State>, _cutoff: Cutoff) {}

    /// Called when the halves of a bidirectional search meet in `state`, on a path that costs less than any before.
    /// The expansion that found it is reported next.
    fn met(&mut self, _state: &P::State, _cost: f64) {}

    /// Called once if a solution is found, with each state from the start to the goal and its g.
    fn solved(&mut self, _path: &[(&P::State, f64)]) {}
}

impl<P: Problem> Observer<P> for () {
    const WATCHING: bool = false;

    fn expanded(&mut self, _step: Step<P::State, P::Action>) {}
}

impl<P: Problem, F: FnMut(Step<P::State, P::Action>)> Observer<P> for F {
    fn expanded(&mut self, step: Step<P::State, P::Action>) {
        self(step);
    }
}
