//! Tiles in a terminal.

mod multi;
mod options;
mod tables;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::{Args, Subcommand};
use huarong::jobs::{Checkpoint, Options};
use huarong::report::Record;
use huarong::search::{Limits, Outcome};
use huarong::tiles::{self, Board, Generator, Goal, Metric, Notation, Puzzle, ReadOptions};
use huarong::wording::{listing, message};
use huarong::{Direction, Error, JobError, Message, Solver};

use self::multi::ByMetric;
use self::options::{ConventionOptions, GoalOptions, SearchOptions, SolveOptions, TilesOptions};
use self::tables::TablesCommand;
use super::args::LimitArguments;
use super::console::{Console, Failure};
use super::family::{Supplement, TerminalDrawing, TerminalInput, TerminalSolving};
use super::new::{self, SeriesArguments};
use super::panels::{self, Panel};
use super::source::FILES;
use super::{documents, lesson};

#[derive(Subcommand)]
pub(super) enum TilesCommand {
    #[command(flatten)]
    Puzzle(Box<ByMetric>),
    New(NewArguments),
    Audit(AuditArguments),
    #[command(subcommand)]
    Tables(TablesCommand),
}

#[derive(Args)]
pub(super) struct NewArguments {
    #[command(flatten)]
    target: GoalOptions,
    #[arg(long, value_name = "single|multi")]
    metric: Option<Metric>,
    #[command(flatten)]
    series: SeriesArguments,
}

#[derive(Args)]
pub(super) struct AuditArguments {
    #[arg(long, value_name = "NAME")]
    heuristic: String,
    #[command(flatten)]
    target: GoalOptions,
    #[arg(long)]
    count_blank: bool,
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run(command: TilesCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        TilesCommand::Puzzle(command) => match *command {
            ByMetric::Single(command) => command.run(console),
            ByMetric::Multi(command) => command.run(console),
        },
        TilesCommand::Audit(arguments) => audit(&arguments, console),
        TilesCommand::Tables(command) => tables::run(&command, console),
        TilesCommand::New(arguments) => generate(&arguments, console),
    }
}

/// Tries a heuristic on every board.
fn audit(arguments: &AuditArguments, console: &Console) -> Result<u8, Failure> {
    let mut options = Options::default();
    options.heuristic = Some(arguments.heuristic.clone());
    options.count_blank = Some(arguments.count_blank);
    let job = arguments.limits.job_for(options, console)?;
    let goal = arguments.target.board()?;
    console.catch_signals();
    documents::audit(&Puzzle::new(goal.clone(), goal)?, &job, arguments.report.as_deref(), console)
}

fn generate(
    NewArguments { target, metric, series }: &NewArguments,
    console: &Console,
) -> Result<u8, Failure> {
    let mut generator = Generator::new(target.board()?, series.selection.seed());
    let metric = metric.unwrap_or(Metric::Single);
    let distances = series.distances()?;
    if let Some(distances) = &distances {
        generator.check_distance(distances.farthest(), metric, &Solver::new())?;
    }
    if metric == Metric::Multi {
        return new::print_series(series, None, console, |distance, solver| {
            generator.multi_puzzle(distance, solver)
        });
    }
    let population =
        series.selection.is_selective().then(|| generator.population_within(distances.as_ref())).flatten();
    new::print_series(series, population, console, |distance, solver| generator.puzzle(distance, solver))
}

/// Mentions the large tables, once, when this run has done about as much work as building them takes.
fn suggest_large_tables(puzzle: &Puzzle, outcome: &Outcome<Direction>, solver: &Solver, console: &Console) {
    const WORTHWHILE_NODES: u64 = 200_000_000;
    static NODES: AtomicU64 = AtomicU64::new(0);
    let has_larger_tables = outcome.heuristic == "pattern-database:7-6-2";
    if !has_larger_tables || solver.chosen_tables().is_some() {
        return;
    }
    let nodes = outcome.stats.generated;
    let before = NODES.fetch_add(nodes, Ordering::Relaxed);
    if (before..before + nodes).contains(&WORTHWHILE_NODES) {
        console.remark(&message!("tables.suggestion", goal = puzzle.goal()));
    }
}

