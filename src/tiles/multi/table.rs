//! Tables of the distance to one row, under two colourings of the tiles. A step changes the distance by exactly one,
//! so storing its second bit is enough to tell an increase from a decrease.

use std::sync::Arc;

use super::build::build;
use super::colouring::{Numbering, coloured_goals};
use super::lines::Lines;
use crate::base::geometry::Size;
use crate::cache::{Cache, Words};
use crate::search::{Limit, Meter};

pub(super) struct Table {
    /// The goal's row, in this table's colours.
    pub goal: u64,
    pub bits: Words,
}

impl Table {
    /// The distance of the line at `index`, given that of a line that crosses it.
    #[inline(always)]
    pub fn distance(&self, index: usize, neighbours: u8) -> u8 {
        let bit = (self.bits[index / 64] >> (index % 64)) as u8 & 1;
        let is_higher = bit == (neighbours + 1) >> 1 & 1;
        neighbours + 2 * u8::from(is_higher) - 1
    }
}

pub(super) struct Tables {
    pub numbering: Numbering,
    pub row: usize,
    pub tables: [Table; 2],
}

fn name(size: Size, row: usize) -> String {
    format!("tiles-multi-{size}-row{row}")
}

fn file_name(size: Size, row: usize, goal: u64) -> String {
    format!("{}-{goal:x}", name(size, row))
}

impl Tables {
    /// Whether they can be had without building them.
    pub fn are_ready(size: Size, row: usize, cache: &Cache) -> bool {
        let are_stored = || {
            coloured_goals(&Lines::new(size), row).iter().all(|&goal| cache.has(&file_name(size, row, goal)))
        };
        cache.peek::<Self>(&name(size, row)).is_some() || are_stored()
    }

    pub fn load(size: Size, row: usize, cache: &Cache, meter: &Meter) -> Result<Arc<Self>, Limit> {
        cache.share(&name(size, row), meter, || {
            let numbering = Numbering::new(Lines::new(size));
            let load = |goal| {
                let fill = |bits: &mut [u64]| build(&numbering, numbering.index(row, goal), bits, meter);
                let bits =
                    cache.load_or_build(&file_name(size, row, goal), numbering.words(), meter, fill)?;
                Ok(Table { goal, bits })
            };
            let [by_rows, by_columns] = coloured_goals(&numbering.lines, row);
            let tables = [load(by_rows)?, load(by_columns)?];
            Ok(Self { numbering, row, tables })
        })
    }

    /// The distance of a line of a solvable board, found by following decreasing values to the goal.
    pub fn walk_down(&self, table: &Table, mut line: usize, mut board: u64) -> u8 {
        let Numbering { lines, .. } = &self.numbering;
        let mut steps = 0;
        while (line, board) != (self.row, table.goal) {
            // Only the two lowest bits of the distance matter. The table has the second, and the lowest is 0 for a
            // row.
            let index = self.numbering.index(line, board);
            let here =
                4 + 2 * (table.bits[index / 64] >> (index % 64) & 1) as u8 + u8::from(!lines.is_row(line));
            let mut neighbours =
                lines.crossing(line).map(|other| (other, lines.turn(line, other).apply(board)));
            (line, board) = neighbours
                .find(|&(other, board)| table.distance(self.numbering.index(other, board), here) < here)
                .expect("every line but the goal has a lower neighbour");
            steps += 1;
        }
        steps
    }
}
