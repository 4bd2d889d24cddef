//! What every textbook algorithm works with: the problem, the conventions, the limits and the counts.

use std::ops::ControlFlow;

use super::cost::{BadCost, Cost, extend_path};
use super::problem::Edge;
use super::{
    GoalTest, Guarantee, Limit, Meter, Observer, Problem, Progress, Solution, Stats, Strategy, Verdict,
};

/// Reading the clock costs about as much as expanding a cheap node. Children count too, since one node can
/// have thousands.
const WORK_PER_POLL: u64 = 256;

/// What cuts a search short.
pub(super) enum Halt {
    Limit(Limit),
    BadCost(BadCost),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<BadCost> for Halt {
    fn from(fault: BadCost) -> Self {
        Self::BadCost(fault)
    }
}

/// The result of one step: go on, or break with a verdict.
pub(super) type Flow<P> = Result<ControlFlow<Verdict<<P as Problem>::Action>>, Halt>;

/// A way from the start, borrowed from the nodes of a search.
pub(super) struct Path<'a, P: Problem> {
    /// One more than the actions.
    pub states: Vec<&'a P::State>,
    pub actions: Vec<&'a (P::Action, P::Cost)>,
}

pub(super) struct Context<'a, P: Problem> {
    pub problem: &'a P,
    pub strategy: Strategy,
    pub meter: Meter,
    pub stats: Stats,
    pub lower_bound: f64,
    /// Whether the depth limit has hidden part of the graph.
    pub has_cut_off: bool,
    /// The nodes expanded and generated at which the clock is next read.
    pub next_poll: u64,
}

impl<P: Problem> Context<'_, P> {
    /// Counts one more expansion, if the limits allow it.
    pub fn begin_expansion(&mut self) -> Result<(), Limit> {
        self.meter.check_nodes(self.stats.expanded)?;
        let work = self.stats.expanded + self.stats.generated;
        if work >= self.next_poll {
            self.next_poll = work + WORK_PER_POLL;
            self.meter.poll(Progress::searching(self.stats.expanded, self.lower_bound))?;
        }
        self.stats.expanded += 1;
        Ok(())
    }

    pub fn note_open(&mut self, open: usize) {
        self.stats.peak_open = self.stats.peak_open.max(open as u64);
    }

    /// Records that a node with this f is the best left.
    pub fn note_least_f(&mut self, f: f64) {
        if f > self.lower_bound && self.strategy.bounds_optimum(self.problem) {
            self.lower_bound = f;
        }
    }

    pub fn is_admissible(&self) -> bool {
        self.problem.guarantee() >= Guarantee::Admissible
    }

    /// h, for the algorithms that look at it.
    #[inline]
    pub fn estimate(&self, state: &P::State) -> Result<P::Cost, BadCost> {
        if !self.strategy.algorithm.uses_heuristic() {
            return Ok(P::Cost::ZERO);
        }
        let h = self.problem.heuristic(state);
        if h >= P::Cost::ZERO {
            Ok(h)
        } else if h.to_f64().is_nan() {
            Err(BadCost::EstimateIsNan)
        } else if self.is_admissible() && self.problem.is_goal(state) {
            Err(BadCost::EstimateBelowZero(h.to_f64()))
        } else {
            Ok(h)
        }
    }

    /// Whether the search ends as soon as it makes this child.
    pub fn ends_on_making(&self, child: &P::State) -> bool {
        self.strategy.goal_test == GoalTest::Generate && self.problem.is_goal(child)
    }

    /// Whether a node that is no goal is too deep to lead to one within the depth limit.
    pub fn cuts_off(&mut self, depth: u32, h: P::Cost) -> bool {
        let Some(deepest) = self.meter.limits.depth else { return false };
        let fewest_moves_left = if self.is_admissible() { h.to_f64().max(1.0) } else { 1.0 };
        let is_too_deep = f64::from(depth) + fewest_moves_left > f64::from(deepest);
        self.has_cut_off |= is_too_deep;
        is_too_deep
    }

    /// Lists the moves from `state`, or those to it, without the one straight back to `parent`. Tree search has that too.
    #[inline]
    pub fn generate(
        &self,
        state: &P::State,
        parent: Option<&P::State>,
        backward: bool,
        edges: &mut Vec<Edge<P>>,
    ) -> Result<(), BadCost> {
        let parent = parent.filter(|_| !self.strategy.tree_search);
        let mut bad_cost = None;
        let keep = |action, next, cost: P::Cost| {
            // The way back is checked too: a negative one would make a cycle that pays.
            if let Err(fault) = extend_path(P::Cost::ZERO, cost) {
                bad_cost = Some(fault);
            }
            if Some(&next) != parent {
                edges.push((action, next, cost));
            }
        };
        if backward {
            self.problem.predecessors(state, keep);
        } else {
            self.problem.successors(state, keep);
        }
        bad_cost.map_or(Ok(()), Err)
    }

    /// Ends the search with this way to the goal.
    pub fn solved<O: Observer<P>>(&self, path: Path<P>, observer: &mut O) -> Flow<P> {
        let mut cost = P::Cost::ZERO;
        let mut visited = vec![(path.states[0], 0.0)];
        for (&state, (_, move_cost)) in path.states[1..].iter().zip(&path.actions) {
            cost = extend_path(cost, *move_cost)?;
            if O::WATCHING {
                visited.push((state, cost.to_f64()));
            }
        }
        observer.solved(&visited);
        Ok(ControlFlow::Break(Verdict::Solved(Solution {
            moves: path.actions.iter().map(|(action, _)| action.clone()).collect(),
            cost: cost.to_f64(),
            optimal: path.actions.is_empty() || self.strategy.proves_optimum(self.problem),
        })))
    }

    /// Ends the search, since no node is left to try.
    pub fn exhausted(&mut self) -> Flow<P> {
        match self.meter.limits.depth {
            _ if self.strategy.algorithm.may_give_up() => Err(Limit::Stuck.into()),
            Some(deepest) if self.has_cut_off => {
                self.lower_bound = self.lower_bound.max(f64::from(deepest) + 1.0);
                Err(Limit::Depth.into())
            }
            _ => Ok(ControlFlow::Break(Verdict::Unsolvable)),
        }
    }
}
