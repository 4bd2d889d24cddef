//! The commands that every family has.

use clap::Subcommand;

use super::check::{self, CheckArguments};
use super::compare::{self, CompareArguments};
use super::console::{Console, Failure};
use super::family::TerminalFamily;
use super::grade::{self, GradeArguments};
use super::solve::{self, SolveArguments};
use super::trace::{self, TraceArguments};

#[derive(Subcommand)]
pub(super) enum PuzzleCommand<F: TerminalFamily> {
    Solve(SolveArguments<F>),
    Check(CheckArguments<F>),
    Trace(TraceArguments<F>),
    Compare(CompareArguments<F>),
    Grade(GradeArguments<F>),
}

impl<F: TerminalFamily> PuzzleCommand<F> {
    pub fn run(&self, console: &Console) -> Result<u8, Failure> {
        match self {
            Self::Solve(arguments) => solve::run(arguments, console),
            Self::Check(arguments) => check::run(arguments, console),
            Self::Trace(arguments) => trace::run(arguments, console),
            Self::Compare(arguments) => compare::run(arguments, console),
            Self::Grade(arguments) => grade::run(arguments, console),
        }
    }
}
