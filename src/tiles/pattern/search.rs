//! IDA* over a pattern database: rounds of a rising bound, each with its scouts ahead of it.

use super::catalogue::HAS_CATALOGUE;
use super::database::{Database, SnakeBoard, TAILORED_VIEWS};
use super::pruner::Pruner;
use super::round::{Ending, RECORDED_MOVES, Root};
use super::scout::{Effort, Scouts};
use crate::search::{Limit, Meter, Stats};

/// How far the rounds for one board have come, and where they are to pause.
pub(in crate::tiles) struct Deepening {
    /// No solution is shorter.
    pub bound: u32,
    /// The nodes that the last full round expanded.
    pub last_round: u64,
    pub stats: Stats,
    /// The length of a solution that is known already, which no round need look for.
    pub known_length: u32,
    /// The rounds pause after one that expanded more than this.
    pub largest_round: u64,
    /// A cell that no solution's first move enters.
    pub(super) barred: Option<u32>,
}

impl Deepening {
    /// From a bound that took `stats` to prove, without a pause.
    pub fn from(bound: u32, stats: Stats) -> Self {
        Self { bound, last_round: 0, stats, known_length: u32::MAX, largest_round: u64::MAX, barred: None }
    }
}

/// The blank's cells along a shortest solution, or `None` at a pause or once the known length is the bound.
pub(super) fn solve(
    database: &Database,
    pruner: &Pruner,
    start: SnakeBoard,
    deepening: &mut Deepening,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Limit> {
    let deepen = match (database.views.len(), database.views[0].len()) {
        (TAILORED_VIEWS, _) if HAS_CATALOGUE => deepen::<TAILORED_VIEWS, 4>,
        (_, 2) => deepen::<2, 2>,
        (_, 3) => deepen::<2, 3>,
        _ => deepen::<2, 4>,
    };
    deepen(database, pruner, start, deepening, meter)
}

fn deepen<const VIEWS: usize, const PATTERNS: usize>(
    database: &Database,
    pruner: &Pruner,
    mut board: SnakeBoard,
    deepening: &mut Deepening,
    meter: &Meter,
) -> Result<Option<Vec<u8>>, Limit> {
    let Deepening { bound, last_round, stats, known_length, largest_round, barred } = deepening;
    let mut cells = Vec::new();
    let mut root = Root::<VIEWS, PATTERNS>::new(database, &board);
    root.barred = *barred;
    *bound = (*bound).max(root.estimate());
    while root.estimate() > 0 {
        if meter.limits.depth.is_some_and(|most| *bound > most) {
            return Err(Limit::Depth);
        } else if bound >= known_length || last_round > largest_round {
            return Ok(None);
        }
        let length = *bound - cells.len() as u32;
        let mut scouts = Scouts::new(length, root.estimate(), *last_round);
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
            *last_round = 0;
        } else {
            // Every solution has the parity of the first bound.
            *bound += 2;
            *last_round = spent;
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
