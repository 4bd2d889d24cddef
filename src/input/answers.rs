//! A class's answers: a table with a header, or JSON Lines.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;
use serde_json::value::RawValue;

use super::columns::{Columns, is_named, mentions};
use super::lines::Text;
use super::remarks::is_only_directions;
use super::table::{Table, TableRow};
use super::title::skipped_title;
use crate::base::error::{Error, Place, error};
use crate::base::message::Message;
use crate::base::text::{excerpt, listing};

/// In order of preference, since a sheet often has several.
const ID: &[&[&str]] = &[
    &["studentid", "studentnumber", "学号"],
    &["id"],
    &["student", "编号"],
    &["name", "姓名", "名字"],
    &["email", "username"],
];
const START: &[&str] = &[
    "start",
    "starting",
    "initial",
    "puzzle",
    "board",
    "startboard",
    "initialboard",
    "from",
    "初始状态",
    "初始局面",
    "初始",
    "起点",
    "题目",
];
const GOAL: &[&str] = &["goal", "target", "goalboard", "to", "目标状态", "目标局面", "目标", "终点"];
const MOVES: &[&str] = &[
    "moves",
    "answer",
    "solution",
    "path",
    "route",
    "actions",
    "走法",
    "答案",
    "步骤",
    "解",
    "解法",
    "路径",
    "移动序列",
];
/// A header with one of these is about an answer, and does not hold it.
const COUNTS: &[&str] =
    &["number", "count", "length", "cost", "many", "time", "步数", "长度", "数量", "时间"];

const MAX_COLUMNS: usize = 1024;
const MAX_CELLS: usize = 1 << 24;

/// One row of a class's answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Its line in the text, or its row in the workbook, from 1.
    pub line: usize,
    /// Its cells under the sheet's headers, as they were written. Empty ones at the end may be left out.
    pub cells: Vec<String>,
    /// Why the row could not be read whole.
    pub fault: Option<Error>,
}

/// A class's answers, with every column that the sheet has.
#[derive(Clone, Debug)]
pub struct Answers {
    /// The headers, as they were written.
    pub headers: Vec<String>,
    /// The rows that are not empty.
    pub rows: Vec<Answer>,
    /// The titles that were skipped.
    pub notes: Vec<Message>,
    /// The column of each of the roles.
    roles: [Option<usize>; 4],
}

fn find_roles(headers: &[&str], columns: &Columns) -> Result<[Option<usize>; 4], Error> {
    let find = |role, names| columns.find(role, headers, |header| is_named(header, names));
    let is_about_moves = |header: &str| mentions(header, MOVES) && !mentions(header, COUNTS);
    let moves = match find("moves", MOVES)? {
        None => columns.find("moves", headers, is_about_moves)?,
        named => named,
    };
    let usual_id = |names: &&[&str]| {
        let fits = if names[0] == "id" { is_named } else { mentions };
        (0..headers.len()).find(|&column| fits(headers[column], names) && Some(column) != moves)
    };
    let id = columns.find("id", headers, |_| false)?.or_else(|| ID.iter().find_map(usual_id));
    Ok([id, find("start", START)?, find("goal", GOAL)?, moves])
}

/// A list is its items with spaces between, and a list of rows has slashes.
fn cell_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(items) => {
            let is_board =
                |item: &Value| item.as_str().is_some_and(|text| text.contains('/')) || item[0].is_array();
            let between = match items.first() {
                Some(first) if is_board(first) => "\n",
                Some(Value::Array(_)) => "/",
                _ => " ",
            };
            items.iter().map(cell_of).collect::<Vec<_>>().join(between)
        }
        other => other.to_string(),
    }
}

/// The keys and cells of a JSON object. A number keeps its digits, since an id may have more than a float holds.
fn fields_of(object: &str) -> Option<Vec<(String, String)>> {
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
    let cell = |written: &str| match serde_json::from_str(written).ok()? {
        Value::Number(_) => Some(written.to_owned()),
        value => Some(cell_of(&value)),
    };
    fields.into_iter().map(|(key, value)| Some((key, cell(value.get())?))).collect()
}

fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
    if columns > MAX_COLUMNS || rows * columns > MAX_CELLS {
        return Err(error!(TooLarge, "marks.too-large", columns = MAX_COLUMNS, cells = MAX_CELLS));
    }
    Ok(())
}

impl Answers {
    /// What a column can be.
    pub const ROLES: &[&str] = &["id", "start", "goal", "moves"];

    /// Reads a table with a header, or JSON Lines. `columns` may name the header of each role, as in `moves=Q3`.
    ///
    /// # Errors
    /// If no column holds the moves, or two could have one role.
    pub fn read(text: &str, columns: Option<&str>) -> Result<Self, Error> {
        let columns = &Columns::parse(columns, Self::ROLES)?;
        let text = Text::verbatim(text);
        let text = text.as_str();
        let is_json = text.trim_start().starts_with(['{', '[']) && text.contains("\":");
        let answers = if is_json { Self::from_json(text, columns) } else { Self::from_table(text, columns) }?;
        if answers.rows.is_empty() && answers.headers.is_empty() {
            return Err(error!(EmptyInput, "marks.empty"));
        } else if answers.roles[3].is_none() && !answers.headers.is_empty() {
            let headers = listing(answers.headers.iter().map(|header| excerpt(header)));
            return Err(error!(UnknownToken, "marks.no-moves", headers = headers));
        }
        Ok(answers)
    }

    fn from_json(text: &str, columns: &Columns) -> Result<Self, Error> {
        let objects: Box<dyn Iterator<Item = (&str, usize)>> =
            match serde_json::from_str::<Vec<&RawValue>>(text) {
                Ok(items) => Box::new(items.into_iter().map(RawValue::get).zip(1..)),
                Err(_) if serde_json::from_str::<&RawValue>(text).is_ok() => {
                    Box::new(std::iter::once((text, 1)))
                }
                Err(_) => Box::new(text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty())),
            };
        let mut headers = Vec::new();
        let mut column_of = FxHashMap::default();
        let mut rows = Vec::new();
        for (object, line) in objects {
            let mut cells = Vec::new();
            let fields = fields_of(object);
            let is_damaged = fields.is_none();
            for (key, cell) in fields.into_iter().flatten() {
                let column = *column_of.entry(key.clone()).or_insert(headers.len());
                if column == headers.len() {
                    headers.push(key);
                }
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell;
            }
            let damaged = || error!(UnknownToken, "input.bad-json").at(Place { line, column: 1 });
            rows.push(Answer { line, cells, fault: is_damaged.then(damaged) });
            check_size(rows.len(), headers.len())?;
        }
        let roles = find_roles(&Vec::from_iter(headers.iter().map(String::as_str)), columns)?;
        Ok(Self { headers, rows, notes: Vec::new(), roles })
    }

    fn from_table(text: &str, columns: &Columns) -> Result<Self, Error> {
        let score = |row: &TableRow| {
            let headers = Vec::from_iter(row.cells().take(MAX_COLUMNS));
            let given = Self::ROLES.iter().filter(|role| columns.position(role, &headers).is_some()).count();
            let count = |fits: &dyn Fn(&str) -> bool| headers.iter().filter(|header| fits(header)).count();
            let named =
                count(&|header| [START, GOAL, MOVES].iter().chain(ID).any(|names| is_named(header, names)));
            4 * given + 2 * named + count(&|header| mentions(header, MOVES)).min(1)
        };
        let table = Table::new(text)?;
        let first_row = || table.filled_rows().next().map(|row| table.headed_by(row));
        let table =
            table.find_header(score).or_else(first_row).ok_or_else(|| error!(EmptyInput, "marks.empty"))?;
        // A column with an empty header is still a column, if anything is in it.
        let width = table.body.filled_rows().map(|row| row.width()).fold(table.header.width(), usize::max);
        let headers = Vec::from_iter(table.header.cells().take(width));
        check_size(0, headers.len())?;
        let roles = find_roles(&headers, columns)?;
        // A student whose row was sorted above the header would get no mark.
        let is_answer = |row: &&TableRow| {
            row.width() > 1 && roles.iter().flatten().all(|&column| !row.cell(column).is_empty())
        };
        if let Some(TableRow { line, .. }) = table.titles.iter().find(is_answer) {
            return Err(error!(UnknownToken, "table.above-header", text = excerpt(line.text)).at(line.place));
        }
        let mut rows = Vec::new();
        for row in table.body.filled_rows() {
            let mut answer = read_row(&row, &headers, roles[3]);
            let swallowed = swallowed_rows(&row, &table.header, headers.len(), roles);
            answer.fault = swallowed.first().map_or(answer.fault, |other| other.fault.clone());
            rows.push(answer);
            rows.extend(swallowed);
            check_size(rows.len(), headers.len())?;
        }
        let notes = table.titles.iter().map(|title| skipped_title(title.line)).collect();
        Ok(Self { headers: headers.into_iter().map(str::to_owned).collect(), rows, notes, roles })
    }

    /// A row's id, start, goal and moves.
    pub fn parts<'a>(&self, answer: &'a Answer) -> [Option<&'a str>; 4] {
        // A spreadsheet, and our own marks, write an apostrophe before text that looks like a number.
        let plain =
            |cell: &'a str| cell.strip_prefix('\'').filter(|rest| !rest.contains('\'')).unwrap_or(cell);
        self.roles.map(|column| {
            answer.cells.get(column?).map(|cell| plain(cell.trim())).filter(|cell| !cell.is_empty())
        })
    }
}

