//! Tiles in a terminal.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::args::{LimitArguments, NoOptions, PuzzleCommand};
use super::console::{Console, Failure, json_line};
use super::new::{self, SeriesArguments};
use super::panels::{self, Panel};
use super::tables::{self, TablesCommand};
use super::{Shown, compare, run_family, source};
use crate::api::{Method, Report};
use crate::base::error::{Error, ErrorCode};
use crate::base::geometry::{Direction, Size};
use crate::base::message::{Message, message};
use crate::base::text::listing;
use crate::lab::Audit;
use crate::solver::Solver;
use crate::tiles::{self, Board, Generator, Goal, Notation, Puzzle, Setup};

#[derive(Subcommand)]
pub(super) enum TilesCommand {
    #[command(flatten)]
    Puzzle(PuzzleCommand<TilesOptions>),
    New(NewArguments),
    Audit(AuditArguments),
    #[command(subcommand)]
    Tables(TablesCommand),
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

#[derive(Args)]
pub(super) struct GoalOptions {
    #[arg(long, value_name = "GOAL")]
    goal: Option<OsString>,
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
}

#[derive(Args)]
pub(super) struct TilesOptions {
    #[command(flatten)]
    target: GoalOptions,
    #[arg(long, value_name = "blank|tile|number")]
    notation: Option<Notation>,
}

#[derive(Args)]
pub(super) struct NewArguments {
    #[command(flatten)]
    target: GoalOptions,
    #[command(flatten)]
    series: SeriesArguments,
}

impl GoalOptions {
    fn text(&self) -> Result<Option<String>, Error> {
        self.goal.as_deref().map(source::option_text).transpose()
    }

    pub fn is_given(&self) -> bool {
        self.goal.is_some() || self.size.is_some()
    }

    /// The goal, at the `usual` size if nothing tells another.
    pub fn board_or(&self, usual: Size) -> Result<Board, Error> {
        let text = self.text()?.unwrap_or_else(|| Goal::Ordered.name().to_owned());
        tiles::read_goal(&text, self.size.or(text.parse::<Goal>().is_ok().then_some(usual)))
    }

    fn board(&self) -> Result<Board, Error> {
        self.board_or(Size::new(3, 3))
    }
}

pub(super) fn run(command: TilesCommand, console: &Console) -> Result<u8, Failure> {
    match command {
        TilesCommand::Puzzle(command) => run_family::<Puzzle>(command, console),
        TilesCommand::Audit(arguments) => audit(arguments, console),
        TilesCommand::Tables(command) => tables::run(&command, console),
        TilesCommand::New(arguments) => generate(&arguments, console),
    }
}

fn generate(NewArguments { target, series }: &NewArguments, console: &Console) -> Result<u8, Failure> {
    let goal = target.board()?;
    let mut generator = Generator::new(goal.clone(), series.seed());
    new::print_series(series, console, |solver| {
        let start = match series.distance {
            Some(distance) => generator.at_distance(distance, solver)?,
            None => generator.shuffled(),
        };
        Ok(Puzzle::new(start, goal.clone())?)
    })
}

fn audit(
    AuditArguments { heuristic, target, count_blank, report, limits }: AuditArguments,
    console: &Console,
) -> Result<u8, Failure> {
    let method = Method { heuristic: Some(heuristic), count_blank: Some(count_blank), ..Method::default() };
    let (solver, goal) = (limits.solver(method, console)?, target.board()?);
    console.catch_signals();
    let audit = Audit::of(&Puzzle::new(goal.clone(), goal)?, &solver)?;
    let document = audit.document(console.language);
    report.iter().try_for_each(|path| compare::save(path, &document, console))?;
    console.write(if console.json {
        json_line(&audit)
    } else {
        compare::plain_text(&document).into_bytes()
    })?;
    Ok(0)
}

impl Shown for Puzzle {
    type Options = TilesOptions;
    type SolveOptions = NoOptions;
    const COMMENT: Option<u8> = Some(b'#');

    fn setup(options: &TilesOptions) -> Result<Setup, Failure> {
        Ok(Setup { goal: options.target.text()?, size: options.target.size, notation: options.notation })
    }

    fn check_options(setup: &Setup, solver: &Solver) -> Result<(), Error> {
        tiles::check_heuristic(solver)?;
        match setup.goal.as_deref().map(|goal| tiles::read_goal(goal, None)) {
            // A flat list may yet get its size from the start.
            Some(Err(error)) if error.code() != ErrorCode::NeedsSize => Err(error),
            _ => Ok(()),
        }
    }

    fn work_for_large_tables(report: &Report) -> u64 {
        let has_larger = report.heuristic.as_deref() == Some("pattern-database:7-6-2");
        report.stats.filter(|_| has_larger).map_or(0, |stats| stats.generated)
    }

    fn specimen(setup: &Setup) -> Result<String, Error> {
        Ok(tiles::read_goal(setup.goal.as_deref().unwrap_or(Goal::Ordered.name()), setup.size)?.write())
    }

    fn introduce(&self, console: &Console) -> String {
        let (start, goal) = (self.start(), self.goal());
        let goal_title =
            Goal::of(goal).map_or(message!("text.goal"), |name| message!("text.named-goal", name = name));
        let panel =
            |title: Message, board| Panel { title: console.say(&title), rows: self.draw(board, None) };
        let boards = panels::side_by_side(
            [panel(message!("text.start"), start), panel(goal_title, goal)],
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

    fn draw(&self, board: &Board, last: Option<&Direction>) -> Vec<String> {
        let (size, digits) = (board.size(), (board.tiles().len() - 1).to_string().len());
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
