//! A class's answers: CSV with a header, or JSON Lines.

use serde_json::Value;

use crate::base::error::{Error, Place, refuse};
use crate::base::text::{excerpt, fold_width};

const ID: &[&str] = &["id", "student", "student id", "学号", "编号", "name", "姓名"];
const START: &[&str] = &["start", "puzzle", "board", "from", "初始状态", "起点", "题目"];
const GOAL: &[&str] = &["goal", "to", "目标状态", "目标", "终点"];
const MOVES: &[&str] = &["moves", "answer", "solution", "path", "走法", "答案", "步骤", "解", "路径"];

/// One row.
pub(super) struct Answer {
    pub line: usize,
    /// Under the table's headers.
    pub cells: Vec<String>,
    /// Why the row could not be read whole.
    pub fault: Option<Error>,
}

pub(super) struct Answers {
    pub headers: Vec<String>,
    pub rows: Vec<Answer>,
}

fn column(headers: &[String], names: &[&str]) -> Option<usize> {
    names.iter().find_map(|name| headers.iter().position(|header| header.trim().eq_ignore_ascii_case(name)))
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

impl Answers {
    pub fn read(text: &str) -> Result<Self, Error> {
        let answers = if text.trim_start().starts_with(['{', '[']) {
            Self::from_json(text)
        } else {
            Self::from_csv(text)
        };
        if answers.rows.is_empty() && answers.headers.is_empty() {
            return Err(refuse!(EmptyInput, "marks.empty"));
        } else if column(&answers.headers, MOVES).is_none() && !answers.headers.is_empty() {
            return Err(refuse!(
                UnknownToken,
                "marks.no-moves",
                headers = excerpt(&answers.headers.join(", "))
            ));
        }
        Ok(answers)
    }

    fn from_json(text: &str) -> Self {
        let objects: Vec<(Option<Value>, usize)> = match serde_json::from_str(text) {
            Ok(Value::Array(items)) => items.into_iter().map(Some).zip(1..).collect(),
            Ok(only) => vec![(Some(only), 1)],
            Err(_) => {
                let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
                lines.map(|(line, number)| (serde_json::from_str(line).ok(), number)).collect()
            }
        };
        let mut headers = Vec::new();
        for key in objects
            .iter()
            .filter_map(|(value, _)| value.as_ref()?.as_object())
            .flat_map(|object| object.keys())
        {
            if !headers.contains(key) {
                headers.push(key.clone());
            }
        }
        let row = |(value, line): (Option<Value>, usize)| {
            let value = value.unwrap_or_default();
            let fault = (!value.is_object())
                .then(|| refuse!(UnknownToken, "input.bad-json").at(Place { line, column: 1 }));
            Answer { line, cells: headers.iter().map(|key| cell_of(&value[key])).collect(), fault }
        };
        Self { rows: objects.into_iter().map(row).collect(), headers }
    }

    fn from_csv(text: &str) -> Self {
        let names_moves = |line: &str, between: char| {
            column(&Vec::from_iter(line.split(between).map(|cell| cell.trim_matches('"').to_owned())), MOVES)
                .is_some()
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('，', ",");
        // The header may come after a title, and its separator is the table's.
        let found = text.lines().take(5).enumerate().find_map(|(index, line)| {
            [',', '\t', ';', '|']
                .into_iter()
                .find(|&between| line.contains(between) && names_moves(line, between))
                .map(|between| (index, between))
        });
        let (skipped, between) = found.unwrap_or((0, ','));
        let table = text.splitn(skipped + 1, '\n').last().unwrap_or_default();
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(between as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(table.as_bytes());
        let mut records = reader
            .records()
            .flatten()
            .filter(|record| record.iter().any(|cell| !cell.trim_matches([' ', '-', ':', '`']).is_empty()));
        let headers: Vec<String> =
            records.next().iter().flatten().map(|header| header.chars().map(fold_width).collect()).collect();
        let ends_in_moves = column(&headers, MOVES).is_some_and(|moves| moves + 1 == headers.len());
        let row = |record: csv::StringRecord| {
            let line = skipped + record.position().map_or(0, |position| position.line() as usize);
            let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
            let spilt = cells.split_off(headers.len().min(cells.len())).join(",");
            cells.resize(headers.len(), String::new());
            let has_spilt = !spilt.trim_matches(',').is_empty();
            // Moves that are typed with commas and without quotes run on into the cells beyond.
            if let Some(moves) = cells.last_mut().filter(|_| has_spilt) {
                *moves += &format!(",{spilt}");
            }
            let fault = (has_spilt && !ends_in_moves)
                .then(|| refuse!(RaggedRows, "marks.long-row", count = headers.len()));
            Answer { line, cells, fault }
        };
        Self { rows: records.map(row).collect(), headers }
    }

    fn cell<'a>(&self, answer: &'a Answer, names: &[&str]) -> Option<&'a str> {
        Some(&answer.cells[column(&self.headers, names)?][..]).filter(|cell| !cell.is_empty())
    }

    /// A row's id, start, goal and moves.
    pub fn parts<'a>(&self, answer: &'a Answer) -> [Option<&'a str>; 4] {
        [ID, START, GOAL, MOVES].map(|names| self.cell(answer, names))
    }
}
