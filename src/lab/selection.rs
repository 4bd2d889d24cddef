//! Homework for a class: puzzles that differ, and that are as much work as each other.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::base::error::{Error, error};
use crate::search::{JobError, Limit, Meter, Progress, Task, Verdict};
use crate::solver::{Settings, Solvable, Solver, textbook};

/// The draws in a row that may bring nothing, where it is not known how many puzzles there are.
const MAX_FRUITLESS_DRAWS: usize = 2000;
/// With this many draws for each puzzle that there is, the chance of never meeting one is under 1e-17.
const DRAWS_PER_PUZZLE: usize = 40;
/// What is kept of each puzzle besides its text.
const PUZZLE_BYTES: usize = 300;

/// Which of a generator's puzzles to keep. They stay in the generator's order, so a seed gives the same homework.
///
/// ```
/// use huarong::lab::Selection;
/// use huarong::tiles::{Generator, Goal, Puzzle};
/// use huarong::{Size, Solver};
///
/// let goal = Goal::Spiral.board(Size::new(3, 3))?;
/// let mut generator = Generator::new(goal.clone(), 1);
/// let selection = Selection::new(30).distinct(true).expanded(8..=12).among(generator.population(Some(8)));
/// let boards = selection.draw(&Solver::new(), |solver| Ok(Puzzle::new(generator.at_distance(8, solver)?, goal.clone())?))?;
/// assert_eq!(boards.len(), 30);
/// # Ok::<(), huarong::JobError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Selection {
    count: usize,
    is_distinct: bool,
    expanded: Option<RangeInclusive<u64>>,
    population: Option<usize>,
}

impl Selection {
    /// The first `count`.
    pub fn new(count: usize) -> Self {
        Self { count, is_distinct: false, expanded: None, population: None }
    }

    /// How many puzzles it keeps.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Keeps no puzzle twice.
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// Keeps only those on which the solver's textbook search, A* unless it names another, expands so many nodes.
    pub fn expanded(self, band: RangeInclusive<u64>) -> Self {
        Self { expanded: Some(band), ..self }
    }

    /// Says how many different puzzles the generator has, so that a shortfall is told exactly.
    pub fn among(self, population: Option<usize>) -> Self {
        Self { population, ..self }
    }

    /// Calls `generate` until it has enough.
    ///
    /// # Errors
    /// `bad-option`, saying how many there are or were found, if those are too few; or what `generate` gives.
    pub fn draw<P: Solvable>(
        &self,
        solver: &Solver,
        mut generate: impl FnMut(&Solver) -> Result<P, JobError>,
    ) -> Result<Vec<P>, JobError> {
        if let Some(population) =
            self.population.filter(|&population| self.is_distinct && population < self.count)
        {
            return Err(self.shortfall("lab.too-few", population).into());
        }
        let meter = Meter::start(&solver.settings.limits);
        let mut memory = meter.reservation();
        let patience = MAX_FRUITLESS_DRAWS.max(DRAWS_PER_PUZZLE * self.population.unwrap_or(0));
        let mut kept = Vec::new();
        // Whether each puzzle so far is in the band.
        let mut seen = HashMap::new();
        let mut fruitless = 0;
        while kept.len() < self.count {
            meter.poll(Progress::counting(Task::Positions, kept.len() as u64, self.count as u64))?;
            if Some(seen.len()) == self.population && (self.is_distinct || kept.is_empty()) {
                return Err(self.shortfall("lab.too-few", kept.len()).into());
            } else if fruitless == patience {
                return Err(self.shortfall("lab.too-few-found", kept.len()).into());
            }
            let settings = Settings { limits: meter.remaining(), ..solver.settings.clone() };
            // The heuristic is for the band. A generator solves in its own way.
            let plain = Settings::new(settings.limits.clone(), settings.cache.clone());
            let puzzle = generate(&Solver { settings: plain })?;
            let identity = puzzle.identity();
            let is_kept = match seen.get(&identity) {
                Some(&fits) => fits && !self.is_distinct,
                None => {
                    memory.grow(PUZZLE_BYTES + 2 * identity.len())?;
                    *seen.entry(identity).or_insert(self.fits(&puzzle, settings)?)
                }
            };
            fruitless = if is_kept { 0 } else { fruitless + 1 };
            if is_kept {
                memory.grow(PUZZLE_BYTES)?;
                kept.push(puzzle);
            }
        }
        Ok(kept)
    }

    fn fits<P: Solvable>(&self, puzzle: &P, mut settings: Settings) -> Result<bool, JobError> {
        let Some(band) = &self.expanded else { return Ok(true) };
        settings.limits.nodes = Some(*band.end());
        settings.limits.listener = None;
        let outcome = textbook::solve(puzzle, &settings)?;
        match outcome.verdict {
            Verdict::Stopped(Limit::Nodes, _) => Ok(false),
            Verdict::Stopped(limit, _) => Err(limit.into()),
            _ => Ok(band.contains(&outcome.stats.expanded)),
        }
    }

    fn shortfall(&self, key: &'static str, found: usize) -> Error {
        error!(BadOption, key, count = found, wanted = self.count)
    }
}
