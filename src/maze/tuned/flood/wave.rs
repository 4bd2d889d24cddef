//! Dijkstra's algorithm for four directions, a bucket at a time and with no branch for a neighbour.
//!
//! Every move into a cell costs the same, so a cell's label leaves its own cost out: it is the least cost that any
//! neighbour has. That is final once the bucket that first touches the cell is done, so each cell is queued once.
//! Spreading from the goal, the labels are the cost to go.

use super::labels::Labels;
use super::queues::{Entry, Queue, Ring};
use crate::base::cpu::prefetch;
use crate::maze::Move;
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::tuned::tally::Tally;
use crate::search::{Limit, Progress, Reservation};

/// Expansions between looks at the clock: under a millisecond.
const POLL_EVERY: u64 = 1 << 16;

pub(super) struct Wave {
    pub labels: Labels,
    pub ring: Ring,
    stride: usize,
}

impl Wave {
    pub fn new(grid: &Grid, memory: &mut Reservation) -> Result<Self, Limit> {
        Ok(Self { labels: Labels::new(grid, memory)?, ring: Ring::default(), stride: grid.stride })
    }

    /// Forgets the last search. Each source has what its neighbours pay for it.
    pub fn begin(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = Entry>,
        memory: &mut Reservation,
    ) -> Result<(), Limit> {
        self.labels.clear();
        self.ring.begin(grid.spread());
        for source in sources {
            self.labels.set(source.cell, 0.0);
            self.ring.push(source, 0.0, memory)?;
        }
        Ok(())
    }

    /// Expands the lowest bucket, if there is one, and tells `reach` of each new cell with its own cost included.
    #[inline(always)]
    pub fn advance(
        &mut self,
        costs: impl Costs,
        tally: &mut Tally,
        memory: &mut Reservation,
        mut reach: impl FnMut(Entry),
    ) -> Result<bool, Limit> {
        let Some(bucket) = self.ring.lowest() else { return Ok(false) };
        let before = tally.stats.expanded;
        let after = before + bucket.len() as u64;
        tally.meter.check_nodes(after - 1)?;
        if before == 0 || before / POLL_EVERY != after / POLL_EVERY {
            tally.meter.poll(Progress::searching(before, tally.lower_bound))?;
        }
        tally.stats.expanded = after;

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
        tally.stats.generated += (count - first) as u64;
        self.ring.drop_lowest();

        for &cell in &reached[first..count] {
            let at = cell as usize;
            let cost = labels[at] + costs.at(at);
            if cost < f64::INFINITY {
                for row in [at - stride, at + stride] {
                    prefetch(labels, row);
                    costs.prefetch(row);
                }
                self.ring.push(Entry { cost, cell }, 0.0, memory)?;
                reach(Entry { cost, cell });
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
        let (across, along_row) = if left <= right { (Move::Left, left) } else { (Move::Right, right) };
        let (upright, along_column) = if up <= down { (Move::Up, up) } else { (Move::Down, down) };
        if along_row <= along_column { across } else { upright }
    }
}
