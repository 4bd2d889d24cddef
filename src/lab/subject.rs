//! A puzzle under study.

use crate::solver::{Settings, Solvable, Solver};

/// Enough to follow by hand or to draw, in a few megabytes.
const DEFAULT_RECORDED_STEPS: usize = 10_000;

/// Studies one puzzle, under a solver's algorithm, heuristic, conventions and limits. What it gives owns its
/// data, and serialises.
pub struct Lab<'a, P> {
    pub(crate) puzzle: &'a P,
    pub(super) settings: &'a Settings,
    pub(super) recorded_steps: usize,
}

impl<'a, P: Solvable> Lab<'a, P> {
    /// A lab for this puzzle.
    pub fn new(puzzle: &'a P, solver: &'a Solver) -> Self {
        Self { puzzle, settings: &solver.settings, recorded_steps: DEFAULT_RECORDED_STEPS }
    }

    /// Has a trace keep this many steps, and 200,000 at most. The default is 10,000.
    pub fn recorded_steps(self, recorded_steps: usize) -> Self {
        Self { recorded_steps, ..self }
    }
}
