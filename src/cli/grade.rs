//! `grade`: judges the order in which a student's program expanded its nodes, or their number.

use std::ffi::OsString;

use clap::Args;

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::console::{Console, Failure, json_line};
use super::family::TerminalFamily;
use super::{documents, source};
use crate::lab::Lab;
use crate::report::Report;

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
    let solver = arguments.search.solver(&arguments.limits, console)?;
    let (own_columns, other_columns) = arguments.input.split_columns(&["node"]);
    let options =
        arguments.search.with_heuristic_file(arguments.input.options_with(other_columns.as_deref())?)?;
    let reading = arguments.input.read_with(&options, console)?;
    let expansions = arguments.expansions.as_deref().map(source::option_text).transpose()?;
    console.catch_signals();
    let lab = Lab::new(&reading.puzzle, &solver);
    let report = Report::new(console.language);
    let (is_right, json, report) = if let Some(count) = arguments.expanded {
        let claim = lab.grade_count(count)?;
        let mut json = serde_json::json!(claim);
        json["valid"] = claim.verdict().into();
        (claim.is_explained(), json, report.claim(&claim))
    } else {
        let mut grade = lab.grade_with_columns(&expansions.unwrap_or_default(), own_columns.as_deref())?;
        grade.notes.splice(..0, reading.notes.iter().cloned());
        (grade.valid, grade.to_json(console.language), report.grade(&grade))
    };
    console.write(if console.json {
        json_line(&json)
    } else {
        let summary = reading.puzzle.summary().map(|summary| console.line(&summary));
        (summary.unwrap_or_default() + &documents::plain_text(&report)).into_bytes()
    })?;
    Ok(u8::from(!is_right))
}
