//! OPEN and CLOSED for A* on a grid. A query clears only what the last one touched.
//!
//! OPEN is a circular array of buckets, each a stack of nodes with nearly equal f. A bucket is not sorted, so a node
//! may be improved and expanded again, and the search ends only when no bucket could hold a better path.

use super::query::{Counters, FoundPath, Query, Workspace};
use crate::maze::grid::Grid;
use crate::maze::length::{DIAGONAL, STRAIGHT, in_cells, octile};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Reservation};

/// Buckets are about a sixth of a straight move wide.
const BUCKET_BITS: u32 = 29;
/// Node 0 is a sentinel for no node. Its cost is so high that any path beats it.
const NONE: u32 = 0;
/// Rows that `best` interleaves, so that a cache line holds a square of cells.
const BAND: i32 = 4;
/// The highest cost of terrain.
const MAX_COST: u64 = 9;
/// Expansions between checks of the limits.
const POLL_EVERY: u64 = 4096;
/// The most moves that room is made for beforehand. On terrain, a path's cost overstates its length.
const MAX_RESERVED_MOVES: usize = 1 << 20;

/// A column and a row, counting the border of walls.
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
    /// A node for every path that was the best to its cell when it was found.
    nodes: Vec<Node>,
    /// The top node of each bucket that is in use.
    tops: Vec<u32>,
    /// A bit for each bucket that is in use.
    filled: Vec<u64>,
    /// The number of the lowest bucket that may be in use.
    bucket: u64,
    /// The nodes in all the buckets.
    waiting: usize,
    stride: i32,
    pub goal: Point,
    has_diagonals: bool,
    /// The cost of the best path to the goal so far.
    upper_bound: u64,
    max_children: usize,
    memory: Reservation,
}

impl Workspace for Frontier {
    fn new(grid: &Grid, meter: &Meter) -> Result<Self, Limit> {
        let sides = grid.size.width + grid.size.height;
        // An edge is a jump or a step onto terrain. Both are allowed for, since this workspace outlives changes to
        // the map.
        let longest_edge = MAX_COST.max(sides as u64) * DIAGONAL;
        // An edge raises f by at most twice its cost, so with this many buckets none wraps round to the current one.
        let buckets = (((2 * longest_edge) >> BUCKET_BITS) as usize + 64).next_power_of_two();
        let cells = grid.costs.len() + BAND as usize * grid.stride;
        let mut memory = meter.reservation();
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
            upper_bound: 0,
            max_children: 8 * sides + 8,
            memory,
        })
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.memory
    }
}

impl Frontier {
    /// Forgets the last query, and opens this one's start.
    pub fn begin(&mut self, query: &Query) {
        let padded = |(x, y): (usize, usize)| (x as i32 + 1, y as i32 + 1);
        for index in 1..self.nodes.len() {
            let cell = self.cell(self.nodes[index].point());
            self.best[cell] = NONE;
        }
        self.nodes.truncate(1);
        self.filled.fill(0);
        self.waiting = 0;
        self.upper_bound = u64::MAX;
        self.goal = padded(query.goal());
        self.has_diagonals = query.rule != Diagonals::Never;
        let start = padded(query.start());
        self.bucket = self.estimate(start) >> BUCKET_BITS;
        self.relax(start, 0, NONE, None);
    }

    #[inline(always)]
    fn estimate(&self, (x, y): Point) -> u64 {
        let across = u64::from(x.abs_diff(self.goal.0));
        let down = u64::from(y.abs_diff(self.goal.1));
        if self.has_diagonals { octile(across, down) } else { (across + down) * STRAIGHT }
    }

    /// A point's place in `best`.
    ///
    /// ```text
    ///   0 4  8 12 …      Each band of rows is numbered a column at a time.
    ///   1 5  9 13
    ///   2 6 10 14
    ///   3 7 11 15
    /// ```
    #[inline(always)]
    fn cell(&self, (x, y): Point) -> usize {
        ((y & -BAND) * self.stride + x * BAND + (y & (BAND - 1))) as usize
    }

    /// Keeps a path if it is the best so far to its cell.
    #[inline(always)]
    pub fn relax(&mut self, point: Point, g: u64, parent: u32, heading: Option<Move>) {
        let cell = self.cell(point);
        let at = (point.0 as u16, point.1 as u16);
        if self.nodes[self.best[cell] as usize].g <= g {
            return;
        }
        let id = self.nodes.len() as u32;
        let f = g + self.estimate(point);
        let slot = (f >> BUCKET_BITS) as usize & (self.tops.len() - 1);
        let is_in_use = self.filled[slot / 64] >> (slot % 64) & 1 == 1;
        let below = std::hint::select_unpredictable(is_in_use, self.tops[slot], NONE);
        self.nodes.push(Node { g, at, parent, below, heading });
        self.best[cell] = id;
        self.tops[slot] = id;
        self.waiting += 1;
        self.filled[slot / 64] |= 1 << (slot % 64);
        if point == self.goal {
            self.upper_bound = g;
        }
    }

