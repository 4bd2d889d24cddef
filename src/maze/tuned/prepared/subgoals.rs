//! The corners that shortest paths bend around, after Uras, Koenig and Hernández's subgoal graphs.
//!
//! ```text
//!   . . s . . s      A subgoal `s` is an open cell with a wall's corner beside it. Two cells are in direct reach
//!   . . . # # .      if every shortest path between them over open ground is clear of walls and of subgoals.
//!   . . s . . s      Some shortest path between any two cells is made of such segments.
//! ```

use crate::base::cpu::prefetch;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Reservation};

/// Columns and rows from one cell to another.
pub(super) type Offset = (i32, i32);

pub(super) fn advanced((x, y): Offset, direction: Move, moves: i32) -> Offset {
    let (across, down) = direction.offset();
    (x + across * moves, y + down * moves)
}

/// The spine that a sweep advances along, and the two rays that branch off each cell on the way.
pub(super) type Sweep = (Move, [Move; 2]);

const WITH_DIAGONALS: &[Sweep] = &[
    (Move::UpLeft, [Move::Up, Move::Left]),
    (Move::UpRight, [Move::Up, Move::Right]),
    (Move::DownRight, [Move::Down, Move::Right]),
    (Move::DownLeft, [Move::Down, Move::Left]),
];
const WITHOUT_DIAGONALS: &[Sweep] =
    &[(Move::Up, [Move::Left, Move::Right]), (Move::Down, [Move::Left, Move::Right])];

pub(super) const NO_SUBGOAL: u32 = u32::MAX;

pub(super) struct Subgoals {
    /// In an order that keeps neighbours together.
    pub cells: Vec<CellId>,
    /// By cell.
    numbers: Vec<u32>,
    stride: i32,
    pub has_diagonals: bool,
}

fn is_subgoal(grid: &Grid, cell: CellId) -> bool {
    let is_open = |offset| grid.cost(grid.neighbour(cell, offset)) != WALL;
    let has_corner = |direction: &Move| {
        let (across, down) = direction.offset();
        !is_open((across, down)) && is_open((across, 0)) && is_open((0, down))
    };
    is_open((0, 0)) && Move::ALL[4..].iter().any(has_corner)
}

/// A cell's place along a Z-shaped curve.
fn z_order((x, y): (usize, usize)) -> usize {
    (0..u16::BITS).map(|bit| (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1)).sum()
}

impl Subgoals {
    /// The subgoals of a map with equal costs, under `Never` or `Clear`, unless there are more than `max`.
    pub fn new(
        grid: &Grid,
        rule: Diagonals,
        max: usize,
        memory: &mut Reservation,
    ) -> Result<Option<Self>, Limit> {
        let mut cells: Vec<CellId> =
            (0..grid.costs.len() as CellId).filter(|&cell| is_subgoal(grid, cell)).take(max + 1).collect();
        if cells.len() > max {
            return Ok(None);
        }
        cells.sort_by_cached_key(|&cell| z_order(grid.locate(cell)));
        let mut numbers = memory.filled(grid.costs.len(), NO_SUBGOAL)?;
        cells.iter().zip(0..).for_each(|(&cell, number)| numbers[cell as usize] = number);
        Ok(Some(Self { cells, numbers, stride: grid.stride as i32, has_diagonals: rule != Diagonals::Never }))
    }

    pub fn sweeps(&self) -> &'static [Sweep] {
        if self.has_diagonals { WITH_DIAGONALS } else { WITHOUT_DIAGONALS }
    }

    pub fn spines(&self) -> impl Iterator<Item = Move> {
        self.sweeps().iter().map(|&(spine, _)| spine)
    }

    pub fn rays(&self) -> impl Iterator<Item = Move> {
        let rays: &[Move] = if self.has_diagonals { &Move::ALL[..4] } else { &[Move::Left, Move::Right] };
        rays.iter().copied()
    }

    #[inline(always)]
    pub fn prefetch_number(&self, cell: CellId) {
        prefetch(&self.numbers, cell as usize);
    }

    pub fn number(&self, cell: CellId) -> u32 {
        self.numbers[cell as usize]
    }

    #[inline(always)]
    pub fn moved(&self, cell: CellId, (across, down): Offset) -> CellId {
        cell.wrapping_add_signed(down * self.stride + across)
    }

    /// A segment as two runs of moves: along a sweep's own direction, and then along a ray.
    #[inline(always)]
    pub fn runs(&self, (across, down): Offset) -> [(Move, usize); 2] {
        let spine = if self.has_diagonals { across.abs().min(down.abs()) } else { down.abs() };
        let lean = if self.has_diagonals { across.signum() } else { 0 };
        let rest = (across - spine * lean, down - spine * down.signum());
        [
            (Move::towards(lean, down), spine as usize),
            (Move::towards(rest.0, rest.1), (rest.0 + rest.1).unsigned_abs() as usize),
        ]
    }
}
