//! A maze whose cells are separated, as in CSV or a program's array, or whose rows are joined by `/`.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::alphabet::{Alphabet, NUMBER, number};
use super::labels::{Labels, find_labels, shown_by_header};
use super::sheet::Symbols;
use super::titles::Expected;
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{
    Found, Line, MAX_TITLE_LINES, Table, TableRow, array_rows, check_length, claimed_size, is_prose,
    join_lines, skipped_title,
};

/// An array's tokens take many bytes a cell, so a longer array is read a line at a time.
const MAX_ARRAY_BYTES: usize = 2 << 20;

fn line_numbered<'a>(lines: &[Line<'a>], number: usize) -> Option<Line<'a>> {
    lines.binary_search_by_key(&number, |line| line.place.line).ok().map(|index| lines[index])
}

/// Whether the rows are marked by brackets, slashes or labels, and not only by the ends of lines.
fn is_array(lines: &[Line]) -> bool {
    let last = lines[lines.len() - 1].text;
    // On one line, semicolons end the rows, as in MATLAB.
    let is_matlab = lines.len() == 1 && last.contains(';');
    is_matlab
        || last.contains([']', '}', ')', '/', ':'])
        || lines.iter().take(MAX_TITLE_LINES).any(|line| line.text.contains(" //"))
}

fn rows_of_array<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = TableRow<'a>> {
    let is_short = lines.iter().map(|line| line.text.len()).sum::<usize>() <= MAX_ARRAY_BYTES;
    lines.chunks(if is_short { lines.len() } else { 1 }).flat_map(|part| {
        array_rows(part).into_iter().map(|row| {
            let cells = row.cells.iter().map(|cell| cell.text).chain(std::iter::repeat_n("", row.spare));
            TableRow::new(line_numbered(part, row.place.line).unwrap_or(part[0]), cells)
        })
    })
}

/// Whether a row that is one word is cells run together. A comma after a number shows a column of costs.
fn is_run(row: &TableRow) -> bool {
    let word = row.cell(row.indent());
    let is_cost = row.line.text.ends_with(',')
        && number(word).is_some()
        && !word.bytes().all(|digit| b"01".contains(&digit));
    row.width() <= row.indent() + 1 && !is_cost
}

struct Reader<'a, 'b> {
    lines: &'b [Line<'a>],
    alphabet: &'b Alphabet,
    expected: &'b Expected,
    table: Option<&'b Table<'b>>,
}

impl<'a, 'b> Reader<'a, 'b> {
    fn rows(&self) -> Box<dyn Iterator<Item = TableRow<'b>> + 'b> {
        let rows: Box<dyn Iterator<Item = TableRow>> = match self.table {
            Some(table) => Box::new(table.rows()),
            None => Box::new(rows_of_array(self.lines)),
        };
        Box::new(rows.skip_while(|row| row.width() == 0))
    }

    /// Whether a row holds no data, above rows like `usual`. One that is as wide as those may be a row with a slip.
    fn is_title(&self, row: &TableRow, usual: &TableRow) -> bool {
        let text = Vec::from_iter(row.cells()).join(" ");
        if is_run(usual) && is_run(row) {
            return self.expected.is_drawn_title(text.trim(), usual.cell(usual.indent()));
        } else if let Some(size) = claimed_size(&text) {
            return !size.contains(&0) && row.width() < usual.width();
        }
        let is_word = |cell: &str| is_prose(cell) || cell.contains('x') && claimed_size(cell).is_some();
        let words =
            FxHashSet::from_iter(row.cells().filter(|cell| is_word(cell) && !self.expected.is_cell(cell)));
        let is_sentence = words.len() > 1 && !usual.cells().any(|cell| words.contains(cell));
        let has_cell = row.cells().any(|cell| !cell.is_empty() && self.expected.is_cell(cell));
        let is_as_wide = row.width() == usual.width() && (has_cell || row.indent() == usual.indent());
        let is_header = self.table.is_some() && shown_by_header(row, usual, self.expected).is_some();
        let is_outside_brackets = usual.line.text.contains(['[', '{']) && !row.line.text.contains(['[', '{']);
        (!is_as_wide || is_sentence || is_outside_brackets) && !is_header && self.expected.is_title(&text)
    }

