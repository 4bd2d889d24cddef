//! The graph of lines, in which a push is a node and a board is an edge.
//!
//! The boards that pushes along one row turn into each other are one *line*, and so are those of one column.
//! A shortest solution takes rows and columns by turns, so it is a path of lines, with a push in each. That graph
//! has fewer nodes and a smaller branching than the boards', and a step changes any distance in it by exactly one.
//!
//! A line is kept as its board with the blank at the left end of the row or the top of the column, in one word
//! of four bits a cell. Rows are numbered from 0, and columns after them.

use std::ops::Range;

use crate::base::geometry::Size;

/// A push on a packed board, whose blank is 0.
#[derive(Clone, Copy)]
struct Slide {
    /// The cells of the tiles that move.
    tiles: u64,
    rotation: u32,
}

impl Slide {
    /// Takes the blank between two cells of a line, whose cells are `stride` apart.
    fn new(from: usize, to: usize, stride: usize) -> Self {
        let passed = (from.min(to)..=from.max(to)).step_by(stride).filter(|&cell| cell != from);
        let bits = 4 * stride as u32;
        Self {
            tiles: passed.fold(0, |tiles, cell| tiles | 0xf << (4 * cell)),
            rotation: if to < from { bits } else { u64::BITS - bits },
        }
    }

    #[inline(always)]
    fn apply(self, board: u64) -> u64 {
        board & !self.tiles | (board & self.tiles).rotate_left(self.rotation)
    }
}

/// The step from a line to one that crosses it.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    to_crossing: Slide,
    to_head: Slide,
}

impl Turn {
    #[inline(always)]
    pub fn apply(self, board: u64) -> u64 {
        self.to_head.apply(self.to_crossing.apply(board))
    }
}

/// No board of up to 16 cells that has tables has more rows and columns together.
const MAX_LINES: usize = 8;

pub(super) struct Lines {
    pub size: Size,
    turns: [[Turn; MAX_LINES]; MAX_LINES],
}

impl Lines {
    pub fn new(size: Size) -> Self {
        let still = Slide { tiles: 0, rotation: 0 };
        let mut lines = Self { size, turns: [[Turn { to_crossing: still, to_head: still }; _]; _] };
        for line in lines.all() {
            for other in lines.crossing(line) {
                let cell = lines.meeting(line, other);
                lines.turns[line][other] = Turn {
                    to_crossing: Slide::new(lines.head(line), cell, lines.stride(line)),
                    to_head: Slide::new(cell, lines.head(other), lines.stride(other)),
                };
            }
        }
        lines
    }

    pub fn all(&self) -> Range<usize> {
        0..self.size.height + self.size.width
    }

    /// The rows, for an even distance from a row, or else the columns.
    #[inline(always)]
    pub fn at_distance(&self, distance: usize) -> Range<usize> {
        if distance.is_multiple_of(2) { 0..self.size.height } else { self.size.height..self.all().end }
    }

    #[inline(always)]
    pub fn is_row(&self, line: usize) -> bool {
        line < self.size.height
    }

    pub fn crossing(&self, line: usize) -> Range<usize> {
        self.at_distance(usize::from(self.is_row(line)))
    }

    /// The row through a cell, then its column.
    pub fn through(&self, cell: usize) -> [usize; 2] {
        let (x, y) = self.size.locate(cell);
        [y, self.size.height + x]
    }

    pub fn meeting(&self, line: usize, other: usize) -> usize {
        self.head(line) + self.head(other)
    }

    /// The cell that holds the blank in a line's canonical board.
    pub fn head(&self, line: usize) -> usize {
        if self.is_row(line) { line * self.size.width } else { line - self.size.height }
    }

    fn stride(&self, line: usize) -> usize {
        if self.is_row(line) { 1 } else { self.size.width }
    }

    /// The canonical board of a line, given a board whose blank is on that line.
    pub fn enter(&self, board: u64, blank: usize, line: usize) -> u64 {
        Slide::new(blank, self.head(line), self.stride(line)).apply(board)
    }

    #[inline(always)]
    pub fn turn(&self, line: usize, other: usize) -> Turn {
        self.turns[line % MAX_LINES][other % MAX_LINES]
    }
}

/// Four bits for each cell, from the first.
pub(super) fn pack(cells: impl Iterator<Item = u8>) -> u64 {
    cells.enumerate().fold(0, |board, (cell, value)| board | u64::from(value) << (4 * cell))
}
