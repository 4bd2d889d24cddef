//! A map of costs, with its cells as `(row, column)`.

use std::sync::{Arc, Mutex};

use huarong::maze::{CellCost, Field, Map};
use huarong::{AnyPuzzle, Error, Language, Size};
use numpy::PyUntypedArrayMethods;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::found::{Found, Paths};
use crate::job::{Job, PLAIN_SOLVER, Place, lock};
use crate::json;
use crate::puzzle::Puzzle;

pub type Cell = (usize, usize);

/// A search of a larger map may take long enough to be interrupted.
const MAX_QUICK_CELLS: usize = 1 << 22;

/// Between Python's `(row, column)` and the library's `(column, row)`.
fn flipped((first, second): Cell) -> Cell {
    (second, first)
}

/// The `(column, row)` that a value stands for, if it is two integers that are not negative.
fn plain_cell(value: &Bound<PyAny>) -> Option<Cell> {
    let [row, column] = value.extract().ok()?;
    Some((column, row))
}

/// Arrays go back flat, and Python shapes them.
type Flat<'py, T> = Bound<'py, PyArray1<T>>;

/// A field's goals, each with the value that it starts from, and the cost at which it stops.
type Sources = (Vec<(Cell, f64)>, Option<f64>);

/// The map of an array, if it lies in rows and has elements of this type.
fn packed<T: CellCost + Element>(costs: &Bound<PyAny>) -> Option<Result<Map, Error>> {
    let costs =
        costs.cast::<PyArray2<T>>().ok().filter(|costs| costs.is_c_contiguous())?.try_readonly().ok()?;
    Some(Map::from_array(Size::new(costs.shape()[1], costs.shape()[0]), costs.as_slice().ok()?))
}

#[pyclass(frozen, eq, module = "huarong._native")]
pub struct Grid(Mutex<Map>);

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.now() == other.now()
    }
}

impl From<Map> for Grid {
    fn from(map: Map) -> Self {
        Self(Mutex::new(map.with_tuples()))
    }
}

impl Grid {
    /// The map as it is now. A search keeps it so, whatever other threads change meanwhile.
    fn now(&self) -> Map {
        lock(&self.0).clone()
    }

    fn field(&self, py: Python, job: &Job, (goals, max_cost): Sources) -> PyResult<Field> {
        let map = self.now();
        let goals = Vec::from_iter(goals.into_iter().map(|(cell, value)| (flipped(cell), value)));
        job.run(py, Place::Here, |work| map.field_from(&goals, max_cost, work.job.limits()))
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(pickled: &str) -> PyResult<Self> {
        json::read::<Map>(pickled).map(Self::from)
    }

    fn __getnewargs__(&self) -> (String,) {
        (json::write(&self.now()),)
    }

    #[staticmethod]
    fn from_costs(
        costs: &Bound<PyAny>,
        diagonals: &str,
        diagonal_cost: Option<f64>,
        lang: &str,
    ) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let packers = [packed::<f32>, packed::<f64>, packed::<u8>, packed::<i32>, packed::<i64>];
        let map =
            packers.iter().find_map(|pack| pack(costs)).ok_or_else(|| PyTypeError::new_err("not costs"))?;
        let map = map.raise(language)?.diagonals(diagonals.parse().raise(language)?);
        diagonal_cost.into_iter().try_fold(map, Map::diagonal_cost).map(Self::from).raise(language)
    }

    #[staticmethod]
    fn of(puzzle: &Puzzle) -> PyResult<Self> {
        Ok(puzzle.maze()?.map().plain().into())
    }

    fn inflated(&self, py: Python, radius: f64, lang: &str) -> PyResult<Self> {
        let map = self.now();
        py.detach(|| map.inflated(radius)).map(Self::from).raise(errors::language(lang)?)
    }

    fn shape(&self) -> (usize, usize) {
        let size = lock(&self.0).size();
        (size.height, size.width)
    }

