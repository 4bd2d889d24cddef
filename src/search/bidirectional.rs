//! Dijkstra's search from both ends at once. The problem must name its goal and list predecessors.
//!
//! The first meeting need not be the cheapest. But a path not yet found passes through both OPEN lists, so
//! it costs at least their two least g together, and the search ends when that is no better.

use std::ops::ControlFlow;

use super::context::{Context, Flow, Path};
use super::cost::{BadCost, sum_as_f64};
use super::open_closed::{NodeId, OpenClosed, ROOT};
use super::problem::Edge;
use super::{Observer, Problem, Step, Verdict};

/// A state that both halves have reached, with its node in each.
#[derive(Clone, Copy)]
struct Meeting {
    cost: f64,
    forward: NodeId,
    backward: NodeId,
}

pub(super) struct Bidirectional<P: Problem> {
    forward: OpenClosed<P>,
    backward: OpenClosed<P>,
    cheapest: Option<Meeting>,
    edges: Vec<Edge<P>>,
}

impl<P: Problem> Bidirectional<P> {
    pub fn new(context: &Context<P>, goal: P::State) -> Result<Self, BadCost> {
        let start = context.problem.start();
        Ok(Self {
            cheapest: (start == goal).then_some(Meeting { cost: 0.0, forward: ROOT, backward: ROOT }),
            forward: OpenClosed::new(context, start)?,
            backward: OpenClosed::new(context, goal)?,
            edges: Vec::new(),
        })
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        let forward_g = self.forward.best_g();
        let backward_g = self.backward.best_g();
        // The two nodes differ, or the path would have been found, so a move lies between them.
        let cheapest_move = if context.problem.unit_costs() { 1.0 } else { 0.0 };
        let least_unfound = forward_g + backward_g + cheapest_move;
        let deepest = context.meter.limits.depth.map_or(f64::INFINITY, f64::from);
        match self.cheapest {
            Some(meeting) if meeting.cost <= least_unfound.min(deepest) => {
                context.solved(self.path_through(meeting), observer)
            }
            None if least_unfound.is_infinite() => Ok(ControlFlow::Break(Verdict::Unsolvable)),
            _ if least_unfound > deepest => {
                context.has_cut_off = true;
                context.exhausted()
            }
            _ => {
                context.note_least_f(least_unfound);
                self.expand(backward_g < forward_g, context, observer)
            }
        }
    }

    fn expand<O: Observer<P>>(
        &mut self,
        backward: bool,
        context: &mut Context<P>,
        observer: &mut O,
    ) -> Flow<P> {
        let (half, other) =
            if backward { (&mut self.backward, &self.forward) } else { (&mut self.forward, &self.backward) };
        context.begin_expansion()?;
        let id = half.close_best().expect("the search ends when either OPEN is empty");
        half.generate(context, id, backward, &mut self.edges)?;

        let mut children = Vec::new();
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let in_other = other.find(&edge.1);
            let here = half.offer(context, id, edge, O::WATCHING.then_some(&mut children))?;
            let Some(there) = in_other else { continue };
            let cost = sum_as_f64(half.node(here).g, other.node(there).g);
            if self.cheapest.is_none_or(|known| cost < known.cost) {
                let (forward, backward) = if backward { (there, here) } else { (here, there) };
                self.cheapest = Some(Meeting { cost, forward, backward });
                if O::WATCHING {
                    observer.met(&half.node(here).state, cost);
                }
            }
        }

        let open = half.open() + other.open();
        context.note_open(open);
        if O::WATCHING {
            let sizes = [open, half.closed() + other.closed()];
            let step = Step::new(context.stats.expanded, half.describe(half.node(id)), children, sizes);
            observer.expanded(Step { backward, ..step });
        }
        Ok(ControlFlow::Continue(()))
    }

    fn path_through(&self, meeting: Meeting) -> Path<'_, P> {
        let mut path = self.forward.path_to(meeting.forward);
        let from_goal = self.backward.path_to(meeting.backward);
        // Both halves end in the meeting state.
        path.states.extend(from_goal.states.into_iter().rev().skip(1));
        path.actions.extend(from_goal.actions.into_iter().rev());
        path
    }
}
