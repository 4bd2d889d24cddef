//! What the tuned searches report.

use crate::maze::Move;
use crate::search::{Meter, Stats};

/// What a search has done and proved, for when it is stopped.
pub(super) struct Tally<'a> {
    pub meter: &'a Meter,
    pub stats: Stats,
    pub lower_bound: f64,
}

impl<'a> Tally<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, stats: Stats::default(), lower_bound: 0.0 }
    }
}

/// The moves and their cost, or `None` if there is no path.
pub(super) type Found = Option<(Vec<Move>, f64)>;
