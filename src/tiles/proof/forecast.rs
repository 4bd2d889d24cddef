//! Foresees the cost of a round, which is one iteration of IDA*. Each is a steady multiple of the one before.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

/// About how many times more nodes a round expands than the one before, until that has been measured.
const DEFAULT_GROWTH: f64 = 7.5;
/// A smaller round is too irregular to measure the growth by.
const MIN_MEASURED_NODES: u64 = 100_000;
/// A round that outlasts its forecast is taken to be this far from its end.
const MAX_SHARE: f64 = 0.97;
/// The speed is first measured over the shorter of these times, and from then on over the longer.
const SPEED_WINDOWS: [Duration; 2] = [Duration::from_millis(300), Duration::from_secs(3)];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Forecast {
    /// About how many nodes this round expands, or 0 if that is not known.
    pub nodes: f64,
    pub growth: f64,
    /// The nodes of the round before, or 0 if it searched another tree.
    last_round: u64,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { nodes: 0.0, growth: DEFAULT_GROWTH, last_round: 0 }
    }
}

impl Forecast {
    /// Moves on to the next round, after one that expanded `nodes`.
    pub fn end_round(&mut self, nodes: u64) {
        if self.last_round >= MIN_MEASURED_NODES && nodes > self.last_round {
            self.growth = nodes as f64 / self.last_round as f64;
        }
        self.nodes = nodes as f64 * self.growth;
        self.last_round = nodes;
    }

    /// The forecast for another tree, whose round `rounds_ahead` of this one should expand `nodes`.
    pub fn of_other_tree(&self, nodes: f64, rounds_ahead: u32) -> Self {
        Self { nodes: nodes / self.growth.powf(rounds_ahead.into()), growth: self.growth, last_round: 0 }
    }

    /// The size of this round, given that it has expanded `spent` nodes so far.
    pub fn this_round(&self, spent: u64) -> f64 {
        self.nodes.max(spent as f64 / MAX_SHARE)
    }

    /// The nodes of the next `rounds` rounds together.
    pub fn later_rounds(&self, spent: u64, rounds: u32) -> f64 {
        (1..=rounds).map(|ahead| self.this_round(spent) * self.growth.powf(ahead.into())).sum()
    }
}

/// How fast the pieces come back, from however many workers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Speed {
    pub nodes_per_second: Option<f64>,
    since: Instant,
    nodes: u64,
}

impl Speed {
    pub fn new() -> Self {
        Self { nodes_per_second: None, since: Instant::now(), nodes: 0 }
    }

    /// Begins a new measurement, after time that did not go into searching.
    pub fn restart(&mut self) {
        *self = Self { nodes_per_second: self.nodes_per_second, ..Self::new() };
    }

    pub fn count(&mut self, nodes: u64) {
        self.nodes += nodes;
        let elapsed = self.since.elapsed();
        if elapsed >= SPEED_WINDOWS[usize::from(self.nodes_per_second.is_some())] {
            let latest = self.nodes as f64 / elapsed.as_secs_f64();
            self.nodes_per_second =
                Some(self.nodes_per_second.map_or(latest, |earlier| earlier.midpoint(latest)));
            self.restart();
        }
    }
}
