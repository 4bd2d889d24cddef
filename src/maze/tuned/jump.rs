//! Jump point search (Harabor and Grastien), for maps whose cells all cost 1.
//!
//! Of all the equally short paths, only those that take their diagonals first are followed, and they turn only beside
//! a wall's corner. So a diagonal is walked while a straight scan runs from each of its cells along both axes, and
//! only the cells where a scan meets a corner become nodes. Without diagonals, vertical runs take the place of
//! diagonals.
//!
//! This serves maps with no diagonals and those that cut corners. `quadrants` serves the rule in between.

use super::bit_lines::{Lines, Stops, stops};
use super::frontier::{Frontier, Node, Point};
use super::query::{Counters, FoundPath, Query};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::maze::length::{DIAGONAL, STRAIGHT};
use crate::maze::{Diagonals, Move};
use crate::search::Limit;

/// How scans find their stops. `PLAIN` computes them from three lines and `PREPARED` reads them from a table, both
/// for maps without diagonals. `CUTTING` is for diagonals that may cut corners.
const PLAIN: u8 = 0;
const PREPARED: u8 = 1;
const CUTTING: u8 = 2;

/// Sets of directions, a bit for each `Move`.
const STRAIGHT_MOVES: u32 = 0x0f;
const EVERY_MOVE: u32 = 0xff;

struct JumpPointSearch<'a, const MODE: u8> {
    lines: &'a [Lines; 2],
    stops: Option<&'a Stops>,
    rule: Diagonals,
    frontier: &'a mut Frontier,
    /// The node being expanded.
    parent: u32,
}

pub(super) fn search(
    query: &Query,
    frontier: &mut Frontier,
    counters: &mut Counters,
) -> Result<FoundPath, Limit> {
    let lines = &query.bits().lines;
    let stops = query.stops();
    let rule = query.rule;
    frontier.begin(query);
    match (rule, stops) {
        (Diagonals::OneSide | Diagonals::Always, _) => {
            JumpPointSearch::<CUTTING> { lines, stops, rule, frontier, parent: 0 }.run(counters)
        }
        (_, Some(_)) => JumpPointSearch::<PREPARED> { lines, stops, rule, frontier, parent: 0 }.run(counters),
        (_, None) => JumpPointSearch::<PLAIN> { lines, stops, rule, frontier, parent: 0 }.run(counters),
    }
}

