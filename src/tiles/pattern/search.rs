//! IDA* over a pattern database: rounds of a rising bound, each with its scouts ahead of it.

use super::database::{Database, SnakeBoard};
use super::pruner::Pruner;
use super::round::{Ending, RECORDED_MOVES, Root};
use super::scout::{Effort, Scouts};
use crate::search::{Limit, Meter, Stats};

/// The blank's cells along a shortest solution. `bound` is raised as lengths are ruled out. The first move
/// does not enter the `barred` cell.
pub(super) fn solve(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    barred: Option<u32>,
    bound: &mut u32,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<Vec<u8>, Limit> {
    let deepen = match database.views[0].tables.len() {
        2 => deepen::<2>,
        3 => deepen::<3>,
        _ => deepen::<4>,
    };
    deepen(database, pruner, start, barred, bound, stats, meter)
}

fn deepen<const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    mut board: SnakeBoard,
    barred: Option<u32>,
    bound: &mut u32,
    stats: &mut Stats,
    meter: &Meter,
) -> Result<Vec<u8>, Limit> {
    let mut cells = Vec::new();
    let mut last_round = 0;
    let mut root = Root::<PATTERNS>::new(database, &board);
    root.barred = barred;
    *bound = (*bound).max(root.estimate());
    while root.estimate() > 0 {
        if meter.limits.depth.is_some_and(|most| *bound > most) {
            return Err(Limit::Depth);
        }
        let length = *bound - cells.len() as u32;
        let mut scouts = Scouts::new(length, root.estimate(), last_round);
        let mut spent = 0;
        let found = loop {
            let scout = scouts.after(spent);
            let is_full = scout.is_none();
            let effort = scout.unwrap_or_else(|| Effort::full(length));
            let expanded_before = stats.expanded;
            let ending = root.search(pruner, length, &effort, *bound, stats, meter);
            spent = stats.expanded - expanded_before;
            match ending {
                Ending::Found { path } => break Some(path),
                Ending::Stopped(limit) => return Err(limit),
                Ending::Exhausted if is_full => break None,
                Ending::Exhausted | Ending::Spent => {}
            }
        };
        if let Some(path) = found {
            // A path holds only a solution's first moves. The search goes on from where they lead.
            play(path, length.min(RECORDED_MOVES), pruner, &mut board, &mut cells);
            root = Root::new(database, &board);
            last_round = 0;
        } else {
            // Every solution has the parity of the first bound.
            *bound += 2;
            last_round = spent;
        }
    }
    Ok(cells)
}

/// Plays the first `moves` of a recorded path, and adds the cells that the blank enters.
pub(super) fn play(path: u64, moves: u32, pruner: &Pruner, board: &mut SnakeBoard, cells: &mut Vec<u8>) {
    let mut state = board.blank;
    for depth in 0..moves {
        let slot = (path >> (2 * depth) & 3) as usize;
        let transition = pruner.states[state as usize][slot];
        board.homes.swap(transition.from() as usize, transition.to() as usize);
        board.blank = transition.to();
        state = transition.next();
        cells.push(transition.to() as u8);
    }
}
