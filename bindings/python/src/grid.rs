//! A map of costs, with its cells as `(row, column)`.

use std::sync::Mutex;

use huarong::jobs::Solved;
use huarong::maze::{Field, Map};
use huarong::{AnyPuzzle, Language, Size};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::job::{Job, Place, lock};
use crate::json;
use crate::puzzle::Puzzle;

pub type Cell = (usize, usize);

/// Between Python's `(row, column)` and the library's `(column, row)`.
pub fn flipped((first, second): Cell) -> Cell {
    (second, first)
}

/// Arrays go back flat, and Python shapes them.
type Flat<'py, T> = Bound<'py, PyArray1<T>>;

#[pyclass(frozen, eq, module = "huarong._native")]
pub struct Grid(Mutex<Map>);

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.now() == other.now()
    }
}

impl Grid {
    /// The map as it is now. A search keeps it so, whatever other threads change meanwhile.
    fn now(&self) -> Map {
        lock(&self.0).clone()
    }

    fn field(&self, py: Python, job: &Job, goals: Vec<Cell>) -> PyResult<Field> {
        let map = self.now();
        job.run(py, Place::Here, |work| {
            map.field(&Vec::from_iter(goals.into_iter().map(flipped)), work.job.limits())
        })
    }
}

#[pymethods]
impl Grid {
    #[new]
    fn new(pickled: &str) -> PyResult<Self> {
        json::read(pickled).map(Mutex::new).map(Self)
    }

    fn __getnewargs__(&self) -> (String,) {
        (json::write(&self.now()),)
    }

    #[staticmethod]
    fn from_costs(costs: PyReadonlyArray2<f64>, diagonals: &str, lang: &str) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let size = Size::new(costs.shape()[1], costs.shape()[0]);
        let view = costs.as_array();
        let rows = view.as_standard_layout();
        let map = Map::from_costs(size, rows.as_slice().expect("it is in rows")).raise(language)?;
        Ok(Self(Mutex::new(map.diagonals(diagonals.parse().raise(language)?))))
    }

    #[staticmethod]
    fn of(puzzle: &Puzzle) -> PyResult<Self> {
        let map = puzzle.maze()?.map().clone();
        // A grid's cells are always rows and columns from 0.
        Ok(Self(Mutex::new(if map.chosen_cells().is_some() {
            map.cells(huarong::maze::Cells::RowColumn)
        } else {
            map
        })))
    }

    fn shape(&self) -> (usize, usize) {
        let size = lock(&self.0).size();
        (size.height, size.width)
    }

    fn diagonals(&self) -> &'static str {
        lock(&self.0).diagonal_rule().name()
    }

    fn cost(&self, cell: Cell) -> f64 {
        lock(&self.0).cost(flipped(cell)).unwrap_or(f64::INFINITY)
    }

    /// A wall is 0.
    fn costs<'py>(&self, py: Python<'py>) -> Flat<'py, f64> {
        self.now().costs().into_pyarray(py)
    }

    fn set_cost(&self, cell: Cell, cost: f64) -> PyResult<()> {
        let changed = lock(&self.0).set_cost(flipped(cell), cost);
        changed.raise(Language::English)
    }

    fn prepare(&self, py: Python, job: &Job) -> PyResult<()> {
        let map = self.now();
        job.run(py, Place::Here, |work| Ok(work.job.solver().prepare(&map)?))
    }

    fn query(&self, start: Cell, goals: Vec<Cell>, visit: &str, lang: &str) -> PyResult<Puzzle> {
        let language = errors::language(lang)?;
        let goals = Vec::from_iter(goals.into_iter().map(flipped));
        let query = self.now().query_goals(flipped(start), &goals, visit.parse().raise(language)?);
        Ok(Puzzle(AnyPuzzle::Maze(query.raise(language)?)))
    }

    /// The result for a query, and the row and column of each cell of its path.
    #[staticmethod]
    fn solve<'py>(py: Python<'py>, job: &Job, query: &Puzzle) -> PyResult<(String, Flat<'py, isize>)> {
        let maze = query.maze()?;
        let (record, path) = job.run(py, Place::Here, |work| {
            let Solved { outcome, record, .. } = work.job.solve(maze)?;
            let path = outcome.solution().map(|solution| maze.path(&solution.moves)).transpose()?;
            let numbers = path.into_iter().flatten().flat_map(|(x, y)| [y as isize, x as isize]);
            Ok((json::write(&record), Vec::from_iter(numbers)))
        })?;
        Ok((record, path.into_pyarray(py)))
    }

    fn distances<'py>(&self, py: Python<'py>, job: &Job, goals: Vec<Cell>) -> PyResult<Flat<'py, f64>> {
        Ok(self.field(py, job, goals)?.into_distances().into_pyarray(py))
    }

    /// The rows down and the columns across of each cell's next move.
    fn flow<'py>(&self, py: Python<'py>, job: &Job, goals: Vec<Cell>) -> PyResult<Flat<'py, i8>> {
        let field = self.field(py, job, goals)?;
        let offsets = field.moves().iter().map(|next| next.map_or((0, 0), |next| next.offset()));
        Ok(Vec::from_iter(offsets.flat_map(|(across, down)| [down as i8, across as i8])).into_pyarray(py))
    }
}
