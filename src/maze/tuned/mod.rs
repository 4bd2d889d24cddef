//! The solver behind `auto`. It picks by the map:
//!
//! | Map | Search |
//! |---|---|
//! | prepared | see `prepared` |
//! | corridors one cell wide, equal costs | breadth first from both ends |
//! | small or cluttered, equal costs, four directions | A* with a stack |
//! | any other with equal costs | jump point search over bit rows and columns |
//! | digits for much terrain, four directions | Dijkstra's algorithm from both ends, with a byte a cell |
//! | any other with digits for terrain | A* over flat arrays |
//! | real costs, or several goals | see `dijkstra` |

mod any_angle;
mod bidirectional_bfs;
mod bit_lines;
mod digit_dijkstra;
mod dijkstra;
mod frontier;
mod jump;
mod prepared;
mod quadrants;
mod query;
mod ray_scan;
mod texture;
mod tour;
mod unit_astar;

use std::sync::OnceLock;

use self::bidirectional_bfs::BidirectionalBfs;
use self::digit_dijkstra::DigitDijkstra;
use self::dijkstra::{BackwardSearch, BidirectionalDijkstra};
pub(super) use self::dijkstra::{field, valued_field};
use self::frontier::Frontier;
use self::prepared::{MAX_IN_CORE, Prepared};
use self::query::{Counters, FoundPath, LazyBits, Pool, Query};
use self::texture::Texture;
use self::unit_astar::UnitAStar;
use super::goals::Goals;
use super::grid::{CellId, Grid, WALL};
use super::moves::Heuristic;
use super::{Diagonals, Move};
use crate::base::error::{Error, error};
use crate::search::{Limit, Meter, Outcome, Solution, Verdict};
use crate::solver::Settings;

/// What the tuned solver keeps with a map. Each part is made when it is first needed.
#[derive(Default)]
pub(super) struct Precomputed {
    bits: LazyBits,
    spare_bfs: Pool<BidirectionalBfs>,
    spare_frontiers: Pool<Frontier>,
    spare_astars: Pool<UnitAStar>,
    spare_waves: Pool<DigitDijkstra>,
    spare_dijkstras: Pool<BidirectionalDijkstra>,
    spare_backward: Pool<BackwardSearch>,
    /// One for each rule for diagonals. Water counts as wall in them.
    prepared: [OnceLock<Box<Prepared>>; 4],
}

impl Precomputed {
    /// Precomputes where jump point scans stop, which takes no longer than reading the map did.
    pub fn mark_stops(&self, grid: &Grid) {
        if !grid.has_terrain() {
            self.bits.prepare(grid.without_water());
        }
    }

    pub fn prepare(&self, grid: &Grid, rule: Diagonals, meter: &Meter) -> Result<(), Limit> {
        self.mark_stops(grid);
        if self.prepared(rule).is_none() {
            let prepared = Prepared::new(grid.without_water(), rule, MAX_IN_CORE, meter)?;
            self.prepared[rule as usize].get_or_init(|| Box::new(prepared));
        }
        Ok(())
    }

    fn prepared(&self, rule: Diagonals) -> Option<&Prepared> {
        self.prepared[rule as usize].get().map(Box::as_ref)
    }

    pub fn is_prepared(&self, rule: Diagonals) -> bool {
        self.prepared(rule).is_some()
    }

    pub fn drop_prepared(&mut self) {
        self.prepared = Default::default();
    }

    /// Repairs what every query needs, after a change to one cell.
    pub fn repair(&mut self, grid: &Grid, cell: CellId) {
        let is_open = grid.without_water().cost(cell) != WALL;
        self.bits.repair(grid.without_water(), cell);
        self.spare_bfs.spares().for_each(|bfs| bfs.set_open(cell, is_open));
    }
}

