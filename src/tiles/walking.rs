//! Takahashi's walking distance: the vertical moves needed if tiles could be rearranged freely within their
//! rows, plus the same for columns.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Board;
use crate::base::geometry::Size;
use crate::cache::Cache;
use crate::search::{Limit, Meter, Progress, Reservation, Task};

const MOST_LINES: usize = 6;

/// For each line, how many of its tiles belong in each line, at three bits a count.
type Census = u128;

fn one_tile(line: usize, home: usize) -> Census {
    1 << (3 * (line * MOST_LINES + home))
}

struct Distances {
    moves: FxHashMap<Census, u8>,
    _memory: Reservation,
}

impl Distances {
    fn new(lines: usize, length: usize, blank_home: usize, meter: &Meter) -> Result<Self, Limit> {
        let goal = (0..lines).map(|line| one_tile(line, line) * length as u128).sum::<Census>()
            - one_tile(blank_home, blank_home);
        let (mut moves, mut memory) = (FxHashMap::from_iter([(goal, 0)]), meter.reservation());
        let mut queue = VecDeque::from([(goal, blank_home, 0)]);
        while let Some((census, blank, distance)) = queue.pop_front() {
            for line in [blank.wrapping_sub(1), blank + 1].into_iter().filter(|&line| line < lines) {
                for home in (0..lines).filter(|&home| census & (7 * one_tile(line, home)) != 0) {
                    let next = census - one_tile(line, home) + one_tile(blank, home);
                    if moves.contains_key(&next) {
                        continue;
                    }
                    if moves.len().is_multiple_of(1024) {
                        meter.poll(Progress {
                            task: Task::Table,
                            done: moves.len() as u64,
                            total: None,
                            lower_bound: None,
                        })?;
                        memory.grow(1024 * 3 * size_of::<(Census, u8)>())?;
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
        size.cells() <= 16 && size.width.max(size.height) <= MOST_LINES
    }

    pub fn load(goal: &Board, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let (Size { width, height }, (x, y)) = (goal.size(), goal.size().locate(goal.blank()));
        let load = |lines, length, blank| {
            cache.share(&format!("walking-{lines}-{length}-{blank}"), meter, || {
                Distances::new(lines, length, blank, meter)
            })
        };
        Ok(Self { rows: load(height, width, y)?, columns: load(width, height, x)? })
    }

    pub fn estimate(&self, board: &Board, homes: &[(u8, u8)]) -> u32 {
        let (mut rows, mut columns) = (0, 0);
        for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let ((x, y), (home_x, home_y)) = (board.size().locate(cell), homes[usize::from(tile)]);
            rows += one_tile(y, usize::from(home_y));
            columns += one_tile(x, usize::from(home_x));
        }
        u32::from(self.rows.moves[&rows] + self.columns.moves[&columns])
    }
}
