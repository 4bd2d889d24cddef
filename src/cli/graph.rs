//! Graphs in a terminal.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::args::{LimitArguments, PuzzleArguments, with_heuristic_file};
use super::console::{Console, Failure};
use super::family::{NoOptions, TerminalFamily, TerminalGame};
use super::puzzle_command::PuzzleCommand;
use super::{documents, source};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::graph::{self, BUILT_IN, Format, Move, Puzzle, ReadOptions};
use crate::lab::Lab;
use crate::play::Rules;
use crate::report::Record;
use crate::solver::{Reading, Solver};

/// The result for a graph of up to this many edges holds the graph, so that it reads back.
const MAX_RECORDED_EDGES: usize = 2000;

#[derive(Subcommand)]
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
    let solver =
        arguments.limits.solver(console)?.heuristic(Puzzle::split_heuristic(heuristic).0.unwrap_or("h"));
    let options = with_heuristic_file::<Puzzle>(arguments.input.read_options()?.any_start(true), heuristic)?;
    let puzzle = arguments.input.read_with(&options, console)?.puzzle;
    console.catch_signals();
    if !console.json {
        console.write(puzzle.introduce(console))?;
    }
    documents::show_audit(Lab::new(&puzzle, &solver).audit()?, arguments.report.as_deref(), console)
}

fn list(console: &Console) -> Result<u8, Failure> {
    for ([name, chinese_name], about) in BUILT_IN {
        let note = console.say(&Message::new(about));
        console.write(if console.json {
            super::console::json_line(
                &serde_json::json!({"name": name, "chinese_name": chinese_name, "note": note}),
            )
        } else {
            format!("{name}, {chinese_name}\n    {note}\n").into_bytes()
        })?;
    }
    Ok(0)
}

impl TerminalFamily for Puzzle {
    type Options = GraphOptions;
    type SolveOptions = NoOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    const COMMENT: Option<u8> = Some(b'#');

    fn read_options(options: &GraphOptions) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions {
            from: options.from.clone(),
            to: Some(options.to.clone()),
            directed: Some(options.directed),
            format: options.format,
            no_edge: options.no_edge.clone(),
            case_sensitive: Some(options.case_sensitive),
            ..ReadOptions::new()
        })
    }

    fn with_columns(options: ReadOptions, columns: &str) -> Result<ReadOptions, Error> {
        Ok(options.columns(columns))
    }

    fn split_heuristic(heuristic: Option<&str>) -> (Option<&str>, Option<&Path>) {
        let is_formula = |text: &str| graph::check_heuristic(&Solver::new().heuristic(text).settings).is_ok();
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

    fn summary(&self) -> Option<Message> {
        Some(self.summary())
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        graph::check_heuristic(&solver.settings).map(drop)
    }

    fn supplement(&self, _moves: Option<&[Move]>, _options: &NoOptions, record: &mut Record) {
        record.facts.insert("read".into(), serde_json::json!(self.graph().outline()));
        if self.graph().given().edges.len() <= MAX_RECORDED_EDGES {
            record.facts.insert("graph".into(), self.to_string().into());
        }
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
        moves.iter().map(|played| format!("→ {played}")).collect()
    }

    fn draw_solution(&self, _moves: &[Move], _in_full: bool, _console: &Console) -> String {
        String::new()
    }
}

impl TerminalGame for Puzzle {
    fn draw(&self, node: &Self::State, _last: Option<&Move>) -> Vec<String> {
        vec![self.format_state(node)]
    }

    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        options.from = start.filter(|_| shared.is_some()).map(str::to_owned).or(options.from);
        options.to = goal.map(|goal| vec![goal.to_owned()]).or(options.to);
        Self::read(shared.or(start.map(str::as_bytes)).unwrap_or_default(), &options)
    }
}
