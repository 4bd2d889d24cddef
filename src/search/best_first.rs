//! A*, Dijkstra, greedy, breadth-first, depth-first and beam search. They are one loop, and differ only in which
//! node of OPEN is best:
//!
//! | Search | Takes the node with |
//! |---|---|
//! | A* | the least g + W·h |
//! | Dijkstra | the least g |
//! | greedy | the least h |
//! | BFS | the fewest moves |
//! | DFS | the most moves |
//! | beam | the fewest moves, and then the least g + W·h; it forgets all but the first few of each depth |
//!
//! `examples/astar.rs` is the same loop without conventions, limits or an observer.

use std::ops::ControlFlow;

use super::context::{Context, Flow};
use super::cost::BadCost;
use super::open_closed::{NodeId, OpenClosed};
use super::problem::Edge;
use super::{Algorithm, Cutoff, Observer, Problem, Step};

pub(super) struct BestFirst<P: Problem> {
    lists: OpenClosed<P>,
    edges: Vec<Edge<P>>,
    /// The depth that beam search is at, and how many nodes of that depth it has taken.
    beam_depth: u32,
    beam_taken: u32,
}

impl<P: Problem> BestFirst<P> {
    pub fn new(context: &Context<P>) -> Result<Self, BadCost> {
        let lists = OpenClosed::new(context, context.problem.start())?;
        Ok(Self { lists, edges: Vec::new(), beam_depth: 0, beam_taken: 0 })
    }

    /// Takes the best node from OPEN, and expands it unless it is a goal.
    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        while let Some(id) = self.lists.close_best() {
            if context.strategy.algorithm == Algorithm::Beam && !self.admit_to_beam(id, context) {
                self.lists.forget(id);
                if O::WATCHING {
                    observer.passed_over(self.lists.describe(self.lists.node(id)), Cutoff::OutsideBeam);
                }
                continue;
            }
            let node = self.lists.node(id);
            if !context.has_cut_off {
                context.note_least_f(context.strategy.evaluate(node.g, node.h, node.depth));
            }
            if context.problem.is_goal(&node.state) {
                return context.solved(self.lists.path_to(id), observer);
            }
            if !context.cuts_off(node.depth, node.h) {
                return self.expand(id, context, observer);
            }
            if O::WATCHING {
                let cutoff = Cutoff::by_limit(node.depth, context.meter.limits.depth);
                observer.passed_over(self.lists.describe(node), cutoff);
            }
        }
        context.exhausted()
    }

    /// Counts a node that was taken, and says whether the beam has room for it.
    fn admit_to_beam(&mut self, id: NodeId, context: &Context<P>) -> bool {
        let depth = self.lists.node(id).depth;
        if depth != self.beam_depth {
            self.beam_depth = depth;
            self.beam_taken = 0;
        }
        self.beam_taken += 1;
        self.beam_taken <= context.strategy.parameters.width
    }

    fn expand<O: Observer<P>>(&mut self, id: NodeId, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        let lists = &mut self.lists;
        context.begin_expansion()?;
        lists.generate(context, id, false, &mut self.edges)?;

        let mut children = Vec::new();
        let mut goal = None;
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let ends_here = context.ends_on_making(&edge.1);
            let child = lists.offer(context, id, edge, O::WATCHING.then_some(&mut children))?;
            if ends_here {
                goal = Some(child);
                break;
            }
        }

        context.note_open(lists.open());
        if O::WATCHING {
            let sizes = [lists.open(), lists.closed()];
            observer.expanded(Step::new(
                context.stats.expanded,
                lists.describe(lists.node(id)),
                children,
                sizes,
            ));
        }
        match goal {
            Some(goal) => context.solved(lists.path_to(goal), observer),
            None => Ok(ControlFlow::Continue(())),
        }
    }
}
