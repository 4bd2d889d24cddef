//! Pushes as a game.

use super::puzzle::{MultiPuzzle, Push, pushes};
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::base::message::Message;
use crate::play::{self, BadMove, Join, Rules};
use crate::tiles::notation::off_board;
use crate::tiles::{Board, Notation, Puzzle};

impl play::Puzzle for MultiPuzzle {
    type Move = Push;
}

impl Rules for MultiPuzzle {
    type State = Board;

    const MAX_MOVES: usize = Puzzle::MAX_MOVES;

    fn initial(&self) -> Board {
        self.single.initial()
    }

    fn starting_at(&self, start: Board) -> Self {
        Self::new(self.single.starting_at(start))
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.single.is_goal(board)
    }

    fn position(&self, board: &Board) -> Board {
        board.clone()
    }

    fn format_state(&self, board: &Board) -> String {
        board.write()
    }

    fn legal_moves(&self, board: &Board) -> Vec<Push> {
        pushes(board, Direction::ALL).map(|(push, _)| push).collect()
    }

    fn check_move(&self, board: &Board, push: &Push, number: usize) -> Result<(), Error> {
        let as_written = if self.single.written_as() == Notation::Tile { push.reversed() } else { *push };
        push.play(&mut board.clone()).map(drop).ok_or_else(|| off_board(number, as_written.direction))
    }

    fn play(&self, board: &mut Board, push: &Push) -> f64 {
        push.play(board);
        1.0
    }

    fn take_back(&self, board: &mut Board, push: &Push) -> f64 {
        self.play(board, &push.reversed())
    }

    /// A second push in the same direction only lengthens the first.
    fn join(&self, _board: &Board, last: &Push, next: &Push) -> Join<Push> {
        if last.direction == next.direction {
            Join::Merged(Push { tiles: last.tiles + next.tiles, ..*last })
        } else {
            Join::Separate
        }
    }

    fn read_moves_into(&self, text: &str, max: usize, pushes: &mut Vec<Push>) -> Result<(), BadMove> {
        if self.single.written_as() == Notation::Number {
            return self.read_numbers(text, max, pushes);
        }
        let mut moves = Vec::new();
        let read = self.single.read_counting(text, max, true, &mut moves);
        *pushes = Push::merging(&moves);
        read
    }

    fn other_reading(&self, text: &str) -> Option<Message> {
        self.single.other_reading(text)
    }
}
