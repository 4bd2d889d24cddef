//! A map, apart from any query on it.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::grid::{DEAREST, Grid, WALL, check_size};
use super::scan::Original;
use super::{Diagonals, tuned};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::number::AsNumbers;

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
    /// The picture that it was read from. That is neither compared nor serialised.
    pub(super) original: Option<Arc<Original>>,
}

/// A cost as the grid holds it.
fn stored_cost(cost: f64) -> Option<u8> {
    if cost <= 0.0 || cost == f64::INFINITY {
        Some(WALL)
    } else {
        (cost.fract() == 0.0 && cost <= f64::from(DEAREST)).then_some(cost as u8)
    }
}

impl Map {
    /// A map from the cost of entering each cell, in reading order. A cost is a whole number from 1 to 9. Zero,
    /// a negative number and infinity are walls.
    ///
    /// # Errors
    /// `bad-cost` for any other cost. Also if the map is empty or too large, or its size is not that of `costs`.
    pub fn from_costs(size: Size, costs: &[f64]) -> Result<Self, Error> {
        check_size(size)?;
        if costs.len() != size.cells() {
            let count = costs.len();
            return Err(refuse!(
                SizeMismatch,
                "input.cell-count",
                count = count,
                size = size,
                cells = size.cells()
            ));
        }
        let fill = |y: usize, row: &mut [u8]| {
            for (x, cell) in row.iter_mut().enumerate() {
                let cost = costs[y * size.width + x];
                *cell = stored_cost(cost)
                    .ok_or_else(|| refuse!(BadCost, "maze.bad-cost", x = x, y = y, cost = cost))?;
            }
            Ok(())
        };
        Grid::build(size, fill).map(Self::of)
    }

    pub(super) fn of(grid: Grid) -> Self {
        Self { grid: Arc::new(grid), precomputed: Arc::default(), rule: Diagonals::Never, original: None }
    }

    /// Allows diagonals by this rule.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { rule, ..self }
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
        self.grid.cost_at(cell).map(f64::from)
    }

    /// The cost of entering each cell, in reading order, with 0 for a wall.
    pub fn costs(&self) -> Vec<f64> {
        (0..self.size().height).flat_map(|y| self.grid.row(y)).copied().map(f64::from).collect()
    }

    /// One row in our own text.
    #[cfg(feature = "engine")]
    pub(crate) fn write_row(&self, y: usize) -> String {
        self.grid.row(y).iter().map(|&cost| char::from(super::grid::symbol(cost))).collect()
    }

    /// Spends a little time now to speed up many queries.
    pub fn prepare(&self) {
        tuned::prepare(&self.grid, &self.precomputed);
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.rule == other.rule && self.size() == other.size() && self.grid.costs == other.grid.costs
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
}

impl From<Map> for PlainMap {
    fn from(map: Map) -> Self {
        Self { size: map.size(), costs: map.costs(), diagonals: map.rule }
    }
}

impl TryFrom<PlainMap> for Map {
    type Error = Error;

    fn try_from(plain: PlainMap) -> Result<Self, Error> {
        Ok(Self::from_costs(plain.size, &plain.costs)?.diagonals(plain.diagonals))
    }
}
