//! Solving and studying a puzzle of any family, or a problem of the user's.

use std::any::Any;
use std::ops::ControlFlow;

use huarong::jobs::Submission;
use huarong::search::Outcome;
use huarong::{JobError, Solvable, match_family};
use pyo3::prelude::*;
use serde::Serialize;

use crate::family::Searched;
use crate::guide::{Guide, NamedRuns, has_guide, read_runs};
use crate::job::{Job, Place, Work};
use crate::json;
use crate::problem::{Problem, State};
use crate::puzzle::Puzzle;
use crate::study::{Findings, Study};

#[derive(FromPyObject)]
pub enum Subject {
    Puzzle(Py<Puzzle>),
    Problem(Py<Problem>),
}

impl Subject {
    /// The user's functions are called on the thread that gave them.
    pub fn place(&self, has_guide: bool) -> Place {
        if has_guide || matches!(self, Self::Problem(_)) { Place::Here } else { Place::Aside }
    }
}

/// In a problem of the user's, the states after each move of a solution. Python gets each as `(move, state)`.
type Steps = Option<Vec<State>>;

fn steps<M: 'static>(outcome: &Outcome<M>) -> Steps {
    let moves: &dyn Any = &outcome.solution()?.moves;
    moves.downcast_ref().cloned()
}

/// Evaluates an expression on the puzzle or the problem.
macro_rules! match_subject {
    ($subject:ident, $job:ident, $work:ident, |$puzzle:ident| $body:expr) => {
        match &$subject {
            Subject::Puzzle(puzzle) => match_family!(&puzzle.get().0, AnyPuzzle($puzzle) => $body),
            Subject::Problem(problem) => {
                let $puzzle = &problem.get().run_by($job, $work);
                $body
            }
        }
    };
}
pub(crate) use match_subject;

/// Runs a job on the subject, or on a puzzle under the user's heuristic. A problem holds its own.
macro_rules! guided {
    ($py:ident, $job:ident, $subject:ident, $guide:ident, |$puzzle:ident, $work:ident| $body:expr) => {
        $job.run($py, $subject.place($guide.is_some()), |$work| match (&$subject, $guide) {
            (Subject::Puzzle(puzzle), Some(guide)) => match_family!(&puzzle.get().0, AnyPuzzle(puzzle) => {
                let heuristic = guide.heuristic(puzzle, $job, $work);
                let $puzzle = &heuristic.guide(puzzle);
                $body
            }),
            _ => match_subject!($subject, $job, $work, |$puzzle| $body),
        })
    };
}

#[pyfunction]
pub fn solve(py: Python, job: &Job, subject: Subject, guide: Option<Guide>) -> PyResult<(String, Steps)> {
    guided!(py, job, subject, guide, |puzzle, work| {
        let solved = work.job.solve(puzzle)?;
        Ok((json::write(&solved.record), steps(&solved.outcome)))
    })
}

fn trace_of<P>(puzzle: &P, count: usize, work: &Work) -> Result<(String, Steps, Study), JobError>
where
    P: Solvable<SolutionMove: Serialize + 'static>,
{
    let trace = work.job.lab(puzzle).recorded_steps(count).trace()?;
    let record = work.job.record(puzzle, &trace.outcome);
    Ok((json::write(&record), steps(&trace.outcome), Study::of(Findings::Trace, &trace)))
}

#[pyfunction]
pub fn trace(
    py: Python,
    job: &Job,
    subject: Subject,
    guide: Option<Guide>,
    count: usize,
) -> PyResult<(String, Steps, Study)> {
    guided!(py, job, subject, guide, |puzzle, work| trace_of(puzzle, count, work))
}

#[pyfunction]
pub fn audit(py: Python, job: &Job, subject: Subject, guide: Option<Guide>) -> PyResult<(String, Study)> {
    let audit = guided!(py, job, subject, guide, |puzzle, work| work.job.lab(puzzle).audit())?;
    Ok((json::write(&audit), Study(Findings::Audit(Box::new(audit)))))
}

/// A listing with the header of its states, or only a count.
#[derive(FromPyObject)]
pub enum Handed {
    Expansions(String, Option<String>),
    Count(u64),
}

#[pyfunction]
pub fn grade(
    py: Python,
    job: &Job,
    subject: Subject,
    guide: Option<Guide>,
    handed: Handed,
) -> PyResult<String> {
    let submission = match &handed {
        Handed::Expansions(text, columns) => Submission::Expansions { text, columns: columns.as_deref() },
        Handed::Count(count) => Submission::Count(*count),
    };
    let graded = guided!(py, job, subject, guide, |puzzle, work| work.job.grade(puzzle, &[], submission))?;
    Ok(json::write(&graded.json))
}

/// The records of the rows as JSON, the steps of each, and the comparison.
type Rows = (String, Vec<Steps>, Study);

fn rows_of<P>(puzzle: &P, runs: NamedRuns, job: &Job, work: &Work) -> Result<Rows, JobError>
where
    P: Searched<SolutionMove: 'static>,
{
    let compared =
        work.job.compare(puzzle, &read_runs(puzzle, runs, job, work)?, |_| ControlFlow::Continue(()))?;
    let steps = compared.comparison.rows.iter().map(|row| steps(&row.outcome)).collect();
    Ok((json::write(&compared.records), steps, Study::of(Findings::Comparison, &compared.comparison)))
}

#[pyfunction]
pub fn compare(py: Python, job: &Job, subject: Subject, runs: NamedRuns) -> PyResult<Rows> {
    job.run(py, subject.place(has_guide(&runs)), |work| {
        match_subject!(subject, job, work, |puzzle| rows_of(puzzle, runs, job, work))
    })
}

#[pyfunction]
pub fn sample(
    py: Python,
    job: &Job,
    subject: Subject,
    runs: NamedRuns,
    count: usize,
) -> PyResult<(String, Study)> {
    let sample =
        job.run(py, subject.place(has_guide(&runs)), |work| {
            match_subject!(subject, job, work, |puzzle| {
                work.job.sample(puzzle, &read_runs(puzzle, runs, job, work)?, count, |_| {
                    ControlFlow::Continue(())
                })
            })
        })?;
    Ok((json::write(&sample), Study(Findings::Sample(Box::new(sample)))))
}
