//! What a family tells the page, besides what the library knows.

use huarong::{Error, Game, JobError, Language, Puzzle, Readable, Solver};
use serde::Serialize;

use super::command::Recipe;
use super::view::{Caption, Choice, Inspection, LevelCard};

/// A family that the page can read, play, solve and study.
pub(super) trait PageFamily: PageGame + Readable {
    /// Its own keys of an inspection.
    type Details: Serialize;

    /// Refuses, unread, a small file that would unpack to more than the page can show.
    fn check_packed(_bytes: &[u8]) -> Result<(), Error> {
        Ok(())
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

/// A family's moves, as a player makes them and reads them.
pub(super) trait PageGame: Puzzle {
    /// What a player can do now with one gesture.
    fn choices(game: &Game<Self>) -> Vec<Choice>;

    /// A move in words.
    fn caption(&self, before: &Self::Position, played: &Self::Move, language: Language) -> Caption;
}
