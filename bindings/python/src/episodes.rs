//! Episodes for reinforcement learning, with their states as flat arrays.

use std::sync::Mutex;

use huarong::{AnyPuzzle, blocks, maze, play, tiles};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::job::{Job, Place, lock};
use crate::puzzle::Puzzle;
use crate::reading::{Distances, MazeRecipe, distance_range, maze_recipe, size};

enum AnyEpisodes {
    Tiles(play::Episodes<tiles::Puzzle>),
    Blocks(play::Episodes<blocks::Puzzle>),
    Maze(play::Episodes<maze::Puzzle>),
}

macro_rules! match_episodes {
    ($self:ident, $episodes:ident => $body:expr) => {
        match &mut *lock(&$self.0) {
            AnyEpisodes::Tiles($episodes) => $body,
            AnyEpisodes::Blocks($episodes) => $body,
            AnyEpisodes::Maze($episodes) => $body,
        }
    };
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

/// The lock is taken only while the interpreter is released, since a job that holds it may call back.
#[pyclass(frozen, module = "huarong._native")]
pub struct Episodes(Mutex<AnyEpisodes>);

#[pymethods]
impl Episodes {
    /// `specimen` is any puzzle with the goal that is wanted.
    #[staticmethod]
    fn tiles(job: &Job, specimen: &Puzzle, distances: Distances, seed: u64) -> PyResult<Self> {
        let distances = distance_range(distances, seed).raise(job.language())?;
        let goal = specimen.tiles()?.goal().clone();
        Ok(Self(Mutex::new(AnyEpisodes::Tiles(tiles::Puzzle::episodes(goal, distances, seed)))))
    }

    #[staticmethod]
    fn blocks(job: &Job, shape: (usize, usize), distances: Distances, seed: u64) -> PyResult<Self> {
        let distances = distance_range(distances, seed).raise(job.language())?;
        Ok(Self(Mutex::new(AnyEpisodes::Blocks(blocks::Puzzle::episodes(size(shape), distances, seed)))))
    }

    #[staticmethod]
    fn maze(job: &Job, recipe: MazeRecipe, distances: Distances, seed: u64) -> PyResult<Self> {
        let distances = distance_range(distances, seed).raise(job.language())?;
        let recipe = maze_recipe(recipe, job.language())?;
        Ok(Self(Mutex::new(AnyEpisodes::Maze(maze::Puzzle::episodes(recipe, distances, seed)))))
    }

    fn reset(&self, py: Python, job: &Job, count: usize, max_steps: Option<usize>) -> PyResult<()> {
        job.run(
            py,
            Place::Here,
            |work| match_episodes!(self, episodes => episodes.reset(count, max_steps, work.job.solver())),
        )
    }

    /// The rewards, and whether each episode is terminated, and whether it is truncated.
    fn step<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        actions: PyReadonlyArray1<i64>,
        restarts: bool,
    ) -> PyResult<(Array<'py, f64>, Array<'py, bool>, Array<'py, bool>)> {
        let actions = actions.as_array().to_vec();
        let transitions = job.run(
            py,
            Place::Here,
            |work| match_episodes!(self, episodes => episodes.step(&actions, restarts, work.job.solver())),
        )?;
        Ok((
            PyArray1::from_iter(py, transitions.iter().map(|transition| transition.reward)),
            PyArray1::from_iter(py, transitions.iter().map(|transition| transition.is_terminated)),
            PyArray1::from_iter(py, transitions.iter().map(|transition| transition.is_truncated)),
        ))
    }

    /// The observations, and the masks of legal actions.
    fn observe<'py>(&self, py: Python<'py>) -> (Array<'py, i16>, Array<'py, bool>) {
        let (cells, masks) =
            py.detach(|| match_episodes!(self, episodes => (episodes.observations(), episodes.masks())));
        (cells.into_pyarray(py), masks.into_pyarray(py))
    }

    /// A distance that is not proved is -1.
    fn distances<'py>(&self, py: Python<'py>, job: &Job) -> PyResult<Array<'py, i64>> {
        let distances = job.run(
            py,
            Place::Here,
            |work| match_episodes!(self, episodes => episodes.distances(work.job.solver())),
        )?;
        Ok(PyArray1::from_iter(
            py,
            distances.iter().map(|distance| distance.map_or(-1, |moves| moves as i64)),
        ))
    }

    fn remainders(&self, py: Python) -> Vec<Puzzle> {
        py.detach(|| match_episodes!(self, episodes => episodes.remainders().map(AnyPuzzle::from).map(Puzzle).collect()))
    }
}