    /// The next node that could lead to a better path, with room made for its children.
    #[inline(always)]
    pub fn pop(&mut self, counters: &mut Counters) -> Result<Option<(u32, Node)>, Limit> {
        while self.waiting > 0 {
            let slot = self.find_lowest_bucket();
            if self.bucket << BUCKET_BITS >= self.upper_bound {
                break;
            }
            let id = self.tops[slot];
            let node = self.nodes[id as usize];
            self.tops[slot] = node.below;
            self.waiting -= 1;
            self.filled[slot / 64] ^= u64::from(node.below == NONE) << (slot % 64);
            let point = node.point();
            let is_best_to_its_cell = self.best[self.cell(point)] == id;
            if is_best_to_its_cell && self.may_improve(node.g, point) {
                if counters.stats.expanded.is_multiple_of(POLL_EVERY) {
                    counters.lower_bound = in_cells(self.bucket << BUCKET_BITS);
                    counters.stats.generated = self.generated();
                }
                counters.meter.tick(counters.stats.expanded, POLL_EVERY, counters.lower_bound)?;
                counters.stats.expanded += 1;
                self.memory.make_room(&mut self.nodes, self.max_children, 0)?;
                return Ok(Some((id, node)));
            }
        }
        counters.stats.generated = self.generated();
        Ok(None)
    }

    /// Moves on to the lowest bucket in use, and returns its slot in the circular array. There must be one.
    #[inline(always)]
    fn find_lowest_bucket(&mut self) -> usize {
        let mask = self.tops.len() - 1;
        loop {
            let slot = self.bucket as usize & mask;
            let ahead = self.filled[slot / 64] >> (slot % 64);
            if ahead != 0 {
                self.bucket += u64::from(ahead.trailing_zeros());
                return self.bucket as usize & mask;
            }
            // On to the next word of `filled`.
            self.bucket = (self.bucket | 63) + 1;
        }
    }

    /// Until a path is found there is no upper bound, and the heuristic need not be computed.
    #[inline(always)]
    fn may_improve(&self, g: u64, point: Point) -> bool {
        self.upper_bound == u64::MAX || g + self.estimate(point) < self.upper_bound
    }

    /// The nodes besides `NONE` and the start.
    #[inline(always)]
    fn generated(&self) -> u64 {
        self.nodes.len() as u64 - 2
    }

    /// The path to the goal.
    pub fn finish(&self) -> FoundPath {
        if self.upper_bound == u64::MAX {
            return None;
        }
        let mut node = &self.nodes[self.best[self.cell(self.goal)] as usize];
        let mut moves = Vec::with_capacity(((self.upper_bound / STRAIGHT) as usize).min(MAX_RESERVED_MOVES));
        while node.parent != NONE {
            let parent = &self.nodes[node.parent as usize];
            self.push_edge_backwards(parent.point(), node.point(), &mut moves);
            node = parent;
        }
        moves.reverse();
        Some((moves, in_cells(self.upper_bound)))
    }

    /// Adds an edge's moves, last first. An edge is a diagonal or vertical run, then a straight one.
    #[inline(always)]
    fn push_edge_backwards(&self, from: Point, to: Point, moves: &mut Vec<Move>) {
        let across = to.0 - from.0;
        let down = to.1 - from.1;
        let first_length = if self.has_diagonals { across.abs().min(down.abs()) } else { down.abs() };
        let first = (if self.has_diagonals { across.signum() } else { 0 }, down.signum());
        let rest = (across - first_length * first.0, down - first_length * first.1);
        let rest_length = (rest.0 + rest.1).unsigned_abs();
        moves.resize(moves.len() + rest_length as usize, Move::towards(rest.0, rest.1));
        moves.resize(moves.len() + first_length as usize, Move::towards(first.0, first.1));
    }
}

/// Plain A*, one cell at a time, for maps whose cells differ in cost.
pub(super) fn terrain_astar(
    query: &Query,
    frontier: &mut Frontier,
    counters: &mut Counters,
) -> Result<FoundPath, Limit> {
    let grid = query.grid;
    let moves = query.rule.moves();
    frontier.begin(query);
    while let Some((id, node)) = frontier.pop(counters)? {
        let (x, y) = node.point();
        for &direction in moves {
            if let Some(next) = grid.step(grid.neighbour(0, (x, y)), direction, query.rule) {
                let g = node.g + direction.length() * u64::from(grid.cost(next));
                let (across, down) = direction.offset();
                frontier.relax((x + across, y + down), g, id, None);
            }
        }
    }
    Ok(frontier.finish())
}
