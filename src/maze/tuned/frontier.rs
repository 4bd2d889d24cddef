//! OPEN and CLOSED for A* on a grid. A query clears only what the last one touched.
//!
//! OPEN is a ring of buckets of nearly equal f, each a stack. Order within a bucket is loose, so a node may be
//! improved and expanded again, and the search ends only when no bucket could hold a better path.

use super::query::Query;
use super::{Tally, real};
use crate::maze::grid::Grid;
use crate::maze::length::{DIAGONAL, STRAIGHT, octile};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Reservation};

/// Buckets are a sixth of a step wide.
const BUCKET_BITS: u32 = 29;
/// The first node stands for none. Its cost is so high that any path beats it.
const NONE: u32 = 0;
/// Rows that `best` interleaves, so that a cache line holds a square of cells.
const BAND: i32 = 4;

/// A column and a row, counting the ring of walls.
pub(super) type Point = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub g: u64,
    pub at: (u16, u16),
    parent: u32,
    /// The node below it in its bucket.
    below: u32,
    /// The last move of the path to it, or `None` where every direction must be tried.
    pub heading: Option<Move>,
}

impl Node {
    #[inline(always)]
    pub fn point(&self) -> Point {
        (i32::from(self.at.0), i32::from(self.at.1))
    }
}

pub(super) struct Frontier {
    /// The best node of each cell.
    best: Vec<u32>,
    /// Every path offered that was the best so far.
    nodes: Vec<Node>,
    tops: Vec<u32>,
    /// A bit for each bucket that is in use.
    filled: Vec<u64>,
    /// The number of the lowest bucket that may be in use.
    bucket: u64,
    waiting: usize,
    stride: i32,
    pub goal: Point,
    has_diagonals: bool,
    /// The cost of the best path to the goal so far.
    ceiling: u64,
    most_children: usize,
    memory: Reservation,
}

