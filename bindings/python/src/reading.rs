//! Puzzles from text and files, and from seeds.

use std::collections::HashMap;

use huarong::camera::Corners;
use huarong::{AnyPuzzle, Error, Language, Reading, Size, blocks, graph, maze, tiles};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::{self, Raise, choice};
use crate::grid::{Cell, flipped};
use crate::job::{Job, Place};
use crate::json;
use crate::puzzle::Puzzle;

/// The puzzle, the form that it was read as, and the notes.
type Read = (Puzzle, String, Vec<String>);

pub fn size((rows, columns): (usize, usize)) -> Size {
    Size::new(columns, rows)
}

fn finish<P>(
    reading: Result<Reading<P>, Error>,
    family: fn(P) -> AnyPuzzle,
    language: Language,
) -> PyResult<Read> {
    let Reading { puzzle, notes, format, .. } = reading.raise(language)?;
    Ok((Puzzle(family(puzzle)), format.into(), notes.iter().map(|note| note.text(language)).collect()))
}

#[pyfunction]
#[pyo3(signature = (
    source, *, goal = None, shape = None, corners = None, multi = false, notation = None, format = None,
    encoding = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_tiles(
    py: Python,
    source: &[u8],
    goal: Option<&str>,
    shape: Option<(usize, usize)>,
    corners: Option<&str>,
    multi: bool,
    notation: Option<&str>,
    format: Option<&str>,
    encoding: Option<&str>,
    lang: &str,
) -> PyResult<Read> {
    use tiles::ReadOptions;
    let language = errors::language(lang)?;
    let mut options = goal.into_iter().fold(ReadOptions::new(), ReadOptions::goal);
    options = shape.map(size).into_iter().fold(options, ReadOptions::size);
    options.corners = corners.map(str::parse).transpose().raise(language)?;
    options = choice(notation, language)?.into_iter().fold(options, ReadOptions::notation);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    if multi {
        return finish(py.detach(|| tiles::MultiPuzzle::read(source, &options)), AnyPuzzle::Multi, language);
    }
    finish(py.detach(|| tiles::Puzzle::read(source, &options)), AnyPuzzle::Tiles, language)
}

#[pyfunction]
#[pyo3(signature = (
    source, *, goal = None, shape = None, corners = None, metric = None, lanes = None, legend = None, format = None,
    encoding = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_blocks(
    py: Python,
    source: &[u8],
    goal: Option<&str>,
    shape: Option<(usize, usize)>,
    corners: Option<&str>,
    metric: Option<&str>,
    lanes: Option<bool>,
    legend: Option<&str>,
    format: Option<&str>,
    encoding: Option<&str>,
    lang: &str,
) -> PyResult<Read> {
    use blocks::ReadOptions;
    let language = errors::language(lang)?;
    let mut options = goal.into_iter().fold(ReadOptions::new(), ReadOptions::goal);
    options.size = shape.map(size);
    options.corners = corners.map(str::parse).transpose().raise(language)?;
    options = choice(metric, language)?.into_iter().fold(options, ReadOptions::metric);
    options = lanes.into_iter().fold(options, ReadOptions::lanes);
    options = legend.into_iter().fold(options, ReadOptions::legend);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    finish(py.detach(|| blocks::Puzzle::read(source, &options)), AnyPuzzle::Blocks, language)
}

#[pyfunction]
#[pyo3(signature = (
    source, *, start = None, goal = None, goals = None, diagonals = None, wall = None, rooms = false, corners = None,
    legend = None, labels = None, format = None, encoding = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_maze(
    py: Python,
    source: &[u8],
    start: Option<Cell>,
    goal: Option<Cell>,
    goals: Option<&str>,
    diagonals: Option<&str>,
    wall: Option<u8>,
    rooms: bool,
    corners: Option<&str>,
    legend: Option<&str>,
    labels: Option<&str>,
    format: Option<&str>,
    encoding: Option<&str>,
    lang: &str,
) -> PyResult<Read> {
    use maze::ReadOptions;
    let language = errors::language(lang)?;
    let mut options =
        start.map(flipped).into_iter().fold(ReadOptions::new().rooms(rooms), ReadOptions::start);
    options = goal.map(flipped).into_iter().fold(options, ReadOptions::goal);
    options = choice(goals, language)?.into_iter().fold(options, ReadOptions::goals);
    options = choice(diagonals, language)?.into_iter().fold(options, ReadOptions::diagonals);
    options = choice(labels, language)?.into_iter().fold(options, ReadOptions::labels);
    options.corners = corners.map(str::parse::<Corners>).transpose().raise(language)?;
    options = wall.into_iter().fold(options, ReadOptions::wall);
    options = legend.into_iter().fold(options, ReadOptions::legend);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    finish(py.detach(|| maze::Puzzle::read(source, &options)), AnyPuzzle::Maze, language)
}

