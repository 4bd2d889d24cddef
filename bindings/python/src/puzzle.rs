//! A puzzle of any family: solved and studied, under the user's own heuristic or not.

use std::ops::ControlFlow;
use std::sync::Arc;

use huarong::jobs::{Checks, Runs, Submission};
use huarong::lab::Heuristic;
use huarong::maze::Picture;
use huarong::report::Record;
use huarong::search::Guarantee;
use huarong::{AnyPuzzle, Game, JobError, Language, Solvable, blocks, match_family, maze, tiles};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::{self, Raise};
use crate::family::Family;
use crate::job::{Job, Place, Work};
use crate::json;
use crate::study::{Findings, Study};

/// A heuristic of the user's: its name, and the function.
type Own = (String, Py<PyAny>);

fn heuristic<P: Family>((name, function): Own, guarantee: Guarantee, work: &Work) -> Heuristic<P::Position> {
    let caller = Arc::clone(&work.caller);
    let estimate = move |position: &P::Position| {
        let value = caller.call(|py| function.call1(py, (P::to_python(py, position)?,))?.extract(py));
        // After an exception, this ends the search at once.
        value.unwrap_or(f64::NAN)
    };
    Heuristic::new(&name, estimate).vouch(guarantee)
}

fn heuristic_for<P: Family>(_puzzle: &P, own: Own, job: &Job, work: &Work) -> Heuristic<P::Position> {
    heuristic::<P>(own, job.guarantee, work)
}

/// Evaluates an expression on the puzzle, or on the puzzle under the user's heuristic if there is one.
macro_rules! guided {
    ($self:ident, $py:ident, $job:ident, $own:ident, |$subject:ident, $work:ident| $body:expr) => {
        $job.run($py, if $own.is_some() { Place::Here } else { Place::Aside }, |$work| {
            match_family!(&$self.0, AnyPuzzle(puzzle) => match $own {
                Some(own) => {
                    let heuristic = heuristic_for(puzzle, own, $job, $work);
                    let $subject = &heuristic.guide(puzzle);
                    $body
                }
                None => {
                    let $subject = puzzle;
                    $body
                }
            })
        })
    };
}

fn trace<P>(puzzle: &P, steps: usize, work: &Work) -> Result<(String, Study), JobError>
where
    P: Solvable<SolutionMove: Serialize>,
{
    let trace = work.job.lab(puzzle).recorded_steps(steps).trace()?;
    let record = work.job.record(puzzle, &trace.outcome);
    Ok((json::write(&record), Study::of(Findings::Trace, &trace)))
}

/// Each run's text, and any heuristic of the user's that guides it.
pub type NamedRuns = Vec<(String, Option<Own>)>;

pub fn read_runs<P: Family>(
    puzzle: &P,
    runs: NamedRuns,
    job: &Job,
    work: &Work,
) -> Result<Runs<P>, huarong::Error> {
    let guide = |own| heuristic::<P>(own, job.guarantee, work);
    work.job.guided_runs(puzzle, &Vec::from_iter(runs.into_iter().map(|(text, own)| (text, own.map(guide)))))
}

pub fn place_for(runs: &NamedRuns) -> Place {
    if runs.iter().any(|(_, own)| own.is_some()) { Place::Here } else { Place::Aside }
}

/// The record of each row as JSON, and the comparison.
fn compare<P: Family>(
    puzzle: &P,
    runs: NamedRuns,
    job: &Job,
    work: &Work,
) -> Result<(String, Study), JobError> {
    let compared =
        work.job.compare(puzzle, &read_runs(puzzle, runs, job, work)?, |_| ControlFlow::Continue(()))?;
    Ok((json::write(&compared.records), Study::of(Findings::Comparison, &compared.comparison)))
}

fn states<'py, P: Family>(py: Python<'py>, puzzle: &P, moves: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let game = Game::replay(puzzle, moves).raise(Language::English)?;
    game.positions().map(|position| P::to_python(py, &position)).collect()
}

#[pyclass(frozen, eq, module = "huarong._native")]
#[derive(PartialEq)]
pub struct Puzzle(pub AnyPuzzle);

