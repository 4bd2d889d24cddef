//! `compare`: several searches of one puzzle, or of a sample.

use clap::Args;
use serde::Serialize;

use super::args::{ConventionArguments, LimitArguments, PuzzleArguments, with_heuristic_file};
use super::console::{CANCELLED, Console, Failure, Stream, stopped};
use super::documents::ReportArguments;
use super::family::TerminalFamily;
use super::{documents, outcome};
use crate::base::error::error;
use crate::base::text::excerpt;
use crate::lab::{Comparison, Lab, Row, Run};
use crate::report::{Record, Report};
use crate::search::{Limit, Verdict};
use crate::solver::{Method, Reading, Solver};

#[derive(Args)]
pub(super) struct CompareArguments<F: TerminalFamily> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[arg(long, value_name = "ALGORITHM:HEURISTIC")]
    run: Vec<String>,
    #[arg(id = "heuristic_file", long = "heuristic", value_name = "FILE", hide = F::MOVES_HAVE_DIRECTIONS)]
    heuristic: Option<String>,
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true, requires = "sample")]
    seed: u64,
    #[command(flatten)]
    paper: ReportArguments,
    #[command(flatten)]
    conventions: ConventionArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

#[derive(Serialize)]
struct RowLine<'a> {
    run: &'a str,
    #[serde(flatten)]
    record: Record,
    branching: Option<f64>,
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &CompareArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let solver = arguments.conventions.solver(Method::default(), &arguments.limits, console)?;
    arguments.paper.report.as_deref().map(documents::check_name).transpose()?;
    let coursework = arguments.paper.coursework(console)?;
    if let (Some(name), _) = F::split_heuristic(arguments.heuristic.as_deref()) {
        return Err(error!(BadOption, "option.heuristic-in-runs", value = excerpt(name)).into());
    }
    let options = with_heuristic_file::<F>(arguments.input.read_options()?, arguments.heuristic.as_deref())?;
    let reading = if arguments.sample.is_some() && arguments.input.puzzle.is_empty() {
        F::read(F::specimen(&options)?.as_bytes(), &options)?
    } else {
        arguments.input.read_with(&options, console)?
    };
    let lab = Lab::new(&reading.puzzle, &solver);
    let runs = lab.runs_or_usual(&arguments.run)?;
    console.catch_signals();

    let mut exit_code = 0;
    let mut report = Report::new(console.language);
    if let Some(count) = arguments.sample {
        let mut stream = Stream::new(console);
        let sample = lab.sample_each(&runs, count, arguments.seed, |mean| stream.show_json(mean));
        stream.end()?;
        let sample = sample?;
        if sample.timed_out {
            console.remark(&stopped(Limit::Time));
            exit_code = 3;
        }
        report = report.sample(&sample);
        if !console.json {
            console.write(documents::plain_text(&report))?;
        }
    } else {
        let comparison = print_comparison(&reading, &lab, &runs, console)?;
        if comparison.rows.iter().any(|row| matches!(row.outcome.verdict, Verdict::Unsolvable)) {
            exit_code = 1;
        }
        report = match coursework.filter(|_| !console.cancel.is_cancelled()) {
            Some(coursework) => coursework.traced(&arguments.run).write_up(&lab, &runs, &comparison)?,
            None => report.comparison(&comparison),
        };
    }
    if console.cancel.is_cancelled() {
        return Ok(CANCELLED);
    }
    if let Some(path) = &arguments.paper.report {
        documents::save(path, &report, console)?;
    }
    Ok(exit_code)
}

/// JSON is printed a run at a time, and the table at the end.
fn print_comparison<F: TerminalFamily>(
    reading @ Reading { puzzle, .. }: &Reading<F>,
    lab: &Lab<F>,
    runs: &[Run<F>],
    console: &Console,
) -> Result<Comparison<F::SolutionMove>, Failure> {
    let record = |run: &Run<F>, row: &Row<F::SolutionMove>| {
        let solver = Solver { settings: run.settings.clone() };
        Record::of_search(puzzle, &solver, &row.outcome, console.language)
            .with_reading(reading, console.language)
    };
    let mut stream = Stream::new(console);
    let comparison = lab.compare_each(runs, |run, row| {
        stream.show_json(&RowLine { run: &row.run, record: record(run, row), branching: row.branching })
    })?;
    stream.end()?;
    if !console.json {
        console.write(outcome::introduction(puzzle, &record(&runs[0], &comparison.rows[0]), console))?;
        console.write(documents::plain_text(&Report::new(console.language).comparison(&comparison)))?;
    }
    Ok(comparison)
}
