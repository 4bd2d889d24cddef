//! IDA* over a pattern database: iterations of a rising bound, each with its scouts ahead of it.

use super::catalogue::HAS_CATALOGUE;
use super::database::{Database, SELECTED_PARTITIONS, SnakeBoard};
use super::iteration::{Ending, RECORDED_MOVES, Root};
use super::pruner::Pruner;
use super::scout::{IterationPlan, Scouts};
use crate::search::{Limit, Meter, Stats};

/// The state of IDA* for one board: how far it has come, and when it should pause.
pub(in crate::tiles) struct IdaState {
    /// No solution is shorter.
    pub bound: u32,
    /// The nodes that the last full iteration expanded.
    pub last_iteration: u64,
    pub stats: Stats,
    /// The length of a solution that is known already, which no iteration need look for.
    pub known_length: u32,
    /// The iterations pause after one that expanded more than this.
    pub largest_iteration: u64,
    /// A cell that no solution's first move enters.
    pub(super) forbidden: Option<u32>,
}

impl IdaState {
    /// From a bound that took `stats` to prove, without a pause.
    pub fn from(bound: u32, stats: Stats) -> Self {
        Self {
            bound,
            last_iteration: 0,
            stats,
            known_length: u32::MAX,
            largest_iteration: u64::MAX,
            forbidden: None,
        }
    }
}

/// The blank's cells along a shortest solution. `None` if the search pauses, or the bound reaches `known_length`.
pub(super) fn solve(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    ida: &mut IdaState,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Limit> {
    let deepen = match (database.partitions.len(), database.partitions[0].len()) {
        (SELECTED_PARTITIONS, _) if HAS_CATALOGUE => deepen::<SELECTED_PARTITIONS, 4>,
        (_, 2) => deepen::<2, 2>,
        (_, 3) => deepen::<2, 3>,
        _ => deepen::<2, 4>,
    };
    deepen(database, pruner, start, ida, meter)
}

fn deepen<const PARTITIONS: usize, const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    mut board: SnakeBoard,
    ida: &mut IdaState,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Limit> {
    let IdaState { bound, last_iteration, stats, known_length, largest_iteration, forbidden } = ida;
    let mut cells = Vec::new();
    let mut root = Root::<PARTITIONS, PATTERNS>::new(database, &board);
    root.forbidden = *forbidden;
    *bound = (*bound).max(root.estimate());
    while root.estimate() > 0 {
        if meter.limits.depth.is_some_and(|max| *bound > max) {
            return Err(Limit::Depth);
        } else if bound >= known_length || last_iteration > largest_iteration {
            return Ok(None);
        }
        let length = *bound - cells.len() as u32;
        let mut scouts = Scouts::new(length, root.estimate(), *last_iteration);
        let mut spent = 0;
        let found = loop {
            let scout = scouts.after(spent);
            let is_full = scout.is_none();
            let plan = scout.unwrap_or_else(|| IterationPlan::full(length));
            let expanded_before = stats.expanded;
            let ending = root.search(pruner, length, &plan, *bound, stats, meter);
            spent = stats.expanded - expanded_before;
            match ending {
                Ending::Found { path } => break Some(path),
                Ending::Stopped(limit) => return Err(limit),
                Ending::Exhausted if is_full => break None,
                Ending::Exhausted | Ending::OutOfNodes => {}
            }
        };
        if let Some(path) = found {
            // A path holds only a solution's first moves. The search goes on from where they lead.
            play(path, length.min(RECORDED_MOVES), pruner, &mut board, &mut cells);
            root = Root::new(database, &board);
            *last_iteration = 0;
        } else {
            // Every solution has the parity of the first bound.
            *bound += 2;
            *last_iteration = spent;
        }
    }
    Ok(Some(cells))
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
