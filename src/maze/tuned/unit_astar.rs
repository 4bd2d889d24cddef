//! A* for four directions and equal costs, with a stack for OPEN and a byte for each cell.
//!
//! A move towards the goal leaves f as it is, and any other raises it by 2. So the cells of one f are searched depth
//! first, by moves towards the goal alone. Only if that fails are their other neighbours looked at, and those begin the
//! next f. Each cell is reached once, by a shortest path.

use std::hint::select_unpredictable;

use super::query::{Counters, FoundPath, Query, Workspace};
use crate::maze::Move;
use crate::maze::grid::{Grid, WALL};
use crate::search::{Limit, Meter, Progress, Reservation};

const UNREACHED: u8 = 0;
/// A reached cell's mark has this bit, and the move that entered it in the lowest two.
const REACHED: u8 = 4;
/// Expansions between checks of the limits.
const POLL_EVERY: usize = 1 << 14;
/// Expansions between checks that there is room for their children.
const BATCH: usize = 256;

/// A row in the upper half and a column in the lower, counting the border of walls.
type Point = u32;

const ROW: Point = 1 << 16;
/// What each straight `Move` adds to a point.
const POINT_STEPS: [Point; 4] = [Point::MAX, ROW.wrapping_neg(), 1, ROW];

pub(super) struct UnitAStar {
    marks: Vec<u8>,
    /// Both have spare length, so that a cell can be written before it is known to be new.
    reached: Vec<Point>,
    stack: Vec<Point>,
    memory: Reservation,
}

impl Workspace for UnitAStar {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        memory.grow(grid.costs.len())?;
        // Zeroed pages cost nothing until they are touched, and a search touches few.
        let marks = bytemuck::try_zeroed_vec(grid.costs.len()).map_err(|()| Limit::Memory)?;
        Ok(Self { marks, reached: Vec::new(), stack: Vec::new(), memory })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

/// How much of `reached` and of `stack` is in use.
#[derive(Clone, Copy, Default)]
struct Lengths {
    reached: usize,
    stack: usize,
}

/// The workspace as slices, whose places and lengths stay in registers.
struct Batch<'a> {
    costs: &'a [u8],
    marks: &'a mut [u8],
    reached: &'a mut [Point],
    stack: &'a mut [Point],
    stride: usize,
    lengths: Lengths,
}

#[inline(always)]
fn cell_of(point: Point, stride: usize) -> usize {
    (point / ROW) as usize * stride + (point % ROW) as usize
}

impl Batch<'_> {
    /// Makes a move, if it is wanted and leads to a new open cell.
    #[inline(always)]
    fn try_move(&mut self, from: Point, direction: Move, is_wanted: bool) {
        let point = from.wrapping_add(POINT_STEPS[direction as usize % 4]);
        let cell = cell_of(point, self.stride);
        let mark = self.marks[cell];
        let is_new = is_wanted & (mark == UNREACHED) & (self.costs[cell] != WALL);
        self.marks[cell] = select_unpredictable(is_new, REACHED | direction as u8, mark);
        self.reached[self.lengths.reached] = point;
        self.stack[self.lengths.stack] = point;
        self.lengths.reached += usize::from(is_new);
        self.lengths.stack += usize::from(is_new);
    }

    /// Expands up to `count` cells towards the goal. It stops with the goal on top of the stack, or with that empty.
    #[inline(always)]
    fn descend(&mut self, goal: Point, count: usize) {
        for _ in 0..count {
            let Some(&point) = self.stack[..self.lengths.stack].last().filter(|&&point| point != goal) else {
                return;
            };
            self.lengths.stack -= 1;
            let across = (goal % ROW) as i32 - (point % ROW) as i32;
            let down = (goal / ROW) as i32 - (point / ROW) as i32;
            let horizontal = (if across < 0 { Move::Left } else { Move::Right }, across != 0);
            let vertical = (if down < 0 { Move::Up } else { Move::Down }, down != 0);
            // The longer way is pushed last and tried first, which keeps both directions open for longest.
            let is_wide = across.abs() > down.abs();
            for (direction, is_towards) in
                select_unpredictable(is_wide, [vertical, horizontal], [horizontal, vertical])
            {
                self.try_move(point, direction, is_towards);
            }
        }
    }
}