impl Puzzle {
    pub fn tiles(&self) -> PyResult<&tiles::Puzzle> {
        match &self.0 {
            AnyPuzzle::Tiles(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a board of tiles in the single-tile metric")),
        }
    }

    pub fn blocks(&self) -> PyResult<&blocks::Puzzle> {
        match &self.0 {
            AnyPuzzle::Blocks(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a layout of blocks")),
        }
    }

    pub fn maze(&self) -> PyResult<&maze::Puzzle> {
        match &self.0 {
            AnyPuzzle::Maze(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a maze")),
        }
    }

    fn grade_submission(
        &self,
        py: Python,
        job: &Job,
        own: Option<Own>,
        submission: Submission,
    ) -> PyResult<String> {
        let graded = guided!(self, py, job, own, |puzzle, work| work.job.grade(puzzle, &[], submission))?;
        Ok(json::write(&graded.json))
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(pickled: &str) -> PyResult<Self> {
        json::read(pickled).map(Self)
    }

    fn __getnewargs__(&self) -> (String,) {
        (json::write(&self.0),)
    }

    #[getter]
    fn family(&self) -> &'static str {
        self.0.family()
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = match &self.0 {
            AnyPuzzle::Tiles(puzzle) => puzzle.start().size(),
            AnyPuzzle::Multi(puzzle) => puzzle.single().start().size(),
            AnyPuzzle::Blocks(puzzle) => puzzle.start().size(),
            AnyPuzzle::Maze(puzzle) => puzzle.size(),
            AnyPuzzle::Graph(puzzle) => return (puzzle.graph().nodes().len(), puzzle.graph().nodes().len()),
        };
        (size.height, size.width)
    }

    /// Its start, its goal and its rules, as a result has them.
    fn describe(&self) -> String {
        json::write(&match_family!(&self.0, AnyPuzzle(puzzle) => Record::of_game(&Game::new(puzzle.clone()))))
    }

    /// A graph's outline as JSON, and the same in words.
    fn outline(&self, lang: &str) -> PyResult<(String, String)> {
        let AnyPuzzle::Graph(puzzle) = &self.0 else { return Err(PyTypeError::new_err("not a graph")) };
        Ok((json::write(&puzzle.graph().outline()), puzzle.summary().text(errors::language(lang)?)))
    }

    fn states<'py>(&self, py: Python<'py>, moves: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
        match_family!(&self.0, AnyPuzzle(puzzle) => states(py, puzzle, moves))
    }

    /// A maze or a graph with these moves on it, as SVG.
    fn picture(&self, moves: &str) -> PyResult<Option<String>> {
        if let AnyPuzzle::Graph(graph) = &self.0 {
            return Ok(graph.to_svg(Game::replay(graph, moves).raise(Language::English)?.moves()));
        }
        let AnyPuzzle::Maze(maze) = &self.0 else { return Ok(None) };
        let game = Game::replay(maze, moves).raise(Language::English)?;
        let mut svg = Vec::new();
        Picture::new(maze, game.moves()).raise(Language::English)?.write_svg(&mut svg)?;
        Ok(Some(String::from_utf8(svg)?))
    }

    fn solve(&self, py: Python, job: &Job, own: Option<Own>) -> PyResult<String> {
        guided!(self, py, job, own, |puzzle, work| Ok(json::write(&work.job.solve(puzzle)?.record)))
    }

    fn trace(&self, py: Python, job: &Job, own: Option<Own>, steps: usize) -> PyResult<(String, Study)> {
        guided!(self, py, job, own, |puzzle, work| trace(puzzle, steps, work))
    }

    fn audit(&self, py: Python, job: &Job, own: Option<Own>) -> PyResult<(String, Study)> {
        let audit = guided!(self, py, job, own, |puzzle, work| work.job.lab(puzzle).audit())?;
        Ok((json::write(&audit), Study(Findings::Audit(Box::new(audit)))))
    }

    fn grade(
        &self,
        py: Python,
        job: &Job,
        own: Option<Own>,
        expansions: &str,
        columns: Option<&str>,
    ) -> PyResult<String> {
        self.grade_submission(py, job, own, Submission::Expansions { text: expansions, columns })
    }

    fn grade_count(&self, py: Python, job: &Job, own: Option<Own>, expanded: u64) -> PyResult<String> {
        self.grade_submission(py, job, own, Submission::Count(expanded))
    }

    fn check(&self, py: Python, job: &Job, moves: &str) -> PyResult<String> {
        let mut checks = Checks::default();
        checks.mark = true;
        job.run(py, Place::Aside, |work| {
            let record =
                match_family!(&self.0, AnyPuzzle(puzzle) => work.job.check(puzzle, moves, checks)?.record);
            match record.limit {
                Some(limit) => Err(limit.into()),
                None => Ok(json::write(&record)),
            }
        })
    }

    fn compare(&self, py: Python, job: &Job, runs: NamedRuns) -> PyResult<(String, Study)> {
        let place = place_for(&runs);
        job.run(
            py,
            place,
            |work| match_family!(&self.0, AnyPuzzle(puzzle) => compare(puzzle, runs, job, work)),
        )
    }
}
