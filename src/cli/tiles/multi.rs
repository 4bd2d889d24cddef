//! `--metric multi` in a terminal.

use clap::{ArgMatches, Command, FromArgMatches, Subcommand};
use huarong::report::Record;
use huarong::search::Limits;
use huarong::tiles::{Board, Metric, MultiPuzzle, Push, Puzzle, ReadOptions};
use huarong::wording::{error, message};
use huarong::{Error, JobError, Message};

use super::options::{ConventionOptions, SearchOptions, SolveOptions, TilesOptions};
use crate::cli::console::{Console, Failure};
use crate::cli::family::{Supplement, TerminalDrawing, TerminalInput, TerminalSolving};
use crate::cli::lesson;
use crate::cli::puzzle_command::PuzzleCommand;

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

impl TerminalInput for MultiPuzzle {
    type Options = TilesOptions;

    const COMMENT: Option<u8> = Puzzle::COMMENT;

    fn read_options(options: &TilesOptions) -> Result<ReadOptions, Failure> {
        Puzzle::read_options(options)
    }

    fn lines_spanned(line: &str, is_first: bool, options: &ReadOptions) -> usize {
        Puzzle::lines_spanned(line, is_first, options)
    }
}

impl TerminalSolving for MultiPuzzle {
    type SolveOptions = SolveOptions;
    type SearchOptions = SearchOptions;
    type ConventionOptions = ConventionOptions;

    fn check_outputs(options: &SolveOptions) -> Result<(), Error> {
        match options.checkpoint {
            Some(_) => Err(error!(Unsupported, "tiles.single-only", option = "--checkpoint")),
            None => lesson::check_animation(options.player.output.as_deref()),
        }
    }

    fn supplement(
        &self,
        moves: Option<&[Push]>,
        asked: &Supplement<SolveOptions>,
        record: &mut Record,
    ) -> Result<(), Error> {
        record.compact = moves.filter(|_| asked.options.compact).map(|moves| self.write_compact(moves));
        Ok(())
    }

    fn is_explained(options: &SolveOptions) -> bool {
        options.player.explain
    }

    fn save(&self, moves: &[Push], options: &SolveOptions, limits: &Limits) -> Result<(), JobError> {
        lesson::save_animation(self, moves, options.player.output.as_deref(), limits)
    }
}

impl TerminalDrawing for MultiPuzzle {
    fn introduce(&self, console: &Console) -> String {
        self.single().introduce(console) + &console.line(&message!("tiles.counting-multi"))
    }

    fn explain(&self, positions: u64) -> Vec<Message> {
        self.single().explain(positions)
    }

    fn legend(&self) -> Message {
        self.single().legend()
    }

    fn draw(&self, board: &Board, last: Option<&Push>) -> Vec<String> {
        self.single().draw(board, last.map(|push| &push.direction))
    }
}
