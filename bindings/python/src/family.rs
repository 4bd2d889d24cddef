//! What differs between the families, as Python sees them.

use huarong::{blocks, graph, maze, tiles};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use serde::{Deserialize, Serialize};

pub trait Family: huarong::Puzzle<Move: Serialize> + 'static {
    /// A position as a heuristic is given it.
    fn to_python<'py>(py: Python<'py>, position: &Self::Position) -> PyResult<Bound<'py, PyAny>>;

    /// A move from the start.
    fn write_move(&self, next: &Self::Move) -> String;
}

impl Family for tiles::Puzzle {
    fn to_python<'py>(py: Python<'py>, board: &tiles::Board) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, board.tiles()).map(Bound::into_any)
    }

    fn write_move(&self, &next: &huarong::Direction) -> String {
        self.write_moves(&[next]).concat()
    }
}

impl Family for tiles::MultiPuzzle {
    fn to_python<'py>(py: Python<'py>, board: &tiles::Board) -> PyResult<Bound<'py, PyAny>> {
        tiles::Puzzle::to_python(py, board)
    }

    fn write_move(&self, &next: &tiles::Push) -> String {
        self.write_moves(&[next]).concat()
    }
}

impl Family for blocks::Puzzle {
    fn to_python<'py>(py: Python<'py>, layout: &blocks::Layout) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, layout.labels()).map(Bound::into_any)
    }

    fn write_move(&self, next: &blocks::Move) -> String {
        next.to_string()
    }
}

impl Family for maze::Puzzle {
    fn to_python<'py>(py: Python<'py>, &(column, row): &(usize, usize)) -> PyResult<Bound<'py, PyAny>> {
        PyTuple::new(py, [row, column]).map(Bound::into_any)
    }

    fn write_move(&self, next: &maze::Move) -> String {
        next.to_string()
    }
}

impl Family for graph::Puzzle {
    fn to_python<'py>(py: Python<'py>, name: &String) -> PyResult<Bound<'py, PyAny>> {
        Ok(PyString::new(py, name).into_any())
    }

    fn write_move(&self, next: &graph::Move) -> String {
        next.to_string()
    }
}

/// A value of whichever family.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OneOf<T, U, B, M, G> {
    Tiles(T),
    /// Tiles in the multi-tile metric.
    Multi(U),
    Blocks(B),
    Maze(M),
    Graph(G),
}

pub type AnyPuzzle = OneOf<tiles::Puzzle, tiles::MultiPuzzle, blocks::Puzzle, maze::Puzzle, graph::Puzzle>;

/// Evaluates the same expression for whichever family a value is of. After `map`, the result keeps that family.
macro_rules! each_family {
    (map $value:expr, $name:ident => $body:expr) => {
        match $value {
            OneOf::Tiles($name) => OneOf::Tiles($body),
            OneOf::Multi($name) => OneOf::Multi($body),
            OneOf::Blocks($name) => OneOf::Blocks($body),
            OneOf::Maze($name) => OneOf::Maze($body),
            OneOf::Graph($name) => OneOf::Graph($body),
        }
    };
    ($value:expr, $name:ident => $body:expr) => {
        match $value {
            OneOf::Tiles($name) => $body,
            OneOf::Multi($name) => $body,
            OneOf::Blocks($name) => $body,
            OneOf::Maze($name) => $body,
            OneOf::Graph($name) => $body,
        }
    };
}
pub(crate) use each_family;
