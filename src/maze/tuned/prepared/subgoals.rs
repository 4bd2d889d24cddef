//! The corners that shortest paths bend around, after Uras, Koenig and Hernández's subgoal graphs.
//!
//! ```text
//!   . . s . . s      A subgoal `s` is an open cell with a wall's corner beside it. Two cells are in direct reach
//!   . . . # # .      if every shortest path between them over open ground is clear of walls and of subgoals.
//!   . . s . . s      Some shortest path between any two cells is made of such segments.
//! ```

use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Reservation};

/// Columns and rows from one cell to another.
pub(super) type Offset = (i32, i32);

/// The number of moves from a cell in one direction up to a wall or a subgoal. The lowest bit says that it is a
/// subgoal.
#[derive(Clone, Copy, Default)]
struct Clearance(u16);

impl Clearance {
    const SUBGOAL_AHEAD: Self = Self(3);

    fn one_further(self) -> Self {
        Self(self.0 + 2)
    }

    /// The moves that can be made, the one onto a subgoal included.
    fn moves(self) -> i32 {
        i32::from(self.0 >> 1)
    }

    fn ends_on_subgoal(self) -> bool {
        self.0 & 1 == 1
    }

    /// The moves that can be made without coming to a subgoal.
    fn free_moves(self) -> i32 {
        self.moves() - i32::from(self.0 & 1)
    }
}

/// The direction that a sweep advances in, and the two in which it looks from each cell on the way.
type Sweep = (Move, [Move; 2]);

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
    /// By cell: the four straight moves, and the four diagonals.
    straight: Vec<[Clearance; 4]>,
    diagonal: Vec<[Clearance; 4]>,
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

        let mut measure = |directions: &[Move]| -> Result<Vec<[Clearance; 4]>, Limit> {
            let mut clearances = memory.filled(numbers.len(), [Clearance::default(); 4])?;
            for (slot, &direction) in directions.iter().enumerate() {
                // Each cell is processed after its neighbour in this direction.
                let leads_on = grid.neighbour(grid.id((0, 0)), direction.offset()) > grid.id((0, 0));
                let order =
                    (0..numbers.len()).map(|index| if leads_on { numbers.len() - 1 - index } else { index });
                for cell in order.filter(|&cell| grid.costs[cell] != WALL) {
                    clearances[cell][slot] = match grid.step(cell as CellId, direction, rule) {
                        Some(next) if numbers[next as usize] != NO_SUBGOAL => Clearance::SUBGOAL_AHEAD,
                        Some(next) => clearances[next as usize][slot].one_further(),
                        None => Clearance::default(),
                    };
                }
            }
            Ok(clearances)
        };
        let has_diagonals = rule != Diagonals::Never;
        let straight = measure(&Move::ALL[..4])?;
        let diagonal = if has_diagonals { measure(&Move::ALL[4..])? } else { Vec::new() };
        Ok(Some(Self { cells, numbers, straight, diagonal, stride: grid.stride as i32, has_diagonals }))
    }

    pub fn number(&self, cell: CellId) -> u32 {
        self.numbers[cell as usize]
    }

    #[inline(always)]
    fn moved(&self, cell: CellId, (across, down): Offset) -> CellId {
        cell.wrapping_add_signed(down * self.stride + across)
    }

    #[inline(always)]
    fn clearance(&self, cell: CellId, direction: Move) -> Clearance {
        let table = if direction.is_diagonal() { &self.diagonal } else { &self.straight };
        table[cell as usize][direction as usize % 4]
    }

    /// Calls `visit` with each subgoal in direct reach of a cell, and its offset from the cell.
    #[inline(always)]
    pub fn for_each_reachable(&self, origin: CellId, mut visit: impl FnMut(u32, Offset)) {
        let mut arrive = |(x, y): Offset, direction: Move, clearance: Clearance| {
            let (across, down) = direction.offset();
            let offset = (x + across * clearance.moves(), y + down * clearance.moves());
            visit(self.number(self.moved(origin, offset)), offset);
        };
        for &direction in &Move::ALL[..if self.has_diagonals { 8 } else { 4 }] {
            let clearance = self.clearance(origin, direction);
            if clearance.ends_on_subgoal() {
                arrive((0, 0), direction, clearance);
            }
        }
        for &(spine, rays) in if self.has_diagonals { WITH_DIAGONALS } else { WITHOUT_DIAGONALS } {
            let (across, down) = spine.offset();
            // A ray may go no further than the shortest one before it.
            let mut limits = rays.map(|ray| self.clearance(origin, ray).free_moves());
            for steps in 1..=self.clearance(origin, spine).free_moves() {
                let offset = (across * steps, down * steps);
                let clearances = &self.straight[self.moved(origin, offset) as usize];
                for (ray, limit) in rays.into_iter().zip(&mut limits) {
                    let clearance = clearances[ray as usize % 4];
                    if clearance.moves() <= *limit {
                        if clearance.ends_on_subgoal() {
                            arrive(offset, ray, clearance);
                        }
                        *limit = clearance.free_moves();
                    }
                }
                if limits == [0, 0] {
                    break;
                }
            }
        }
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

    /// Whether the two runs of a segment are clear. They always are between cells in direct reach.
    pub fn is_clear(&self, mut cell: CellId, offset: Offset) -> bool {
        self.runs(offset).into_iter().filter(|&(_, length)| length > 0).all(|(direction, length)| {
            let length = length as i32;
            let is_clear = self.clearance(cell, direction).moves() >= length;
            cell = self.moved(cell, (direction.offset().0 * length, direction.offset().1 * length));
            is_clear
        })
    }
}
