//! Recursive best-first search (Korf's RBFS, as Russell and Norvig give it), with a stack in place of the recursion.
//!
//! It follows the best child for as long as that is no worse than the best alternative along the path. When it is
//! worse, the search backs up: it forgets the children, and their parent keeps the least f among them.
//!
//! ```text
//!   Sibiu                                 Sibiu
//!   ├── Fagaras 415                       ├── Fagaras 415     taken next
//!   └── Rimnicu Vilcea 413, limit 415     └── Rimnicu Vilcea 417
//!       └── Pitesti 417
//! ```

use std::ops::ControlFlow;

use super::context::{Context, Flow};
use super::cost::{BadCost, is_cheaper};
use super::frame::Frame;
use super::problem::Edge;
use super::{Child, ChildStatus, Cost, Cutoff, Observer, Problem, Reservation, Step};

/// A node of the current path.
struct Level<P: Problem> {
    node: Frame<P>,
    /// The f of the best alternative to it.
    limit: f64,
    /// Where its children begin among those that wait.
    first_child: usize,
}

/// A child of a node on the path.
struct Waiting<P: Problem> {
    node: Frame<P>,
    /// Whether everything below it has been tried. An infinite f does not show that, since h may be wrong.
    is_dead_end: bool,
}

pub(super) struct Recursive<P: Problem> {
    path: Vec<Level<P>>,
    waiting: Vec<Waiting<P>>,
    edges: Vec<Edge<P>>,
    memory: Reservation,
}

impl<P: Problem> Recursive<P> {
    pub fn new(context: &Context<P>) -> Result<Self, BadCost> {
        Ok(Self {
            path: Vec::new(),
            waiting: vec![Waiting { node: Frame::root(context)?, is_dead_end: false }],
            edges: Vec::new(),
            memory: context.meter.reservation(),
        })
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        while let Some(level) = self.take_best(observer) {
            let Frame { depth, h, f, .. } = level.node;
            if !context.has_cut_off {
                context.note_least_f(f);
            }
            let is_goal = context.problem.is_goal(&level.node.state);
            let is_cut_off = !is_goal && context.cuts_off(depth, h);
            if is_cut_off && O::WATCHING {
                observer
                    .passed_over(level.node.describe(), Cutoff::by_limit(depth, context.meter.limits.depth));
            }
            self.memory.make_room(&mut self.path, 1, context.problem.heap_bytes())?;
            self.path.push(level);
            if is_goal {
                return context.solved(Frame::path(self.path.iter().map(|level| &level.node)), observer);
            } else if !is_cut_off {
                return self.expand(context, observer);
            }
        }
        context.exhausted()
    }

    /// Backs up until the last node of the path has a child within its limit, and takes that child.
    fn take_best<O: Observer<P>>(&mut self, observer: &mut O) -> Option<Level<P>> {
        loop {
            let (first_child, limit) =
                self.path.last().map_or((0, f64::INFINITY), |level| (level.first_child, level.limit));
            let best = self.best_from(first_child);
            if let Some(index) = best.filter(|&index| is_within(&self.waiting[index].node, limit)) {
                let node = self.waiting.remove(index).node;
                let alternative = self.f_of(self.best_from(first_child));
                return Some(Level { node, limit: limit.min(alternative), first_child: self.waiting.len() });
            }
            let node = Frame { f: self.f_of(best), ..self.path.pop()?.node };
            if self.path.is_empty() {
                return None;
            }
            if O::WATCHING {
                observer.backed_up(node.describe());
            }
            self.waiting.truncate(first_child);
            self.waiting.push(Waiting { node, is_dead_end: best.is_none() });
        }
    }

    /// The oldest of the nodes with the least f, among those that wait from this index on.
    fn best_from(&self, first: usize) -> Option<usize> {
        let live = (first..self.waiting.len()).filter(|&index| !self.waiting[index].is_dead_end);
        live.min_by(|&one, &other| self.waiting[one].node.f.total_cmp(&self.waiting[other].node.f))
    }

    fn f_of(&self, index: Option<usize>) -> f64 {
        index.map_or(f64::INFINITY, |index| self.waiting[index].node.f)
    }

    fn expand<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        context.begin_expansion()?;
        let (Level { node, limit, .. }, ancestors) = self.path.split_last().expect("the node ends the path");
        context.generate(
            &node.state,
            ancestors.last().map(|parent| &parent.node.state),
            false,
            &mut self.edges,
        )?;
        self.memory.make_room(&mut self.waiting, self.edges.len(), context.problem.heap_bytes())?;

        let checked_path = if context.strategy.tree_search { &[] } else { &self.path[..] };
        let mut children = Vec::new();
        let mut has_made_goal = false;
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let mut child = node.child(context, edge)?;
            // What an earlier visit backed up holds for the children too.
            child.f = child.f.max(node.f);
            has_made_goal = context.ends_on_making(&child.state);
            let repeated = checked_path.iter().find(|above| above.node.has_same_state(&child));
            if O::WATCHING {
                let fate = if repeated.is_none() { ChildStatus::Added } else { ChildStatus::Discarded };
                let known_g = repeated.map(|above| above.node.g.to_f64());
                children.push(Child::new(child.action(), child.describe(), fate, known_g));
            }
            if repeated.is_none() {
                self.waiting.push(Waiting { node: child, is_dead_end: false });
            }
            if has_made_goal {
                break;
            }
        }

        context.note_open(self.waiting.len());
        if O::WATCHING {
            let sizes = [self.waiting.len(), self.path.len()];
            let step = Step::new(context.stats.expanded, node.describe(), children, sizes);
            observer.expanded(Step { bound: limit.is_finite().then_some(*limit), ..step });
        }
        if has_made_goal {
            let goal = self.waiting.last().map(|goal| &goal.node);
            return context
                .solved(Frame::path(self.path.iter().map(|level| &level.node).chain(goal)), observer);
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn is_within<P: Problem>(node: &Frame<P>, limit: f64) -> bool {
    if node.g.may_be_rounded() { !is_cheaper(limit, node.f) } else { node.f <= limit }
}
