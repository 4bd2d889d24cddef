//! A start and a goal, as a member of the families.

use std::borrow::Cow;

use super::model::TileModel;
use super::read::{Setup, read_numbered, read_puzzle};
use super::{Board, Notation, tuned};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Direction;
#[cfg(feature = "engine")]
use crate::base::message::{Message, message};
use crate::input::decode;
use crate::search::{Meter, Outcome};
use crate::solver::Solver;
use crate::solver::{Family, JobError, Reading};

/// A start and a goal of one size. A move is the [`Direction`] that the blank goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Board,
    notation: Notation,
}

impl Puzzle {
    /// The puzzle of turning `start` into `goal`.
    ///
    /// # Errors
    /// If they differ in size.
    pub fn new(start: Board, goal: Board) -> Result<Self, Error> {
        if start.size() != goal.size() {
            return Err(refuse!(
                SizeMismatch,
                "tiles.size-differs",
                size = goal.size(),
                wanted = start.size()
            ));
        }
        Ok(Self { start, goal, notation: Notation::Blank })
    }

    /// Reads and writes moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation, ..self }
    }

    #[cfg(feature = "engine")]
    pub(crate) fn written_as(&self) -> Notation {
        self.notation
    }

    /// Why the goal can or cannot be reached, as a textbook argues it.
    #[cfg(feature = "engine")]
    pub(crate) fn parity_argument(&self) -> Message {
        let (start, goal, size) = (&self.start, &self.goal, self.start.size());
        // On an odd width no move changes the parity of the inversions; on an even one each vertical move does.
        let rows_apart = size.locate(start.blank()).1.abs_diff(size.locate(goal.blank()).1);
        let key = match (size.width % 2 == 1, start.reaches(goal)) {
            (true, true) => "tiles.parity-same",
            (true, false) => "tiles.parity-differs",
            (false, true) => "tiles.sum-even",
            (false, false) => "tiles.sum-odd",
        };
        message!(key, start = start.inversions(), goal = goal.inversions(), rows = rows_apart)
    }

    /// The start.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Writes moves that are played from the start.
    pub fn write_moves(&self, moves: &[Direction]) -> Vec<Cow<'static, str>> {
        self.notation.write(&self.start, moves)
    }
}

impl crate::Puzzle for Puzzle {
    type Move = Direction;
}

impl Family for Puzzle {
    type State = Board;
    type Step = Direction;
    type Setup = Setup;
    type Model<'a> = TileModel<'a>;

    fn read(bytes: &[u8], setup: &Setup) -> Result<Reading<Self>, Error> {
        read_puzzle(&decode(bytes)?, setup)
    }

    fn read_line(bytes: &[u8], setup: &Setup) -> Result<Reading<Self>, Error> {
        read_numbered(&decode(bytes)?, setup)
    }

    fn initial(&self) -> Board {
        self.start.clone()
    }

    fn starting_at(&self, start: Board) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    fn write_state(&self, board: &Board) -> String {
        board.write()
    }

    fn write_goal(&self) -> String {
        self.goal.write()
    }

    fn play(&self, board: &mut Board, direction: &Direction) -> f64 {
        board.slide(*direction);
        1.0
    }

    fn read_steps(&self, text: &str) -> Result<Vec<Direction>, Error> {
        self.notation.read(&self.start, text)
    }

    fn write_steps(&self, moves: &[Direction]) -> Vec<Cow<'static, str>> {
        self.write_moves(moves)
    }

    fn quick_refutation(&self) -> Option<&'static str> {
        (!self.start.reaches(&self.goal)).then_some("parity")
    }

    fn solve_tuned(&self, solver: &Solver) -> Result<Outcome<Direction>, Error> {
        Ok(tuned::solve(self, solver))
    }

    fn model(&self, solver: &Solver, meter: &Meter) -> Result<TileModel<'_>, JobError> {
        TileModel::new(self, solver, meter)
    }
}
