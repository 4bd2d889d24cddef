//! What a family of puzzles provides. Solving, batches and the lab are written once, over this.

use super::{Draw, FamilyOption, Model, Notate, Settings};
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::search::{JobError, Meter, Outcome};

/// What a [`Solver`](crate::Solver) and a [`Lab`](crate::lab::Lab) take: a puzzle of any family, a problem of
/// your own that implements [`Describe`](crate::lab::Describe), or either of them under your own
/// [`Heuristic`](crate::lab::Heuristic).
///
/// It has two associated types. `P::SolutionMove` is what a solution lists: a family's move, or your problem's
/// action. `P::Position` is what a heuristic is given: a family's plain data, or your problem's state.
pub trait Solvable: Family {}

impl<F: Family> Solvable for F {}

/// How a family is searched. It cannot be named outside the crate.
#[doc(hidden)]
pub trait Family: Notate + Draw + Sized {
    type Model<'a>: Model<Position = Self::Position, SolutionMove = Self::SolutionMove>
    where
        Self: 'a;

    /// The key of the family's name, which its options carry too.
    const FAMILY: &'static str;
    /// Its options that one run of a comparison can turn on.
    const SWITCHES: &'static [FamilyOption] = &[];
    /// Whether the textbook searches try its moves in the settings' order of directions.
    const MOVES_HAVE_DIRECTIONS: bool = true;
    /// Whether it comes with its caller's heuristic, which only a textbook search would use.
    const IS_GUIDED: bool = false;
    /// The nodes that `solve_tuned` gets through in a few seconds.
    const FEW_SECONDS_OF_NODES: u64 = 20_000_000;

    /// The name of an argument that shows, with no search, that the goal is out of reach.
    fn unsolvable_reason(&self) -> Option<&'static str> {
        None
    }

    /// The keys that a result gains when the goal is out of reach.
    fn unsolvable_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// Why these settings prove nothing here, where a user would not guess it.
    fn caveat(&self, _settings: &Settings) -> Option<Message> {
        None
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Self::SolutionMove>, Error>;

    /// The positions along a proved shortest way from one that is connected to the start. A family gives this if
    /// its moves cost 1, and its tuned solver is far quicker than any search that keeps its states.
    /// `farther` is a neighbour that no way within the limit on depth goes through.
    fn optimal_path_from(
        &self,
        _from: &Self::Position,
        _farther: Option<&Self::Position>,
        _settings: &Settings,
    ) -> Option<Result<Outcome<Self::Position>, Error>> {
        None
    }

    /// The puzzle under these conventions. The tables of its heuristic are loaded only if `tables` is given,
    /// which then governs that work.
    fn model(&self, settings: &Settings, tables: Option<&Meter>) -> Result<Self::Model<'_>, JobError>;

    /// The runs to compare when none are named.
    fn usual_runs(&self, settings: &Settings) -> Vec<&'static str>;

    /// Refuses a puzzle whose states are known to be too many to try them all.
    fn check_auditable(&self) -> Result<(), Error> {
        Ok(())
    }

    /// The depths to sample at, or none if the family cannot draw a puzzle of a given depth.
    fn sample_depths(&self) -> Vec<usize> {
        Vec::new()
    }

    /// `count` seeded puzzles like this one that are exactly `depth` moves from the goal.
    fn draw_samples(
        &self,
        _depth: usize,
        _count: usize,
        _seed: u64,
        _settings: &Settings,
    ) -> Result<Vec<Self>, JobError> {
        Err(error!(Unsupported, "lab.no-samples").into())
    }
}
