//! The boards of a log: a search's expansions, or a solution shown board by board.

use super::cells::tile;
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::input::Found;
use crate::input::log::{BoardReader, Log, Mentions, find_boards};
use crate::tiles::Board;

struct Boards(Size);

impl Boards {
    fn tile(&self, word: &str) -> Option<f64> {
        let cells = self.0.cells();
        tile(word, cells, (11..=16).contains(&cells) && word.len() == 1)
    }
}

impl BoardReader for Boards {
    type State = Board;

    fn size(&self) -> Size {
        self.0
    }

    fn is_cell(&self, word: &str) -> bool {
        word.len() <= 5 && self.tile(word).is_some() || word.ends_with(".0")
    }

    fn is_run(&self, word: &str) -> bool {
        let length = word.chars().count();
        let digits = word.bytes().filter(u8::is_ascii_digit).count();
        // A board with a cell too few or too many is reported, so it must be found.
        let has_length =
            length.abs_diff(self.0.cells()) <= 1 || length == self.0.width && !word.ends_with(".0");
        let may_be_hex_row = length == self.0.width && self.0.cells() > 10;
        let is_tiles = word.matches(|_| true).all(|cell| self.tile(cell).is_some());
        let is_two_digit_tile = length == 2 && self.0.cells() > 10;
        self.0.cells() <= 16 && has_length && is_tiles && (digits > 0 || may_be_hex_row) && !is_two_digit_tile
    }

    fn read(&self, cells: &[&str]) -> Result<Board, Error> {
        let mut tiles =
            Vec::from_iter(cells.iter().map(|cell| self.tile(cell).map_or(u16::MAX, |tile| tile as u16)));
        if !tiles.contains(&0) {
            tiles.iter_mut().filter(|tile| usize::from(**tile) == self.0.cells()).for_each(|tile| *tile = 0);
        }
        Board::new(self.0, &tiles)
    }
}

pub(in crate::tiles) fn find_states(log: &Log, size: Size) -> Result<Mentions<Board>, Error> {
    Ok(vec![Found::plain(find_boards(log, &Boards(size))?)])
}
