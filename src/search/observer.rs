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
        /// Beam search has taken as many nodes of its depth as the beam is wide.
        OutsideBeam = "outside-beam",
    }
}

choice_enum! {
    /// What a local search decided about a neighbour.
    pub enum Decision as "decision" {
        /// It moves there, since h is lower.
        Downhill = "downhill",
        /// It moves there, although h is the same.
        Sideways = "sideways",
        /// Annealing moves there by chance, although h is higher.
        Uphill = "uphill",
        /// Hill climbing moves there at random, after a restart.
        Random = "random",
        /// Another neighbour was chosen.
        NotChosen = "not-chosen",
        /// Hill climbing is stuck, since neither this neighbour nor any other is lower.
        NotLower = "not-lower",
        /// Annealing stays where it is, since h is higher there and chance decided against it.
        Refused = "refused",
    }
}

impl Decision {
    /// Whether the search moves to the neighbour.
    pub fn is_move(self) -> bool {
        matches!(self, Self::Downhill | Self::Sideways | Self::Uphill | Self::Random)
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
    /// In a local search, why it was moved to or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
}

impl<S, A> Child<S, A> {
    pub(crate) fn new(action: A, node: Node<S>, fate: ChildStatus, known_g: Option<f64>) -> Self {
        Self { action, node, fate, known_g, decision: None }
    }

    /// The same child, with its state and its action in other forms.
    pub(crate) fn with_parts<T, B>(&self, state: T, action: B) -> Child<T, B> {
        let Self { fate, known_g, decision, .. } = *self;
        Child { action, node: self.node.with_state(state), fate, known_g, decision }
    }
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
    /// The size of OPEN afterwards. In IDA*, IDDFS and RBFS, OPEN is the stack of nodes still to try.
    pub open: usize,
    /// The size of CLOSED afterwards. In IDA*, IDDFS and RBFS, CLOSED is the current path.
    pub closed: usize,
    /// The bound of this round of IDA* or IDDFS, or the limit on f under which RBFS took the node, if it has one.
    pub bound: Option<f64>,
    /// Whether the node belongs to the half of a bidirectional search that starts at the goal.
    pub backward: bool,
    /// The temperature of annealing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
}

impl<S, A> Step<S, A> {
    /// A step with no bound and no temperature, which leaves OPEN and CLOSED at these sizes.
    pub(crate) fn new(
        number: u64,
        node: Node<S>,
        children: Vec<Child<S, A>>,
        [open, closed]: [usize; 2],
    ) -> Self {
        Self { number, node, children, open, closed, bound: None, backward: false, temperature: None }
    }

    /// The same step, with its node and its children in other forms.
    pub(crate) fn with_parts<T, B>(&self, state: T, children: Vec<Child<T, B>>) -> Step<T, B> {
        let Self { number, open, closed, bound, backward, temperature, .. } = *self;
        Step {
            number,
            node: self.node.with_state(state),
            children,
            open,
            closed,
            bound,
            backward,
            temperature,
        }
    }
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

    /// Called when RBFS forgets the children of the node that ends its path, and puts that node back in OPEN with
    /// the least f among them.
    fn backed_up(&mut self, _node: Node<P::State>) {}

    /// Called when a local search is stuck, and goes back to the start.
    fn restarted(&mut self) {}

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
