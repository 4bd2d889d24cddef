//! Takahashi's walking distance: the vertical moves needed if tiles could be rearranged freely within their rows,
//! plus the same for columns. A board is then described by how many tiles of each row belong in each row:
//!
//! ```text
//!   board    goal            tiles that belong in row 0 1 2
//!   2 8 3    1 2 3    row 0                           2 0 1
//!   1 6 4    4 5 6    row 1                           1 2 0
//!   7 . 5    7 8 .    row 2                           0 1 1
//! ```

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Board;
use crate::base::geometry::Size;
use crate::cache::Cache;
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// The counts for this many lines just fit in 128 bits.
const MAX_LINES: usize = 6;
/// New entries between checks of the limits.
const POLL_EVERY: usize = 1024;
/// An entry, with its share of the table's spare room and of the queue.
const ENTRY_BYTES: usize = 3 * size_of::<(LineCounts, u8)>();

/// For each line, how many of its tiles belong in each line, at three bits a count.
type LineCounts = u128;

fn one_tile(line: usize, home: usize) -> LineCounts {
    1 << (3 * (line * MAX_LINES + home))
}

fn has_tile(counts: LineCounts, line: usize, home: usize) -> bool {
    counts & (0b111 * one_tile(line, home)) != 0
}

/// The distance of each table of counts from the goal's.
struct Distances {
    moves: FxHashMap<LineCounts, u8>,
    _memory: Reservation,
}

impl Distances {
    fn new(lines: usize, length: usize, blank_home: usize, meter: &Meter) -> Result<Self, Limit> {
        let full: LineCounts = (0..lines).map(|line| one_tile(line, line) * length as u128).sum();
        let goal = full - one_tile(blank_home, blank_home);
        let mut moves = FxHashMap::from_iter([(goal, 0)]);
        let mut memory = meter.reservation();
        let mut queue = VecDeque::from([(goal, blank_home, 0)]);
        while let Some((counts, blank, distance)) = queue.pop_front() {
            for line in [blank.wrapping_sub(1), blank + 1].into_iter().filter(|&line| line < lines) {
                for home in (0..lines).filter(|&home| has_tile(counts, line, home)) {
                    let next = counts - one_tile(line, home) + one_tile(blank, home);
                    if moves.contains_key(&next) {
                        continue;
                    }
                    if moves.len().is_multiple_of(POLL_EVERY) {
                        meter.poll(Progress::open_ended(Task::Table, moves.len() as u64))?;
                        memory.grow(POLL_EVERY * ENTRY_BYTES)?;
                    }
                    moves.insert(next, distance + 1);
                    queue.push_back((next, line, distance + 1));
                }
            }
        }
        Ok(Self { moves, _memory: memory })
    }
}

pub(super) struct WalkingDistance {
    rows: Arc<Distances>,
    columns: Arc<Distances>,
}

impl WalkingDistance {
    /// Beyond these sizes a table has hundreds of millions of entries.
    pub fn supports(size: Size) -> bool {
        size.cells() <= 16 && size.width.max(size.height) <= MAX_LINES
    }

    pub fn load(goal: &Board, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let Size { width, height } = goal.size();
        let (x, y) = goal.size().locate(goal.blank());
        let load = |lines, length, blank| {
            cache.share(&format!("walking-{lines}-{length}-{blank}"), meter, || {
                Distances::new(lines, length, blank, meter)
            })
        };
        Ok(Self { rows: load(height, width, y)?, columns: load(width, height, x)? })
    }

    pub fn estimate(&self, board: &Board, homes: &[(u8, u8)]) -> u32 {
        let mut rows = 0;
        let mut columns = 0;
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let (x, y) = board.size().locate(cell);
            let (home_x, home_y) = homes[usize::from(tile)];
            rows += one_tile(y, usize::from(home_y));
            columns += one_tile(x, usize::from(home_x));
        }
        u32::from(self.rows.moves[&rows] + self.columns.moves[&columns])
    }
}
