//! Dijkstra's algorithm or A* from the goals, for any costs and any rule.

use std::f64::consts::SQRT_2;

use super::labels::Labels;
use super::queues::{Entry, Heap, Queue, Ring};
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::pool::Workspace;
use crate::maze::tuned::tally::{Found, Tally};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Reservation, is_cheaper};

/// Expansions between looks at the clock.
const POLL_EVERY: u64 = 4096;

/// What a search has found out.
pub(super) struct Tree {
    /// The cost to go.
    pub labels: Labels,
    /// Each reached cell's move towards the goals. They are kept, since among costs of very different magnitudes
    /// the labels of neighbours may be equal.
    pub moves: Vec<Option<Move>>,
    memory: Reservation,
}

pub(in crate::maze::tuned) struct Backward {
    pub(super) tree: Tree,
    ring: Ring,
    heap: Heap,
}

impl Workspace for Backward {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let labels = Labels::new(grid, &mut memory)?;
        let moves = memory.filled(grid.costs.len(), None)?;
        Ok(Self { tree: Tree { labels, moves, memory }, ring: Ring::default(), heap: Heap::default() })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.tree.memory
    }
}

/// One search: where from, under which rule, and how long.
struct Task<'a, H, F> {
    grid: &'a Grid,
    rule: Diagonals,
    goals: &'a [CellId],
    estimate: H,
    /// It is told each cell whose label is final.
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
        tally: &mut Tally,
    ) -> Result<(), Limit> {
        self.labels.clear();
        for &cell in goals {
            self.labels.set(cell, 0.0);
            self.moves[cell as usize] = None;
            queue.push(Entry { cost: 0.0, cell }, estimate(cell), &mut self.memory)?;
        }
        let ways = &Move::ALL[..if rule == Diagonals::Never { 4 } else { 8 }];
        while let Some(Entry { cost, cell }) = queue.pop() {
            if cost > self.labels.costs[cell as usize] {
                continue;
            } else if is_done(cell) {
                break;
            }
            tally.lower_bound = queue.floor();
            tally.meter.tick(tally.stats.expanded, POLL_EVERY, tally.lower_bound)?;
            tally.stats.expanded += 1;
            let price = grid.price(cell);
            for &way in ways {
                let before = grid.beside(cell, way.opposite().offset());
                let cost = cost + if way.is_diagonal() { price * SQRT_2 } else { price };
                if is_cheaper(cost, self.labels.costs[before as usize])
                    && grid.step_back(cell, way, rule).is_some()
                {
                    self.labels.set(before, cost);
                    self.moves[before as usize] = Some(way);
                    queue.push(Entry { cost, cell: before }, estimate(before), &mut self.memory)?;
                    tally.stats.generated += 1;
                }
            }
        }
        Ok(())
    }
}

impl Backward {
    /// Finds the cost to go of one cell after another, nearest first, until `is_done` says so.
    pub fn spread(
        &mut self,
        grid: &Grid,
        rule: Diagonals,
        goals: &[CellId],
        is_done: impl FnMut(CellId) -> bool,
        tally: &mut Tally,
    ) -> Result<(), Limit> {
        let task = Task { grid, rule, goals, estimate: |_| 0.0, is_done };
        if Ring::suits(grid.spread()) {
            self.ring.begin(grid.spread());
            self.tree.grow(&mut self.ring, task, tally)
        } else {
            self.heap.begin(grid.spread());
            self.tree.grow(&mut self.heap, task, tally)
        }
    }

    /// As `spread`, until it comes to `start`, and led there by the distance over the cheapest ground.
    pub fn aim(
        &mut self,
        grid: &Grid,
        rule: Diagonals,
        goals: &[CellId],
        start: CellId,
        tally: &mut Tally,
    ) -> Result<(), Limit> {
        let (start_x, start_y) = grid.locate(start);
        let cheapest = grid.spread().cheapest;
        let slant = if rule == Diagonals::Never { 1.0 } else { SQRT_2 - 1.0 };
        let estimate = |cell: CellId| {
            let (x, y) = grid.locate(cell);
            let (across, down) = (x.abs_diff(start_x), y.abs_diff(start_y));
            cheapest * (across.max(down) as f64 + across.min(down) as f64 * slant)
        };
        self.heap.begin(grid.spread());
        self.tree.grow(
            &mut self.heap,
            Task { grid, rule, goals, estimate, is_done: |cell| cell == start },
            tally,
        )
    }

    pub fn cost_to_go(&self, cell: CellId) -> f64 {
        self.tree.labels.costs[cell as usize]
    }

    /// The path from a cell whose label is final.
    pub fn path(&self, grid: &Grid, start: CellId) -> Found {
        if self.cost_to_go(start) == f64::INFINITY {
            return None;
        }
        let mut cell = start;
        let step = || self.tree.moves[cell as usize].inspect(|way| cell = grid.beside(cell, way.offset()));
        let moves: Vec<Move> = std::iter::from_fn(step).collect();
        let cost = grid.price_of_path(start, &moves);
        Some((moves, cost))
    }
}
