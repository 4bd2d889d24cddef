//! What a family adds in order to be played. Solving and the lab need none of it.

use std::fmt::Debug;
use std::hash::Hash;

use crate::base::error::{Error, ErrorCode, error};
use crate::base::message::{Language, Message};
use crate::search::{JobError, Limits, Outcome};
use crate::solver::{Family, Settings};

/// A start and a goal that can be played, in one of the families of this crate. It is sealed: for a problem of
/// your own, implement [`search::Problem`](crate::search::Problem).
pub trait Puzzle: Rules<SolutionMove = <Self as Puzzle>::Move> {
    /// What a player plays, and a solution lists.
    type Move: Clone + Debug + PartialEq + Send + Sync;
}

/// How a move counts after the one before it.
#[derive(Clone, Debug, PartialEq)]
pub enum Join<M> {
    /// As a move of its own.
    Separate,
    /// The two are this one move.
    Merged(M),
    /// It takes the other back, so neither counts.
    Cancelled,
}

/// Why a text of moves was refused.
#[doc(hidden)]
pub struct BadMove {
    pub(crate) error: Error,
    /// Whether it is a move that cannot be played, and not a word that is no move.
    pub(crate) is_illegal: bool,
}

impl BadMove {
    pub(crate) fn illegal(error: Error) -> Self {
        Self { error, is_illegal: true }
    }

    pub(crate) fn unreadable(error: Error) -> Self {
        Self { error, is_illegal: false }
    }

    /// For a list of states, in which only a step between two of them is an `illegal-move`.
    pub(crate) fn in_list(error: Error) -> Self {
        Self { is_illegal: error.code() == ErrorCode::IllegalMove, error }
    }
}

impl From<BadMove> for Error {
    fn from(bad_move: BadMove) -> Self {
        bad_move.error
    }
}

/// Some moves with one aim that a person can keep in mind.
pub struct Stage<R: Rules> {
    /// What the stage is for.
    pub aim: Message,
    /// Why it is done in this way.
    pub reasons: Vec<Message>,
    /// Its moves.
    pub moves: Vec<R::SolutionMove>,
    pub(crate) end: R::State,
    /// The pieces that the aim is about, each with its cell. With none, the aim is the whole position at its end.
    pub targets: Vec<(String, usize)>,
    /// The cells that are done with, and that no later stage touches.
    pub finished: Vec<usize>,
}

impl<R: Rules> Stage<R> {
    /// What is left of `puzzle`, which this is a stage of, at the end of the stage.
    pub fn remainder(&self, puzzle: &R) -> R {
        puzzle.starting_at(self.end.clone())
    }
}

/// It cannot be named outside the crate.
#[doc(hidden)]
pub trait Rules: Family + Clone + Send + Sync {
    /// A position in the compact form that the rules work on.
    type State: Clone + Eq + Hash + Send + Sync;

    fn initial(&self) -> Self::State;

    /// The same puzzle, begun somewhere else.
    fn starting_at(&self, state: Self::State) -> Self;

    fn is_goal(&self, state: &Self::State) -> bool;

    fn position(&self, state: &Self::State) -> Self::Position;

    fn format_state(&self, state: &Self::State) -> String;

    fn legal_moves(&self, state: &Self::State) -> Vec<Self::SolutionMove>;

    /// Refuses a move that cannot be played. `number` is its place in the game, from 1.
    fn check_move(&self, state: &Self::State, next: &Self::SolutionMove, number: usize) -> Result<(), Error>;

    /// Plays a legal move, and gives its cost.
    fn play(&self, state: &mut Self::State, next: &Self::SolutionMove) -> f64;

    /// Undoes the move that led to `state`, and gives what it cost.
    fn take_back(&self, state: &mut Self::State, last: &Self::SolutionMove) -> f64;

    /// How the legal move `next` counts in the `state` that `last` led to.
    fn join(
        &self,
        _state: &Self::State,
        _last: &Self::SolutionMove,
        _next: &Self::SolutionMove,
    ) -> Join<Self::SolutionMove> {
        Join::Separate
    }

    /// Reads moves that are played from the start into an empty list, up to the first that cannot be read or played.
    fn read_moves_into(
        &self,
        text: &str,
        max: usize,
        moves: &mut Vec<Self::SolutionMove>,
    ) -> Result<(), BadMove>;

    /// The same, for a caller that has no use for the moves before a fault.
    fn read_moves(&self, text: &str, max: usize) -> Result<Vec<Self::SolutionMove>, Error> {
        let mut moves = Vec::new();
        self.read_moves_into(text, max, &mut moves)?;
        Ok(moves)
    }

    /// Says so if these moves would reach the goal when read in another way.
    fn other_reading(&self, _text: &str) -> Option<Message> {
        None
    }

    /// Whether it can be taught: by a method of its own, or else by milestones along a shortest solution.
    const IS_COACHED: bool = false;

    /// The next stage of the method that people use, from a solvable state that is not the goal.
    fn stage_by_hand(&self, _state: &Self::State, _limits: &Limits) -> Option<Result<Stage<Self>, JobError>> {
        None
    }

    /// What the piece that a move moves is called, in a family whose pieces have names.
    fn name_of_moved(&self, _played: &Self::SolutionMove, _language: Language) -> Option<String> {
        None
    }

    /// Whether a move moves a piece that the goal is about.
    fn moves_goal_piece(&self, _played: &Self::SolutionMove) -> bool {
        false
    }

    /// The most moves that a text may stand for: far more than any game has, and at most 64 MB of them.
    const MAX_MOVES: usize;

    /// As `solve_tuned`, for one of many questions about one game, so that it pays to keep what is learnt.
    fn solve_for_game(&self, settings: &Settings) -> Result<Outcome<Self::SolutionMove>, Error> {
        self.solve_tuned(settings)
    }
}

/// Refuses the move with this number, from 1, if a text may stand for only `most`.
#[inline]
pub(crate) fn check_count(number: usize, most: usize) -> Result<(), BadMove> {
    if number > most {
        Err(BadMove::unreadable(error!(TooLarge, "moves.too-many", most = most)))
    } else {
        Ok(())
    }
}
