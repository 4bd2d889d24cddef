//! Bidirectional breadth-first search, a layer at a time and without a branch for walls. In narrow corridors
//! heuristics mislead and jumps are short, so the least work per cell is fastest.

use std::ops::Range;

use super::query::{Counters, FoundPath, Query, Workspace};
use crate::maze::Move;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::search::{Limit, Meter, Progress, Reservation};

/// A cell's mark is zero while it is open and unvisited. A visited cell has its side's bit, and the move
/// that entered it in the lowest two.
const SIDES: [u8; 2] = [4, 8];
const BLOCKED: u8 = 16;
/// Expansions between checks of the limits: under a millisecond.
const POLL_EVERY: u64 = 1 << 16;

pub(super) struct BidirectionalBfs {
    marks: Vec<u8>,
    /// Each side's cells in the order visited. The vectors have spare length, so that a cell can be written before it
    /// is known to be new.
    queues: [Vec<CellId>; 2],
    memory: Reservation,
}

impl Workspace for BidirectionalBfs {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let mut marks = memory.filled(grid.costs.len(), 0)?;
        for (mark, &cost) in marks.iter_mut().zip(&grid.costs) {
            *mark = if cost == WALL { BLOCKED } else { 0 };
        }
        Ok(Self { marks, queues: [vec![0], vec![0]], memory })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

impl BidirectionalBfs {
    pub fn set_open(&mut self, cell: CellId, is_open: bool) {
        self.marks[cell as usize] = if is_open { 0 } else { BLOCKED };
    }

    pub fn search(&mut self, query: &Query, counters: &mut Counters) -> Result<FoundPath, Limit> {
        if query.start == query.goal {
            return Ok(Some((Vec::new(), 0.0)));
        }
        let stride = query.grid.stride;
        for (side, end) in [query.start, query.goal].into_iter().enumerate() {
            self.queues[side][0] = end;
            self.marks[end as usize] = SIDES[side];
        }
        // Each side's newest layer, as a part of its queue.
        let mut layers = [0..1, 0..1];
        let mut next_poll = 0;
        let mut moves = 0u64;
        let meeting = loop {
            // The side with the smaller layer goes next.
            let side = usize::from(layers[1].len() < layers[0].len());
            let layer = layers[side].clone();
            let queue = &mut self.queues[side];
            let expanded = layers[0].start + layers[1].start;
            counters.stats.expanded = expanded as u64;
            counters.lower_bound = moves as f64;
            if layer.is_empty() {
                break None;
            }
            counters.meter.check_nodes((expanded + layer.len() - 1) as u64)?;
            if expanded as u64 >= next_poll {
                counters.meter.poll(Progress::searching(expanded as u64, moves as f64))?;
                next_poll += POLL_EVERY;
            }
            if queue.len() <= layer.end + 4 * layer.len() {
                self.memory.make_room(queue, 4 * layer.len() + 1, 0)?;
                queue.resize(queue.capacity(), 0);
            }
            let (end, nearby) = advance(&mut self.marks, queue, layer.clone(), stride, SIDES[side]);
            layers[side] = layer.end..end;
            moves += 1;
            let has_met_other_side = nearby & SIDES[1 - side] != 0;
            if has_met_other_side {
                break self.find_meeting(query, side, layer);
            }
        };
        counters.stats.generated = (layers[0].end + layers[1].end - 2) as u64;
        let path = meeting.map(|(cells, direction)| self.trace(query, cells, direction, moves as usize));
        for (queue, layer) in self.queues.iter().zip(layers) {
            for &cell in &queue[..layer.end] {
                self.marks[cell as usize] = 0;
            }
        }
        Ok(path.map(|path| (path, moves as f64)))
    }

    /// A cell of the start's side beside one of the goal's, and the move between them.
    fn find_meeting(&self, query: &Query, side: usize, layer: Range<usize>) -> Option<([CellId; 2], Move)> {
        for &here in &self.queues[side][layer] {
            for &direction in &Move::ALL[..4] {
                let there = query.grid.neighbour(here, direction.offset());
                if self.marks[there as usize] & SIDES[1 - side] != 0 {
                    return Some(if side == 0 {
                        ([here, there], direction)
                    } else {
                        ([there, here], direction.opposite())
                    });
                }
            }
        }
        None
    }

    /// The path through a meeting, by the moves that entered each cell on both sides of it.
    fn trace(&self, query: &Query, cells: [CellId; 2], meeting: Move, length: usize) -> Vec<Move> {
        let offsets = [0, 1, 2, 3].map(|direction| query.grid.neighbour(0, Move::ALL[direction].offset()));
        let entries = |mut cell: CellId, end: CellId| {
            std::iter::from_fn(move || {
                let direction = usize::from(self.marks[cell as usize] & 3);
                let has_more = cell != end;
                cell = cell.wrapping_sub(offsets[direction]);
                has_more.then_some(direction)
            })
        };
        let mut path = Vec::with_capacity(length);
        path.extend(entries(cells[0], query.start).map(|direction| Move::ALL[direction]));
        path.reverse();
        path.push(meeting);
        path.extend(entries(cells[1], query.goal).map(|direction| Move::ALL[direction ^ 2]));
        path
    }
}

/// Visits the neighbours of a layer. Returns the end of the next layer, and the union of the marks met.
#[inline(always)]
fn advance(
    marks: &mut [u8],
    queue: &mut [CellId],
    layer: Range<usize>,
    stride: usize,
    side: u8,
) -> (usize, u8) {
    let mut end = layer.end;
    let mut nearby = 0;
    for index in layer {
        let cell = queue[index] as usize;
        let around = &mut marks[cell - stride..=cell + stride];
        // Left, up, right and down, counted from the cell above.
        for (direction, offset) in [stride - 1, 0, stride + 1, 2 * stride].into_iter().enumerate() {
            let mark = around[offset];
            around[offset] = std::hint::select_unpredictable(mark == 0, side | direction as u8, mark);
            queue[end] = (cell - stride + offset) as CellId;
            end += usize::from(mark == 0);
            nearby |= mark;
        }
    }
    (end, nearby)
}
