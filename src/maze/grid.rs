//! The cells of a map.

use std::f64::consts::SQRT_2;

pub(super) use super::costs::MAX_DIGIT_COST;
pub(crate) use super::costs::WALL;
use super::costs::{self, CostRange, Costs, RealCosts};
use super::length::{DIAGONAL, STRAIGHT, in_cells};
use super::{Diagonals, Move};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;

const MAX_SIDE: usize = 16_384;
pub(super) const WATER_SYMBOL: u8 = b'~';
/// The largest map, with a separator after each cell.
pub(super) const MAX_FILE_BYTES: usize = 520 << 20;

/// A cell's place in `Grid::costs`.
pub(crate) type CellId = u32;

/// The cost of entering each cell. A border of walls surrounds the map, so that no search needs to check for its
/// edges.
#[derive(Clone)]
pub(crate) struct Grid {
    pub size: Size,
    pub stride: usize,
    /// A digit for each cell. With `real` costs, it says only whether the cell is a wall.
    pub costs: Vec<u8>,
    pub(super) real: Option<RealCosts>,
    /// The cells whose digit is over 1.
    terrain_cells: usize,
    /// Where there is water, the same grid with that as wall. Water can be left, but not entered from land.
    pub land: Option<Box<Grid>>,
    /// What a diagonal move costs beside a straight one, if that is not √2.
    pub(super) own_diagonal: Option<f64>,
}

/// How many of the items are true. They are counted in chunks whose sum fits in a byte, which vectorises.
#[inline(always)]
pub(super) fn count_where<T>(items: &[T], is_counted: impl Fn(&T) -> bool) -> usize {
    let count = |chunk: &[T]| chunk.iter().map(|item| u8::from(is_counted(item))).fold(0, u8::wrapping_add);
    items.chunks(224).map(|chunk| usize::from(count(chunk))).sum()
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.width.max(size.height) > MAX_SIDE {
        Err(error!(TooLarge, "maze.too-large", size = size, most = MAX_SIDE))
    } else if size.cells() == 0 {
        Err(error!(EmptyInput, "input.empty"))
    } else {
        Ok(())
    }
}

/// Refuses a size that is empty, is too large, or does not have `count` cells.
pub(super) fn check_cell_count(size: Size, count: usize) -> Result<(), Error> {
    check_size(size)?;
    let cells = size.cells();
    if count == cells {
        Ok(())
    } else {
        Err(error!(SizeMismatch, "input.cell-count", count = count, size = size, cells = cells))
    }
}

/// Room for a value in each cell and in the border.
pub(super) fn reserved<T>(size: Size) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    values
        .try_reserve_exact((size.width + 2) * (size.height + 2))
        .map_err(|_| error!(TooLarge, "maze.no-memory", size = size))?;
    Ok(values)
}

