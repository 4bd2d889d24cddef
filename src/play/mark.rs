//! A finished game beside the optimum.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::hint::solve_for_game;
use super::rules::Puzzle;
use crate::search::{JobError, Verdict};
use crate::solver::{Settings, Solver};

/// How far an answer is from the best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// The proved cost of the best solution.
    pub optimum: f64,
    /// What the answer costs beyond that.
    pub excess: f64,
}

impl<P: Puzzle> Game<P> {
    /// Holds the game against the proved optimum. `None` unless it has reached the goal.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn mark(&self, solver: &Solver) -> Result<Option<Mark>, JobError> {
        /// Sums of real costs are trusted to nine decimal places.
        const PRECISION: f64 = 1e9;
        if !self.is_solved() {
            return Ok(None);
        }
        let settings = Settings { insist_on_proof: true, ..solver.settings.clone() };
        match solve_for_game(self.puzzle(), &settings)?.verdict {
            Verdict::Solved(best) => {
                let excess = ((self.cost() - best.cost) * PRECISION).round() / PRECISION;
                Ok(Some(Mark { optimum: best.cost, excess: excess.max(0.0) }))
            }
            Verdict::Unsolvable => Ok(None),
            Verdict::Stopped(limit, _) => Err(limit.into()),
        }
    }
}