impl UnitAStar {
    /// A batch with room for the children of [`BATCH`] cells.
    fn batch<'a>(&'a mut self, grid: &'a Grid, lengths: Lengths) -> Result<Batch<'a>, Limit> {
        let Self { marks, reached, stack, memory } = self;
        for (points, length) in [(&mut *reached, lengths.reached), (&mut *stack, lengths.stack)] {
            let needed = length + 4 * BATCH + 1;
            if points.len() < needed {
                memory.make_room(points, needed.max(2 * points.len()) - points.len(), 0)?;
                points.resize(points.capacity(), 0);
            }
        }
        Ok(Batch { costs: &grid.costs, marks, reached, stack, stride: grid.stride, lengths })
    }

    pub fn search(&mut self, query: &Query, counters: &mut Counters) -> Result<FoundPath, Limit> {
        let grid = query.grid;
        let [start, goal] = [query.start(), query.goal()];
        let point_of = |(x, y): (usize, usize)| (y as Point + 1) * ROW + x as Point + 1;
        let first = self.batch(grid, Lengths::default())?;
        (first.reached[0], first.stack[0]) = (point_of(start), point_of(start));
        self.marks[query.start as usize] = REACHED;
        let mut lengths = Lengths { reached: 1, stack: 1 };
        let mut f = start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1);
        // The cells of this f are those of `reached` from here on.
        let mut level = 0;
        let mut next_poll = 0;
        let is_found = loop {
            let expanded = lengths.reached - lengths.stack;
            counters.stats.expanded = expanded as u64;
            counters.stats.generated = lengths.reached as u64 - 1;
            counters.lower_bound = f as f64;
            if self.stack[..lengths.stack].last() == Some(&point_of(goal)) {
                break true;
            } else if lengths.stack == 0 {
                let end = lengths.reached;
                lengths = self.widen(grid, level..end, lengths)?;
                if lengths.stack == 0 {
                    break false;
                }
                (level, f) = (end, f + 2);
                continue;
            }
            counters.meter.check_nodes(expanded as u64)?;
            if expanded >= next_poll {
                counters.meter.poll(Progress::searching(expanded as u64, f as f64))?;
                next_poll += POLL_EVERY;
            }
            let allowed = counters.meter.limits.nodes.map_or(u64::MAX, |max| max - expanded as u64);
            let mut batch = self.batch(grid, lengths)?;
            batch.descend(point_of(goal), allowed.min(BATCH as u64) as usize);
            lengths = batch.lengths;
        };
        let path = is_found.then(|| (self.trace(query, f), f as f64));
        for &point in &self.reached[..lengths.reached] {
            self.marks[cell_of(point, grid.stride)] = UNREACHED;
        }
        Ok(path)
    }

    /// Puts the new neighbours of these reached cells on the stack. They all lie away from the goal.
    fn widen(
        &mut self,
        grid: &Grid,
        level: std::ops::Range<usize>,
        mut lengths: Lengths,
    ) -> Result<Lengths, Limit> {
        for first in level.clone().step_by(BATCH) {
            let mut batch = self.batch(grid, lengths)?;
            for index in first..level.end.min(first + BATCH) {
                let point = batch.reached[index];
                for direction in [Move::Left, Move::Up, Move::Right, Move::Down] {
                    batch.try_move(point, direction, true);
                }
            }
            lengths = batch.lengths;
        }
        Ok(lengths)
    }

    fn trace(&self, query: &Query, length: usize) -> Vec<Move> {
        let offsets = [0, 1, 2, 3].map(|direction| query.grid.neighbour(0, Move::ALL[direction].offset()));
        let mut path = vec![Move::Left; length];
        let mut cell = query.goal;
        for step in path.iter_mut().rev() {
            let direction = usize::from(self.marks[cell as usize] & !REACHED);
            *step = Move::ALL[direction];
            cell = cell.wrapping_sub(offsets[direction]);
        }
        path
    }
}
