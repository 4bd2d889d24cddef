//! Dijkstra's algorithm and A* from the goals: for real costs, for several goals, and for distance fields.

mod backward;
mod bidirectional;
mod buckets;
mod open_closed;
mod valued;

pub(super) use self::backward::BackwardSearch;
pub(super) use self::bidirectional::BidirectionalDijkstra;
use self::buckets::BucketDijkstra;
use self::open_closed::{BucketQueue, Entry};
pub(in crate::maze) use self::valued::valued_field;
use super::query::{Counters, Workspace};
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter};

/// Below this ratio of the mean cost to the cheapest, the heuristic saves more than a heap costs.
const ASTAR_COST_RATIO: f64 = 1.25;

/// Whether `BucketDijkstra` applies: it needs four directions, reversible moves and costs of similar size.
pub(super) fn suits_buckets(grid: &Grid, rule: Diagonals) -> bool {
    rule == Diagonals::Never && grid.land.is_none() && BucketQueue::suits(grid.cost_range())
}

/// Whether A* with a heap is the better search on this map.
pub(super) fn suits_astar(grid: &Grid) -> bool {
    let cost_range = grid.cost_range();
    !BucketQueue::suits(cost_range)
        || (grid.real.is_some() && cost_range.mean < cost_range.min_cost * ASTAR_COST_RATIO)
}

/// Each cell's cost to go and its next move, in reading order.
pub(in crate::maze) type Distances = (Vec<f64>, Vec<Option<Move>>);

/// Drops the border of walls, in place.
fn without_border<T: Copy>(grid: &Grid, mut cells: Vec<T>) -> Vec<T> {
    let width = grid.size.width;
    for y in 0..grid.size.height {
        let first = grid.id((0, y)) as usize;
        cells.copy_within(first..first + width, y * width);
    }
    cells.truncate(grid.size.cells());
    cells
}

fn bucket_field(
    grid: &Grid,
    costs: impl Costs,
    goals: &[CellId],
    counters: &mut Counters,
) -> Result<Distances, Limit> {
    let mut memory = counters.meter.reservation();
    let mut search = BucketDijkstra::new(grid, &mut memory)?;
    search.begin(grid, goals.iter().map(|&cell| Entry { cost: grid.entry_cost(cell), cell }), &mut memory)?;
    // The labels will not be reused, so the list of reached cells need not be kept.
    while search.advance(costs, counters, &mut memory, |_| {})? {
        search.labels.count = 0;
    }
    let mut moves = Vec::new();
    memory.make_room(&mut moves, grid.size.cells(), 0)?;
    for y in 0..grid.size.height {
        let first = grid.id((0, y)) as usize;
        let row = first..first + grid.size.width;
        // The search also labels the walls that it touches, so those are reset.
        for cell in row.clone().filter(|&cell| costs.at(cell) == f64::INFINITY) {
            search.labels.costs[cell] = f64::INFINITY;
        }
        moves.extend(row.map(|cell| {
            let direction = search.towards_source(costs, cell);
            let label = search.labels.costs[cell];
            (label > 0.0 && label < f64::INFINITY).then_some(direction)
        }));
    }
    Ok((without_border(grid, search.labels.costs), moves))
}

pub(in crate::maze) fn field(
    grid: &Grid,
    rule: Diagonals,
    goals: &[CellId],
    meter: &Meter,
) -> Result<Distances, Limit> {
    let counters = &mut Counters::new(meter);
    match &grid.real {
        Some(real) if suits_buckets(grid, rule) => bucket_field(grid, &real.values[..], goals, counters),
        None if suits_buckets(grid, rule) => bucket_field(grid, &grid.costs[..], goals, counters),
        _ => {
            let mut search = BackwardSearch::new(grid, meter)?;
            search.dijkstra(grid, rule, goals, |_| false, counters)?;
            Ok((without_border(grid, search.tree.labels.costs), without_border(grid, search.tree.moves)))
        }
    }
}
