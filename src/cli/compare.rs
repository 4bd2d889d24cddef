//! `compare`: several searches of one puzzle, or of a sample.

use std::ops::ControlFlow;

use clap::Args;
use huarong::Reading;
use huarong::jobs::{Compared, Job, REPORT_ENDINGS, Runs};
use huarong::report::Report;
use huarong::search::Limit;
use huarong::wording::{error, excerpt};

use super::args::{ConventionArguments, LimitArguments, PuzzleArguments, with_heuristic_file};
use super::console::{CANCELLED, Console, Failure, Stream, stopped};
use super::documents::{self, ReportArguments};
use super::family::TerminalFamily;
use super::outcome;
use super::source::FILES;

#[derive(Args)]
pub(super) struct CompareArguments<F: TerminalFamily> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[arg(long, value_name = "ALGORITHM:HEURISTIC")]
    run: Vec<String>,
    #[arg(id = "heuristic_file", long = "heuristic", value_name = "FILE", hide = !F::TAKES_HEURISTIC_FILE)]
    heuristic: Option<String>,
    #[arg(long, value_name = "N", hide = !F::HAS_SAMPLES)]
    sample: Option<usize>,
    #[command(flatten)]
    paper: ReportArguments,
    #[command(flatten)]
    conventions: ConventionArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &CompareArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let job = arguments.limits.job_for(arguments.conventions.options(), console)?;
    documents::check_output(arguments.paper.report.as_deref(), REPORT_ENDINGS)?;
    let coursework = arguments.paper.coursework()?;
    if let (Some(name), _) = F::split_heuristic(arguments.heuristic.as_deref()) {
        return Err(error!(BadOption, "option.heuristic-in-runs", value = excerpt(name)).into());
    }
    let options = with_heuristic_file::<F>(arguments.input.read_options()?, arguments.heuristic.as_deref())?;
    let reading = if arguments.sample.is_some() && arguments.input.puzzle.is_empty() {
        F::read(F::specimen(&options)?.as_bytes(), &options)?
    } else {
        arguments.input.read_with(&options, console)?
    };
    let puzzle = &reading.puzzle;
    let runs = job.runs(puzzle, &arguments.run)?;
    console.catch_signals();

    let mut exit_code = 0;
    let mut report = Report::new(console.language);
    if let Some(count) = arguments.sample {
        let mut stream = Stream::new(console);
        let sample = job.sample(puzzle, &runs, count, |mean| stream.show_json(mean));
        stream.end()?;
        let sample = sample?;
        if sample.timed_out {
            console.remark(&stopped(Limit::Time));
            exit_code = 3;
        }
        report = report.sample(&sample);
        if !console.json {
            console.write(documents::plain_text(report.clone()))?;
        }
        // A report to hand in follows the runs through one puzzle too, if one was given.
        if let Some(coursework) = coursework.filter(|_| !arguments.input.puzzle.is_empty()) {
            let compared = job.compare(puzzle, &runs, |_| ControlFlow::Continue(()))?;
            report = job.write_up(puzzle, &runs, &compared.comparison, Some(sample), &coursework)?;
        }
    } else {
        let compared = print_comparison(&reading, &job, &runs, console)?;
        exit_code = u8::from(compared.is_unsolvable());
        report = match coursework.filter(|_| !console.cancel.is_cancelled()) {
            Some(coursework) => job.write_up(puzzle, &runs, &compared.comparison, None, &coursework)?,
            None => report.comparison(&compared.comparison),
        };
    }
    if console.cancel.is_cancelled() {
        return Ok(CANCELLED);
    }
    if let Some(path) = &arguments.paper.report {
        FILES.save_report(path, &report, job.limits())?;
    }
    Ok(exit_code)
}

/// JSON is printed a run at a time, and the table at the end.
fn print_comparison<F: TerminalFamily>(
    reading: &Reading<F>,
    job: &Job,
    runs: &Runs<F>,
    console: &Console,
) -> Result<Compared<F::Move>, Failure> {
    let mut stream = Stream::new(console);
    let compared = job.compare(&reading.puzzle, runs, |row| {
        let mut row = row.clone();
        row.record = row.record.with_reading(reading, console.language);
        stream.show_json(&row)
    })?;
    stream.end()?;
    if !console.json {
        let first = compared.records[0].record.clone().with_reading(reading, console.language);
        console.write(outcome::introduction(&reading.puzzle, &first, console))?;
        console
            .write(documents::plain_text(Report::new(console.language).comparison(&compared.comparison)))?;
    }
    Ok(compared)
}
