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
pub(super) struct PartialBoard {
    pub size: Size,
    pub tile_at: Vec<usize>,
    pub cell_of: Vec<usize>,
    pub blank_home: usize,
    pub region: Region,
    pub moves: Vec<Direction>,
}

impl PartialBoard {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let size = start.size();
        let homes = goal.cells();
        let cells = start.cells();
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
        let blank = self.blank();
        let direction = Size::direction(blank, cell);
        self.cell_of.swap(self.blank_home, self.tile_at[cell]);
        self.tile_at.swap(blank, cell);
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    pub fn slide_all(&mut self, moves: &[Direction]) {
        for &direction in moves {
            let next =
                self.size.neighbour(self.blank(), direction).expect("a region's moves stay on the board");
            self.slide_to(next);
        }
    }

    /// The unsolved region as a start and a goal of its own.
    pub fn remainder(&self) -> (Board, Board) {
        let Region { left, top, right, bottom } = self.region;
        let size = self.region.size();
        // Tiles are numbered from 1 in the reading order of their homes, passing over the blank's.
        let number = |home: usize| {
            if home == self.blank_home {
                return 0;
            }
            let (x, y) = self.size.locate(home);
            let place = (y - top) * size.width + x - left;
            place as u16 + u16::from(home < self.blank_home)
        };
        let cells = || (top..bottom).flat_map(|y| (left..right).map(move |x| y * self.size.width + x));
        let start: Tiles = cells().map(|cell| number(self.tile_at[cell])).collect();
        (Board::trusted(size, start), Board::trusted(size, cells().map(number).collect()))
    }
}
