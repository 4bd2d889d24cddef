//! Requests in, events out: the one door for every front end.

mod blocks;
mod engine;
mod lab;
mod maze;
mod method;
mod report;
mod request;
mod tiles;
#[cfg(test)]
mod types;
mod view;

pub use engine::Engine;
pub(crate) use method::Method;
#[cfg(feature = "cli")]
pub(crate) use report::Status;
pub(crate) use report::{Number, Report};
use request::Recipe;
pub(crate) use request::Request;
use view::{Caption, Choice, Inspection, LevelCard};

use crate::base::message::{Language, Message};
use crate::lab::Studied;
use crate::solver::JobError;
use crate::solver::Solver;

/// What a family tells the front ends, besides its rules.
pub(crate) trait Reported: Studied {
    /// Says why the goal is out of reach.
    fn explain_unsolvable(&self, _report: &mut Report) {}

    /// Says why this solver proves nothing here, where a user would not guess it.
    fn caveat(&self, _solver: &Solver) -> Option<Message> {
        None
    }

    /// Adds what can be told about the puzzle without searching.
    fn inspect(&self, inspection: &mut Inspection, language: Language);

    /// What a player can do in `state`, which was reached by `last` from the state beside it.
    fn choices(&self, state: &Self::State, last: Option<(&Self::State, &Self::Move)>) -> Vec<Choice>;

    /// A move in words.
    fn caption(&self, before: &Self::State, step: &Self::Move, language: Language) -> Caption;

    /// The built-in puzzles.
    fn levels(_language: Language) -> Vec<LevelCard> {
        Vec::new()
    }

    /// A new puzzle with this one's goal and rules.
    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError>;
}
