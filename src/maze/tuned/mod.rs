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
mod query;
mod terrain;

use std::sync::{Mutex, PoisonError};

use self::corridors::Corridors;
use self::frontier::Frontier;
use self::query::{LazyBits, Query};
use super::grid::{CellId, Grid};
use super::heuristic::Heuristic;
use super::length::Length;
use super::{Diagonals, Move};
use crate::base::error::{Error, refuse};
use crate::search::{Algorithm, Cost, Limit, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Settings;

/// What the tuned solver keeps with a map, each part made when first needed.
#[derive(Default)]
pub(super) struct Precomputed {
    bits: LazyBits,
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

pub(super) fn prepare(grid: &Grid, precomputed: &Precomputed) {
    if !grid.has_terrain {
        precomputed.bits.prepare(grid);
    }
}

pub(super) fn solve(
    grid: &Grid,
    precomputed: &Precomputed,
    [start, goal]: [CellId; 2],
    rule: Diagonals,
    settings: &Settings,
) -> Result<Outcome<Move>, Error> {
    let query = &Query { grid, start, goal, rule, lazy_bits: &precomputed.bits };
    let must_jump = settings.strategy.algorithm == Algorithm::Jps;
    if must_jump && grid.has_terrain {
        return Err(refuse!(Unsupported, "maze.jps-terrain"));
    } else if settings.limits.depth.is_some() && !grid.has_unit_costs(rule) {
        return Err(refuse!(Unsupported, "search.depth-needs-unit-costs"));
    }
    let meter = Meter::start(&settings.limits);
    let mut tally = Tally { meter: &meter, stats: Stats::default(), lower_bound: 0.0 };
    let (frontiers, new_frontier) = (&precomputed.spare_frontiers, || Frontier::new(grid, &meter));
    let guide = Heuristic::best(query.rule).name();
    // With no open square, a diagonal that needs both its sides open cannot occur.
    let is_corridors =
        || matches!(query.rule, Diagonals::Never | Diagonals::Clear) && !query.bits().has_open_square;
    let (found, algorithm, heuristic) = if grid.has_terrain {
        (
            frontiers.with(new_frontier, |frontier| terrain::search(query, frontier, &mut tally)),
            "bucket-astar",
            guide,
        )
    } else if !must_jump && is_corridors() {
        let search = |corridors: &mut Corridors| corridors.search(query, &mut tally);
        (precomputed.spare_corridors.with(|| Corridors::new(grid, &meter), search), "two-way-bfs", "zero")
    } else {
        let search = if query.rule == Diagonals::Clear { quadrants::search } else { jump::search };
        (frontiers.with(new_frontier, |frontier| search(query, frontier, &mut tally)), "jps", guide)
    };
    let verdict = match found {
        Ok(Some((moves, cost))) if settings.limits.depth.is_some_and(|most| moves.len() > most as usize) => {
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
