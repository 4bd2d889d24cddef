//! IDA* and iterative deepening: depth-first rounds under a rising bound on f, in memory that grows only
//! with the length of the path.
//!
//! A child that is already on the current path is discarded, so a finite graph with no solution ends. Tree search
//! keeps it.

use std::ops::ControlFlow;

use super::context::{Context, Flow};
use super::cost::{BadCost, add_checked_move, is_cheaper};
use super::frame::Frame;
use super::problem::Edge;
use super::{Algorithm, Child, ChildStatus, Cost, Cutoff, Observer, Problem, Reservation, Step};

pub(super) struct Deepening<P: Problem> {
    /// Nodes still to try in this round, the next one last.
    stack: Vec<Frame<P>>,
    path: Vec<Frame<P>>,
    bound: f64,
    /// The least f that this round has turned away.
    next_bound: f64,
    /// Whether an infinite f was turned away on the word of a heuristic that may be wrong. A round with no bound
    /// must then follow, before the goal can be called out of reach.
    owes_last_round: bool,
    edges: Vec<Edge<P>>,
    memory: Reservation,
}

impl<P: Problem> Deepening<P> {
    pub fn new(context: &Context<P>) -> Result<Self, BadCost> {
        let first_bound = Frame::root(context)?.f;
        Ok(Self {
            stack: Vec::new(),
            path: Vec::new(),
            bound: 0.0,
            next_bound: first_bound,
            owes_last_round: first_bound.is_infinite() && !context.is_admissible(),
            edges: Vec::new(),
            memory: context.meter.reservation(),
        })
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        loop {
            let node = match self.stack.pop() {
                Some(node) => node,
                None if self.next_bound.is_infinite() && !self.owes_last_round => return context.exhausted(),
                None => self.begin_round(context)?,
            };
            let Frame { depth, h, .. } = node;
            let is_goal = context.problem.is_goal(&node.state);
            self.path.truncate(depth as usize);
            // Room for this node, and for a child of it that is the goal.
            self.memory.make_room(&mut self.path, 2, context.problem.heap_bytes())?;
            self.path.push(node);
            if is_goal {
                return context.solved(Frame::path(self.path.iter()), observer);
            }
            if context.cuts_off(depth, h) {
                self.pass_over(Cutoff::by_limit(depth, context.meter.limits.depth), observer);
                continue;
            }
            let is_at_bound =
                context.strategy.algorithm == Algorithm::Iddfs && f64::from(depth) >= self.bound;
            if is_at_bound {
                self.next_bound = self.bound + 1.0;
                self.pass_over(Cutoff::AtBound, observer);
                continue;
            }
            return self.expand(context, observer);
        }
    }

    /// Reports that the node at the end of the path is not expanded.
    fn pass_over<O: Observer<P>>(&self, cutoff: Cutoff, observer: &mut O) {
        if O::WATCHING
            && let Some(node) = self.path.last()
        {
            observer.passed_over(node.describe(), cutoff);
        }
    }

    /// Raises the bound, and gives the root to begin from.
    fn begin_round(&mut self, context: &mut Context<P>) -> Result<Frame<P>, BadCost> {
        self.bound = std::mem::replace(&mut self.next_bound, f64::INFINITY);
        self.owes_last_round = false;
        if !context.has_cut_off {
            context.note_least_f(self.bound);
        }
        Frame::root(context)
    }

    fn expand<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        context.begin_expansion()?;
        let (node, ancestors) = self.path.split_last().expect("the node to expand ends the path");
        context.generate(
            &node.state,
            ancestors.last().map(|parent| &parent.state),
            false,
            &mut self.edges,
        )?;
        self.memory.make_room(&mut self.stack, self.edges.len(), context.problem.heap_bytes())?;

        let checked_path = if context.strategy.tree_search { &[] } else { &self.path[..] };
        let first_child = self.stack.len();
        let mut children = Vec::new();
        let mut has_made_goal = false;
        for (action, state, cost) in self.edges.drain(..) {
            context.stats.generated += 1;
            let child = Frame::new(context, state, add_checked_move(node.g, cost)?, node.depth + 1)?;
            has_made_goal = context.ends_on_making(&child.state);
            let repeated = checked_path.iter().find(|above| above.has_same_state(&child));
            let is_within_bound = if child.g.may_be_rounded() {
                !is_cheaper(self.bound, child.f)
            } else {
                child.f <= self.bound
            };
            let is_kept = has_made_goal || repeated.is_none() && is_within_bound;
            if O::WATCHING {
                let fate = if is_kept { ChildStatus::Added } else { ChildStatus::Discarded };
                let known_g = repeated.map(|above| above.g.to_f64());
                children.push(Child::new(action.clone(), child.describe(), fate, known_g));
            }
            if is_kept {
                self.stack.push(Frame { reached_by: Some((action, cost)), ..child });
            } else if repeated.is_none() {
                self.next_bound = self.next_bound.min(child.f);
                self.owes_last_round |= child.f.is_infinite() && !context.is_admissible();
            }
            if has_made_goal {
                break;
            }
        }

        context.note_open(self.stack.len());
        if O::WATCHING {
            let sizes = [self.stack.len(), self.path.len()];
            let step = Step::new(context.stats.expanded, node.describe(), children, sizes);
            observer.expanded(Step { bound: Some(self.bound), ..step });
        }
        if has_made_goal {
            self.path.extend(self.stack.pop());
            return context.solved(Frame::path(self.path.iter()), observer);
        }
        // The first child is to be tried first.
        self.stack[first_child..].reverse();
        Ok(ControlFlow::Continue(()))
    }
}
