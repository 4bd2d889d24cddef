//! Mazes as a game.

use std::f64::consts::SQRT_2;

use super::grid::CellId;
use super::{Diagonals, Move, Puzzle};
use crate::base::error::{Error, refuse};
use crate::base::text::excerpt;
use crate::input::{move_words, take_direction};
use crate::play::check_count;
use crate::play::{self, Rules};

impl Puzzle {
    fn cost_of_entering(&self, cell: CellId, by: Move) -> f64 {
        f64::from(self.map.grid.cost(cell)) * if by.is_diagonal() { SQRT_2 } else { 1.0 }
    }

    /// The moves of one word, with `None` for a letter that is no move.
    fn read_word(&self, word: &str) -> Vec<Option<Move>> {
        let mut rest = word;
        let mut ways = Vec::new();
        while let Some(way) = take_direction(&mut rest) {
            ways.push(way);
        }
        // Without diagonals, `DR` can only be two moves. Chinese names a diagonal from its other side: 右下.
        let diagonal = match ways[..] {
            _ if self.map.rule == Diagonals::Never || !rest.is_empty() => None,
            [first, second] if word.is_ascii() => format!("{first}{second}").parse().ok(),
            [first, second] if word.contains(['左', '右']) => format!("{second}{first}").parse().ok(),
            _ => None,
        };
        if diagonal.is_some() {
            return vec![diagonal];
        }
        ways.into_iter().map(|way| Some(way.into())).chain((!rest.is_empty()).then_some(None)).collect()
    }
}

impl play::Puzzle for Puzzle {
    type Move = Move;
}

impl Rules for Puzzle {
    type State = CellId;

    fn initial(&self) -> CellId {
        self.start
    }

    fn starting_at(&self, start: CellId) -> Self {
        Self { start, ..self.clone() }
    }

    fn is_goal(&self, cell: &CellId) -> bool {
        *cell == self.goal
    }

    fn position(&self, cell: &CellId) -> (usize, usize) {
        self.map.grid.locate(*cell)
    }

    fn write_state(&self, cell: &CellId) -> String {
        self.map.grid.write_cell(*cell)
    }

    fn legal_moves(&self, cell: &CellId) -> Vec<Move> {
        self.exits(*cell).map(|(next, _)| next).collect()
    }

    fn check_move(&self, cell: &CellId, next: &Move, number: usize) -> Result<(), Error> {
        self.try_move(*cell, *next, number).map(drop)
    }

    fn play(&self, cell: &mut CellId, next: &Move) -> f64 {
        *cell = self.map.grid.beside(*cell, next.offset());
        self.cost_of_entering(*cell, *next)
    }

    fn take_back(&self, cell: &mut CellId, last: &Move) -> f64 {
        let cost = self.cost_of_entering(*cell, *last);
        *cell = self.map.grid.beside(*cell, last.opposite().offset());
        cost
    }

    const MOST_MOVES: usize = 1 << 26;

    fn read_moves(&self, text: &str, most: usize) -> Result<Vec<Move>, Error> {
        let mut cell = self.start;
        let mut moves = Vec::new();
        for word in move_words(text) {
            for next in self.read_word(&word) {
                let number = moves.len() + 1;
                let unreadable =
                    || refuse!(IllegalMove, "maze.not-a-move", number = number, text = excerpt(&word));
                let next = next.ok_or_else(unreadable)?;
                cell = self.try_move(cell, next, number)?;
                check_count(number, most)?;
                moves.push(next);
            }
        }
        Ok(moves)
    }
}
