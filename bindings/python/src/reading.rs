//! Puzzles from text and files, and from seeds.

use std::collections::HashMap;
use std::path::PathBuf;

use huarong::camera::Corners;
use huarong::lab::DistanceRange;
use huarong::{AnyPuzzle, Error, Language, Readable, Reading, Size, blocks, graph, maze, tiles};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;

use crate::errors::{self, Raise, choice};
use crate::job::{Job, Place};
use crate::json;
use crate::puzzle::Puzzle;

/// The puzzle, the form that it was read as, the notes, and as JSON any search that the file asks for.
type Read = (Puzzle, String, Vec<String>, Option<String>);

/// The least and the greatest distance of new puzzles.
pub type Distances = Option<(usize, usize)>;

pub fn distance_range(distances: Distances, seed: u64) -> Result<Option<DistanceRange>, Error> {
    distances.map(|(least, most)| DistanceRange::new(least..=most, seed)).transpose()
}

pub fn size((rows, columns): (usize, usize)) -> Size {
    Size::new(columns, rows)
}

fn finish<P>(
    reading: Result<Reading<P>, Error>,
    family: fn(P) -> AnyPuzzle,
    language: Language,
) -> PyResult<Read> {
    let Reading { puzzle, notes, format, search, .. } = reading.raise(language)?;
    let notes = notes.iter().map(|note| note.text(language)).collect();
    Ok((Puzzle(family(puzzle)), format.into(), notes, search.as_ref().map(json::write)))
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
    cells = None, legend = None, labels = None, format = None, encoding = None, diagonal_cost = None, radius = None,
    world = false, closest = false, picture = None, lang = "en",
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn read_maze(
    py: Python,
    source: &[u8],
    start: Option<String>,
    goal: Option<String>,
    goals: Option<&str>,
    diagonals: Option<&str>,
    wall: Option<u8>,
    rooms: bool,
    corners: Option<&str>,
    cells: Option<&str>,
    legend: Option<&str>,
    labels: Option<&str>,
    format: Option<&str>,
    encoding: Option<&str>,
    diagonal_cost: Option<f64>,
    radius: Option<f64>,
    world: bool,
    closest: bool,
    picture: Option<Vec<u8>>,
    lang: &str,
) -> PyResult<Read> {
    use maze::ReadOptions;
    let language = errors::language(lang)?;
    let mut options = ReadOptions::new().rooms(rooms);
    options.cells = choice(cells, language)?;
    options.from = start;
    options.to = goal;
    options.diagonal_cost = diagonal_cost;
    options.radius = radius;
    options.world = world;
    options.allows_wall_goal = closest;
    options.has_tuples = true;
    options = picture.into_iter().fold(options, maze::Puzzle::with_named_file);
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

/// The picture that a ROS map names.
#[pyfunction]
pub fn named_picture(source: &[u8]) -> Option<PathBuf> {
    maze::Puzzle::named_file(source)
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
    places: HashMap<String, (f64, f64)>,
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
        values.places.iter().try_for_each(|(name, &(x, y))| builder.place(name, x, y).map(drop))?;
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
    distances: Distances,
    seed: u64,
) -> PyResult<Puzzle> {
    let made = job.run(py, Place::Aside, |work| {
        let mut distances = distance_range(distances, seed)?;
        if let Some(distances) = &distances {
            blocks::Generator::check_distance(extent.map(size), distances.farthest())?;
        }
        let distance = distances.as_mut().map(DistanceRange::draw);
        blocks::Generator::new(seed).of_size(extent.map(size), distance, work.job.solver())
    })?;
    Ok(Puzzle(AnyPuzzle::Blocks(made)))
}

/// A maze's rooms, generator and difficulty, and the share of its dead ends that are opened.
pub type MazeRecipe = (Option<(usize, usize)>, Option<String>, Option<String>, f64);

pub fn maze_recipe(
    (rooms, generator, difficulty, loops): MazeRecipe,
    language: Language,
) -> PyResult<maze::Recipe> {
    let mut recipe = maze::Recipe::default();
    recipe.difficulty = choice(difficulty.as_deref(), language)?;
    recipe.generator = choice(generator.as_deref(), language)?;
    recipe.rooms = rooms.map(size);
    recipe.loops = loops;
    Ok(recipe)
}

#[pyfunction]
pub fn new_maze(py: Python, job: &Job, recipe: MazeRecipe, seed: u64) -> PyResult<Puzzle> {
    let recipe = maze_recipe(recipe, job.language())?;
    let made = job.run(py, Place::Here, |work| recipe.maze(seed, work.job.limits()))?;
    Ok(Puzzle(AnyPuzzle::Maze(made)))
}
