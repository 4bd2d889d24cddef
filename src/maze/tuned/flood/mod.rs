//! Searches that spread over the map: for real costs, for several goals, and for the whole field.

mod backward;
mod labels;
mod queues;
mod two_waves;
mod wave;

pub(super) use self::backward::Backward;
use self::queues::{Entry, Ring};
pub(super) use self::two_waves::TwoWaves;
use self::wave::Wave;
use super::pool::Workspace;
use super::tally::Tally;
use crate::maze::costs::Costs;
use crate::maze::grid::{CellId, Grid};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter};

/// Below this ratio of the mean cost to the cheapest, the heuristic saves more than a heap costs.
const EVEN_GROUND: f64 = 1.25;

/// Whether waves can cross the map: in four directions, by moves that can all be taken back.
pub(super) fn suits_waves(grid: &Grid, rule: Diagonals) -> bool {
    rule == Diagonals::Never && grid.land.is_none() && Ring::suits(grid.spread())
}

/// Whether A* with a heap is the better search on this map.
pub(super) fn suits_aiming(grid: &Grid) -> bool {
    let spread = grid.spread();
    !Ring::suits(spread) || (grid.real.is_some() && spread.mean < spread.cheapest * EVEN_GROUND)
}

/// Each cell's cost to go and its next move, in reading order.
pub(in crate::maze) type Distances = (Vec<f64>, Vec<Option<Move>>);

/// Drops the ring of walls, in place.
fn without_ring<T: Copy>(grid: &Grid, mut cells: Vec<T>) -> Vec<T> {
    let width = grid.size.width;
    for y in 0..grid.size.height {
        let first = grid.id((0, y)) as usize;
        cells.copy_within(first..first + width, y * width);
    }
    cells.truncate(grid.size.cells());
    cells
}

fn wave_field(
    grid: &Grid,
    costs: impl Costs,
    goals: &[CellId],
    tally: &mut Tally,
) -> Result<Distances, Limit> {
    let mut memory = tally.meter.reservation();
    let mut wave = Wave::new(grid, &mut memory)?;
    wave.begin(grid, goals.iter().map(|&cell| Entry { cost: grid.price(cell), cell }), &mut memory)?;
    // Nothing will be cleared, so the list of the cells reached can stay short.
    while wave.advance(costs, tally, &mut memory, |_| {})? {
        wave.labels.count = 0;
    }
    let mut moves = Vec::new();
    memory.make_room(&mut moves, grid.size.cells(), 0)?;
    for y in 0..grid.size.height {
        let first = grid.id((0, y)) as usize;
        let row = first..first + grid.size.width;
        // The wave has labelled the walls that it touched.
        for cell in row.clone().filter(|&cell| costs.at(cell) == f64::INFINITY) {
            wave.labels.costs[cell] = f64::INFINITY;
        }
        moves.extend(row.map(|cell| {
            let way = wave.towards_source(costs, cell);
            let label = wave.labels.costs[cell];
            (label > 0.0 && label < f64::INFINITY).then_some(way)
        }));
    }
    Ok((without_ring(grid, wave.labels.costs), moves))
}

pub(in crate::maze) fn field(
    grid: &Grid,
    rule: Diagonals,
    goals: &[CellId],
    meter: &Meter,
) -> Result<Distances, Limit> {
    let tally = &mut Tally::new(meter);
    match &grid.real {
        Some(real) if suits_waves(grid, rule) => wave_field(grid, &real.values[..], goals, tally),
        None if suits_waves(grid, rule) => wave_field(grid, &grid.costs[..], goals, tally),
        _ => {
            let mut search = Backward::new(grid, meter)?;
            search.spread(grid, rule, goals, |_| false, tally)?;
            Ok((without_ring(grid, search.tree.labels.costs), without_ring(grid, search.tree.moves)))
        }
    }
}
