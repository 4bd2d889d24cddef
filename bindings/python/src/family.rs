//! What differs between the families, as Python sees them.

use huarong::maze::Cells;
use huarong::{Solvable, blocks, graph, maze, tiles};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use serde::Serialize;

/// Makes a position what a heuristic is given. It borrows nothing from the puzzle, so a heuristic can keep it.
pub type Converter<S> = for<'py> fn(Python<'py>, &S) -> PyResult<Bound<'py, PyAny>>;

/// A puzzle of any family, or a problem of the user's.
pub trait Searched: Solvable<SolutionMove: Serialize, Position: 'static> {
    fn converter(&self) -> Converter<Self::Position>;
}

pub trait Family: Searched + huarong::Puzzle<Move: Serialize> + 'static {
    fn goal_positions(&self) -> Vec<Self::Position>;
}

impl Searched for tiles::Puzzle {
    fn converter(&self) -> Converter<tiles::Board> {
        |py, board| PyTuple::new(py, board.tiles()).map(Bound::into_any)
    }
}

impl Family for tiles::Puzzle {
    fn goal_positions(&self) -> Vec<tiles::Board> {
        vec![self.goal().clone()]
    }
}

impl Searched for tiles::MultiPuzzle {
    fn converter(&self) -> Converter<tiles::Board> {
        self.single().converter()
    }
}

impl Family for tiles::MultiPuzzle {
    fn goal_positions(&self) -> Vec<tiles::Board> {
        self.single().goal_positions()
    }
}

impl Searched for blocks::Puzzle {
    fn converter(&self) -> Converter<blocks::Layout> {
        |py, layout| PyTuple::new(py, layout.labels()).map(Bound::into_any)
    }
}

impl Family for blocks::Puzzle {
    fn goal_positions(&self) -> Vec<blocks::Layout> {
        vec![self.goal()]
    }
}

impl Searched for maze::Puzzle {
    fn converter(&self) -> Converter<(usize, usize)> {
        fn pair(py: Python, cells: Cells, cell: (usize, usize)) -> PyResult<Bound<PyAny>> {
            cells.to_pair(cell).into_pyobject(py).map(Bound::into_any)
        }
        match self.map().chosen_cells() {
            Some(Cells::ColumnRow) => |py, &cell| pair(py, Cells::ColumnRow, cell),
            Some(Cells::RowColumnFromOne) => |py, &cell| pair(py, Cells::RowColumnFromOne, cell),
            _ => |py, &cell| pair(py, Cells::RowColumn, cell),
        }
    }
}

impl Family for maze::Puzzle {
    fn goal_positions(&self) -> Vec<(usize, usize)> {
        self.goals()
    }
}

impl Searched for graph::Puzzle {
    fn converter(&self) -> Converter<String> {
        |py, name| Ok(PyString::new(py, name).into_any())
    }
}

impl Family for graph::Puzzle {
    fn goal_positions(&self) -> Vec<String> {
        self.goals().into_iter().map(str::to_owned).collect()
    }
}
