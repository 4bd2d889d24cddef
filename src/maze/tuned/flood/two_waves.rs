//! A path in four directions, by a wave from each end.

use super::queues::{Entry, Queue};
use super::wave::Wave;
use crate::maze::Move;
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::pool::Workspace;
use crate::maze::tuned::tally::{Found, Tally};
use crate::search::{Limit, Meter, Reservation};

/// The cells of a row that share a byte of `sides`.
const STRETCH: usize = 16;

pub(in crate::maze::tuned) struct TwoWaves {
    /// From the start, and from the goals.
    waves: [Wave; 2],
    /// A bit for each wave that has been in a stretch. It spares a look at the other's labels until they are near.
    sides: Vec<u8>,
    memory: Reservation,
}

impl Workspace for TwoWaves {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let waves = [Wave::new(grid, &mut memory)?, Wave::new(grid, &mut memory)?];
        Ok(Self { waves, sides: memory.filled(grid.costs.len() / STRETCH + 1, 0)?, memory })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

impl TwoWaves {
    fn begin(&mut self, grid: &Grid, start: CellId, goals: &[CellId]) -> Result<(), Limit> {
        let used: usize = self.waves.iter().map(|wave| wave.labels.count).sum();
        if used > self.sides.len() {
            self.sides.fill(0);
        } else {
            for &cell in self.waves.iter().flat_map(|wave| &wave.labels.reached[..wave.labels.count]) {
                self.sides[cell as usize / STRETCH] = 0;
            }
        }
        self.sides[start as usize / STRETCH] |= 1;
        goals.iter().for_each(|&goal| self.sides[goal as usize / STRETCH] |= 2);
        // Nobody pays for the start.
        self.waves[0].begin(grid, [Entry { cost: 0.0, cell: start }], &mut self.memory)?;
        self.waves[1].begin(
            grid,
            goals.iter().map(|&cell| Entry { cost: grid.price(cell), cell }),
            &mut self.memory,
        )
    }

    /// The moves from a cell to a wave's source.
    fn way_back(
        &self,
        side: usize,
        grid: &Grid,
        costs: impl Costs,
        mut cell: CellId,
        start: CellId,
    ) -> Vec<Move> {
        let wave = &self.waves[side];
        let mut moves = Vec::new();
        let is_source =
            |cell: CellId| if side == 0 { cell == start } else { wave.labels.costs[cell as usize] == 0.0 };
        while !is_source(cell) {
            let to_start =
                Move::ALL[..4].iter().find(|way| side == 0 && grid.beside(cell, way.offset()) == start);
            let way = to_start.copied().unwrap_or_else(|| wave.towards_source(costs, cell as usize));
            moves.push(way);
            cell = grid.beside(cell, way.offset());
        }
        moves
    }

    /// The start must be no goal.
    pub fn search(
        &mut self,
        grid: &Grid,
        costs: impl Costs,
        start: CellId,
        goals: &[CellId],
        tally: &mut Tally,
    ) -> Result<Found, Limit> {
        self.begin(grid, start, goals)?;
        let mut best = Entry { cost: f64::INFINITY, cell: start };
        loop {
            let [forward, backward] = &mut self.waves;
            // A path that no wave has seen whole leaves one, and then enters the other.
            tally.lower_bound = best.cost.min(forward.ring.floor() + backward.ring.floor());
            if tally.lower_bound == best.cost {
                break;
            }
            let is_forward = forward.ring.waiting() <= backward.ring.waiting();
            let (wave, other, side) =
                if is_forward { (forward, &*backward, 1) } else { (backward, &*forward, 2) };
            let sides = &mut self.sides[..];
            let meet = |Entry { cost, cell }| {
                let seen = &mut sides[cell as usize / STRETCH];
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
            if !wave.advance(costs, tally, &mut self.memory, meet)? {
                break;
            }
        }
        if best.cost == f64::INFINITY {
            return Ok(None);
        }
        let first_half = self.way_back(0, grid, costs, best.cell, start);
        let mut moves: Vec<Move> = first_half.into_iter().rev().map(Move::opposite).collect();
        moves.extend(self.way_back(1, grid, costs, best.cell, start));
        let cost = grid.price_of_path(start, &moves);
        Ok(Some((moves, cost)))
    }
}
