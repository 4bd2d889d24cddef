//! Graphs in a terminal.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use console::{Alignment, measure_text_width, pad_str};
use huarong::graph::{self, BuiltIn, Format, Move, Puzzle, ReadOptions};
use huarong::jobs::Options;
use huarong::report::Record;
use huarong::wording::message;
use huarong::{Error, Message, Notate, Readable, Solver};

use super::args::{LimitArguments, PuzzleArguments, with_heuristic_file};
use super::console::{Console, Failure};
use super::family::{NoOptions, Supplement, TerminalDrawing, TerminalInput, TerminalSolving};
use super::puzzle_command::PuzzleCommand;
use super::{documents, source};

/// The result for a graph of up to this many edges holds the graph, so that it reads back.
const MAX_RECORDED_EDGES: usize = 2000;

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a process makes only one")]
pub(super) enum GraphCommand {
    #[command(flatten)]
    Puzzle(PuzzleCommand<Puzzle>),
    Audit(AuditArguments),
    List,
}

#[derive(Args)]
pub(super) struct GraphOptions {
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    from: Option<String>,
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    to: Vec<String>,
    #[arg(long)]
    directed: bool,
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    no_edge: Option<String>,
    #[arg(long)]
    case_sensitive: bool,
}

#[derive(Args)]
pub(super) struct AuditArguments {
    #[command(flatten)]
    input: PuzzleArguments<Puzzle>,
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run(command: GraphCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        GraphCommand::Puzzle(command) => command.run(console),
        GraphCommand::Audit(arguments) => audit(&arguments, console),
        GraphCommand::List => list(console),
    }
}

fn audit(arguments: &AuditArguments, console: &Console) -> Result<u8, Failure> {
    let heuristic = arguments.heuristic.as_deref();
    let mut search = Options::default();
    search.heuristic = Some(Puzzle::split_heuristic(heuristic).0.unwrap_or("h").to_owned());
    let job = arguments.limits.job_for(search, console)?;
    let options = with_heuristic_file::<Puzzle>(arguments.input.read_options()?.any_start(true), heuristic)?;
    let puzzle = arguments.input.read_with(&options, console)?.puzzle;
    console.catch_signals();
    if !console.json {
        console.write(puzzle.introduce(console))?;
    }
    documents::audit(&puzzle, &job, arguments.report.as_deref(), console)
}

fn list(console: &Console) -> Result<u8, Failure> {
    for BuiltIn { name, chinese_name, about, size, .. } in graph::built_in() {
        let note = console.say(&about);
        console.write(if console.json {
            super::console::json_line(
                &serde_json::json!({"name": name, "chinese_name": chinese_name, "note": note, "size": size}),
            )
        } else {
            let size = size.map(|size| format!(":{size}")).unwrap_or_default();
            format!("{name}{size}, {chinese_name}{size}\n    {note}\n").into_bytes()
        })?;
    }
    Ok(0)
}

impl TerminalInput for Puzzle {
    type Options = GraphOptions;

    const COMMENT: Option<u8> = Some(b'#');
    const HAS_SAMPLES: bool = false;
    const TAKES_HEURISTIC_FILE: bool = true;

    fn read_options(given: &GraphOptions) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::new().directed(given.directed).case_sensitive(given.case_sensitive);
        options.from = given.from.clone();
        options.to = Some(given.to.clone());
        options.format = given.format;
        options.no_edge = given.no_edge.clone();
        Ok(options)
    }

    fn with_columns(options: ReadOptions, columns: &str) -> Result<ReadOptions, Error> {
        Ok(options.columns(columns))
    }

    fn split_heuristic(heuristic: Option<&str>) -> (Option<&str>, Option<&Path>) {
        let is_formula =
            |text: &str| Self::check_options(&ReadOptions::new(), &Solver::new().heuristic(text)).is_ok();
        match heuristic {
            Some(name) if source::names_a_file(name.as_ref()) && !is_formula(name) => {
                (None, Some(Path::new(name)))
            }
            _ => (heuristic, None),
        }
    }

    fn with_estimates(options: ReadOptions, text: &str) -> ReadOptions {
        options.estimates(text)
    }
}

impl TerminalSolving for Puzzle {
    type SolveOptions = NoOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    fn supplement(
        &self,
        _moves: Option<&[Move]>,
        _asked: &Supplement<NoOptions>,
        record: &mut Record,
    ) -> Result<(), Error> {
        record.facts.insert("read".into(), serde_json::json!(self.graph().outline()));
        if self.graph().edges().len() <= MAX_RECORDED_EDGES {
            record.facts.insert("graph".into(), self.to_string().into());
        }
        Ok(())
    }
}

impl TerminalDrawing for Puzzle {
    fn summary(&self) -> Option<Message> {
        Some(self.summary())
    }

    fn introduce(&self, console: &Console) -> String {
        console.line(&self.summary())
    }

    fn explain(&self, _positions: u64) -> Vec<Message> {
        vec![message!("graph.no-path")]
    }

    fn legend(&self) -> Message {
        message!("graph.legend", start = self.start())
    }

    fn list_moves(&self, moves: &[Move]) -> Vec<String> {
        let Some(actions) = self.name_actions(moves) else {
            return moves.iter().map(|played| format!("→ {played}")).collect();
        };
        // A move with a name has a line of its own.
        let digits = moves.len().to_string().len();
        let width = actions.iter().map(|action| measure_text_width(action)).max().unwrap_or(0);
        let line = |(index, (action, played)): (usize, (&String, &Move))| {
            format!("{:>digits$}. {} → {played}", index + 1, pad_str(action, width, Alignment::Left, None))
        };
        vec![Vec::from_iter(actions.iter().zip(moves).enumerate().map(line)).join("\n")]
    }

    fn draw_solution(&self, _moves: &[Move], _in_full: bool, _console: &Console) -> String {
        String::new()
    }

    fn draw(&self, node: &String, _last: Option<&Move>) -> Vec<String> {
        vec![node.clone()]
    }
}
