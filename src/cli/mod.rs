//! The command line: arguments to requests, and reports to text or JSON.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod args;
mod batch;
mod blocks;
mod check;
mod compare;
mod console;
mod help;
mod lines;
mod maze;
mod new;
mod panels;
mod progress;
mod reference;
mod serve;
mod sink;
mod solve;
mod source;
mod tables;
mod tiles;
mod trace;

use std::path::Path;
use std::process::ExitCode;

use self::args::{Command, PuzzleCommand};
use self::console::{Console, Failure};
use self::panels::Panel;
use crate::api::{Report, Reported};
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::solver::Solver;

/// How a family appears in a terminal.
trait Shown: Reported {
    /// The family's own options.
    type Options: clap::Args + Sync;
    /// Those that only `solve` takes.
    type SolveOptions: clap::Args + Sync;
    /// What starts a comment line in a batch.
    const COMMENT: Option<u8> = None;

    fn setup(options: &Self::Options) -> Result<Self::Setup, Failure>;

    /// Refuses options that would fail on every puzzle, so that a batch says so once.
    fn check_options(setup: &Self::Setup, solver: &Solver) -> Result<(), Error>;

    /// A file of queries to answer on the one puzzle, a line each, if the options name one.
    fn queries<'a>(_options: &'a Self::SolveOptions, _setup: &mut Self::Setup) -> Option<&'a Path> {
        None
    }

    /// The puzzle that a line of that file asks about.
    fn query(&self, _line: &[u8]) -> Result<Self, Error> {
        Ok(self.clone())
    }

    /// The nodes of a search that larger tables would have made faster.
    fn work_for_large_tables(_report: &Report) -> u64 {
        0
    }

    /// The text of some puzzle that fits the setup, for a command that needs only its kind.
    fn specimen(_setup: &Self::Setup) -> Result<String, Error> {
        Err(refuse!(Unsupported, "lab.no-samples"))
    }

    /// Writes the files that the options ask for.
    fn save(&self, _moves: &[Self::Move], _options: &Self::SolveOptions) -> Result<(), Error> {
        Ok(())
    }

    /// Draws the start and the goal, and says what can be told without searching.
    fn introduce(&self, console: &Console) -> String;

    /// Explains an unsolvable puzzle, after `positions` were tried.
    fn explain(&self, positions: u64) -> Vec<Message>;

    /// Says what the written moves mean.
    fn legend(&self) -> Message;

    /// Draws a position, marking the move that led to it.
    fn draw(&self, state: &Self::State, last: Option<&Self::Move>) -> Vec<String>;

    /// Draws the way to the goal, if it is short or `in_full`.
    fn draw_solution(&self, moves: &[Self::Move], in_full: bool, console: &Console) -> String {
        const MOST_LINES: usize = 120;
        let (mut state, written) = (self.initial(), self.write_steps(moves));
        let first = Panel { title: console.say(&Message::new("text.start")), rows: self.draw(&state, None) };
        if !in_full && first.lines_for(moves.len() + 1, console.width) > MOST_LINES {
            return console.say(&Message::new("text.boards-on-request")) + "\n";
        }
        let later = moves.iter().zip(written).zip(1..).map(|((step, written), number)| {
            self.play(&mut state, step);
            Panel { title: format!("{number}. {written}"), rows: self.draw(&state, Some(step)) }
        });
        panels::side_by_side(std::iter::once(first).chain(later), console.width)
    }
}

fn run_family<P: Shown>(
    command: PuzzleCommand<P::Options, P::SolveOptions>,
    console: &Console,
) -> Result<u8, Failure> {
    match command {
        PuzzleCommand::Solve(arguments) => solve::run::<P>(&arguments, console),
        PuzzleCommand::Trace(arguments) => trace::run::<P>(&arguments, console),
        PuzzleCommand::Compare(arguments) => compare::run::<P>(&arguments, console),
        PuzzleCommand::Check(arguments) => check::run::<P>(&arguments, console),
    }
}

fn run(console: &Console) -> Result<u8, Failure> {
    match help::parse(console)? {
        Some(Command::Tiles(command)) => tiles::run(command, console),
        Some(Command::Blocks(command)) => blocks::run(command, console),
        Some(Command::Maze(command)) => maze::run(command, console),
        Some(Command::Serve(arguments)) => serve::run(&arguments, console),
        Some(Command::Completions { shell }) => reference::completions(shell, console),
        Some(Command::Man) => reference::man(console),
        None => Ok(0),
    }
}

/// Runs the command line on this process's arguments.
pub fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::return_freed_memory();
    let console = Console::from_environment();
    let result = run(&console);
    ExitCode::from(console.finish(result))
}
