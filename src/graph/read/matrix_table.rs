//! Finds an adjacency matrix in a table. Its nodes may be named above it, beside it, in both places or in neither.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Format;
use super::edge_table::may_be_header;
use super::matrix::{Entry, MAX_EDGE_CELLS, Matrix};
use super::vocabulary::{COST, FROM, TO};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{Line, MAX_TITLE_LINES, Table, TableRow, is_named, read_number, unquote};

const MAX_ROWS: usize = 1 << 13;

fn filled<'a>(row: &'a TableRow) -> Vec<&'a str> {
    row.cells().take(row.width()).skip(row.indent()).map(unquote).collect()
}

fn is_word(cell: &str) -> bool {
    matches!(Entry::of(cell, read_number(cell)), Entry::Other(_))
}

fn counts_up(names: &[&str]) -> bool {
    (0..2).any(|first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number)))
}

/// How many cells a row has from the first of these columns on. Empty ones at its end count only within them.
fn cells_in(row: &TableRow, columns: &Range<usize>) -> usize {
    row.width().max(row.cells().len().min(columns.end)).saturating_sub(columns.start)
}

fn entries(row: &TableRow, columns: &Range<usize>, table: &Table) -> Vec<Entry> {
    let cells = columns.clone().map(|column| unquote(row.cell(column)));
    cells.map(|cell| Entry::of(cell, table.number(cell))).collect()
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Rows that begin with the names in the header above them, in any order.
struct NamedRows<'a> {
    names: Vec<&'a str>,
    has_empty_corner: bool,
    rows: Vec<TableRow<'a>>,
    /// The column of the rows' names.
    margin: usize,
}

impl<'a> NamedRows<'a> {
    /// The rows, if most of their names are in the header. The rest are then slips, and are reported.
    fn find(header: &'a TableRow, body: &Table<'a>) -> Option<Self> {
        let mut names = filled(header);
        let first = body.filled_rows().next()?;
        let margin = first.indent();
        // R calls columns that have no names `V1`, `V2` and so on, and such rows `1`, `2`.
        let numbers = Vec::from_iter(names.iter().filter_map(|name| name.strip_prefix('V')));
        if numbers.len() == names.len()
            && names.len() > MAX_EDGE_CELLS
            && first.cell(margin) == "1"
            && counts_up(&numbers)
        {
            names = numbers;
        }
        if !names.contains(&unquote(first.cell(margin))) || names.len() > MAX_ROWS {
            return None;
        }
        let rows = Vec::from_iter(body.filled_rows().take(names.len() + 1));
        let row_names = FxHashSet::from_iter(rows.iter().map(|row| unquote(row.cell(margin))));
        let has_empty_corner = header.indent() > margin;
        if !has_empty_corner && !row_names.contains(names[0]) {
            names.remove(0);
        }
        let agreeing = FxHashSet::from_iter(names.iter().filter(|name| row_names.contains(*name))).len();
        let is_wide = first.cells().len() > margin + names.len().min(MAX_EDGE_CELLS);
        let has_values = !first.cells().skip(margin + 1).all(is_word);
        (names.len() > 1 && 2 * agreeing > names.len() && is_wide && has_values).then_some(Self {
            names,
            has_empty_corner,
            rows,
            margin,
        })
    }

