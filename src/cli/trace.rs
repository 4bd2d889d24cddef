//! `trace`: a textbook search, one expansion at a time, as it happens.

use std::ops::ControlFlow;
use std::path::Path;

use clap::Args;
use console::{Alignment, measure_text_width, pad_str, style};
use huarong::jobs::{Job, ReportOptions, Watched, file_ending};
use huarong::report::{ChildNarration, LiveStep, Narration};
use huarong::wording::message;
use huarong::{JobError, Message};

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::console::{Console, Failure, Stream, json_line};
use super::documents::{self, ReportArguments};
use super::family::TerminalFamily;
use super::outcome;
use super::panels::{self, Panel};
use super::source::FILES;

const ENDINGS: &[&str] = &["html", "docx", "md", "csv", "svg", "dot"];

#[derive(Args)]
pub(super) struct TraceArguments<F: TerminalFamily> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[command(flatten)]
    paper: ReportArguments,
    #[command(flatten)]
    search: SearchArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

fn paragraphs(sentences: &[Message], console: &Console) -> String {
    sentences.iter().map(|sentence| format!("\n{}", console.line(sentence))).collect()
}

/// A list under its name, with each half of a bidirectional search on lines of its own.
fn describe_list(name: &str, halves: Vec<Vec<String>>, width: usize) -> String {
    let margins = std::iter::once(name.to_owned()).chain(std::iter::repeat(" ".repeat(name.len())));
    let line = |(margin, half)| panels::wrap(std::iter::once(margin).chain(half), width) + "\n";
    margins.zip(halves).map(line).collect()
}

/// The node and its children as boards, what became of each, and both lists.
fn describe_step(step: Narration, console: &Console) -> String {
    const MIN_NAME_WIDTH: usize = 5;
    let mut text = paragraphs(&step.passes, console) + &paragraphs(step.round.as_slice(), console);
    text += &format!("\n{}\n", style(console.say(&step.heading)).bold());
    text.extend(step.condition.map(|condition| console.line(&condition)));
    if !step.boards.is_empty() {
        let boards = step.boards.into_iter().map(|(title, rows)| Panel { title, rows });
        text += &panels::side_by_side(boards, console.width);
    }
    let name_width =
        step.children.iter().map(|child| measure_text_width(&child.name)).fold(MIN_NAME_WIDTH, usize::max);
    for ChildNarration { name, values: [g, h, f], status, .. } in &step.children {
        let name = pad_str(name, name_width, Alignment::Left, None);
        text += &format!("  {name} g={g:<4} h={h:<4} f={f:<4} {}", console.line(status));
    }
    text.extend(step.meeting.map(|meeting| console.line(&meeting)));
    text + &describe_list("OPEN  ", step.open, console.width)
        + &describe_list("CLOSED", step.closed, console.width)
}

fn print_step(
    step: &LiveStep,
    introduction: &str,
    stream: &mut Stream,
    console: &Console,
) -> ControlFlow<()> {
    if console.json {
        let line = json_line(&step.record());
        // The first steps are seen at once, and a long trace pays for few flushes.
        if step.number().is_power_of_two() { stream.show(line) } else { stream.queue(line) }
    } else if let Some(narration) = step.narrate(console.language) {
        let opening = if step.number() == 1 { introduction } else { "" };
        stream.show(opening.to_owned() + &describe_step(narration, console))
    } else if step.number() == step.recorded_steps() + 1 {
        stream.show(paragraphs(&[message!("trace.cut", count = step.recorded_steps())], console))
    } else {
        ControlFlow::Continue(())
    }
}

/// The tree alone, or a document in which the search stands beside the usual ones.
fn save<F: TerminalFamily>(
    path: &Path,
    coursework: Option<ReportOptions>,
    job: &Job,
    puzzle: &F,
    watched: &Watched<F::Move>,
) -> Result<(), JobError> {
    if let Ok(format) = file_ending(path, ENDINGS)?.parse() {
        return FILES.save(path, watched.tree(format).as_bytes(), job.limits());
    }
    let report = match coursework {
        Some(coursework) => job.coursework(puzzle, &job.own_and_usual_runs(puzzle)?, &coursework)?,
        None => job.trace_report(puzzle, watched)?,
    };
    FILES.save_report(path, &report, job.limits())
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &TraceArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let job = arguments.search.job(&arguments.limits, console)?;
    let coursework = arguments.paper.coursework()?;
    documents::check_output(arguments.paper.report.as_deref(), ENDINGS)?;
    let options = arguments.search.with_heuristic_file(arguments.input.read_options()?)?;
    let reading = arguments.input.read_with(&options, console)?;
    let job = arguments.search.job_for(&reading, job)?;
    let puzzle = &reading.puzzle;
    let introduction = puzzle.introduce(console) + &console.line(&job.conventions::<F>());
    console.catch_signals();

    let mut stream = Stream::new(console);
    let watched = job.watch(puzzle, |step| print_step(&step, &introduction, &mut stream, console))?;
    stream.end()?;
    if let Some(path) = &arguments.paper.report
        && !console.cancel.is_cancelled()
    {
        save(path, coursework, &job, puzzle, &watched)?;
    }
    let outcome = watched.outcome();
    let record = job.record(puzzle, outcome).with_reading(&reading, console.language);
    console.conclude(&record, || {
        let opening = if outcome.stats.expanded == 0 { introduction } else { String::new() };
        opening
            + &paragraphs(&watched.last_passes(), console)
            + "\n"
            + &outcome::notes(&record, console)
            + &outcome::describe(puzzle, outcome, &record, false, console)
    })
}
