//! A map, apart from any query on it.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{CellId, Grid, WATER_SYMBOL, check_cell_count, symbol};
use super::scan::Original;
use super::{CellCost, Cells, Diagonals, World, costs, packing, tuned};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::number::{AsNumbers, in_full};
use crate::search::{Limit, Meter};
use crate::solver::Solver;

/// The cost of entering each cell, and a rule for diagonals. Clones and [queries](Self::query) share the cells,
/// and what the solver has worked out about them.
///
/// ```
/// use huarong::maze::Map;
/// use huarong::{Size, Solver};
///
/// let map = Map::from_costs(Size::new(3, 2), &[1.0, 0.0, 1.0, 1.0, 5.0, 1.0])?;
/// let query = map.query((0, 0), (2, 0))?;
/// let outcome = Solver::new().solve(&query)?;
/// let solution = outcome.solution().unwrap();
/// assert_eq!(query.path(&solution.moves)?, [(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]);
/// assert_eq!(solution.cost, 8.0);
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "PlainMap", try_from = "PlainMap")]
pub struct Map {
    pub(crate) grid: Arc<Grid>,
    pub(super) precomputed: Arc<tuned::Precomputed>,
    pub(crate) rule: Diagonals,
    /// How its cells are written, if that was chosen.
    pub(super) cells: Option<Cells>,
    /// Whether messages give a cell as `(row, column)`, as Python does. That is neither compared nor serialised.
    pub(super) has_tuples: bool,
    /// Where it lies, if its places are given in metres.
    pub(super) world: Option<World>,
    /// The picture that it was read from. That is neither compared nor serialised.
    pub(super) original: Option<Arc<Original>>,
}

impl Map {
    /// A map from the cost of entering each cell, in reading order. A cost is any positive number. Zero, a
    /// negative number and infinity are walls.
    ///
    /// # Errors
    /// `bad-cost` for NaN, or a cost outside 10⁻²⁹⁰ to 10²⁹⁰. Also if the map is empty or too large, or its size
    /// is not that of `costs`.
    pub fn from_costs(size: Size, costs: &[f64]) -> Result<Self, Error> {
        Self::from_array(size, costs)
    }

    /// As [`from_costs`](Self::from_costs), for costs of another type.
    ///
    /// # Errors
    /// As for `from_costs`, and `bad-cost` for an integer that an `f64` cannot hold.
    pub fn from_array(size: Size, costs: &[impl CellCost]) -> Result<Self, Error> {
        check_cell_count(size, costs.len())?;
        packing::pack(size, costs).map(Self::of)
    }

    pub(super) fn of(grid: Grid) -> Self {
        Self {
            grid: Arc::new(grid),
            precomputed: Arc::default(),
            rule: Diagonals::Never,
            cells: None,
            has_tuples: false,
            world: None,
            original: None,
        }
    }

