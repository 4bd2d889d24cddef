//! The choices that node counts depend on.

use serde::{Deserialize, Serialize};

use crate::base::geometry::Direction;
use crate::base::message::Message;
use crate::search::Strategy;
use crate::solver::{Family, Settings};

/// The choices that a search's counts depend on. Every report states them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conventions {
    /// The algorithm, with its weight, ties, goal test and reopening.
    pub strategy: Strategy,
    /// The order that moves were tried in, or `None` where the problem has its own.
    pub order: Option<[Direction; 4]>,
    /// The most moves that a solution could have.
    pub max_depth: Option<u32>,
    /// The family's own conventions, each as a clause to follow the others.
    pub(crate) clauses: Vec<Message>,
}

impl Conventions {
    pub(crate) fn of<F: Family>(settings: &Settings) -> Self {
        Self {
            strategy: settings.strategy,
            order: F::MOVES_HAVE_DIRECTIONS.then_some(settings.order),
            max_depth: settings.limits.depth,
            clauses: settings
                .options
                .iter()
                .filter_map(|option| option.convention)
                .map(Message::new)
                .collect(),
        }
    }
}
