//! A game of any family, with its moves as text.

use std::sync::Mutex;

use huarong::play::Hint;
use huarong::report::Record;
use huarong::{JobError, blocks, graph, maze, tiles};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::family::{Family, OneOf, each_family};
use crate::job::{Job, Place, Work, lock};
use crate::json;
use crate::puzzle::Puzzle;

type AnyGame = OneOf<
    huarong::Game<tiles::Puzzle>,
    huarong::Game<tiles::MultiPuzzle>,
    huarong::Game<blocks::Puzzle>,
    huarong::Game<maze::Puzzle>,
    huarong::Game<graph::Puzzle>,
>;
/// The status, the move, the cost that is left, and whether that is proved least.
type Advice = (&'static str, Option<String>, Option<f64>, bool);
/// The distances, each mistake's number and better move, the best moves, and whether all that is proved.
type WrittenReview = (Vec<f64>, Vec<(usize, Option<String>)>, Vec<String>, bool);

fn written<P: Family>(game: &huarong::Game<P>) -> Vec<String> {
    game.written_moves().into_iter().map(String::from).collect()
}

fn position<'py, P: Family>(py: Python<'py>, game: &huarong::Game<P>) -> PyResult<Bound<'py, PyAny>> {
    P::to_python(py, &game.position())
}

fn hint<P: Family>(game: &huarong::Game<P>, work: &Work) -> Result<Advice, JobError> {
    Ok(match game.hint(&work.solver)? {
        Hint::Play { next, cost_left, optimal, .. } => {
            ("play", Some(game.remainder().write_move(&next)), Some(cost_left), optimal)
        }
        Hint::Solved => ("solved", None, Some(0.0), true),
        Hint::Unsolvable => ("unsolvable", None, None, true),
    })
}

fn review<P: Family>(game: &huarong::Game<P>, work: &Work) -> Result<WrittenReview, JobError> {
    let review = game.review(&work.solver)?;
    // A move is written from where it is played, so the game is walked on to each mistake in turn.
    let mut rest = game.puzzle().clone();
    let mut played = 0;
    let mut mistakes = Vec::new();
    for mistake in &review.mistakes {
        let before = mistake.number - 1;
        rest = huarong::Game::with_moves(rest, game.moves()[played..before].to_vec())?.remainder();
        played = before;
        mistakes.push((mistake.number, mistake.better.as_ref().map(|better| rest.write_move(better))));
    }
    let best = written(&huarong::Game::with_moves(game.puzzle().clone(), review.best)?);
    Ok((review.distances, mistakes, best, review.exact))
}

#[pyclass(frozen, module = "huarong._native")]
pub struct Game(Mutex<AnyGame>);

impl Game {
    /// A copy, so that no lock is held while the interpreter is released or called.
    fn now(&self) -> AnyGame {
        lock(&self.0).clone()
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(pickled: &str) -> PyResult<Self> {
        json::read(pickled).map(Mutex::new).map(Self)
    }

    fn __getnewargs__(&self) -> (String,) {
        (json::write(&*lock(&self.0)),)
    }

    #[staticmethod]
    fn of(puzzle: &Puzzle) -> Self {
        Self(Mutex::new(each_family!(map &puzzle.0, puzzle => huarong::Game::new(puzzle.clone()))))
    }

    fn copy(&self) -> Self {
        Self(Mutex::new(self.now()))
    }

    fn remainder(&self) -> Puzzle {
        Puzzle(each_family!(map &*lock(&self.0), game => game.remainder()))
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let here: AnyGame = each_family!(map &*lock(&self.0), game => huarong::Game::new(game.remainder()));
        each_family!(&here, game => position(py, game))
    }

    fn moves(&self) -> Vec<String> {
        each_family!(&*lock(&self.0), game => written(game))
    }

    fn cost(&self) -> f64 {
        each_family!(&*lock(&self.0), game => game.cost())
    }

    fn is_solved(&self) -> bool {
        each_family!(&*lock(&self.0), game => game.is_solved())
    }

    fn record(&self) -> String {
        json::write(&each_family!(&*lock(&self.0), game => Record::of_game(game)))
    }

    fn legal_moves(&self) -> Vec<String> {
        each_family!(&*lock(&self.0), game => {
            let here = game.remainder();
            game.legal_moves().iter().map(|next| here.write_move(next)).collect()
        })
    }

    fn push(&self, moves: &str, lang: &str) -> PyResult<()> {
        let pushed = each_family!(&mut *lock(&self.0), game => game.push_written(moves));
        pushed.raise(errors::language(lang)?)
    }

    fn undo(&self) -> Option<String> {
        each_family!(&mut *lock(&self.0), game => game.undo().map(|last| game.remainder().write_move(&last)))
    }

    fn hint(&self, py: Python, job: &Job) -> PyResult<Advice> {
        let now = self.now();
        job.run(py, Place::Aside, |work| each_family!(&now, game => hint(game, work)))
    }

    fn review(&self, py: Python, job: &Job) -> PyResult<WrittenReview> {
        let now = self.now();
        job.run(py, Place::Aside, |work| each_family!(&now, game => review(game, work)))
    }
}
