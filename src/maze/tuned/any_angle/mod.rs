//! The shortest line between two cells' centres, at any angle.
//!
//! Such a line bends only at the corners of walls, and only towards the wall, as a taut string does. This is A* over
//! those corners. Its edges are found as they are needed, by looking only into the sector that a taut line can turn
//! into, so nothing is prepared. The sectors are those of Anya (Harabor, Grastien, Öz and Aksakalli).

mod sight;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use self::sight::{Cone, Point, Quadrant, Slope};
use super::bit_lines::Lines;
use super::query::{Counters, Query};
use crate::base::cpu::accelerated;
use crate::maze::grid::{Grid, WALL};
use crate::search::Limit;

/// Expansions between checks of the limits. Each may sweep the whole map.
const POLL_EVERY: u64 = 64;
/// A node, its entry in the index, and about two in OPEN, in tables that may be half empty.
const NODE_BYTES: usize = 160;
/// A line must be shorter by this share to count as shorter, so that rounding reopens nothing.
const TOLERANCE: f64 = 1e-13;
const START: u32 = 0;

#[derive(Clone, Copy)]
struct Node {
    point: Point,
    /// In half cells.
    g: f64,
    parent: u32,
    is_closed: bool,
}

struct AnyAngle<'a> {
    grid: &'a Grid,
    goal: Point,
    nodes: Vec<Node>,
    index: FxHashMap<Point, u32>,
    /// By f, whose bits sort as it does.
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

#[inline(always)]
fn distance(from: Point, to: Point) -> f64 {
    let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    (across * across + down * down).sqrt()
}

impl AnyAngle<'_> {
    /// Whether the cell on this side of a corner is a wall.
    #[inline(always)]
    fn is_wall(&self, (x, y): Point, (across, down): (i32, i32)) -> bool {
        self.grid.cost(self.grid.neighbour(0, ((x + across) / 2, (y + down) / 2))) == WALL
    }

    /// The side of a corner that its one wall is on.
    #[inline(always)]
    fn wall_side(&self, corner: Point) -> (i32, i32) {
        let is_below_right = self.is_wall(corner, (1, 1));
        let is_right = is_below_right | self.is_wall(corner, (1, -1));
        let is_below = is_below_right | self.is_wall(corner, (-1, 1));
        (2 * i32::from(is_right) - 1, 2 * i32::from(is_below) - 1)
    }

    #[inline(always)]
    fn relax(&mut self, parent: u32, point: Point) {
        let from = self.nodes[parent as usize];
        let node = Node { point, g: from.g + distance(from.point, point), parent, is_closed: false };
        let id = *self.index.entry(point).or_insert(self.nodes.len() as u32);
        match self.nodes.get_mut(id as usize) {
            None => self.nodes.push(node),
            Some(known) if node.g < known.g * (1.0 - TOLERANCE) => *known = node,
            Some(_) => return,
        }
        // A line that meets a corner head on cannot go round it. It is kept only to rule out longer ones.
        let is_head_on = point != self.goal && {
            let (across, down) = self.wall_side(point);
            (point.0 - from.point.0) * across > 0 && (point.1 - from.point.1) * down > 0
        };
        if is_head_on {
            self.nodes[id as usize].is_closed = true;
        } else {
            self.open.push(Reverse(((node.g + distance(point, self.goal)).to_bits(), id)));
        }
    }

    /// Follows a line between cells to the next corner on it. A cone cannot, where walls lie on either side in turn.
    #[inline(always)]
    fn follow_edge(&mut self, id: u32, (across, down): (i32, i32)) {
        let walls_ahead = |search: &Self, point| {
            [1, -1].map(|side| search.is_wall(point, (across + side * down, down + side * across)))
        };
        let mut point = self.nodes[id as usize].point;
        let walls = walls_ahead(self, point);
        loop {
            point = (point.0 + 2 * across, point.1 + 2 * down);
            let next = walls_ahead(self, point);
            if next != walls {
                if walls.into_iter().chain(next).filter(|&is_wall| is_wall).count() == 1 {
                    self.relax(id, point);
                }
                return;
            }
        }
    }

    #[inline(always)]
    fn expand(&mut self, id: u32, rows: &Lines, cones: &mut Vec<Cone>) {
        let Node { point, parent, .. } = self.nodes[id as usize];
        let goal = self.goal;
        let mut sweep = |search: &mut Self, signs, slopes| {
            Quadrant::new(rows, point, signs).sweep(slopes, goal, cones, |seen| search.relax(id, seen));
        };
        if id == START {
            for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                sweep(self, signs, [Slope::DOWN, Slope::ACROSS]);
            }
            return;
        }
        let before = self.nodes[parent as usize].point;
        let (across, down) = (point.0 - before.0, point.1 - before.1);
        let heading = Slope(across.unsigned_abs(), down.unsigned_abs());
        let (wall_x, wall_y) = self.wall_side(point);
        // The line may turn as far as the face of the wall that lies ahead of it.
        let face = if across * wall_x >= 0 && down * wall_y <= 0 {
            sweep(self, (wall_x, -wall_y), [heading, Slope::ACROSS]);
            (wall_x, 0)
        } else {
            sweep(self, (-wall_x, wall_y), [Slope::DOWN, heading]);
            (0, wall_y)
        };
        self.follow_edge(id, face);
        let straight_on = (across.signum(), down.signum());
        if across * down == 0 && straight_on != face {
            self.follow_edge(id, straight_on);
        }
    }

    /// The points at which the line to a node bends, with its ends, in cells from the map's corner.
    fn waypoints(&self, end: u32) -> Vec<[f64; 2]> {
        let lineage =
            std::iter::successors(Some(end), |&id| (id != START).then(|| self.nodes[id as usize].parent));
        let mut points: Vec<Point> = Vec::new();
        for (x, y) in lineage.map(|id| self.nodes[id as usize].point) {
            if let [.., first, second] = points[..]
                && (second.0 - first.0) * (y - first.1) == (second.1 - first.1) * (x - first.0)
            {
                points.pop();
            }
            points.push((x, y));
        }
        points
            .into_iter()
            .rev()
            .map(|(x, y)| [x, y].map(|half_cells| f64::from(half_cells) / 2.0 - 1.0))
            .collect()
    }
}

