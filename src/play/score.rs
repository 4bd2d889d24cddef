//! Credit for any answer, however far it gets.

use super::answer::{Attempt, read_answer};
use super::game::Game;
use super::hint::solve_for_game;
use super::rules::Puzzle;
use crate::base::error::Error;
use crate::base::named::named_enum;
use crate::search::{Limit, Verdict};
use crate::solver::{Settings, Solver};

named_enum! {
    /// How an answer ends.
    pub enum Ending {
        /// Every move is legal, and the last reaches the goal.
        Solved = "solved",
        /// Every move is legal, and the last ends elsewhere.
        Unfinished = "unfinished",
        /// A move cannot be played.
        Illegal = "illegal",
        /// Something in it is no move.
        Unreadable = "unreadable",
    }
}

/// An answer, played as far as it can be.
///
/// ```
/// use huarong::play::{Ending, Score};
/// use huarong::{Solver, tiles};
///
/// let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
/// let score = Score::of(&puzzle, "I think <answer>U U U L</answer>");
/// assert_eq!((score.ending, score.game.moves().len()), (Ending::Illegal, 2));
/// assert_eq!(score.game.cost_left(&Solver::new())?, Some(3.0));
/// # Ok::<(), huarong::JobError>(())
/// ```
#[non_exhaustive]
pub struct Score<P: Puzzle> {
    /// How it ends.
    pub ending: Ending,
    /// The legal moves that it begins with, counted as by [`Game::of_answer`].
    pub game: Game<P>,
    /// What is wrong with the next move.
    pub error: Option<Error>,
}

impl<P: Puzzle> Score<P> {
    /// Plays any text, which is read as by [`Game::replay`], up to its first fault.
    pub fn of(puzzle: &P, answer: &str) -> Self {
        let Attempt { moves, fault } = read_answer(puzzle, answer, P::MAX_MOVES);
        let game = Game::joining(puzzle, moves);
        let ending = match &fault {
            None if game.is_solved() => Ending::Solved,
            None => Ending::Unfinished,
            Some(fault) if fault.is_illegal => Ending::Illegal,
            Some(_) => Ending::Unreadable,
        };
        Self { ending, game, error: fault.map(Error::from) }
    }
}

impl<P: Puzzle> Game<P> {
    /// The proved cost from here to the goal, which is infinite if that is out of reach. It is `None` where the solver
    /// proves none. A proof for a large board can take days, so it is tried only under a limit on time or nodes.
    ///
    /// # Errors
    /// [`Limit::Cancelled`].
    pub fn cost_left(&self, solver: &Solver) -> Result<Option<f64>, Limit> {
        if self.is_solved() {
            return Ok(Some(0.0));
        }
        let Settings { limits, cache, .. } = solver.settings.clone();
        let insist_on_proof = limits.time.is_some() || limits.nodes.is_some();
        let settings = Settings { insist_on_proof, ..Settings::new(limits, cache) };
        match solve_for_game(&self.remainder(), &settings).map(|outcome| outcome.verdict) {
            Ok(Verdict::Solved(solution)) => Ok(solution.optimal.then_some(solution.cost)),
            Ok(Verdict::Unsolvable) => Ok(Some(f64::INFINITY)),
            Ok(Verdict::Stopped(Limit::Cancelled, _)) => Err(Limit::Cancelled),
            Ok(Verdict::Stopped(..)) | Err(_) => Ok(None),
        }
    }
}
