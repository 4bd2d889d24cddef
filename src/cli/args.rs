//! The options that every family shares. Their help is in `locales/cli.json`, under `help.` and the name.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Args, Parser, Subcommand};

use super::blocks::BlocksCommand;
use super::console::Console;
use super::maze::MazeCommand;
use super::serve::ServeArguments;
use super::tiles::TilesCommand;
use crate::api::Method;
use crate::base::error::{Error, refuse};
use crate::base::message::Language;
use crate::base::text::excerpt;
use crate::search::{Algorithm, GoalTest, Limits, Ties};
use crate::solver::{Solver, Tables};

#[derive(Parser)]
#[command(name = "huarong", bin_name = "huarong", version, args_override_self = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    // The console reads these two before parsing, so that they govern errors and help too.
    #[arg(long, global = true, display_order = 100)]
    json: bool,
    #[arg(long, global = true, value_name = "en|zh", display_order = 101)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    Serve(ServeArguments),
    #[command(subcommand)]
    Tiles(TilesCommand),
    #[command(subcommand)]
    Blocks(BlocksCommand),
    #[command(subcommand)]
    Maze(MazeCommand),
    Completions {
        #[arg(value_name = "SHELL", hide_possible_values = true)]
        shell: clap_complete::Shell,
    },
    Man,
}

#[derive(Subcommand)]
pub(super) enum PuzzleCommand<O: Args, S: Args = NoOptions> {
    Solve(SolveArguments<O, S>),
    Check(CheckArguments<O>),
    Trace(TraceArguments<O>),
    Compare(CompareArguments<O>),
}

#[derive(Args)]
pub(super) struct PuzzleArguments<O: Args> {
    #[arg(value_name = "PUZZLE", allow_negative_numbers = true)]
    pub puzzle: Vec<OsString>,
    #[command(flatten)]
    pub options: O,
}

#[derive(Args)]
pub(super) struct NoOptions {}

#[derive(Args)]
pub(super) struct SolveArguments<O: Args, S: Args> {
    #[command(flatten)]
    pub input: PuzzleArguments<O>,
    #[command(flatten)]
    pub extra: S,
    #[arg(long)]
    pub boards: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    pub batch: Option<PathBuf>,
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub search: SearchArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(Args)]
pub(super) struct CheckArguments<O: Args> {
    #[command(flatten)]
    pub input: PuzzleArguments<O>,
    #[arg(long, value_name = "MOVES")]
    pub moves: OsString,
    #[arg(long)]
    pub review: bool,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(Args)]
pub(super) struct TraceArguments<O: Args> {
    #[command(flatten)]
    pub input: PuzzleArguments<O>,
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub search: SearchArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(Args)]
pub(super) struct CompareArguments<O: Args> {
    #[command(flatten)]
    pub input: PuzzleArguments<O>,
    #[arg(long, value_name = "ALGORITHM:HEURISTIC")]
    pub run: Vec<String>,
    #[arg(long, value_name = "N")]
    pub sample: Option<usize>,
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true, requires = "sample")]
    pub seed: u64,
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub conventions: ConventionArguments,
    #[command(flatten)]
    pub limits: LimitArguments,
}

#[derive(Args)]
#[command(next_help_heading = "search")]
pub(super) struct SearchArguments {
    #[arg(long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    #[arg(long)]
    optimal: bool,
    #[arg(long, value_name = "default|large")]
    tables: Option<Tables>,
    #[command(flatten)]
    conventions: ConventionArguments,
}

#[derive(Args)]
#[command(next_help_heading = "search")]
pub(super) struct ConventionArguments {
    #[arg(long, value_name = "LURD")]
    order: Option<String>,
    #[arg(long, value_name = "deep|fifo")]
    ties: Option<Ties>,
    #[arg(long, value_name = "expand|generate")]
    goal_test: Option<GoalTest>,
    #[arg(long)]
    no_reopen: bool,
    #[arg(long)]
    count_blank: bool,
}

#[derive(Args)]
#[command(next_help_heading = "limits", allow_negative_numbers = true)]
pub(super) struct LimitArguments {
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,
    #[command(flatten)]
    resources: ResourceArguments,
}

#[derive(Args, Default)]
pub(super) struct ResourceArguments {
    #[arg(long, value_name = "MB")]
    max_memory: Option<NonZero<u64>>,
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
}

impl SearchArguments {
    pub fn method(&self) -> Method {
        Method {
            algorithm: self.algorithm,
            heuristic: self.heuristic.clone(),
            weight: self.weight,
            tables: self.tables,
            optimal: Some(self.optimal),
            ..self.conventions.method()
        }
    }
}

impl ConventionArguments {
    pub fn method(&self) -> Method {
        Method {
            count_blank: Some(self.count_blank),
            order: self.order.clone(),
            ties: self.ties,
            goal_test: self.goal_test,
            reopen: Some(!self.no_reopen),
            ..Method::default()
        }
    }
}

impl ResourceArguments {
    pub fn apply(&self, limits: Limits) -> Limits {
        let limits = self.max_memory.map(NonZero::get).into_iter().fold(limits, Limits::max_memory_mb);
        self.threads.map(NonZero::get).into_iter().fold(limits, Limits::threads)
    }
}

impl LimitArguments {
    /// A solver for `method` within these limits, which shows its progress and stops on Ctrl-C.
    pub fn solver(&self, method: Method, console: &Console) -> Result<Solver, Error> {
        let limits = self.resources.apply(console.progress.watch(Limits::new())).cancel_with(&console.cancel);
        let method =
            Method { max_depth: self.max_depth, max_nodes: self.max_nodes, timeout: self.timeout, ..method };
        method.solver(&Solver::new().limits(limits))
    }
}

/// Every `count`th puzzle of a batch, starting at the `first`, from 1.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    first: usize,
    count: usize,
}

impl Shard {
    /// Whether the puzzle at this index, from 0, belongs to the shard.
    pub fn holds(self, index: usize) -> bool {
        index % self.count + 1 == self.first
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers =
            text.split_once('/').and_then(|(first, count)| first.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(first, count)| Self { first, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.first))
            .ok_or_else(|| refuse!(BadOption, "option.shard", value = excerpt(text)))
    }
}
