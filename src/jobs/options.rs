//! How every front end asks for a search.

use std::num::NonZero;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Algorithm, Limits, Parameters, Strategy};
use crate::solver::{NamedSearch, Settings, Solver};

/// The one algorithm that belongs to a family: jump point search, for mazes.
const JUMP_POINTS: &str = "jps";

/// An algorithm, its conventions and its limits, as a user gives them. What is left out has its default.
///
/// Names are text, so that a misspelt one is refused in the same words wherever it was typed.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Method", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The name of an `Algorithm`, or `jps`. By default it is the family's tuned solver.
    #[cfg_attr(test, ts(type = "Algorithm", optional))]
    pub algorithm: Option<String>,
    /// The name of a heuristic, or a formula over names.
    pub heuristic: Option<String>,
    /// What h is multiplied by.
    pub weight: Option<f64>,
    /// Whether to insist on a proved optimum.
    pub optimal: Option<bool>,
    /// The order in which moves are tried, such as `LURD`.
    pub order: Option<String>,
    /// Which of the nodes with equal f comes first.
    #[cfg_attr(test, ts(as = "Option<crate::search::Ties>", optional))]
    pub ties: Option<String>,
    /// When a node is tested for the goal.
    #[cfg_attr(test, ts(as = "Option<crate::search::GoalTest>", optional))]
    pub goal_test: Option<String>,
    /// Whether a cheaper path takes a node back from CLOSED.
    pub reopen: Option<bool>,
    /// Whether to keep no CLOSED and make no test for duplicates.
    pub tree_search: Option<bool>,
    /// Whether depth-first search pushes a node again although it waits in OPEN.
    pub push_again: Option<bool>,
    /// The nodes of each depth that beam search keeps.
    pub width: Option<u32>,
    /// The sideways moves in a row that hill climbing may make.
    pub sideways: Option<u32>,
    /// How often a local search begins again when it is stuck.
    pub restarts: Option<u32>,
    /// The temperature at which annealing begins.
    pub temperature: Option<f64>,
    /// What the temperature is multiplied by after each step.
    pub cooling: Option<f64>,
    /// Fixes the random choices of a local search, and the puzzles of a sample.
    pub seed: Option<u64>,
    /// For tiles, whether heuristics count the blank.
    pub count_blank: Option<bool>,
    /// For tiles, which pattern databases to use.
    #[cfg_attr(test, ts(skip))]
    pub tables: Option<String>,
    /// The most moves that a solution may have.
    pub max_depth: Option<u32>,
    /// The most expansions.
    pub max_nodes: Option<u64>,
    /// The most seconds.
    pub timeout: Option<f64>,
    /// The most megabytes for nodes and tables.
    #[cfg_attr(test, ts(skip))]
    pub max_memory: Option<NonZero<u64>>,
    /// The most threads.
    #[cfg_attr(test, ts(skip))]
    pub threads: Option<NonZero<usize>>,
}

fn parse_name<T: FromStr<Err = Error>>(name: &Option<String>) -> Result<Option<T>, Error> {
    name.as_deref().map(str::parse).transpose()
}

fn parse_timeout(seconds: f64) -> Result<Duration, Error> {
    match Duration::try_from_secs_f64(seconds) {
        Ok(duration) if !duration.is_zero() => Ok(duration),
        _ => Err(error!(BadOption, "option.timeout", value = seconds)),
    }
}

impl Options {
    /// A solver for these options. It has the cache and the listeners of `base`, and shares its memory and threads
    /// unless the options name their own.
    ///
    /// # Errors
    /// `bad-option` for an unknown name, or a number that is out of range.
    pub fn solver(&self, base: &Solver) -> Result<Solver, Error> {
        let settings = Settings {
            strategy: self.strategy()?,
            heuristic: self.heuristic.clone(),
            order: self.order.as_deref().map_or(Ok(Direction::ALL), Direction::read_order)?,
            insist_on_proof: self.optimal.unwrap_or(false),
            ..Settings::new(self.limits(&base.settings.limits)?, base.settings.cache.clone())
        };
        let mut solver = Solver { settings }.count_blank(self.count_blank.unwrap_or(false));
        if let Some(tables) = parse_name(&self.tables)? {
            solver = solver.tables(tables);
        }
        if self.asks_for_jump_points() {
            solver = solver.jump_points();
        }
        Ok(solver)
    }

    /// These options, completed by the search that a file asks for. They stay as they are if they ask for another: by
    /// naming an algorithm, by insisting on a proof, or by naming a heuristic that the file's algorithm would ignore.
    pub fn following(&self, search: &NamedSearch) -> Self {
        let ignores_heuristic = self.heuristic.is_some() && !search.algorithm.uses_heuristic();
        let options = self.clone();
        if self.algorithm.is_some() || self.optimal == Some(true) || ignores_heuristic {
            return options;
        }
        Self {
            algorithm: Some(search.algorithm.to_string()),
            heuristic: options.heuristic.or(search.heuristic.clone()),
            order: options.order.or(search.order.clone()),
            ties: options.ties.or(search.ties.map(|ties| ties.to_string())),
            push_again: options.push_again.or(search.push_again),
            ..options
        }
    }

    /// As [`following`](Self::following), where a [`Heuristic`](crate::lab::Heuristic) of your own guides the search.
    pub fn guided_and_following(&self, search: &NamedSearch) -> Self {
        if !search.algorithm.uses_heuristic() {
            return self.clone();
        }
        self.following(&NamedSearch { heuristic: None, ..search.clone() })
    }

    fn asks_for_jump_points(&self) -> bool {
        self.algorithm.as_deref().is_some_and(|name| name.trim().eq_ignore_ascii_case(JUMP_POINTS))
    }

    fn algorithm(&self) -> Result<Algorithm, Error> {
        let Some(name) = self.algorithm.as_deref().filter(|_| !self.asks_for_jump_points()) else {
            return Ok(Algorithm::Auto);
        };
        name.parse().map_err(|_| {
            let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name()).chain([JUMP_POINTS]);
            unknown_choice("algorithm", name, &Vec::from_iter(names))
        })
    }

    fn strategy(&self) -> Result<Strategy, Error> {
        let defaults = Parameters::default();
        let parameters = Parameters {
            width: self.width.unwrap_or(defaults.width),
            sideways: self.sideways.unwrap_or(defaults.sideways),
            restarts: self.restarts.unwrap_or(defaults.restarts),
            temperature: self.temperature,
            cooling: self.cooling.unwrap_or(defaults.cooling),
            seed: self.seed.unwrap_or(defaults.seed),
        };
        let strategy = Strategy {
            algorithm: self.algorithm()?,
            weight: self.weight.unwrap_or(1.0),
            ties: parse_name(&self.ties)?.unwrap_or_default(),
            goal_test: parse_name(&self.goal_test)?.unwrap_or_default(),
            reopen: self.reopen.unwrap_or(true),
            tree_search: self.tree_search.unwrap_or(false),
            push_again: self.push_again.unwrap_or(false),
            parameters,
        };
        strategy.validate()?;
        Ok(strategy)
    }

    fn limits(&self, base: &Limits) -> Result<Limits, Error> {
        let time = self.timeout.map(parse_timeout).transpose()?;
        let mut limits = Limits { depth: self.max_depth, nodes: self.max_nodes, time, ..base.clone() };
        if let Some(megabytes) = self.max_memory {
            limits = limits.max_memory_mb(megabytes.get());
        }
        if let Some(threads) = self.threads {
            limits = limits.threads(threads.get());
        }
        Ok(limits)
    }
}
