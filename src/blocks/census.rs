//! How many positions a layout has, how far each is from the goal, and which is hardest.

use rustc_hash::FxHashSet;

use super::model::BlockModel;
use super::rules::Arrangement;
use super::{Puzzle, packed};
use crate::search::{JobError, Limit, Meter, Problem};
use crate::solver::{Settings, Solver};

/// The positions that can be reached from a layout. Like pieces are not told apart, and mirror images are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Census {
    /// How many there are, the layout itself included.
    pub positions: u64,
    /// How many lie 0, 1, 2... moves from the goal. It is empty if the goal cannot be reached.
    pub at_distance: Vec<u64>,
    /// The same puzzle, begun at a position that is farthest from the goal.
    pub hardest: Option<Puzzle>,
}

/// Breadth-first search for layouts that cannot be packed. Calls `visit` with each layer.
fn for_each_layer<P: Problem>(
    problem: &P,
    mut layer: Vec<P::State>,
    meter: &Meter,
    mut visit: impl FnMut(&[P::State]),
) -> Result<(), Limit> {
    let mut memory = meter.reservation();
    let mut seen: FxHashSet<P::State> = layer.iter().cloned().collect();
    while !layer.is_empty() {
        visit(&layer);
        for state in std::mem::take(&mut layer) {
            meter.tick(seen.len() as u64, 1, 0.0)?;
            let known = layer.len();
            problem.successors(&state, |_, next, _| layer.extend(seen.insert(next.clone()).then_some(next)));
            memory.grow((layer.len() - known) * 3 * (size_of::<P::State>() + problem.heap_bytes()))?;
        }
    }
    Ok(())
}

fn count_unpacked(
    puzzle: &Puzzle,
    settings: &Settings,
    meter: &Meter,
) -> Result<packed::PositionCounts, JobError> {
    let model = BlockModel::new(puzzle, &Settings::new(settings.limits.clone(), settings.cache.clone()))?;
    let mut counts = packed::PositionCounts::default();
    let mut goals = Vec::new();
    for_each_layer(&model, vec![model.start()], meter, |layer| {
        counts.positions += layer.len() as u64;
        goals.extend(layer.iter().filter(|state| model.is_goal(state)).cloned());
    })?;
    for_each_layer(&model, goals, meter, |layer| {
        counts.at_distance.push(layer.len() as u64);
        counts.farthest = Some(layer[0].labelled.clone());
    })?;
    Ok(counts)
}

impl Puzzle {
    /// Goes through every position that is connected to the start, within the solver's limits.
    ///
    /// ```
    /// use huarong::{Solver, blocks};
    ///
    /// let classic: blocks::Puzzle = "横刀立马".parse()?;
    /// let census = classic.census(&Solver::new())?;
    /// assert_eq!(census.positions, 25_955);
    /// assert!(census.at_distance.len() - 1 > 81);
    /// # Ok::<(), huarong::JobError>(())
    /// ```
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn census(&self, solver: &Solver) -> Result<Census, JobError> {
        let meter = Meter::start(&solver.settings.limits);
        let counts = match packed::count_positions(self, &meter) {
            Some(counts) => counts?,
            None => count_unpacked(self, &solver.settings, &meter)?,
        };
        let hardest =
            counts.farthest.map(|placements| Self { start: self.with_labels(placements), ..self.clone() });
        Ok(Census { positions: counts.positions, at_distance: counts.at_distance, hardest })
    }

    /// Assigns unordered placements to the labelled pieces. Sorting groups them by class, and any piece of a class
    /// fits any of its placements.
    fn with_labels(&self, mut placements: Arrangement) -> Arrangement {
        placements.sort_unstable();
        let mut labelled = self.start.clone();
        for (&piece, placement) in self.rules.classes.iter().flat_map(|class| &class.pieces).zip(placements) {
            labelled[piece] = placement;
        }
        labelled
    }
}
