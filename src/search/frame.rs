//! A node of a search that keeps a path, and no table of the states that it has met.

use super::context::{Context, Path};
use super::cost::{BadCost, add_checked_move};
use super::problem::Edge;
use super::{Cost, Node, Problem};

pub(super) struct Frame<P: Problem> {
    pub state: P::State,
    pub g: P::Cost,
    pub h: P::Cost,
    pub f: f64,
    pub depth: u32,
    pub reached_by: Option<(P::Action, P::Cost)>,
}

impl<P: Problem> Frame<P> {
    #[inline(always)]
    pub fn new(context: &Context<P>, state: P::State, g: P::Cost, depth: u32) -> Result<Self, BadCost> {
        let h = context.estimate(&state)?;
        Ok(Self { state, g, h, f: context.strategy.evaluate(g, h, depth), depth, reached_by: None })
    }

    pub fn root(context: &Context<P>) -> Result<Self, BadCost> {
        Self::new(context, context.problem.start(), P::Cost::ZERO, 0)
    }

    pub fn child(&self, context: &Context<P>, (action, state, cost): Edge<P>) -> Result<Self, BadCost> {
        let child = Self::new(context, state, add_checked_move(self.g, cost)?, self.depth + 1)?;
        Ok(Self { reached_by: Some((action, cost)), ..child })
    }

    /// The move that made a child.
    pub fn action(&self) -> P::Action {
        self.reached_by.as_ref().expect("only the root has no action").0.clone()
    }

    pub fn has_same_state(&self, other: &Self) -> bool {
        // Comparing h first spares most comparisons of states.
        self.h == other.h && self.state == other.state
    }

    pub fn describe(&self) -> Node<P::State> {
        Node {
            state: self.state.clone(),
            g: self.g.to_f64(),
            h: self.h.to_f64(),
            f: self.f,
            depth: self.depth,
        }
    }

    /// The way through these frames, of which the first is the root.
    pub fn path<'a>(frames: impl Iterator<Item = &'a Self> + Clone) -> Path<'a, P>
    where
        P: 'a,
    {
        Path {
            states: frames.clone().map(|frame| &frame.state).collect(),
            actions: frames.filter_map(|frame| frame.reached_by.as_ref()).collect(),
        }
    }
}
