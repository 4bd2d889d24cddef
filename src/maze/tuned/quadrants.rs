//! Jump point search where a diagonal needs both its sides open, a quadrant at a time.
//!
//! A path that passes a corner may continue, turn, or take the diagonal between those two. Every cell that it can
//! then reach without another corner lies on a horizontal or vertical ray from that diagonal.

use std::hint::select_unpredictable;

use super::bit_lines::Lines;
use super::frontier::{Frontier, Node, Point};
use super::query::{Counters, FoundPath, Query};
use super::ray_scan::{Corner, MAX_DIAGONAL, RayScan};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::maze::Move;
use crate::maze::length::{DIAGONAL, STRAIGHT, octile};
use crate::search::Limit;

struct QuadrantSearch<'a> {
    lines: &'a [Lines; 2],
    frontier: &'a mut Frontier,
    scan: RayScan,
}

pub(super) fn search(
    query: &Query,
    frontier: &mut Frontier,
    counters: &mut Counters,
) -> Result<FoundPath, Limit> {
    frontier.begin(query);
    let mut search = QuadrantSearch { lines: &query.bits().lines, frontier, scan: RayScan::new() };
    accelerated(
        #[inline(always)]
        || {
            while let Some((id, node)) = search.frontier.pop(counters)? {
                for diagonal in members(search.diagonals(node)) {
                    search.explore(id, node, Move::ALL[diagonal as usize % 8].offset());
                }
            }
            Ok(search.frontier.finish())
        },
    )
}

/// A bit for each diagonal `Move`.
const EVERY_DIAGONAL: u32 = 0xf0;

/// For each straight heading, the bits of the two diagonals that go forward: towards the lower coordinate, and
/// towards the higher.
const FORWARD_DIAGONALS: [[u32; 2]; 4] = {
    use Move::*;
    let [up_left, up_right] = [1 << UpLeft as u32, 1 << UpRight as u32];
    let [down_left, down_right] = [1 << DownLeft as u32, 1 << DownRight as u32];
    [[up_left, down_left], [up_left, up_right], [up_right, down_right], [down_left, down_right]]
};

impl QuadrantSearch<'_> {
    /// The diagonals of the quadrants worth exploring from a node, a bit for each `Move`.
    #[inline(always)]
    fn diagonals(&self, node: Node) -> u32 {
        let Some(heading) = node.heading else { return EVERY_DIAGONAL };
        if heading.is_diagonal() {
            return 1 << heading as u32;
        }
        let (x, y) = node.point();
        let (across, down) = heading.offset();
        // Three cells across the heading, and the three behind them. A side that has just opened is a corner.
        //
        //   # .      Heading right to `x`, the cell above has opened and the one below has not.
        //   . x
        //   . .
        let lines = &self.lines[usize::from(down == 0)];
        let side_bit = select_unpredictable(down == 0, lines.bit(x, y), lines.bit(y, x)) - 1;
        let behind = (side_bit / 8).wrapping_add_signed(-lines.stride(across + down));
        let opened = ((lines.word(side_bit / 8) & !lines.word(behind)) >> (side_bit % 8)) as u32;
        let [lower, higher] = FORWARD_DIAGONALS[heading as usize];
        ((opened & 1) * lower) | ((opened >> 2 & 1) * higher)
    }

    #[inline(always)]
    fn explore(&mut self, id: u32, node: Node, (across, down): Point) {
        let (x, y) = node.point();
        let cost = |diagonal_steps: u32, distance: u32| {
            node.g + u64::from(distance) * STRAIGHT + u64::from(diagonal_steps) * (DIAGONAL - STRAIGHT)
        };
        let at = |columns: u32, rows: u32| (x + across * columns as i32, y + down * rows as i32);

        let length = self.scan.cast(self.lines, (x, y), (across, down));
        let vertical = select_unpredictable(down > 0, Move::Down, Move::Up);
        let horizontal = select_unpredictable(across > 0, Move::Right, Move::Left);
        while let Some(Corner { is_horizontal, diagonal_steps, distance }) = self.scan.next_corner() {
            let (columns, rows) =
                select_unpredictable(is_horizontal, (distance, diagonal_steps), (diagonal_steps, distance));
            let heading = Some(select_unpredictable(is_horizontal, horizontal, vertical));
            self.frontier.relax(at(columns, rows), cost(diagonal_steps, distance), id, heading);
        }
        // The rest of a long diagonal becomes a node of its own, which may never need expanding.
        if length == MAX_DIAGONAL {
            self.frontier.relax(
                at(MAX_DIAGONAL, MAX_DIAGONAL),
                cost(MAX_DIAGONAL, MAX_DIAGONAL),
                id,
                Some(Move::towards(across, down)),
            );
        }

        let goal = self.frontier.goal;
        let columns = (goal.0 - x) * across;
        let rows = (goal.1 - y) * down;
        // For a goal outside the quadrant this is negative, and wraps to more than any length.
        let diagonal_steps = columns.min(rows) as u32;
        if diagonal_steps <= length && self.is_clear(at(diagonal_steps, diagonal_steps), goal) {
            self.frontier.relax(goal, node.g + octile(columns as u64, rows as u64), id, None);
        }
    }

    /// Whether there is no wall between two cells of one row or column.
    #[inline(always)]
    fn is_clear(&self, from: Point, to: Point) -> bool {
        if from.1 == to.1 {
            self.lines[0].are_set(to.1, from.0.min(to.0), from.0.max(to.0))
        } else {
            self.lines[1].are_set(to.0, from.1.min(to.1), from.1.max(to.1))
        }
    }
}
