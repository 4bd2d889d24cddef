//! A class's sheet with its marks added.

use super::document::{Block, Report, Table};
use super::record::Record;
use crate::base::number::{Number, in_full};
use crate::input::Answers;

/// What a mark adds to a row of the sheet, in the order of `mark_cells`.
const MARK_HEADERS: [&str; 8] =
    ["status", "length", "cost", "optimum", "excess", "remark", "played", "remaining"];
/// A sheet that was marked without the last two has only so many of them.
const MIN_MARK_HEADERS: usize = 6;

fn mark_cells(record: &Record) -> [String; 8] {
    let number = |value: Option<Number>| value.map(|value| in_full(value.0)).unwrap_or_default();
    [
        record.status.name().to_owned(),
        record.length.map(|length| length.to_string()).unwrap_or_default(),
        number(record.cost),
        number(record.optimum),
        number(record.excess),
        record.remark(),
        record.played.map(|played| played.to_string()).unwrap_or_default(),
        number(record.remaining),
    ]
}

impl Report {
    /// Adds the sheet's own columns and then the marks, which replace any that it had. There is a record for each row.
    pub fn marks(mut self, answers: &Answers, records: &[Record]) -> Self {
        let mark_headers = MARK_HEADERS.map(str::to_owned);
        let own_headers = [&mark_headers[..], &mark_headers[..MIN_MARK_HEADERS]]
            .into_iter()
            .find_map(|marks| answers.headers.strip_suffix(marks))
            .unwrap_or(&answers.headers);
        let mut rows = Vec::new();
        for (answer, record) in answers.rows.iter().zip(records) {
            let mut cells = answer.cells.clone();
            cells.resize(own_headers.len(), String::new());
            cells.extend(mark_cells(record));
            rows.push(cells);
        }
        let headers = [own_headers, &mark_headers].concat();
        self.blocks.push(Block::Table(Table { id: "marks".to_owned(), headers, rows, keys: None }));
        self
    }
}