    /// Allows diagonals by this rule.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { rule, ..self }
    }

    /// Has a diagonal move cost this many times a straight one, in place of √2.
    ///
    /// # Errors
    /// `bad-option` unless it is from 1 to 2, and the map allows diagonals.
    pub fn diagonal_cost(mut self, cost: f64) -> Result<Self, Error> {
        if !(1.0..=costs::MAX_DIAGONAL_COST).contains(&cost) {
            return Err(error!(BadOption, "maze.diagonal-cost", value = cost));
        } else if self.rule == Diagonals::Never {
            return Err(error!(BadOption, "maze.cost-without-diagonals"));
        }
        Arc::make_mut(&mut self.grid).set_diagonal(Some(cost).filter(|&cost| cost != SQRT_2));
        Ok(Self { precomputed: Arc::default(), ..self })
    }

    /// What a diagonal move costs beside a straight one.
    pub fn diagonal_factor(&self) -> f64 {
        self.grid.diagonal()
    }

    /// Where it lies in metres, if it is a ROS map that was read with [`world`](super::ReadOptions::world).
    pub fn world(&self) -> Option<World> {
        self.world
    }

    /// The same cells and rules, as if it had been made from its costs.
    pub fn plain(&self) -> Self {
        Self { cells: None, world: None, ..self.clone() }
    }

    /// Has messages give a cell as `(row, column)`, unless [`cells`](Self::cells) chooses a way to write it.
    #[doc(hidden)]
    pub fn with_tuples(self) -> Self {
        Self { has_tuples: true, ..self }
    }

    /// A `(column, row)` as a message gives it.
    pub(super) fn name_cell(&self, (x, y): (usize, usize)) -> String {
        match (self.world, self.cells) {
            (Some(world), _) => world.write((x, y)),
            (None, None) if self.has_tuples => format!("({y}, {x})"),
            (None, _) => self.notation().write((x, y)),
        }
    }

    /// Has results, traces and messages write its cells in this way, and answers and logs be read so. Values in Rust
    /// are still `(column, row)`.
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// The way of writing cells that was chosen, if one was.
    pub fn chosen_cells(&self) -> Option<Cells> {
        self.cells
    }

    /// How its cells are written.
    pub fn notation(&self) -> Cells {
        self.cells.unwrap_or_default()
    }

    pub(super) fn write_cell(&self, cell: CellId) -> String {
        self.notation().write(self.grid.locate(cell))
    }

    /// When a diagonal move is allowed.
    pub fn diagonal_rule(&self) -> Diagonals {
        self.rule
    }

    /// Its width and height in cells.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// The cost of entering the cell at `(column, row)`, or `None` for a wall or a cell outside the map.
    pub fn cost(&self, cell: (usize, usize)) -> Option<f64> {
        self.grid.cost_at(cell).map(|_| self.grid.entry_cost(self.grid.id(cell)))
    }

    /// The cost of entering each cell, in reading order, with 0 for a wall.
    pub fn costs(&self) -> Vec<f64> {
        let size = self.size();
        (0..size.height)
            .flat_map(|y| (0..size.width).map(move |x| self.cost((x, y)).unwrap_or(0.0)))
            .collect()
    }

    /// Changes the cost of entering a `(column, row)`, which is given as for [`from_costs`](Self::from_costs).
    ///
    /// That takes a time that does not grow with the map, and so does the next query's set-up. What
    /// [`prepare`](Self::prepare) made is dropped. Clones and queries keep the map as it was, so while one of
    /// them is alive the change begins with a copy. So does the first cost that is no whole number from 1 to 9.
    ///
    /// # Errors
    /// `outside-map` or `bad-cost`. The map is then unchanged.
    pub fn set_cost(&mut self, cell: (usize, usize), cost: f64) -> Result<(), Error> {
        self.set_costs([(cell, cost)])
    }

    /// As [`set_cost`](Self::set_cost), for many cells.
    ///
    /// # Errors
    /// `outside-map` or `bad-cost`. No cell is then changed.
    pub fn set_costs(
        &mut self,
        changes: impl IntoIterator<Item = ((usize, usize), f64), IntoIter: Clone>,
    ) -> Result<(), Error> {
        let (size, changes) = (self.size(), changes.into_iter());
        for ((x, y), cost) in changes.clone() {
            if x >= size.width || y >= size.height {
                return Err(error!(OutsideMap, "maze.cell-outside", x = x, y = y, size = size));
            }
            costs::checked(cost, (x, y))?;
        }
        if Arc::get_mut(&mut self.precomputed).is_none() {
            self.precomputed = Arc::default();
        }
        let precomputed = Arc::get_mut(&mut self.precomputed).expect("it is not shared");
        precomputed.drop_prepared();
        let grid = Arc::make_mut(&mut self.grid);
        for (place, cost) in changes {
            let cell = grid.id(place);
            grid.set(cell, costs::checked(cost, place)?)?;
            precomputed.repair(grid, cell);
        }
        self.original = None;
        Ok(())
    }

    /// Spends up to some seconds now, so that each query under the present rule for diagonals is quicker. If the
    /// default allowance of memory is too small for that, queries are answered as before. [`Solver::prepare`] does
    /// the same within a solver's limits.
    pub fn prepare(&self) {
        Solver::new().prepare(self).ok();
    }

    /// The part of preparing that takes no longer than reading did.
    pub fn prepare_lightly(&self) {
        self.precomputed.mark_stops(&self.grid);
    }

    /// One row as text that reads back: our own symbols, or else numbers with `inf` for a wall. `mark` may put a
    /// letter in a column's place.
    pub(crate) fn write_row(&self, y: usize, mark: impl Fn(usize) -> Option<char>) -> String {
        let grid = &self.grid;
        let columns = 0..self.size().width;
        if grid.real.is_none() {
            let own =
                |x: usize| if grid.is_water(grid.id((x, y))) { WATER_SYMBOL } else { symbol(grid.row(y)[x]) };
            return columns.map(|x| mark(x).unwrap_or_else(|| own(x).into())).collect();
        }
        let cells: Vec<String> = columns
            .map(|x| mark(x).map_or_else(|| in_full(grid.entry_cost(grid.id((x, y)))), String::from))
            .collect();
        // With no comma, a column of numbers would read as rows of digits.
        cells.join(",") + if cells.len() == 1 { "," } else { "" }
    }

    /// Its rows, with no ends marked.
    pub fn to_text(&self) -> String {
        Vec::from_iter((0..self.size().height).map(|y| self.write_row(y, |_| None))).join("\n")
    }

    /// Whether a `(column, row)` on the map is water, as Moving AI's maps have.
    pub fn is_water(&self, cell: (usize, usize)) -> bool {
        self.cost(cell).is_some() && self.grid.is_water(self.grid.id(cell))
    }

    /// How dear a `(column, row)` is beside the others, from 1 to 9, for a drawing. A wall has no shade.
    pub fn shade(&self, cell: (usize, usize)) -> Option<u8> {
        self.cost(cell).map(|_| self.grid.shade(self.grid.id(cell)))
    }

    /// Each move that can be made from a `(column, row)`, with the cell that it leads to.
    pub fn neighbours(&self, cell: (usize, usize)) -> Vec<(super::Move, (usize, usize))> {
        if self.cost(cell).is_none() {
            return Vec::new();
        }
        let from = self.grid.id(cell);
        let step =
            |&next: &super::Move| Some((next, self.grid.locate(self.grid.step(from, next, self.rule)?)));
        super::Move::ALL.iter().filter_map(step).collect()
    }

    fn water(&self) -> Vec<(usize, usize)> {
        let cells =
            self.grid.land.iter().flat_map(|_| 0..self.size().cells()).map(|index| self.size().locate(index));
        cells.filter(|&cell| self.grid.is_water(self.grid.id(cell))).collect()
    }
}

