//! Mazes in a terminal.

mod drawing;
mod field;
mod new;
mod options;
mod route;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use huarong::jobs::{Options, PathForms, RouteOptions};
use huarong::maze::{self, Move, Puzzle, ReadOptions, Visit};
use huarong::report::Record;
use huarong::search::{Limits, Outcome};
use huarong::wording::{excerpt, message};
use huarong::{Error, JobError, Message, Notate, Solver};

use self::drawing::{PICTURE_ENDINGS, draw_marked, fits, save_picture};
use self::field::FieldArguments;
use self::new::NewArguments;
use self::options::MazeOptions;
use super::args::{LimitArguments, PuzzleArguments};
use super::console::{Console, Failure};
use super::family::{NoOptions, Supplement, TerminalDrawing, TerminalInput, TerminalSolving};
use super::puzzle_command::PuzzleCommand;
use super::solve::{SolveArguments, Solving};
use super::{documents, lesson};

/// The result for a map up to this size holds the map, so that it reads back.
const MAX_RECORDED_CELLS: usize = 1 << 16;

/// The options that are about moves from the start to the goal itself.
const NOT_FOR_ROUTES: [&str; 10] = [
    "batch",
    "sheet",
    "first_moves",
    "count_solutions",
    "all_solutions",
    "all_paths",
    "triples",
    "compass",
    "animate",
    "prepare",
];

#[derive(Subcommand)]
pub(super) enum MazeCommand {
    #[command(flatten)]
    Puzzle(Box<PuzzleCommand<Puzzle>>),
    Audit(Box<AuditArguments>),
    Field(FieldArguments),
    New(NewArguments),
}

#[derive(Args)]
pub(super) struct SolveOptions {
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "from", "to", "goals", "output", "sheet"])]
    scenario: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    output: Option<PathBuf>,
    #[arg(long, requires = "output")]
    no_solution: bool,
    #[arg(long, requires = "output", conflicts_with = "no_solution")]
    animate: bool,
    #[arg(long)]
    path: bool,
    #[arg(long)]
    triples: bool,
    #[arg(long)]
    compass: bool,
    #[arg(long)]
    all_paths: bool,
    #[arg(long, conflicts_with = "batch")]
    prepare: bool,
    #[arg(long, conflicts_with_all = NOT_FOR_ROUTES, conflicts_with = "scenario")]
    closest: bool,
    #[arg(long, conflicts_with_all = NOT_FOR_ROUTES, conflicts_with_all = ["output", "path", "boards", "diagonal_cost"])]
    any_angle: bool,
    #[arg(long, conflicts_with_all = NOT_FOR_ROUTES, conflicts_with = "scenario")]
    world: bool,
}

impl SolveOptions {
    fn asks_for_route(&self) -> bool {
        self.closest || self.any_angle || self.world
    }

    fn route_options(&self) -> RouteOptions {
        let mut options = RouteOptions::default();
        options.closest = self.closest;
        options.any_angle = self.any_angle;
        options.path = self.path;
        options
    }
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

pub(super) fn run(command: MazeCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        MazeCommand::Puzzle(command) => match &*command {
            PuzzleCommand::Solve(
                arguments @ SolveArguments { own: SolveOptions { scenario: Some(path), .. }, .. },
            ) => solve_scenario(path, arguments, console),
            PuzzleCommand::Solve(arguments) if arguments.own.asks_for_route() => {
                route::run(arguments, console)
            }
            other => other.run(console),
        },
        MazeCommand::Audit(arguments) => audit(&arguments, console),
        MazeCommand::Field(arguments) => field::run(&arguments, console),
        MazeCommand::New(arguments) => new::generate(&arguments, console),
    }
}

fn audit(arguments: &AuditArguments, console: &Console) -> Result<u8, Failure> {
    let mut options = Options::default();
    options.heuristic = arguments.heuristic.clone();
    let job = arguments.limits.job_for(options, console)?;
    let puzzle = arguments.input.read(console)?.puzzle;
    console.catch_signals();
    if !console.json {
        console.write(puzzle.introduce(console))?;
    }
    documents::audit(&puzzle, &job, arguments.report.as_deref(), console)
}

