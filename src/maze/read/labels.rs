//! The header and the row numbers that pandas, R and spreadsheets write around a grid.

use rustc_hash::FxHashSet;

use super::titles::Expected;
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{TableRow, is_index_header, is_named};

choice_enum! {
    /// Which of a table's first row and first column are labels, and no cells.
    pub enum Labels as "labels" {
        /// Every row and column is cells.
        None = "none",
        /// The first row names the columns.
        Header = "header",
        /// The first column names the rows.
        Index = "index",
        /// Both do.
        Both = "both",
    }
}

impl Labels {
    pub(super) fn has_header(self) -> bool {
        matches!(self, Self::Header | Self::Both)
    }

    pub(super) fn has_index(self) -> bool {
        matches!(self, Self::Index | Self::Both)
    }

    pub(super) fn notes(self) -> impl Iterator<Item = Message> {
        let header = self.has_header().then(|| message!("maze.header"));
        header.into_iter().chain(self.has_index().then(|| message!("maze.index")))
    }
}

fn filled<'a>(row: &'a TableRow) -> impl Iterator<Item = &'a str> + Clone {
    row.cells().take(row.width()).skip(row.indent())
}

/// The number that some cells count up from, if it is 0 or 1, and how many they are.
fn counting(cells: impl Iterator<Item = impl AsRef<str>>) -> Option<(usize, usize)> {
    let mut first = None;
    let mut count = 0;
    for cell in cells {
        let number: usize = cell.as_ref().parse().ok()?;
        if number != *first.get_or_insert(number.min(1)) + count {
            return None;
        }
        count += 1;
    }
    first.zip(Some(count))
}

/// A name without its number, so that `V1` and `V2` are alike.
fn stem(name: &str) -> &str {
    name.trim_end_matches(char::is_numeric)
}

/// The labels that a row shows the table to have, if it is plainly a header over rows like `usual`.
pub(super) fn shown_by_header(row: &TableRow, usual: &TableRow, expected: &Expected) -> Option<Labels> {
    let names = Vec::from_iter(filled(row));
    let [corner, second, ..] = names[..] else { return None };
    let is_name = |cell: &&str| !cell.is_empty() && !expected.is_cell(cell);
    let are_names = names.iter().all(is_name) && FxHashSet::from_iter(&names).len() == names.len();
    let are_letters =
        names.len() > 2 && names.iter().zip('A'..).all(|(name, letter)| name.chars().eq([letter]));
    let is_series =
        are_letters || counting(names.iter()).is_some() || are_names && stem(corner) == stem(second);
    let width = filled(usual).count();
    if names.len() + 1 == width {
        // R and a printed data frame leave out the corner, and a short row of cells looks much the same.
        let has_empty_corner = row.indent() > usual.indent();
        let is_over_number = usual.cell(usual.indent()).parse::<usize>().is_ok_and(|number| number > 0);
        let is_header = if has_empty_corner { is_series || are_names } else { is_series && is_over_number };
        return is_header.then_some(Labels::Both);
    }
    let is_over_numbers = is_name(&corner) && names.len() > 2 && counting(names[1..].iter()).is_some();
    if names.len() != width || !(are_names || are_letters || is_over_numbers) {
        return None;
    }
    Some(if is_over_numbers || is_index_header(corner) { Labels::Both } else { Labels::Header })
}

/// Whether whole numbers that count to `count` could not be cells among those of this row.
fn is_unlike(row: &TableRow, count: usize) -> bool {
    const MAX_MARK: usize = 3;
    let others = || filled(row).skip(1);
    let are_decimals = others().all(|cell| cell.contains(['.', ',']));
    let are_binary = others().all(|cell| ["0", "1"].contains(&cell));
    count > 1 && (are_decimals || are_binary && count > MAX_MARK + 1)
}

/// Whether a header is that of a table with a row for each cell, such as `row,col,cost`.
fn names_coordinates(header: &TableRow) -> bool {
    const AXES: [&[&str]; 2] = [
        &["row", "r", "y", "i", "var1", "行", "行号"],
        &["col", "column", "c", "x", "j", "var2", "列", "列号"],
    ];
    let names = Vec::from_iter(filled(header));
    let has_axes = |pair: &[&str]| AXES.iter().all(|axis| pair.iter().any(|name| is_named(name, axis)));
    (3..=4).contains(&names.len()) && names.windows(2).any(has_axes)
}

/// The labels of a table. A first row or column that only counts is refused, unless the cells are plainly unlike it.
pub(super) fn find_labels<'a, Rows: Iterator<Item = TableRow<'a>>>(
    rows: &impl Fn() -> Rows,
    expected: &Expected,
) -> Result<Labels, Error> {
    let rows = || rows().filter(|row| row.width() > 0);
    let (Some(first), Some(usual)) = (rows().next(), rows().skip(1).take(2).last()) else {
        return Ok(Labels::None);
    };
    if names_coordinates(&first) {
        return Err(
            error!(Ambiguous, "maze.long-table", text = excerpt(first.line.text)).at(first.line.place)
        );
    }
    let first_column = |skipped| counting(rows().skip(skipped).map(|row| row.cell(row.indent()).to_owned()));
    let in_doubt = |key| Err(error!(Ambiguous, key).at(first.line.place));
    let has_header = match (shown_by_header(&first, &usual, expected), counting(filled(&first))) {
        // With no corner, only the rows' own numbers show that the line is no short row.
        (Some(Labels::Both), _) if first.width() < usual.width() && first_column(1).is_none() => false,
        (Some(Labels::Both), _) => return Ok(Labels::Both),
        (Some(_), _) => true,
        (None, Some((_, count))) if is_unlike(&usual, count) => true,
        (None, Some((0, 3..))) => return in_doubt("maze.header-or-row"),
        _ => false,
    };
    let [corner, second] = [0, 1].map(|column| first.cell(first.indent() + column));
    let names_first_column = has_header && (stem(corner) == stem(second) || corner == "A");
    let has_index = match first_column(usize::from(has_header)) {
        _ if rows().skip(usize::from(has_header)).all(|row| row.has_quoted_index()) => true,
        _ if names_first_column || filled(&usual).count() == 1 => false,
        Some((_, count)) if is_unlike(&usual, count) => true,
        Some((0, 3..) | (1, 4..)) => return in_doubt("maze.index-or-column"),
        Some((_, 2..)) if has_header => return in_doubt("maze.index-or-column"),
        _ => false,
    };
    Ok(match (has_header, has_index) {
        (false, false) => Labels::None,
        (true, false) => Labels::Header,
        (false, true) => Labels::Index,
        (true, true) => Labels::Both,
    })
}
