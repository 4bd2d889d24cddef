//! The ways to write a cell.

use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::base::text::{excerpt, fold_width};

choice_enum! {
    /// How a cell is read and written. The top left cell is the first in each.
    #[derive(Default)]
    pub enum Cells as "cells" {
        /// Column and row, from 0.
        #[default]
        ColumnRow = "xy",
        /// Row and column, from 0.
        RowColumn = "rc",
        /// Row and column, from 1, as a course on data structures has it.
        RowColumnFromOne = "rc1",
    }
}

impl Cells {
    fn origin(self) -> usize {
        usize::from(self == Self::RowColumnFromOne)
    }

    /// The two numbers by which it writes a `(column, row)`.
    pub fn to_pair(self, (x, y): (usize, usize)) -> (usize, usize) {
        let (x, y) = (x.saturating_add(self.origin()), y.saturating_add(self.origin()));
        if self == Self::ColumnRow { (x, y) } else { (y, x) }
    }

    /// The `(column, row)` that two numbers stand for. There is none for a 0 where they count from 1.
    pub fn to_cell(self, (first, second): (usize, usize)) -> Option<(usize, usize)> {
        let (x, y) = if self == Self::ColumnRow { (first, second) } else { (second, first) };
        x.checked_sub(self.origin()).zip(y.checked_sub(self.origin()))
    }

    /// A `(column, row)` as text.
    pub fn write(self, cell: (usize, usize)) -> String {
        let (first, second) = self.to_pair(cell);
        format!("{first},{second}")
    }

    /// Reads two numbers with a comma between them, or a row and a column by name, as in `r2c5`.
    ///
    /// # Errors
    /// `bad-option` if it is neither, and `outside-map` for a 0 where they count from 1.
    pub fn read(self, text: &str) -> Result<(usize, usize), Error> {
        let plain: String = text.chars().map(fold_width).collect::<String>().to_lowercase();
        let plain = plain.trim_matches(['(', ')', '[', ']', ' ']);
        let by_name = plain.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        let by_name =
            by_name.map(|(row, column)| if self == Self::ColumnRow { (column, row) } else { (row, column) });
        let (first, second) = by_name.or_else(|| plain.split_once(',')).unwrap_or_default();
        let (Ok(first), Ok(second)) = (first.trim().parse(), second.trim().parse()) else {
            let key = if self == Self::ColumnRow { "maze.not-a-cell" } else { "maze.not-a-row-and-column" };
            return Err(error!(BadOption, key, text = excerpt(text)));
        };
        self.to_cell((first, second))
            .ok_or_else(|| error!(OutsideMap, "maze.counts-from-one", text = excerpt(text)))
    }

    /// How it writes a cell, in a sentence.
    pub fn legend(self) -> Message {
        Message::new(match self {
            Self::ColumnRow => "maze.cells-xy",
            Self::RowColumn => "maze.cells-rc",
            Self::RowColumnFromOne => "maze.cells-rc1",
        })
    }
}
