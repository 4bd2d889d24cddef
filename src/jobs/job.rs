//! What every job is given besides its puzzle.

use crate::base::message::Language;
use crate::lab::Lab;
use crate::report::Record;
use crate::search::{Limits, Outcome};
use crate::solver::{Solvable, Solver};

/// A solver, and the language of the results. Each of its methods is one thing that a user can ask for.
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) solver: Solver,
    pub(super) language: Language,
}

impl Job {
    /// Jobs that search with this solver. [`Options::solver`](super::Options::solver) makes one from a user's options.
    pub fn new(solver: Solver, language: Language) -> Self {
        Self { solver, language }
    }

    /// Its solver.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Its solver's limits.
    pub fn limits(&self) -> &Limits {
        &self.solver.settings.limits
    }

    /// The language of its results.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The lab for a puzzle, under this job's solver.
    pub fn lab<'a, P: Solvable>(&'a self, puzzle: &'a P) -> Lab<'a, P> {
        Lab::new(puzzle, &self.solver)
    }

    /// The record of a search that this job's solver has made.
    pub fn record<P: Solvable>(&self, puzzle: &P, outcome: &Outcome<P::SolutionMove>) -> Record {
        Record::of_search(puzzle, &self.solver, outcome, self.language)
    }
}
