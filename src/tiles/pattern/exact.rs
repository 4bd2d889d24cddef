//! Shortest solutions from a table that holds every position of a small board.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::frame::Frame;
use super::placing::Pattern;
use super::table::{Placement, Reader, Table};
use crate::base::geometry::Direction;
use crate::tiles::Board;

/// Room for any solution: the longest, on a 2x4 board, has 36 moves.
const MAX_MOVES: usize = 40;
/// A step holds the next position's index, this bit, and the move's direction in the two bits below it.
const IS_KNOWN: u32 = 0b100;
const INDEX_SHIFT: u32 = 3;

/// The step downhill from each position that a solution has passed. Solutions soon join, so in a batch most of each
/// is known already. It takes 1.5 MB for 3x3, the largest case.
#[derive(Default)]
pub(super) struct KnownSteps(Vec<AtomicU32>);

impl KnownSteps {
    pub fn new(table: &Table) -> Self {
        Self(bytemuck::zeroed_vec(table.bits.len() * u64::BITS as usize))
    }

    /// The move from a position, as the tables see it, and the next position's index.
    fn after(&self, index: usize) -> Option<(Direction, usize)> {
        let step = self.0[index].load(Acquire);
        (step & IS_KNOWN != 0).then(|| (Direction::ALL[step as usize % 4], (step >> INDEX_SHIFT) as usize))
    }

    /// Makes every step from a position to the goal known, and gives the position's index.
    fn learn(&self, reader: &Reader, frame: &Frame, placement: Placement, blank: u32) -> usize {
        let index = reader.index(placement, blank);
        if self.after(index).is_none()
            && let Some((lower, next_blank)) = reader.downhill(placement, blank, 0)
        {
            // The steps below are stored first, so that another thread never follows a chain that stops short.
            let next = self.learn(reader, frame, lower, next_blank);
            let direction = frame.table_direction(frame.user_move(blank, next_blank));
            self.0[index].store((next as u32) << INDEX_SHIFT | IS_KNOWN | direction as u32, Release);
        }
        index
    }

    /// A shortest solution of a solvable board. `pattern` holds all of its tiles.
    pub fn walk(&self, pattern: &Pattern, frame: &Frame, start: &Board) -> Vec<Direction> {
        let (placement, blank) = pattern.place(&frame.snake_board(start), start.size().cells());
        let mut index = self.learn(&pattern.table.reader(), frame, placement, blank);
        let mut moves = Vec::with_capacity(MAX_MOVES);
        while let Some((direction, next)) = self.after(index) {
            moves.push(frame.user_direction(direction));
            index = next;
        }
        moves
    }
}
