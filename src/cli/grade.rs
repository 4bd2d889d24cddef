//! `grade`: judges the order in which a student's program expanded its nodes, or their number.

use std::ffi::OsString;

use clap::Args;
use huarong::jobs::{Graded, Submission};

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::console::{Console, Failure, json_line};
use super::family::TerminalFamily;
use super::{documents, source};

#[derive(Args)]
pub(super) struct GradeArguments<F: TerminalFamily> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[arg(long, value_name = "FILE", required_unless_present = "expanded")]
    expansions: Option<OsString>,
    #[arg(long, value_name = "N", conflicts_with = "expansions")]
    expanded: Option<u64>,
    #[command(flatten)]
    search: SearchArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &GradeArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let job = arguments.search.job(&arguments.limits, console)?;
    let (own_columns, other_columns) = arguments.input.split_columns(&["node"]);
    let options =
        arguments.search.with_heuristic_file(arguments.input.options_with(other_columns.as_deref())?)?;
    let reading = arguments.input.read_with(&options, console)?;
    let job = arguments.search.job_for(&reading, job)?;
    let expansions = arguments.expansions.as_deref().map(source::option_text).transpose()?;
    console.catch_signals();
    let submission = match arguments.expanded {
        Some(count) => Submission::Count(count),
        None => Submission::Expansions {
            text: expansions.as_deref().unwrap_or_default(),
            columns: own_columns.as_deref(),
        },
    };
    let Graded { valid, json, report, .. } = job.grade(&reading.puzzle, &reading.notes, submission)?;
    console.write(if console.json {
        json_line(&json)
    } else {
        let summary = reading.puzzle.summary().map(|summary| console.line(&summary));
        (summary.unwrap_or_default() + &documents::plain_text(report)).into_bytes()
    })?;
    Ok(match valid {
        Some(true) => 0,
        Some(false) => 1,
        // There were too many orders to try, which is a limit like any other.
        None => 3,
    })
}
