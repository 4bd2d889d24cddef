//! How far each cell can go in each direction before a wall, or a cell at which to stop.

use crate::base::cpu::prefetch;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Reservation};

/// The number of moves up to a wall or a stop. The lowest bit says that it is a stop.
#[derive(Clone, Copy, Default)]
pub(super) struct Clearance(u16);

impl Clearance {
    const STOP_AHEAD: Self = Self(3);

    fn one_further(self) -> Self {
        Self(self.0 + 2)
    }

    /// The moves that can be made, the one onto a stop included.
    pub fn moves(self) -> i32 {
        i32::from(self.0 >> 1)
    }

    pub fn ends_on_stop(self) -> bool {
        self.0 & 1 == 1
    }

    /// The moves that can be made without coming to a stop.
    pub fn free_moves(self) -> i32 {
        self.moves() - i32::from(self.0 & 1)
    }
}

/// Each cell's clearances, in directions that are all straight or all diagonal.
pub(super) struct Clearances(Vec<[Clearance; 4]>);

impl Clearances {
    /// `is_stop` is given a cell, and the direction of the move into it.
    pub fn measure(
        grid: &Grid,
        rule: Diagonals,
        directions: impl Iterator<Item = Move>,
        is_stop: impl Fn(CellId, Move) -> bool,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        let count = grid.costs.len();
        let mut table = Self(memory.filled(count, [Clearance::default(); 4])?);
        for direction in directions {
            // Each cell is measured after its neighbour in this direction.
            let leads_on = grid.neighbour(grid.id((0, 0)), direction.offset()) > grid.id((0, 0));
            let order = (0..count).map(|index| if leads_on { count - 1 - index } else { index });
            for cell in order.filter(|&cell| grid.costs[cell] != WALL) {
                table.0[cell][direction as usize % 4] = match grid.step(cell as CellId, direction, rule) {
                    Some(next) if is_stop(next, direction) => Clearance::STOP_AHEAD,
                    Some(next) => table.at(next, direction).one_further(),
                    None => Clearance::default(),
                };
            }
        }
        Ok(table)
    }

    #[inline(always)]
    pub fn prefetch(&self, cell: CellId) {
        prefetch(&self.0, cell as usize);
    }

    #[inline(always)]
    pub fn at(&self, cell: CellId, direction: Move) -> Clearance {
        self.0[cell as usize][direction as usize % 4]
    }
}
