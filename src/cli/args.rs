//! The options that several commands share. Their help is in `locales/cli.json`, under `help.` and the name.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::Path;

use clap::Args;
use huarong::jobs::{Job, Options};
use huarong::search::Limits;
use huarong::{Error, Reading, Solver};

use super::console::{Console, Failure};
use super::family::{FamilyOptions, TerminalFamily};
use super::source;

#[derive(Args)]
pub(super) struct PuzzleArguments<F: TerminalFamily> {
    #[arg(value_name = "PUZZLE", allow_negative_numbers = true)]
    pub puzzle: Vec<OsString>,
    #[command(flatten)]
    pub options: F::Options,
    #[arg(long, value_name = "LABEL")]
    pub encoding: Option<String>,
    #[arg(long, value_name = "ROLE=HEADER,...")]
    columns: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "search")]
pub(super) struct SearchArguments<F: TerminalFamily> {
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    weight: Option<f64>,
    #[arg(long)]
    optimal: bool,
    #[command(flatten)]
    own: F::SearchOptions,
    #[command(flatten)]
    conventions: ConventionArguments<F>,
}

#[derive(Args)]
#[command(next_help_heading = "search")]
pub(super) struct ConventionArguments<F: TerminalFamily> {
    #[arg(long, value_name = "LURD", hide = !F::MOVES_HAVE_DIRECTIONS)]
    order: Option<String>,
    #[arg(long, value_name = "deep|fifo|lifo|name")]
    ties: Option<String>,
    #[arg(long, value_name = "expand|generate")]
    goal_test: Option<String>,
    #[arg(long)]
    no_reopen: bool,
    #[arg(long)]
    tree_search: bool,
    #[arg(long)]
    push_again: bool,
    #[command(flatten)]
    own: F::ConventionOptions,
    #[command(flatten)]
    parameters: ParameterArguments,
}

#[derive(Args)]
#[command(next_help_heading = "parameters", allow_negative_numbers = true)]
struct ParameterArguments {
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    #[arg(long, value_name = "N")]
    sideways: Option<u32>,
    #[arg(long, value_name = "N")]
    restarts: Option<u32>,
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
    #[arg(long, value_name = "FACTOR")]
    cooling: Option<f64>,
    #[arg(id = "search_seed", long = "seed", value_name = "N")]
    seed: Option<u64>,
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

impl<F: TerminalFamily> PuzzleArguments<F> {
    pub fn read(&self, console: &Console) -> Result<Reading<F>, Failure> {
        Ok(self.read_with(&self.read_options()?, console)?)
    }

    /// The file that the puzzle is in, if it is named.
    pub fn file(&self) -> Option<&Path> {
        self.puzzle.first().map(Path::new).filter(|path| path.is_file())
    }

    pub fn read_options(&self) -> Result<F::ReadOptions, Failure> {
        self.options_with(self.split_columns(&[]).1.as_deref())
    }

    /// What `--columns` says of these roles, and what it says of the puzzle's own table.
    pub fn split_columns(&self, roles: &[&str]) -> (Option<String>, Option<String>) {
        let mut parts = [Vec::new(), Vec::new()];
        let mut is_own = false;
        for entry in self.columns.iter().flat_map(|columns| columns.split([',', '，'])) {
            // An entry with no role is the rest of a header that has a comma.
            if let Some((role, _)) = entry.split_once(['=', '＝']) {
                is_own = roles.iter().any(|own| own.eq_ignore_ascii_case(role.trim()));
            }
            parts[usize::from(!is_own)].push(entry);
        }
        parts.map(|entries| (!entries.is_empty()).then(|| entries.join(","))).into()
    }

    /// The options, where `columns` are those of the puzzle's own table.
    pub fn options_with(&self, columns: Option<&str>) -> Result<F::ReadOptions, Failure> {
        let mut options = F::read_options(&self.options)?;
        if let Some(columns) = columns {
            options = F::with_columns(options, columns)?;
        }
        Ok(match &self.encoding {
            Some(label) => F::with_encoding(options, label),
            None => options,
        })
    }

    pub fn read_with(&self, options: &F::ReadOptions, console: &Console) -> Result<Reading<F>, Error> {
        let bytes = source::puzzle_bytes(&self.puzzle, F::max_file_bytes, console)?;
        F::read(&bytes, &source::with_named_file::<F>(options, &bytes, &self.puzzle)?)
    }
}

pub(super) fn with_heuristic_file<F: TerminalFamily>(
    options: F::ReadOptions,
    heuristic: Option<&str>,
) -> Result<F::ReadOptions, Error> {
    match F::split_heuristic(heuristic).1 {
        Some(path) => Ok(F::with_estimates(options, &source::file_text(path, None)?)),
        None => Ok(options),
    }
}

impl<F: TerminalFamily> SearchArguments<F> {
    /// Adds the values of h, if `--heuristic` names a file of them.
    pub fn with_heuristic_file(&self, options: F::ReadOptions) -> Result<F::ReadOptions, Error> {
        with_heuristic_file::<F>(options, self.heuristic.as_deref())
    }

    fn options(&self) -> Options {
        let mut options = self.conventions.options();
        options.algorithm = self.algorithm.clone();
        options.heuristic = F::split_heuristic(self.heuristic.as_deref()).0.map(str::to_owned);
        options.weight = self.weight;
        options.optimal = Some(self.optimal);
        self.own.add_to(&mut options);
        options
    }

    pub fn job(&self, limits: &LimitArguments, console: &Console) -> Result<Job, Error> {
        limits.job_for(self.options(), console)
    }

    /// The job, completed by any search that the puzzle's file asks for.
    pub fn job_for(&self, reading: &Reading<F>, job: Job) -> Result<Job, Error> {
        let Some(search) = &reading.search else { return Ok(job) };
        let solver = self.options().following(search).solver(job.solver())?.limits(job.limits().clone());
        Ok(Job::new(solver, job.language()))
    }
}

impl<F: TerminalFamily> ConventionArguments<F> {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.order = self.order.clone();
        options.ties = self.ties.clone();
        options.goal_test = self.goal_test.clone();
        options.reopen = self.no_reopen.then_some(false);
        options.tree_search = self.tree_search.then_some(true);
        options.push_again = self.push_again.then_some(true);
        self.own.add_to(&mut options);
        self.parameters.add_to(&mut options);
        options
    }
}

impl FamilyOptions for ParameterArguments {
    fn add_to(&self, options: &mut Options) {
        options.width = self.width;
        options.sideways = self.sideways;
        options.restarts = self.restarts;
        options.temperature = self.temperature;
        options.cooling = self.cooling;
        options.seed = self.seed;
    }
}

impl FamilyOptions for ResourceArguments {
    fn add_to(&self, options: &mut Options) {
        options.max_memory = self.max_memory;
        options.threads = self.threads;
    }
}

impl LimitArguments {
    /// The job for the tuned solver within these limits.
    pub fn job(&self, console: &Console) -> Result<Job, Error> {
        self.job_for(Options::default(), console)
    }

    /// The job for `options` within these limits. It shows its progress, and stops on Ctrl-C.
    pub fn job_for(&self, mut options: Options, console: &Console) -> Result<Job, Error> {
        options.max_depth = self.max_depth;
        options.max_nodes = self.max_nodes;
        options.timeout = self.timeout;
        self.resources.add_to(&mut options);
        let limits = console.progress.watch(Limits::new()).cancel_with(&console.cancel);
        Ok(Job::new(options.solver(&Solver::new().limits(limits))?, console.language))
    }
}
