//! A maze whose cells are separated, as in CSV or a program's array, or whose rows are joined by `/`.

use std::borrow::Cow;

use super::alphabet::{Alphabet, number};
use super::sheet::Symbols;
use super::titles::Expected;
use crate::base::error::{Error, ErrorCode, refuse};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, read_grid, rectangle};

/// The shared reader takes many bytes a cell, so a longer table is given to it a line at a time.
const MOST_TABLE_BYTES: usize = 2 << 20;

struct Tables<'a, 'b> {
    lines: &'b [Line<'a>],
    alphabet: &'b Alphabet,
    expected: &'b Expected,
}

impl<'a> Tables<'a, '_> {
    fn line_of(&self, row: &Row) -> Option<Line<'a>> {
        let index = self.lines.binary_search_by_key(&row.place.line, |line| line.place.line);
        index.ok().map(|index| self.lines[index])
    }

    fn is_cell(&self, text: &str) -> bool {
        text.is_empty() || self.expected.has(text) || number(text).is_some()
    }

    fn is_word(&self, cell: &Cell) -> bool {
        !self.is_cell(cell.text) && self.expected.is_heading(cell.text)
    }

    /// Whether rows of one word each are numbers, and not cells run together. A comma after each shows that.
    fn is_column_of_costs(&self, rows: &[Row]) -> bool {
        let mut cells = rows.iter().flat_map(|row| &row.cells);
        let is_binary = |cell: &Cell| cell.text.bytes().all(|digit| b"01".contains(&digit));
        rows.iter().all(|row| self.line_of(row).is_some_and(|line| line.text.ends_with(',')))
            && cells.clone().all(|cell| self.is_cell(cell.text))
            && !cells.all(is_binary)
    }

    fn symbols(&self, row: &Row) -> Result<Symbols<'a>, Error> {
        let mut numbers = Vec::new();
        let code = |cell: &Cell| self.alphabet.code(cell.text, &mut numbers).ok_or_else(|| unknown(cell));
        let cells = row.cells.iter().map(code).collect::<Result<_, _>>()?;
        Ok(Symbols { cells: Cow::Owned(cells), numbers, line: self.line_of(row) })
    }
}

fn unknown(cell: &Cell) -> Error {
    refuse!(UnknownToken, "maze.unknown-token", token = excerpt(cell.text)).at(cell.place)
}

impl<'a> Dialect for Tables<'a, '_> {
    type Grid = Vec<Symbols<'a>>;

    fn read(&self, mut rows: Vec<Row>) -> Result<Found<Self::Grid>, Error> {
        if rows.iter().all(|row| row.cells.len() <= 1) && !self.is_column_of_costs(&rows) {
            rows.iter_mut().for_each(Row::split_characters);
        }
        // A first row of words is a title, or a header that names the columns.
        let mut strangers = rows[0].cells.iter().filter(|cell| !self.is_cell(cell.text)).peekable();
        if let Some(&first) = strangers.peek() {
            let has_word = strangers.clone().any(|cell| cell.text.chars().nth(1).is_some());
            if has_word || strangers.count() * 2 >= rows[0].cells.len() {
                return Err(unknown(first));
            }
        }
        rectangle(&mut rows)?;
        rows.iter().map(|row| self.symbols(row)).collect::<Result<_, _>>().map(Found::plain)
    }

    fn size(rows: &Self::Grid) -> Size {
        Size::new(rows[0].cells.len(), rows.len())
    }

    fn is_title(&self, row: &Row, below: Option<&Self::Grid>) -> bool {
        // The whole line is judged, because a slash, as in `N/A`, parts it into several rows.
        if let (Some(line), Some(rows)) = (self.line_of(row), below) {
            let margin = rows.iter().map(Symbols::indent).min().unwrap_or(0);
            let width = Self::size(rows).width - margin;
            if self.expected.resembles_table_row(line.text, width, |cell| self.is_cell(cell)) {
                return false;
            }
        }
        let words = row.cells.iter().filter(|cell| self.is_word(cell)).count();
        let filled = row.cells.iter().filter(|cell| !cell.text.is_empty()).count();
        words * 2 >= filled
    }
}

/// Drops the empty columns that a spreadsheet has beside a table of numbers.
fn trim_margins(rows: &mut [Symbols]) {
    let has = |codes: &[u8]| rows.iter().any(|row| codes.iter().any(|code| row.cells.contains(code)));
    if has(b"01") && !has(b"#%") {
        let left = rows.iter().map(Symbols::indent).min().unwrap_or(0);
        let right = rows.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
        for row in rows {
            row.cells.to_mut().truncate(right);
            row.cells.to_mut().drain(..left.min(right));
        }
    }
}

pub(super) fn read<'a>(
    lines: &[Line<'a>],
    alphabet: &Alphabet,
    expected: &Expected,
) -> Result<Found<Vec<Symbols<'a>>>, Error> {
    let is_short = lines.iter().map(|line| line.text.len()).sum::<usize>() <= MOST_TABLE_BYTES;
    let mut table = Found::plain(Vec::new());
    for part in lines.chunks(if is_short { lines.len() } else { 1 }) {
        if part[0].text.len() > MOST_TABLE_BYTES {
            return Err(
                refuse!(TooLarge, "maze.long-line", megabytes = MOST_TABLE_BYTES >> 20).at(part[0].place)
            );
        }
        match read_grid(part, &Tables { lines: part, alphabet, expected }) {
            Ok(Found { grid, notes }) => {
                table.grid.extend(grid);
                table.notes.extend(notes);
            }
            Err(error) if !is_short && error.code() == ErrorCode::EmptyInput => {}
            Err(error) => return Err(error),
        }
    }
    trim_margins(&mut table.grid);
    Ok(table)
}