/// The lines inside a row's quoted cell that look like rows themselves, as they do between two stray quotation marks.
fn swallowed_rows(
    row: &TableRow,
    header: &TableRow,
    columns: usize,
    roles: [Option<usize>; 4],
) -> Vec<Answer> {
    let Some((first, others)) = row.line.text.split_once('\n') else { return Vec::new() };
    let fits = |line: &str, separator: char| line.split(separator).count() == header.cells().len();
    let separator = ['\t', ';', ','].into_iter().find(|&separator| header.line.text.contains(separator));
    // An answer may be a cell or a row of a board on each line.
    let has_tall_answer = roles.iter().flatten().any(|&column| row.cell(column).contains('\n'));
    let Some(separator) = separator.filter(|&separator| !has_tall_answer || fits(first, separator)) else {
        return Vec::new();
    };
    let makeup = |cell: &str| {
        let line = cell.lines().next().unwrap_or_default();
        (line.contains(char::is_numeric), line.contains(char::is_alphabetic))
    };
    let makeups =
        Vec::from_iter(roles.into_iter().flatten().map(|column| (column, makeup(row.cell(column)))));
    let fault = error!(Ambiguous, "marks.swallowed-rows", line = row.line.place.line, text = excerpt(first));
    let as_row = |(text, line): (&str, usize)| {
        let cells = Vec::from_iter(text.splitn(columns, separator).map(str::to_owned));
        let is_alike =
            makeups.iter().all(|&(column, own)| cells.get(column).is_some_and(|cell| makeup(cell) == own));
        (cells.len() >= header.width() && is_alike).then(|| Answer {
            line,
            cells,
            fault: Some(fault.clone()),
        })
    };
    others.lines().zip(row.line.place.line + 1..).filter_map(as_row).collect()
}

fn read_row(row: &TableRow, headers: &[&str], moves: Option<usize>) -> Answer {
    let width = headers.len();
    let mut cells = Vec::from_iter(row.untrimmed_cells().take(row.width()).map(str::to_owned));
    let mut fault = None;
    if cells.len() > width {
        // Moves that are typed with commas and without quotes run on into the cells beyond.
        let spilt = cells.split_off(width - 1).join(",");
        cells.push(spilt);
        fault = (moves != Some(width - 1)).then(|| error!(RaggedRows, "marks.long-row", count = width));
    }
    let beside = moves.map(|column| column + 1).filter(|&column| headers.get(column) == Some(&""));
    if let Some(cell) = beside.map(|column| row.cell(column)).filter(|cell| is_only_directions(cell)) {
        fault = Some(error!(Ambiguous, "marks.unheaded-moves", text = excerpt(cell)));
    }
    Answer { line: row.line.place.line, cells, fault }
}
