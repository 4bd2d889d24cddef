//! Dijkstra's algorithm from both ends, for four directions and costs that are digits, with a byte for each cell.
//!
//! Every move into a cell costs the same, so the first neighbour to reach a cell gives it its cheapest path. The side
//! that does so keeps it, and the shortest path crosses once from the start's cells to the goal's. A cell's mark has
//! its side, and the low bits of the radius at which it was reached. Those are enough, since marks are only ever
//! compared with a neighbour's, or with the present radius.

use std::hint::select_unpredictable;

use super::query::{Counters, FoundPath, Query, Workspace};
use crate::maze::Move;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::search::{Limit, Meter, Progress, Reservation};

const UNREACHED: u8 = 0;
/// The bits of a mark for the start's side, and for the goal's.
const SIDES: [u8; 2] = [64, 128];
const RADIUS_BITS: u8 = 63;
/// More than the highest cost, so that none wraps round to the bucket that is being expanded.
const BUCKETS: usize = 16;
/// Expansions between checks of the limits: under a millisecond.
const POLL_EVERY: u64 = 1 << 16;

/// The search from one end. A cell's distance includes its own cost, unless it is the start.
#[derive(Default)]
struct Wave {
    buckets: [Vec<CellId>; BUCKETS],
    /// Every cell at a lesser distance has been expanded.
    radius: u64,
    waiting: usize,
}

/// Two neighbours, of the start's side and of the goal's, each with its distance.
type Meeting = [(CellId, u64); 2];

pub(super) struct DigitDijkstra {
    marks: Vec<u8>,
    waves: [Wave; 2],
    /// The cells that a bucket has just reached. It has spare length, so that one can be written before it is known
    /// to be new.
    fresh: Vec<CellId>,
    memory: Reservation,
}

impl Workspace for DigitDijkstra {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        memory.grow(grid.costs.len())?;
        let marks = bytemuck::try_zeroed_vec(grid.costs.len()).map_err(|()| Limit::Memory)?;
        Ok(Self { marks, waves: Default::default(), fresh: Vec::new(), memory })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

fn mark(side: usize, radius: u64) -> u8 {
    SIDES[side] | radius as u8 & RADIUS_BITS
}

/// Marks the neighbours of a bucket, walls too. Gives the number that are new, and the union of the marks met.
#[inline(always)]
fn spread(marks: &mut [u8], bucket: &[CellId], fresh: &mut [CellId], stride: usize, own: u8) -> (usize, u8) {
    let mut count = 0;
    let mut nearby = 0;
    for &cell in bucket {
        let above = cell as usize - stride;
        let around = &mut marks[above..=above + 2 * stride];
        for offset in [0, stride - 1, stride + 1, 2 * stride] {
            let known = around[offset];
            around[offset] = select_unpredictable(known == UNREACHED, own, known);
            fresh[count] = (above + offset) as CellId;
            count += usize::from(known == UNREACHED);
            nearby |= known;
        }
    }
    (count, nearby)
}

impl DigitDijkstra {
    pub fn search(&mut self, query: &Query, counters: &mut Counters) -> Result<FoundPath, Limit> {
        let Query { grid, start, goal, .. } = *query;
        if start == goal {
            return Ok(Some((Vec::new(), 0.0)));
        }
        for (side, (end, distance)) in
            [(start, 0), (goal, u64::from(grid.cost(goal)))].into_iter().enumerate()
        {
            let wave = &mut self.waves[side];
            wave.buckets.iter_mut().for_each(Vec::clear);
            wave.buckets[distance as usize].push(end);
            (wave.radius, wave.waiting) = (distance, 1);
            self.marks[end as usize] = mark(side, distance.wrapping_sub(grid.cost(end).into()));
        }
        let mut best: Option<Meeting> = None;
        let cost_of = |[(_, first), (_, second)]: Meeting| first + second;
        let mut next_poll = 0;
        loop {
            // A path that has not been seen has a cell in each side's buckets.
            let bound = self.waves[0].radius + self.waves[1].radius;
            let side = usize::from(self.waves[1].waiting < self.waves[0].waiting);
            if self.waves[side].waiting == 0 || best.is_some_and(|best| cost_of(best) <= bound) {
                break;
            }
            counters.lower_bound = bound as f64;
            if counters.stats.expanded >= next_poll {
                counters.meter.poll(Progress::searching(counters.stats.expanded, counters.lower_bound))?;
                next_poll += POLL_EVERY;
            }
            let meeting = self.advance(grid, side, counters)?;
            best = best.into_iter().chain(meeting).min_by_key(|&meeting| cost_of(meeting));
        }
        let path = best.map(|meeting| (self.trace(query, meeting), cost_of(meeting) as f64));
        self.clear(query);
        Ok(path)
    }

