//! Tiles as a game.

use super::notation::off_board;
use super::{Board, Notation, Puzzle, coach};
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::play::{self, BadMove, Rules, Stage};
use crate::search::{JobError, Limits};

impl Puzzle {
    /// Reads moves, and on a refusal says if another notation would do.
    pub(super) fn read_counting(
        &self,
        text: &str,
        max: usize,
        joins_runs: bool,
        moves: &mut Vec<Direction>,
    ) -> Result<(), BadMove> {
        self.written_as().read_counting(self.start(), text, max, joins_runs, moves).map_err(
            |fault| match self.notation_that_solves(text, max) {
                Some(notation) => BadMove {
                    error: fault.error.within(message!("tiles.other-notation", notation = notation)),
                    ..fault
                },
                None => fault,
            },
        )
    }

    /// Another notation in which these moves reach the goal.
    fn notation_that_solves(&self, text: &str, max: usize) -> Option<Notation> {
        let solves = |notation: &Notation| {
            let Ok(moves) = notation.read(self.start(), text, max) else { return false };
            let mut board = self.initial();
            for direction in moves {
                board.slide(direction);
            }
            self.is_goal(&board)
        };
        Notation::ALL.iter().copied().filter(|&notation| notation != self.written_as()).find(solves)
    }
}

impl play::Puzzle for Puzzle {
    type Move = Direction;
}

impl Rules for Puzzle {
    type State = Board;

    fn initial(&self) -> Board {
        self.start().clone()
    }

    fn starting_at(&self, start: Board) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, board: &Board) -> bool {
        board == self.goal()
    }

    fn position(&self, board: &Board) -> Board {
        board.clone()
    }

    fn format_state(&self, board: &Board) -> String {
        board.write()
    }

    fn legal_moves(&self, board: &Board) -> Vec<Direction> {
        board.size().neighbours(board.blank()).map(|(direction, _)| direction).collect()
    }

    fn check_move(&self, board: &Board, &direction: &Direction, number: usize) -> Result<(), Error> {
        let as_written = if self.written_as() == Notation::Tile { direction.opposite() } else { direction };
        match board.size().neighbour(board.blank(), direction) {
            Some(_) => Ok(()),
            None => Err(off_board(number, as_written)),
        }
    }

    fn play(&self, board: &mut Board, direction: &Direction) -> f64 {
        board.slide(*direction);
        1.0
    }

    fn take_back(&self, board: &mut Board, direction: &Direction) -> f64 {
        self.play(board, &direction.opposite())
    }

    const IS_COACHED: bool = true;

    fn stage_by_hand(&self, board: &Board, limits: &Limits) -> Option<Result<Stage<Self>, JobError>> {
        Some(coach::stage(board, self.goal(), limits))
    }

    const MAX_MOVES: usize = 1 << 24;

    fn read_moves_into(&self, text: &str, max: usize, moves: &mut Vec<Direction>) -> Result<(), BadMove> {
        self.read_counting(text, max, false, moves)
    }

    fn other_reading(&self, text: &str) -> Option<Message> {
        let notation = self.notation_that_solves(text, Self::MAX_MOVES)?;
        Some(message!("tiles.solves-as", notation = notation))
    }
}
