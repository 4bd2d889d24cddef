//! One piece of a proof, and its result.

use serde::{Deserialize, Serialize};

use crate::base::error::error;
use crate::base::geometry::Direction;
use crate::search::{JobError, Meter, Stats};
use crate::solver::Solver;
use crate::tiles::Puzzle;
use crate::tiles::pattern::{Database, Explored, Lookup, MAX_CELLS, NodeBudget, Plan};

/// As many moves as a node of the search records.
const MAX_PREFIX_LENGTH: usize = 32;
/// No board that has tables is this far from its goal.
const MAX_BOUND: u32 = 500;

/// Moves of the blank as letters.
pub(super) fn write_moves(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

/// The moves, if each is a letter and can be played in turn from the start.
pub(super) fn read_moves(puzzle: &Puzzle, letters: &str) -> Option<Vec<Direction>> {
    let mut blank = puzzle.start().blank();
    let read = |letter| {
        let direction = Direction::from_letter(letter)?;
        blank = puzzle.start().size().neighbour(blank, direction)?;
        Some(direction)
    };
    letters.chars().map(read).collect()
}

/// A part of a [`Proof`](super::Proof): some prefixes of moves, to search below for a solution of one length.
/// It serialises, and runs anywhere on one thread. The machines of one proof need the same release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub(super) number: u64,
    pub(super) puzzle: Puzzle,
    pub(super) bound: u32,
    pub(super) withheld: u32,
    pub(super) prefixes: Vec<String>,
    /// After about this many expansions, the rest is handed back.
    pub(super) nodes: u64,
}

/// The result of a [`Piece`], to give to [`Proof::record`](super::Proof::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The piece, without its prefixes.
    pub(super) piece: Piece,
    /// The tables' name, and their lower bound for the start.
    pub(super) heuristic: String,
    pub(super) estimate: u32,
    pub(super) solution: Option<String>,
    /// The prefixes that are still to be searched below.
    pub(super) left: Vec<String>,
    pub(super) stats: Stats,
}

impl Piece {
    /// Its prefixes as moves. `None` if no proof could have made this piece.
    fn checked_prefixes(&self) -> Option<Vec<Vec<Direction>>> {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let parity = start.size().distance(start.blank(), goal.blank()) % 2;
        let is_possible = self.bound == 0 || self.bound <= MAX_BOUND && self.bound as usize % 2 == parity;
        let is_searchable = start.size().cells() <= MAX_CELLS && start != goal && start.reaches(goal);
        let fits =
            |prefix: &String| prefix.len() <= MAX_PREFIX_LENGTH.min((self.bound as usize).saturating_sub(1));
        let moves =
            self.prefixes.iter().map(|prefix| read_moves(&self.puzzle, prefix).filter(|_| fits(prefix)));
        moves.collect::<Option<_>>().filter(|_| is_possible && is_searchable)
    }

    /// Searches it, with the solver's tables and within its limits. The first piece loads or builds the tables.
    ///
    /// # Errors
    /// The limit that was met, or `bad-option` for a piece that no proof made.
    pub fn run(&self, solver: &Solver) -> Result<Finding, JobError> {
        let prefixes = self.checked_prefixes().ok_or_else(|| error!(BadOption, "proof.damaged-piece"))?;
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let meter = Meter::start(&solver.settings.limits);
        let plan = Plan::new(start.size(), goal.blank());
        let lookup = Lookup::new(Database::for_solving(plan, &solver.settings, &meter)?, plan, goal);
        let budget = NodeBudget { length: self.bound, withheld: self.withheld, nodes: self.nodes.max(1) };
        let mut stats = Stats::default();
        let (estimate, explored) = lookup.explore(start, &prefixes, budget, &mut stats, &meter)?;
        let (solution, left) = match explored {
            Explored::Solution(moves) => (Some(write_moves(&moves)), Vec::new()),
            Explored::Left(prefixes) => (None, prefixes.iter().map(|prefix| write_moves(prefix)).collect()),
        };
        Ok(Finding {
            piece: Self { prefixes: Vec::new(), puzzle: self.puzzle.clone(), ..*self },
            heuristic: lookup.name().to_owned(),
            estimate,
            solution,
            left,
            stats: meter.timed(stats),
        })
    }
}
