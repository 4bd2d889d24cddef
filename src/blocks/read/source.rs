//! What each reader is given, and what it gives.

use super::Format;
use super::table::Table;
use crate::base::error::Error;
use crate::blocks::{Layout, Level};
use crate::input::{Found, Legend, Row};

pub(super) struct Source<'a> {
    pub rows: &'a [Row<'a>],
    /// The rows as a rectangle, with its empty cells found.
    pub table: &'a Result<Found<Table>, Error>,
    pub legend: &'a Legend,
    /// Whether a goal stands beside it, in the text or in the options.
    pub has_goal: bool,
    /// Whether the user named the form, which then needs no evidence.
    pub is_named: bool,
}

pub(super) fn words(row: &Row) -> String {
    row.cells.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ")
}

impl Source<'_> {
    /// Its text, if it is one row.
    pub fn lone_line(&self) -> Option<String> {
        (self.rows.len() == 1).then(|| words(&self.rows[0]))
    }
}

/// A layout, with what its form implies.
pub(super) struct Written {
    pub layout: Layout,
    pub format: Format,
    /// The form's own goal, or why there is none. It counts only if no other is given.
    pub goal: Option<Result<Found<Layout>, Error>>,
    pub level: Option<&'static Level>,
    /// What stood for an empty cell, and does so in the goal too.
    pub empty_mark: Option<&'static str>,
}

impl From<Layout> for Written {
    fn from(layout: Layout) -> Self {
        Self { layout, format: Format::Grid, goal: None, level: None, empty_mark: None }
    }
}
