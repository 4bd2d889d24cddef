//! What a family of puzzles provides. Solving, playing and the lab are written once, over this.

use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::Hash;

use crate::base::error::Error;
use crate::base::message::Message;
use crate::search::{Meter, Outcome, Problem};
use crate::solver::Solver;

/// A start and a goal in one of the families of this crate. It is sealed: for a problem of your own,
/// implement [`search::Problem`](crate::search::Problem).
pub trait Puzzle: Family<Step = <Self as Puzzle>::Move> {
    /// One move of a solution.
    type Move: Clone + Debug + PartialEq + Send + Sync;
}

/// A puzzle with what was assumed to read it.
pub struct Reading<P> {
    pub puzzle: P,
    pub notes: Vec<Message>,
}

/// The rules, notation and solvers of a family. It cannot be named outside the crate.
#[doc(hidden)]
pub trait Family: Clone + Send + Sync + Sized {
    /// A position.
    type State: Clone + Eq + Hash + Send + Sync;
    /// A move.
    type Step: Clone + Debug + PartialEq + Send + Sync;
    /// The options that say how to read a text.
    type Setup: Sync;
    /// The puzzle as the textbook searches see it.
    type Model<'a>: Model<Step = Self::Step>
    where
        Self: 'a;

    /// The longest text that can be a puzzle.
    const MOST_BYTES: usize = 1 << 20;

    /// Whether `solve_tuned` also answers for jump point search.
    const JUMPS: bool = false;

    fn read(bytes: &[u8], setup: &Self::Setup) -> Result<Reading<Self>, Error>;

    /// Reads one line of a batch.
    fn read_line(bytes: &[u8], setup: &Self::Setup) -> Result<Reading<Self>, Error> {
        Self::read(bytes, setup)
    }

    fn initial(&self) -> Self::State;

    /// The same puzzle, begun somewhere else.
    fn starting_at(&self, state: Self::State) -> Self;

    fn is_goal(&self, state: &Self::State) -> bool;

    fn write_state(&self, state: &Self::State) -> String;

    fn write_goal(&self) -> String;

    /// Plays a move that is legal in `state`, and gives its cost.
    fn play(&self, state: &mut Self::State, step: &Self::Step) -> f64;

    /// Reads moves that are played from the start, refusing the first that cannot be read or played.
    fn read_steps(&self, text: &str) -> Result<Vec<Self::Step>, Error>;

    /// Writes moves that are played from the start.
    fn write_steps(&self, steps: &[Self::Step]) -> Vec<Cow<'static, str>>;

    /// The name of an argument that shows, with no search, that the goal is out of reach.
    fn quick_refutation(&self) -> Option<&'static str> {
        None
    }

    fn solve_tuned(&self, solver: &Solver) -> Result<Outcome<Self::Step>, Error>;

    /// As `solve_tuned`, for one of many questions about one game, so that it pays to keep what is learnt.
    fn advise(&self, solver: &Solver) -> Result<Outcome<Self::Step>, Error> {
        self.solve_tuned(solver)
    }

    /// The puzzle under the solver's heuristic and conventions. `meter` governs any table that it needs.
    fn model(&self, solver: &Solver, meter: &Meter) -> Result<Self::Model<'_>, JobError>;
}

/// A [`Problem`] whose states and solutions can be written in its family's terms.
#[doc(hidden)]
pub trait Model: Problem<Action: PartialEq> {
    type Step;

    fn heuristic_name(&self) -> Cow<'static, str>;

    fn write_state(&self, state: &Self::State) -> String;

    /// The value of each term of the heuristic.
    fn terms(&self, state: &Self::State) -> Vec<(&'static str, f64)>;

    /// Each piece's share of the heuristic's first term, where it is a sum over pieces.
    fn shares(&self, _state: &Self::State) -> Vec<(String, f64)> {
        Vec::new()
    }

    fn steps(&self, actions: Vec<Self::Action>) -> Vec<Self::Step>;
}

/// Why a job gave no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum JobError {
    /// The request cannot be met.
    Refused(Error),
    /// A limit ended the job.
    Stopped(crate::search::Limit),
}

impl From<Error> for JobError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<crate::search::Limit> for JobError {
    fn from(limit: crate::search::Limit) -> Self {
        Self::Stopped(limit)
    }
}

impl std::fmt::Display for JobError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Refused(error) => std::fmt::Display::fmt(error, formatter),
            Self::Stopped(limit) => write!(formatter, "stopped by a limit: {limit}"),
        }
    }
}

impl std::error::Error for JobError {}
