//! A puzzle of any family: solved and studied, under the user's own heuristic or not.

use std::sync::Arc;

use huarong::lab::{Heuristic, Lab, Run};
use huarong::maze::Picture;
use huarong::report::Record;
use huarong::search::Guarantee;
use huarong::{Game, JobError, Language, Solvable, blocks, maze, tiles};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::{self, Raise};
use crate::family::{AnyPuzzle, Family, OneOf, each_family};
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
            each_family!(&$self.0, puzzle => match $own {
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

fn solve<P: Solvable>(puzzle: &P, work: &Work) -> Result<String, JobError> {
    let outcome = work.solver.solve(puzzle)?;
    Ok(json::write(&Record::of_search(puzzle, &work.solver, &outcome, work.language)))
}

fn trace<P>(puzzle: &P, steps: usize, work: &Work) -> Result<(String, Study), JobError>
where
    P: Solvable<SolutionMove: Serialize>,
{
    let trace = Lab::new(puzzle, &work.solver).recorded_steps(steps).trace()?;
    let record = Record::of_search(puzzle, &work.solver, &trace.outcome, work.language);
    Ok((json::write(&record), Study::of(Findings::Trace, &trace)))
}

/// Each row's label, result and effective branching factor.
type Rows = Vec<(String, String, Option<f64>)>;

/// Each run's text, and any heuristic of the user's that guides it.
pub type Runs = Vec<(String, Option<Own>)>;

/// The runs that were named, or the usual ones.
pub fn read_runs<P: Family>(
    lab: &Lab<P>,
    runs: Option<Runs>,
    job: &Job,
    work: &Work,
) -> Result<Vec<Run<P>>, huarong::Error> {
    let read = |(text, own): (String, Option<Own>)| {
        let guides = own.map(|own| heuristic::<P>(own, job.guarantee, work));
        Ok(guides.iter().fold(lab.run(&text)?, Run::guided_by))
    };
    runs.map_or_else(|| lab.usual_runs(), |runs| runs.into_iter().map(read).collect())
}

pub fn place_for(runs: Option<&Runs>) -> Place {
    if runs.into_iter().flatten().any(|(_, own)| own.is_some()) { Place::Here } else { Place::Aside }
}

fn compare<P: Family>(
    puzzle: &P,
    runs: Option<Runs>,
    job: &Job,
    work: &Work,
) -> Result<(Rows, Study), JobError> {
    let lab = Lab::new(puzzle, &work.solver);
    let runs = read_runs(&lab, runs, job, work)?;
    let comparison = lab.compare(&runs)?;
    let rows = comparison.rows.iter().map(|row| {
        let record = Record::of_search(puzzle, &work.solver, &row.outcome, work.language);
        (row.run.clone(), json::write(&record), row.branching)
    });
    Ok((rows.collect(), Study::of(Findings::Comparison, &comparison)))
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
            OneOf::Tiles(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a board of tiles in the single-tile metric")),
        }
    }

    pub fn blocks(&self) -> PyResult<&blocks::Puzzle> {
        match &self.0 {
            OneOf::Blocks(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a layout of blocks")),
        }
    }

    pub fn maze(&self) -> PyResult<&maze::Puzzle> {
        match &self.0 {
            OneOf::Maze(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a maze")),
        }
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
        match self.0 {
            OneOf::Tiles(_) | OneOf::Multi(_) => "tiles",
            OneOf::Blocks(_) => "blocks",
            OneOf::Maze(_) => "maze",
            OneOf::Graph(_) => "graph",
        }
    }

    #[getter]
    fn shape(&self) -> (usize, usize) {
        let size = match &self.0 {
            OneOf::Tiles(puzzle) => puzzle.start().size(),
            OneOf::Multi(puzzle) => puzzle.single().start().size(),
            OneOf::Blocks(puzzle) => puzzle.start().size(),
            OneOf::Maze(puzzle) => puzzle.size(),
            OneOf::Graph(puzzle) => return (puzzle.graph().nodes().len(), puzzle.graph().nodes().len()),
        };
        (size.height, size.width)
    }

    /// Its start, its goal and its rules, as a result has them.
    fn describe(&self) -> String {
        json::write(&each_family!(&self.0, puzzle => Record::of_game(&Game::new(puzzle.clone()))))
    }

    /// A graph's outline as JSON, and the same in words.
    fn outline(&self, lang: &str) -> PyResult<(String, String)> {
        let OneOf::Graph(puzzle) = &self.0 else { return Err(PyTypeError::new_err("not a graph")) };
        Ok((json::write(&puzzle.graph().outline()), puzzle.summary().text(errors::language(lang)?)))
    }

    fn states<'py>(&self, py: Python<'py>, moves: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
        each_family!(&self.0, puzzle => states(py, puzzle, moves))
    }

    /// A maze or a graph with these moves on it, as SVG.
    fn picture(&self, moves: &str) -> PyResult<Option<String>> {
        if let OneOf::Graph(graph) = &self.0 {
            return Ok(graph.to_svg(Game::replay(graph, moves).raise(Language::English)?.moves()));
        }
        let OneOf::Maze(maze) = &self.0 else { return Ok(None) };
        let game = Game::replay(maze, moves).raise(Language::English)?;
        let mut svg = Vec::new();
        Picture::new(maze, game.moves()).raise(Language::English)?.write_svg(&mut svg)?;
        Ok(Some(String::from_utf8(svg)?))
    }

    fn solve(&self, py: Python, job: &Job, own: Option<Own>) -> PyResult<String> {
        guided!(self, py, job, own, |puzzle, work| solve(puzzle, work))
    }

    fn trace(&self, py: Python, job: &Job, own: Option<Own>, steps: usize) -> PyResult<(String, Study)> {
        guided!(self, py, job, own, |puzzle, work| trace(puzzle, steps, work))
    }

    fn audit(&self, py: Python, job: &Job, own: Option<Own>) -> PyResult<(String, Study)> {
        let audit = guided!(self, py, job, own, |puzzle, work| Lab::new(puzzle, &work.solver).audit())?;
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
        let grade = guided!(self, py, job, own, |puzzle, work| Lab::new(puzzle, &work.solver)
            .grade_with_columns(expansions, columns))?;
        Ok(json::write(&grade.to_json(job.language)))
    }

    fn grade_count(&self, py: Python, job: &Job, own: Option<Own>, expanded: u64) -> PyResult<String> {
        let claim =
            guided!(self, py, job, own, |puzzle, work| Lab::new(puzzle, &work.solver).grade_count(expanded))?;
        Ok(json::write(&claim))
    }

    fn check(&self, py: Python, job: &Job, moves: &str) -> PyResult<String> {
        job.run(py, Place::Aside, |work| each_family!(&self.0, puzzle => {
            let game = Game::replay(puzzle, moves)?;
            Ok(json::write(&game.mark(&work.solver)?.iter().fold(Record::of_game(&game), Record::with_mark)))
        }))
    }

    fn compare(&self, py: Python, job: &Job, runs: Option<Runs>) -> PyResult<(Rows, Study)> {
        job.run(
            py,
            place_for(runs.as_ref()),
            |work| each_family!(&self.0, puzzle => compare(puzzle, runs, job, work)),
        )
    }
}