impl TerminalInput for Puzzle {
    type Options = TilesOptions;

    const COMMENT: Option<u8> = Some(b'#');

    fn read_options(
        TilesOptions { target, notation, format, corners, .. }: &TilesOptions,
    ) -> Result<ReadOptions, Failure> {
        let mut options = ReadOptions::new();
        options.goal = target.text()?;
        options.size = target.size;
        options.notation = *notation;
        options.format = *format;
        options.corners = *corners;
        Ok(options)
    }

    fn lines_spanned(line: &str, is_first: bool, options: &ReadOptions) -> usize {
        options.size.map_or(1, |size| tiles::lines_spanned(line, is_first, size))
    }

    fn specimen(options: &ReadOptions) -> Result<String, Error> {
        Ok(tiles::read_goal(options.goal.as_deref().unwrap_or(Goal::Ordered.name()), options.size)?
            .to_string())
    }
}

impl TerminalSolving for Puzzle {
    type SolveOptions = SolveOptions;
    type SearchOptions = SearchOptions;
    type ConventionOptions = ConventionOptions;

    fn check_outputs(options: &SolveOptions) -> Result<(), Error> {
        if let Some(path) = &options.checkpoint {
            FILES.protect(path);
        }
        lesson::check_animation(options.player.output.as_deref())
    }

    fn is_explained(options: &SolveOptions) -> bool {
        options.player.explain
    }

    fn search(
        &self,
        options: &SolveOptions,
        solver: &Solver,
        console: &Console,
    ) -> Result<Outcome<Direction>, JobError> {
        let outcome = match &options.checkpoint {
            Some(path) => Checkpoint::open(path)?.prove(self, solver)?,
            None => solver.solve(self)?,
        };
        suggest_large_tables(self, &outcome, solver, console);
        Ok(outcome)
    }

    fn supplement(
        &self,
        moves: Option<&[Direction]>,
        asked: &Supplement<SolveOptions>,
        record: &mut Record,
    ) -> Result<(), Error> {
        record.compact = moves.filter(|_| asked.options.compact).map(|moves| self.write_compact(moves));
        Ok(())
    }

    fn save(&self, moves: &[Direction], options: &SolveOptions, limits: &Limits) -> Result<(), JobError> {
        lesson::save_animation(self, moves, options.player.output.as_deref(), limits)
    }
}

impl TerminalDrawing for Puzzle {
    fn introduce(&self, console: &Console) -> String {
        let goal = self.goal();
        let goal_title =
            Goal::of(goal).map_or(message!("text.goal"), |name| message!("text.named-goal", name = name));
        let panel =
            |title: Message, board| Panel { title: console.say(&title), rows: self.draw(board, None) };
        let boards = panels::side_by_side(
            [panel(message!("text.start"), self.start()), panel(goal_title, goal)],
            console.width,
        );

        format!("{boards}\n{}\n", console.say(&self.parity_argument()))
    }

    fn explain(&self, _positions: u64) -> Vec<Message> {
        let reachable = Goal::reachable_from(self.start());
        let advice = match reachable.first() {
            Some(first) => message!("tiles.can-reach", goals = listing(&reachable), first = first),
            None => message!("tiles.exchange-two"),
        };
        vec![message!("text.unsolvable"), advice]
    }

    fn legend(&self) -> Message {
        Message::new(match self.written_as() {
            Notation::Tile => "tiles.legend-tile",
            Notation::Number => "tiles.legend-number",
            _ => "tiles.legend-blank",
        })
    }

    fn draw(&self, board: &Board, last: Option<&Direction>) -> Vec<String> {
        let size = board.size();
        let digits = (size.cells() - 1).to_string().len();
        let moved = last.and_then(|direction| size.neighbour(board.blank(), direction.opposite()));
        let draw_cell = |cell: usize| match board.tiles()[cell] {
            0 => format!(" {:>digits$} ", "."),
            tile if moved == Some(cell) => {
                console::style(format!("[{tile:>digits$}]")).bold().yellow().to_string()
            }
            tile => format!(" {tile:>digits$} "),
        };
        (0..size.height).map(|y| (y * size.width..(y + 1) * size.width).map(draw_cell).collect()).collect()
    }
}
