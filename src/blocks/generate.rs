//! Seeded 4x5 layouts with an exact solution length. Candidates are sorted by their text before one is drawn, so the
//! result does not depend on how the solver stores them.

use super::cells::{Cells, cell_at};
use super::layout::{CAR_PARK, CLASSIC, Layout, rectangle};
use super::{Puzzle, car_park, packed};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::random::Random;
use crate::search::JobError;
use crate::search::{Meter, Progress, Task};
use crate::solver::Solver;

/// 峰回路转 needs this many moves, and no layout of the traditional pieces needs more.
const MAX_DISTANCE: usize = 138;
const DEFAULT_LENGTHS: std::ops::Range<usize> = 30..81;

/// Draws car parks, and layouts of the traditional pieces: one 2x2, five dominoes and four singles. A seed gives
/// the same puzzles on every platform and in every release.
pub struct Generator {
    random: Random,
}

impl Generator {
    /// A generator that begins with this seed.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed) }
    }

    /// The most moves that a new puzzle of this size can be made to need.
    pub(super) fn max_distance(size: Option<Size>) -> usize {
        if size == Some(CAR_PARK) { car_park::MAX_DISTANCE } else { MAX_DISTANCE }
    }

    /// Refuses a distance that is too far for a new puzzle of this size.
    ///
    /// # Errors
    /// `bad-option`.
    pub fn check_distance(size: Option<Size>, distance: usize) -> Result<(), Error> {
        let most = Self::max_distance(size);
        let key = if size == Some(CAR_PARK) { "blocks.park-too-far" } else { "blocks.too-far" };
        if distance > most { Err(error!(BadOption, key, distance = distance, most = most)) } else { Ok(()) }
    }

    /// A layout that needs exactly `distance` moves, or from 30 to 80 if none is given.
    ///
    /// # Errors
    /// `bad-option` beyond 138 moves, or the solver's limit that was reached.
    pub fn layout(&mut self, distance: Option<usize>, solver: &Solver) -> Result<Puzzle, JobError> {
        let distance =
            distance.unwrap_or_else(|| DEFAULT_LENGTHS.start + self.random.below(DEFAULT_LENGTHS.len()));
        Self::check_distance(Some(CLASSIC), distance)?;
        let meter = Meter::start(&solver.settings.limits);
        for done in 0.. {
            meter.poll(Progress::open_ended(Task::Positions, done))?;
            let scattered = Puzzle::traditional(self.scatter())?;
            let mut layouts = Vec::new();
            for arrangement in packed::positions_at(&scattered, distance, &meter)? {
                let pieces =
                    || arrangement.iter().map(|&placement| scattered.rules.placement(placement).cells);
                layouts.push(Layout::lettered(pieces().collect()));
                layouts.push(Layout::lettered(pieces().map(|cells| cells.mirrored(CLASSIC.width)).collect()));
            }
            layouts.sort_by_cached_key(|layout| layout.write(false));
            layouts.dedup();
            if !layouts.is_empty() {
                return Ok(Puzzle::traditional(self.random.pick(&layouts).clone())?);
            }
        }
        unreachable!("the attempts are not counted to an end")
    }

    /// A 6x6 car park that needs exactly `distance` moves, or from 10 to 20 if none is given. The red car is `A`.
    ///
    /// # Errors
    /// `bad-option` beyond 30 moves, or the solver's limit that was reached.
    pub fn car_park(&mut self, distance: Option<usize>, solver: &Solver) -> Result<Puzzle, JobError> {
        let usual = car_park::DEFAULT_DISTANCES;
        let distance = distance.unwrap_or_else(|| usual.start + self.random.below(usual.len()));
        Self::check_distance(Some(CAR_PARK), distance)?;
        car_park::generate(distance, &mut self.random, &Meter::start(&solver.settings.limits))
    }

    /// A traditional layout for the size 4x5, which is the default, and a car park for 6x6.
    ///
    /// # Errors
    /// `unsupported` for any other size, and as for [`layout`](Self::layout) and [`car_park`](Self::car_park).
    pub fn of_size(
        &mut self,
        size: Option<Size>,
        distance: Option<usize>,
        solver: &Solver,
    ) -> Result<Puzzle, JobError> {
        match size.unwrap_or(CLASSIC) {
            CLASSIC => self.layout(distance, solver),
            CAR_PARK => self.car_park(distance, solver),
            size => Err(error!(Unsupported, "blocks.size-to-generate", size = size).into()),
        }
    }

    /// Drops the pieces at random until they all fit.
    fn scatter(&mut self) -> Layout {
        let horizontal = 1 + self.random.below(4);
        let extents =
            [vec![(2, 2)], vec![(2, 1); horizontal], vec![(1, 2); 5 - horizontal], vec![(1, 1); 4]].concat();
        loop {
            let mut covered = Cells::default();
            let drop_piece = |&(width, height): &(usize, usize)| {
                let corners = (0..=CLASSIC.height - height)
                    .flat_map(|y| (0..=CLASSIC.width - width).map(move |x| cell_at(x, y)));
                let places: Vec<Cells> = corners
                    .map(|corner| rectangle(corner, width, height))
                    .filter(|cells| !cells.overlaps(covered))
                    .collect();
                let cells = (!places.is_empty()).then(|| *self.random.pick(&places))?;
                covered = covered | cells;
                Some(cells)
            };
            if let Some(pieces) = extents.iter().map(drop_piece).collect() {
                return Layout::lettered(pieces);
            }
        }
    }
}
