//! `trace`: a textbook search, one expansion at a time, as it happens.

use std::ops::ControlFlow;
use std::path::Path;

use clap::Args;
use serde::Serialize;

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::console::{Console, Failure, Stream, json_line};
use super::documents::ReportArguments;
use super::family::TerminalFamily;
use super::panels::{self, Panel};
use super::{documents, outcome, sink};
use crate::base::message::message;
use crate::base::number::Number;
use crate::lab::{Conventions, DRAWN_STEPS, Expansion, Lab, Pass, Recording, Trace};
use crate::report::{Coursework, Record, Report, TreeFormat, draw_tree, sentences};
use crate::search::{ChildStatus, JobError, Node, Step};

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

#[derive(Serialize)]
struct NodeLine {
    state: String,
    g: Number,
    h: Number,
    f: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<ChildStatus>,
}

#[derive(Serialize)]
struct StepLine {
    step: u64,
    node: NodeLine,
    open: usize,
    closed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Number>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    backward: bool,
    children: Vec<NodeLine>,
}

impl NodeLine {
    fn new(Node { state, g, h, f, .. }: Node<String>, outcome: Option<ChildStatus>) -> Self {
        Self { state, g: Number(g), h: Number(h), f: Number(f), outcome }
    }
}

impl From<Step<String, ()>> for StepLine {
    fn from(Step { number, node, children, open, closed, bound, backward }: Step<String, ()>) -> Self {
        let node = NodeLine::new(node, None);
        let children =
            children.into_iter().map(|child| NodeLine::new(child.node, Some(child.fate))).collect();
        Self { step: number, node, open, closed, bound: bound.map(Number), backward, children }
    }
}

fn describe_passes(recording: &Recording, passes: &[Pass], console: &Console) -> String {
    sentences::passes(recording, passes).iter().map(|passed| format!("\n{}", console.line(passed))).collect()
}

/// A list under its name, with each half on lines of its own. Scripts read one name for a list, and one
/// count at its end of all that is left out.
fn describe_list(name: &str, halves: impl IntoIterator<Item = Vec<String>>, width: usize) -> String {
    let mut halves = Vec::from_iter(halves);
    let mut left_out = 0;
    for half in &mut halves {
        if let Some(count) = half.last().and_then(|word| word.strip_prefix("…+")?.parse::<usize>().ok()) {
            left_out += count;
            half.pop();
        }
    }
    if let Some(last) = halves.last_mut().filter(|_| left_out > 0) {
        last.push(format!("…+{left_out}"));
    }
    let margins = std::iter::once(name.to_owned()).chain(std::iter::repeat(" ".repeat(name.len())));
    let line = |(margin, half)| panels::wrap(std::iter::once(margin).chain(half), width) + "\n";
    margins.zip(halves).map(line).collect()
}

/// The step just recorded: its node and children as boards, what became of each, and both lists.
fn describe_step(expansion: &Expansion, console: &Console) -> String {
    let recording = expansion.recording;
    let index = recording.steps.len() - 1;
    let step = &recording.steps[index];
    let taken = step.node as usize;
    let mut text = describe_passes(recording, recording.passes_before(index), console);

    let begins_round = index == 0 || recording.steps[index - 1].bound != step.bound;
    if begins_round && let Some(bound) = step.bound {
        text += &format!("\n{}\n", console.say(&message!("trace.round", bound = Number(bound))));
    }
    let key = if step.backward { "trace.take-backward" } else { "trace.take" };
    let [g, h, f] = sentences::rounded(recording.values(taken));
    let heading = message!(key, step = expansion.number, name = recording.name(taken), g = g, h = h, f = f);
    text += &format!("\n{}\n", console::style(console.say(&heading)).bold());

    let panel = |node: usize| Panel { title: recording.name(node), rows: recording.diagram(node).lines() };
    if !recording.has_names {
        text += &panels::side_by_side(
            std::iter::once(taken).chain(recording.children(index)).map(panel),
            console.width,
        );
    }
    let name_width = recording
        .children(index)
        .map(|child| console::measure_text_width(&recording.name(child)))
        .fold(5, usize::max);
    for child in recording.children(index) {
        let name =
            console::pad_str(&recording.name(child), name_width, console::Alignment::Left, None).into_owned();
        let [g, h, f] = sentences::rounded(recording.values(child));
        let fate = console.say(&sentences::explain(recording, child, step.bound));
        text += &format!("  {name} g={g:<4} h={h:<4} f={f:<4} {fate}\n");
    }
    if let Some(meeting) = recording.meeting_in(index) {
        text += &console.line(&sentences::meeting(recording, meeting));
    }
    for (name, nodes) in
        [("OPEN  ", (expansion.open)()), ("CLOSED", recording.closed_after(index as u32 + 1))]
    {
        text += &describe_list(name, sentences::halves(recording, &nodes, console.language), console.width);
    }
    text
}

