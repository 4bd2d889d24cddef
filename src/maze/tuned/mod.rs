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
mod pool;
mod quadrants;
mod query;
mod tally;
mod terrain;

use self::corridors::Corridors;
use self::frontier::Frontier;
use self::pool::Pool;
use self::query::{LazyBits, Query};
use self::tally::{Found, Tally};
use super::grid::{CellId, Grid, WALL};
use super::heuristic::Heuristic;
use super::{Diagonals, Move};
use crate::base::error::{Error, refuse};
use crate::search::{Algorithm, Limit, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Settings;

/// What the tuned solver keeps with a map, each part made when first needed.
#[derive(Default)]
pub(super) struct Precomputed {
    bits: LazyBits,
    spare_corridors: Pool<Corridors>,
    spare_frontiers: Pool<Frontier>,
}

pub(super) fn prepare(grid: &Grid, precomputed: &Precomputed) {
    if !grid.has_terrain {
        precomputed.bits.prepare(grid.land.as_deref().unwrap_or(grid));
    }
}

pub(super) fn solve(
    grid: &Grid,
    precomputed: &Precomputed,
    [start, goal]: [CellId; 2],
    rule: Diagonals,
    settings: &Settings,
) -> Result<Outcome<Move>, Error> {
    let grid = grid.seen_from(start);
    let query = &Query { grid, start, goal, rule, lazy_bits: &precomputed.bits };
    let must_jump = settings.strategy.algorithm == Algorithm::Jps;
    if must_jump && (grid.has_terrain || grid.land.is_some()) {
        return Err(refuse!(Unsupported, "maze.jps-terrain"));
    } else if settings.limits.depth.is_some() && !grid.has_unit_costs(rule) {
        return Err(refuse!(Unsupported, "search.depth-needs-unit-costs"));
    }
    let meter = Meter::start(&settings.limits);
    let mut tally = Tally { meter: &meter, stats: Stats::default(), lower_bound: 0.0 };
    let method = Method::choose(query, must_jump);
    let verdict = match method.search(query, precomputed, &mut tally) {
        Ok(Some((moves, cost))) if settings.limits.depth.is_some_and(|most| moves.len() > most as usize) => {
            tally.lower_bound = cost;
            Limit::Depth.into()
        }
        Ok(Some((moves, cost))) => Verdict::Solved(Solution { moves, cost, optimal: true }),
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => limit.into(),
    };
    let (algorithm, heuristic) = method.names(rule);
    Ok(Outcome::new(verdict, tally.lower_bound, algorithm, meter.timed(tally.stats)).guided_by(heuristic))
}

#[derive(Clone, Copy)]
enum Method {
    Terrain,
    Corridors,
    Quadrants,
    Jump,
}

impl Method {
    fn choose(query: &Query, must_jump: bool) -> Self {
        // With no open square, a diagonal that needs both its sides open cannot occur.
        let is_corridors =
            || matches!(query.rule, Diagonals::Never | Diagonals::Clear) && !query.bits().has_open_square;
        if query.grid.has_terrain || query.grid.land.is_some() {
            Self::Terrain
        } else if !must_jump && is_corridors() {
            Self::Corridors
        } else if query.rule == Diagonals::Clear {
            Self::Quadrants
        } else {
            Self::Jump
        }
    }

    fn search(self, query: &Query, precomputed: &Precomputed, tally: &mut Tally) -> Result<Found, Limit> {
        // The goal is in water, and the start is not.
        if query.grid.cost(query.goal) == WALL {
            return Ok(None);
        }
        let search = match self {
            Self::Terrain => terrain::search,
            Self::Quadrants => quadrants::search,
            Self::Jump => jump::search,
            Self::Corridors => {
                let pool = &precomputed.spare_corridors;
                return pool.with(query.grid, tally.meter, |corridors| corridors.search(query, tally));
            }
        };
        precomputed.spare_frontiers.with(query.grid, tally.meter, |frontier| search(query, frontier, tally))
    }

    /// What results call its algorithm and its heuristic.
    fn names(self, rule: Diagonals) -> (&'static str, &'static str) {
        match self {
            Self::Terrain => ("bucket-astar", Heuristic::best(rule).name()),
            Self::Corridors => ("two-way-bfs", "zero"),
            Self::Quadrants | Self::Jump => ("jps", Heuristic::best(rule).name()),
        }
    }
}
