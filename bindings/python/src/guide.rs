//! Heuristics that are written in Python.

use std::sync::Arc;

use huarong::jobs::Runs;
use huarong::lab::Heuristic;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::family::Searched;
use crate::job::{Job, Work};

/// The fields of `_options.Guide`.
#[derive(FromPyObject)]
pub struct Guide {
    pub name: String,
    pub function: Py<PyAny>,
    /// Whether it is given the goals that are left, after the state.
    takes_goals: bool,
}

impl Guide {
    /// After an exception its value is NaN, which ends the search at once.
    pub fn heuristic<P: Searched>(self, puzzle: &P, job: &Job, work: &Work) -> Heuristic<P::Position> {
        let Self { name, function, takes_goals } = self;
        let caller = Arc::clone(&work.caller);
        let convert = puzzle.converter();
        let heuristic = if takes_goals {
            Heuristic::with_goals(&name, move |position, goals| {
                let value = caller.call(|py| {
                    let goals = goals.iter().map(|goal| convert(py, goal)).collect::<PyResult<Vec<_>>>()?;
                    function.call1(py, (convert(py, position)?, PyTuple::new(py, goals)?))?.extract(py)
                });
                value.unwrap_or(f64::NAN)
            })
        } else {
            Heuristic::new(&name, move |position| {
                caller
                    .call(|py| function.call1(py, (convert(py, position)?,))?.extract(py))
                    .unwrap_or(f64::NAN)
            })
        };
        heuristic.vouch(job.guarantee)
    }
}

/// Each run's text, and any heuristic of the user's that guides it.
pub type NamedRuns = Vec<(String, Option<Guide>)>;

pub fn has_guide(runs: &NamedRuns) -> bool {
    runs.iter().any(|(_, guide)| guide.is_some())
}

pub fn read_runs<P: Searched>(
    puzzle: &P,
    runs: NamedRuns,
    job: &Job,
    work: &Work,
) -> Result<Runs<P>, huarong::Error> {
    let heuristic = |guide: Guide| guide.heuristic(puzzle, job, work);
    work.job.guided_runs(
        puzzle,
        &Vec::from_iter(runs.into_iter().map(|(text, guide)| (text, guide.map(heuristic)))),
    )
}
