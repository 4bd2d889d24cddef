//! Why a job ends without an answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;
use crate::base::error::Error;

choice_enum! {
    /// The limit that ended a job.
    pub enum Limit as "limit" {
        /// There is no solution within the depth.
        Depth = "depth",
        /// The allowed number of nodes was expanded.
        Nodes = "nodes",
        /// Time ran out.
        Time = "time",
        /// Memory ran out.
        Memory = "memory",
        /// Beam search or a local search gave up. There may still be a solution.
        Stuck = "stuck",
        /// The job was cancelled.
        // Version 1 of stored outcomes has this name too, for a search that was given up with nothing proved.
        #[serde(alias = "bad-cost")]
        Cancelled = "cancelled",
    }
}

impl std::error::Error for Limit {}

/// Why a job gave no answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum JobError {
    /// The request cannot be met.
    Refused(Error),
    /// A limit ended the job.
    Stopped(Limit),
}

impl From<Error> for JobError {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Limit> for JobError {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit)
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => fmt::Display::fmt(error, formatter),
            Self::Stopped(limit) => write!(formatter, "stopped by a limit: {limit}"),
        }
    }
}

impl std::error::Error for JobError {}
