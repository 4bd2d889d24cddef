//! A graph of numbered nodes that is built once and asked many things.

mod queue;
mod rows;

use std::sync::{Mutex, OnceLock};

use self::queue::Queue;
use self::rows::Rows;
use super::Graph;
use super::builder::MAX_COST;
use crate::base::error::{Error, error};
use crate::base::fork::{get_or_make, try_lock};
use crate::search::{JobError, Limit, Limits, Meter, Outcome, Solution, Stats, Verdict};

const NODES_PER_POLL: u64 = 1 << 12;
/// A node's label, and about one entry in a queue, for each side.
const NODE_BYTES: usize = 72;

/// Nodes that are numbered from 0, and edges that each lead one way. Its queries share their working memory.
///
/// ```
/// use huarong::graph::SparseGraph;
/// use huarong::search::Limits;
///
/// // 0 → 1 costs 2, 0 → 2 costs 9, and 1 → 2 costs 3.
/// let graph = SparseGraph::from_rows(vec![0, 2, 3, 3], vec![1, 2, 2], vec![2.0, 9.0, 3.0])?;
/// assert_eq!(graph.path(0, &[2], &Limits::new())?.solution().unwrap().moves, [1, 2]);
/// assert_eq!(graph.field(&[2], None, &Limits::new())?, [5.0, 3.0, 0.0]);
/// # Ok::<(), huarong::JobError>(())
/// ```
pub struct SparseGraph {
    forward: Rows,
    backward: OnceLock<Rows>,
    /// The cheapest edge and the dearest.
    cost_range: [f64; 2],
    /// What the costs here are divided by. It makes a named graph's decimals whole, so that they add up exactly.
    scale: f64,
    spares: Mutex<Vec<TwoWaySearch>>,
}

/// A node's cost from the start and to a goal, and the node before it on each of those ways.
#[derive(Clone, Copy)]
struct Label {
    costs: [f64; 2],
    parents: [u32; 2],
}

const UNREACHED: Label = Label { costs: [f64::INFINITY; 2], parents: [0; 2] };

struct TwoWaySearch {
    labels: Vec<Label>,
    /// The nodes that have been expanded or are in a queue, to be cleared for the next query.
    reached: Vec<u32>,
    queues: [Queue; 2],
    /// The cheapest path so far: its cost, and a node on it that both sides have reached.
    best: (f64, u32),
    stats: Stats,
}

impl TwoWaySearch {
    fn begin(&mut self, start: u32, goals: &[u32]) {
        self.reached.drain(..).for_each(|node| self.labels[node as usize] = UNREACHED);
        self.queues.iter_mut().for_each(Queue::clear);
        (self.best, self.stats) = ((f64::INFINITY, start), Stats::default());
        self.relax(0, start, 0.0, start);
        goals.iter().for_each(|&goal| self.relax(1, goal, 0.0, goal));
    }

    #[inline(always)]
    fn relax(&mut self, side: usize, node: u32, cost: f64, parent: u32) {
        let label = &mut self.labels[node as usize];
        if cost < label.costs[side] {
            if label.costs[side] == f64::INFINITY {
                self.reached.push(node);
            }
            (label.costs[side], label.parents[side]) = (cost, parent);
            self.queues[side].push(cost, node);
            self.stats.generated += 1;
            if cost + label.costs[1 - side] < self.best.0 {
                self.best = (cost + label.costs[1 - side], node);
            }
        }
    }

    /// No path that has not been found costs less.
    fn lower_bound(&self) -> f64 {
        self.queues[0].lower_bound() + self.queues[1].lower_bound()
    }

    fn run(&mut self, graph: &SparseGraph, meter: &Meter) -> Result<(), Limit> {
        /// One side goes on for this many nodes, which keeps its own in the processor's cache.
        const TURN: usize = 32;
        let edges = [&graph.forward, graph.backward()];
        while self.lower_bound() < self.best.0 {
            let side = usize::from(self.queues[1].len() < self.queues[0].len());
            for _ in 0..self.queues[side].len().clamp(1, TURN) {
                let Some((cost, node)) = self.queues[side].pop() else { return Ok(()) };
                if cost == self.labels[node as usize].costs[side] {
                    meter.tick(
                        self.stats.expanded,
                        NODES_PER_POLL,
                        self.lower_bound().min(self.best.0) / graph.scale,
                    )?;
                    self.stats.expanded += 1;
                    edges[side].of(node).for_each(|(next, more)| self.relax(side, next, cost + more, node));
                }
            }
        }
        Ok(())
    }

