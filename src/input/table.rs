//! Tables: rows of cells, whatever separates them. A cell's text is never altered, apart from the spaces around it.

use std::cell::OnceCell;
use std::io::Cursor;

use csv::StringRecord;

use super::lines::{Line, numbered_lines};
use super::numbers::{DecimalMark, read_number, read_number_with};
use super::title::MAX_TITLE_LINES;
use crate::base::error::{Error, Place, error};

/// The separator is found from this many lines.
const SAMPLED_LINES: usize = 60;
/// A row takes several bytes of memory for each of its cells, even the empty ones.
const MAX_LINE_BYTES: usize = 2 << 20;
/// A row of more cells is not looked through for names.
const MAX_HEADERS: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Tab,
    Semicolon,
    Bar,
    /// The commas of Chinese, which are typed by hand and so may be mixed with others.
    WideComma,
    Comma,
    Spaces,
}

/// Refuses a line that is too long to be split into cells.
pub(crate) fn check_length(line: Line) -> Result<(), Error> {
    if line.text.len() > MAX_LINE_BYTES {
        return Err(error!(TooLarge, "table.long-line", megabytes = MAX_LINE_BYTES >> 20).at(line.place));
    }
    Ok(())
}

/// Each character with its offset, apart from those in double quotes.
pub(crate) fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |&(_, character)| {
        is_quoted ^= character == '"';
        !is_quoted && character != '"'
    })
}

/// Splits a text at the separators that stand outside double quotes. The parts keep their quotes.
pub(crate) fn split_unquoted(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let separators = unquoted(text).filter(move |&(_, character)| is_separator(character));
    let gaps = separators.map(|(offset, character)| offset..offset + character.len_utf8());
    let mut start = 0;
    gaps.chain(std::iter::once(text.len()..text.len())).map(move |gap| {
        let part = &text[start..gap.start];
        start = gap.end;
        part
    })
}

/// A text without the spaces, and the one pair of quotes, around it.
pub(crate) fn unquote(text: &str) -> &str {
    let text = text.trim();
    if !text.ends_with(['"', '\'', '”']) {
        return text;
    }
    let inside = |&(opening, closing): &(char, char)| text.strip_prefix(opening)?.strip_suffix(closing);
    [('"', '"'), ('\'', '\''), ('“', '”')].iter().find_map(inside).map_or(text, str::trim)
}

/// Whether every comma of a line is a decimal one, as in `1,5 2,5` or `S A 4,5`.
fn has_only_decimal_commas(line: &str) -> bool {
    let is_decimal = |word: &str| read_number_with(word, || Some(DecimalMark::Comma)).is_some();
    let words = line.split_whitespace();
    words.clone().nth(1).is_some() && words.filter(|word| word.contains(',')).all(is_decimal)
}

impl Separator {
    /// Each of these may stand inside the cells of those before it, as a decimal comma does between semicolons.
    const ALL: [Self; 6] =
        [Self::Tab, Self::Semicolon, Self::Bar, Self::WideComma, Self::Comma, Self::Spaces];

    fn matches(self, character: char) -> bool {
        match self {
            Self::Tab => character == '\t',
            Self::Semicolon => character == ';',
            Self::Bar => "|│┃║｜".contains(character),
            Self::WideComma => "，、；,".contains(character),
            Self::Comma => character == ',',
            Self::Spaces => character.is_whitespace(),
        }
    }

    /// The delimiter of a table that follows CSV's rules.
    fn delimiter(self) -> Option<u8> {
        match self {
            Self::Tab => Some(b'\t'),
            Self::Semicolon => Some(b';'),
            Self::Comma => Some(b','),
            _ => None,
        }
    }

    /// Whether it stands between two things in a line, and does not only indent or end it.
    fn separates(self, line: &str) -> bool {
        let line = line.trim().trim_end_matches(';');
        let has = |wanted: &dyn Fn(char) -> bool| unquoted(line).any(|(_, character)| wanted(character));
        match self {
            Self::WideComma => has(&|character| character != ',' && self.matches(character)),
            Self::Comma => has(&|character| character == ',') && !has_only_decimal_commas(line),
            _ => has(&|character| self.matches(character)),
        }
    }

    /// The greatest number of these lines that it separates into equally many cells.
    fn regularity(self, lines: &[&str]) -> usize {
        let count = |line: &&str| unquoted(line).filter(|&(_, character)| self.matches(character)).count();
        let mut counts = Vec::from_iter(lines.iter().filter(|line| self.separates(line)).map(count));
        counts.sort_unstable();
        counts.chunk_by(usize::eq).map(<[usize]>::len).max().unwrap_or(0)
    }