impl Grid {
    /// A grid whose rows, walls at first, are each filled by `fill`.
    pub(super) fn build(
        size: Size,
        mut fill: impl FnMut(usize, &mut [u8]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        check_size(size)?;
        let stride = size.width + 2;
        let mut costs = reserved(size)?;
        costs.resize(stride * (size.height + 2), WALL);
        for (y, row) in costs.chunks_mut(stride).skip(1).take(size.height).enumerate() {
            fill(y, &mut row[1..=size.width])?;
        }
        let terrain_cells = count_where(&costs, |&cost| cost > 1);
        Ok(Self { size, stride, costs, real: None, terrain_cells, land: None, own_diagonal: None })
    }

    /// The checked cost of each open cell, laid out as its bytes are.
    fn real_costs(&self, cost: impl Fn(usize, usize) -> f64) -> Result<RealCosts, Error> {
        let mut values = reserved(self.size)?;
        values.resize(self.stride, f64::INFINITY);
        for y in 0..self.size.height {
            let row = self.row(y).iter().enumerate();
            values.push(f64::INFINITY);
            values.extend(row.map(|(x, &byte)| if byte == WALL { f64::INFINITY } else { cost(x, y) }));
            values.push(f64::INFINITY);
        }
        values.resize(self.costs.len(), f64::INFINITY);
        Ok(RealCosts::new(values))
    }

    /// Gives a cell a checked cost. It is then land, if it is open.
    pub(super) fn set(&mut self, cell: CellId, cost: f64) -> Result<(), Error> {
        let digit = costs::digit(cost);
        if digit.is_none() && self.real.is_none() {
            self.real = Some(self.real_costs(|x, y| f64::from(self.row(y)[x]))?);
        }
        if let Some(real) = &mut self.real {
            real.set(cell as usize, cost);
        }
        let byte = digit.unwrap_or(1);
        self.terrain_cells += usize::from(byte > 1);
        self.terrain_cells -= usize::from(std::mem::replace(&mut self.costs[cell as usize], byte) > 1);
        self.land.as_mut().map_or(Ok(()), |land| land.set(cell, cost))
    }

    /// Whether its open cells may differ from 1 in cost.
    pub fn has_terrain(&self) -> bool {
        self.terrain_cells > 0 || self.real.is_some()
    }

    /// The share of its cells whose digit is over 1.
    pub(super) fn terrain_share(&self) -> f64 {
        self.terrain_cells as f64 / self.size.cells() as f64
    }

    /// What a diagonal move costs beside a straight one.
    pub(super) fn diagonal(&self) -> f64 {
        self.own_diagonal.unwrap_or(SQRT_2)
    }

    pub(super) fn set_diagonal(&mut self, cost: Option<f64>) {
        self.own_diagonal = cost;
        self.land.iter_mut().for_each(|land| land.set_diagonal(cost));
    }

    /// Whether the cost of every move is a whole number of the units of `length.rs`.
    pub(super) fn has_exact_costs(&self) -> bool {
        self.real.is_none() && self.own_diagonal.is_none()
    }

    pub(super) fn cost_range(&self) -> CostRange {
        self.real.as_ref().map_or(CostRange::DIGITS, |real| real.cost_range)
    }

    /// The cost of entering a cell, which is infinite for a wall.
    #[inline(always)]
    pub fn entry_cost(&self, cell: CellId) -> f64 {
        match &self.real {
            Some(real) => real.values[cell as usize],
            None => self.costs[..].at(cell as usize),
        }
    }

    pub fn move_cost(&self, entered: CellId, direction: Move) -> f64 {
        self.entry_cost(entered) * if direction.is_diagonal() { self.diagonal() } else { 1.0 }
    }

    /// The cost of legal moves.
    pub fn path_cost(&self, mut cell: CellId, moves: &[Move]) -> f64 {
        if !self.has_terrain() && self.own_diagonal.is_none() {
            let diagonals = count_where(moves, |direction| direction.is_diagonal()) as u64;
            return in_cells((moves.len() as u64 - diagonals) * STRAIGHT + diagonals * DIAGONAL);
        }
        moves.iter().fold(0.0, |cost, &direction| {
            cell = self.neighbour(cell, direction.offset());
            cost + self.move_cost(cell, direction)
        })
    }

    /// A cell as a digit to draw it by: its cost, or where it lies among real costs.
    pub fn shade(&self, cell: CellId) -> u8 {
        match &self.real {
            Some(real) if self.cost(cell) != WALL => real.cost_range.shade(self.entry_cost(cell)),
            _ => self.cost(cell),
        }
    }

    /// The grid without its water.
    pub fn without_water(&self) -> &Self {
        self.land.as_deref().unwrap_or(self)
    }

    /// Makes water of the cells that are open here and walls in `land`.
    pub(super) fn with_land(self, land: Self) -> Self {
        Self { land: Some(Box::new(land)), ..self }
    }

    /// The grid to search from `cell`. From land, that is the one in which water is wall.
    #[inline(always)]
    pub fn seen_from(&self, cell: CellId) -> &Self {
        self.land.as_deref().filter(|land| land.cost(cell) != WALL).unwrap_or(self)
    }

    pub fn is_water(&self, cell: CellId) -> bool {
        self.cost(cell) != WALL && self.land.as_ref().is_some_and(|land| land.cost(cell) == WALL)
    }

    /// Whether every move costs 1 under this rule.
    pub fn has_unit_costs(&self, rule: Diagonals) -> bool {
        !self.has_terrain() && (rule == Diagonals::Never || self.own_diagonal == Some(1.0))
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.costs[(y + 1) * self.stride + 1..][..self.size.width]
    }

    /// `None` for a wall, or a cell outside the map.
    pub fn cost_at(&self, (x, y): (usize, usize)) -> Option<u8> {
        let is_inside = x < self.size.width && y < self.size.height;
        is_inside.then(|| self.row(y)[x]).filter(|&cost| cost != WALL)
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
    pub fn neighbour(&self, cell: CellId, (across, down): (i32, i32)) -> CellId {
        cell.wrapping_add_signed(down * self.stride as i32 + across)
    }

    /// The cell that a move leads to, if it is legal.
    #[inline(always)]
    pub fn step(&self, cell: CellId, next: Move, diagonals: Diagonals) -> Option<CellId> {
        let (across, down) = next.offset();
        let ground = self.seen_from(cell);
        let is_open = |offset| ground.cost(self.neighbour(cell, offset)) != WALL;
        let passes = || diagonals.allows(u8::from(is_open((across, 0))) + u8::from(is_open((0, down))));
        (is_open((across, down)) && (!next.is_diagonal() || passes()))
            .then(|| self.neighbour(cell, (across, down)))
    }

    /// The cell from which a move leads here, if it is legal there.
    #[inline(always)]
    pub fn step_back(&self, cell: CellId, last: Move, diagonals: Diagonals) -> Option<CellId> {
        let before = self.neighbour(cell, last.opposite().offset());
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
