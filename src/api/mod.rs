//! Requests in, reports out: the one door for every front end.

mod method;
mod report;
mod tiles;

pub(crate) use method::Method;
pub(crate) use report::{Number, Report, Status};

use crate::puzzle::Puzzle;

/// What a family adds to reports.
pub(crate) trait Reported: Puzzle {
    /// Says why the goal is out of reach.
    fn explain_unsolvable(&self, _report: &mut Report) {}
}
