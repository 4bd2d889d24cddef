//! A*, Dijkstra, greedy, breadth-first and depth-first search. They are one loop, and differ only in which
//! node of OPEN is best:
//!
//! | Search | Takes the node with |
//! |---|---|
//! | A* | the least g + W·h |
//! | Dijkstra | the least g |
//! | greedy | the least h |
//! | BFS | the fewest moves |
//! | DFS | the most moves |
//!
//! Costs must not be negative.

use super::driver::{Context, Flow};
use super::graph::{Graph, NodeId};
use super::problem::Edge;
use super::{GoalTest, Observer, Problem, Step};

pub(super) struct BestFirst<P: Problem> {
    graph: Graph<P>,
    edges: Vec<Edge<P>>,
}

impl<P: Problem> BestFirst<P> {
    pub fn new(context: &Context<P>) -> Self {
        Self { graph: Graph::new(context, context.problem.start()), edges: Vec::new() }
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        loop {
            let id = self.graph.take().ok_or_else(|| context.exhausted())?;
            let node = self.graph.record(id);
            if !context.cut_off {
                context.note_least_f(context.strategy.evaluate(node.g, node.h, node.depth));
            }
            if context.problem.is_goal(&node.state) {
                return Err(context.solved(self.graph.path(id)));
            }
            if !context.cuts_off(node.depth, node.h) {
                return self.expand(id, context, observer);
            }
        }
    }

    fn expand<O: Observer<P>>(&mut self, id: NodeId, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        let graph = &mut self.graph;
        context.begin_expansion()?;
        graph.generate(context, id, false, &mut self.edges)?;

        let (mut children, mut goal) = (Vec::new(), None);
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let ends_here =
                context.strategy.goal_test == GoalTest::Generate && context.problem.is_goal(&edge.1);
            let child = graph.offer(context, id, edge, O::WATCHING.then_some(&mut children));
            if ends_here {
                goal = Some(child);
                break;
            }
        }

        context.note_open(graph.open);
        if O::WATCHING {
            observer.expanded(Step {
                number: context.stats.expanded,
                node: graph.describe(graph.record(id)),
                children,
                open: graph.open,
                closed: graph.closed(),
                bound: None,
                backward: false,
            });
        }
        goal.map_or(Ok(()), |goal| Err(context.solved(graph.path(goal))))
    }
}
