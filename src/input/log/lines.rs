//! A log's lines, with their values set apart, ready for a family to find its states in.

use std::borrow::Cow;
use std::ops::Range;

use super::values::{Printed, Value, find_values, serial_number, term_named};
use crate::base::error::{Error, Place, error};
use crate::base::text::fold_width;
use crate::input::columns::{Columns, is_named};
use crate::input::forms::Found;
use crate::input::lines::Text;
use crate::input::table::{HeadedTable, Table, TableRow};

/// Of lines, and of the states in them. Each takes some hundreds of bytes while the log is read.
const MAX_ENTRIES: usize = 1 << 21;
/// The headers of a column of states, in order of preference.
const NODE: [&[&str]; 2] = [
    &[
        "expanded",
        "expand",
        "expanding",
        "current",
        "visited",
        "popped",
        "selected",
        "扩展",
        "当前",
        "当前状态",
    ],
    &["node", "state", "board", "cell", "position", "city", "vertex", "节点", "结点", "状态", "位置", "坐标"],
];
/// The headers of a cell's two coordinates.
const COORDINATES: [&[&str]; 2] = [&["x", "col", "column", "列"], &["y", "row", "行"]];

pub(crate) struct LogLine {
    pub text: String,
    /// The text with a space for each byte of its values, so that their numbers are not taken for a state's.
    pub bare: String,
    pub(crate) values: Vec<Value>,
    pub place: Place,
}

impl LogLine {
    fn new(text: String, place: Place) -> Self {
        let mut line = Self { bare: text.clone(), text, values: Vec::new(), place };
        for value in find_values(&line.text) {
            line.set_apart(value);
        }
        line
    }

    /// Whether it begins with a step's number, which may be aligned on the right.
    pub(super) fn is_numbered(&self) -> bool {
        self.values.first().is_some_and(|value| value.span.start == 0 && value.term.is_none())
    }

    /// Whether its list goes on in the next line.
    pub(super) fn is_left_open(&self) -> bool {
        self.bare.trim_end().ends_with([',', '>', '→'])
    }

    pub(super) fn has_arrow(&self) -> bool {
        ["->", "<-", "=>", "→", "←"].iter().any(|arrow| self.text.contains(arrow))
    }

    fn set_apart(&mut self, value: Value) {
        self.bare.replace_range(value.span.clone(), &" ".repeat(value.span.len()));
        self.values.push(value);
    }
}

/// A state that a log holds.
pub struct Mention<S> {
    /// The indices of its lines, of which a board has several.
    pub(crate) lines: Range<usize>,
    /// Its bytes in the first of them.
    pub(crate) span: Range<usize>,
    /// The state, or why something that is written like one is none.
    pub(crate) state: Result<S, Box<Error>>,
}

impl<S> Mention<S> {
    pub(crate) fn new(line: usize, span: Range<usize>, state: Result<S, Error>) -> Self {
        Self { lines: line..line + 1, span, state: state.map_err(Box::new) }
    }

    pub(crate) fn map<T>(self, change: impl FnOnce(S) -> T) -> Mention<T> {
        Mention { lines: self.lines, span: self.span, state: self.state.map(change) }
    }
}

/// The states of a log in their order, once for each way in which the family can read them.
pub(crate) type Mentions<S> = Vec<Found<Vec<Mention<S>>>>;

/// A program's output.
pub struct Log {
    pub(crate) lines: Vec<LogLine>,
    /// Whether the lines are the cells of a table's column, so that each must hold a state.
    pub(crate) is_column: bool,
}

/// The columns that hold a row's state: one, or a cell's two coordinates.
fn state_columns(headers: &[&str], columns: &Columns) -> Vec<usize> {
    let position = |names: &&[&str]| headers.iter().position(|header| is_named(header, names));
    if columns.given("node").is_some() {
        return Vec::from_iter(columns.position("node", headers));
    }
    let coordinates = COORDINATES.iter().map(position).collect::<Option<Vec<usize>>>();
    coordinates.or(NODE.iter().find_map(position).map(|column| vec![column])).unwrap_or_default()
}

/// Sets apart the numbers that begin the lines, if they count up. Otherwise they may be states.
fn set_serial_numbers_apart(lines: &mut [LogLine]) {
    let serial =
        |line: &LogLine| serial_number(&line.bare).filter(|&(_, end)| !line.bare[end..].trim().is_empty());
    let mut previous = 0;
    let counts_up = lines.iter().filter_map(serial).all(|(number, _)| {
        let follows = number <= 1 || number == previous + 1;
        previous = number;
        follows
    });
    for line in lines.iter_mut().filter(|_| counts_up) {
        if let Some((_, end)) = serial(line) {
            line.set_apart(Value { span: 0..end, term: None });
            line.values.rotate_right(1);
        }
    }
}

