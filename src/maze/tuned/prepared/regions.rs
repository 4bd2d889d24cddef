//! Which cells are joined, so that a goal out of reach is known at once.

use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// Cells between looks at the clock.
pub(super) const POLL_EVERY: usize = 1 << 14;

pub(super) struct Regions {
    /// Each open cell's region, from 1.
    numbers: Vec<u32>,
    /// Whether just one path joins any two cells of a region.
    pub is_forest: bool,
}

impl Regions {
    pub fn new(grid: &Grid, rule: Diagonals, meter: &Meter, memory: &mut Reservation) -> Result<Self, Limit> {
        let mut numbers = memory.filled(grid.costs.len(), 0u32)?;
        let mut unvisited: Vec<CellId> = Vec::new();
        let mut passing = meter.reservation();
        let mut regions = 0;
        let mut cells = 0;
        let mut exits = 0;
        for first in 0..numbers.len() {
            if grid.costs[first] == WALL || numbers[first] != 0 {
                continue;
            }
            regions += 1;
            numbers[first] = regions;
            unvisited.push(first as CellId);
            while let Some(cell) = unvisited.pop() {
                if cells % POLL_EVERY == 0 {
                    meter.poll(Progress::open_ended(Task::Table, cells as u64))?;
                }
                cells += 1;
                passing.make_room(&mut unvisited, Move::ALL.len(), 0)?;
                for next in Move::ALL.iter().filter_map(|&way| grid.step(cell, way, rule)) {
                    exits += 1;
                    if std::mem::replace(&mut numbers[next as usize], regions) == 0 {
                        unvisited.push(next);
                    }
                }
            }
        }
        // A tree has one edge fewer than it has nodes, and each edge is two exits.
        Ok(Self { numbers, is_forest: exits / 2 + regions as usize == cells })
    }

    pub fn joins(&self, first: CellId, second: CellId) -> bool {
        self.numbers[first as usize] == self.numbers[second as usize]
    }
}
