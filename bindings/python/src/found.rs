//! The outcome of a short search. Its record takes longer to write than it took to find, so that waits until it is read.

use std::sync::Arc;

use huarong::maze::{self, Map, Move};
use huarong::report::{Record, Status};
use huarong::search::{Outcome, Verdict};
use huarong::{AnyPuzzle, Direction, Language, Notate, Reading, Solver, tiles};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::grid::Cell;
use crate::json;
use crate::puzzle::Puzzle;

/// A larger map is not drawn. A result that kept it would make the grid's next change copy it.
pub const MAX_DRAWN_CELLS: usize = 201 * 201;

enum Answer {
    Maze(maze::Puzzle, Outcome<Move>),
    LargeMaze(Box<Record>, Cell, Outcome<Move>),
    Tiles(Box<Reading<tiles::Puzzle>>, Outcome<Direction>),
}

/// The status, and a solution's length, its cost and whether it is optimal.
type Summary = (&'static str, Option<usize>, Option<f64>, bool);

fn summary<M>(outcome: &Outcome<M>) -> Summary {
    match &outcome.verdict {
        Verdict::Solved(found) => {
            (Status::Solved.name(), Some(found.moves.len()), Some(found.cost), found.optimal)
        }
        Verdict::Unsolvable => (Status::Unsolvable.name(), None, None, false),
        Verdict::Stopped(..) => (Status::Limit.name(), None, None, false),
    }
}

/// The row and the column of each cell that these moves pass, from a `(column, row)`.
pub fn path_array<'py>(py: Python<'py>, (x, y): Cell, moves: &[Move]) -> Bound<'py, PyArray2<isize>> {
    let mut cell = [y as isize, x as isize];
    let mut cells = Vec::with_capacity(moves.len() + 1);
    cells.push(cell);
    cells.extend(moves.iter().map(|next| {
        let (across, down) = next.offset();
        cell = [cell[0] + down as isize, cell[1] + across as isize];
        cell
    }));
    Array2::from(cells).into_pyarray(py)
}

#[pyclass(frozen, module = "huarong._native")]
pub struct Found {
    answer: Answer,
    solver: Arc<Solver>,
    language: Language,
}

impl Found {
    pub fn in_maze(
        puzzle: maze::Puzzle,
        outcome: Outcome<Move>,
        solver: &Arc<Solver>,
        language: Language,
    ) -> Self {
        let answer = if puzzle.size().cells() <= MAX_DRAWN_CELLS {
            Answer::Maze(puzzle, outcome)
        } else {
            let record = Record::of_search(&puzzle, solver, &outcome, language);
            Answer::LargeMaze(Box::new(record), puzzle.start(), outcome)
        };
        Self { answer, solver: Arc::clone(solver), language }
    }

    pub fn on_board(
        reading: Reading<tiles::Puzzle>,
        outcome: Outcome<Direction>,
        solver: &Arc<Solver>,
    ) -> Self {
        let answer = Answer::Tiles(Box::new(reading), outcome);
        Self { answer, solver: Arc::clone(solver), language: Language::English }
    }
}

#[pymethods]
impl Found {
    fn summary(&self) -> Summary {
        match &self.answer {
            Answer::Maze(_, outcome) | Answer::LargeMaze(.., outcome) => summary(outcome),
            Answer::Tiles(_, outcome) => summary(outcome),
        }
    }

    fn moves(&self) -> Option<Vec<std::borrow::Cow<'static, str>>> {
        match &self.answer {
            Answer::Maze(_, outcome) | Answer::LargeMaze(.., outcome) => {
                Some(outcome.solution()?.moves.iter().map(|next| next.name().into()).collect())
            }
            Answer::Tiles(reading, outcome) => {
                Some(reading.puzzle.format_solution(&outcome.solution()?.moves))
            }
        }
    }

    fn path<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyArray2<isize>>> {
        let (start, outcome) = match &self.answer {
            Answer::Maze(puzzle, outcome) => (puzzle.start(), outcome),
            Answer::LargeMaze(_, start, outcome) => (*start, outcome),
            Answer::Tiles(..) => return None,
        };
        Some(path_array(py, start, &outcome.solution()?.moves))
    }

    /// The record as JSON, the puzzle if it is kept, and the language.
    fn in_full(&self) -> (String, Option<Puzzle>, &'static str) {
        let Self { solver, language, .. } = self;
        let (record, puzzle) = match &self.answer {
            Answer::Maze(puzzle, outcome) => {
                (Record::of_search(puzzle, solver, outcome, *language), Some(AnyPuzzle::Maze(puzzle.clone())))
            }
            Answer::LargeMaze(record, ..) => (Record::clone(record), None),
            Answer::Tiles(reading, outcome) => (
                Record::of_search(&reading.puzzle, solver, outcome, *language)
                    .with_reading(reading, *language),
                Some(AnyPuzzle::Tiles(reading.puzzle.clone())),
            ),
        };
        (json::write(&record), puzzle.map(Puzzle), language.name())
    }
}

/// The outcomes of many queries on one map.
#[pyclass(frozen, module = "huarong._native")]
pub struct Paths {
    pub map: Map,
    pub ends: Vec<[Cell; 2]>,
    pub outcomes: Vec<Outcome<Move>>,
    pub solver: Arc<Solver>,
}

#[pymethods]
impl Paths {
    fn found(&self, index: usize, lang: &str) -> PyResult<Found> {
        let language = errors::language(lang)?;
        let [start, goal] = self.ends[index];
        let puzzle = self.map.query(start, goal).raise(language)?;
        Ok(Found::in_maze(puzzle, self.outcomes[index].clone(), &self.solver, language))
    }

    /// Infinity where there is no path, and NaN where a limit ended the search.
    fn costs<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let costs = self.outcomes.iter().map(|outcome| match &outcome.verdict {
            Verdict::Solved(solution) => solution.cost,
            Verdict::Unsolvable => f64::INFINITY,
            Verdict::Stopped(..) => f64::NAN,
        });
        PyArray1::from_iter(py, costs)
    }
}
