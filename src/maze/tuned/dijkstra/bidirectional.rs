//! Bidirectional Dijkstra for four directions.

use super::buckets::BucketDijkstra;
use super::open_closed::{Entry, Queue};
use crate::maze::Move;
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::query::{Counters, FoundPath, Workspace};
use crate::search::{Limit, Meter, Reservation};

/// The cells of a row that share a byte of `sides`.
const CELLS_PER_GROUP: usize = 16;

pub(in crate::maze::tuned) struct BidirectionalDijkstra {
    /// From the start, and from the goals.
    searches: [BucketDijkstra; 2],
    /// For each group of cells, a bit for each search that has reached it. The other search's labels are read only
    /// where both bits are set.
    sides: Vec<u8>,
    memory: Reservation,
}

impl Workspace for BidirectionalDijkstra {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let searches = [BucketDijkstra::new(grid, &mut memory)?, BucketDijkstra::new(grid, &mut memory)?];
        Ok(Self { searches, sides: memory.filled(grid.costs.len() / CELLS_PER_GROUP + 1, 0)?, memory })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

impl BidirectionalDijkstra {
    fn begin(&mut self, grid: &Grid, start: CellId, goals: &[CellId]) -> Result<(), Limit> {
        let used: usize = self.searches.iter().map(|search| search.labels.count).sum();
        if used > self.sides.len() {
            self.sides.fill(0);
        } else {
            for &cell in self.searches.iter().flat_map(|search| &search.labels.reached[..search.labels.count])
            {
                self.sides[cell as usize / CELLS_PER_GROUP] = 0;
            }
        }
        self.sides[start as usize / CELLS_PER_GROUP] |= 1;
        goals.iter().for_each(|&goal| self.sides[goal as usize / CELLS_PER_GROUP] |= 2);
        // The start is never entered, so its cost is not counted.
        self.searches[0].begin(grid, [Entry { cost: 0.0, cell: start }], &mut self.memory)?;
        self.searches[1].begin(
            grid,
            goals.iter().map(|&cell| Entry { cost: grid.entry_cost(cell), cell }),
            &mut self.memory,
        )
    }

    /// The moves from a cell to the source of one of the searches.
    fn path_to_source(
        &self,
        side: usize,
        grid: &Grid,
        costs: impl Costs,
        mut cell: CellId,
        start: CellId,
    ) -> Vec<Move> {
        let search = &self.searches[side];
        let mut moves = Vec::new();
        let is_source =
            |cell: CellId| if side == 0 { cell == start } else { search.labels.costs[cell as usize] == 0.0 };
        while !is_source(cell) {
            let to_start = Move::ALL[..4]
                .iter()
                .find(|direction| side == 0 && grid.neighbour(cell, direction.offset()) == start);
            let direction = to_start.copied().unwrap_or_else(|| search.towards_source(costs, cell as usize));
            moves.push(direction);
            cell = grid.neighbour(cell, direction.offset());
        }
        moves
    }

    /// The start must not be a goal.
    pub fn search(
        &mut self,
        grid: &Grid,
        costs: impl Costs,
        start: CellId,
        goals: &[CellId],
        counters: &mut Counters,
    ) -> Result<FoundPath, Limit> {
        self.begin(grid, start, goals)?;
        let mut best = Entry { cost: f64::INFINITY, cell: start };
        loop {
            let [forward, backward] = &mut self.searches;
            // Any path that has not been found yet passes through both queues, so it costs at least the sum of their
            // bounds.
            counters.lower_bound = best.cost.min(forward.queue.lower_bound() + backward.queue.lower_bound());
            if counters.lower_bound == best.cost {
                break;
            }
            let is_forward = forward.queue.waiting() <= backward.queue.waiting();
            let (search, other, side) =
                if is_forward { (forward, &*backward, 1) } else { (backward, &*forward, 2) };
            let sides = &mut self.sides[..];
            let meet = |Entry { cost, cell }| {
                let seen = &mut sides[cell as usize / CELLS_PER_GROUP];
                *seen |= side;
                if *seen == 3 {
                    let whole = if cell == start {
                        cost - costs.at(cell as usize)
                    } else {
                        cost + other.labels.costs[cell as usize]
                    };
                    if whole < best.cost {
                        best = Entry { cost: whole, cell };
                    }
                }
            };
            if !search.advance(costs, counters, &mut self.memory, meet)? {
                break;
            }
        }
        if best.cost == f64::INFINITY {
            return Ok(None);
        }
        let first_half = self.path_to_source(0, grid, costs, best.cell, start);
        let mut moves: Vec<Move> = first_half.into_iter().rev().map(Move::opposite).collect();
        moves.extend(self.path_to_source(1, grid, costs, best.cell, start));
        let cost = grid.path_cost(start, &moves);
        Ok(Some((moves, cost)))
    }
}
