//! A board being solved, with the moves so far and the rectangle that is still unsolved.

use crate::base::geometry::{Direction, Size};
use crate::tiles::Board;
use crate::tiles::board::Tiles;

/// Columns `left..right` of rows `top..bottom`.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Region {
    pub fn size(self) -> Size {
        Size::new(self.right - self.left, self.bottom - self.top)
    }
}

/// Tiles are named by their home cells, and the blank by its own.
pub(super) struct Tray {
    pub size: Size,
    pub tile_at: Vec<usize>,
    pub cell_of: Vec<usize>,
    pub blank_home: usize,
    pub region: Region,
    pub moves: Vec<Direction>,
}

impl Tray {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let (size, homes, cells) = (start.size(), goal.cells(), start.cells());
        Self {
            size,
            tile_at: start.tiles().iter().map(|&tile| usize::from(homes[usize::from(tile)])).collect(),
            cell_of: goal.tiles().iter().map(|&tile| usize::from(cells[usize::from(tile)])).collect(),
            blank_home: goal.blank(),
            region: Region { left: 0, top: 0, right: size.width, bottom: size.height },
            moves: Vec::new(),
        }
    }

    pub fn blank(&self) -> usize {
        self.cell_of[self.blank_home]
    }

    /// Moves the blank to a cell beside it. A move that undoes the last one cancels it.
    pub fn slide_to(&mut self, cell: usize) {
        let (blank, direction) = (self.blank(), Size::direction(self.blank(), cell));
        self.cell_of.swap(self.blank_home, self.tile_at[cell]);
        self.tile_at.swap(blank, cell);
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    pub fn slide(&mut self, direction: Direction) {
        self.slide_to(
            self.size.neighbour(self.blank(), direction).expect("a region's moves stay on the board"),
        );
    }

    /// The unsolved region as a start and a goal of its own.
    pub fn remainder(&self) -> (Board, Board) {
        let (Region { left, top, right, bottom }, size) = (self.region, self.region.size());
        let number = |home: usize| match self.size.locate(home) {
            _ if home == self.blank_home => 0,
            (x, y) => {
                let (blank_x, blank_y) = self.size.locate(self.blank_home);
                ((y - top) * size.width + x - left) as u16 + u16::from((y, x) < (blank_y, blank_x))
            }
        };
        let cells = || (top..bottom).flat_map(|y| (left..right).map(move |x| y * self.size.width + x));
        let start: Tiles = cells().map(|cell| number(self.tile_at[cell])).collect();
        (Board::trusted(size, start), Board::trusted(size, cells().map(number).collect()))
    }
}
