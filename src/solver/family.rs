//! What a family of puzzles provides. Solving, batches and the lab are written once, over this.

use std::borrow::Cow;

use super::{Diagram, FamilyOption, Model, Settings};
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::search::{Algorithm, JobError, Meter, Outcome};

/// What a [`Solver`](crate::Solver) and a [`Lab`](crate::lab::Lab) take: a puzzle of any family, a problem of
/// your own that implements [`Describe`](crate::lab::Describe), or either of them under your own
/// [`Heuristic`](crate::lab::Heuristic).
///
/// It has two associated types. `P::SolutionMove` is what a solution lists: a family's move, or your problem's
/// action. `P::Position` is what a heuristic is given: a family's plain data, or your problem's state.
pub trait Solvable: Family {}

impl<F: Family> Solvable for F {}

/// What an audit found among states that have names.
pub struct Flaws<'a> {
    /// Each state's name and h.
    pub estimates: &'a [(String, f64)],
    /// The states whose h is above their distance.
    pub overestimated: Vec<&'a str>,
    /// The ends of each move that lowers h by more than it costs.
    pub inconsistent: Vec<[&'a str; 2]>,
}

/// The notation and solvers of a family. It cannot be named outside the crate.
#[doc(hidden)]
pub trait Family: Sized {
    /// Where things stand, as plain data.
    type Position: Clone;
    /// One move of a solution. [`Puzzle`](crate::Puzzle) has the name `Move` for it.
    type SolutionMove: Clone;
    type Model<'a>: Model<Position = Self::Position, SolutionMove = Self::SolutionMove>
    where
        Self: 'a;

    /// The key of the family's name, which its options carry too.
    const FAMILY: &'static str;
    /// Its options that one run of a comparison can turn on.
    const SWITCHES: &'static [FamilyOption] = &[];
    /// The algorithms, besides `auto`, that `solve_tuned` answers for.
    const OWN_ALGORITHMS: &'static [Algorithm] = &[];
    /// Whether the textbook searches try its moves in the settings' order of directions.
    const MOVES_HAVE_DIRECTIONS: bool = true;
    /// Whether it comes with its caller's heuristic, which only a textbook search would use.
    const IS_GUIDED: bool = false;
    /// The nodes that `solve_tuned` gets through in a few seconds.
    const FEW_SECONDS_OF_NODES: u64 = 20_000_000;

    fn write_start(&self) -> String;

    fn write_goal(&self) -> String;

    /// Writes moves that are played from the start.
    fn write_solution(&self, moves: &[Self::SolutionMove]) -> Vec<Cow<'static, str>>;

    /// The start, then the goal.
    fn draw_ends(&self) -> [Diagram; 2];

    /// The name of an argument that shows, with no search, that the goal is out of reach.
    fn refutation(&self) -> Option<&'static str> {
        None
    }

    /// The rules that it is played under, as keys of a result, so that the result reads back as this puzzle.
    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// The keys that a result gains when the goal is out of reach.
    fn refutation_facts(&self) -> serde_json::Map<String, serde_json::Value> {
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
    fn shortcut(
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

    /// How its states and moves are written.
    fn notation_key(&self) -> Vec<Message> {
        Vec::new()
    }

    /// What a report's reader must know: the notation, and any proof that needs no search.
    fn glossary(&self) -> Vec<Message> {
        self.notation_key()
    }

    /// A text that only this puzzle has, among those of one generator.
    fn identity(&self) -> String {
        self.write_start()
    }

    /// The puzzle and a solution as SVG, where a state's diagram is no picture of it.
    fn illustrate(&self, _moves: &[Self::SolutionMove]) -> Option<String> {
        None
    }

    /// As `illustrate`, in black and white for a sheet of paper.
    fn illustrate_for_print(&self, moves: &[Self::SolutionMove]) -> Option<String> {
        self.illustrate(moves)
    }

    /// As `illustrate`, with the way drawn as it is walked.
    fn illustrate_moving(&self, _moves: &[Self::SolutionMove]) -> Option<String> {
        None
    }

    /// The puzzle as SVG, with what an audit found marked on it.
    fn illustrate_flaws(&self, _flaws: &Flaws) -> Option<String> {
        None
    }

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
        Err(refuse!(Unsupported, "lab.no-samples").into())
    }
}
