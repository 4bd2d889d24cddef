//! What differs between the families, as Python sees them.

use huarong::{blocks, graph, maze, tiles};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use serde::Serialize;

pub trait Family: huarong::Puzzle<Move: Serialize> + 'static {
    /// A position as a heuristic is given it.
    fn to_python<'py>(py: Python<'py>, position: &Self::Position) -> PyResult<Bound<'py, PyAny>>;
}

impl Family for tiles::Puzzle {
    fn to_python<'py>(py: Python<'py>, board: &tiles::Board) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, board.tiles()).map(Bound::into_any)
    }
}

impl Family for tiles::MultiPuzzle {
    fn to_python<'py>(py: Python<'py>, board: &tiles::Board) -> PyResult<Bound<'py, PyAny>> {
        tiles::Puzzle::to_python(py, board)
    }
}

impl Family for blocks::Puzzle {
    fn to_python<'py>(py: Python<'py>, layout: &blocks::Layout) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, layout.labels()).map(Bound::into_any)
    }
}

impl Family for maze::Puzzle {
    fn to_python<'py>(py: Python<'py>, &(column, row): &(usize, usize)) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, [row, column]).map(Bound::into_any)
    }
}

impl Family for graph::Puzzle {
    fn to_python<'py>(py: Python<'py>, name: &String) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyString::new(py, name).into_any())
    }
}
