//! Breadth-first search from both ends, a layer at a time, with no branch for a wall. In corridors a
//! heuristic misleads and a jump is short, so doing the least for each cell wins.

use super::query::Query;
use super::{Found, Tally};
use crate::maze::Move;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::search::{Limit, Meter, Progress, Reservation};

/// A cell's mark is zero while it is open and unvisited. A visited cell has its side's bit, and the move
/// that entered it in the lowest two.
const SIDES: [u8; 2] = [4, 8];
const BLOCKED: u8 = 16;
const POLL_EVERY: u64 = 1 << 16;

pub(super) struct Corridors {
    marks: Vec<u8>,
    /// Each side's cells in the order visited. They are longer than what is in use, to be written blindly.
    queues: [Vec<CellId>; 2],
    memory: Reservation,
}

impl Corridors {
    pub fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let mut marks = memory.filled(grid.costs.len(), 0)?;
        marks
            .iter_mut()
            .zip(&grid.costs)
            .for_each(|(mark, &cost)| *mark = if cost == WALL { BLOCKED } else { 0 });
        Ok(Self { marks, queues: [vec![0], vec![0]], memory })
    }

    pub fn search(&mut self, query: &Query, tally: &mut Tally) -> Result<Found, Limit> {
        if query.start == query.goal {
            return Ok(Some((Vec::new(), 0.0)));
        }
        let (ends, stride) = ([query.start, query.goal], query.grid.stride);
        for side in 0..2 {
            (self.queues[side][0], self.marks[ends[side] as usize]) = (ends[side], SIDES[side]);
        }
        let (mut layers, mut next_poll, mut moves) = ([0..1, 0..1], 0, 0u64);
        let meeting = loop {
            let side = usize::from(layers[1].len() < layers[0].len());
            let (layer, queue, expanded) =
                (layers[side].clone(), &mut self.queues[side], layers[0].start + layers[1].start);
            (tally.stats.expanded, tally.lower_bound) = (expanded as u64, moves as f64);
            if layer.is_empty() {
                break None;
            }
            tally.meter.check_nodes((expanded + layer.len() - 1) as u64)?;
            if expanded as u64 >= next_poll {
                tally.meter.poll(Progress::searching(expanded as u64, moves as f64))?;
                next_poll += POLL_EVERY;
            }
            if queue.len() <= layer.end + 4 * layer.len() {
                self.memory.make_room(queue, 4 * layer.len() + 1, 0)?;
                queue.resize(queue.capacity(), 0);
            }
            let (end, nearby) = advance(&mut self.marks, queue, layer.clone(), stride, SIDES[side]);
            (layers[side], moves) = (layer.end..end, moves + 1);
            if nearby & SIDES[1 - side] != 0 {
                break self.find_meeting(query, side, layer);
            }
        };
        tally.stats.generated = (layers[0].end + layers[1].end - 2) as u64;
        let path = meeting.map(|(cells, step)| self.trace(query, cells, step, moves as usize));
        for (queue, layer) in self.queues.iter().zip(layers) {
            queue[..layer.end].iter().for_each(|&cell| self.marks[cell as usize] = 0);
        }
        Ok(path.map(|path| (path, moves as f64)))
    }

    /// A cell of the start's side beside one of the goal's, and the move between them.
    fn find_meeting(
        &self,
        query: &Query,
        side: usize,
        layer: std::ops::Range<usize>,
    ) -> Option<([CellId; 2], Move)> {
        let pairs = self.queues[side][layer]
            .iter()
            .flat_map(|&cell| Move::ALL[..4].iter().map(move |&step| (cell, step)));
        let mut pairs = pairs.map(|(cell, step)| (cell, query.grid.beside(cell, step.offset()), step));
        let (here, there, step) =
            pairs.find(|&(_, there, _)| self.marks[there as usize] & SIDES[1 - side] != 0)?;
        Some(if side == 0 { ([here, there], step) } else { ([there, here], step.opposite()) })
    }

    fn trace(&self, query: &Query, cells: [CellId; 2], meeting: Move, length: usize) -> Vec<Move> {
        let offsets = [0, 1, 2, 3].map(|way| query.grid.beside(0, Move::ALL[way].offset()));
        let entries = |mut cell: CellId, end: CellId| {
            std::iter::from_fn(move || {
                let way = usize::from(self.marks[cell as usize] & 3);
                let has_more = cell != end;
                cell = cell.wrapping_sub(offsets[way]);
                has_more.then_some(way)
            })
        };
        let mut path = Vec::with_capacity(length);
        path.extend(entries(cells[0], query.start).map(|way| Move::ALL[way]));
        path.reverse();
        path.push(meeting);
        path.extend(entries(cells[1], query.goal).map(|way| Move::ALL[way ^ 2]));
        path
    }
}

/// Visits the neighbours of a layer. Gives the end of the next layer, and the union of the marks met.
#[inline(always)]
fn advance(
    marks: &mut [u8],
    queue: &mut [CellId],
    layer: std::ops::Range<usize>,
    stride: usize,
    side: u8,
) -> (usize, u8) {
    let (mut end, mut nearby) = (layer.end, 0);
    for index in layer {
        let cell = queue[index] as usize;
        let around = &mut marks[cell - stride..=cell + stride];
        for (way, offset) in [stride - 1, 0, stride + 1, 2 * stride].into_iter().enumerate() {
            let mark = around[offset];
            around[offset] = std::hint::select_unpredictable(mark == 0, side | way as u8, mark);
            queue[end] = (cell - stride + offset) as CellId;
            (end, nearby) = (end + usize::from(mark == 0), nearby | mark);
        }
    }
    (end, nearby)
}
