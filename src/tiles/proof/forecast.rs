//! Foresees the cost of a round, which is one iteration of IDA*. Each is a steady multiple of the one before.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::search::Stats;

/// About how many times more nodes a round expands than the one before, until that has been measured.
const DEFAULT_GROWTH: f64 = 7.5;
/// A smaller round is too irregular to measure the growth by.
const MIN_MEASURED_NODES: u64 = 100_000;
/// A round that outlasts its forecast is taken to be this far from its end.
const MAX_SHARE: f64 = 0.97;
/// The seconds over which the speed is measured: the first time, and from then on.
const SPEED_WINDOWS: [f64; 2] = [0.3, 3.0];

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
    /// The sum of the pieces' own times.
    seconds: f64,
}

impl Speed {
    pub fn new() -> Self {
        Self { nodes_per_second: None, since: Instant::now(), nodes: 0, seconds: 0.0 }
    }

    /// Begins a new measurement, after time that did not go into searching.
    pub fn restart(&mut self) {
        *self = Self { nodes_per_second: self.nodes_per_second, ..Self::new() };
    }

    pub fn count(&mut self, piece: Stats) {
        self.nodes += piece.expanded;
        self.seconds += piece.seconds;
        // Time in which no piece ran went into tables or chores, and says nothing of the search.
        let seconds = self.since.elapsed().as_secs_f64().min(self.seconds);
        if seconds >= SPEED_WINDOWS[usize::from(self.nodes_per_second.is_some())] {
            let latest = self.nodes as f64 / seconds;
            self.nodes_per_second =
                Some(self.nodes_per_second.map_or(latest, |earlier| earlier.midpoint(latest)));
            self.restart();
        }
    }
}
