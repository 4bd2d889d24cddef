//! A cost for each cell, which a search clears in time that depends on how far it went.

use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Reservation};

/// Once more than one cell in this many has been reached, clearing them all in order is quicker.
const SWEEP_SHARE: usize = 8;

pub(super) struct Labels {
    /// Infinite where the search has not been.
    pub costs: Vec<f64>,
    /// The cells that have a cost, in the order reached. It is longer than `count`, to be written blindly.
    pub reached: Vec<CellId>,
    pub count: usize,
}

impl Labels {
    pub fn new(grid: &Grid, memory: &mut Reservation) -> Result<Self, Limit> {
        let cells = grid.costs.len();
        let costs = memory.filled(cells, f64::INFINITY)?;
        memory.grow(cells * size_of::<CellId>())?;
        // Zeroed pages cost nothing until they are touched.
        let reached = bytemuck::try_zeroed_vec(cells + 1).map_err(|()| Limit::Memory)?;
        Ok(Self { costs, reached, count: 0 })
    }

    pub fn clear(&mut self) {
        if self.count * SWEEP_SHARE > self.costs.len() {
            self.costs.fill(f64::INFINITY);
        } else {
            self.reached[..self.count].iter().for_each(|&cell| self.costs[cell as usize] = f64::INFINITY);
        }
        self.count = 0;
    }

    #[inline(always)]
    pub fn set(&mut self, cell: CellId, cost: f64) {
        self.reached[self.count] = cell;
        self.count += usize::from(self.costs[cell as usize] == f64::INFINITY);
        self.costs[cell as usize] = cost;
    }
}
