//! What a family tells the page, besides what the library knows.

use serde::Serialize;

use super::command::Recipe;
use super::reply::{CensusView, FieldView, PictureView};
use super::view::{Caption, Choice, Inspection, LevelCard};
use crate::base::error::{Error, error};
use crate::base::message::Language;
use crate::play::Puzzle;
use crate::play::game::Game;
use crate::search::JobError;
use crate::solver::{Readable, Solvable, Solver};

/// A family that the page can read, solve and study.
pub(super) trait PageFamily: Solvable + Readable {
    /// Its own keys of an inspection.
    type Details: Serialize;

    /// Refuses, unread, a small file that would unpack to more than the page can show.
    fn check_packed(_bytes: &[u8]) -> Result<(), Error> {
        Ok(())
    }

    /// Finds the puzzle in a picture and solves it there, with its ends near any `taps`.
    fn picture(
        _bytes: &[u8],
        _options: &Self::ReadOptions,
        _taps: [Option<(u16, u16)>; 2],
        _solver: &Solver,
        _language: Language,
    ) -> Result<PictureView, JobError> {
        Err(error!(Unsupported, "request.no-pictures").into())
    }

    /// The cost to go from every state, where the states are the cells of a map.
    fn field(&self, _solver: &Solver) -> Result<FieldView, JobError> {
        Err(error!(Unsupported, "request.no-field").into())
    }

    /// Every position that is connected to the start.
    fn census(&self, _solver: &Solver) -> Result<CensusView, JobError> {
        Err(error!(Unsupported, "request.no-census").into())
    }

    /// What can be told about the puzzle without searching. It may add to the common part too.
    fn inspect(&self, inspection: &mut Inspection, language: Language) -> Self::Details;

    /// The same puzzle begun at a state, given as a recording writes it.
    fn starting_at_written(&self, state: &str) -> Result<Self, Error>;

    /// The built-in puzzles.
    fn levels(_language: Language) -> Vec<LevelCard> {
        Vec::new()
    }

    /// A new puzzle with this one's goal and rules.
    fn generate(&self, recipe: &Recipe, solver: &Solver) -> Result<Self, JobError>;
}

/// A family that the page can also play.
pub(super) trait PageGame: PageFamily + Puzzle {
    /// What a player can do now with one gesture.
    fn choices(game: &Game<Self>) -> Vec<Choice>;

    /// A move in words.
    fn caption(&self, before: &Self::State, played: &Self::Move, language: Language) -> Caption;
}