/// Preparing a map.
impl Solver {
    /// As [`Map::prepare`], within this solver's limits. What is made stays charged to their memory.
    ///
    /// # Errors
    /// The limit that was met. The map can still be queried.
    pub fn prepare(&self, map: &Map) -> Result<(), Limit> {
        map.precomputed.prepare(&map.grid, map.rule, &Meter::start(&self.settings.limits))
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let has_same_costs = || {
            (0..self.grid.costs.len() as u32)
                .all(|cell| self.grid.entry_cost(cell) == other.grid.entry_cost(cell))
        };
        self.rule == other.rule
            && (self.cells, self.world, self.grid.own_diagonal)
                == (other.cells, other.world, other.grid.own_diagonal)
            && self.size() == other.size()
            && has_same_costs()
            && self.water() == other.water()
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} map, diagonals {}", self.size(), self.rule)
    }
}

#[derive(Serialize, Deserialize)]
struct PlainMap {
    size: Size,
    #[serde(with = "AsNumbers")]
    costs: Vec<f64>,
    diagonals: Diagonals,
    #[serde(default)]
    water: Vec<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    diagonal_cost: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    world: Option<World>,
}

impl From<Map> for PlainMap {
    fn from(map: Map) -> Self {
        Self {
            size: map.size(),
            costs: map.costs(),
            diagonals: map.rule,
            water: map.water(),
            cells: map.cells,
            diagonal_cost: map.grid.own_diagonal,
            world: map.world,
        }
    }
}

impl TryFrom<PlainMap> for Map {
    type Error = Error;

    fn try_from(plain: PlainMap) -> Result<Self, Error> {
        let mut map = Self::from_costs(plain.size, &plain.costs)?;
        if !plain.water.is_empty() {
            let mut land = map.clone();
            plain.water.iter().try_for_each(|&cell| land.set_cost(cell, 0.0))?;
            map = Self::of(Arc::unwrap_or_clone(map.grid).with_land(Arc::unwrap_or_clone(land.grid)));
        }
        if let Some(cost) = plain.diagonal_cost {
            map = map.diagonals(Diagonals::Always).diagonal_cost(cost)?;
        }
        Ok(Self { cells: plain.cells, world: plain.world, ..map.diagonals(plain.diagonals) })
    }
}