/// The text without the ANSI escape sequences that colour it in a terminal.
pub(crate) fn without_colours(text: &str) -> Cow<'_, str> {
    let Some((plain, coloured)) = text.split_once("\u{1b}[") else { return Cow::Borrowed(text) };
    let after_codes = coloured.split("\u{1b}[").map(|part| {
        let rest = part.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        rest.strip_prefix(['m', 'K']).unwrap_or(part)
    });
    Cow::Owned(std::iter::once(plain).chain(after_codes).collect())
}

impl Log {
    /// `columns` may name the column of a table that holds the states, as `node=HEADER`.
    pub(crate) fn new(text: &str, columns: Option<&str>) -> Result<Self, Error> {
        let columns = Columns::parse(columns, &["node"])?;
        let text = &without_colours(text);
        let verbatim = Text::verbatim(text);
        Self::check_count(verbatim.lines().count())?;
        let table = Table::new(verbatim.as_str()).ok();
        if let Some(log) = table.as_ref().and_then(|table| Self::of_table(table, &columns)) {
            return Ok(log);
        }
        let first_row = table.and_then(|table| table.filled_rows().next());
        columns.find("node", &Vec::from_iter(first_row.iter().flat_map(TableRow::cells)), |_| false)?;
        let mut lines = Vec::from_iter(
            Text::new(text).lines().map(|line| LogLine::new(line.text.to_owned(), line.place)),
        );
        set_serial_numbers_apart(&mut lines);
        Ok(Self { lines, is_column: false })
    }

    /// Whether it has a word such as `f` or `h_cost` on a line with a number.
    pub(crate) fn names_terms(&self) -> bool {
        let lines = self.lines.iter().filter(|line| line.text.contains(|next: char| next.is_ascii_digit()));
        let mut words = lines.flat_map(|line| line.text.split(|next: char| !next.is_ascii_alphabetic()));
        words.any(|word| word.starts_with(char::is_lowercase) && term_named(word).is_some())
    }

    pub(crate) fn check_count(entries: usize) -> Result<(), Error> {
        if entries > MAX_ENTRIES { Err(error!(TooLarge, "log.too-long", most = MAX_ENTRIES)) } else { Ok(()) }
    }

    /// The states of a table whose header names their column, each with the g, h and f of its row.
    fn of_table(table: &Table, columns: &Columns) -> Option<Self> {
        let is_header = |row: &TableRow| {
            let headers = Vec::from_iter(row.cells());
            let is_sentence = row.line.text.contains([':', '=', '：'])
                || row.line.text.contains(|next: char| next.is_ascii_digit());
            (!is_sentence || !columns.is_empty()) && !state_columns(&headers, columns).is_empty()
        };
        let HeadedTable { header, body, .. } = table.find_header(|row| usize::from(is_header(row)))?;
        let headers = Vec::from_iter(header.cells());
        let state_columns = state_columns(&headers, columns);
        let terms = Vec::from_iter(
            headers.iter().enumerate().filter_map(|(column, name)| Some((column, term_named(name)?))),
        );
        // Words that only look like a header, as `Expanded nodes` does, have no such rows under them.
        let has_width = |row: &TableRow| row.width() <= header.width() && row.cells().len() >= header.width();
        let is_table = header.width() > 1 && body.filled_rows().next().as_ref().is_some_and(has_width);
        let is_spaced = !header.line.text.contains([',', ';', '\t', '|', '，', '│'])
            || headers.iter().any(|name| name.ends_with(','));
        if columns.is_empty()
            && (!is_table
                || is_spaced && (terms.is_empty() || !body.filled_rows().all(|row| has_width(&row))))
        {
            return None;
        }
        let read_row = |row: TableRow| {
            let state = Vec::from_iter(state_columns.iter().map(|&column| row.cell(column))).join(",");
            let text: String = state.chars().map(fold_width).collect::<String>().replace('\n', "/");
            let value = |&(column, term): &(usize, _)| {
                let printed = Printed::parse(&row.cell(column).replace(',', "."))?;
                Some(Value { span: text.len()..text.len(), term: Some((term, printed)) })
            };
            let values = terms.iter().filter_map(value).collect();
            LogLine { bare: text.clone(), text, values, place: row.line.place }
        };
        // A closing sentence is no row.
        let rows = body.filled_rows().filter(|row| row.width() > 1 || header.width() == 1);
        Some(Self { lines: rows.map(read_row).collect(), is_column: true })
    }
}