    /// The nodes of the best path, after the start.
    fn path(&self) -> Vec<u32> {
        let way = |side: usize| {
            let parent = move |&node: &u32| {
                Some(self.labels[node as usize].parents[side]).filter(|&parent| parent != node)
            };
            std::iter::successors(Some(self.best.1), parent)
        };
        let mut nodes = Vec::from_iter(way(0));
        nodes.pop();
        nodes.reverse();
        nodes.extend(way(1).skip(1));
        nodes
    }
}

impl SparseGraph {
    /// A graph from compressed sparse rows, as SciPy has them. Node `n` has the edges from `starts[n]` up to
    /// `starts[n + 1]`, each with the node that it leads to and its cost. An infinite cost means that there is no edge.
    ///
    /// # Errors
    /// `size-mismatch` if the three do not fit together, and `bad-cost` for a cost that is negative, NaN or over 10¹⁰⁰.
    pub fn from_rows(starts: Vec<u32>, heads: Vec<u32>, costs: Vec<f64>) -> Result<Self, Error> {
        let nodes = starts.len().saturating_sub(1);
        let spans_all =
            starts.first() == Some(&0) && starts[nodes] as usize == heads.len() && starts.is_sorted();
        let greatest_head = heads.iter().copied().max();
        if nodes == 0 {
            return Err(error!(EmptyInput, "graph.empty"));
        } else if !spans_all
            || heads.len() != costs.len()
            || greatest_head.is_some_and(|head| head as usize >= nodes)
        {
            return Err(error!(SizeMismatch, "graph.bad-rows"));
        }
        let is_valid = |cost: f64| (0.0..=MAX_COST).contains(&cost) | (cost == f64::INFINITY);
        if let Some(edge) = costs.iter().position(|&cost| !is_valid(cost)) {
            let tail = starts.partition_point(|&start| start as usize <= edge) - 1;
            return Err(error!(
                BadCost,
                "graph.bad-numbered-edge",
                from = tail,
                to = heads[edge],
                cost = costs[edge]
            ));
        }
        Ok(Self::new(Rows { starts, heads, costs }, 1.0))
    }

    fn new(forward: Rows, scale: f64) -> Self {
        let mut cost_range = [f64::INFINITY, 0.0];
        for &cost in &forward.costs {
            if cost < cost_range[0] {
                cost_range[0] = cost;
            }
            if cost > cost_range[1] && cost < f64::INFINITY {
                cost_range[1] = cost;
            }
        }
        Self { forward, backward: OnceLock::new(), cost_range, scale, spares: Mutex::default() }
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.forward.nodes()
    }

    /// Its starts, heads and costs, as [`from_rows`](Self::from_rows) takes them.
    pub fn to_rows(&self) -> (Vec<u32>, Vec<u32>, Vec<f64>) {
        let Rows { starts, heads, costs } = &self.forward;
        (starts.clone(), heads.clone(), costs.iter().map(|units| units / self.scale).collect())
    }

    fn backward(&self) -> &Rows {
        get_or_make(&self.backward, || self.forward.transposed())
    }

    fn check(&self, start: Option<u32>, goals: &[u32], limits: &Limits) -> Result<(), Error> {
        match start.iter().chain(goals).find(|&&node| node as usize >= self.nodes()) {
            Some(node) => Err(error!(UnknownName, "graph.no-such-number", node = node, count = self.nodes())),
            None if goals.is_empty() => Err(error!(NoGoal, "graph.no-goal")),
            None if limits.depth.is_some() => Err(error!(Unsupported, "search.depth-needs-unit-costs")),
            None => Ok(()),
        }
    }

