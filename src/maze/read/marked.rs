//! What each reader gives.

use crate::base::message::Message;
use crate::maze::{Map, Visit};
use crate::solver::NamedSearch;

/// A column and a row.
pub(super) type Point = (usize, usize);

/// A grid, with what its format says about the rest.
pub(super) struct MarkedGrid {
    pub map: Map,
    /// The cells marked as the start, then as the goal.
    pub ends: [Vec<Point>; 2],
    pub notes: Vec<Message>,
    /// What several goals ask for, if the file says.
    pub visit: Option<Visit>,
    pub search: Option<NamedSearch>,
}

impl MarkedGrid {
    pub fn new(map: Map, ends: [Vec<Point>; 2], notes: impl IntoIterator<Item = Message>) -> Self {
        Self { map, ends, notes: notes.into_iter().collect(), visit: None, search: None }
    }
}
