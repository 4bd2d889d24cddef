//! Which algorithm runs, and under which conventions.

use serde::{Deserialize, Serialize};

use super::cost::{CostSum, sum_as_f64};
use super::{Algorithm, Cost, Guarantee, Parameters, Problem};
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};

choice_enum! {
    /// Which of two nodes with equal f leaves OPEN first.
    #[derive(Default)]
    pub enum Ties as "ties" {
        /// The greater g, and then the older entry.
        #[default]
        Deep = "deep",
        /// The older entry.
        Fifo = "fifo",
        /// The newer entry.
        Lifo = "lifo",
        /// The state whose [name](super::Problem::name_rank) comes first.
        Name = "name",
    }
}

choice_enum! {
    /// When a node is tested for being the goal.
    #[derive(Default)]
    pub enum GoalTest as "goal-test" {
        /// When it is taken from OPEN.
        #[default]
        Expand = "expand",
        /// When it is made.
        Generate = "generate",
    }
}

/// An algorithm with its conventions. Courses differ in these, and node counts differ with them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strategy {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// W in f = g + W·h. Above 1 it voids the proof.
    pub weight: f64,
    /// How equal f is ordered.
    pub ties: Ties,
    /// When the goal is noticed.
    pub goal_test: GoalTest,
    /// Whether a cheaper path moves a node from CLOSED back to OPEN.
    pub reopen: bool,
    /// Whether to keep no CLOSED and make no test for duplicates, not even for the parent.
    #[serde(default)]
    pub tree_search: bool,
    /// Whether depth-first search pushes a node again although it waits in OPEN, as recursion does.
    #[serde(default)]
    pub push_again: bool,
    /// What steers beam search and the local searches.
    #[serde(default)]
    pub parameters: Parameters,
}

impl Strategy {
    /// `algorithm` with a weight of 1, deep ties, the goal tested on expansion, and reopening.
    pub fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            weight: 1.0,
            ties: Ties::Deep,
            goal_test: GoalTest::Expand,
            reopen: true,
            tree_search: false,
            push_again: false,
            parameters: Parameters::default(),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        const MAX_WEIGHT: f64 = 1e6;
        if !(0.0..=MAX_WEIGHT).contains(&self.weight) {
            return Err(error!(BadOption, "option.weight", value = self.weight, most = MAX_WEIGHT));
        }
        if self.tree_search && self.algorithm == Algorithm::Bidirectional {
            return Err(error!(Unsupported, "search.halves-need-lists"));
        }
        self.parameters.validate()
    }

    /// The same, without the parameters that its algorithm ignores.
    pub(crate) fn without_ignored(self) -> Self {
        Self { parameters: self.parameters.used_by(self.algorithm), ..self }
    }

    /// Whether a node that was taken is remembered, in CLOSED or on the current path.
    pub(crate) fn has_closed(&self) -> bool {
        self.algorithm.keeps_path() || !self.tree_search && !self.algorithm.is_local()
    }

    /// Whether a cheaper path takes a node back from CLOSED. Beam search never goes back to an earlier depth.
    pub(crate) fn reopens(&self) -> bool {
        self.reopen && self.algorithm != Algorithm::Beam
    }

    /// Whether a node that waits in OPEN is pushed again. Under a depth limit, that could lose its shorter path.
    pub(crate) fn pushes_again(&self, max_depth: Option<u32>) -> bool {
        self.push_again && self.algorithm == Algorithm::Dfs && max_depth.is_none()
    }

    /// f: the value that the algorithm orders or bounds its nodes by.
    pub(crate) fn evaluate<C: Cost>(&self, g: C, h: C, depth: u32) -> f64 {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs => f64::from(depth),
            Algorithm::Greedy | Algorithm::HillClimbing | Algorithm::Annealing => h.to_f64(),
            _ if self.weight == 1.0 => sum_as_f64(g, h),
            // An infinite h times a weight of 0 would be NaN.
            _ if self.weight == 0.0 => g.to_f64(),
            _ => g.to_f64() + self.weight * h.to_f64(),
        }
    }

    /// As `evaluate`, with a bound on the rounding error.
    pub(crate) fn evaluate_sum(&self, g: CostSum, h: impl Cost, depth: u32) -> CostSum {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs => depth.into(),
            Algorithm::Greedy | Algorithm::HillClimbing | Algorithm::Annealing => h.into(),
            _ if self.weight == 0.0 => g,
            _ => g + (self.weight * h.to_f64()).into(),
        }
    }

    /// A node's place in OPEN: the least goes first, and among equals the older. `age` counts the entries made
    /// before it.
    pub(crate) fn priority(
        &self,
        (f, g, depth): (f64, f64, u32),
        age: u32,
        name_rank: impl FnOnce() -> Option<u64>,
    ) -> [u64; 2] {
        match self.algorithm {
            Algorithm::Beam => return [u64::from(depth), sortable(f)],
            Algorithm::Rbfs => return [u64::from(!depth), sortable(f)],
            _ => {}
        }
        let goes_deep = self.algorithm == Algorithm::Dfs || self.algorithm.is_deepening();
        let tie_break = match self.ties {
            // A round takes a node's children in the order that they were made.
            _ if self.algorithm.is_deepening() => 0,
            Ties::Lifo => u64::from(!age),
            Ties::Name => name_rank().unwrap_or(0),
            Ties::Deep if !goes_deep && self.algorithm != Algorithm::Bfs => sortable(-g),
            Ties::Deep | Ties::Fifo => 0,
        };
        [sortable(if goes_deep { -f64::from(depth) } else { f }), tie_break]
    }

    /// Whether the f of each node taken is a lower bound on the optimum.
    pub(super) fn bounds_optimum(&self, problem: &impl Problem) -> bool {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Iddfs => problem.unit_costs(),
            Algorithm::Dijkstra | Algorithm::Bidirectional => true,
            Algorithm::Auto | Algorithm::AStar | Algorithm::IdaStar | Algorithm::Rbfs => {
                let revisits = self.reopen || self.tree_search || self.algorithm.keeps_path();
                let needed = if revisits { Guarantee::Admissible } else { Guarantee::Consistent };
                let is_safe = self.weight <= 1.0 && problem.guarantee() >= needed;
                self.weight == 0.0 || is_safe
            }
            _ => false,
        }
    }

    /// Whether the first solution found is a cheapest one.
    pub(crate) fn proves_optimum(&self, problem: &impl Problem) -> bool {
        let goes_by_layers = problem.unit_costs() && !self.algorithm.uses_heuristic();
        let tests_in_time = self.goal_test == GoalTest::Expand || self.algorithm == Algorithm::Bidirectional;
        self.bounds_optimum(problem) && (tests_in_time || goes_by_layers)
    }
}

/// An integer that sorts as the number does, which is quicker to compare.
pub(crate) fn sortable(value: f64) -> u64 {
    const SIGN: u64 = 1 << 63;
    // Adding zero turns -0 into 0.
    let bits = (value + 0.0).to_bits();
    if bits & SIGN == 0 { bits | SIGN } else { !bits }
}