    /// Of those that separate most of these lines, the most regular. Spaces count only where there is no other.
    fn of(lines: &[&str]) -> Self {
        let coverage = |separator: Self| lines.iter().filter(|line| separator.separates(line)).count();
        let greatest = Self::ALL.map(coverage).into_iter().max().unwrap_or(0);
        let usual = Self::ALL
            .into_iter()
            .filter(|&separator| separator != Self::Spaces && coverage(separator) * 2 > greatest);
        // Reversed, so that the earliest wins a tie.
        let best = usual.rev().max_by_key(|separator| separator.regularity(lines));
        best.unwrap_or(if greatest > 0 { Self::Spaces } else { Self::Comma })
    }

    /// The cells of a line that was typed or drawn, where quotes only keep a cell together.
    fn split(self, line: &str) -> impl Iterator<Item = &str> {
        let is_separator = move |character| self.matches(character);
        let line = line.trim_matches(' ');
        let line = match self {
            Self::Bar => line.trim().strip_prefix(is_separator).unwrap_or(line),
            _ => line.strip_suffix(';').unwrap_or(line),
        };
        split_unquoted(line, is_separator).filter(move |cell| self != Self::Spaces || !cell.is_empty())
    }
}

/// The cells of one line that stands in no table. They keep their quotes.
pub(crate) fn split_line(line: &str) -> Vec<&str> {
    let cells = Separator::of(&[line]).split(line);
    cells.map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct TableRow<'a> {
    /// The row as it was written.
    pub line: Line<'a>,
    cells: StringRecord,
}

impl<'a> TableRow<'a> {
    pub fn new<'c>(line: Line<'a>, cells: impl IntoIterator<Item = &'c str>) -> Self {
        let mut record = StringRecord::with_capacity(line.text.len().min(64), 4);
        record.extend(cells);
        Self { line, cells: record }
    }

    /// A cell, which is empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    /// Every cell with the spaces around it, for a table that is written back.
    pub fn untrimmed_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// Every cell, with the empty ones at the end.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        (0..self.cells.len()).map(|column| self.cell(column))
    }

    /// The number of cells up to the last that is filled.
    pub fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of empty cells before the first that is filled.
    pub fn indent(&self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }

    /// Whether it begins as R writes a row of numbers: with its own number in quotes, which the next cell lacks.
    pub fn has_quoted_index(&self) -> bool {
        let rest = self.line.text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
        rest.is_some_and(|(index, rest)| index.parse::<usize>().is_ok() && !rest.contains('"'))
            && read_number(self.cell(1)).is_some()
    }
}

/// A text whose separator is known. Its rows are parsed each time that they are asked for, so none are held.
#[derive(Clone)]
pub(crate) struct Table<'a> {
    text: &'a str,
    first_line: usize,
    separator: Separator,
    decimal_mark: OnceCell<Option<DecimalMark>>,
}

/// A table from its header down, and the lines above that.
pub(crate) struct HeadedTable<'a> {
    pub titles: Vec<TableRow<'a>>,
    pub header: TableRow<'a>,
    pub body: Table<'a>,
}

