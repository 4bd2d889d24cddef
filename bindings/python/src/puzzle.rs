//! A puzzle of any family: described, drawn, and held against an answer.

use huarong::jobs::{Checks, PathForms, Route, RouteOptions};
use huarong::maze::Picture;
use huarong::report::Record;
use huarong::{AnyPuzzle, Game, Language, blocks, graph, match_family, maze, tiles};
use numpy::PyArray2;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::family::Family;
use crate::found::path_array;
use crate::job::{Job, Place};
use crate::json;

fn states<'py, P: Family>(py: Python<'py>, puzzle: &P, moves: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let game = Game::replay(puzzle, moves).raise(Language::English)?;
    game.positions().map(|position| puzzle.converter()(py, &position)).collect()
}

fn goals<'py, P: Family>(py: Python<'py>, puzzle: &P) -> PyResult<Vec<Bound<'py, PyAny>>> {
    puzzle.goal_positions().iter().map(|goal| puzzle.converter()(py, goal)).collect()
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

    pub fn graph(&self) -> PyResult<&graph::Puzzle> {
        match &self.0 {
            AnyPuzzle::Graph(puzzle) => Ok(puzzle),
            _ => Err(PyTypeError::new_err("not a graph")),
        }
    }

    pub fn maze(&self) -> PyResult<&maze::Puzzle> {
        match &self.0 {
            AnyPuzzle::Maze(puzzle) => Ok(puzzle),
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
        self.0.family()
    }

    #[getter]
    fn is_multi(&self) -> bool {
        matches!(self.0, AnyPuzzle::Multi(_))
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
        let puzzle = self.graph()?;
        Ok((json::write(&puzzle.graph().outline()), puzzle.summary().text(errors::language(lang)?)))
    }

    /// The names of a graph's nodes.
    fn nodes(&self) -> PyResult<Vec<&str>> {
        Ok(self.graph()?.graph().nodes().iter().map(AsRef::as_ref).collect())
    }

    /// The same graph, with other ends.
    fn between(&self, start: &str, goals: Vec<String>, lang: &str) -> PyResult<Self> {
        let puzzle = self.graph()?.graph().query(start, &goals).raise(errors::language(lang)?)?;
        Ok(Self(AnyPuzzle::Graph(puzzle)))
    }

    /// Whether a maze's places are in metres.
    #[getter]
    fn has_world(&self) -> bool {
        self.maze().is_ok_and(|maze| maze.map().world().is_some())
    }

    /// The result for a maze, and the cells of its path.
    fn route<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        closest: bool,
        any_angle: bool,
    ) -> PyResult<(String, Option<Bound<'py, PyArray2<isize>>>)> {
        let maze = self.maze()?;
        let mut options = RouteOptions::default();
        options.closest = closest;
        options.any_angle = any_angle;
        let Route { outcome, record, .. } = job.run(py, Place::Here, |work| work.job.route(maze, options))?;
        let solution = outcome.as_ref().and_then(|outcome| outcome.solution());
        Ok((json::write(&record), solution.map(|solution| path_array(py, maze.start(), &solution.moves))))
    }

    fn states<'py>(&self, py: Python<'py>, moves: &str) -> PyResult<Vec<Bound<'py, PyAny>>> {
        match_family!(&self.0, AnyPuzzle(puzzle) => states(py, puzzle, moves))
    }

    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        match_family!(&self.0, AnyPuzzle(puzzle) => goals(py, puzzle))
    }

    /// How a maze's cells are written, if that was chosen.
    #[getter]
    fn cells(&self) -> Option<&'static str> {
        self.maze().ok()?.map().chosen_cells().map(maze::Cells::name)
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

    fn score(&self, py: Python, job: &Job, answer: &str) -> PyResult<String> {
        job.run(py, Place::Aside, |work| {
            Ok(json::write(&match_family!(&self.0, AnyPuzzle(puzzle) => work.job.score(puzzle, answer)?)))
        })
    }

    /// The record of these moves in a maze, with their triples, their points of the compass, and up to `max_paths`.
    fn paths(
        &self,
        py: Python,
        job: &Job,
        moves: Option<&str>,
        max_paths: Option<usize>,
    ) -> PyResult<String> {
        let maze = self.maze()?;
        let mut forms = PathForms::default();
        forms.triples = true;
        forms.compass = true;
        forms.max_paths = max_paths;
        job.run(py, Place::Here, |work| {
            let game = Game::replay(maze, moves.unwrap_or_default())?;
            let mut record = Record::of_game(&game);
            work.job.add_paths(maze, moves.map(|_| game.moves()), forms, &mut record)?;
            Ok(json::write(&record))
        })
    }
}
