//! The solver behind `auto`. It picks by the map:
//!
//! | Map | Search |
//! |---|---|
//! | corridors one cell wide, equal costs | breadth first from both ends |
//! | any other with equal costs | jump point search over bit rows and columns |
//! | terrain | A* over flat arrays |

mod beam;
mod bit_lines;
mod corridors;
mod frontier;
mod jump;
mod quadrants;
mod terrain;

use std::sync::{Mutex, OnceLock, PoisonError};

use self::bit_lines::{BitMap, Stops};
use self::corridors::Corridors;
use self::frontier::Frontier;
use super::length::Length;
use super::model::Heuristic;
use super::{Diagonals, Move, Puzzle};
use crate::error::{Error, refuse};
use crate::search::{Algorithm, Cost, Limit, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Solver;

/// What the tuned solver keeps with a map, each part made when first needed.
#[derive(Default)]
pub(super) struct Aids {
    bits: OnceLock<BitMap>,
    /// Only after `prepare`.
    stops: OnceLock<Stops>,
    spare_corridors: Pool<Corridors>,
    spare_frontiers: Pool<Frontier>,
}

/// Working memory that one query leaves for the next.
struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    /// Memory that ran into a limit is dropped, so that a later search starts under its own limits.
    fn with<R>(
        &self,
        make: impl FnOnce() -> Result<T, Limit>,
        work: impl FnOnce(&mut T) -> Result<R, Limit>,
    ) -> Result<R, Limit> {
        let spare = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let taken = spare().pop();
        let mut memory = taken.map_or_else(make, Ok)?;
        let result = work(&mut memory)?;
        spare().push(memory);
        Ok(result)
    }
}

/// What a search has done and proved, for when it is stopped.
struct Tally<'a> {
    meter: &'a Meter,
    stats: Stats,
    lower_bound: f64,
}

/// The moves and their cost, or `None` if there is no path.
type Found = Option<(Vec<Move>, f64)>;

fn bits(puzzle: &Puzzle) -> &BitMap {
    puzzle.grid.aids.bits.get_or_init(|| BitMap::new(&puzzle.grid))
}

pub(super) fn prepare(puzzle: &Puzzle) {
    if !puzzle.grid.has_terrain {
        puzzle.grid.aids.stops.get_or_init(|| Stops::new(bits(puzzle)));
    }
}

pub(super) fn solve(puzzle: &Puzzle, solver: &Solver) -> Result<Outcome<Move>, Error> {
    let (grid, must_jump) = (&puzzle.grid, solver.strategy.algorithm == Algorithm::Jps);
    if must_jump && grid.has_terrain {
        return Err(refuse!(Unsupported, "maze.jps-terrain"));
    } else if solver.limits.depth.is_some() && !puzzle.has_unit_costs() {
        return Err(refuse!(Unsupported, "search.depth-needs-unit-costs"));
    }
    let meter = Meter::start(&solver.limits);
    let mut tally = Tally { meter: &meter, stats: Stats::default(), lower_bound: 0.0 };
    let (frontiers, new_frontier) = (&grid.aids.spare_frontiers, || Frontier::new(grid, &meter));
    let guide = Heuristic::best(puzzle.rule).name();
    // With no open square, a diagonal that needs both its sides open cannot occur.
    let is_corridors =
        || matches!(puzzle.rule, Diagonals::Never | Diagonals::Clear) && !bits(puzzle).has_open_square;
    let (found, algorithm, heuristic) = if grid.has_terrain {
        (
            frontiers.with(new_frontier, |frontier| terrain::search(puzzle, frontier, &mut tally)),
            "bucket-astar",
            guide,
        )
    } else if !must_jump && is_corridors() {
        let search = |corridors: &mut Corridors| corridors.search(puzzle, &mut tally);
        (grid.aids.spare_corridors.with(|| Corridors::new(grid, &meter), search), "two-way-bfs", "zero")
    } else {
        let search = if puzzle.rule == Diagonals::Clear { quadrants::search } else { jump::search };
        (frontiers.with(new_frontier, |frontier| search(puzzle, frontier, &mut tally)), "jps", guide)
    };
    let verdict = match found {
        Ok(Some((moves, cost))) if solver.limits.depth.is_some_and(|most| moves.len() > most as usize) => {
            tally.lower_bound = cost;
            Limit::Depth.into()
        }
        Ok(Some((moves, cost))) => Verdict::Solved(Solution { moves, cost, optimal: true }),
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => limit.into(),
    };
    Ok(Outcome::new(verdict, tally.lower_bound, algorithm, meter.timed(tally.stats)).guided_by(heuristic))
}

fn real(length: u64) -> f64 {
    Length(length).to_f64()
}
