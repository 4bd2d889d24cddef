//! The commands that every family has.

use clap::Subcommand;

use super::check::{self, CheckArguments};
use super::compare::{self, CompareArguments};
use super::console::{Console, Failure};
use super::family::{TerminalFamily, TerminalGame};
use super::solve::{self, SolveArguments};
use super::trace::{self, TraceArguments};

/// For a family that can be played. One that cannot lists `Solve` and `Lab` itself.
#[derive(Subcommand)]
pub(super) enum PuzzleCommand<F: TerminalGame> {
    Solve(SolveArguments<F>),
    Check(CheckArguments<F>),
    #[command(flatten)]
    Lab(LabCommand<F>),
}

#[derive(Subcommand)]
pub(super) enum LabCommand<F: TerminalFamily> {
    Trace(TraceArguments<F>),
    Compare(CompareArguments<F>),
}

impl<F: TerminalGame> PuzzleCommand<F> {
    pub fn run(&self, console: &Console) -> Result<u8, Failure> {
        match self {
            Self::Solve(arguments) => solve::run(arguments, console),
            Self::Check(arguments) => check::run(arguments, console),
            Self::Lab(command) => command.run(console),
        }
    }
}

impl<F: TerminalFamily> LabCommand<F> {
    pub fn run(&self, console: &Console) -> Result<u8, Failure> {
        match self {
            Self::Trace(arguments) => trace::run(arguments, console),
            Self::Compare(arguments) => compare::run(arguments, console),
        }
    }
}
