//! IDA* over a pattern database: rounds of a rising bound, each with its scouts ahead of it.

use super::database::{Database, Position};
use super::pruner::Pruner;
use super::round::{Ending, RECORDED_MOVES, Root};
use super::scout::{Effort, Scouts};
use crate::search::{Limit, Meter, Stats};

/// The blank's cells along a shortest solution, and the bound that was proved.
pub(super) fn solve(
    database: &Database,
    pruner: &Pruner,
    start: Position,
    lower_bound: u32,
    stats: &mut Stats,
    meter: &Meter,
) -> (Result<Vec<u8>, Limit>, u32) {
    let deepen = match database.views[0].tables.len() {
        2 => deepen::<2>,
        3 => deepen::<3>,
        _ => deepen::<4>,
    };
    let mut bound = lower_bound;
    (deepen(database, pruner, start, &mut bound, stats, meter), bound)
}

fn deepen<const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    mut position: Position,
    bound: &mut u32,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<Vec<u8>, Limit> {
    let (mut cells, mut last_round) = (Vec::new(), 0);
    let mut root = Root::<PATTERNS>::new(database, &position);
    *bound = (*bound).max(root.estimate());
    while root.estimate() > 0 {
        if meter.limits.depth.is_some_and(|most| *bound > most) {
            return Err(Limit::Depth);
        }
        let length = *bound - cells.len() as u32;
        let (mut scouts, mut spent) = (Scouts::new(length, root.estimate(), last_round), 0);
        let found = loop {
            let (scout, before) = (scouts.after(spent), stats.expanded);
            let is_full = scout.is_none();
            let effort = scout.unwrap_or_else(|| Effort::full(length));
            let ending = root.search(pruner, length, &effort, *bound, stats, meter);
            spent = stats.expanded - before;
            match ending {
                Ending::Found { path } => break Some(path),
                Ending::Stopped(limit) => return Err(limit),
                Ending::Exhausted if is_full => break None,
                Ending::Exhausted | Ending::Spent => {}
            }
        };
        let Some(path) = found else {
            // Every solution has the parity of the first bound.
            (*bound, last_round) = (*bound + 2, spent);
            continue;
        };
        let mut state = position.blank;
        for step in 0..length.min(RECORDED_MOVES) {
            let transition = pruner.states[state as usize][(path >> (2 * step) & 3) as usize];
            position.homes.swap(transition.from() as usize, transition.to() as usize);
            (position.blank, state) = (transition.to(), transition.next());
            cells.push(transition.to() as u8);
        }
        (root, last_round) = (Root::new(database, &position), 0);
    }
    Ok(cells)
}
