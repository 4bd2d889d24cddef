//! Prints and saves the lab's reports.

use std::path::{Path, PathBuf};

use clap::Args;
use console::{Alignment, measure_text_width, pad_str};
use huarong::jobs::{Job, REPORT_ENDINGS, ReportOptions, file_ending};
use huarong::lab::Audit;
use huarong::report::{Block, Report, Section, Table};
use huarong::wording::printable;
use huarong::{Error, JobError};

use super::console::{Console, Failure, json_line};
use super::source::FILES;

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
    pub fn coursework(&self) -> Result<Option<ReportOptions>, JobError> {
        let mut options = ReportOptions::default();
        options.steps = self.steps;
        options.sections = Some(self.sections.clone()).filter(|sections| !sections.is_empty());
        options.check()?;
        let is_paper =
            self.report.as_deref().is_some_and(|path| file_ending(path, &["html", "docx"]).is_ok());
        Ok((is_paper || options != ReportOptions::default()).then_some(options))
    }
}

/// Refuses, before any work, a file to write that has none of these endings, or that is known to be an input.
pub(super) fn check_output(path: Option<&Path>, endings: &[&'static str]) -> Result<(), Error> {
    let Some(path) = path else { return Ok(()) };
    file_ending(path, endings)?;
    FILES.check_output(path)
}

/// Audits the job's heuristic, prints what is found, and saves that if there is a path.
pub(super) fn audit<P: huarong::Solvable>(
    puzzle: &P,
    job: &Job,
    path: Option<&Path>,
    console: &Console,
) -> Result<u8, Failure> {
    check_output(path, REPORT_ENDINGS)?;
    let audit = job.lab(puzzle).audit()?;
    let report = |audit: &Audit| Report::new(console.language).audit(audit);
    if let Some(path) = path {
        FILES.save_report(path, &report(&audit), job.limits())?;
    }
    if console.json {
        console.write(json_line(&audit.without_presentation()))?;
    } else {
        console.write(plain_text(report(&audit.without_picture())))?;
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
pub(super) fn plain_text(report: Report) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph { text } => format!("{text}\n"),
        Block::Table(table) => plain_table(table),
        _ => String::new(),
    };
    report.into_blocks().iter().map(block).collect()
}
