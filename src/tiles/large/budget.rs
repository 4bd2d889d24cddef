//! How much searching a large board gets: the meter's time, a number of nodes, or whichever runs out first.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::{Limit, Meter, Progress, Stats};

pub(in crate::tiles) struct Budget<'a> {
    pub meter: &'a Meter,
    nodes: Option<u64>,
    expanded: AtomicU64,
    generated: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(meter: &'a Meter, nodes: Option<u64>) -> Self {
        Self { meter, nodes, expanded: AtomicU64::new(0), generated: AtomicU64::new(0) }
    }

    /// The fraction of the budget that is spent. Without a time limit the clock is ignored, so results are
    /// reproducible.
    pub fn spent(&self) -> f64 {
        let by_time = self.meter.limits.time.map_or(0.0, |time| self.meter.elapsed().div_duration_f64(time));
        // Adding one makes a budget of zero nodes count as spent from the start.
        let by_nodes =
            self.nodes.map_or(0.0, |nodes| (self.expanded.load(Relaxed) + 1) as f64 / nodes as f64);
        by_time.max(by_nodes)
    }

    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    pub fn count(&self, expanded: u64, generated: u64) {
        self.expanded.fetch_add(expanded, Relaxed);
        self.generated.fetch_add(generated, Relaxed);
    }

    pub fn stats(&self) -> Stats {
        Stats {
            expanded: self.expanded.load(Relaxed),
            generated: self.generated.load(Relaxed),
            ..Stats::default()
        }
    }
}

/// One attempt's part of the budget. It measures the cost of a node as the attempt runs.
pub(super) struct BudgetShare<'a> {
    pub budget: &'a Budget<'a>,
    until: f64,
    lower_bound: u32,
    spent: f64,
    /// Exponentially decaying sums of the budget spent and the nodes expanded.
    recent_spent: f64,
    recent_nodes: f64,
}

impl<'a> BudgetShare<'a> {
    pub fn new(budget: &'a Budget<'a>, until: f64, lower_bound: u32) -> Self {
        Self { budget, until, lower_bound, spent: budget.spent(), recent_spent: 0.0, recent_nodes: 0.0 }
    }

    /// Counts a layer of a beam, and returns the nodes that the attempt can still afford.
    pub fn charge(&mut self, expanded: usize, generated: usize) -> Result<f64, Limit> {
        /// A node's cost changes with the beam's width, so about the last five layers count.
        const DECAY: f64 = 0.8;
        self.budget.count(expanded as u64, generated as u64);
        let progress = Progress::searching(self.budget.stats().expanded, f64::from(self.lower_bound));
        match self.budget.meter.poll(progress) {
            // Running out of time is not an error: the attempt ends because its share is exhausted, and still has an
            // answer.
            Ok(()) | Err(Limit::Time) => {}
            Err(limit) => return Err(limit),
        }
        let spent = self.budget.spent();
        self.recent_spent = self.recent_spent * DECAY + spent - self.spent;
        self.recent_nodes = self.recent_nodes * DECAY + expanded as f64;
        self.spent = spent;
        let left = self.until - spent;
        Ok(left * self.recent_nodes / self.recent_spent.max(f64::MIN_POSITIVE))
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent >= 1.0
    }
}
