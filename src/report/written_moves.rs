//! Written moves, held in a few bytes each.

use serde::{Serialize, Serializer};

use crate::play::Puzzle;
use crate::play::game::Game;

/// A long game is written this many moves at a time, since a move on its own takes some 24 bytes.
const MOVES_PER_PART: usize = 1 << 14;
/// No move holds one.
const END_OF_MOVE: char = '\0';

/// The moves of a [`Record`](super::Record). They serialise as a list of strings.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WrittenMoves(String);

impl WrittenMoves {
    pub(super) fn new(moves: &[impl AsRef<str>]) -> Self {
        let mut written = Self(String::with_capacity(2 * moves.len()));
        written.append(moves);
        written
    }

    pub(super) fn of_game<P: Puzzle>(game: &Game<P>) -> Self {
        let puzzle = game.puzzle();
        let mut state = puzzle.initial();
        let mut written = Self::default();
        for part in game.moves().chunks(MOVES_PER_PART) {
            written.append(&puzzle.starting_at(state.clone()).format_solution(part));
            for played in part {
                puzzle.play(&mut state, played);
            }
        }
        written
    }

    fn append(&mut self, moves: &[impl AsRef<str>]) {
        for written in moves {
            // Most are one letter, for which a call to copy would cost more.
            written.as_ref().chars().for_each(|character| self.0.push(character));
            self.0.push(END_OF_MOVE);
        }
    }

    /// Each move.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        // A closure finds the end of so short a text sooner than a search for the character does.
        #[expect(clippy::manual_pattern_char_comparison)]
        self.0.split_terminator(|character| character == END_OF_MOVE)
    }
}

impl Serialize for WrittenMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