    fn symbols(&self, row: &TableRow, first: usize, are_runs: bool) -> Result<Symbols<'a>, Error> {
        let line = line_numbered(self.lines, row.line.place.line);
        let mut numbers = Vec::new();
        let mut code = |cell: &str| {
            let is_decimal = cell.len() > 1
                && cell.contains([',', '.'])
                && cell.ends_with(|last: char| last.is_ascii_digit());
            let code = match self.table.filter(|_| is_decimal) {
                Some(table) => table.number(cell).map(|value| self.alphabet.code_number(value, &mut numbers)),
                None => self.alphabet.code(cell, &mut numbers),
            };
            let key = if is_decimal { "table.not-a-number" } else { "maze.unknown-token" };
            code.ok_or_else(|| error!(UnknownToken, key, token = excerpt(cell)).at(row.line.place))
        };
        let cells: Result<Vec<u8>, Error> = match are_runs {
            true => row.cell(row.indent()).matches(|_| true).map(&mut code).collect(),
            false => row.cells().skip(first).map(&mut code).collect(),
        };
        Ok(Symbols { cells: Cow::Owned(cells?), numbers, line })
    }

    /// Refuses an empty line between two rows, unless there is one between every two.
    fn check_one_grid(&self, grid: &[Symbols]) -> Result<(), Error> {
        let mut numbers = Vec::from_iter(grid.iter().filter_map(|row| Some(row.line?.place.line)));
        numbers.dedup();
        // A line of tabs is a row of empty cells.
        let is_gap = |line: &Line| line.is_blank() && !line.text.contains('\t');
        let gap_above = |number: &usize| line_numbered(self.lines, number - 1).filter(is_gap);
        let mut gaps = numbers.iter().skip(1).map(gap_above);
        match gaps.clone().flatten().next() {
            Some(gap) if gaps.any(|gap| gap.is_none()) => {
                Err(error!(Ambiguous, "maze.two-grids").at(gap.place))
            }
            _ => Ok(()),
        }
    }

    fn read(&self, labels: Option<Labels>) -> Result<Found<Vec<Symbols<'a>>>, Error> {
        let head = Vec::from_iter(self.rows().take(2 * MAX_TITLE_LINES));
        let usual =
            head.iter().rfind(|row| row.width() > 0).ok_or_else(|| error!(EmptyInput, "input.empty"))?;
        let is_title =
            |row: &&TableRow| row.width() == 0 || !std::ptr::eq(*row, usual) && self.is_title(row, usual);
        let titles = &head[..head.iter().take_while(is_title).count().min(MAX_TITLE_LINES)];
        let rows = || self.rows().skip(titles.len());
        let are_runs = rows().all(|row| is_run(&row));
        let labels = match labels {
            Some(labels) => labels,
            None if are_runs => Labels::None,
            None => find_labels(&rows, self.expected)?,
        };
        let body = || rows().skip(usize::from(labels.has_header()));
        let index = labels
            .has_index()
            .then(|| body().filter(|row| row.width() > 0).map(|row| row.indent()).min())
            .flatten();
        let first = index.map_or(0, |column| column + 1);
        let mut grid: Vec<Symbols> =
            body().map(|row| self.symbols(&row, first, are_runs)).collect::<Result<_, _>>()?;
        grid.truncate(grid.iter().rposition(|row| row.indent() < row.cells.len()).map_or(0, |last| last + 1));
        self.check_one_grid(&grid)?;
        trim_margins(&mut grid);
        let notes = titles.iter().filter(|title| title.width() > 0).map(|title| explain_title(title, &grid));
        let notes = notes.collect::<Result<Vec<_>, _>>()?;
        Ok(Found::plain(grid).noting(notes).noting(labels.notes()))
    }
}

/// The note on a title, or on a line that gives the size. One that gives another size is refused.
fn explain_title(title: &TableRow, grid: &[Symbols]) -> Result<Message, Error> {
    let width = grid.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
    match claimed_size(&Vec::from_iter(title.cells()).join(" ")) {
        Some(size) if size == [width, grid.len()] || size == [grid.len(), width] => {
            Ok(message!("note.size-line", line = title.line.place.line))
        }
        // Above an array, only what a title has in brackets is its row: `Maze 2 (20x20)`.
        Some(_) if title.cell(0).contains('x') && is_prose(title.line.text) => Ok(skipped_title(title.line)),
        Some(_) => {
            let count = title.width() - title.indent();
            Err(error!(RaggedRows, "input.ragged", row = 1, count = count, usual = width)
                .at(title.line.place))
        }
        None => Ok(skipped_title(title.line)),
    }
}

/// Drops the empty columns that a spreadsheet has beside a table of numbers.
fn trim_margins(rows: &mut [Symbols]) {
    let has = |test: fn(&u8) -> bool| rows.iter().any(|row| row.cells.iter().any(test));
    if has(|code| code.is_ascii_digit() || *code >= NUMBER) && !has(|code| b"#%".contains(code)) {
        let left = rows.iter().map(Symbols::indent).min().unwrap_or(0);
        let right = rows.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
        for row in rows {
            let cells = row.cells.to_mut();
            cells.truncate(right);
            cells.drain(..left.min(cells.len()));
        }
    }
}

pub(super) fn read<'a>(
    lines: &[Line<'a>],
    alphabet: &Alphabet,
    expected: &Expected,
    labels: Option<Labels>,
) -> Result<Found<Vec<Symbols<'a>>>, Error> {
    lines.iter().copied().try_for_each(check_length)?;
    let text = (!is_array(lines)).then(|| join_lines(lines.iter().copied()));
    let table = text.as_deref().map(Table::new).transpose()?;
    Reader { lines, alphabet, expected, table: table.as_ref() }.read(labels)
}
