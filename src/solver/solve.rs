//! Chooses between a family's tuned solver and a textbook search, and runs it.

use super::{Family, Settings, Solvable, textbook};
use crate::base::error::Error;
use crate::base::geometry::Direction;
use crate::cache::Cache;
use crate::search::{Algorithm, Limits, Outcome, Strategy};

/// Solves puzzles of any family. Keep one around: it holds the tables that it has loaded, and its clones
/// share them.
///
/// ```
/// use huarong::search::Algorithm;
/// use huarong::{Solver, tiles};
///
/// let puzzle: tiles::Puzzle = "283164705 -> spiral".parse()?;
/// let outcome = Solver::new().algorithm(Algorithm::AStar).heuristic("misplaced").solve(&puzzle)?;
/// assert_eq!((outcome.stats.expanded, outcome.stats.generated), (6, 13));
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    pub(crate) settings: Settings,
}

impl Solver {
    /// The tuned solver, with the default [`Limits`] and the platform's [`Cache`].
    pub fn new() -> Self {
        Self { settings: Settings::new(Limits::new(), Cache::platform()) }
    }

    /// Runs this algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.settings.strategy.algorithm = algorithm;
        self
    }

    /// Runs this algorithm under these conventions. With `Auto`, any convention but the default means A*.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.settings.strategy = strategy;
        self
    }

    /// Uses the family's heuristic of this name, or a formula over those. With no algorithm named, that means A*.
    pub fn heuristic(mut self, name: &str) -> Self {
        self.settings.heuristic = Some(name.to_owned());
        self
    }

    /// Has the textbook searches try moves in this order, which must hold each direction.
    pub fn order(mut self, order: [Direction; 4]) -> Self {
        self.settings.order = order;
        self
    }

    /// Insists on a proved optimum where the tuned solver would settle for a short solution.
    pub fn optimal(mut self, insist_on_proof: bool) -> Self {
        self.settings.insist_on_proof = insist_on_proof;
        self
    }

    /// Keeps to these limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.settings.limits = limits;
        self
    }

    /// Keeps tables here.
    pub fn cache(mut self, cache: Cache) -> Self {
        self.settings.cache = cache;
        self
    }

    /// The limits that it keeps to.
    pub fn get_limits(&self) -> &Limits {
        &self.settings.limits
    }

    /// Where it keeps tables.
    pub fn get_cache(&self) -> &Cache {
        &self.settings.cache
    }

    /// Searches for a way from the puzzle's start to its goal.
    ///
    /// # Errors
    /// `bad-option` for an unknown heuristic or a bad weight, `unsupported` for options that cannot keep
    /// their promises on this puzzle, and `bad-cost` for a cost or an h of your own that no search can use.
    /// Running into a limit is a [`Verdict`](crate::search::Verdict), not an error.
    pub fn solve<P: Solvable>(&self, puzzle: &P) -> Result<Outcome<P::SolutionMove>, Error> {
        solve(puzzle, &self.settings)
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn solve<F: Family>(puzzle: &F, settings: &Settings) -> Result<Outcome<F::SolutionMove>, Error> {
    if textbook::is_asked_for::<F>(settings) {
        textbook::solve(puzzle, settings)
    } else {
        puzzle.solve_tuned(settings)
    }
}
