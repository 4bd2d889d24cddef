//! A start and a goal.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Board, Notation};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};

/// A start and a goal of one size. A move is the [`Direction`] that the blank goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "PlainPuzzle")]
pub struct Puzzle {
    pub(super) start: Board,
    pub(super) goal: Board,
    pub(super) notation: Notation,
}

impl Puzzle {
    /// The puzzle of turning `start` into `goal`.
    ///
    /// # Errors
    /// If they differ in size.
    pub fn new(start: Board, goal: Board) -> Result<Self, Error> {
        if start.size() != goal.size() {
            return Err(error!(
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

    /// The notation of its moves.
    pub fn written_as(&self) -> Notation {
        self.notation
    }

    /// Why the goal can or cannot be reached, as a textbook argues it.
    pub fn parity_argument(&self) -> Message {
        let Self { start, goal, .. } = self;
        let size = start.size();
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

    /// What is said when a result that counted pushes is read back.
    pub(super) fn multi_record_note() -> Message {
        message!("note.multi-record")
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

#[derive(Deserialize)]
struct PlainPuzzle {
    start: Board,
    goal: Board,
    notation: Notation,
}

impl TryFrom<PlainPuzzle> for Puzzle {
    type Error = Error;

    fn try_from(plain: PlainPuzzle) -> Result<Self, Error> {
        Ok(Self::new(plain.start, plain.goal)?.notation(plain.notation))
    }
}