impl<'a> Table<'a> {
    /// The table of a text whose lines end in `\n`.
    pub fn new(text: &'a str) -> Result<Self, Error> {
        numbered_lines(text).try_for_each(check_length)?;
        let sample = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()).take(SAMPLED_LINES));
        let separator = Separator::of(&sample);
        Ok(Self { text, first_line: 1, separator, decimal_mark: OnceCell::new() })
    }

    /// Finds the header among the first rows: the one that `score` rates highest, if any is above 0. Its separator
    /// is the table's, whatever the cells below it hold.
    pub fn find_header(&self, score: impl Fn(&TableRow) -> usize) -> Option<HeadedTable<'a>> {
        use Separator::*;
        let mut best = None;
        let mut best_score = 0;
        for separator in [Comma, Tab, Semicolon, Bar, WideComma, Spaces] {
            let table = Self { separator, ..self.clone() };
            let rows = Vec::from_iter(table.filled_rows().take(MAX_TITLE_LINES + 2));
            for (index, row) in rows.iter().enumerate().take(MAX_TITLE_LINES + 1) {
                // A sentence may have a header's words in it, and has no such row under it.
                let needed = if separator == Spaces { row.width() } else { row.width().min(2) };
                let heads_rows = rows.get(index + 1).is_none_or(|next| next.cells().len() >= needed);
                let score = if heads_rows && row.width() <= MAX_HEADERS { score(row) } else { 0 };
                if score > best_score {
                    best_score = score;
                    best = Some(table.headed_by(row.clone()));
                }
            }
        }
        best
    }

    /// The table under one of its rows.
    pub fn headed_by(&self, header: TableRow<'a>) -> HeadedTable<'a> {
        let line = header.line.place.line;
        let titles = self.filled_rows().take_while(|title| title.line.place.line < line);
        HeadedTable { titles: titles.collect(), body: self.below(&header), header }
    }

    /// The rows after one of its rows.
    pub fn below(&self, row: &TableRow) -> Self {
        let first_line = row.line.place.line + row.line.text.lines().count();
        let text = self.text.splitn(first_line - self.first_line + 1, '\n').nth(first_line - self.first_line);
        let text = text.unwrap_or_default();
        Self { text, first_line, separator: self.separator, decimal_mark: OnceCell::new() }
    }

    /// Every row but the blank lines and the rules. A row of empty cells is among them.
    pub fn rows(&self) -> impl Iterator<Item = TableRow<'a>> + use<'a> {
        let csv = self.separator.delimiter().map(|delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            // The buffer is filled again after each line that is skipped.
            builder.buffer_capacity(1 << 10);
            builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(Cursor::new(self.text))
        });
        Rows { text: self.text, offset: 0, line: self.first_line, separator: self.separator, csv }
    }

    pub fn filled_rows(&self) -> impl Iterator<Item = TableRow<'a>> + use<'a> {
        self.rows().filter(|row| row.width() > 0)
    }

    /// The number of empty columns on the left.
    pub fn margin(&self) -> usize {
        let mut margin = usize::MAX;
        for row in self.filled_rows() {
            margin = margin.min(row.indent());
            if margin == 0 {
                break;
            }
        }
        if margin == usize::MAX { 0 } else { margin }
    }

    /// The number in one of its cells. The other cells tell what `1,234` means.
    pub fn number(&self, cell: &str) -> Option<f64> {
        let find_mark = || self.rows().find_map(|row| row.cells().find_map(DecimalMark::shown_by));
        read_number_with(cell, || *self.decimal_mark.get_or_init(find_mark))
    }

    /// Whether a column counts the rows from `first`, as the index of a data frame does.
    pub fn is_counted_by(&self, column: usize, first: usize) -> bool {
        self.filled_rows()
            .zip(first..)
            .all(|(row, count)| read_number(row.cell(column)) == Some(count as f64))
    }
}

struct Rows<'a> {
    text: &'a str,
    /// Where the next row begins.
    offset: usize,
    line: usize,
    separator: Separator,
    csv: Option<csv::Reader<Cursor<&'a str>>>,
}

impl<'a> Rows<'a> {
    /// The CSV record that begins with `line`, and its whole text. `None` if a quotation mark in it is a stray one,
    /// which would otherwise swallow the rows below.
    fn read_record(&mut self, line: &str) -> Option<(&'a str, StringRecord)> {
        let reader = self.csv.as_mut()?;
        if reader.position().byte() != self.offset as u64 {
            reader.seek(csv::Position::new().set_byte(self.offset as u64).clone()).ok()?;
        }
        let mut cells = StringRecord::with_capacity(line.len(), 4);
        reader.read_record(&mut cells).ok()?;
        let written = self.text[self.offset..reader.position().byte() as usize].trim_end_matches('\n');
        let is_separator = |character| self.separator.matches(character);
        let is_closed =
            |cell: &str| !cell.starts_with('"') || cell.len() > 1 && cell.trim_end().ends_with('"');
        let has_stray_quote = line.contains('"')
            && cells.as_slice().contains(|character| character == '\n' || is_separator(character))
            && !split_unquoted(written, is_separator).all(is_closed);
        (!has_stray_quote).then_some((written, cells))
    }

    fn read_row(&mut self, line: Line<'a>) -> TableRow<'a> {
        let separator = self.separator;
        match self.read_record(line.text) {
            // A row that was typed with Chinese commas, under a header that was not.
            Some((_, cells)) if cells.len() == 1 && Separator::WideComma.separates(line.text) => {
                TableRow::new(line, Separator::WideComma.split(line.text).map(unquote))
            }
            Some((text, cells)) => TableRow { line: Line { text, ..line }, cells },
            None if self.csv.is_some() => {
                TableRow::new(line, line.text.split(|next| separator.matches(next)))
            }
            None => TableRow::new(line, separator.split(line.text).map(unquote)),
        }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = TableRow<'a>;

    fn next(&mut self) -> Option<TableRow<'a>> {
        loop {
            let text = self.text.get(self.offset..).filter(|rest| !rest.is_empty())?.split('\n').next()?;
            let line = Line { text, place: Place { line: self.line, column: 1 } };
            // Excel takes such a first line for the name of the separator.
            let is_hint = self.line == 1 && text.trim_matches('"').starts_with("sep=") && text.len() < 8;
            let is_row = !text.trim_matches(' ').is_empty() && !line.is_rule() && !is_hint;
            let row = is_row.then(|| self.read_row(line));
            let written = row.as_ref().map_or(text, |row| row.line.text);
            self.offset += written.len() + 1;
            self.line += 1 + written[text.len()..].matches('\n').count();
            if row.is_some() {
                return row;
            }
        }
    }
}