pub(super) fn solve(
    grid: &Grid,
    precomputed: &Precomputed,
    start: CellId,
    goals: &Goals,
    rule: Diagonals,
    settings: &Settings,
) -> Result<Outcome<Move>, Error> {
    goals.check_tuned()?;
    let grid = grid.seen_from(start);
    let query = &Query { grid, start, goal: goals.first(), rule, lazy_bits: &precomputed.bits };
    let requires_jps = super::options::asks_for_jump_points(settings);
    if requires_jps && grid.own_diagonal.is_some() {
        return Err(error!(Unsupported, "maze.jps-diagonal-cost"));
    } else if requires_jps && (grid.has_terrain() || grid.land.is_some() || !grid.has_exact_costs()) {
        return Err(error!(Unsupported, "maze.jps-terrain"));
    } else if requires_jps && goals.cells().len() > 1 {
        return Err(error!(Unsupported, "maze.jps-goals"));
    } else if settings.limits.depth.is_some() && !grid.has_unit_costs(rule) {
        return Err(error!(Unsupported, "search.depth-needs-unit-costs"));
    }
    let meter = Meter::start(&settings.limits);
    let mut counters = Counters::new(&meter);
    let prepared = precomputed.prepared(rule).filter(|_| grid.land.is_none() && !requires_jps);
    let ((algorithm, heuristic), found) = match look_up(query, goals, prepared, &mut counters).transpose() {
        Some(Ok((name, found))) => ((name, "zero"), Ok(found)),
        Some(Err(limit)) => (("subgoal-hierarchy", "zero"), Err(limit)),
        None => {
            let method = Method::choose(query, goals, requires_jps);
            (method.names(rule), method.search(query, goals.cells(), precomputed, &mut counters))
        }
    };
    let verdict = match found {
        Ok(Some((moves, cost))) if settings.limits.depth.is_some_and(|max| moves.len() > max as usize) => {
            counters.lower_bound = cost;
            Limit::Depth.into()
        }
        Ok(Some((moves, cost))) => Verdict::Solved(Solution { moves, cost, optimal: true }),
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => limit.into(),
    };
    Ok(Outcome::new(verdict, counters.lower_bound, algorithm, meter.timed(counters.stats))
        .guided_by(heuristic))
}

/// The shortest line, on a map of equal costs with no water.
pub(super) fn solve_any_angle(
    grid: &Grid,
    precomputed: &Precomputed,
    [start, goal]: [CellId; 2],
    meter: &Meter,
) -> Outcome<[f64; 2]> {
    let query = Query { grid, start, goal, rule: Diagonals::Never, lazy_bits: &precomputed.bits };
    let mut counters = Counters::new(meter);
    let verdict = match any_angle::search(&query, &mut counters) {
        Ok(Some((moves, cost))) => Verdict::Solved(Solution { moves, cost, optimal: true }),
        Ok(None) => Verdict::Unsolvable,
        Err(limit) => limit.into(),
    };
    Outcome::new(verdict, counters.lower_bound, "any-angle", meter.timed(counters.stats))
        .guided_by("euclidean")
}

/// The answer that needs no search of the map, with the name of its method, if there is one.
fn look_up(
    query: &Query,
    goals: &Goals,
    prepared: Option<&Prepared>,
    counters: &mut Counters,
) -> Result<Option<(&'static str, FoundPath)>, Limit> {
    let Query { grid, start, goal, .. } = *query;
    // For a start on land, a goal in water counts as a wall.
    let is_cut_off = |&goal: &CellId| {
        grid.cost(goal) == WALL || prepared.is_some_and(|prepared| !prepared.are_connected(start, goal))
    };
    let mut cells = goals.cells().iter();
    let is_unreachable = if goals.is_tour() { cells.any(is_cut_off) } else { cells.all(is_cut_off) };
    match prepared {
        _ if is_unreachable => Ok(Some(("regions", None))),
        Some(prepared) if goals.cells().len() == 1 => prepared.answer(grid, start, goal, counters),
        _ => Ok(None),
    }
}

#[derive(Clone, Copy)]
enum Method {
    Tour,
    BackwardAStar,
    BidirectionalDijkstra,
    Dijkstra,
    DigitDijkstra,
    Terrain,
    UnitAStar,
    BidirectionalBfs,
    Quadrants,
    Jump,
}

