//! Puzzles from text and files, and from seeds.

use huarong::{Error, Language, Reading, Size, blocks, graph, maze, tiles};
use pyo3::prelude::*;

use crate::errors::{self, Raise, choice};
use crate::family::{AnyPuzzle, OneOf};
use crate::grid::{Cell, flipped};
use crate::job::{Job, Place};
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
    source, *, goal = None, shape = None, multi = false, notation = None, format = None, encoding = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_tiles(
    source: &[u8],
    goal: Option<&str>,
    shape: Option<(usize, usize)>,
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
    options = choice(notation, language)?.into_iter().fold(options, ReadOptions::notation);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    if multi {
        return finish(tiles::MultiPuzzle::read(source, &options), OneOf::Multi, language);
    }
    finish(tiles::Puzzle::read(source, &options), OneOf::Tiles, language)
}

#[pyfunction]
#[pyo3(signature = (
    source, *, goal = None, metric = None, lanes = None, legend = None, format = None, encoding = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_blocks(
    source: &[u8],
    goal: Option<&str>,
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
    options = choice(metric, language)?.into_iter().fold(options, ReadOptions::metric);
    options = lanes.into_iter().fold(options, ReadOptions::lanes);
    options = legend.into_iter().fold(options, ReadOptions::legend);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    finish(blocks::Puzzle::read(source, &options), OneOf::Blocks, language)
}

#[pyfunction]
#[pyo3(signature = (
    source, *, start = None, goal = None, goals = None, diagonals = None, wall = None, rooms = false, legend = None,
    format = None, encoding = None, lang = "en",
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
    legend: Option<&str>,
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
    options = wall.into_iter().fold(options, ReadOptions::wall);
    options = legend.into_iter().fold(options, ReadOptions::legend);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    finish(py.detach(|| maze::Puzzle::read(source, &options)), OneOf::Maze, language)
}

#[pyfunction]
#[pyo3(signature = (
    source, *, start = None, goals = Vec::new(), directed = false, any_start = false, format = None, encoding = None,
    lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_graph(
    py: Python,
    source: &[u8],
    start: Option<&str>,
    goals: Vec<String>,
    directed: bool,
    any_start: bool,
    format: Option<&str>,
    encoding: Option<&str>,
    lang: &str,
) -> PyResult<Read> {
    use graph::ReadOptions;
    let language = errors::language(lang)?;
    let mut options = ReadOptions::new().directed(directed).any_start(any_start);
    options = start.into_iter().fold(options, ReadOptions::from);
    options = goals.iter().map(String::as_str).fold(options, ReadOptions::to);
    options = choice(format, language)?.into_iter().fold(options, ReadOptions::format);
    options = encoding.into_iter().fold(options, ReadOptions::encoding);
    finish(py.detach(|| graph::Puzzle::read(source, &options)), OneOf::Graph, language)
}

/// Each built-in layout's two names, and its par.
#[pyfunction]
pub fn levels() -> Vec<(&'static str, &'static str, Option<u32>)> {
    blocks::Level::all().iter().map(|level| (level.chinese_name(), level.latin_name(), level.par())).collect()
}

#[pyfunction]
pub fn new_layout(py: Python, job: &Job, distance: Option<usize>, seed: u64) -> PyResult<Puzzle> {
    let made =
        job.run(py, Place::Aside, |work| blocks::Generator::new(seed).layout(distance, &work.solver))?;
    Ok(Puzzle(OneOf::Blocks(made)))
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
    let usual = (maze::Generator::default(), Size::new(15, 10));
    let (usual_generator, usual_rooms) =
        choice(difficulty, job.language)?.map_or(usual, maze::Difficulty::recipe);
    let generator = choice(generator, job.language)?.unwrap_or(usual_generator);
    let made = job.run(py, Place::Here, |work| {
        generator.maze(rooms.map_or(usual_rooms, size), loops, seed, &work.limits)
    })?;
    Ok(Puzzle(OneOf::Maze(made)))
}
