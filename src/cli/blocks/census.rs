//! `blocks census`: the positions of a layout, by their distance from the goal.

use clap::Args;
use huarong::Notate;
use huarong::blocks::{Census, Puzzle};
use huarong::report::Record;
use huarong::wording::message;
use indicatif::HumanCount;
use serde_json::json;

use crate::cli::args::{LimitArguments, PuzzleArguments};
use crate::cli::console::{Console, Failure};
use crate::cli::outcome;

const MAX_BARS: usize = 32;
const MAX_BAR_WIDTH: usize = 48;

#[derive(Args)]
pub(in crate::cli) struct CensusArguments {
    #[command(flatten)]
    input: PuzzleArguments<Puzzle>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run(arguments: &CensusArguments, console: &Console) -> Result<u8, Failure> {
    let job = arguments.limits.job(console)?;
    let reading = arguments.input.read(console)?;
    let puzzle = &reading.puzzle;
    console.catch_signals();
    let census = puzzle.census(job.solver())?;
    let record = Record::of_facts(puzzle, census.hardest.is_some(), facts(&census));
    let record = record.with_reading(&reading, console.language);
    console.conclude(&record, || {
        outcome::introduction(puzzle, &record, console) + "\n" + &describe(&census, console)
    })
}

fn facts(census: &Census) -> [(&'static str, serde_json::Value); 3] {
    let hardest = census.hardest.as_ref().map(Notate::format_start);
    [
        ("positions", json!(census.positions)),
        ("at_distance", json!(census.at_distance)),
        ("hardest", json!(hardest)),
    ]
}

fn describe(census: &Census, console: &Console) -> String {
    let positions = HumanCount(census.positions);
    let Some(hardest) = &census.hardest else {
        return console.line(&message!("census.no-goal", positions = positions));
    };
    let farthest = census.at_distance.len() - 1;
    let summary =
        message!("census.summary", positions = positions, goals = HumanCount(census.at_distance[0]));
    let hardest = message!("census.hardest", count = farthest, layout = hardest.format_start());
    [console.line(&summary), histogram(&census.at_distance, console.width), console.line(&hardest)].join("\n")
}

/// A bar for each distance, or for each run of them where they are many.
fn histogram(counts: &[u64], width: usize) -> String {
    let span = counts.len().div_ceil(MAX_BARS);
    let bar = |(run, first): (&[u64], usize)| {
        let last = first + run.len() - 1;
        (if first == last { first.to_string() } else { format!("{first}-{last}") }, run.iter().sum::<u64>())
    };
    let bars: Vec<_> = counts.chunks(span).zip((0..).step_by(span)).map(bar).collect();
    let tallest = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let label_width = bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let count_width = HumanCount(tallest).to_string().len();
    let room = width.saturating_sub(label_width + count_width + 4).clamp(1, MAX_BAR_WIDTH) as u64;
    let line = |(label, count): &(String, u64)| {
        let bar = "█".repeat((count * room).div_ceil(tallest) as usize);
        format!("{label:>label_width$}  {:>count_width$}  {bar}\n", HumanCount(*count).to_string())
    };
    bars.iter().map(line).collect()
}
