//! The edges of the subgoal graph: from each subgoal to those in its direct reach.

use super::clearance::{Clearance, Clearances};
use super::subgoals::{NO_SUBGOAL, Offset, Subgoals, advanced};
use crate::maze::grid::{CellId, Grid};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Reservation};

/// Clearances that stop at every subgoal.
pub(super) struct DirectReach {
    spines: Clearances,
    rays: Clearances,
}

impl DirectReach {
    pub fn new(
        grid: &Grid,
        rule: Diagonals,
        subgoals: &Subgoals,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        let is_stop = |cell, _| subgoals.number(cell) != NO_SUBGOAL;
        Ok(Self {
            spines: Clearances::measure(grid, rule, subgoals.spines(), is_stop, memory)?,
            rays: Clearances::measure(grid, rule, subgoals.rays(), is_stop, memory)?,
        })
    }

    /// Calls `visit` with each subgoal in direct reach of a cell, and its offset from the cell.
    pub fn for_each(&self, subgoals: &Subgoals, origin: CellId, mut visit: impl FnMut(u32, Offset)) {
        let mut arrive = |from: Offset, direction: Move, clearance: Clearance| {
            if clearance.ends_on_stop() {
                let offset = advanced(from, direction, clearance.moves());
                visit(subgoals.number(subgoals.moved(origin, offset)), offset);
            }
        };
        subgoals.rays().for_each(|ray| arrive((0, 0), ray, self.rays.at(origin, ray)));
        for &(spine, rays) in subgoals.sweeps() {
            arrive((0, 0), spine, self.spines.at(origin, spine));
            // A ray may go no further than the shortest one before it.
            let mut limits = rays.map(|ray| self.rays.at(origin, ray).free_moves());
            for steps in 1..=self.spines.at(origin, spine).free_moves() {
                let offset = advanced((0, 0), spine, steps);
                for (ray, limit) in rays.into_iter().zip(&mut limits) {
                    let clearance = self.rays.at(subgoals.moved(origin, offset), ray);
                    if clearance.moves() <= *limit {
                        arrive(offset, ray, clearance);
                        *limit = clearance.free_moves();
                    }
                }
                if limits == [0, 0] {
                    break;
                }
            }
        }
    }
}