/// Answers each query of a Moving AI scenario, on the one map.
fn solve_scenario(path: &Path, arguments: &SolveArguments<Puzzle>, console: &Console) -> Result<u8, Failure> {
    let (solving, mut options) = Solving::new(arguments, console)?;
    options.ends_follow = Some(true);
    let reading = arguments.input.read_with(&options, console)?;
    let map = reading.puzzle.map();
    console.catch_signals();
    if arguments.own.prepare {
        solving.job.solver().prepare(map)?;
    } else {
        map.prepare_lightly();
    }
    let map_name = arguments.input.file().and_then(Path::file_name).map(|name| name.to_string_lossy());
    let solve = |line: &str, number| {
        let mut notes = Vec::new();
        if let (Some(named), Some(used)) = (maze::scenario_map_name(line), &map_name)
            && !named.eq_ignore_ascii_case(used)
        {
            notes.push(message!("maze.scenario-of", named = excerpt(named), used = used));
        }
        let query = reading.derive(map.read_query(line).map_err(|error| error.on_line(number))?, notes);
        if arguments.own.any_angle {
            let route = solving.job.route(&query.puzzle, arguments.own.route_options())?;
            return Ok(route.record.with_reading(&query, console.language));
        }
        Ok(solving.solve(&query)?.record)
    };
    solving.solve_lines(path, |line| line.starts_with(b"version"), &|_, _| 1, &solve)
}

impl TerminalInput for Puzzle {
    type Options = MazeOptions;

    const HAS_SAMPLES: bool = false;

    fn read_options(options: &MazeOptions) -> Result<ReadOptions, Failure> {
        Ok(options.read_options())
    }
}

impl TerminalSolving for Puzzle {
    type SolveOptions = SolveOptions;
    type SearchOptions = NoOptions;
    type ConventionOptions = NoOptions;

    fn search(
        &self,
        options: &SolveOptions,
        solver: &Solver,
        _console: &Console,
    ) -> Result<Outcome<Move>, JobError> {
        // A scenario's map was prepared once for all its queries.
        if options.prepare && options.scenario.is_none() {
            solver.prepare(self.map())?;
        }
        Ok(solver.solve(self)?)
    }

    fn lists_paths(options: &SolveOptions) -> bool {
        options.all_paths
    }

    fn supplement(
        &self,
        moves: Option<&[Move]>,
        asked: &Supplement<SolveOptions>,
        record: &mut Record,
    ) -> Result<(), Error> {
        let options = asked.options;
        if options.scenario.is_none() && self.size().cells() <= MAX_RECORDED_CELLS {
            record.facts.insert("maze".into(), self.map().to_text().into());
        }
        let mut forms = PathForms::default();
        forms.cells = options.path;
        forms.triples = options.triples;
        forms.compass = options.compass;
        forms.max_paths = options.all_paths.then_some(asked.max_listed);
        asked.job.add_paths(self, moves, forms, record)
    }

    fn check_outputs(options: &SolveOptions) -> Result<(), Error> {
        if options.animate {
            return lesson::check_animation(options.output.as_deref());
        }
        documents::check_output(options.output.as_deref(), PICTURE_ENDINGS)
    }

    fn save(&self, moves: &[Move], options: &SolveOptions, limits: &Limits) -> Result<(), JobError> {
        if options.animate {
            return lesson::save_animation(self, moves, options.output.as_deref(), limits);
        }
        let Some(path) = &options.output else { return Ok(()) };
        save_picture(self, if options.no_solution { &[] } else { moves }, path, limits)
    }
}

impl TerminalDrawing for Puzzle {
    fn introduce(&self, console: &Console) -> String {
        console.line(&message!(
            match self.goals().len() {
                1 if self.map().chosen_cells().is_some() => "maze.summary-in-notation",
                1 => "maze.summary",
                _ if self.visits() == Visit::All => "maze.summary-all",
                _ => "maze.summary-nearest",
            },
            size = self.size(),
            start = self.format_start(),
            goal = excerpt(&self.format_goal()),
            diagonals = self.map().diagonal_rule()
        )) + &self.map().chosen_cells().map(|cells| console.line(&cells.legend())).unwrap_or_default()
    }

    fn explain(&self, _positions: u64) -> Vec<Message> {
        vec![message!("maze.no-path")]
    }

    fn legend(&self) -> Message {
        message!("maze.legend")
    }

    fn draw_solution(&self, moves: &[Move], in_full: bool, console: &Console) -> String {
        if !in_full && !fits(self.size(), console.width) {
            return console.line(&message!("maze.on-request"));
        }
        let path = self.path(moves).expect("a solution's moves are legal");
        draw_marked(self, &path.into_iter().map(|cell| (cell, '*')).collect(), console.width).join("\n")
            + "\n"
    }

    fn draw(&self, &(x, y): &(usize, usize), _last: Option<&Move>) -> Vec<String> {
        const DEFAULT_WIDTH: usize = 80;
        if fits(self.size(), DEFAULT_WIDTH) {
            draw_marked(self, &HashMap::from([((x, y), '@')]), DEFAULT_WIDTH)
        } else {
            vec![self.map().notation().write((x, y))]
        }
    }
}
