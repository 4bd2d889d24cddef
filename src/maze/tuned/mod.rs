//! The solver behind `auto`. It picks by the map:
//!
//! | Map | Search |
//! |---|---|
//! | prepared | see `prepared` |
//! | corridors one cell wide, equal costs | breadth first from both ends |
//! | any other with equal costs | jump point search over bit rows and columns |
//! | digits for terrain | A* over flat arrays |
//! | real costs, or several goals | see `flood` |

mod beam;
mod bit_lines;
mod corridors;
mod flood;
mod frontier;
mod jump;
mod pool;
mod precomputed;
mod prepared;
mod quadrants;
mod query;
mod tally;
mod terrain;
mod tour;

use self::flood::Backward;
pub(super) use self::flood::field;
pub(super) use self::precomputed::Precomputed;
use self::prepared::Prepared;
use self::query::Query;
use self::tally::{Found, Tally};
use super::goals::Goals;
use super::grid::{CellId, Grid, WALL};
use super::heuristic::Heuristic;
use super::{Diagonals, Move};
use crate::base::error::{Error, error};
use crate::search::{Limit, Meter, Outcome, Solution, Verdict};
use crate::solver::Settings;

pub(super) fn solve(
    grid: &Grid,
    precomputed: &Precomputed,
    start: CellId,
    goals: &Goals,
    rule: Diagonals,
    settings: &Settings,
) -> Result<Outcome<Move>, Error> {
    let grid = grid.seen_from(start);
    let query = &Query { grid, start, goal: goals.first(), rule, lazy_bits: &precomputed.bits };
    let must_jump = super::options::asks_for_jump_points(settings);
    if must_jump && (grid.has_terrain() || grid.land.is_some()) {
        return Err(error!(Unsupported, "maze.jps-terrain"));
    } else if must_jump && goals.cells().len() > 1 {
        return Err(error!(Unsupported, "maze.jps-goals"));
    } else if settings.limits.depth.is_some() && !grid.has_unit_costs(rule) {
        return Err(error!(Unsupported, "search.depth-needs-unit-costs"));
    }
    let meter = Meter::start(&settings.limits);
    let mut tally = Tally::new(&meter);
    let prepared = precomputed.prepared(rule).filter(|_| grid.land.is_none() && !must_jump);
    let ((algorithm, heuristic), found) = match look_up(query, goals, prepared, &mut tally).transpose() {
        Some(Ok((name, found))) => ((name, "zero"), Ok(found)),
        Some(Err(limit)) => (("subgoal-hierarchy", "zero"), Err(limit)),
        None => {
            let method = Method::choose(query, goals, must_jump);
            (method.names(rule), method.search(query, goals.cells(), precomputed, &mut tally))
        }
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

/// The answer that needs no search of the map, with the name of its method, if there is one.
fn look_up(
    query: &Query,
    goals: &Goals,
    prepared: Option<&Prepared>,
    tally: &mut Tally,
) -> Result<Option<(&'static str, Found)>, Limit> {
    let Query { grid, start, goal, .. } = *query;
    // Seen from land, a goal in water is a wall.
    let is_cut_off = |&goal: &CellId| {
        grid.cost(goal) == WALL || prepared.is_some_and(|prepared| !prepared.joins(start, goal))
    };
    let mut cells = goals.cells().iter();
    let is_hopeless = if goals.is_tour() { cells.any(is_cut_off) } else { cells.all(is_cut_off) };
    match prepared {
        _ if is_hopeless => Ok(Some(("regions", None))),
        Some(prepared) if goals.cells().len() == 1 => prepared.answer(grid, start, goal, tally),
        _ => Ok(None),
    }
}

#[derive(Clone, Copy)]
enum Method {
    Tour,
    Aimed,
    TwoWaves,
    Dijkstra,
    Terrain,
    Corridors,
    Quadrants,
    Jump,
}

impl Method {
    fn choose(query: &Query, goals: &Goals, must_jump: bool) -> Self {
        let Query { grid, rule, .. } = *query;
        // With no open square, a diagonal that needs both its sides open cannot occur.
        let is_corridors =
            || matches!(rule, Diagonals::Never | Diagonals::Clear) && !query.bits().has_open_square;
        if goals.is_tour() {
            Self::Tour
        } else if flood::suits_aiming(grid) {
            Self::Aimed
        } else if grid.real.is_some() || goals.cells().len() > 1 {
            if flood::suits_waves(grid, rule) { Self::TwoWaves } else { Self::Dijkstra }
        } else if grid.has_terrain() || grid.land.is_some() {
            Self::Terrain
        } else if !must_jump && is_corridors() {
            Self::Corridors
        } else if rule == Diagonals::Clear {
            Self::Quadrants
        } else {
            Self::Jump
        }
    }

    fn search(
        self,
        query: &Query,
        goals: &[CellId],
        precomputed: &Precomputed,
        tally: &mut Tally,
    ) -> Result<Found, Limit> {
        let Query { grid, start, rule, .. } = *query;
        let meter = tally.meter;
        let open_goals = || goals.iter().copied().filter(|&goal| grid.cost(goal) != WALL).collect::<Vec<_>>();
        let in_frontier = match self {
            Self::Terrain => terrain::search,
            Self::Quadrants => quadrants::search,
            Self::Jump => jump::search,
            Self::Corridors => {
                return precomputed
                    .spare_corridors
                    .with(grid, meter, |corridors| corridors.search(query, tally));
            }
            Self::TwoWaves if goals.contains(&start) => return Ok(Some((Vec::new(), 0.0))),
            Self::TwoWaves => {
                return precomputed.spare_waves.with(grid, meter, |waves| match &grid.real {
                    Some(real) => waves.search(grid, &real.values[..], start, &open_goals(), tally),
                    None => waves.search(grid, &grid.costs[..], start, &open_goals(), tally),
                });
            }
            Self::Tour | Self::Aimed | Self::Dijkstra => {
                return precomputed.spare_trees.with(grid, meter, |tree: &mut Backward| {
                    match self {
                        Self::Tour => return tour::search(tree, grid, rule, start, goals, tally),
                        Self::Aimed => tree.aim(grid, rule, &open_goals(), start, tally)?,
                        _ => tree.spread(grid, rule, &open_goals(), |cell| cell == start, tally)?,
                    }
                    Ok(tree.path(grid, start))
                });
            }
        };
        precomputed.spare_frontiers.with(grid, meter, |frontier| in_frontier(query, frontier, tally))
    }

    /// What results call its algorithm and its heuristic.
    fn names(self, rule: Diagonals) -> (&'static str, &'static str) {
        match self {
            Self::Tour => ("held-karp", "zero"),
            Self::Aimed => ("backward-astar", Heuristic::best(rule).name()),
            Self::TwoWaves => ("two-way-dijkstra", "zero"),
            Self::Dijkstra => ("bucket-dijkstra", "zero"),
            Self::Terrain => ("bucket-astar", Heuristic::best(rule).name()),
            Self::Corridors => ("two-way-bfs", "zero"),
            Self::Quadrants | Self::Jump => ("jps", Heuristic::best(rule).name()),
        }
    }
}
