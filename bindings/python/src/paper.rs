//! Reports to hand in and sheets to print, as the content of a file.

use huarong::lab::Lab;
use huarong::report::{Coursework, Format, Report, Section};
use huarong::search::Verdict;
use huarong::{Error, JobError};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::family::{OneOf, each_family};
use crate::job::{Job, Place, Work};
use crate::puzzle::{Puzzle, Runs, place_for, read_runs};

pub fn content(report: &Report, format: &str) -> Result<Vec<u8>, Error> {
    Ok(if format == "docx" { report.to_docx() } else { report.render(format.parse()?).into_bytes() })
}

#[pyfunction]
pub fn coursework(
    py: Python,
    job: &Job,
    puzzle: &Puzzle,
    runs: Option<Runs>,
    sections: Option<Vec<String>>,
    steps: Option<usize>,
    format: &str,
) -> PyResult<Vec<u8>> {
    let mut paper = steps.into_iter().fold(Coursework::new(job.language), Coursework::steps);
    if let Some(names) = sections {
        let sections: Result<Vec<Section>, Error> = names.iter().map(|name| name.parse()).collect();
        paper = paper.sections(&sections.raise(job.language)?);
    }
    if runs.is_none() {
        paper = paper.traced(&[""; 0]);
    }
    let report = job.run(py, place_for(runs.as_ref()), |work| {
        each_family!(&puzzle.0, puzzle => {
            let lab = Lab::new(puzzle, &work.solver);
            paper.write(&lab, &read_runs(&lab, runs, job, work)?)
        })
    })?;
    content(&report, format).raise(job.language)
}

fn sheet_of<P: huarong::Puzzle>(puzzle: &P, work: &Work) -> Result<Report, JobError> {
    let outcome = work.solver.solve(puzzle)?;
    if let Verdict::Stopped(limit, _) = outcome.verdict {
        return Err(limit.into());
    }
    Ok(Report::solution_sheet(puzzle, &outcome, work.language))
}

#[pyfunction]
pub fn solution_sheet(py: Python, job: &Job, puzzle: &Puzzle) -> PyResult<String> {
    let report =
        job.run(py, Place::Aside, |work| each_family!(&puzzle.0, puzzle => sheet_of(puzzle, work)))?;
    Ok(report.render(Format::Html))
}

#[pyfunction]
pub fn homework(py: Python, job: &Job, puzzles: Vec<PyRef<Puzzle>>) -> PyResult<String> {
    macro_rules! if_all_are {
        ($($family:ident),+) => {$(
            let of_family = |puzzle: &PyRef<Puzzle>| if let OneOf::$family(one) = &puzzle.0 { Some(one.clone()) } else { None };
            if let Some(alike) = puzzles.iter().map(of_family).collect::<Option<Vec<_>>>() {
                let report = job.run(py, Place::Aside, |work| Report::homework(&alike, &work.solver, work.language))?;
                return Ok(report.render(Format::Html));
            }
        )+};
    }
    if_all_are!(Tiles, Multi, Blocks, Maze, Graph);
    Err(PyTypeError::new_err("homework takes puzzles of one family"))
}
