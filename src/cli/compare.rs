//! `compare`, and printing or saving the lab's documents.

use std::path::Path;

use console::{Alignment, measure_text_width, pad_str};
use serde::Serialize;

use super::args::CompareArguments;
use super::console::{CANCELLED, Console, Failure, json_line};
use super::{Shown, sink, solve, source};
use crate::api::{Report, Status};
use crate::base::error::Error;
use crate::base::text::printable;
use crate::lab::{self, Block, Format, Run, Study, Table};

pub(super) const DOCUMENT_ENDINGS: &[&str] = &["html", "md", "csv"];

#[derive(Serialize)]
struct Row<'a> {
    run: &'a str,
    #[serde(flatten)]
    report: Report,
    branching: Option<f64>,
}

pub(super) fn save(path: &Path, document: &[Block], console: &Console) -> Result<(), Error> {
    let format = sink::ending(path, DOCUMENT_ENDINGS)?.parse().unwrap_or(Format::Markdown);
    sink::write_text(path, &format.render(document, console.language))
}

/// A document's sentences and tables, for a terminal.
pub(super) fn plain_text(document: &[Block]) -> String {
    let table = |Table { headers, rows, .. }: &Table| {
        let rows: Vec<Vec<String>> = std::iter::once(headers)
            .chain(rows)
            .map(|row| row.iter().map(|cell| printable(cell)).collect())
            .collect();
        let widths: Vec<usize> = (0..headers.len())
            .map(|column| rows.iter().map(|row| measure_text_width(&row[column])).max().unwrap_or(0))
            .collect();
        let pad = |(column, cell): (usize, &String)| {
            pad_str(cell, widths[column], if column == 0 { Alignment::Left } else { Alignment::Right }, None)
                .into_owned()
        };
        rows.iter()
            .map(|row| format!("\n{}", row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ")))
            .collect::<String>()
            + "\n"
    };
    let block = |block: &Block| match block {
        Block::Paragraph { text } => format!("{text}\n"),
        Block::Table(own) => table(own),
        Block::Heading { .. } | Block::Figure { .. } => String::new(),
    };
    document.iter().map(block).collect()
}

pub(super) fn run<P: Shown>(
    arguments: &CompareArguments<P::Options>,
    console: &Console,
) -> Result<u8, Failure> {
    let (solver, language) =
        (arguments.limits.solver(arguments.conventions.method(), console)?, console.language);
    arguments.report.as_deref().map(|path| sink::ending(path, DOCUMENT_ENDINGS)).transpose()?;
    let setup = P::setup(&arguments.input.options)?;
    let bytes = match (&arguments.input.puzzle[..], arguments.sample) {
        ([], Some(_)) => P::specimen(&setup)?.into_bytes(),
        (words, _) => source::puzzle_bytes::<P>(words, console)?,
    };
    let reading = P::read(&bytes, &setup)?;
    let (puzzle, runs) = (&reading.puzzle, Run::list(&arguments.run, &reading.puzzle, &solver)?);
    console.catch_signals();
    runs.iter().try_for_each(|run| run.check(puzzle))?;
    let stream = |line: Vec<u8>| {
        if console.json { console.write(line).and_then(|()| console.flush()) } else { Ok(()) }
    };

    let (mut exit_code, mut outcomes, mut text, mut study) = (0, Vec::new(), String::new(), Vec::new());
    let document = if let Some(count) = arguments.sample {
        // A closed pipe ends the sampling here, and is noticed when the output is next flushed.
        let hear = |mean: &_| stream(json_line(mean)).unwrap_or_else(|_| console.cancel.cancel());
        lab::sample(puzzle, &runs, (count, arguments.seed), &solver, language, hear)?
    } else {
        for run in runs.iter().take_while(|_| !console.cancel.is_cancelled()) {
            let outcome = run.solver.solve(puzzle)?;
            let report = Report::of_search(&reading, &run.solver, &outcome, language);
            exit_code = exit_code.max(u8::from(report.status == Status::Unsolvable));
            if outcomes.is_empty() {
                text = solve::introduction(puzzle, &report, console);
            }
            stream(json_line(&Row { run: &run.label, report, branching: Run::branching(&outcome) }))?;
            outcomes.push(outcome);
        }
        if arguments.report.as_deref().is_some_and(|path| sink::ending(path, &["html"]).is_ok()) {
            let mut capped = solver.clone();
            capped.limits = runs[0].solver.limits.clone();
            study = Study::new(puzzle, &capped, Study::<P>::DRAWN_STEPS)?.document(language);
        }
        lab::comparison(&runs, &outcomes, &solver, language)
    };
    if !console.json {
        console.write(text + &plain_text(&document))?;
    }
    arguments.report.iter().try_for_each(|path| save(path, &[&study[..], &document].concat(), console))?;
    Ok(if console.cancel.is_cancelled() { CANCELLED } else { exit_code })
}