    /// Expands one side's lowest bucket, and gives the cheapest meeting with the other side that it finds.
    #[inline(always)]
    fn advance(
        &mut self,
        grid: &Grid,
        side: usize,
        counters: &mut Counters,
    ) -> Result<Option<Meeting>, Limit> {
        let wave = &mut self.waves[side];
        let radius = wave.radius;
        let slot = radius as usize % BUCKETS;
        let size = wave.buckets[slot].len();
        wave.radius += 1;
        if size == 0 {
            return Ok(None);
        }
        counters.meter.check_nodes(counters.stats.expanded + size as u64 - 1)?;
        if self.fresh.len() <= 4 * size {
            self.memory.make_room(&mut self.fresh, 4 * size + 1, 0)?;
            self.fresh.resize(self.fresh.capacity(), 0);
        }
        let own = mark(side, radius);
        let (count, nearby) = spread(&mut self.marks, &wave.buckets[slot], &mut self.fresh, grid.stride, own);
        let meeting =
            if nearby & SIDES[1 - side] != 0 { self.cheapest_meeting(grid, side, radius) } else { None };

        let wave = &mut self.waves[side];
        // A wall costs 0, so it falls into the bucket that is about to be dropped.
        for &cell in &self.fresh[..count] {
            let bucket = &mut wave.buckets[(slot + usize::from(grid.cost(cell))) % BUCKETS];
            self.memory.make_room(bucket, 1, 0)?;
            bucket.push(cell);
        }
        let walls = wave.buckets[slot].len() - size;
        wave.buckets[slot].clear();
        wave.waiting = wave.waiting + count - walls - size;
        counters.stats.expanded += size as u64;
        counters.stats.generated += (count - walls) as u64;
        Ok(meeting)
    }

    /// The mark of a cell that was expanded long ago is misread as too far. That does no harm, since its meetings
    /// were found when it was expanded.
    fn cheapest_meeting(&self, grid: &Grid, side: usize, radius: u64) -> Option<Meeting> {
        let other_radius = self.waves[1 - side].radius;
        let mut best: Option<Meeting> = None;
        for &cell in &self.waves[side].buckets[radius as usize % BUCKETS] {
            for next in Move::ALL[..4].iter().map(|direction| grid.neighbour(cell, direction.offset())) {
                let known = self.marks[next as usize];
                if known & SIDES[1 - side] == 0 || grid.cost(next) == WALL {
                    continue;
                }
                let age = (other_radius as u8).wrapping_sub(known) & RADIUS_BITS;
                let distance = other_radius + u64::from(grid.cost(next)) - u64::from(age);
                if best.is_none_or(|[_, (_, least)]| distance < least) {
                    best = Some([(cell, radius), (next, distance)]);
                }
            }
        }
        best.map(|[own, other]| if side == 0 { [own, other] } else { [other, own] })
    }

    /// The moves from a cell back to its side's end.
    fn way_back(
        &self,
        grid: &Grid,
        side: usize,
        (mut cell, mut distance): (CellId, u64),
        end: CellId,
        moves: &mut Vec<Move>,
    ) {
        while cell != end {
            distance -= u64::from(grid.cost(cell));
            let is_parent = |next: CellId| {
                let cost = grid.cost(next);
                (cost != WALL) & (self.marks[next as usize] == mark(side, distance.wrapping_sub(cost.into())))
            };
            let parents = (0..4)
                .map(|index| u32::from(is_parent(grid.neighbour(cell, Move::ALL[index].offset()))) << index);
            let direction = Move::ALL[parents.sum::<u32>().trailing_zeros() as usize];
            moves.push(direction);
            cell = grid.neighbour(cell, direction.offset());
        }
    }

    fn trace(&self, query: &Query, [near, far]: Meeting) -> Vec<Move> {
        let grid = query.grid;
        let mut moves = Vec::with_capacity(64);
        self.way_back(grid, 0, near, query.start, &mut moves);
        moves.reverse();
        moves.iter_mut().for_each(|direction| *direction = direction.opposite());
        moves.extend(
            Move::ALL[..4].iter().find(|direction| grid.neighbour(near.0, direction.offset()) == far.0),
        );
        self.way_back(grid, 1, far, query.goal, &mut moves);
        moves
    }

    /// No cell costs less than 1, so a side's marks lie within its radius of its end.
    fn clear(&mut self, query: &Query) {
        let Grid { stride, size, .. } = *query.grid;
        for (wave, (x, y)) in self.waves.iter().zip([query.start(), query.goal()]) {
            let reach = wave.radius.min(u16::MAX.into()) as usize;
            let span = |index: usize, count: usize| {
                (index + 1).saturating_sub(reach)..(index + reach + 2).min(count + 2)
            };
            let (columns, rows) = (span(x, size.width), span(y, size.height));
            let band = &mut self.marks[rows.start * stride..rows.end * stride];
            if 2 * columns.len() > stride {
                band.fill(UNREACHED);
            } else {
                band.chunks_mut(stride).for_each(|row| row[columns.clone()].fill(UNREACHED));
            }
        }
    }
}
