//! How the walls of a map of equal costs lie, which decides the best search. It is told from a glance at the map.

use crate::maze::grid::{CellId, Grid, WALL, count_where};

/// The rows that are looked at.
const SAMPLED_ROWS: usize = 16;
/// Where rows are open for fewer cells than this at a stretch, jumps are too short to pay.
const MIN_JUMP: usize = 14;
/// On a smaller map, packing it for jumps takes longer than a search cell by cell.
const MIN_CELLS_FOR_JUMPS: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Texture {
    /// There is no open square of four cells. Unlike the others, this is certain.
    Corridors,
    /// It is small, or its walls are scattered everywhere.
    Cluttered,
    Open,
}

fn has_open_square(upper: &[u8], lower: &[u8]) -> bool {
    let left = upper.iter().zip(lower);
    let right = left.clone().skip(1);
    // With no early end, this vectorises.
    left.zip(right).fold(0, |found, ((&a, &b), (&c, &d))| found | a.min(b).min(c).min(d)) != WALL
}

impl Texture {
    pub fn of(grid: &Grid) -> Self {
        let height = grid.size.height;
        if !(1..height).any(|y| has_open_square(grid.row(y - 1), grid.row(y))) {
            return Self::Corridors;
        } else if grid.size.cells() < MIN_CELLS_FOR_JUMPS {
            return Self::Cluttered;
        }
        let (mut open_cells, mut stretches) = (0, 0);
        // An odd step does not fall in with a lattice of rooms.
        for row in (0..height).step_by((height / SAMPLED_ROWS) | 1).map(|y| grid.row(y)) {
            open_cells += count_where(row, |&cost| cost != WALL);
            stretches +=
                row.iter().zip(&row[1..]).map(|(&cost, &next)| u32::from(cost < next)).sum::<u32>() as usize;
        }
        if open_cells < stretches * MIN_JUMP { Self::Cluttered } else { Self::Open }
    }

    /// Whether it still holds after a change to one cell.
    pub fn outlasts(self, grid: &Grid, cell: CellId) -> bool {
        let is_open = |offset| grid.cost(grid.neighbour(cell, offset)) != WALL;
        let is_square =
            |(across, down)| [(0, 0), (across, 0), (0, down), (across, down)].into_iter().all(is_open);
        self != Self::Corridors || ![(-1, -1), (1, -1), (1, 1), (-1, 1)].into_iter().any(is_square)
    }
}