impl<const MODE: u8> JumpPointSearch<'_, MODE> {
    fn run(mut self, counters: &mut Counters) -> Result<FoundPath, Limit> {
        accelerated(
            #[inline(always)]
            || {
                while let Some((id, node)) = self.frontier.pop(counters)? {
                    self.parent = id;
                    self.expand(node);
                }
                Ok(self.frontier.finish())
            },
        )
    }

    #[inline(always)]
    fn is_open(&self, (x, y): Point) -> bool {
        self.lines[0].is_set(self.lines[0].bit(y, x))
    }

    /// The directions worth following from a node, a bit for each `Move`.
    #[inline(always)]
    fn directions(&self, (x, y): Point, heading: Option<Move>) -> u32 {
        if MODE == CUTTING {
            return EVERY_MOVE;
        }
        let Some(heading) = heading else { return STRAIGHT_MOVES };
        // A horizontal run continues, and turns only where a side has just opened (a forced neighbour).
        let behind = x - heading.offset().0;
        let turn = |direction: Move| {
            let side = y + direction.offset().1;
            u32::from(self.is_open((x, side)) & !self.is_open((behind, side))) << direction as u32
        };
        1 << heading as u32 | turn(Move::Up) | turn(Move::Down)
    }

    #[inline(always)]
    fn expand(&mut self, node: Node) {
        let at = node.point();
        let g = node.g;
        for direction in members(self.directions(at, node.heading)) {
            match Move::ALL[direction as usize % 8] {
                Move::Up if MODE != CUTTING => self.sweep::<0, -1>(at, g),
                Move::Down if MODE != CUTTING => self.sweep::<0, 1>(at, g),
                Move::Left => _ = self.scan::<-1, 0>(at, g),
                Move::Up => _ = self.scan::<0, -1>(at, g),
                Move::Right => _ = self.scan::<1, 0>(at, g),
                Move::Down => _ = self.scan::<0, 1>(at, g),
                _ if MODE != CUTTING => {}
                Move::UpLeft => self.sweep::<-1, -1>(at, g),
                Move::UpRight => self.sweep::<1, -1>(at, g),
                Move::DownRight => self.sweep::<1, 1>(at, g),
                Move::DownLeft => self.sweep::<-1, 1>(at, g),
            }
        }
    }

    /// Walks a diagonal, or a column where there are no diagonals, scanning from each cell.
    #[inline(always)]
    fn sweep<const X: i32, const Y: i32>(&mut self, (mut x, mut y): Point, mut g: u64) {
        let mut open_sides = u8::from(self.is_open((x + X, y))) + u8::from(self.is_open((x, y + Y)));
        while (X == 0 || self.rule.allows(open_sides)) & self.is_open((x + X, y + Y)) {
            x += X;
            y += Y;
            g += if X == 0 { STRAIGHT } else { DIAGONAL };
            // A diagonal that has just cut a corner may have to turn back round it.
            let has_cut_corner = MODE == CUTTING && open_sides < 2;
            if (x, y) == self.frontier.goal || has_cut_corner {
                return self.frontier.relax((x, y), g, self.parent, None);
            }
            if X == 0 {
                self.scan::<-1, 0>((x, y), g);
                self.scan::<1, 0>((x, y), g);
            } else {
                open_sides = u8::from(self.scan::<X, 0>((x, y), g)) + u8::from(self.scan::<0, Y>((x, y), g));
            }
        }
    }

    /// Scans a straight line and relaxes the cell where it stops, unless that is a wall. Returns whether the first
    /// cell is open.
    #[inline(always)]
    fn scan<const X: i32, const Y: i32>(&mut self, (x, y): Point, g: u64) -> bool {
        let (goal_x, goal_y) = self.frontier.goal;
        let axis = usize::from(X == 0);
        let (line, along) = if X == 0 { (x, y) } else { (y, x) };
        let (goal_line, goal_along) = if X == 0 { (goal_x, goal_y) } else { (goal_y, goal_x) };
        let from = self.lines[axis].bit(line, along);
        let stop =
            if X + Y > 0 { self.next_stop::<true>(axis, from) } else { self.next_stop::<false>(axis, from) };
        let mut distance = stop.abs_diff(from) as i32;
        let mut is_open = self.lines[axis].is_set(stop);
        let first_is_open = is_open | (distance > 1);
        let passes_goal = line == goal_line && (1..=distance).contains(&((goal_along - along) * (X + Y)));
        if passes_goal {
            distance = (goal_along - along).abs();
            is_open = true;
        }
        if is_open {
            let point = (x + X * distance, y + Y * distance);
            let heading = const { Move::towards(X, Y) };
            self.frontier.relax(point, g + distance as u64 * STRAIGHT, self.parent, Some(heading));
        }
        first_is_open
    }

    /// The first stop beyond bit `from`. The border of walls makes sure that there is one.
    #[inline(always)]
    fn next_stop<const FORWARD: bool>(&self, axis: usize, mut from: usize) -> usize {
        loop {
            let byte = if FORWARD { from / 8 } else { from / 8 - 7 };
            let found = match self.stops {
                Some(prepared) if MODE == PREPARED => prepared.0[axis][usize::from(FORWARD)].word(byte),
                _ => {
                    let [before, here, after] = self.lines[axis].words(byte);
                    stops::<FORWARD>(before, here, after, MODE == CUTTING)
                }
            };
            // A word's far bit may lack its neighbour, so it is left to the next word.
            let beyond = if FORWARD { found >> (from % 8 + 1) } else { found << (8 - from % 8) };
            match (beyond, FORWARD) {
                (0, true) => from = byte * 8 + 62,
                (0, false) => from = byte * 8 + 1,
                (_, true) => return from + 1 + beyond.trailing_zeros() as usize,
                (_, false) => return from - 1 - beyond.leading_zeros() as usize,
            }
        }
    }
}
