//! Numbers the configurations of a pattern: which cells its tiles occupy, and which region holds the blank.
//!
//! Cells are numbered along a snake, so most moves leave the order of the tiles alone.

use std::cmp::Reverse;

use super::order::FACTORIALS;
use crate::base::bits::members;
use crate::base::geometry::Size;
use crate::search::{Limit, Meter, Reservation};

/// Regions beyond the fourth largest are merged with it. The blank may then jump between them, which can
/// only lower a value.
const MAX_REGIONS: usize = 4;
/// An entry is the number of its first configuration, then two bits of region for each free cell.
const FIRST_BITS: u32 = 20;
/// A set of up to 25 cells is numbered by its two halves, each of which indexes a small table.
pub(super) const LOW_BITS: u32 = 13;
pub(super) const HIGH_BITS: u32 = 12;

/// Converts between reading order and snake order, either way.
///
/// ```text
///   0 1 2
///   5 4 3
///   6 7 8
/// ```
pub(super) fn snake(size: Size, cell: usize) -> usize {
    let (x, y) = size.locate(cell);
    y * size.width + if y % 2 == 0 { x } else { size.width - 1 - x }
}

#[derive(Clone, Copy)]
pub(super) struct Configuration {
    pub occupied: u32,
    pub region: u32,
}

pub(super) struct Layout {
    pub tiles: usize,
    /// The cells next to each cell.
    pub adjacent: Vec<u32>,
    pub configurations: Vec<Configuration>,
    /// Sets of cells are ranked in increasing order. A set's rank is that of the first set with the same high bits,
    /// plus the rank of its low bits among those with the same number of members.
    pub first_with_high: Box<[u32; 1 << HIGH_BITS]>,
    pub rank_of_low: Box<[u16; 1 << LOW_BITS]>,
    pub entries: Vec<u64>,
    _memory: Reservation,
}

/// The tables that rank a configuration, borrowed directly to save an indirection in the inner loop.
#[derive(Clone, Copy)]
pub(super) struct Numbering<'a> {
    first_with_high: &'a [u32; 1 << HIGH_BITS],
    rank_of_low: &'a [u16; 1 << LOW_BITS],
    entries: &'a [u64],
}

impl<'a> Numbering<'a> {
    #[inline(always)]
    pub fn entry(&self, occupied: u32) -> &'a u64 {
        let high = (occupied >> LOW_BITS & ((1 << HIGH_BITS) - 1)) as usize;
        let low = (occupied & ((1 << LOW_BITS) - 1)) as usize;
        &self.entries[self.first_with_high[high] as usize + usize::from(self.rank_of_low[low])]
    }

    #[inline(always)]
    pub fn configuration(&self, occupied: u32, blank: u32) -> usize {
        configuration_in(*self.entry(occupied), region_shift(occupied, blank))
    }
}

/// The configuration that the [`region_shift`] of the blank's cell picks from an entry.
#[inline(always)]
pub(super) fn configuration_in(entry: u64, region_shift: u32) -> usize {
    let first = entry & ((1 << FIRST_BITS) - 1);
    let region = entry >> region_shift & 3;
    (first + region) as usize
}

/// Where an entry keeps the number of a free cell's region.
#[inline(always)]
pub(super) fn region_shift(occupied: u32, cell: u32) -> u32 {
    let free_before = (!occupied & ((1 << cell) - 1)).count_ones();
    FIRST_BITS + 2 * free_before
}

fn make_entry(first_configuration: usize, occupied: u32, regions: &[u32]) -> u64 {
    let mut entry = first_configuration as u64;
    for (number, &region) in (0u64..).zip(regions).skip(1) {
        for cell in members(region) {
            entry |= number << region_shift(occupied, cell);
        }
    }
    entry
}

/// The number of each set of low cells among those with as many members.
fn rank_low_sets() -> Box<[u16; 1 << LOW_BITS]> {
    let mut ranks = Box::new([0; 1 << LOW_BITS]);
    let mut counts = [0; LOW_BITS as usize + 1];
    for (low, rank) in ranks.iter_mut().enumerate() {
        let count = &mut counts[low.count_ones() as usize];
        *rank = *count;
        *count += 1;
    }
    ranks
}

