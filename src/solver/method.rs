//! How a front end asks for a search.

use std::time::Duration;

use serde::Deserialize;

use super::{Settings, Solver};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Algorithm, GoalTest, Limits, Strategy, Ties};

/// An algorithm, its conventions and the limits of one job. What is left out has its default.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
pub(crate) struct Method {
    pub algorithm: Option<Algorithm>,
    pub heuristic: Option<String>,
    pub weight: Option<f64>,
    pub order: Option<String>,
    pub ties: Option<Ties>,
    pub goal_test: Option<GoalTest>,
    pub reopen: Option<bool>,
    pub optimal: Option<bool>,
    pub max_depth: Option<u32>,
    pub max_nodes: Option<u64>,
    /// In seconds.
    pub timeout: Option<f64>,
}

fn duration(seconds: f64) -> Result<Duration, Error> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err(error!(BadOption, "option.timeout", value = seconds)),
    }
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
        let limits = Limits {
            depth: self.max_depth,
            nodes: self.max_nodes,
            time: self.timeout.map(duration).transpose()?,
            ..base.settings.limits.clone()
        };
        let settings = Settings {
            strategy,
            heuristic: self.heuristic.clone(),
            order: self.order.as_deref().map_or(Ok(Direction::ALL), Direction::read_order)?,
            insist_on_proof: self.optimal.unwrap_or(false),
            ..Settings::new(limits, base.settings.cache.clone())
        };
        Ok(Solver { settings })
    }
}
