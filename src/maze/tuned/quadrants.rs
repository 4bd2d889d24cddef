//! Jump point search where a diagonal needs both its sides open, a quadrant at a time.
//!
//! A path that turns beside a corner may go on, turn, or take the diagonal between the two. All that it can
//! then reach without another corner lies on two beams from that diagonal, one across rows and one across columns.

use std::hint::select_unpredictable;

use super::beam::{Beams, Corner, REACH};
use super::bit_lines::Lines;
use super::frontier::{Frontier, Node, Point};
use super::query::Query;
use super::tally::{Found, Tally};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::maze::Move;
use crate::maze::length::{DIAGONAL, STRAIGHT, octile};
use crate::search::Limit;

struct Explorer<'a> {
    lines: &'a [Lines; 2],
    frontier: &'a mut Frontier,
    beams: Beams,
}

pub(super) fn search(query: &Query, frontier: &mut Frontier, tally: &mut Tally) -> Result<Found, Limit> {
    frontier.begin(query);
    let mut explorer = Explorer { lines: &query.bits().lines, frontier, beams: Beams::new() };
    accelerated(
        #[inline(always)]
        || {
            while let Some((id, node)) = explorer.frontier.take(tally)? {
                for diagonal in members(explorer.diagonals(node)) {
                    explorer.explore(id, node, Move::ALL[diagonal as usize % 8].offset());
                }
            }
            Ok(explorer.frontier.finish())
        },
    )
}

/// A bit for each diagonal `Move`.
const EVERY_DIAGONAL: u32 = 0xf0;

/// For each straight heading, the bits of the diagonals that lean to the lower and the higher side.
const LEANING: [[u32; 2]; 4] = {
    use Move::*;
    let [up_left, up_right] = [1 << UpLeft as u32, 1 << UpRight as u32];
    let [down_left, down_right] = [1 << DownLeft as u32, 1 << DownRight as u32];
    [[up_left, down_left], [up_left, up_right], [up_right, down_right], [down_left, down_right]]
};

impl Explorer<'_> {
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
        let beside = select_unpredictable(down == 0, lines.bit(x, y), lines.bit(y, x)) - 1;
        let behind = (beside / 8).wrapping_add_signed(-lines.stride(across + down));
        let opened = ((lines.word(beside / 8) & !lines.word(behind)) >> (beside % 8)) as u32;
        let [lower, higher] = LEANING[heading as usize];
        ((opened & 1) * lower) | ((opened >> 2 & 1) * higher)
    }

    #[inline(always)]
    fn explore(&mut self, id: u32, node: Node, (across, down): Point) {
        let (x, y) = node.point();
        let cost = |slanted: u32, distance: u32| {
            node.g + u64::from(distance) * STRAIGHT + u64::from(slanted) * (DIAGONAL - STRAIGHT)
        };
        let at = |columns: u32, rows: u32| (x + across * columns as i32, y + down * rows as i32);

        let length = self.beams.cast(self.lines, (x, y), (across, down));
        let upright = select_unpredictable(down > 0, Move::Down, Move::Up);
        let level = select_unpredictable(across > 0, Move::Right, Move::Left);
        while let Some(Corner { is_level, slanted, distance }) = self.beams.next_corner() {
            let (columns, rows) = select_unpredictable(is_level, (distance, slanted), (slanted, distance));
            let heading = Some(select_unpredictable(is_level, level, upright));
            self.frontier.offer(at(columns, rows), cost(slanted, distance), id, heading);
        }
        // The rest of a long diagonal waits its turn, which may never come.
        if length == REACH {
            self.frontier.offer(at(REACH, REACH), cost(REACH, REACH), id, Some(Move::towards(across, down)));
        }

        let goal = self.frontier.goal;
        let columns = (goal.0 - x) * across;
        let rows = (goal.1 - y) * down;
        // For a goal outside the quadrant this is negative, and wraps to more than any length.
        let slanted = columns.min(rows) as u32;
        if slanted <= length && self.is_clear(at(slanted, slanted), goal) {
            self.frontier.offer(goal, node.g + octile(columns as u64, rows as u64), id, None);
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
