//! The cells of a map.

use super::{Diagonals, Move};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;

const LONGEST_SIDE: usize = 16_384;
pub(crate) const WALL: u8 = 0;
pub(super) const WATER_SYMBOL: u8 = b'~';
/// A cost is one digit in our own text.
pub(super) const DEAREST: u8 = 9;
/// The largest map, with a separator after each cell.
pub(super) const MOST_FILE_BYTES: usize = 520 << 20;

/// A cell's place in `Grid::costs`.
pub(crate) type CellId = u32;

/// The cost of entering each cell, inside a ring of walls that spares every check of the edges.
pub(crate) struct Grid {
    pub size: Size,
    pub stride: usize,
    pub costs: Vec<u8>,
    pub has_terrain: bool,
    /// Where there is water, the same grid with that as wall. Water can be left, but not entered from land.
    pub land: Option<Box<Grid>>,
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.width.max(size.height) > LONGEST_SIDE {
        Err(refuse!(TooLarge, "maze.too-large", size = size, most = LONGEST_SIDE))
    } else if size.cells() == 0 {
        Err(refuse!(EmptyInput, "input.empty"))
    } else {
        Ok(())
    }
}

impl Grid {
    /// A grid whose rows, walls at first, are each filled by `fill`.
    pub(super) fn build(
        size: Size,
        mut fill: impl FnMut(usize, &mut [u8]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        check_size(size)?;
        let stride = size.width + 2;
        let mut costs = Vec::new();
        costs
            .try_reserve_exact(stride * (size.height + 2))
            .map_err(|_| refuse!(TooLarge, "maze.no-memory", size = size))?;
        costs.resize(stride * (size.height + 2), WALL);
        for (y, row) in costs.chunks_mut(stride).skip(1).take(size.height).enumerate() {
            fill(y, &mut row[1..=size.width])?;
        }
        let has_terrain = costs.iter().fold(0, |all, cost| all | cost) > 1;
        Ok(Self { size, stride, costs, has_terrain, land: None })
    }

    /// Makes water of the cells that are open here and walls in `land`.
    pub(super) fn with_land(self, land: Self) -> Self {
        Self { land: Some(Box::new(land)), ..self }
    }

    /// The cells that can be entered on any way from `cell`.
    #[inline(always)]
    pub fn seen_from(&self, cell: CellId) -> &Self {
        self.land.as_deref().filter(|land| land.cost(cell) != WALL).unwrap_or(self)
    }

    pub fn is_water(&self, cell: CellId) -> bool {
        self.cost(cell) != WALL && self.land.as_ref().is_some_and(|land| land.cost(cell) == WALL)
    }

    /// Whether every move costs 1 under this rule.
    pub fn has_unit_costs(&self, rule: Diagonals) -> bool {
        !self.has_terrain && rule == Diagonals::Never
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.costs[(y + 1) * self.stride + 1..][..self.size.width]
    }

    /// `None` for a wall, or a cell outside the map.
    pub fn cost_at(&self, (x, y): (usize, usize)) -> Option<u8> {
        let is_inside = x < self.size.width && y < self.size.height;
        is_inside.then(|| self.row(y)[x]).filter(|&cost| cost != WALL)
    }

    /// `X,Y`.
    pub fn write_cell(&self, cell: CellId) -> String {
        let (x, y) = self.locate(cell);
        format!("{x},{y}")
    }

    pub fn id(&self, (x, y): (usize, usize)) -> CellId {
        ((y + 1) * self.stride + x + 1) as CellId
    }

    pub fn locate(&self, cell: CellId) -> (usize, usize) {
        (cell as usize % self.stride - 1, cell as usize / self.stride - 1)
    }

    #[inline(always)]
    pub fn cost(&self, cell: CellId) -> u8 {
        self.costs[cell as usize]
    }

    #[inline(always)]
    pub fn beside(&self, cell: CellId, (across, down): (i32, i32)) -> CellId {
        cell.wrapping_add_signed(down * self.stride as i32 + across)
    }

    /// The cell that a move leads to, if it is legal.
    #[inline(always)]
    pub fn step(&self, cell: CellId, next: Move, diagonals: Diagonals) -> Option<CellId> {
        let (across, down) = next.offset();
        let ground = self.seen_from(cell);
        let is_open = |offset| ground.cost(self.beside(cell, offset)) != WALL;
        let passes = || diagonals.allows(u8::from(is_open((across, 0))) + u8::from(is_open((0, down))));
        (is_open((across, down)) && (!next.is_diagonal() || passes()))
            .then(|| self.beside(cell, (across, down)))
    }

    /// The cell from which a move leads here, if it is legal there.
    #[inline(always)]
    pub fn step_back(&self, cell: CellId, last: Move, diagonals: Diagonals) -> Option<CellId> {
        let before = self.beside(cell, last.opposite().offset());
        (self.cost(before) != WALL && self.step(before, last, diagonals).is_some()).then_some(before)
    }
}

/// A cell as our own text writes it.
pub(crate) fn symbol(cost: u8) -> u8 {
    match cost {
        WALL => b'#',
        1 => b'.',
        _ => b'0' + cost,
    }
}
