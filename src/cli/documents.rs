//! Prints and saves the lab's reports.

use std::path::{Path, PathBuf};

use clap::Args;
use console::{Alignment, measure_text_width, pad_str};

use super::console::{Console, Failure, json_line};
use super::sink;
use crate::base::error::Error;
use crate::base::text::printable;
use crate::lab::{Audit, Presentation};
use crate::report::{Block, Coursework, Format, Report, Section, Table};
use crate::search::JobError;

const ENDINGS: &[&str] = &["html", "docx", "md", "csv"];

/// Where a report goes, and what one that is handed in holds.
#[derive(Args)]
pub(super) struct ReportArguments {
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', requires = "report")]
    sections: Vec<Section>,
    #[arg(long, value_name = "N", requires = "report")]
    steps: Option<usize>,
}

impl ReportArguments {
    /// What to write, if the file is one to hand in. Markdown and CSV hold every table unless parts are chosen.
    pub fn coursework(&self, console: &Console) -> Result<Option<Coursework>, JobError> {
        let mut coursework =
            self.steps.into_iter().fold(Coursework::new(console.language), Coursework::steps);
        if !self.sections.is_empty() {
            coursework = coursework.sections(&self.sections);
        }
        coursework.check()?;
        let is_paper =
            self.report.as_deref().is_some_and(|path| sink::ending(path, &["html", "docx"]).is_ok());
        Ok((is_paper || self.steps.is_some() || !self.sections.is_empty()).then_some(coursework))
    }
}

/// Refuses, before any work, a name that tells no format.
pub(super) fn check_name(path: &Path) -> Result<(), Error> {
    sink::ending(path, ENDINGS).map(drop)
}

pub(super) fn check_sheet(path: &Path) -> Result<(), Error> {
    sink::ending(path, &["html"]).map(drop)
}

pub(super) fn save(path: &Path, report: &Report, console: &Console) -> Result<(), JobError> {
    let format = match sink::ending(path, ENDINGS)? {
        "docx" => return sink::write_report(path, report.to_docx(), console),
        "html" => Format::Html,
        "csv" => Format::Csv,
        _ => Format::Markdown,
    };
    sink::write_report(path, report.render(format), console)
}

/// Prints an audit, and saves it if there is a path.
pub(super) fn show_audit(audit: Audit, path: Option<&Path>, console: &Console) -> Result<u8, Failure> {
    let report = Report::new(console.language).audit(&audit);
    if let Some(path) = path {
        save(path, &report, console)?;
    }
    if console.json {
        console.write(json_line(&Audit { presentation: None, ..audit }))?;
    } else {
        let unpictured = audit.presentation.clone().map(|shown| Presentation { picture: None, ..shown });
        console.write(plain_text(
            &Report::new(console.language).audit(&Audit { presentation: unpictured, ..audit }),
        ))?;
    }
    Ok(0)
}

/// Names to the left and numbers to the right, in columns.
fn plain_table(table: &Table) -> String {
    let printable_row = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect();
    let rows: Vec<Vec<String>> = table.keyed_rows().iter().map(printable_row).collect();
    let width_of = |column: usize| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.headers.len()).map(width_of).collect();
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
        _ => String::new(),
    };
    report.blocks.iter().map(block).collect()
}
