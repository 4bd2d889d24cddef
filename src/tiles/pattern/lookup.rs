//! Reads a database's estimates for whole boards, without a search.

use std::cell::Cell;
use std::sync::Arc;

use super::database::Database;
use super::frame::Frame;
use super::partition::Plan;
use super::placing::{MAX_PATTERNS, PartitionTables, Pattern};
use super::table::{Placement, Table};
use crate::tiles::Board;

/// The number of hash bits that index the memo, which then takes a megabyte.
const MEMO_BITS: u32 = 16;
/// 2^64 over the golden ratio. Multiplying by it spreads nearby keys over the top bits.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

pub(in crate::tiles) struct Lookup {
    database: Arc<Database>,
    frame: Frame,
    /// Values that [`estimate`](Self::estimate) has found recently, which shorten its later walks downhill.
    memo: Vec<Cell<(u64, u8)>>,
}

impl Lookup {
    pub fn new(database: Arc<Database>, plan: Plan, goal: &Board) -> Self {
        Self { database, frame: Frame::new(plan, goal), memo: vec![Cell::new((u64::MAX, 0)); 1 << MEMO_BITS] }
    }

    pub fn name(&self) -> &str {
        &self.database.name
    }

    /// The heuristic's value for a solvable board.
    pub fn estimate(&self, board: &Board) -> u32 {
        let board = self.frame.snake_board(board);
        let sum = |(number, partition): (usize, &PartitionTables)| {
            let value = |(pattern, id): (&Pattern, usize)| {
                let (placement, blank) = pattern.place(&board, self.database.cells);
                u32::from(self.value(&pattern.table, id, placement, blank))
            };
            partition.iter().zip(number * MAX_PATTERNS..).map(value).sum()
        };
        self.database.partitions.iter().enumerate().map(sum).max().unwrap_or(0)
    }

    /// A table's value, which is the length of the walk downhill. `id` identifies the table in the memo, in three
    /// bits.
    fn value(&self, table: &Table, id: usize, placement: Placement, blank: u32) -> u8 {
        let reader = table.reader();
        let key = (reader.index(placement, blank) as u64) << 3 | id as u64;
        let slot = &self.memo[(key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - MEMO_BITS)) as usize];
        if slot.get().0 != key {
            let below = reader.downhill(placement, blank, 0);
            slot.set((key, below.map_or(0, |(next, blank)| self.value(table, id, next, blank) + 1)));
        }
        slot.get().1
    }
}
