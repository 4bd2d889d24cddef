//! Chooses between a family's tuned solver and a textbook search, and runs it.

mod family;
mod formula;

pub(crate) use self::family::{Family, Model, Reading};
pub use self::family::{JobError, Puzzle};
pub(crate) use self::formula::Formula;
/// What a family's solver is told.
pub(crate) type Settings = Solver;
use crate::base::choice::choice_enum;
use crate::base::error::{Error, refuse};
use crate::base::geometry::Direction;
use crate::cache::Cache;
use crate::search::{Algorithm, Limits, Meter, Outcome, Problem, Search, Stats, Strategy, Verdict};

choice_enum! {
    /// Which pattern databases the tuned tile solver uses.
    pub enum Tables as "tables" {
        /// Those that are built on first need: at most 64 MB for a board of up to 16 cells.
        Default = "default",
        /// The largest that there are for the board.
        Large = "large",
    }
}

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
    pub(crate) strategy: Strategy,
    pub(crate) heuristic: Option<String>,
    pub(crate) count_blank: bool,
    pub(crate) order: [Direction; 4],
    pub(crate) insist_on_proof: bool,
    /// Whether a rough answer will do, where none can be proved.
    pub(crate) accepts_rough_answer: bool,
    pub(crate) tables: Option<Tables>,
    pub(crate) limits: Limits,
    pub(crate) cache: Cache,
}

impl Solver {
    /// The tuned solver, with the default [`Limits`] and the platform's [`Cache`].
    pub fn new() -> Self {
        Self {
            strategy: Strategy::new(Algorithm::Auto),
            heuristic: None,
            count_blank: false,
            order: Direction::ALL,
            insist_on_proof: false,
            accepts_rough_answer: false,
            tables: None,
            limits: Limits::new(),
            cache: Cache::platform(),
        }
    }

    /// Runs this algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.strategy.algorithm = algorithm;
        self
    }

    /// Runs this algorithm under these conventions. With `Auto`, any convention but the default means A*.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Uses the family's heuristic of this name. With no algorithm named, that means A*.
    pub fn heuristic(self, name: &str) -> Self {
        Self { heuristic: Some(name.to_owned()), ..self }
    }

    /// Counts the blank in a tile heuristic, as some textbooks do. It then overestimates.
    pub fn count_blank(self, count_blank: bool) -> Self {
        Self { count_blank, ..self }
    }

    /// Has the textbook searches try moves in this order, which must hold each direction.
    pub fn order(self, order: [Direction; 4]) -> Self {
        Self { order, ..self }
    }

    /// Insists on a proved optimum where the tuned solver would settle for a short solution.
    pub fn optimal(self, insist_on_proof: bool) -> Self {
        Self { insist_on_proof, ..self }
    }

    /// Uses these tables, building them if need be. Otherwise the large ones are used once they are there.
    pub fn tables(self, tables: Tables) -> Self {
        Self { tables: Some(tables), ..self }
    }

    /// Keeps to these limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Keeps tables here.
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// Whether nothing was asked for that only a textbook search has.
    pub(crate) fn is_tuned(&self) -> bool {
        let plain = self.heuristic.is_none() && !self.count_blank && self.order == Direction::ALL;
        plain && self.strategy == Strategy::new(Algorithm::Auto)
    }

    /// Refuses what only tiles have, for a puzzle of another family.
    pub(crate) fn refuse_tile_options(&self) -> Result<(), Error> {
        let given = [(self.count_blank, "count-blank"), (self.tables.is_some(), "tables")];
        given
            .iter()
            .find(|option| option.0)
            .map_or(Ok(()), |option| Err(refuse!(BadOption, "option.tiles-only", option = option.1)))
    }

    /// As `solve`, for one of many questions about one game.
    pub(crate) fn advise<P: Puzzle>(&self, puzzle: &P) -> Result<Outcome<P::Move>, Error> {
        if self.is_tuned() && self.limits.nodes.is_none() { puzzle.advise(self) } else { self.solve(puzzle) }
    }

    /// Searches for a way from the puzzle's start to its goal.
    ///
    /// # Errors
    /// `bad-option` for an unknown heuristic or a bad weight, and `unsupported` for options that cannot keep
    /// their promises on this puzzle. Running into a limit is a [`Verdict`], not an error.
    pub fn solve<P: Puzzle>(&self, puzzle: &P) -> Result<Outcome<P::Move>, Error> {
        let jumps = P::JUMPS && self.strategy == Strategy::new(Algorithm::Jps);
        if self.is_tuned() || jumps {
            puzzle.solve_tuned(self)
        } else {
            self.search(puzzle, |_, search| search.run())
        }
    }

    /// Sets up the textbook search, and has `run` take it to its end.
    pub(crate) fn search<'a, F: Family>(
        &self,
        puzzle: &'a F,
        run: impl FnOnce(&F::Model<'a>, Search<F::Model<'a>>) -> Outcome<<F::Model<'a> as Problem>::Action>,
    ) -> Result<Outcome<F::Step>, Error> {
        self.strategy.validate()?;
        if !Direction::ALL.iter().all(|direction| self.order.contains(direction)) {
            return Err(refuse!(
                BadOption,
                "option.order",
                value = self.order.map(Direction::letter).concat()
            ));
        }
        let algorithm = Some(self.strategy.algorithm)
            .filter(|&named| named != Algorithm::Auto)
            .unwrap_or(Algorithm::AStar);
        let without_search = |verdict, name| Ok(Outcome::new(verdict, 0.0, name, Stats::default()));
        let meter = Meter::start(&self.limits);
        let model = match puzzle.model(self, &meter) {
            Ok(model) => model,
            Err(JobError::Refused(error)) => return Err(error),
            Err(JobError::Stopped(limit)) => return without_search(limit.into(), algorithm.name()),
        };
        let search = Search::new(&model, self.strategy, &meter.remaining())?;
        if let Some(argument) = puzzle.quick_refutation() {
            return without_search(Verdict::Unsolvable, argument);
        }
        if self.insist_on_proof && !self.strategy.proves_optimum(&model) {
            return Err(refuse!(Unsupported, "search.proves-nothing"));
        }
        let outcome = run(&model, search).map_moves(|actions| model.steps(actions));
        Ok(if algorithm.uses_heuristic() { outcome.guided_by(model.heuristic_name()) } else { outcome })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
