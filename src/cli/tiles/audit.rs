//! `tiles audit`: tries a heuristic on every board.

use std::path::PathBuf;

use clap::Args;

use super::goal::GoalOptions;
use crate::cli::args::LimitArguments;
use crate::cli::console::{Console, Failure};
use crate::cli::documents;
use crate::lab::Lab;
use crate::tiles::Puzzle;

#[derive(Args)]
pub(in crate::cli) struct AuditArguments {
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

pub(super) fn run(arguments: &AuditArguments, console: &Console) -> Result<u8, Failure> {
    let solver =
        arguments.limits.solver(console)?.heuristic(&arguments.heuristic).count_blank(arguments.count_blank);
    let goal = arguments.target.board()?;
    console.catch_signals();
    let audit = Lab::new(&Puzzle::new(goal.clone(), goal)?, &solver).audit()?;
    documents::show_audit(audit, arguments.report.as_deref(), console)
}