/// The next larger set with as many members (Gosper).
fn next_set(set: u32) -> u32 {
    let carried = set + (set & set.wrapping_neg());
    carried | (set ^ carried) >> 2 >> set.trailing_zeros()
}

impl Layout {
    pub fn new(size: Size, tiles: usize, meter: &Meter) -> Result<Self, Limit> {
        let cells = size.cells();
        assert!(
            2 * (cells - tiles) as u32 + FIRST_BITS <= u64::BITS,
            "partitions leave at most 22 cells free"
        );
        let around = |cell| size.neighbours(snake(size, cell)).map(|(_, next)| 1 << snake(size, next)).sum();
        let adjacent: Vec<u32> = (0..cells).map(around).collect();

        let rank_of_low = rank_low_sets();
        let mut first_with_high = Box::new([u32::MAX; 1 << HIGH_BITS]);
        let mut memory = meter.reservation();
        let set_count = (1..=tiles).fold(1, |count, chosen| count * (cells + 1 - chosen) / chosen);
        let mut entries = memory.filled(set_count, 0)?;
        let mut configurations = Vec::new();
        let mut regions = Vec::new();
        let everywhere = (1u32 << cells) - 1;
        let sets = std::iter::successors(Some((1 << tiles) - 1), |&set| Some(next_set(set)));
        for (rank, (entry, occupied)) in (0..).zip(entries.iter_mut().zip(sets)) {
            let first = &mut first_with_high[(occupied >> LOW_BITS) as usize];
            *first = (*first).min(rank);
            find_regions(everywhere & !occupied, &adjacent, &mut regions);
            memory.make_room(&mut configurations, regions.len(), 0)?;
            *entry = make_entry(configurations.len(), occupied, &regions);
            configurations.extend(regions.iter().map(|&region| Configuration { occupied, region }));
        }
        assert!(configurations.len() < 1 << FIRST_BITS, "partitions keep patterns small enough to number");
        Ok(Self { tiles, adjacent, configurations, first_with_high, rank_of_low, entries, _memory: memory })
    }

    /// The words that one configuration's orders take, at a bit each.
    pub fn row_words(&self) -> usize {
        FACTORIALS[self.tiles].div_ceil(64)
    }

    #[inline(always)]
    pub fn numbering(&self) -> Numbering<'_> {
        Numbering {
            first_with_high: &self.first_with_high,
            rank_of_low: &self.rank_of_low,
            entries: &self.entries,
        }
    }

    #[inline(always)]
    pub fn configuration(&self, occupied: u32, blank: u32) -> usize {
        self.numbering().configuration(occupied, blank)
    }

    /// Each move of a pattern tile into the blank's region, as the cell left and the cell entered.
    #[inline(always)]
    pub fn moves(&self, configuration: usize) -> impl Iterator<Item = (u32, u32)> {
        let Configuration { occupied, region } = self.configurations[configuration];
        members(region)
            .flat_map(move |to| members(self.adjacent[to as usize] & occupied).map(move |from| (from, to)))
    }
}

/// The connected parts of `free`, largest first.
fn find_regions(mut free: u32, adjacent: &[u32], regions: &mut Vec<u32>) {
    regions.clear();
    while free != 0 {
        let mut region = 0;
        // The flood begins at the lowest free cell.
        let mut edge = free & free.wrapping_neg();
        while edge != 0 {
            region |= edge;
            edge = members(edge).fold(0, |next, cell| next | adjacent[cell as usize]) & free & !region;
        }
        regions.push(region);
        free &= !region;
    }
    regions.sort_by_key(|region| Reverse(region.count_ones()));
    while regions.len() > MAX_REGIONS {
        regions[MAX_REGIONS - 1] |= regions.pop().unwrap_or(0);
    }
}
