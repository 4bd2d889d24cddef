//! The data structures of Dijkstra's algorithm: each cell's label, and a priority queue. That is a circular array of
//! buckets (Dial's algorithm) where the costs are of similar size, and otherwise a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::costs::{CostRange, MAX_DIAGONAL_COST};
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Reservation};

/// Once more than one cell in this many has been reached, it is faster to clear the whole array.
const FULL_CLEAR_DIVISOR: usize = 8;

/// A cost for each cell. Clearing it takes time in proportion to the cells that the last search reached.
pub(super) struct Labels {
    /// Infinite where the search has not been.
    pub costs: Vec<f64>,
    /// The cells that have a cost, in the order reached. There is a spare slot, so that a cell can be written before
    /// it is known to be new.
    pub reached: Vec<CellId>,
    pub count: usize,
}

impl Labels {
    pub fn new(grid: &Grid, memory: &mut Reservation) -> Result<Self, Limit> {
        let cells = grid.costs.len();
        let costs = memory.filled(cells, f64::INFINITY)?;
        memory.grow(cells * size_of::<CellId>())?;
        // Zeroed pages cost nothing until they are touched.
        let reached = bytemuck::try_zeroed_vec(cells + 1).map_err(|()| Limit::Memory)?;
        Ok(Self { costs, reached, count: 0 })
    }

    pub fn clear(&mut self) {
        if self.count * FULL_CLEAR_DIVISOR > self.costs.len() {
            self.costs.fill(f64::INFINITY);
        } else {
            self.reached[..self.count].iter().for_each(|&cell| self.costs[cell as usize] = f64::INFINITY);
        }
        self.count = 0;
    }

    #[inline(always)]
    pub fn set(&mut self, cell: CellId, cost: f64) {
        self.reached[self.count] = cell;
        self.count += usize::from(self.costs[cell as usize] == f64::INFINITY);
        self.costs[cell as usize] = cost;
    }
}

/// With a greater ratio of the highest cost to the lowest, too many buckets would be empty.
const MAX_COST_RATIO: f64 = 256.0;
/// A bucket's width, as a fraction of the lowest cost. It is under 1 so that every move leaves its bucket despite
/// rounding.
const BUCKET_WIDTH: f64 = 0.999;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub cost: f64,
    pub cell: CellId,
}

pub(super) trait Queue {
    /// `estimate` is the heuristic, which only the heap takes.
    fn push(&mut self, entry: Entry, estimate: f64, memory: &mut Reservation) -> Result<(), Limit>;

    /// Removes an entry that no remaining one can improve on. It may be stale, if a cheaper one for its cell came
    /// before.
    fn pop(&mut self) -> Option<Entry>;

    /// A lower bound on every entry that is in the queue or will be added.
    fn lower_bound(&self) -> f64;
}

/// Buckets as wide as the cheapest cell. Every move leaves its bucket, so the order within one does not matter.
#[derive(Default)]
pub(super) struct BucketQueue {
    buckets: Vec<Vec<Entry>>,
    /// The number of the bucket that is being emptied.
    lowest: usize,
    waiting: usize,
    buckets_per_cost: f64,
}

impl BucketQueue {
    pub fn suits(cost_range: CostRange) -> bool {
        cost_range.max_cost <= cost_range.min_cost * MAX_COST_RATIO
    }

    /// Empties it, for costs that it suits.
    pub fn begin(&mut self, cost_range: CostRange) {
        self.buckets_per_cost = 1.0 / (cost_range.min_cost * BUCKET_WIDTH);
        // The costliest move is a diagonal into the costliest cell. There must be enough buckets that it cannot wrap
        // round to the current one.
        let needed = (cost_range.max_cost * MAX_DIAGONAL_COST * self.buckets_per_cost) as usize + 3;
        self.buckets.iter_mut().for_each(Vec::clear);
        self.buckets.resize(self.buckets.len().max(needed.next_power_of_two()), Vec::new());
        self.lowest = 0;
        self.waiting = 0;
    }

    pub fn waiting(&self) -> usize {
        self.waiting
    }

    /// Moves on to the lowest bucket that has entries, and returns them.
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

impl Queue for BucketQueue {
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

    fn lower_bound(&self) -> f64 {
        self.lowest as f64 / self.buckets_per_cost
    }
}

/// Pops the least f first, and among equals the greatest g. Positive floats are compared by their bits, which have
/// the same order.
#[derive(Default)]
pub(super) struct Heap {
    entries: BinaryHeap<(Reverse<u64>, u64, CellId)>,
    charged: usize,
    /// The bits of f that count.
    precision: u64,
    lower_bound: f64,
}

impl Heap {
    /// Empties it. Where the costs are of one magnitude, sums that differ only by rounding count as equal, so that
    /// A* crosses even ground by one of its many equal paths. That costs at most one part in 10¹⁰.
    pub fn begin(&mut self, cost_range: CostRange) {
        const ROUNDED_BITS: u32 = 16;
        self.entries.clear();
        self.precision = if BucketQueue::suits(cost_range) { u64::MAX << ROUNDED_BITS } else { u64::MAX };
        self.lower_bound = 0.0;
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
        self.lower_bound = f64::from_bits(f);
        Some(Entry { cost: f64::from_bits(cost), cell })
    }

    fn lower_bound(&self) -> f64 {
        self.lower_bound
    }
}
