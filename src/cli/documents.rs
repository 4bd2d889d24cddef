//! Prints and saves the lab's reports.

use std::path::Path;

use console::{Alignment, measure_text_width, pad_str};

use super::console::Console;
use super::sink;
use crate::base::error::Error;
use crate::base::text::printable;
use crate::report::{Block, Format, Report, Table};
use crate::search::JobError;

pub(super) const ENDINGS: &[&str] = &["html", "md", "csv"];

/// The format that a file's name asks for.
pub(super) fn format_of(path: &Path) -> Result<Format, Error> {
    Ok(match sink::ending(path, ENDINGS)? {
        "html" => Format::Html,
        "csv" => Format::Csv,
        _ => Format::Markdown,
    })
}

pub(super) fn save(path: &Path, report: &Report, console: &Console) -> Result<(), JobError> {
    sink::write_text(path, &report.render(format_of(path)?), console)
}

/// Names to the left and numbers to the right, in columns.
fn plain_table(Table { headers, rows, .. }: &Table) -> String {
    let printable_row = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect();
    let rows: Vec<Vec<String>> = std::iter::once(headers).chain(rows).map(printable_row).collect();
    let width_of = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..headers.len()).map(width_of).collect();
    let pad = |(column, cell): (usize, &String)| {
        let alignment = if column == 0 { Alignment::Left } else { Alignment::Right };
        pad_str(cell, widths[column], alignment, None).into_owned()
    };
    let mut text = String::from("\n");
    for row in &rows {
        text += &row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
        text.push('\n');
    }
    text
}

/// A report's sentences and tables, for a terminal.
pub(super) fn plain_text(report: &Report) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph { text } => format!("{text}\n"),
        Block::Table(table) => plain_table(table),
        Block::Heading { .. } | Block::Figure { .. } => String::new(),
    };
    report.blocks.iter().map(block).collect()
}
