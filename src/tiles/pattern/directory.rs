//! The small tables that lead from a placement to its entry, gathered for all the patterns of a database. A look-up
//! then needs no pointer of its own pattern's until it comes to the entry itself.

use super::layout::{HIGH_BITS, LOW_BITS, Layout};
use super::order::{HALF_BITS, PARTIAL_RANKS};
use super::placing::PartitionTables;
use crate::cache::Words;
use crate::search::{Limit, Meter};

/// Where each list begins in [`Directory::parts`]. The high cells have a list for each number of tiles.
const LOW_CELLS: u32 = 0;
const FIRST_PLACES: u32 = LOW_CELLS + (1 << LOW_BITS);
const LAST_PLACES: u32 = FIRST_PLACES + (1 << HALF_BITS);
const HIGH_CELLS: u32 = LAST_PLACES + (1 << HALF_BITS);
pub(super) const PARTS: usize = 1 << u16::BITS;

pub(super) struct Directory {
    /// Every rank is the sum of two of these.
    parts: Words,
    /// The entries of each layout in turn.
    entries: Words,
}

/// Two indices of a directory's parts, in the halves of a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(pub u32);

impl Key {
    /// For the place of a set of `tiles` cells among the directory's entries.
    #[inline(always)]
    pub fn of_cells(occupied: u32, tiles: u32) -> Self {
        let low = LOW_CELLS + (occupied & ((1 << LOW_BITS) - 1));
        let high = HIGH_CELLS + (tiles << HIGH_BITS) + (occupied >> LOW_BITS);
        Self(high << 16 | low)
    }

    /// For the rank of an order.
    #[inline(always)]
    pub fn of_order(order: u32) -> Self {
        let half = |number: u32| order >> (HALF_BITS * number) & ((1 << HALF_BITS) - 1);
        Self((LAST_PLACES + half(1)) << 16 | (FIRST_PLACES + half(0)))
    }

    #[inline(always)]
    pub fn rank(self, parts: &[u32; PARTS]) -> u32 {
        parts[usize::from(self.0 as u16)] + parts[(self.0 >> 16) as usize]
    }
}

impl Directory {
    pub fn new(partitions: &[PartitionTables], meter: &Meter) -> Result<Self, Limit> {
        let mut layouts: Vec<&Layout> =
            partitions.iter().flatten().map(|pattern| &*pattern.table.layout).collect();
        layouts.sort_by_key(|layout| layout.tiles);
        layouts.dedup_by_key(|layout| layout.tiles);
        let mut entries = Words::zeroed(layouts.iter().map(|layout| layout.entries.len()).sum(), meter)?;
        let mut parts = Words::zeroed(PARTS / 2, meter)?;
        let mut list = |first: u32, values: &mut dyn Iterator<Item = u32>| {
            let parts: &mut [u32] = bytemuck::cast_slice_mut(&mut parts);
            parts[first as usize..].iter_mut().zip(values).for_each(|(part, value)| *part = value);
        };
        list(LOW_CELLS, &mut layouts[0].rank_of_low.iter().map(|&rank| rank.into()));
        list(FIRST_PLACES, &mut PARTIAL_RANKS.as_flattened().iter().map(|&rank| rank.into()));
        let mut earlier = 0;
        for layout in layouts {
            assert!(
                layout.configurations.len() * layout.row_words() < 1 << 26,
                "32 bits number a table's entries"
            );
            let firsts = &mut layout.first_with_high.iter().map(|first| first.saturating_add(earlier as u32));
            list(HIGH_CELLS + ((layout.tiles as u32) << HIGH_BITS), firsts);
            entries[earlier..][..layout.entries.len()].copy_from_slice(&layout.entries);
            earlier += layout.entries.len();
        }
        Ok(Self { parts, entries })
    }

    pub fn parts(&self) -> &[u32; PARTS] {
        bytemuck::cast_slice(&self.parts).try_into().expect("it was made that long")
    }

    pub fn entries(&self) -> &[u64] {
        &self.entries
    }
}
