//! What each move of the blank is to each pattern's table.

use super::placing::{MAX_PARTITIONS, MAX_PATTERNS, Pattern};
use super::pruner::{Pruner, Transition};

/// A slot's number needs only a mask, and no check, to index an array of this length.
pub(super) const PADDED_SLOTS: usize = (MAX_PARTITIONS * MAX_PATTERNS).next_power_of_two();

/// A tile's move as one slot's table sees it, with what a look-up needs to know of that table.
///
/// ```text
///   | words in a row: 10 bits | tiles: 4 | to: 5 | from: 5 | slot: 8 |
/// ```
#[derive(Clone, Copy)]
pub(super) struct TileMove(u32);

impl TileMove {
    fn new(slot: usize, pattern: &Pattern, from: u32, to: u32) -> Self {
        let layout = &pattern.table.layout;
        let [from, to] = [from, to].map(|cell| usize::from(pattern.table_cell[cell as usize]));
        Self((layout.row_words() << 22 | layout.tiles << 18 | to << 13 | from << 8 | slot) as u32)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0 as u8)
    }

    #[inline(always)]
    pub fn partition(self) -> u32 {
        (self.0 & 0xff) / MAX_PATTERNS as u32
    }

    #[inline(always)]
    pub fn from(self) -> u32 {
        self.0 >> 8 & 31
    }

    #[inline(always)]
    pub fn to(self) -> u32 {
        self.0 >> 13 & 31
    }

    #[inline(always)]
    pub fn tiles(self) -> u32 {
        self.0 >> 18 & 15
    }

    #[inline(always)]
    pub fn row_bits(self) -> u32 {
        (self.0 >> 22) * u64::BITS
    }
}

#[repr(align(64))]
pub(super) struct TileMoves([[TileMove; PADDED_SLOTS]; Transition::MOVES]);

impl TileMoves {
    pub fn new<'a>(slots: impl Iterator<Item = (usize, &'a Pattern)>, pruner: &Pruner) -> Self {
        let mut moves = [[TileMove(0); PADDED_SLOTS]; Transition::MOVES];
        for (slot, pattern) in slots {
            for transition in pruner.every_move() {
                // The tile goes the other way from the blank.
                moves[transition.move_number()][slot] =
                    TileMove::new(slot, pattern, transition.to(), transition.from());
            }
        }
        Self(moves)
    }

    #[inline(always)]
    pub fn get(&self, transition: Transition, slot: usize) -> TileMove {
        self.0[transition.move_number()][slot % PADDED_SLOTS]
    }
}
