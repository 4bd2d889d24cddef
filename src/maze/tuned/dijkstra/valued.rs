//! A field whose goals each start from a value of their own, and which may stop at a cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Distances, without_border};
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Meter, sortable};

/// Expansions between checks of the limits.
const POLL_EVERY: u64 = 4096;

pub(in crate::maze) fn valued_field(
    grid: &Grid,
    rule: Diagonals,
    goals: &[(CellId, f64)],
    max_cost: f64,
    meter: &Meter,
) -> Result<Distances, Limit> {
    let mut memory = meter.reservation();
    let mut distances = memory.filled(grid.costs.len(), f64::INFINITY)?;
    let mut moves = memory.filled(grid.costs.len(), None)?;
    // Every cell may be a goal. Sorted apart, they leave only the search's front in the heap.
    let mut sources = Vec::new();
    memory.make_room(&mut sources, goals.len(), 0)?;
    for &(cell, value) in goals.iter().filter(|&&(_, value)| value <= max_cost) {
        distances[cell as usize] = distances[cell as usize].min(value);
        sources.push(Reverse((sortable(value), cell)));
    }
    sources.sort_unstable();
    sources.dedup();

    let mut open = BinaryHeap::new();
    let mut room = 0;
    let mut expanded = 0;
    while let Some(Reverse((key, cell))) =
        if sources.last() > open.peek() { sources.pop() } else { open.pop() }
    {
        let distance = distances[cell as usize];
        if key != sortable(distance) {
            continue;
        }
        meter.tick(expanded, POLL_EVERY, 0.0)?;
        expanded += 1;
        if open.len() >= room {
            room += memory.grow_capacity(room, open.len() + 1, 2 * size_of::<(u64, CellId)>())?;
        }
        for &direction in rule.moves() {
            let Some(before) = grid.step_back(cell, direction, rule) else { continue };
            let through = distance + grid.move_cost(cell, direction);
            if through < distances[before as usize] && through <= max_cost {
                distances[before as usize] = through;
                moves[before as usize] = Some(direction);
                open.push(Reverse((sortable(through), before)));
            }
        }
    }
    Ok((without_border(grid, distances), without_border(grid, moves)))
}
