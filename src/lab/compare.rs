//! Several searches of one puzzle, side by side.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Conventions, Lab, Run};
use crate::base::error::Error;
use crate::search::{CostSum, Outcome, Strategy};
use crate::solver::Solvable;

/// Several searches of one puzzle. `M` is a move of a solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Comparison<M> {
    /// A row for each run, in order. After a cancellation the later ones are missing.
    pub rows: Vec<Row<M>>,
    /// What the runs share, unless their labels say otherwise.
    pub conventions: Conventions,
    pub(crate) node_cap: Option<u64>,
    /// Those of the runs that may give up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) incomplete: Vec<Strategy>,
}

/// One run's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row<M> {
    /// The run's label.
    pub run: String,
    /// How it ended, and its counts.
    pub outcome: Outcome<M>,
    /// b*: the branching of a uniform tree as deep as the solution that has as many nodes as were generated.
    pub branching: Option<f64>,
}

impl<M> Row<M> {
    /// The cost of its solution, for comparing. It is infinite if there is none.
    pub(crate) fn cost(&self) -> CostSum {
        match self.outcome.solution() {
            Some(solution) => CostSum::of_path(solution.cost, solution.moves.len()),
            None => f64::INFINITY.into(),
        }
    }

    /// Whether one of `rows` has a cheaper solution.
    pub(crate) fn is_dearer_than_any(&self, rows: &[Self]) -> bool {
        rows.iter().any(|other| self.cost().exceeds(other.cost()))
    }
}

/// b* to three decimals, by halving an interval.
pub(super) fn effective_branching<M>(outcome: &Outcome<M>) -> Option<f64> {
    const PRECISION: f64 = 1e-6;
    let depth = outcome.solution()?.moves.len() as f64;
    let nodes = outcome.stats.generated as f64;
    if depth == 0.0 || nodes < depth {
        return None;
    }
    let tree_size = |branching: f64| branching * (branching.powf(depth) - 1.0) / (branching - 1.0);
    let mut low = 1.0;
    let mut high = nodes + 1.0;
    while high - low > PRECISION * high {
        let middle = (low + high) / 2.0;
        if tree_size(middle) < nodes {
            low = middle;
        } else {
            high = middle;
        }
    }
    Some((low * 1000.0).round() / 1000.0)
}

impl<P: Solvable> Lab<'_, P> {
    /// Solves the puzzle with each run in turn. One that reaches a limit is a row like any other.
    ///
    /// # Errors
    /// What any run refuses, before the first begins.
    pub fn compare(&self, runs: &[Run<P>]) -> Result<Comparison<P::SolutionMove>, Error> {
        self.compare_each(runs, |_, _| ControlFlow::Continue(()))
    }

    /// As [`compare`](Self::compare), and tells `listener` of each row as it is known. A break leaves out the rest.
    ///
    /// # Errors
    /// What any run refuses, before the first begins.
    pub fn compare_each(
        &self,
        runs: &[Run<P>],
        mut listener: impl FnMut(&Run<P>, &Row<P::SolutionMove>) -> ControlFlow<()>,
    ) -> Result<Comparison<P::SolutionMove>, Error> {
        self.check_runs(runs)?;
        let mut rows = Vec::new();
        for run in runs {
            let outcome = run.solve(self.puzzle, &run.settings)?;
            let row = Row { run: run.label().to_owned(), branching: effective_branching(&outcome), outcome };
            let is_last = listener(run, &row).is_break() || row.outcome.is_cancelled();
            rows.push(row);
            if is_last {
                break;
            }
        }
        Ok(Comparison {
            rows,
            conventions: self.shared_conventions(runs),
            node_cap: self.node_cap(runs),
            incomplete: self.incomplete_strategies(runs),
        })
    }
}
