//! What each reader gives.

use crate::base::message::Message;
use crate::maze::Map;

/// A column and a row.
pub(super) type Point = (usize, usize);

/// A grid, with what its format says about the rest.
pub(super) struct MarkedGrid {
    pub map: Map,
    /// The cells marked as the start, then as the goal.
    pub ends: [Vec<Point>; 2],
    pub notes: Vec<Message>,
}
