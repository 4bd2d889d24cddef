//! Many table look-ups at once.
//!
//! They are kept in columns, and go through their steps eight at a time, so that the compiler turns the arithmetic
//! into vector instructions. Each step prefetches what the next one reads. The steps run as a pipeline, because the
//! processor can wait for only a dozen cache lines at once, and must have other work between the prefetches.
//!
//! The loops here and in the expansion use indices, because the page's build is optimised for size, and there `zip`
//! costs a call for each item.

use super::database::Database;
use super::directory::{Directory, Key, PARTS};
use super::layout::{configuration_in, region_shift};
use super::node::{Node, Slack};
use super::placing::slots;
use super::table::Placement;
use super::tile_moves::{PADDED_SLOTS, TileMove};
use crate::base::cpu::prefetch;

/// The most look-ups in one batch. A byte indexes them without a check.
pub(super) const MAX_LOOKUPS: usize = 256;
/// The look-ups in a group. Lanes past the last one repeat an older look-up.
pub(super) const LANES: usize = 8;
const GROUPS: usize = MAX_LOOKUPS / LANES;
/// The steps of the pipeline.
pub(super) const STEPS: usize = 4;

/// The look-ups of one group.
#[inline(always)]
pub(super) fn lanes(group: usize) -> std::ops::Range<usize> {
    let first = group % GROUPS * LANES;
    first..first + LANES
}

/// What look-ups read.
pub(super) struct Sources<'a> {
    parts: &'a [u32; PARTS],
    entries: &'a [u64],
    /// Each slot's table.
    tables: [&'a [u64]; PADDED_SLOTS],
}

impl<'a> Sources<'a> {
    pub fn new(database: &'a Database, directory: &'a Directory) -> Self {
        let mut tables = [&[][..]; PADDED_SLOTS];
        for (slot, pattern) in slots(&database.partitions) {
            tables[slot] = &pattern.table.bits;
        }
        Self { parts: directory.parts(), entries: directory.entries(), tables }
    }
}

type Column<T = u32> = [T; MAX_LOOKUPS];

#[repr(C, align(64))]
pub(super) struct Lookups<'a> {
    moves: Column<TileMove>,
    occupied_before: Column,
    order_before: Column,
    occupied: Column,
    order: Column,
    /// The key of the occupied cells, then the place of their entry, then the place of the table's bit, and last the
    /// slack that the move takes.
    places: Column,
    /// The key of the order, and then its rank.
    ranks: Column,
    region_shifts: Column,
    /// The table's word that is being fetched.
    words: Column<&'a u64>,
}

impl<'a> Lookups<'a> {
    /// Every lane begins as a look-up of this move.
    pub fn new(placement: Placement, tile_move: TileMove) -> Self {
        Self {
            moves: [tile_move; MAX_LOOKUPS],
            occupied_before: [placement.occupied; MAX_LOOKUPS],
            order_before: [placement.order; MAX_LOOKUPS],
            occupied: [0; MAX_LOOKUPS],
            order: [0; MAX_LOOKUPS],
            places: [0; MAX_LOOKUPS],
            ranks: [0; MAX_LOOKUPS],
            region_shifts: [0; MAX_LOOKUPS],
            words: [&0; MAX_LOOKUPS],
        }
    }

    /// Sets up one look-up.
    #[inline(always)]
    pub fn ask(&mut self, at: usize, placement: Placement, tile_move: TileMove) {
        self.occupied_before[at] = placement.occupied;
        self.order_before[at] = placement.order;
        self.moves[at] = tile_move;
    }

    /// One beat of the pipeline, in which group number `beat` has just been asked. Each step works on an earlier
    /// group than the step before, so every group is through after `STEPS` more beats than there are `groups`.
    #[inline(always)]
    pub fn advance(&mut self, beat: usize, groups: usize, sources: &Sources<'a>) {
        let group_at = |step: usize| Some(beat.wrapping_sub(step)).filter(|&group| group < groups);
        if let Some(group) = group_at(1) {
            self.move_tiles(group);
        }
        if let Some(group) = group_at(2) {
            self.rank(group, sources);
        }
        if let Some(group) = group_at(3) {
            self.number(group, sources);
        }
        if let Some(group) = group_at(STEPS) {
            self.fetch(group, sources);
        }
    }

    #[inline(always)]
    fn move_tiles(&mut self, group: usize) {
        for at in lanes(group) {
            let tile_move = self.moves[at];
            let before = Placement { occupied: self.occupied_before[at], order: self.order_before[at] };
            let Placement { occupied, order } = before.moved(tile_move.from(), tile_move.to());
            self.occupied[at] = occupied;
            self.order[at] = order;
            self.places[at] = Key::of_cells(occupied, tile_move.tiles()).0;
            self.ranks[at] = Key::of_order(order).0;
            // The blank is now where the tile was.
            self.region_shifts[at] = region_shift(occupied, tile_move.from());
        }
    }

    /// Ranks the occupied cells and the orders, and starts to fetch the cells' entries in the directory.
    #[inline(always)]
    fn rank(&mut self, group: usize, sources: &Sources<'a>) {
        for at in lanes(group) {
            self.places[at] = Key(self.places[at]).rank(sources.parts);
            prefetch(sources.entries, self.places[at] as usize);
            self.ranks[at] = Key(self.ranks[at]).rank(sources.parts);
        }
    }

    /// Finds the place of each placement's bit in its table.
    #[inline(always)]
    fn number(&mut self, group: usize, sources: &Sources<'a>) {
        let mut entries = [0; LANES];
        for at in lanes(group) {
            entries[at % LANES] = sources.entries[self.places[at] as usize];
        }
        for at in lanes(group) {
            let configuration = configuration_in(entries[at % LANES], self.region_shifts[at]) as u32;
            self.places[at] = configuration * self.moves[at].row_bits() + self.ranks[at];
        }
    }

    /// Starts to fetch the words that hold those bits.
    #[inline(always)]
    fn fetch(&mut self, group: usize, sources: &Sources<'a>) {
        for at in lanes(group) {
            let word = &sources.tables[self.moves[at].slot() % PADDED_SLOTS][self.places[at] as usize / 64];
            prefetch(std::slice::from_ref(word), 0);
            self.words[at] = word;
        }
    }

    /// Reads the entries of a group that has been through the pipeline.
    #[inline(always)]
    pub fn finish(&mut self, group: usize) {
        let mut bits = [0; LANES];
        for at in lanes(group) {
            bits[at % LANES] = self.words[at].wrapping_shr(self.places[at]) as u32;
        }
        for at in lanes(group) {
            let (placement, has_risen) =
                Placement { occupied: 0, order: self.order[at] }.revalued(bits[at % LANES]);
            self.order[at] = placement.order;
            self.places[at] = u32::from(has_risen) * Slack::one_move(self.moves[at].partition());
        }
    }

    /// The slack that the move of a finished look-up takes.
    #[inline(always)]
    pub fn slack_taken(&self, at: usize) -> u32 {
        self.places[at]
    }

    /// Gives a child the placement of a finished look-up.
    #[inline(always)]
    pub fn place(&self, at: usize, child: &mut Node) {
        child.placements[self.moves[at].slot()] =
            Placement { occupied: self.occupied[at], order: self.order[at] };
    }
}
