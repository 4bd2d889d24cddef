//! How h went over a local search, in a bounded number of points however long the search is.

use serde::{Deserialize, Serialize};

/// About one for each pixel of a chart.
const MAX_POINTS: usize = 512;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heights {
    /// A number of steps, and h after them.
    pub points: Vec<(u64, f64)>,
    /// How often every other point has been dropped.
    thinnings: u32,
}

impl Heights {
    /// Notes h after this many steps. The latest point is always kept, so that a chart ends where the search did.
    pub fn note(&mut self, steps: u64, h: f64) {
        if self.points.last().is_some_and(|&(last, _)| last.trailing_zeros() < self.thinnings) {
            self.points.pop();
        }
        if self.points.len() == MAX_POINTS {
            self.thinnings += 1;
            self.points.retain(|&(steps, _)| steps.trailing_zeros() >= self.thinnings);
        }
        if h.is_finite() {
            self.points.push((steps, h));
        }
    }
}