fn print_step(
    expansion: &Expansion,
    introduction: &str,
    stream: &mut Stream,
    console: &Console,
) -> ControlFlow<()> {
    let recorded = expansion.recording.steps.len() as u64;
    if console.json {
        let line = json_line(&StepLine::from((expansion.written)()));
        // The first steps are seen at once, and a long trace pays for few flushes.
        if expansion.number.is_power_of_two() { stream.show(line) } else { stream.queue(line) }
    } else if expansion.number == recorded {
        let opening = if expansion.number == 1 { introduction } else { "" };
        stream.show(opening.to_owned() + &describe_step(expansion, console))
    } else if expansion.number == recorded + 1 {
        stream.show(format!("\n{}", console.line(&message!("trace.cut", count = recorded))))
    } else {
        ControlFlow::Continue(())
    }
}

/// The tree alone, or a document in which the search stands beside the usual ones.
fn save<F: TerminalFamily>(
    path: &Path,
    coursework: Option<Coursework>,
    lab: &Lab<F>,
    trace: &Trace<F::SolutionMove>,
    console: &Console,
) -> Result<(), JobError> {
    if let Ok(format) = sink::ending(path, ENDINGS)?.parse::<TreeFormat>() {
        return sink::write_report(path, draw_tree(trace, format, console.language), console);
    } else if let Some(coursework) = coursework {
        let runs = lab.own_and_usual_runs()?;
        return documents::save(path, &coursework.traced(&[runs[0].label()]).write(lab, &runs)?, console);
    }
    let comparison = lab.compare(&lab.usual_runs()?)?;
    let report = Report::new(console.language).trace(&lab.complete(trace.clone())).comparison(&comparison);
    documents::save(path, &report, console)
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &TraceArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let solver = arguments.search.solver(&arguments.limits, console)?;
    let coursework = arguments.paper.coursework(console)?;
    if let Some(path) = &arguments.paper.report {
        sink::ending(path, ENDINGS)?;
    }
    let options = arguments.search.with_heuristic_file(arguments.input.read_options()?)?;
    let reading = arguments.input.read_with(&options, console)?;
    let puzzle = &reading.puzzle;
    let conventions = sentences::conventions(&Conventions::of::<F>(&solver.settings));
    let introduction = puzzle.introduce(console) + &console.line(&conventions);
    console.catch_signals();

    let lab = Lab::new(puzzle, &solver).recorded_steps(DRAWN_STEPS);
    let mut stream = Stream::new(console);
    let trace = lab.record(&mut |expansion| print_step(&expansion, &introduction, &mut stream, console))?;
    stream.end()?;
    if let Some(path) = &arguments.paper.report
        && !console.cancel.is_cancelled()
    {
        save(path, coursework, &lab, &trace, console)?;
    }
    let record = Record::of_search(puzzle, &solver, &trace.outcome, console.language);
    let record = record.with_reading(&reading, console.language);
    console.conclude(&record, || {
        let opening = if trace.outcome.stats.expanded == 0 { introduction } else { String::new() };
        opening
            + &describe_passes(&trace.recording, trace.recording.last_passes(), console)
            + "\n"
            + &outcome::notes(&record, console)
            + &outcome::describe(puzzle, &trace.outcome, &record, false, console)
    })
}