/// The options come as the JSON of `graph::ReadOptions`, apart from the format, which may be misspelt.
#[pyfunction]
pub fn read_graph(
    py: Python,
    source: &[u8],
    options: &str,
    format: Option<&str>,
    lang: &str,
) -> PyResult<Read> {
    let language = errors::language(lang)?;
    let mut options: graph::ReadOptions = json::read(options)?;
    if let Some(format) = choice(format, language)? {
        options = options.format(format);
    }
    finish(py.detach(|| graph::Puzzle::read(source, &options)), AnyPuzzle::Graph, language)
}

#[pyfunction]
pub fn find_cost(
    attributes: Vec<(String, bool)>,
    cost: Option<&str>,
    lang: &str,
) -> PyResult<Option<String>> {
    let attributes = Vec::from_iter(attributes.iter().map(|(name, is_numeric)| (name.as_str(), *is_numeric)));
    let options = graph::ReadOptions::new();
    let options = if let Some(name) = cost { options.cost(name) } else { options };
    Ok(options.find_cost(&attributes).raise(errors::language(lang)?)?.map(str::to_owned))
}

/// The attributes of `_graphs.Values`.
#[derive(FromPyObject)]
pub struct GraphValues {
    edges: Vec<(PyBackedStr, PyBackedStr, f64)>,
    is_directed: bool,
    cost_name: Option<String>,
    estimates: HashMap<String, f64>,
}

#[pyfunction]
pub fn build_graph(
    nodes: Vec<PyBackedStr>,
    values: GraphValues,
    options: &str,
    lang: &str,
) -> PyResult<Read> {
    let options = json::read(options)?;
    let build = || {
        let mut builder = graph::Builder::new();
        let add_edge = if values.is_directed { graph::Builder::one_way } else { graph::Builder::both_ways };
        nodes.iter().try_for_each(|name| builder.node(name).map(drop))?;
        values
            .edges
            .iter()
            .try_for_each(|(from, to, cost)| add_edge(&mut builder, from, to, *cost).map(drop))?;
        values.estimates.iter().try_for_each(|(name, &h)| builder.estimate(name, h).map(drop))?;
        if let Some(name) = &values.cost_name {
            builder.cost_name(name);
        }
        graph::Puzzle::from_builder(builder, &options)
    };
    finish(build(), AnyPuzzle::Graph, errors::language(lang)?)
}

#[pyfunction]
pub fn read_text(content: &[u8], lang: &str) -> PyResult<String> {
    Ok(huarong::read_text(content).raise(errors::language(lang)?)?.into_owned())
}

/// Each built-in layout's two names, and its par.
#[pyfunction]
pub fn levels() -> Vec<(&'static str, &'static str, Option<u32>)> {
    blocks::Level::all().iter().map(|level| (level.chinese_name(), level.latin_name(), level.par())).collect()
}

#[pyfunction]
pub fn new_layout(
    py: Python,
    job: &Job,
    extent: Option<(usize, usize)>,
    distance: Option<usize>,
    seed: u64,
) -> PyResult<Puzzle> {
    let made = job.run(py, Place::Aside, |work| {
        blocks::Generator::new(seed).of_size(extent.map(size), distance, work.job.solver())
    })?;
    Ok(Puzzle(AnyPuzzle::Blocks(made)))
}

#[pyfunction]
pub fn new_maze(
    py: Python,
    job: &Job,
    rooms: Option<(usize, usize)>,
    generator: Option<&str>,
    difficulty: Option<&str>,
    loops: f64,
    seed: u64,
) -> PyResult<Puzzle> {
    let mut recipe = maze::Recipe::default();
    recipe.difficulty = choice(difficulty, job.language())?;
    recipe.generator = choice(generator, job.language())?;
    recipe.rooms = rooms.map(size);
    recipe.loops = loops;
    let made = job.run(py, Place::Here, |work| recipe.maze(seed, work.job.limits()))?;
    Ok(Puzzle(AnyPuzzle::Maze(made)))
}
