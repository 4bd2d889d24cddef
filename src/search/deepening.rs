//! IDA* and iterative deepening: depth-first rounds under a rising bound on f, in memory that grows only
//! with the length of the path. Costs must not be negative.
//!
//! A child that is already on the current path is discarded, so a finite graph with no solution ends.

use super::driver::{Context, Flow};
use super::problem::Edge;
use super::{Algorithm, Child, Cost, Fate, GoalTest, Node, Observer, Problem, Reservation, Step, Verdict};

struct Frame<P: Problem> {
    state: P::State,
    g: P::Cost,
    h: P::Cost,
    f: f64,
    depth: u32,
    reached_by: Option<(P::Action, P::Cost)>,
}

impl<P: Problem> Frame<P> {
    fn new(context: &Context<P>, state: P::State, g: P::Cost, depth: u32) -> Self {
        let h = context.strategy.estimate(context.problem, &state);
        Self { state, g, h, f: context.strategy.evaluate(g, h, depth), depth, reached_by: None }
    }

    fn describe(&self) -> Node<P::State> {
        Node {
            state: self.state.clone(),
            g: self.g.to_f64(),
            h: self.h.to_f64(),
            f: self.f,
            depth: self.depth,
        }
    }
}

pub(super) struct Deepening<P: Problem> {
    /// Nodes still to try in this round, the next one last.
    stack: Vec<Frame<P>>,
    path: Vec<Frame<P>>,
    bound: f64,
    /// The least f that this round has turned away.
    next_bound: f64,
    edges: Vec<Edge<P>>,
    memory: Reservation,
}

impl<P: Problem> Deepening<P> {
    pub fn new(context: &Context<P>) -> Self {
        let next_bound = Self::root(context).f;
        let memory = context.meter.reservation();
        Self { stack: Vec::new(), path: Vec::new(), bound: 0.0, next_bound, edges: Vec::new(), memory }
    }

    fn root(context: &Context<P>) -> Frame<P> {
        Frame::new(context, context.problem.start(), P::Cost::ZERO, 0)
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        loop {
            let node = match self.stack.pop() {
                Some(node) => node,
                None => self.next_round(context)?,
            };
            let (depth, h, is_goal) = (node.depth, node.h, context.problem.is_goal(&node.state));
            self.path.truncate(depth as usize);
            self.memory.make_room(&mut self.path, 2, context.problem.heap_bytes())?;
            self.path.push(node);
            if is_goal {
                return Err(self.solved(context));
            }
            if context.cuts_off(depth, h) {
                continue;
            }
            if context.strategy.algorithm == Algorithm::Iddfs && f64::from(depth) >= self.bound {
                self.next_bound = self.bound + 1.0;
                continue;
            }
            return self.expand(context, observer);
        }
    }

    fn next_round(&mut self, context: &mut Context<P>) -> Result<Frame<P>, Verdict<P::Action>> {
        if self.next_bound.is_infinite() {
            return Err(context.exhausted());
        }
        self.bound = std::mem::replace(&mut self.next_bound, f64::INFINITY);
        if !context.cut_off {
            context.note_least_f(self.bound);
        }
        Ok(Self::root(context))
    }

    fn expand<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        context.begin_expansion()?;
        let (node, ancestors) = self.path.split_last().expect("the node to expand ends the path");
        context.generate(&node.state, ancestors.last().map(|parent| &parent.state), false, &mut self.edges);
        self.memory.make_room(&mut self.stack, self.edges.len(), context.problem.heap_bytes())?;

        let (mut children, mut found_goal, older) = (Vec::new(), false, self.stack.len());
        for (action, state, cost) in self.edges.drain(..) {
            context.stats.generated += 1;
            let child = Frame::new(context, state, node.g + cost, node.depth + 1);
            found_goal =
                context.strategy.goal_test == GoalTest::Generate && context.problem.is_goal(&child.state);
            let repeated = self.path.iter().find(|above| above.h == child.h && above.state == child.state);
            let kept = found_goal || repeated.is_none() && child.f <= self.bound;
            if O::WATCHING {
                let fate = if kept { Fate::Added } else { Fate::Discarded };
                let known_g = repeated.map(|above| above.g.to_f64());
                children.push(Child { action: action.clone(), node: child.describe(), fate, known_g });
            }
            if kept {
                self.stack.push(Frame { reached_by: Some((action, cost)), ..child });
            } else if repeated.is_none() {
                self.next_bound = self.next_bound.min(child.f);
            }
            if found_goal {
                break;
            }
        }

        context.note_open(self.stack.len());
        if O::WATCHING {
            let (number, open, closed) = (context.stats.expanded, self.stack.len(), self.path.len());
            let (node, bound) = (node.describe(), Some(self.bound));
            observer.expanded(Step { number, node, children, open, closed, bound, backward: false });
        }
        if found_goal {
            self.path.extend(self.stack.pop());
            return Err(self.solved(context));
        }
        self.stack[older..].reverse();
        Ok(())
    }

    fn solved(&self, context: &Context<P>) -> Verdict<P::Action> {
        context.solved(self.path.iter().filter_map(|frame| frame.reached_by.clone()).collect())
    }
}
