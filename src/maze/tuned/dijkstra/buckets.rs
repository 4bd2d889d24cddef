//! Dijkstra's algorithm for four directions, a bucket at a time and with no branch for a neighbour.
//!
//! Every move into a cell costs the same, so a cell's label excludes its own cost: it is the least full cost of any
//! neighbour. The label is final once the bucket that first touches the cell is done, so each cell is queued only
//! once. In a search from the goal, the labels are the costs to go.

use super::open_closed::{BucketQueue, Entry, Labels, Queue};
use crate::base::cpu::prefetch;
use crate::maze::Move;
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::query::Counters;
use crate::search::{Limit, Progress, Reservation};

/// Expansions between checks of the limits: under a millisecond.
const POLL_EVERY: u64 = 1 << 16;

pub(super) struct BucketDijkstra {
    pub labels: Labels,
    pub queue: BucketQueue,
    stride: usize,
}

impl BucketDijkstra {
    pub fn new(grid: &Grid, memory: &mut Reservation) -> Result<Self, Limit> {
        Ok(Self { labels: Labels::new(grid, memory)?, queue: BucketQueue::default(), stride: grid.stride })
    }

    /// Starts a new search. A source's `cost` is the label that its neighbours get from it.
    pub fn begin(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = Entry>,
        memory: &mut Reservation,
    ) -> Result<(), Limit> {
        self.labels.clear();
        self.queue.begin(grid.cost_range());
        for source in sources {
            self.labels.set(source.cell, 0.0);
            self.queue.push(source, 0.0, memory)?;
        }
        Ok(())
    }

    /// Expands the lowest bucket, or returns false if there is none. Calls `visit` with each newly reached cell and
    /// its label plus its own cost.
    #[inline(always)]
    pub fn advance(
        &mut self,
        costs: impl Costs,
        counters: &mut Counters,
        memory: &mut Reservation,
        mut visit: impl FnMut(Entry),
    ) -> Result<bool, Limit> {
        let Some(bucket) = self.queue.lowest() else { return Ok(false) };
        let before = counters.stats.expanded;
        let after = before + bucket.len() as u64;
        counters.meter.check_nodes(after - 1)?;
        if before == 0 || before / POLL_EVERY != after / POLL_EVERY {
            counters.meter.poll(Progress::searching(before, counters.lower_bound))?;
        }
        counters.stats.expanded = after;

        let stride = self.stride;
        let labels = &mut self.labels.costs[..];
        let reached = &mut self.labels.reached[..];
        let first = self.labels.count;
        let mut count = first;
        for &Entry { cost, cell } in &*bucket {
            let cell = cell as usize;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                let known = labels[next];
                labels[next] = if cost < known { cost } else { known };
                reached[count] = next as CellId;
                count += usize::from(known.to_bits() == f64::INFINITY.to_bits());
            }
        }
        self.labels.count = count;
        counters.stats.generated += (count - first) as u64;
        self.queue.drop_lowest();

        for &cell in &reached[first..count] {
            let at = cell as usize;
            let cost = labels[at] + costs.at(at);
            if cost < f64::INFINITY {
                for row in [at - stride, at + stride] {
                    prefetch(labels, row);
                    costs.prefetch(row);
                }
                self.queue.push(Entry { cost, cell }, 0.0, memory)?;
                visit(Entry { cost, cell });
            }
        }
        Ok(true)
    }

    /// The move to the neighbour that a cell has its label from. The cell must be open, reached, and no source.
    #[inline(always)]
    pub fn towards_source(&self, costs: impl Costs, cell: usize) -> Move {
        let through = |next: usize| self.labels.costs[next] + costs.at(next);
        let [left, up, right, down] =
            [cell - 1, cell - self.stride, cell + 1, cell + self.stride].map(through);
        let (horizontal, along_row) = if left <= right { (Move::Left, left) } else { (Move::Right, right) };
        let (vertical, along_column) = if up <= down { (Move::Up, up) } else { (Move::Down, down) };
        if along_row <= along_column { horizontal } else { vertical }
    }
}
