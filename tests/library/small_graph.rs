//! A small directed graph, as a user's own problem.

use huarong::lab::Describe;
use huarong::search::{Cost, Guarantee, Problem};

/// From node 0 to node 1. An action is an edge's index.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub edges: Vec<(usize, usize, C)>,
    /// Zero for the nodes beyond it.
    pub estimates: Vec<C>,
    pub guarantee: Guarantee,
}

pub const GOAL: usize = 1;

impl<C: Cost> Graph<C> {
    pub fn new(edges: &[(usize, usize, C)]) -> Self {
        Self { edges: edges.to_vec(), estimates: Vec::new(), guarantee: Guarantee::Consistent }
    }
}

/// It names its goal, and has no `predecessors`.
impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }
    fn is_goal(&self, node: &usize) -> bool {
        *node == GOAL
    }
    fn successors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        for (index, &(_, to, cost)) in self.edges.iter().enumerate().filter(|(_, edge)| edge.0 == *node) {
            visit(index, to, cost);
        }
    }
    fn heuristic(&self, node: &usize) -> C {
        self.estimates.get(*node).copied().unwrap_or(C::ZERO)
    }
    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
    fn goal(&self) -> Option<usize> {
        Some(GOAL)
    }
}

impl<C: Cost> Describe for Graph<C> {
    fn describe_state(&self, node: &usize) -> String {
        node.to_string()
    }
    fn describe_action(&self, edge: &usize) -> String {
        format!("e{edge}")
    }
    fn describe_goal(&self) -> String {
        GOAL.to_string()
    }
}

/// The same graph, with `predecessors`, and with names that are markup.
pub struct TwoWay<C>(pub Graph<C>);

impl<C: Cost> Problem for TwoWay<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }
    fn is_goal(&self, node: &usize) -> bool {
        *node == GOAL
    }
    fn successors(&self, node: &usize, visit: impl FnMut(usize, usize, C)) {
        self.0.successors(node, visit);
    }
    fn has_predecessors(&self) -> bool {
        true
    }
    fn predecessors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        for (index, &(from, _, cost)) in self.0.edges.iter().enumerate().filter(|(_, edge)| edge.1 == *node) {
            visit(index, from, cost);
        }
    }
    fn heuristic(&self, node: &usize) -> C {
        self.0.heuristic(node)
    }
    fn goal(&self) -> Option<usize> {
        Some(GOAL)
    }
}

impl<C: Cost> Describe for TwoWay<C> {
    fn describe_state(&self, node: &usize) -> String {
        format!("<b>{node}/\"x\"\u{7}")
    }
    fn describe_action(&self, edge: &usize) -> String {
        format!("<b>{edge}")
    }
    fn describe_goal(&self) -> String {
        "<b>goal".to_owned()
    }
}
