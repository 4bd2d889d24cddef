//! Dijkstra's search over arrays, and what it tells of a graph's h.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::adjacency::{Adjacency, NodeId};
use super::{Move, Puzzle};
use crate::search::{CostSum, Guarantee, Limit, Meter, Outcome, Solution, Stats, Verdict, sortable};

const NODES_PER_POLL: u64 = 1024;
/// A node's g, its parent, and about two entries in OPEN.
const NODE_BYTES: usize = 48;

/// The cheapest paths from some roots, as far as they have been followed.
struct Paths {
    /// In the graph's units.
    g: Vec<f64>,
    /// A root is its own parent.
    parents: Vec<NodeId>,
    least_f: f64,
    stats: Stats,
}

impl Paths {
    fn new(nodes: usize) -> Self {
        Self {
            g: vec![f64::INFINITY; nodes],
            parents: (0..nodes as NodeId).collect(),
            least_f: 0.0,
            stats: Stats::default(),
        }
    }

    /// A* under a consistent `h`. Gives the first goal that is taken from OPEN.
    fn follow(
        &mut self,
        links: &Adjacency,
        roots: &[NodeId],
        h: impl Fn(NodeId) -> f64,
        mut is_goal: impl FnMut(NodeId) -> bool,
        mut tick: impl FnMut(u64, f64) -> Result<(), Limit>,
    ) -> Result<Option<NodeId>, Limit> {
        let mut open = BinaryHeap::new();
        let mut is_closed = vec![false; self.g.len()];
        for &root in roots {
            self.g[root as usize] = 0.0;
            open.push(Reverse((sortable(h(root)), root)));
        }
        while let Some(Reverse((_, node))) = open.pop() {
            if std::mem::replace(&mut is_closed[node as usize], true) {
                continue;
            }
            let g = self.g[node as usize];
            self.least_f = g + h(node);
            if is_goal(node) {
                return Ok(Some(node));
            }
            tick(self.stats.expanded, self.least_f)?;
            self.stats.expanded += 1;
            for link in links.of(node) {
                self.stats.generated += 1;
                let child = link.node as usize;
                if g + link.units < self.g[child] && !is_closed[child] {
                    self.g[child] = g + link.units;
                    self.parents[child] = node;
                    open.push(Reverse((sortable(self.g[child] + h(link.node)), link.node)));
                }
            }
            self.stats.peak_open = self.stats.peak_open.max(open.len() as u64);
        }
        Ok(None)
    }

    /// The nodes after the root, on the way to this one.
    fn way_to(&self, end: NodeId) -> Vec<NodeId> {
        let is_root = |&node: &NodeId| self.parents[node as usize] == node;
        let ancestors = std::iter::successors(Some(end), |&node| Some(self.parents[node as usize]));
        let mut way: Vec<NodeId> = ancestors.take_while(|node| !is_root(node)).collect();
        way.reverse();
        way
    }
}

impl Puzzle {
    /// Each node's true distance from the nearest goal, in the graph's units.
    fn distances(&self) -> Vec<CostSum> {
        let mut paths = Paths::new(self.graph.nodes().len());
        let mut nearest_first = Vec::new();
        let note = |node| {
            nearest_first.push(node);
            false
        };
        let _never_stopped = paths.follow(self.graph.backward(), &self.goals, |_| 0.0, note, |_, _| Ok(()));
        let mut distances = vec![CostSum::from(f64::INFINITY); paths.g.len()];
        for node in nearest_first {
            let next = paths.parents[node as usize];
            let link = self.graph.forward().of(node).iter().find(|link| link.node == next && next != node);
            distances[node as usize] =
                link.map_or_else(CostSum::default, |link| distances[next as usize] + link.units.into());
        }
        distances
    }

    fn is_consistent(&self, h: &[f64]) -> bool {
        let h_of = |node: NodeId| CostSum::from(h[node as usize]);
        let mut links = self.graph.forward().all();
        self.goals.iter().all(|&goal| h[goal as usize] == 0.0)
            && links.all(|(from, link)| {
                // Most links pass the plain test, which is the quicker.
                h[from as usize] <= link.units + h[link.node as usize]
                    || !h_of(from).exceeds(h_of(link.node) + link.units.into())
            })
    }

    /// What these estimates, in the graph's units, really are.
    pub(super) fn guarantee_of(&self, h: &[f64]) -> Guarantee {
        if self.is_consistent(h) {
            Guarantee::Consistent
        } else if h.iter().zip(self.distances()).all(|(&h, distance)| !CostSum::from(h).exceeds(distance)) {
            Guarantee::Admissible
        } else {
            Guarantee::None
        }
    }

    /// Each node's own h, in the graph's units.
    pub(super) fn given_estimates(&self) -> Vec<f64> {
        self.graph.given().estimates.iter().map(|h| self.graph.scale().units(h.unwrap_or(0.0))).collect()
    }

    /// A* if the graph's h is consistent, and Dijkstra's search if not, so that the answer is always proved.
    pub(super) fn solve_by_arrays(&self, meter: &Meter) -> Outcome<Move> {
        let graph = &self.graph;
        let estimates =
            graph.has_estimates().then(|| self.given_estimates()).filter(|h| self.is_consistent(h));
        let algorithm = if estimates.is_some() { "astar" } else { "dijkstra" };
        let mut memory = meter.reservation();
        if let Err(limit) = memory.grow(graph.nodes().len() * NODE_BYTES) {
            return Outcome::unstarted(limit, algorithm);
        }
        let mut paths = Paths::new(graph.nodes().len());
        let h = |node: NodeId| estimates.as_ref().map_or(0.0, |h| h[node as usize]);
        let tick = |expanded, least_f| meter.tick(expanded, NODES_PER_POLL, graph.value(least_f));
        let verdict = match paths.follow(graph.forward(), &[self.start], h, |node| self.has_goal(node), tick)
        {
            Ok(Some(goal)) => Verdict::Solved(Solution {
                moves: self.moves_through(&paths.way_to(goal)),
                cost: graph.value(paths.g[goal as usize]),
                optimal: true,
            }),
            Ok(None) => Verdict::Unsolvable,
            Err(limit) => limit.into(),
        };
        let outcome = Outcome::new(verdict, graph.value(paths.least_f), algorithm, meter.timed(paths.stats));
        if estimates.is_some() { outcome.guided_by("h") } else { outcome }
    }
}
