//! `tiles tables`: builds, lists and removes pattern databases.

use clap::{Args, Subcommand};
use huarong::tiles::{TableSet, stored_tables};
use huarong::wording::{error, message, printable};
use huarong::{Cache, Message, Size, Solver, TableInfo};
use serde_json::json;

use super::options::GoalOptions;
use crate::cli::args::LimitArguments;
use crate::cli::console::{Console, Failure, json_line};

/// Measured on one core of a 2022 server, and only meant to tell seconds from minutes.
const BYTES_BUILT_PER_SECOND: u64 = 15 << 20;
/// While a table is built, the search's own bit sets take this many times its size.
const WORKING_COPIES: u64 = 3;

#[derive(Subcommand)]
pub(in crate::cli) enum TablesCommand {
    Build(BuildArguments),
    List(TargetArguments),
    Remove(TargetArguments),
}

#[derive(Args)]
pub(in crate::cli) struct TargetArguments {
    #[command(flatten)]
    target: GoalOptions,
}

#[derive(Args)]
pub(in crate::cli) struct BuildArguments {
    #[command(flatten)]
    target: GoalOptions,
    #[command(flatten)]
    limits: LimitArguments,
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / f64::from(1 << 20))
}

fn table_set(target: &GoalOptions) -> Result<TableSet, Failure> {
    Ok(TableSet::new(&target.board_or(Size::new(4, 4))?)?)
}

/// The stored tables of a size and goal, or all of them if neither is named.
fn stored(target: &GoalOptions, solver: &Solver) -> Result<Vec<TableInfo>, Failure> {
    Ok(if target.is_given() { table_set(target)?.stored(solver)? } else { stored_tables(solver.get_cache()) })
}

/// `summary` is the key of the closing sentence.
fn print(
    tables: &[TableInfo],
    summary: &'static str,
    cache: &Cache,
    console: &Console,
) -> Result<u8, Failure> {
    let folder = cache.folder().map(|folder| folder.display().to_string()).unwrap_or_default();
    for TableInfo { name, bytes, .. } in tables {
        if console.json {
            console.write(json_line(&json!({"name": name, "bytes": bytes, "folder": folder})))?;
        } else {
            console.write(format!("{:>8} MB  {}\n", megabytes(*bytes), printable(name)))?;
        }
    }
    if !console.json {
        let total = megabytes(tables.iter().map(|table| table.bytes).sum());
        console.write(console.line(&message!(
            summary,
            count = tables.len(),
            megabytes = total,
            folder = folder
        )))?;
    }
    Ok(0)
}

/// What it will take to build these tables, if there are any.
fn forecast(missing: &[TableInfo], threads: usize) -> Option<Message> {
    let largest = missing.iter().map(|table| table.bytes).max()?;
    let total: u64 = missing.iter().map(|table| table.bytes).sum();
    let seconds = (total / BYTES_BUILT_PER_SECOND).div_ceil(threads as u64).max(1);
    let memory = megabytes(total + WORKING_COPIES * largest);
    Some(message!("tables.cost", disk = megabytes(total), memory = memory, seconds = seconds))
}

fn build(BuildArguments { target, limits }: &BuildArguments, console: &Console) -> Result<u8, Failure> {
    let job = limits.job(console)?;
    let solver = job.solver();
    let cache = solver.get_cache();
    let set = table_set(target)?;
    let mut missing = set.tables(solver)?;
    missing.retain(|table| !cache.holds(table));
    if let Some(forecast) = forecast(&missing, job.limits().thread_count()) {
        console.remark(&forecast);
    }
    console.catch_signals();
    let tables = set.build(solver)?;
    if cache.folder().is_none() {
        return Err(error!(Io, "tables.unsaved", folder = "").into());
    }
    print(&tables, "tables.built", cache, console)
}

pub(super) fn run(command: &TablesCommand, console: &Console) -> Result<u8, Failure> {
    let solver = Solver::new();
    let cache = solver.get_cache();
    match command {
        TablesCommand::Build(arguments) => build(arguments, console),
        TablesCommand::List(TargetArguments { target }) => {
            print(&stored(target, &solver)?, "tables.listed", cache, console)
        }
        TablesCommand::Remove(TargetArguments { target }) => {
            let tables = stored(target, &solver)?;
            for table in &tables {
                cache.remove(table)?;
            }
            print(&tables, "tables.removed", cache, console)
        }
    }
}
