//! `--metric multi` in a terminal.

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};

use super::options::{ConventionOptions, Metric, SearchOptions, SolveOptions, TilesOptions};
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::cli::console::{Console, Failure};
use crate::cli::family::{TerminalFamily, TerminalGame};
use crate::cli::lesson;
use crate::cli::puzzle_command::PuzzleCommand;
use crate::report::Record;
use crate::search::{JobError, Meter};
use crate::solver::{Reading, Solver};
use crate::tiles::{self, Board, MultiPuzzle, Push, Puzzle, ReadOptions};

/// The commands on one board. Each metric has a type of puzzle, and the two take the same arguments.
pub(in crate::cli) enum ByMetric {
    Single(PuzzleCommand<Puzzle>),
    Multi(PuzzleCommand<MultiPuzzle>),
}

impl FromArgMatches for ByMetric {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        match matches.subcommand().and_then(|(_, arguments)| arguments.get_one("metric")) {
            Some(Metric::Multi) => PuzzleCommand::from_arg_matches(matches).map(Self::Multi),
            _ => PuzzleCommand::from_arg_matches(matches).map(Self::Single),
        }
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|command| *self = command)
    }
}

impl Subcommand for ByMetric {
    fn augment_subcommands(command: Command) -> Command {
        PuzzleCommand::<Puzzle>::augment_subcommands(command)
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        PuzzleCommand::<Puzzle>::augment_subcommands_for_update(command)
    }

    fn has_subcommand(name: &str) -> bool {
        PuzzleCommand::<Puzzle>::has_subcommand(name)
    }
}

impl TerminalFamily for MultiPuzzle {
    type Options = TilesOptions;
    type SolveOptions = SolveOptions;
    type SearchOptions = SearchOptions;
    type ConventionOptions = ConventionOptions;

    const COMMENT: Option<u8> = Puzzle::COMMENT;

    fn read_options(options: &TilesOptions) -> Result<ReadOptions, Failure> {
        Puzzle::read_options(options)
    }

    fn lines_spanned(line: &str, is_first: bool, options: &ReadOptions) -> usize {
        Puzzle::lines_spanned(line, is_first, options)
    }

    fn read_line(line: &str, options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Puzzle::read_line(line, options).map(Self::of_reading)
    }

    fn check_options(options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        tiles::check_multi_heuristic(&solver.settings)?;
        if tiles::chosen_tables(&solver.settings).is_some() {
            return Err(error!(Unsupported, "tiles.single-only", option = "--tables"));
        }
        Puzzle::check_options(options, solver)
    }

    fn check_saving(options: &SolveOptions) -> Result<(), Error> {
        match options.checkpoint {
            Some(_) => Err(error!(Unsupported, "tiles.single-only", option = "--checkpoint")),
            None => lesson::check_animation(options.player.output.as_deref()),
        }
    }

    fn supplement(&self, moves: Option<&[Push]>, options: &SolveOptions, record: &mut Record) {
        record.compact = moves.filter(|_| options.compact).map(|moves| self.write_compact(moves));
    }

    fn is_explained(options: &SolveOptions) -> bool {
        options.player.explain
    }

    fn save(&self, moves: &[Push], options: &SolveOptions, meter: &Meter) -> Result<(), JobError> {
        lesson::save_animation(self, moves, options.player.output.as_deref(), meter)
    }

    fn introduce(&self, console: &Console) -> String {
        self.single().introduce(console) + &console.line(&message!("tiles.counting-multi"))
    }

    fn explain(&self, positions: u64) -> Vec<Message> {
        self.single().explain(positions)
    }

    fn legend(&self) -> Message {
        self.single().legend()
    }

    fn draw_solution(&self, moves: &[Push], in_full: bool, console: &Console) -> String {
        self.draw_boards(moves, in_full, console)
    }
}

impl TerminalGame for MultiPuzzle {
    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        Puzzle::read_assigned(shared, start, goal, options).map(Self::of_reading)
    }

    fn draw(&self, board: &Board, last: Option<&Push>) -> Vec<String> {
        self.single().draw(board, last.map(|push| &push.direction))
    }
}
