//! What a running job tells of itself.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;

choice_enum! {
    /// What a job is busy with.
    pub enum Task as "task" {
        /// Searching: `done` counts expanded nodes.
        Search = "search",
        /// Building a table: `done` counts its entries.
        Table = "table",
        /// Waiting for a table that another job is building.
        Wait = "wait",
        /// Working through a list of positions: `done` counts them.
        Positions = "positions",
    }
}

/// A report from a job that is still running.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing.
    pub task: Task,
    /// How much it has done.
    pub done: u64,
    /// How much there is to do, if that is known.
    pub total: Option<u64>,
    /// The lower bound proved so far.
    pub lower_bound: Option<f64>,
}

impl Progress {
    pub(crate) fn searching(expanded: u64, lower_bound: f64) -> Self {
        Self { task: Task::Search, done: expanded, total: None, lower_bound: Some(lower_bound) }
    }

    pub(crate) fn counting(task: Task, done: u64, total: u64) -> Self {
        Self { task, done, total: Some(total), lower_bound: None }
    }

    /// Progress through work whose amount is not known.
    pub fn open_ended(task: Task, done: u64) -> Self {
        Self { task, done, total: None, lower_bound: None }
    }
}
