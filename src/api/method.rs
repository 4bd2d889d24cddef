//! How a front end asks for a search.

use std::time::Duration;

use serde::Deserialize;

use crate::base::error::{Error, refuse};
use crate::base::geometry::Direction;
use crate::search::{Algorithm, GoalTest, Strategy, Ties};
use crate::solver::{Solver, Tables};

/// An algorithm, its conventions and the limits of one job. What is left out has its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
pub(crate) struct Method {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub count_blank: Option<bool>,
    pub order: Option<String>,
    pub ties: Option<Ties>,
    pub goal_test: Option<GoalTest>,
    pub reopen: Option<bool>,
    pub optimal: Option<bool>,
    /// Not for the page, which must not fill the disk.
    #[serde(skip)]
    pub tables: Option<Tables>,
    pub max_depth: Option<u32>,
    pub max_nodes: Option<u64>,
    /// In seconds.
    pub timeout: Option<f64>,
}

impl Method {
    /// A solver for this method, with the cache, memory, threads and listeners of `base`.
    pub fn solver(&self, base: &Solver) -> Result<Solver, Error> {
        let strategy = Strategy {
            algorithm: self.algorithm.unwrap_or_default(),
            weight: self.weight.unwrap_or(1.0),
            ties: self.ties.unwrap_or_default(),
            goal_test: self.goal_test.unwrap_or_default(),
            reopen: self.reopen.unwrap_or(true),
        };
        strategy.validate()?;
        let duration = |seconds: f64| {
            let duration = Duration::try_from_secs_f64(seconds).ok().filter(|duration| !duration.is_zero());
            duration.ok_or_else(|| refuse!(BadOption, "option.timeout", value = seconds))
        };
        let mut limits = base.limits.clone();
        (limits.depth, limits.nodes, limits.time) =
            (self.max_depth, self.max_nodes, self.timeout.map(duration).transpose()?);
        Ok(Solver {
            strategy,
            heuristic: self.heuristic.clone(),
            count_blank: self.count_blank.unwrap_or(false),
            order: self.order.as_deref().map_or(Ok(Direction::ALL), Direction::read_order)?,
            insist_on_proof: self.optimal.unwrap_or(false),
            tables: self.tables,
            limits,
            ..base.clone()
        })
    }
}
