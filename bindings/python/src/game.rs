//! A game of any family, with its moves as text.

use std::sync::Mutex;

use huarong::play::Hint;
use huarong::report::Record;
use huarong::{AnyGame, JobError, Notate, match_family};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::family::Family;
use crate::job::{Job, Place, Work, lock};
use crate::json;
use crate::puzzle::Puzzle;

/// The status, the move, the cost that is left, and whether that is proved least.
type Advice = (&'static str, Option<String>, Option<f64>, bool);
/// The distances, each mistake's number and better move, the best moves, and whether all that is proved.
type WrittenReview = (Vec<f64>, Vec<(usize, Option<String>)>, Vec<String>, bool);

fn written<P: Family>(game: &huarong::Game<P>) -> Vec<String> {
    game.written_moves().into_iter().map(String::from).collect()
}

fn position<'py, P: Family>(py: Python<'py>, game: &huarong::Game<P>) -> PyResult<Bound<'py, PyAny>> {
    game.puzzle().converter()(py, &game.position())
}

fn hint<P: Family>(game: &huarong::Game<P>, work: &Work) -> Result<Advice, JobError> {
    Ok(match game.hint(work.job.solver())? {
        Hint::Play { next, cost_left, optimal, .. } => {
            ("play", Some(game.remainder().format_move(&next)), Some(cost_left), optimal)
        }
        Hint::Solved => ("solved", None, Some(0.0), true),
        Hint::Unsolvable => ("unsolvable", None, None, true),
    })
}

fn review<P: Family>(game: &huarong::Game<P>, work: &Work) -> Result<WrittenReview, JobError> {
    let review = game.review(work.job.solver())?;
    let mistakes = game.mistakes_in_place(&review).map(|(remainder, mistake)| {
        (mistake.number, mistake.better.as_ref().map(|better| remainder.format_move(better)))
    });
    let mistakes = mistakes.collect();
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
        Self(Mutex::new(AnyGame::new(puzzle.0.clone())))
    }

    fn copy(&self) -> Self {
        Self(Mutex::new(self.now()))
    }

    fn remainder(&self) -> Puzzle {
        Puzzle(lock(&self.0).remainder())
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let here = AnyGame::new(lock(&self.0).remainder());
        match_family!(&here, AnyGame(game) => position(py, game))
    }

    fn moves(&self) -> Vec<String> {
        match_family!(&*lock(&self.0), AnyGame(game) => written(game))
    }

    fn cost(&self) -> f64 {
        match_family!(&*lock(&self.0), AnyGame(game) => game.cost())
    }

    fn is_solved(&self) -> bool {
        match_family!(&*lock(&self.0), AnyGame(game) => game.is_solved())
    }

    fn record(&self) -> String {
        json::write(&match_family!(&*lock(&self.0), AnyGame(game) => Record::of_game(game)))
    }

    fn legal_moves(&self) -> Vec<String> {
        match_family!(&*lock(&self.0), AnyGame(game) => {
            let here = game.remainder();
            game.legal_moves().iter().map(|next| here.format_move(next)).collect()
        })
    }

    fn push(&self, moves: &str, lang: &str) -> PyResult<()> {
        let pushed = match_family!(&mut *lock(&self.0), AnyGame(game) => game.push_written(moves));
        pushed.raise(errors::language(lang)?)
    }

    fn undo(&self) -> Option<String> {
        match_family!(&mut *lock(&self.0), AnyGame(game) => game.undo().map(|last| game.remainder().format_move(&last)))
    }

    fn hint(&self, py: Python, job: &Job) -> PyResult<Advice> {
        let now = self.now();
        job.run(py, Place::Aside, |work| match_family!(&now, AnyGame(game) => hint(game, work)))
    }

    fn review(&self, py: Python, job: &Job) -> PyResult<WrittenReview> {
        let now = self.now();
        job.run(py, Place::Aside, |work| match_family!(&now, AnyGame(game) => review(game, work)))
    }
}