    fn read(&self, body: &Table) -> Result<Matrix, Error> {
        let columns = self.margin + 1..self.margin + 1 + self.names.len();
        let known = FxHashSet::from_iter(&self.names);
        let mut by_name = FxHashMap::default();
        for (row, number) in self.rows.iter().zip(1..) {
            let name = unquote(row.cell(self.margin));
            let (count, usual) = (cells_in(row, &columns), self.names.len());
            if !known.contains(&name) || by_name.contains_key(name) {
                return Err(
                    error!(UnknownName, "graph.row-name", text = excerpt(row.line.text)).at(row.line.place)
                );
            } else if count != usual {
                return Err(error!(RaggedRows, "input.ragged", row = number, count = count, usual = usual)
                    .at(row.line.place));
            }
            by_name.insert(name, entries(row, &columns, body));
        }
        let take_row = |name: &&'a str| {
            by_name.remove(*name).ok_or_else(|| error!(RaggedRows, "graph.missing-row", name = excerpt(name)))
        };
        Ok(Matrix {
            rows: self.names.iter().map(take_row).collect::<Result<_, _>>()?,
            names: Some(owned(&self.names)),
        })
    }

    /// As `read`, unless the lines are likelier to be something else.
    fn read_if_sure(
        &self,
        header: &TableRow,
        body: &Table,
        is_asked_for: bool,
    ) -> Option<Result<Matrix, Error>> {
        let matrix = self.read(body);
        // Three rows of three cells may be edges whose nodes happen to fall so.
        if self.names.len() < MAX_EDGE_CELLS && !self.has_empty_corner {
            let is_plain = matrix.as_ref().is_ok_and(Matrix::has_plain_diagonal);
            return (is_plain && is_word(filled(header)[0])).then_some(matrix);
        }
        // pandas numbers the rows and the columns of a table of edges in the same way.
        let is_like_edges =
            self.names.len() <= MAX_EDGE_CELLS && self.has_empty_corner && counts_up(&self.names);
        if is_like_edges && !is_asked_for && !matrix.as_ref().is_ok_and(Matrix::has_plain_diagonal) {
            return Some(Err(may_be_header(header.line, Format::Matrix)));
        }
        // The first row of a symmetric matrix with no names is its first column too.
        let has_empty_diagonal = |matrix: &Matrix| matrix.diagonal().all(|entry| *entry == Entry::Empty);
        let may_be_costs = !self.names.iter().any(|name| is_word(name)) && !counts_up(&self.names);
        if may_be_costs && self.has_empty_corner && matrix.as_ref().is_ok_and(has_empty_diagonal) {
            return Some(Err(error!(Ambiguous, "graph.names-or-costs").at(header.line.place)));
        }
        Some(matrix)
    }
}

/// The square of entries that a table is, whose rows may begin with names.
fn square(table: &Table) -> Option<Matrix> {
    let first = table.filled_rows().next()?;
    let rows = Vec::from_iter(table.filled_rows().take(first.cells().len().min(MAX_ROWS) + 1));
    let count = rows.len();
    let widest = rows.iter().map(TableRow::width).max()?;
    let margin = rows.iter().map(TableRow::indent).min()?.min(widest.saturating_sub(count));
    let first_cells = Vec::from_iter(rows.iter().map(|row| unquote(row.cell(margin))));
    let has_names = count >= MAX_EDGE_CELLS && first_cells.iter().all(|cell| is_word(cell));
    let start = margin + usize::from(has_names);
    let columns = start..start + count;
    let is_square =
        (2..=MAX_ROWS).contains(&count) && rows.iter().all(|row| cells_in(row, &columns) == count);
    is_square.then(|| Matrix {
        names: has_names.then(|| owned(&first_cells)),
        rows: rows.iter().map(|row| entries(row, &columns, table)).collect(),
    })
}

/// The names that a line gives to the columns of a square of this size, if it is a header of nodes.
fn column_names(header: &TableRow, count: usize) -> Option<Vec<String>> {
    let names = filled(header);
    let names_role = |name: &&str| [COST, FROM, TO].iter().any(|roles| is_named(name, roles));
    let are_words = names.iter().all(|name| is_word(name));
    let fits = if count > MAX_EDGE_CELLS {
        are_words || counts_up(&names)
    } else {
        are_words && !names.iter().any(names_role)
    };
    (fits && names.len() == count).then(|| owned(&names))
}

/// The matrix in a table, and the titles above it. `is_asked_for` says that the user named this form.
pub(super) fn find<'a>(
    table: &Table<'a>,
    is_asked_for: bool,
) -> Option<(Result<Matrix, Error>, Vec<Line<'a>>)> {
    let mut titles = Vec::new();
    let mut rest = table.clone();
    for row in table.filled_rows().take(MAX_TITLE_LINES + 1) {
        let body = table.below(&row);
        let headed = || {
            let matrix = square(&body).filter(|matrix| matrix.names.is_none())?;
            Matrix { names: Some(column_names(&row, matrix.rows.len())?), ..matrix }.confirm(is_asked_for)
        };
        let named = || NamedRows::find(&row, &body)?.read_if_sure(&row, &body, is_asked_for);
        let plain = || square(&rest)?.confirm(is_asked_for);
        // A plain square may have rows that begin with the numbers in its first, but then has no empty corner.
        let matrix = if row.indent() > 0 {
            named().or_else(plain).or_else(headed)
        } else {
            plain().or_else(headed).or_else(named)
        };
        if let Some(matrix) = matrix {
            return Some((matrix, titles));
        }
        let is_like_next = body.filled_rows().next().is_some_and(|next| next.width() == row.width());
        if is_like_next && filled(&row).len() > 1 {
            return None;
        }
        titles.push(row.line);
        rest = body;
    }
    None
}
