//! One pattern's table, and how to read values out of its single bits.

use std::sync::Arc;

use super::layout::{Layout, Numbering};
use super::order::{self, SORTED};
use crate::cache::Words;

/// A placement's order takes 24 bits, and the pattern's value is kept above them.
pub(super) const VALUE_SHIFT: u32 = 24;

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub occupied: u32,
    /// The order of the tiles. The search keeps the table's value in the top byte.
    pub order: u32,
}

impl Placement {
    #[inline(always)]
    pub fn value(self) -> u32 {
        self.order >> VALUE_SHIFT
    }

    /// After a move, when `self` still holds the old value: the placement with its new value, and whether that has
    /// risen. The lowest bit of `stored` is the table's bit for it.
    #[inline(always)]
    pub fn revalued(self, stored: u32) -> (Self, bool) {
        // The two values that it may have now differ by two, and so in their second bit.
        let has_fallen = (stored ^ (self.value() + 1) >> 1) & 1;
        let plus_or_minus_one = 1u32.wrapping_sub(2 * has_fallen);
        (Self { order: self.order.wrapping_add(plus_or_minus_one << VALUE_SHIFT), ..self }, has_fallen == 0)
    }

    /// The places in the order that a tile leaves and takes by moving between two cells.
    #[inline(always)]
    pub fn places(occupied: u32, from: u32, to: u32) -> (u32, u32) {
        let others = occupied ^ 1 << from;
        let others_before = |cell: u32| (others & ((1 << cell) - 1)).count_ones();
        (others_before(from), others_before(to))
    }

    #[inline(always)]
    pub fn moved(self, from: u32, to: u32) -> Self {
        let (left, taken) = Self::places(self.occupied, from, to);
        Self { occupied: self.occupied ^ (1 << from | 1 << to), order: order::shift(self.order, left, taken) }
    }
}

/// The parity of a value. Along a snake, cells alternate in colour like a chessboard's.
pub(super) fn parity(occupied: u32, home: u32) -> u32 {
    const ODD_CELLS: u32 = 0xaaaa_aaaa;
    ((occupied ^ home) & ODD_CELLS).count_ones() % 2
}

pub(super) struct Table {
    pub layout: Arc<Layout>,
    /// The cells of the tiles when they are home.
    pub home: u32,
    pub goal_configuration: usize,
    pub bits: Words,
}

/// A table with what a look-up needs laid out flat.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    table: &'a Table,
    pub numbering: Numbering<'a>,
    pub bits: &'a [u64],
    pub row_bits: usize,
}

impl Table {
    pub fn reader(&self) -> Reader<'_> {
        let Self { layout, bits, .. } = self;
        Reader { table: self, numbering: layout.numbering(), bits, row_bits: layout.row_words() * 64 }
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub fn index(&self, placement: Placement, blank: u32) -> usize {
        self.numbering.configuration(placement.occupied, blank) * self.row_bits + order::rank(placement.order)
    }

    /// The second bit of the value at `index`.
    #[inline(always)]
    fn bit(&self, index: usize) -> u32 {
        (self.bits[index / 64] >> (index % 64) & 1) as u32
    }

    /// A placement that holds its value, after a tile's move, and whether the value has risen.
    #[inline(always)]
    pub fn moved(&self, placement: Placement, from: u32, to: u32) -> (Placement, bool) {
        let next = placement.moved(from, to);
        next.revalued(self.bit(self.index(next, from)))
    }

    /// A neighbour one move nearer home, with the cell that the moved tile leaves; none at home. A walk downhill names
    /// the cells that were occupied one move `above`, to save looking that way again.
    #[inline(always)]
    pub fn downhill(&self, placement: Placement, blank: u32, above: u32) -> Option<(Placement, u32)> {
        let configuration = self.numbering.configuration(placement.occupied, blank);
        if configuration == self.table.goal_configuration && placement.order == SORTED {
            return None;
        }
        let bit = self.bit(configuration * self.row_bits + order::rank(placement.order));
        // Going down from an odd value keeps the second bit, and going down from an even one flips it.
        let lower_bit = bit ^ parity(placement.occupied, self.table.home) ^ 1;
        for (from, to) in self.table.layout.moves(configuration) {
            let next = placement.moved(from, to);
            if next.occupied != above && self.bit(self.index(next, from)) == lower_bit {
                return Some((next, from));
            }
        }
        None
    }

    /// The table's value, found by counting the moves downhill to the goal. The board must be solvable.
    #[inline(always)]
    pub fn distance(&self, mut placement: Placement, mut blank: u32) -> u32 {
        let mut moves = 0;
        let mut above = 0;
        while let Some(lower) = self.downhill(placement, blank, above) {
            above = placement.occupied;
            (placement, blank) = lower;
            moves += 1;
        }
        moves
    }
}
