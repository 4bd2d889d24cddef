//! Tiles in a terminal.

mod audit;
mod checkpoint;
mod goal;
mod multi;
mod options;
mod tables;

use std::sync::atomic::{AtomicU64, Ordering};

use clap::{Args, Subcommand};

use self::audit::AuditArguments;
use self::goal::GoalOptions;
use self::multi::ByMetric;
use self::options::{ConventionOptions, Metric, SearchOptions, SolveOptions, TilesOptions};
use self::tables::TablesCommand;
use super::console::{Console, Failure};
use super::family::{TerminalFamily, TerminalGame};
use super::lesson;
use super::new::{self, SeriesArguments};
use super::panels::{self, Panel};
use crate::base::error::{Error, ErrorCode};
use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::base::text::listing;
use crate::report::Record;
use crate::search::{JobError, Meter, Outcome};
use crate::solver::{Reading, Solver};
use crate::tiles::{self, Board, Generator, Goal, MultiPuzzle, Notation, Puzzle, ReadOptions};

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

pub(super) fn run(command: TilesCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        TilesCommand::Puzzle(command) => match *command {
            ByMetric::Single(command) => command.run(console),
            ByMetric::Multi(command) => command.run(console),
        },
        TilesCommand::Audit(arguments) => audit::run(&arguments, console),
        TilesCommand::Tables(command) => tables::run(&command, console),
        TilesCommand::New(arguments) => generate(&arguments, console),
    }
}

fn generate(
    NewArguments { target, metric, series }: &NewArguments,
    console: &Console,
) -> Result<u8, Failure> {
    let goal = target.board()?;
    let mut generator = Generator::new(goal.clone(), series.selection.seed());
    if *metric == Some(Metric::Multi) {
        return new::print_series(series, None, console, |solver| {
            let start = match series.distance {
                Some(distance) => generator.at_multi_distance(distance, solver)?,
                None => generator.shuffled(),
            };
            Ok(MultiPuzzle::new(Puzzle::new(start, goal.clone())?))
        });
    }
    let population = series.selection.is_choosy().then(|| generator.population(series.distance)).flatten();
    new::print_series(series, population, console, |solver| {
        let start = match series.distance {
            Some(distance) => generator.at_distance(distance, solver)?,
            None => generator.shuffled(),
        };
        Ok(Puzzle::new(start, goal.clone())?)
    })
}

impl TerminalFamily for Puzzle {
    type Options = TilesOptions;
    type SolveOptions = SolveOptions;
    type SearchOptions = SearchOptions;
    type ConventionOptions = ConventionOptions;

    const COMMENT: Option<u8> = Some(b'#');

    fn read_options(
        TilesOptions { target, notation, format, .. }: &TilesOptions,
    ) -> Result<ReadOptions, Failure> {
        Ok(ReadOptions {
            goal: target.text()?,
            size: target.size,
            notation: *notation,
            format: *format,
            encoding: None,
        })
    }

    fn lines_spanned(line: &str, is_first: bool, options: &ReadOptions) -> usize {
        options.size.map_or(1, |size| tiles::lines_spanned(line, is_first, size))
    }

    fn read_line(line: &str, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read_line(line, options)
    }

    fn check_options(options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        tiles::check_heuristic(&solver.settings)?;
        match options.goal.as_deref().map(|goal| tiles::read_goal(goal, None)) {
            // A flat list may yet get its size from the start.
            Some(Err(error)) if error.code() != ErrorCode::NeedsSize => Err(error),
            _ => Ok(()),
        }
    }

    fn solve(&self, options: &SolveOptions, solver: &Solver) -> Result<Outcome<Direction>, Error> {
        match &options.checkpoint {
            Some(path) => checkpoint::solve(self, solver, path),
            None => solver.solve(self),
        }
    }

    fn supplement(&self, moves: Option<&[Direction]>, options: &SolveOptions, record: &mut Record) {
        record.compact = moves.filter(|_| options.compact).map(|moves| self.write_compact(moves));
    }

    fn specimen(options: &ReadOptions) -> Result<String, Error> {
        Ok(tiles::read_goal(options.goal.as_deref().unwrap_or(Goal::Ordered.name()), options.size)?.write())
    }

    /// Mentions the large tables, once, when this run has done about as much work as building them takes.
    fn tip(&self, outcome: &Outcome<Direction>, solver: &Solver) -> Option<Message> {
        const WORTHWHILE_NODES: u64 = 200_000_000;
        static NODES: AtomicU64 = AtomicU64::new(0);
        let has_larger_tables = outcome.heuristic == "pattern-database:7-6-2";
        if !has_larger_tables || tiles::chosen_tables(&solver.settings).is_some() {
            return None;
        }
        let nodes = outcome.stats.generated;
        let before = NODES.fetch_add(nodes, Ordering::Relaxed);
        (before..before + nodes)
            .contains(&WORTHWHILE_NODES)
            .then(|| message!("tables.suggestion", goal = self.goal()))
    }

    fn is_explained(options: &SolveOptions) -> bool {
        options.player.explain
    }

    fn check_saving(options: &SolveOptions) -> Result<(), Error> {
        lesson::check_animation(options.player.output.as_deref())
    }

    fn save(&self, moves: &[Direction], options: &SolveOptions, meter: &Meter) -> Result<(), JobError> {
        lesson::save_animation(self, moves, options.player.output.as_deref(), meter)
    }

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
            Notation::Blank => "tiles.legend-blank",
            Notation::Tile => "tiles.legend-tile",
            Notation::Number => "tiles.legend-number",
        })
    }

    fn draw_solution(&self, moves: &[Direction], in_full: bool, console: &Console) -> String {
        self.draw_boards(moves, in_full, console)
    }
}

impl TerminalGame for Puzzle {
    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        // A spreadsheet takes 023184765 for a number: it drops the 0, and may write 2.3184765E+07.
        let digits = |cell: &str| match cell.parse::<f64>() {
            Ok(number)
                if cell.contains('.')
                    && (1e7..1e9).contains(&number)
                    && number.fract() == 0.0
                    && cell.len() > 9 =>
            {
                number.to_string()
            }
            _ => cell.to_owned(),
        };
        let has_lost_zero =
            |cell: &str| digits(cell).len() == 8 && ('1'..='8').all(|tile| digits(cell).contains(tile));
        let whole =
            |cell: &str| if has_lost_zero(cell) { format!("0{}", digits(cell)) } else { digits(cell) };
        options.goal = goal.map(whole).or(options.goal);
        let mut reading = match start {
            Some(start) => Self::read_line(&whole(start), &options),
            None => Self::read(shared.unwrap_or_default(), &options),
        }?;
        reading
            .notes
            .extend(start.into_iter().chain(goal).any(has_lost_zero).then(|| message!("marks.lost-zero")));
        Ok(reading)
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
