//! Reports to hand in and sheets to print, written to files.

use std::path::{Path, PathBuf};

use huarong::jobs::{Files, REPORT_ENDINGS, ReportOptions, file_ending};
use huarong::report::Report;
use huarong::{AnyPuzzle, Error, JobError, Solvable, match_family};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::guide::{NamedRuns, has_guide, read_runs};
use crate::job::{Job, Place, Work};
use crate::puzzle::Puzzle;
use crate::searches::{Subject, match_subject};
use crate::study::Study;

/// Every file is written through this, which is told of every file that the package reads.
pub static FILES: Files = Files::new();

const SHEET_ENDINGS: &[&str] = &["html"];

#[pyfunction]
pub fn protect(path: PathBuf) {
    FILES.protect(&path);
}

/// Makes a report and saves it. A file that must not be written is refused before the work.
fn save(
    py: Python,
    job: &Job,
    place: Place,
    (path, endings): (&Path, &[&'static str]),
    make: impl FnOnce(&Work) -> Result<Report, JobError> + Send,
) -> PyResult<()> {
    job.run(py, place, |work| {
        file_ending(path, endings)?;
        FILES.check_output(path)?;
        FILES.save_report(path, &make(work)?, work.job.limits())
    })
}

#[pyfunction]
pub fn report(py: Python, job: &Job, studies: Vec<PyRef<Study>>, path: PathBuf) -> PyResult<()> {
    let report = studies.iter().fold(Report::new(job.language()), |report, study| study.add_to(report));
    save(py, job, Place::Here, (&path, REPORT_ENDINGS), |_| Ok(report))
}

#[pyfunction]
pub fn coursework(
    py: Python,
    job: &Job,
    subject: Subject,
    runs: NamedRuns,
    contents: (Option<Vec<String>>, Option<usize>, Option<usize>),
    path: PathBuf,
) -> PyResult<()> {
    let (sections, steps, sample) = contents;
    let parse_all = |names: Vec<String>| names.iter().map(|name| name.parse()).collect::<Result<_, Error>>();
    let mut options = ReportOptions::default();
    options.sections = sections.map(parse_all).transpose().raise(job.language())?;
    options.steps = steps;
    options.sample = sample;
    save(py, job, subject.place(has_guide(&runs)), (&path, REPORT_ENDINGS), |work| {
        match_subject!(subject, job, work, |puzzle| {
            work.job.coursework(puzzle, &read_runs(puzzle, runs, job, work)?, &options)
        })
    })
}

#[pyfunction]
pub fn solution_sheet(py: Python, job: &Job, puzzle: &Puzzle, path: PathBuf) -> PyResult<()> {
    let make = |work: &Work| match_family!(&puzzle.0, AnyPuzzle(puzzle) => work.job.solution_sheet(puzzle));
    save(py, job, Place::Aside, (&path, SHEET_ENDINGS), make)
}

/// The puzzles, if they are all of the same family as the first.
fn all_like<'a, P>(_first: &P, puzzles: &'a [PyRef<Puzzle>]) -> PyResult<Vec<P>>
where
    P: Solvable + Clone + 'a,
    &'a P: TryFrom<&'a AnyPuzzle>,
{
    let alike: Option<_> = puzzles.iter().map(|puzzle| <&P>::try_from(&puzzle.0).ok().cloned()).collect();
    alike.ok_or_else(|| PyTypeError::new_err("homework takes puzzles of one family"))
}

#[pyfunction]
pub fn homework(py: Python, job: &Job, puzzles: Vec<PyRef<Puzzle>>, path: PathBuf) -> PyResult<()> {
    let Some(first) = puzzles.first() else {
        // The library says how many there must be.
        let none: [huarong::tiles::Puzzle; 0] = [];
        return Report::homework(&none, &huarong::Solver::new(), job.language())
            .map(drop)
            .raise(job.language());
    };
    match_family!(&first.0, AnyPuzzle(first) => {
        let puzzles = all_like(first, &puzzles)?;
        let make = |work: &Work| Report::homework(&puzzles, work.job.solver(), work.job.language());
        save(py, job, Place::Aside, (&path, SHEET_ENDINGS), make)
    })
}
