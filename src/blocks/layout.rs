//! Labelled pieces and walls on a board, as they are written.

use std::sync::Arc;

use super::cells::{Cells, cell_at, locate};
use crate::base::geometry::Size;

/// The board of the traditional game.
pub(super) const CLASSIC: Size = Size::new(4, 5);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub label: Arc<str>,
    pub cells: Cells,
}

/// Pieces are in the reading order of their first cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub size: Size,
    pub walls: Cells,
    pub pieces: Vec<Piece>,
}

/// A rectangle of cells with its top left at `corner`.
pub(super) fn rectangle(corner: u8, width: usize, height: usize) -> Cells {
    let (left, top) = locate(corner);
    (0..width * height).map(|index| cell_at(left + index % width, top + index / width)).collect()
}

impl Layout {
    /// A traditional board whose pieces have no names: the 2x2 is `A`, and the rest follow in reading order.
    pub(super) fn lettered(mut pieces: Vec<Cells>) -> Self {
        pieces.sort_by_key(|cells| cells.first());
        let mut letters = 'B'..='Z';
        let label = |cells: Cells| {
            let letter = if cells.len() == 4 { 'A' } else { letters.next().unwrap_or('?') };
            Piece { label: letter.to_string().into(), cells }
        };
        Self { size: CLASSIC, walls: Cells::default(), pieces: pieces.into_iter().map(label).collect() }
    }

    /// The one 2x2 of a 4x5 board, which is Cao Cao.
    pub fn general(&self) -> Option<&Piece> {
        let mut squares = self.pieces.iter().filter(|piece| piece.cells.shape() == rectangle(0, 2, 2));
        squares.next().filter(|_| self.size == CLASSIC && squares.next().is_none())
    }

    /// The goal of the traditional game: the 2x2 at the bottom centre.
    pub(super) fn usual_goal(&self) -> Option<Self> {
        let piece = Piece { cells: rectangle(cell_at(1, 3), 2, 2), ..self.general()?.clone() };
        Some(Self { pieces: vec![piece], ..self.clone() })
    }

    pub fn has_long_labels(&self) -> bool {
        self.pieces.iter().any(|piece| piece.label.chars().nth(1).is_some())
    }

    /// Each cell's label, `#` or `.`, in reading order.
    pub fn labels(&self) -> Vec<&str> {
        let mut labels = vec!["."; self.size.cells()];
        let pieces = self.pieces.iter().map(|piece| (&*piece.label, piece.cells));
        for (label, cells) in pieces.chain([("#", self.walls)]) {
            cells.iter().for_each(|cell| labels[self.index_of(cell)] = label);
        }
        labels
    }

    /// A cell's number in reading order on this board.
    pub fn index_of(&self, cell: u8) -> usize {
        locate(cell).1 * self.size.width + locate(cell).0
    }

    pub fn write(&self, spaced: bool) -> String {
        let rows: Vec<String> = self
            .labels()
            .chunks(self.size.width)
            .map(|row| row.join(if spaced { " " } else { "" }))
            .collect();
        rows.join("/")
    }
}
