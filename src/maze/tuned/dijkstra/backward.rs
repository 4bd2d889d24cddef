//! Dijkstra's algorithm or A* from the goals, for any costs and any rule.

use super::open_closed::{BucketQueue, Entry, Heap, Labels, Queue};
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::query::{Counters, FoundPath, Workspace};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Reservation, is_cheaper};

/// Expansions between checks of the limits.
const POLL_EVERY: u64 = 4096;

/// The shortest-path tree that a search has built.
pub(super) struct Tree {
    /// The cost to go.
    pub labels: Labels,
    /// Each reached cell's move towards the goals. It cannot be derived from the labels, since with costs of very
    /// different magnitudes neighbours may have equal ones.
    pub moves: Vec<Option<Move>>,
    memory: Reservation,
}

pub(in crate::maze::tuned) struct BackwardSearch {
    pub(super) tree: Tree,
    buckets: BucketQueue,
    heap: Heap,
}

impl Workspace for BackwardSearch {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let labels = Labels::new(grid, &mut memory)?;
        let moves = memory.filled(grid.costs.len(), None)?;
        Ok(Self {
            tree: Tree { labels, moves, memory },
            buckets: BucketQueue::default(),
            heap: Heap::default(),
        })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.tree.memory
    }
}

/// The parameters of one search.
struct Task<'a, H, F> {
    grid: &'a Grid,
    rule: Diagonals,
    goals: &'a [CellId],
    estimate: H,
    /// Called with each settled cell. The search stops when it returns true.
    is_done: F,
}

impl Tree {
    #[inline(always)]
    fn grow(
        &mut self,
        queue: &mut impl Queue,
        Task { grid, rule, goals, estimate, mut is_done }: Task<
            impl Fn(CellId) -> f64,
            impl FnMut(CellId) -> bool,
        >,
        counters: &mut Counters,
    ) -> Result<(), Limit> {
        self.labels.clear();
        for &cell in goals {
            self.labels.set(cell, 0.0);
            self.moves[cell as usize] = None;
            queue.push(Entry { cost: 0.0, cell }, estimate(cell), &mut self.memory)?;
        }
        let (directions, diagonal) = (rule.moves(), grid.diagonal());
        while let Some(Entry { cost, cell }) = queue.pop() {
            if cost > self.labels.costs[cell as usize] {
                continue;
            } else if is_done(cell) {
                break;
            }
            counters.lower_bound = queue.lower_bound();
            counters.meter.tick(counters.stats.expanded, POLL_EVERY, counters.lower_bound)?;
            counters.stats.expanded += 1;
            let entry_cost = grid.entry_cost(cell);
            for &direction in directions {
                let before = grid.neighbour(cell, direction.opposite().offset());
                let cost = cost + if direction.is_diagonal() { entry_cost * diagonal } else { entry_cost };
                if is_cheaper(cost, self.labels.costs[before as usize])
                    && grid.step_back(cell, direction, rule).is_some()
                {
                    self.labels.set(before, cost);
                    self.moves[before as usize] = Some(direction);
                    queue.push(Entry { cost, cell: before }, estimate(before), &mut self.memory)?;
                    counters.stats.generated += 1;
                }
            }
        }
        Ok(())
    }
}

impl BackwardSearch {
    /// Settles cells in order of their cost to go, until `is_done` returns true.
    pub fn dijkstra(
        &mut self,
        grid: &Grid,
        rule: Diagonals,
        goals: &[CellId],
        is_done: impl FnMut(CellId) -> bool,
        counters: &mut Counters,
    ) -> Result<(), Limit> {
        let task = Task { grid, rule, goals, estimate: |_| 0.0, is_done };
        if BucketQueue::suits(grid.cost_range()) {
            self.buckets.begin(grid.cost_range());
            self.tree.grow(&mut self.buckets, task, counters)
        } else {
            self.heap.begin(grid.cost_range());
            self.tree.grow(&mut self.heap, task, counters)
        }
    }

    /// A* from the goals to `start`. The heuristic is the distance if every cell had the lowest cost.
    pub fn astar(
        &mut self,
        grid: &Grid,
        rule: Diagonals,
        goals: &[CellId],
        start: CellId,
        counters: &mut Counters,
    ) -> Result<(), Limit> {
        let (start_x, start_y) = grid.locate(start);
        let min_cost = grid.cost_range().min_cost;
        let diagonal_extra = if rule == Diagonals::Never { 1.0 } else { grid.diagonal() - 1.0 };
        let estimate = |cell: CellId| {
            let (x, y) = grid.locate(cell);
            let (across, down) = (x.abs_diff(start_x), y.abs_diff(start_y));
            min_cost * (across.max(down) as f64 + across.min(down) as f64 * diagonal_extra)
        };
        self.heap.begin(grid.cost_range());
        self.tree.grow(
            &mut self.heap,
            Task { grid, rule, goals, estimate, is_done: |cell| cell == start },
            counters,
        )
    }

    pub fn cost_to_go(&self, cell: CellId) -> f64 {
        self.tree.labels.costs[cell as usize]
    }

    /// The path from a cell whose label is final.
    pub fn path(&self, grid: &Grid, start: CellId) -> FoundPath {
        if self.cost_to_go(start) == f64::INFINITY {
            return None;
        }
        let mut cell = start;
        let step = || {
            self.tree.moves[cell as usize]
                .inspect(|direction| cell = grid.neighbour(cell, direction.offset()))
        };
        let moves: Vec<Move> = std::iter::from_fn(step).collect();
        let cost = grid.path_cost(start, &moves);
        Some((moves, cost))
    }
}
