//! OPEN for Dijkstra's algorithm: a ring of buckets, each for a narrow range of costs.
//!
//! Where the buckets can be narrower than the cheapest edge, no node improves on another of its bucket, so their order
//! does not matter (Dial's algorithm). Otherwise the lowest bucket is put in a heap when its turn comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With more, too many would be empty.
const MAX_BUCKETS: usize = 1024;
/// Under 1, so that the cheapest edge leaves its bucket despite rounding.
const WIDTH_IN_CHEAPEST_EDGES: f64 = 0.999;

pub(super) struct Queue {
    buckets: Vec<Vec<(f64, u32)>>,
    /// The lowest bucket, if it needs an order. Costs are never negative, so their bits sort as they do.
    heap: Option<BinaryHeap<Reverse<(u64, u32)>>>,
    lowest: usize,
    buckets_per_cost: f64,
    len: usize,
    lower_bound: f64,
}

impl Queue {
    /// For edges whose costs lie between these.
    pub fn new([cheapest, dearest]: [f64; 2]) -> Self {
        // An edge must not wrap round to the bucket that it leaves.
        let narrowest = dearest / (MAX_BUCKETS - 3) as f64;
        let unordered = cheapest.min(dearest) * WIDTH_IN_CHEAPEST_EDGES;
        let width = unordered.max(narrowest).max(f64::MIN_POSITIVE);
        Self {
            buckets: vec![Vec::new(); ((dearest / width) as usize + 3).next_power_of_two()],
            heap: (width > unordered).then(BinaryHeap::new),
            lowest: 0,
            buckets_per_cost: 1.0 / width,
            len: 0,
            lower_bound: 0.0,
        }
    }

    pub fn clear(&mut self) {
        self.buckets.iter_mut().for_each(Vec::clear);
        self.heap.iter_mut().for_each(BinaryHeap::clear);
        (self.lowest, self.len, self.lower_bound) = (0, 0, 0.0);
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// No entry that is yet to be taken costs less.
    pub fn lower_bound(&self) -> f64 {
        self.lower_bound
    }

    #[inline(always)]
    pub fn push(&mut self, cost: f64, node: u32) {
        let number = (cost * self.buckets_per_cost) as i64 as usize;
        self.len += 1;
        match &mut self.heap {
            Some(heap) if number <= self.lowest => heap.push(Reverse((cost.to_bits(), node))),
            _ => {
                let slot = number & (self.buckets.len() - 1);
                self.buckets[slot].push((cost, node));
            }
        }
    }

    /// Takes an entry that no other can improve on.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        self.len = self.len.checked_sub(1)?;
        let mask = self.buckets.len() - 1;
        let Some(heap) = &mut self.heap else {
            while self.buckets[self.lowest & mask].is_empty() {
                self.lowest += 1;
                self.lower_bound = self.lowest as f64 / self.buckets_per_cost;
            }
            return self.buckets[self.lowest & mask].pop();
        };
        while heap.is_empty() {
            self.lowest += 1;
            let bucket = self.buckets[self.lowest & mask].drain(..);
            heap.extend(bucket.map(|(cost, node)| Reverse((cost.to_bits(), node))));
        }
        let Reverse((bits, node)) = heap.pop()?;
        self.lower_bound = f64::from_bits(bits);
        Some((self.lower_bound, node))
    }
}
