//! Every shortest solution of a puzzle.

use std::sync::Mutex;

use huarong::{AnyPuzzle, JobError, Notate, match_family};
use pyo3::prelude::*;

use crate::family::Family;
use crate::job::{Job, Place, Work, lock};
use crate::puzzle::Puzzle;

type Written = Box<dyn Iterator<Item = Vec<String>> + Send>;

/// An iterator over the solutions, which knows their number.
#[pyclass(frozen, module = "huarong._native")]
pub struct Solutions {
    /// In hexadecimal, of which Python reads any number of digits, or `None` if they are endless.
    #[pyo3(get)]
    count: Option<String>,
    rest: Mutex<Written>,
}

fn solutions<P: Family>(puzzle: &P, work: &Work) -> Result<Solutions, JobError> {
    let shortest = work.job.solver().shortest(puzzle)?;
    let count = (!shortest.count().is_infinite()).then(|| format!("{:x}", shortest.count()));
    let puzzle = puzzle.clone();
    let write = move |moves: Vec<_>| puzzle.format_solution(&moves).into_iter().map(String::from).collect();
    Ok(Solutions { count, rest: Mutex::new(Box::new(shortest.into_iter().map(write))) })
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(py: Python, job: &Job, puzzle: &Puzzle) -> PyResult<Self> {
        job.run(
            py,
            Place::Aside,
            |work| match_family!(&puzzle.0, AnyPuzzle(puzzle) => solutions(puzzle, work)),
        )
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Option<Vec<String>> {
        py.detach(|| lock(&self.rest).next())
    }
}

#[pyfunction]
pub fn first_moves(py: Python, job: &Job, puzzle: &Puzzle) -> PyResult<Vec<String>> {
    job.run(py, Place::Aside, |work| {
        match_family!(&puzzle.0, AnyPuzzle(puzzle) => {
            Ok(work.job.solver().best_moves(puzzle)?.iter().map(|first| puzzle.format_move(first)).collect())
        })
    })
}

/// The number of positions, how many are at each distance, and a hardest start.
type Census = (u64, Vec<u64>, Option<Puzzle>);

#[pyfunction]
pub fn census(py: Python, job: &Job, puzzle: &Puzzle) -> PyResult<Census> {
    let layout = puzzle.blocks()?;
    let census = job.run(py, Place::Aside, |work| layout.census(work.job.solver()))?;
    Ok((
        census.positions,
        census.at_distance,
        census.hardest.map(|hardest| Puzzle(AnyPuzzle::Blocks(hardest))),
    ))
}
