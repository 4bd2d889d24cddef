//! How the end of a query joins the subgoal graph: by its jump points, as in JPS+.
//!
//! Some shortest path from a cell goes along a spine, then along a ray, and first turns where the ray has just passed
//! a wall. Those cells are subgoals, and beside a slanting wall they are far fewer than the subgoals in direct reach.

use smallvec::SmallVec;

use super::clearance::Clearances;
use super::subgoals::{NO_SUBGOAL, Offset, Subgoals, advanced};
use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Reservation};

pub(super) struct Jumps {
    /// These stop at a jump point.
    rays: Clearances,
    /// These stop at a subgoal, and where a ray that branches off has a jump point.
    spines: Clearances,
}

fn is_jump_point(grid: &Grid, cell: CellId, ray: Move) -> bool {
    let is_open = |offset| grid.cost(grid.neighbour(cell, offset)) != WALL;
    let (across, down) = ray.offset();
    [(down, across), (-down, -across)]
        .into_iter()
        .any(|(x, y)| is_open((x, y)) && !is_open((x - across, y - down)))
}

impl Jumps {
    pub fn new(
        grid: &Grid,
        rule: Diagonals,
        subgoals: &Subgoals,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        let rays = Clearances::measure(
            grid,
            rule,
            subgoals.rays(),
            |cell, ray| is_jump_point(grid, cell, ray),
            memory,
        )?;
        let is_stop = |cell, spine| {
            let mut branches =
                subgoals.sweeps().iter().filter(|sweep| sweep.0 == spine).flat_map(|sweep| sweep.1);
            subgoals.number(cell) != NO_SUBGOAL || branches.any(|ray| rays.at(cell, ray).ends_on_stop())
        };
        let spines = Clearances::measure(grid, rule, subgoals.spines(), is_stop, memory)?;
        Ok(Self { rays, spines })
    }

    #[inline(always)]
    pub fn prefetch(&self, subgoals: &Subgoals, cell: CellId) {
        self.rays.prefetch(cell);
        self.spines.prefetch(cell);
        subgoals.prefetch_number(cell);
    }

    /// Calls `visit` with each subgoal that a shortest path from a cell may come to first, and its offset from the cell.
    #[inline(always)]
    pub fn for_each(&self, subgoals: &Subgoals, origin: CellId, mut visit: impl FnMut(u32, Offset)) {
        let cell_at = |offset| subgoals.moved(origin, offset);
        let jump = |table: &Clearances, from: Offset, direction: Move| {
            let clearance = table.at(cell_at(from), direction);
            clearance.ends_on_stop().then(|| advanced(from, direction, clearance.moves()))
        };
        // The spines take turns, and the ends are visited last, so that the waits for memory overlap.
        let mut ends = SmallVec::<[Offset; 64]>::new();
        let mut add_end = |end: Offset| {
            subgoals.prefetch_number(cell_at(end));
            ends.push(end);
        };
        subgoals.rays().filter_map(|ray| jump(&self.rays, (0, 0), ray)).for_each(&mut add_end);
        let next_stop = |from, spine| {
            jump(&self.spines, from, spine).inspect(|&stop| self.prefetch(subgoals, cell_at(stop)))
        };
        let mut stops =
            SmallVec::<[_; 4]>::from_iter(subgoals.spines().map(|spine| next_stop((0, 0), spine)));
        while stops.iter().any(Option::is_some) {
            for (next, &(spine, rays)) in stops.iter_mut().zip(subgoals.sweeps()) {
                let Some(stop) = next.take() else { continue };
                if subgoals.number(cell_at(stop)) == NO_SUBGOAL {
                    *next = next_stop(stop, spine);
                    rays.into_iter().filter_map(|ray| jump(&self.rays, stop, ray)).for_each(&mut add_end);
                } else {
                    add_end(stop);
                }
            }
        }
        ends.into_iter().for_each(|end| visit(subgoals.number(cell_at(end)), end));
    }

    /// Whether a segment's two runs are clear, and the second has no jump point before its end.
    #[inline(always)]
    pub fn is_clear(&self, subgoals: &Subgoals, origin: CellId, offset: Offset) -> bool {
        let [(spine, spine_moves), (ray, ray_moves)] =
            subgoals.runs(offset).map(|(way, moves)| (way, moves as i32));
        let along_spine = |moves| subgoals.moved(origin, advanced((0, 0), spine, moves));
        let mut done = 0;
        while done < spine_moves {
            let clearance = self.spines.at(along_spine(done), spine);
            done += clearance.moves();
            if done < spine_moves && !clearance.ends_on_stop() {
                return false;
            }
        }
        self.rays.at(along_spine(spine_moves), ray).moves() >= ray_moves
    }
}
