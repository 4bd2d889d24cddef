//! What every solver, textbook or tuned, gives back.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::Limit;
use crate::base::number::AsNumber;

/// A way from the start to the goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The moves, in order.
    pub moves: Vec<M>,
    /// Their total cost.
    #[serde(with = "AsNumber")]
    pub cost: f64,
    /// True only when no cheaper solution exists, and that is proved.
    pub optimal: bool,
}

impl<M> Solution<M> {
    /// A solution whose moves each cost 1.
    pub(crate) fn counted(moves: Vec<M>, optimal: bool) -> Self {
        Self { cost: moves.len() as f64, moves, optimal }
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict<M> {
    /// The goal was reached.
    Solved(Solution<M>),
    /// The goal cannot be reached, and that is proved.
    Unsolvable,
    /// A limit ended the search, perhaps with a solution that is not what was asked for.
    Stopped(Limit, Option<Solution<M>>),
}

impl<M> From<Limit> for Verdict<M> {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit, None)
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Stats {
    /// Nodes whose children were made. The goal is not one.
    pub expanded: u64,
    /// Children made, duplicates included. The start is not one.
    pub generated: u64,
    /// The greatest size of OPEN, or 0 where the solver keeps none.
    pub peak_open: u64,
    /// Time spent searching, without reading, tables or printing.
    pub seconds: f64,
}

/// A verdict, with what was proved and what it took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome<M> {
    /// How the search ended.
    pub verdict: Verdict<M>,
    /// No solution costs less than this.
    #[serde(with = "AsNumber")]
    pub lower_bound: f64,
    /// The algorithm that really ran.
    pub algorithm: Cow<'static, str>,
    /// The heuristic that really ran, tables included.
    pub heuristic: Cow<'static, str>,
    /// The work done.
    pub stats: Stats,
}

impl<M> Outcome<M> {
    /// The bound of an optimal solution is its cost, whatever `lower_bound` says.
    pub(crate) fn new(
        verdict: Verdict<M>,
        lower_bound: f64,
        algorithm: impl Into<Cow<'static, str>>,
        stats: Stats,
    ) -> Self {
        let lower_bound = match &verdict {
            Verdict::Solved(solution) if solution.optimal => solution.cost,
            _ => lower_bound,
        };
        Self { verdict, lower_bound, algorithm: algorithm.into(), heuristic: Cow::Borrowed("zero"), stats }
    }

    /// The outcome of an argument that needs no search.
    pub(crate) fn refuted(argument: &'static str) -> Self {
        Self::new(Verdict::Unsolvable, 0.0, argument, Stats::default())
    }

    /// The outcome of a search that a limit kept from starting.
    pub(crate) fn unstarted(limit: Limit, algorithm: &'static str) -> Self {
        Self::new(limit.into(), 0.0, algorithm, Stats::default())
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        matches!(self.verdict, Verdict::Stopped(Limit::Cancelled, _))
    }

    pub(crate) fn guided_by(self, heuristic: impl Into<Cow<'static, str>>) -> Self {
        Self { heuristic: heuristic.into(), ..self }
    }

    /// The solution, if the search ended with one.
    pub fn solution(&self) -> Option<&Solution<M>> {
        match &self.verdict {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    pub(crate) fn map_moves<N>(self, convert: impl FnOnce(Vec<M>) -> Vec<N>) -> Outcome<N> {
        let convert = |Solution { moves, cost, optimal }| Solution { moves: convert(moves), cost, optimal };
        let Self { verdict, lower_bound, algorithm, heuristic, stats } = self;
        let verdict = match verdict {
            Verdict::Solved(solution) => Verdict::Solved(convert(solution)),
            Verdict::Unsolvable => Verdict::Unsolvable,
            Verdict::Stopped(limit, best) => Verdict::Stopped(limit, best.map(convert)),
        };
        Outcome { verdict, lower_bound, algorithm, heuristic, stats }
    }
}