/// The waypoints and the length, if there is a line.
pub(super) type FoundLine = Option<(Vec<[f64; 2]>, f64)>;

pub(super) fn search(query: &Query, counters: &mut Counters) -> Result<FoundLine, Limit> {
    let [start, goal] = [query.start(), query.goal()].map(|(x, y)| (2 * x as i32 + 3, 2 * y as i32 + 3));
    let rows = &query.bits().lines[0];
    let mut search = AnyAngle {
        grid: query.grid,
        goal,
        nodes: vec![Node { point: start, g: 0.0, parent: START, is_closed: false }],
        index: FxHashMap::default(),
        open: BinaryHeap::from([Reverse((distance(start, goal).to_bits(), START))]),
    };
    let mut memory = counters.meter.reservation();
    let mut charged = 0;
    let mut cones = Vec::new();
    accelerated(
        #[inline(always)]
        || {
            while let Some(Reverse((f, id))) = search.open.pop() {
                let node = &mut search.nodes[id as usize];
                if node.point == goal {
                    let length = node.g / 2.0;
                    return Ok(Some((search.waypoints(id), length)));
                } else if std::mem::replace(&mut node.is_closed, true) {
                    continue;
                }
                counters.lower_bound = f64::from_bits(f) / 2.0;
                counters.meter.tick(counters.stats.expanded, POLL_EVERY, counters.lower_bound)?;
                counters.stats.expanded += 1;
                search.expand(id, rows, &mut cones);
                counters.stats.generated = search.nodes.len() as u64 - 1;
                if search.nodes.len() > charged {
                    charged += memory.grow_capacity(charged, search.nodes.len(), NODE_BYTES)?;
                }
            }
            Ok(None)
        },
    )
}
