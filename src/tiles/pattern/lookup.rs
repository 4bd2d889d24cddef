//! A database applied to one goal: estimates and shortest solutions for the user's boards.

use std::cell::Cell;
use std::sync::Arc;

use super::database::{Database, MAX_PATTERNS, PartitionTables, Pattern, SnakeBoard};
use super::layout::snake;
use super::partition::{MAX_CELLS, Plan};
use super::search::{self, IdaState};
use super::subtrees::{self, Explored, NodeBudget};
use super::table::{Placement, Table};
use crate::base::cpu::accelerated;
use crate::base::geometry::{Direction, Size};
use crate::search::{Limit, Meter, Stats};
use crate::tiles::Board;

/// The number of hash bits that index the memo, which then takes a megabyte.
const MEMO_BITS: u32 = 16;
/// 2^64 over the golden ratio. Multiplying by it spreads nearby keys over the top bits.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Room for any solution from an exact table: the longest, on a 2x4 board, has 36 moves.
const EXACT_MOVES: usize = 40;

pub(in crate::tiles) struct Lookup {
    database: Arc<Database>,
    /// The tables' number for each of the user's cells, and back.
    to_table: [u8; MAX_CELLS],
    to_user: [u8; MAX_CELLS],
    home_of_tile: [u8; MAX_CELLS],
    /// Values that [`estimate`](Self::estimate) has found recently, which shorten its later walks downhill.
    memo: Vec<Cell<(u64, u8)>>,
    forbidden: Option<u32>,
}

impl Lookup {
    pub fn new(database: Arc<Database>, plan: Plan, goal: &Board) -> Self {
        let mut to_table = [0; MAX_CELLS];
        let mut to_user = [0; MAX_CELLS];
        let mut home_of_tile = [0; MAX_CELLS];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let number = snake(plan.size, plan.symmetry.apply(goal.size(), cell));
            to_table[cell] = number as u8;
            to_user[number] = cell as u8;
            home_of_tile[usize::from(tile)] = number as u8;
        }
        Self { database, to_table, to_user, home_of_tile, memo: Vec::new(), forbidden: None }
    }

    /// Allocates the memo that [`estimate`](Self::estimate) needs.
    pub fn with_memo(self) -> Self {
        Self { memo: vec![Cell::new((u64::MAX, 0)); 1 << MEMO_BITS], ..self }
    }

    /// Makes [`deepen`](Self::deepen) skip the first move onto `cell`, which is known not to begin a short enough
    /// solution.
    pub fn forbidding(self, cell: Option<usize>) -> Self {
        Self { forbidden: cell.map(|cell| self.to_table[cell].into()), ..self }
    }

    /// Whether one table holds every position.
    pub fn is_exact(&self) -> bool {
        self.database.pruner.is_none()
    }

    pub fn name(&self) -> &str {
        &self.database.name
    }

    pub(super) fn snake_board(&self, board: &Board) -> SnakeBoard {
        let mut homes = [0; MAX_CELLS];
        for (&number, &tile) in self.to_table.iter().zip(board.tiles()) {
            homes[usize::from(number)] = self.home_of_tile[usize::from(tile)];
        }
        SnakeBoard { homes, blank: u32::from(self.to_table[board.blank()]) }
    }

    /// The heuristic's value for a solvable board.
    pub fn estimate(&self, board: &Board) -> u32 {
        let board = self.snake_board(board);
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
            let below = reader.downhill(placement, blank);
            slot.set((key, below.map_or(0, |(next, blank)| self.value(table, id, next, blank) + 1)));
        }
        slot.get().1
    }

    /// A shortest solution of a solvable board, or `None` where `ida` says to stop short of one.
    pub fn deepen(
        &self,
        board: &Board,
        ida: &mut IdaState,
        meter: &Meter,
    ) -> Result<Option<Vec<Direction>>, Limit> {
        let start = self.snake_board(board);
        let cells = if let Some(pruner) = &self.database.pruner {
            ida.forbidden = self.forbidden;
            search::solve(&self.database, pruner, start, ida, meter)?
        } else {
            let cells = self.walk_exact_table(&start);
            ida.bound = cells.len() as u32;
            if meter.limits.depth.is_some_and(|max| ida.bound > max) {
                return Err(Limit::Depth);
            }
            Some(cells)
        };
        Ok(cells.map(|cells| self.directions(board.blank(), &cells)))
    }

    /// Searches below some move prefixes of a solvable board, for a solution of exactly `budget.length` moves. No
    /// solution may be shorter.
    pub fn explore(
        &self,
        board: &Board,
        prefixes: &[Vec<Direction>],
        budget: NodeBudget,
        stats: &mut Stats,
        meter: &Meter,
    ) -> Result<(u32, Explored<Direction>), Limit> {
        let start = self.snake_board(board);
        let cells_of = |moves: &Vec<Direction>| {
            let cells = moves.iter().scan(board.blank(), |blank, &direction| {
                *blank = board.size().neighbour(*blank, direction)?;
                Some(self.to_table[*blank])
            });
            cells.collect()
        };
        let (estimate, explored) = match &self.database.pruner {
            Some(pruner) => {
                let prefixes = prefixes.iter().map(cells_of).collect();
                subtrees::explore(&self.database, pruner, start, prefixes, budget, stats, meter)?
            }
            None => {
                let cells = self.walk_exact_table(&start);
                (cells.len() as u32, Explored::Solution(cells))
            }
        };
        let moves_of = |cells: &Vec<u8>| self.directions(board.blank(), cells);
        let explored = match explored {
            Explored::Solution(cells) => Explored::Solution(moves_of(&cells)),
            Explored::Left(prefixes) => Explored::Left(prefixes.iter().map(moves_of).collect()),
        };
        Ok((estimate, explored))
    }

    /// The moves on the user's board that take the blank through `cells` of the tables' board.
    fn directions(&self, mut blank: usize, cells: &[u8]) -> Vec<Direction> {
        let mut moves = Vec::with_capacity(cells.len());
        for &cell in cells {
            let next = usize::from(self.to_user[usize::from(cell)]);
            moves.push(Size::direction(blank, next));
            blank = next;
        }
        moves
    }

    /// The blank's cells along a walk down the exact table.
    fn walk_exact_table(&self, board: &SnakeBoard) -> Vec<u8> {
        let pattern = &self.database.partitions[0][0];
        accelerated(
            #[inline(always)]
            || {
                let (mut placement, mut blank) = pattern.place(board, self.database.cells);
                let reader = pattern.table.reader();
                let mut cells = Vec::with_capacity(EXACT_MOVES);
                // An iterator's adapters would not be inlined, and so would lose the fast instructions.
                while let Some(lower) = reader.downhill(placement, blank) {
                    (placement, blank) = lower;
                    cells.push(blank as u8);
                }
                cells
            },
        )
    }
}