    /// The cheapest path to any of the goals, by Dijkstra's algorithm from both ends. Its moves are the nodes after the
    /// start.
    ///
    /// # Errors
    /// If there is no goal or no such node, or the limits have one on depth.
    pub fn path(&self, start: u32, goals: &[u32], limits: &Limits) -> Result<Outcome<u32>, Error> {
        const ALGORITHM: &str = "two-way-dijkstra";
        self.check(Some(start), goals, limits)?;
        let meter = Meter::start(limits);
        let mut memory = meter.reservation();
        if let Err(limit) = memory.grow(self.nodes() * NODE_BYTES) {
            return Ok(Outcome::unstarted(limit, ALGORITHM));
        }
        // A query can do without a spare, so it never waits for the lock, which a fork may have left held.
        let mut search =
            try_lock(&self.spares).and_then(|mut spares| spares.pop()).unwrap_or_else(|| TwoWaySearch {
                labels: vec![UNREACHED; self.nodes()],
                reached: Vec::new(),
                queues: [Queue::new(self.cost_range), Queue::new(self.cost_range)],
                best: (0.0, start),
                stats: Stats::default(),
            });
        search.begin(start, goals);
        let verdict = match search.run(self, &meter) {
            Err(limit) => limit.into(),
            Ok(()) if search.best.0 == f64::INFINITY => Verdict::Unsolvable,
            Ok(()) => Verdict::Solved(Solution {
                moves: search.path(),
                cost: search.best.0 / self.scale,
                optimal: true,
            }),
        };
        let lower_bound = search.lower_bound().min(search.best.0) / self.scale;
        let outcome = Outcome::new(verdict, lower_bound, ALGORITHM, meter.timed(search.stats));
        if let Some(mut spares) = try_lock(&self.spares) {
            spares.push(search);
        }
        Ok(outcome)
    }

    /// Each node's cost to the nearest goal. It is infinite where there is no path, or none within `max_cost`.
    ///
    /// # Errors
    /// As for [`path`](Self::path), or the limit that was met.
    pub fn field(&self, goals: &[u32], max_cost: Option<f64>, limits: &Limits) -> Result<Vec<f64>, JobError> {
        self.check(None, goals, limits)?;
        let max_cost = max_cost.unwrap_or(f64::INFINITY);
        if max_cost.is_nan() {
            return Err(error!(BadCost, "graph.bad-max-cost").into());
        }
        let meter = Meter::start(limits);
        let mut memory = meter.reservation();
        memory.grow(self.nodes() * NODE_BYTES / 2)?;
        let edges = self.backward();
        let mut distances = vec![f64::INFINITY; self.nodes()];
        let mut queue = Queue::new(self.cost_range);
        for &goal in goals {
            distances[goal as usize] = 0.0;
            queue.push(0.0, goal);
        }
        let mut expanded = 0;
        let max_units = max_cost * self.scale;
        while let Some((distance, node)) = queue.pop().filter(|_| queue.lower_bound() <= max_units) {
            if distance > distances[node as usize] {
                continue;
            }
            meter.tick(expanded, NODES_PER_POLL, 0.0)?;
            expanded += 1;
            for (before, cost) in edges.of(node) {
                let known = &mut distances[before as usize];
                if distance + cost < *known {
                    *known = distance + cost;
                    queue.push(*known, before);
                }
            }
        }
        for distance in &mut distances {
            let cost = *distance / self.scale;
            *distance = if cost <= max_cost { cost } else { f64::INFINITY };
        }
        Ok(distances)
    }
}

impl Graph {
    /// The same edges, for many quick queries. Each node's number is its place in [`nodes`](Self::nodes).
    pub fn to_sparse(&self) -> SparseGraph {
        let mut rows = Rows { starts: vec![0], heads: Vec::new(), costs: Vec::new() };
        for node in 0..self.nodes().len() as u32 {
            let links = self.forward().of(node);
            rows.heads.extend(links.iter().map(|link| link.node));
            rows.costs.extend(links.iter().map(|link| link.units));
            rows.starts.push(rows.heads.len() as u32);
        }
        SparseGraph::new(rows, self.scale().units(1.0))
    }
}
