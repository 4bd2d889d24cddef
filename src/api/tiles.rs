//! What reports say about tiles.

use serde::Serialize;

use super::{Report, Reported};
use crate::tiles::{Goal, Puzzle};

/// The pairs of tiles in descending order, leaving out the blank.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inversions {
    start: usize,
    goal: usize,
}

impl Reported for Puzzle {
    fn explain_unsolvable(&self, report: &mut Report) {
        report.inversions =
            Some(Inversions { start: self.start().inversions(), goal: self.goal().inversions() });
        report.solvable_goals = Some(Goal::reachable_from(self.start()));
    }
}