impl Method {
    fn choose(query: &Query, goals: &Goals, requires_jps: bool) -> Self {
        /// With less terrain, a heuristic saves more than the quicker search does.
        const MIN_TERRAIN_SHARE: f64 = 0.3;
        let Query { grid, rule, .. } = *query;
        let is_straight = rule == Diagonals::Never && grid.land.is_none();
        // With no open square, a diagonal that needs both its sides open cannot occur.
        let is_corridors =
            || matches!(rule, Diagonals::Never | Diagonals::Clear) && query.texture() == Texture::Corridors;
        if goals.is_tour() {
            Self::Tour
        } else if dijkstra::suits_astar(grid) || grid.own_diagonal.is_some() {
            Self::BackwardAStar
        } else if grid.real.is_some() || goals.cells().len() > 1 {
            if dijkstra::suits_buckets(grid, rule) { Self::BidirectionalDijkstra } else { Self::Dijkstra }
        } else if is_straight && grid.terrain_share() > MIN_TERRAIN_SHARE {
            Self::DigitDijkstra
        } else if grid.has_terrain() || grid.land.is_some() {
            Self::Terrain
        } else if !requires_jps && is_corridors() {
            Self::BidirectionalBfs
        } else if !requires_jps && is_straight && query.texture() == Texture::Cluttered {
            Self::UnitAStar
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
        counters: &mut Counters,
    ) -> Result<FoundPath, Limit> {
        let Query { grid, start, rule, .. } = *query;
        let meter = counters.meter;
        let open_goals = || goals.iter().copied().filter(|&goal| grid.cost(goal) != WALL).collect::<Vec<_>>();
        let in_frontier = match self {
            Self::Terrain => frontier::terrain_astar,
            Self::Quadrants => quadrants::search,
            Self::Jump => jump::search,
            Self::BidirectionalBfs => {
                return precomputed.spare_bfs.with(grid, meter, |bfs| bfs.search(query, counters));
            }
            Self::UnitAStar => {
                return precomputed.spare_astars.with(grid, meter, |astar| astar.search(query, counters));
            }
            Self::DigitDijkstra => {
                return precomputed.spare_waves.with(grid, meter, |waves| waves.search(query, counters));
            }
            Self::BidirectionalDijkstra if goals.contains(&start) => return Ok(Some((Vec::new(), 0.0))),
            Self::BidirectionalDijkstra => {
                return precomputed.spare_dijkstras.with(grid, meter, |search| match &grid.real {
                    Some(real) => search.search(grid, &real.values[..], start, &open_goals(), counters),
                    None => search.search(grid, &grid.costs[..], start, &open_goals(), counters),
                });
            }
            Self::Tour | Self::BackwardAStar | Self::Dijkstra => {
                return precomputed.spare_backward.with(grid, meter, |tree: &mut BackwardSearch| {
                    match self {
                        Self::Tour => return tour::search(tree, grid, rule, start, goals, counters),
                        Self::BackwardAStar => tree.astar(grid, rule, &open_goals(), start, counters)?,
                        _ => tree.dijkstra(grid, rule, &open_goals(), |cell| cell == start, counters)?,
                    }
                    Ok(tree.path(grid, start))
                });
            }
        };
        precomputed.spare_frontiers.with(grid, meter, |frontier| in_frontier(query, frontier, counters))
    }

    /// What results call its algorithm and its heuristic.
    fn names(self, rule: Diagonals) -> (&'static str, &'static str) {
        match self {
            Self::Tour => ("held-karp", "zero"),
            Self::BackwardAStar => ("backward-astar", Heuristic::best(rule).name()),
            Self::UnitAStar => ("stack-astar", "manhattan"),
            Self::BidirectionalDijkstra | Self::DigitDijkstra => ("two-way-dijkstra", "zero"),
            Self::Dijkstra => ("bucket-dijkstra", "zero"),
            Self::Terrain => ("bucket-astar", Heuristic::best(rule).name()),
            Self::BidirectionalBfs => ("two-way-bfs", "zero"),
            Self::Quadrants | Self::Jump => ("jps", Heuristic::best(rule).name()),
        }
    }
}