    fn diagonals(&self) -> &'static str {
        lock(&self.0).diagonal_rule().name()
    }

    fn diagonal_cost(&self) -> f64 {
        lock(&self.0).diagonal_factor()
    }

    fn cost(&self, cell: Cell) -> f64 {
        lock(&self.0).cost(flipped(cell)).unwrap_or(f64::INFINITY)
    }

    /// A wall is 0.
    fn costs<'py>(&self, py: Python<'py>) -> Flat<'py, f64> {
        self.now().costs().into_pyarray(py)
    }

    fn costs_at<'py>(
        &self,
        py: Python<'py>,
        rows: PyReadonlyArray1<usize>,
        columns: PyReadonlyArray1<usize>,
    ) -> Flat<'py, f64> {
        let map = self.now();
        let cells = columns.as_array().into_iter().zip(rows.as_array());
        Vec::from_iter(cells.map(|(&x, &y)| map.cost((x, y)).unwrap_or(f64::INFINITY))).into_pyarray(py)
    }

    /// Changes one cell, and says whether it could. Python takes over any other index or cost, to convert or refuse it.
    fn try_set(&self, cell: (Bound<PyAny>, Bound<PyAny>), cost: f64) -> bool {
        let (Ok(row), Ok(column)) = (cell.0.extract(), cell.1.extract()) else { return false };
        lock(&self.0).set_cost((column, row), cost).is_ok()
    }

    fn set_costs(
        &self,
        rows: PyReadonlyArray1<usize>,
        columns: PyReadonlyArray1<usize>,
        costs: PyReadonlyArray1<f64>,
    ) -> PyResult<()> {
        let cells = columns.as_slice()?.iter().copied().zip(rows.as_slice()?.iter().copied());
        let changes = cells.zip(costs.as_slice()?.iter().copied());
        let changed = lock(&self.0).set_costs(changes);
        changed.raise(Language::English)
    }

    fn prepare(&self, py: Python, job: &Job) -> PyResult<()> {
        let map = self.now();
        job.run(py, Place::Here, |work| Ok(work.job.solver().prepare(&map)?))
    }

    fn query(
        &self,
        start: Cell,
        goals: Vec<Cell>,
        visit: &str,
        closest: bool,
        lang: &str,
    ) -> PyResult<Puzzle> {
        let language = errors::language(lang)?;
        let visit = visit.parse().raise(language)?;
        let query = match Vec::from_iter(goals.into_iter().map(flipped))[..] {
            [goal] if closest => self.now().query_towards(flipped(start), goal),
            ref goals => self.now().query_goals(flipped(start), goals, visit),
        };
        Ok(Puzzle(AnyPuzzle::Maze(query.raise(language)?)))
    }

    /// The usual query: between two open cells, with no options. Python takes over any other, to convert or refuse it.
    fn try_solve(&self, py: Python, start: &Bound<PyAny>, goal: &Bound<PyAny>, lang: &str) -> Option<Found> {
        let (start, goal) = (plain_cell(start)?, plain_cell(goal)?);
        let puzzle = lock(&self.0)
            .query(start, goal)
            .ok()
            .filter(|puzzle| puzzle.size().cells() <= MAX_QUICK_CELLS)?;
        let outcome = py.detach(|| PLAIN_SOLVER.solve(&puzzle)).ok()?;
        Some(Found::in_maze(puzzle, outcome, &PLAIN_SOLVER, lang.parse().ok()?))
    }

    /// Each row of `ends` has the row and the column of a start, and then those of a goal.
    fn solve_many(&self, py: Python, job: &Job, ends: PyReadonlyArray2<usize>) -> PyResult<Paths> {
        let map = self.now();
        let ends = Vec::from_iter(ends.as_slice()?.chunks(4).map(|row| [(row[1], row[0]), (row[3], row[2])]));
        let outcomes = job.run(py, Place::Aside, |work| work.job.solver().solve_paths(&map, &ends))?;
        Ok(Paths { map, ends, outcomes, solver: Arc::new(job.solver().clone()) })
    }

    fn distances<'py>(&self, py: Python<'py>, job: &Job, sources: Sources) -> PyResult<Flat<'py, f64>> {
        Ok(self.field(py, job, sources)?.into_distances().into_pyarray(py))
    }

    /// The rows down and the columns across of each cell's next move.
    fn flow<'py>(&self, py: Python<'py>, job: &Job, sources: Sources) -> PyResult<Flat<'py, i8>> {
        let field = self.field(py, job, sources)?;
        let offsets = field.moves().iter().map(|next| next.map_or((0, 0), |next| next.offset()));
        Ok(Vec::from_iter(offsets.flat_map(|(across, down)| [down as i8, across as i8])).into_pyarray(py))
    }
}
