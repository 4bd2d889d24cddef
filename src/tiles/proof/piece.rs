//! One piece of a proof, and its result.

use serde::{Deserialize, Serialize};

use super::chores::{Choice, Chore, Guide, MAX_SAMPLE_WIDTH};
use crate::base::geometry::Direction;
use crate::search::Stats;
use crate::tiles::pattern::{MAX_CELLS, RECORDED_MOVES, Selection};
use crate::tiles::{Board, Puzzle};

/// No board that has tables is this far from its goal.
const MAX_BOUND: u32 = 500;

/// Moves of the blank as letters.
pub(super) fn write_moves(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}

/// The moves, if each is a letter and can be played in turn.
pub(super) fn read_moves(board: &Board, letters: &str) -> Option<Vec<Direction>> {
    let mut blank = board.blank();
    let read = |letter| {
        let direction = Direction::from_letter(letter)?;
        blank = board.size().neighbour(blank, direction)?;
        Some(direction)
    };
    letters.chars().map(read).collect()
}

/// The boards that a search runs from and to.
pub(super) fn ends(puzzle: &Puzzle, is_backward: bool) -> [&Board; 2] {
    if is_backward { [puzzle.goal(), puzzle.start()] } else { [puzzle.start(), puzzle.goal()] }
}

/// A part of a [`Proof`](super::Proof). Most are some prefixes of moves, to search below for a solution of one length.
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
    #[serde(default)]
    pub(super) guide: Guide,
    /// What it does instead of searching.
    pub(super) chore: Option<Chore>,
}

/// The result of a [`Piece`], to give to [`Proof::record`](super::Proof::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The piece, without its prefixes.
    pub(super) piece: Piece,
    /// The tables' name, and their lower bound for the start.
    pub(super) heuristic: String,
    pub(super) estimate: u32,
    /// It is a shortest one, unless a beam found it.
    pub(super) solution: Option<String>,
    /// The prefixes that are still to be searched below.
    pub(super) left: Vec<String>,
    pub(super) selection: Option<Selection>,
    pub(super) stats: Stats,
}

impl Piece {
    /// Whether a proof could have made it, apart from its prefixes.
    pub(super) fn is_possible(&self) -> bool {
        let (start, goal) = (self.puzzle.start(), self.puzzle.goal());
        let parity = start.size().distance(start.blank(), goal.blank()) % 2;
        let is_length = |length: u32| length <= MAX_BOUND && length as usize % 2 == parity;
        let is_chore_possible = match self.chore {
            Some(Chore::Select(Choice { length, width, .. })) => {
                is_length(length) && (1..=MAX_SAMPLE_WIDTH).contains(&width)
            }
            _ => true,
        };
        let is_searchable = start.size().cells() <= MAX_CELLS && start != goal && start.reaches(goal);
        (self.bound == 0 || is_length(self.bound)) && is_chore_possible && is_searchable
    }

    /// Its prefixes as moves. `None` if no proof could have made them.
    pub(super) fn read_prefixes(&self) -> Option<Vec<Vec<Direction>>> {
        let [from, _] = ends(&self.puzzle, self.guide.is_backward);
        let max_length = RECORDED_MOVES.min(self.bound as usize);
        self.prefixes
            .iter()
            .map(|prefix| read_moves(from, prefix).filter(|moves| moves.len() <= max_length))
            .collect()
    }

    /// A result that tells nothing yet.
    pub(super) fn blank_finding(&self) -> Finding {
        Finding {
            piece: Self { prefixes: Vec::new(), puzzle: self.puzzle.clone(), ..*self },
            heuristic: String::new(),
            estimate: 0,
            solution: None,
            left: Vec::new(),
            selection: None,
            stats: Stats::default(),
        }
    }
}
