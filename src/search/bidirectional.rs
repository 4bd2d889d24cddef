//! Dijkstra's search from both ends at once. The problem must name its goal and list predecessors.
//!
//! The first meeting need not be the cheapest. But a path not yet found passes through both OPEN lists, so
//! it costs at least their two least g together, and the search ends when that is no better.

use super::driver::{Context, Flow};
use super::graph::{Graph, NodeId};
use super::problem::Edge;
use super::{Cost, Observer, Problem, Step, Verdict};

pub(super) struct Bidirectional<P: Problem> {
    /// The half that starts at the start, then the half that starts at the goal.
    halves: [Graph<P>; 2],
    /// The cheapest meeting so far: its cost, and its node in each half.
    meeting: Option<(f64, [NodeId; 2])>,
    edges: Vec<Edge<P>>,
}

impl<P: Problem> Bidirectional<P> {
    pub fn new(context: &Context<P>, goal: P::State) -> Self {
        let start = context.problem.start();
        let meeting = (start == goal).then_some((0.0, [0, 0]));
        Self { halves: [Graph::new(context, start), Graph::new(context, goal)], meeting, edges: Vec::new() }
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        let [forward_g, backward_g] = self
            .halves
            .each_mut()
            .map(|half| half.peek().map_or(f64::INFINITY, |id| half.record(id).g.to_f64()));
        // The two nodes differ, or the path would have been found, so a move lies between them.
        let unfound = forward_g + backward_g + f64::from(u8::from(context.problem.unit_costs()));
        let deepest = context.meter.limits.depth.map_or(f64::INFINITY, f64::from);
        match self.meeting {
            Some((cost, nodes)) if cost <= unfound && cost <= deepest => {
                return Err(self.join(context, nodes));
            }
            None if unfound.is_infinite() => return Err(Verdict::Unsolvable),
            _ if unfound > deepest => {
                context.cut_off = true;
                return Err(context.exhausted());
            }
            _ => context.note_least_f(unfound),
        }
        self.expand(backward_g < forward_g, context, observer)
    }

    fn expand<O: Observer<P>>(
        &mut self,
        backward: bool,
        context: &mut Context<P>,
        observer: &mut O,
    ) -> Flow<P> {
        let [first, second] = &mut self.halves;
        let (half, other) = if backward { (second, first) } else { (first, second) };
        context.begin_expansion()?;
        let id = half.take().ok_or(Verdict::Unsolvable)?;
        half.generate(context, id, backward, &mut self.edges)?;

        let mut children = Vec::new();
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let there = other.find(&edge.1);
            let here = half.offer(context, id, edge, O::WATCHING.then_some(&mut children));
            if let Some(there) = there {
                let cost = (half.record(here).g + other.record(there).g).to_f64();
                if self.meeting.is_none_or(|(best, _)| cost < best) {
                    self.meeting = Some((cost, if backward { [there, here] } else { [here, there] }));
                }
            }
        }

        let (open, closed) = (half.open + other.open, half.closed() + other.closed());
        context.note_open(open);
        if O::WATCHING {
            let (number, node) = (context.stats.expanded, half.describe(half.record(id)));
            observer.expanded(Step { number, node, children, open, closed, bound: None, backward });
        }
        Ok(())
    }

    fn join(&self, context: &Context<P>, [forward, backward]: [NodeId; 2]) -> Verdict<P::Action> {
        let mut path = self.halves[0].path(forward);
        path.extend(self.halves[1].path(backward).into_iter().rev());
        context.solved(path)
    }
}
