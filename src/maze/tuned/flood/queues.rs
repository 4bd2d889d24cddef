//! OPEN for Dijkstra's algorithm: a ring of buckets where the costs are of one magnitude, and else a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::costs::Spread;
use crate::maze::grid::CellId;
use crate::search::{Limit, Reservation};

/// With a wider spread of costs than this, too many buckets would be empty.
const WIDEST_RATIO: f64 = 256.0;
/// A bucket is this share of the cheapest cost, so that rounding cannot keep a move within one.
const BUCKET_WIDTH: f64 = 0.999;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub cost: f64,
    pub cell: CellId,
}

pub(super) trait Queue {
    /// `estimate` is the heuristic, which only the heap takes.
    fn push(&mut self, entry: Entry, estimate: f64, memory: &mut Reservation) -> Result<(), Limit>;

    /// An entry that no other can improve on, though a cheaper one for its cell may have come before.
    fn pop(&mut self) -> Option<Entry>;

    /// No entry that is left, or is yet to come, is under this.
    fn floor(&self) -> f64;
}

/// Buckets as wide as the cheapest cell. Every move leaves its bucket, so the order within one does not matter.
#[derive(Default)]
pub(super) struct Ring {
    buckets: Vec<Vec<Entry>>,
    /// The number of the bucket that is being emptied.
    lowest: usize,
    waiting: usize,
    buckets_per_cost: f64,
}

impl Ring {
    pub fn suits(spread: Spread) -> bool {
        spread.dearest <= spread.cheapest * WIDEST_RATIO
    }

    /// Empties it, for costs that it suits.
    pub fn begin(&mut self, spread: Spread) {
        self.buckets_per_cost = 1.0 / (spread.cheapest * BUCKET_WIDTH);
        // The longest move is a diagonal into the dearest cell. The ring must not lap itself.
        let needed = (spread.dearest * std::f64::consts::SQRT_2 * self.buckets_per_cost) as usize + 3;
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets.resize(self.buckets.len().max(needed.next_power_of_two()), Vec::new());
        self.lowest = 0;
        self.waiting = 0;
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// Moves on to the lowest bucket that has entries, and gives them.
    #[inline(always)]
    pub fn lowest(&mut self) -> Option<&mut Vec<Entry>> {
        if self.waiting == 0 {
            return None;
        }
        let mask = self.buckets.len() - 1;
        while self.buckets[self.lowest & mask].is_empty() {
            self.lowest += 1;
        }
        Some(&mut self.buckets[self.lowest & mask])
    }

    /// Drops the bucket that [`lowest`](Self::lowest) gave.
    #[inline(always)]
    pub fn drop_lowest(&mut self) {
        let slot = self.lowest & (self.buckets.len() - 1);
        self.waiting -= self.buckets[slot].len();
        self.buckets[slot].clear();
        self.lowest += 1;
    }
}

impl Queue for Ring {
    #[inline(always)]
    fn push(&mut self, entry: Entry, _estimate: f64, memory: &mut Reservation) -> Result<(), Limit> {
        let slot = (entry.cost * self.buckets_per_cost) as i64 as usize & (self.buckets.len() - 1);
        let bucket = &mut self.buckets[slot];
        memory.make_room(bucket, 1, 0)?;
        bucket.push(entry);
        self.waiting += 1;
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        let entry = self.lowest()?.pop();
        self.waiting -= 1;
        entry
    }

    fn floor(&self) -> f64 {
        self.lowest as f64 / self.buckets_per_cost
    }
}

/// The least f first, and of equals the greatest g. The bits of positive floats are in the order of their values.
#[derive(Default)]
pub(super) struct Heap {
    entries: BinaryHeap<(Reverse<u64>, u64, CellId)>,
    charged: usize,
    /// The bits of f that count.
    precision: u64,
    floor: f64,
}

impl Heap {
    /// Empties it. Where the costs are of one magnitude, sums that differ only by rounding count as equal, so that
    /// A* crosses even ground by one of its many equal paths. That costs at most one part in 10¹⁰.
    pub fn begin(&mut self, spread: Spread) {
        const ROUNDED_BITS: u32 = 16;
        self.entries.clear();
        self.precision = if Ring::suits(spread) { u64::MAX << ROUNDED_BITS } else { u64::MAX };
        self.floor = 0.0;
    }
}

impl Queue for Heap {
    #[inline(always)]
    fn push(&mut self, entry: Entry, estimate: f64, memory: &mut Reservation) -> Result<(), Limit> {
        let count = self.entries.len();
        if count == self.charged {
            self.charged += memory.grow_capacity(count, count + 1, size_of::<(u64, u64, CellId)>())?;
            self.entries.try_reserve_exact(self.charged - count).map_err(|_| Limit::Memory)?;
        }
        let f = (entry.cost + estimate).to_bits() & self.precision;
        self.entries.push((Reverse(f), entry.cost.to_bits(), entry.cell));
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Entry> {
        let (Reverse(f), cost, cell) = self.entries.pop()?;
        self.floor = f64::from_bits(f);
        Some(Entry { cost: f64::from_bits(cost), cell })
    }

    fn floor(&self) -> f64 {
        self.floor
    }
}