impl Frontier {
    pub fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let (sides, mut memory) = (grid.size.width + grid.size.height, meter.reservation());
        // An edge raises f by at most twice its cost.
        let longest_edge = if grid.has_terrain { 9 } else { sides as u64 } * DIAGONAL;
        let buckets = (((2 * longest_edge) >> BUCKET_BITS) as usize + 64).next_power_of_two();
        let cells = grid.costs.len() + BAND as usize * grid.stride;
        memory.grow(cells * size_of::<u32>())?;
        Ok(Self {
            // Zeroed pages cost nothing until they are touched, and a search touches few.
            best: bytemuck::try_zeroed_vec(cells).map_err(|()| Limit::Memory)?,
            nodes: vec![Node { g: u64::MAX, at: (0, 0), parent: NONE, below: NONE, heading: None }],
            tops: memory.filled(buckets, 0)?,
            filled: vec![0; buckets / 64],
            bucket: 0,
            waiting: 0,
            stride: grid.stride as i32,
            goal: (0, 0),
            has_diagonals: false,
            ceiling: 0,
            most_children: 8 * sides + 8,
            memory,
        })
    }

    pub fn begin(&mut self, query: &Query) {
        let padded = |(x, y): (usize, usize)| (x as i32 + 1, y as i32 + 1);
        for index in 1..self.nodes.len() {
            let cell = self.cell(self.nodes[index].point());
            self.best[cell] = NONE;
        }
        self.nodes.truncate(1);
        self.filled.fill(0);
        (self.goal, self.has_diagonals) = (padded(query.goal()), query.rule != Diagonals::Never);
        (self.waiting, self.ceiling, self.bucket) =
            (0, u64::MAX, self.estimate(padded(query.start())) >> BUCKET_BITS);
        self.offer(padded(query.start()), 0, NONE, None);
    }

    #[inline(always)]
    fn estimate(&self, (x, y): Point) -> u64 {
        let (across, down) = (u64::from(x.abs_diff(self.goal.0)), u64::from(y.abs_diff(self.goal.1)));
        if self.has_diagonals { octile(across, down) } else { (across + down) * STRAIGHT }
    }

    #[inline(always)]
    fn cell(&self, (x, y): Point) -> usize {
        ((y & -BAND) * self.stride + x * BAND + (y & (BAND - 1))) as usize
    }

    /// Keeps a path if it is the best so far to its cell.
    #[inline(always)]
    pub fn offer(&mut self, point: Point, g: u64, parent: u32, heading: Option<Move>) {
        let (cell, at) = (self.cell(point), (point.0 as u16, point.1 as u16));
        if self.nodes[self.best[cell] as usize].g <= g {
            return;
        }
        let (id, slot) = (
            self.nodes.len() as u32,
            ((g + self.estimate(point)) >> BUCKET_BITS) as usize & (self.tops.len() - 1),
        );
        let below = std::hint::select_unpredictable(
            self.filled[slot / 64] >> (slot % 64) & 1 == 1,
            self.tops[slot],
            NONE,
        );
        self.nodes.push(Node { g, at, parent, below, heading });
        (self.best[cell], self.tops[slot], self.waiting) = (id, id, self.waiting + 1);
        self.filled[slot / 64] |= 1 << (slot % 64);
        if point == self.goal {
            self.ceiling = g;
        }
    }

    /// The next node that could lead to a better path, with room made for its children.
    #[inline(always)]
    pub fn take(&mut self, tally: &mut Tally) -> Result<Option<(u32, Node)>, Limit> {
        while self.waiting > 0 {
            let mask = self.tops.len() - 1;
            loop {
                let slot = self.bucket as usize & mask;
                let ahead = self.filled[slot / 64] >> (slot % 64);
                if ahead != 0 {
                    self.bucket += u64::from(ahead.trailing_zeros());
                    break;
                }
                self.bucket = (self.bucket | 63) + 1;
            }
            if self.bucket << BUCKET_BITS >= self.ceiling {
                break;
            }
            let slot = self.bucket as usize & mask;
            let (id, node) = (self.tops[slot], self.nodes[self.tops[slot] as usize]);
            (self.tops[slot], self.waiting) = (node.below, self.waiting - 1);
            self.filled[slot / 64] ^= u64::from(node.below == NONE) << (slot % 64);
            let point = node.point();
            if self.best[self.cell(point)] == id
                && (self.ceiling == u64::MAX || node.g + self.estimate(point) < self.ceiling)
            {
                if tally.stats.expanded.is_multiple_of(4096) {
                    (tally.lower_bound, tally.stats.generated) =
                        (real(self.bucket << BUCKET_BITS), self.nodes.len() as u64 - 2);
                }
                tally.meter.tick(tally.stats.expanded, 4096, tally.lower_bound)?;
                tally.stats.expanded += 1;
                self.memory.make_room(&mut self.nodes, self.most_children, 0)?;
                return Ok(Some((id, node)));
            }
        }
        tally.stats.generated = self.nodes.len() as u64 - 2;
        Ok(None)
    }

    /// The path to the goal. Each edge is a run of diagonals, or else of vertical moves, then a straight run.
    pub fn finish(&self) -> super::Found {
        if self.ceiling == u64::MAX {
            return None;
        }
        let mut node = &self.nodes[self.best[self.cell(self.goal)] as usize];
        let mut moves = Vec::with_capacity(((self.ceiling / STRAIGHT) as usize).min(1 << 20));
        while node.parent != NONE {
            let parent = &self.nodes[node.parent as usize];
            let (across, down) = (
                i32::from(node.at.0) - i32::from(parent.at.0),
                i32::from(node.at.1) - i32::from(parent.at.1),
            );
            let slanted = if self.has_diagonals { across.abs().min(down.abs()) } else { down.abs() };
            let first = (if self.has_diagonals { across.signum() } else { 0 }, down.signum());
            let rest = (across - slanted * first.0, down - slanted * first.1);
            moves.resize(
                moves.len() + (rest.0 + rest.1).unsigned_abs() as usize,
                Move::towards(rest.0, rest.1),
            );
            moves.resize(moves.len() + slanted as usize, Move::towards(first.0, first.1));
            node = parent;
        }
        moves.reverse();
        Some((moves, real(self.ceiling)))
    }
}
