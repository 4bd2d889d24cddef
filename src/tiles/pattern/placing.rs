//! Lays a table on the board as a pattern, and finds that pattern's placement on a board.

use std::sync::Arc;

use super::layout::snake;
use super::order::SORTED;
use super::partition::{MAX_CELLS, Symmetry};
use super::table::{Placement, Table, VALUE_SHIFT};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::base::geometry::Size;

/// The 24 tiles of the largest board make four patterns of six.
pub(super) const MAX_PATTERNS: usize = 4;
/// The number of partitions that are selected for one board. More would prune too little to pay for their look-ups.
pub(super) const MAX_PARTITIONS: usize = 3;

/// A set of tiles, with a table that applies to them in some [`Orientation`]. Cells are in snake order.
#[derive(Clone)]
pub(super) struct Pattern {
    pub tiles: u32,
    pub table_cell: [u8; 32],
    board_cell: [u8; 32],
    pub table: Arc<Table>,
}

/// One partition of the tiles into patterns, with their tables.
pub(super) type PartitionTables = Vec<Pattern>;

/// A board as the tables see it: the home of the tile on each cell, in snake order.
#[derive(Clone, Copy)]
pub(super) struct SnakeBoard {
    pub homes: [u8; MAX_CELLS],
    pub blank: u32,
}

/// How a table is laid on the board, under some symmetry.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    /// A mask of its tiles' homes, before the symmetry is applied.
    pub tiles: u32,
    /// The table's cell for each cell of the board, and the inverse.
    pub table_cell: [u8; 32],
    board_cell: [u8; 32],
}

impl Orientation {
    /// For a table whose own tiles belong on the cells of `home`.
    pub fn new(size: Size, symmetry: Symmetry, home: u32) -> Self {
        let mut table_cell = [0; 32];
        let mut board_cell = [0; 32];
        for cell in 0..size.cells() {
            let (before, after) = (snake(size, cell), snake(size, symmetry.apply(size, cell)));
            table_cell[before] = after as u8;
            board_cell[after] = before as u8;
        }
        let tiles = members(home).map(|cell| 1 << board_cell[cell as usize]).sum();
        Self { tiles, table_cell, board_cell }
    }
}

impl Pattern {
    pub fn new(Orientation { tiles, table_cell, board_cell }: Orientation, table: Arc<Table>) -> Self {
        Self { tiles, table_cell, board_cell, table }
    }

    /// Where its tiles stand, and the blank's cell, as its table sees them.
    #[inline(always)]
    pub fn place(&self, board: &SnakeBoard, cells: usize) -> (Placement, u32) {
        let Self { tiles, table_cell, board_cell, table } = self;
        let occupied =
            (0..cells).fold(0, |set, cell| set | (tiles >> board.homes[cell] & 1) << table_cell[cell]);
        let home_on =
            |cell: u32| table_cell[usize::from(board.homes[usize::from(board_cell[cell as usize])])];
        // A pattern's tiles are numbered in the order of their homes.
        let number = |cell: u32| (table.home & ((1 << home_on(cell)) - 1)).count_ones();
        let order =
            members(occupied).zip(0..).fold(0, |order, (cell, place)| order | number(cell) << (3 * place));
        let unused_places = SORTED & u32::MAX << (3 * table.layout.tiles);
        (Placement { occupied, order: order | unused_places }, table_cell[board.blank as usize].into())
    }

    /// Its placement on a solvable board, with the table's value in it.
    pub fn placement_with_value(&self, board: &SnakeBoard, cells: usize) -> Placement {
        let (placement, blank) = self.place(board, cells);
        let value = accelerated(
            #[inline(always)]
            || self.table.reader().distance(placement, blank),
        );
        Placement { order: placement.order | value << VALUE_SHIFT, ..placement }
    }
}

/// Each pattern with its slot, which is `MAX_PATTERNS * partition + pattern`.
pub(super) fn slots(partitions: &[PartitionTables]) -> impl Iterator<Item = (usize, &Pattern)> {
    partitions.iter().enumerate().flat_map(|(partition, patterns)| (MAX_PATTERNS * partition..).zip(patterns))
}
