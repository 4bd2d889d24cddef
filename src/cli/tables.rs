//! `tiles tables`: builds, lists and removes pattern databases.

use clap::{Args, Subcommand};
use serde_json::json;

use super::args::LimitArguments;
use super::console::{Console, Failure, json_line};
use super::tiles::GoalOptions;
use crate::api::Method;
use crate::base::error::refuse;
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::printable;
use crate::solver::Solver;
use crate::tiles::TableSet;

/// Measured on one core of a 2022 server, and only meant to tell seconds from minutes.
const BYTES_BUILT_A_SECOND: u64 = 15 << 20;

#[derive(Subcommand)]
pub(super) enum TablesCommand {
    Build(BuildArguments),
    List(GoalOptions),
    Remove(GoalOptions),
}

#[derive(Args)]
pub(super) struct BuildArguments {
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
fn stored(target: &GoalOptions, solver: &Solver) -> Result<Vec<(String, u64)>, Failure> {
    let wanted =
        target.is_given().then(|| Ok::<_, Failure>(table_set(target)?.files(true, solver)?)).transpose()?;
    let is_wanted = |(name, _): &(String, u64)| {
        wanted.as_ref().is_none_or(|wanted| wanted.iter().any(|(own, _)| own == name))
    };
    Ok(solver.cache.stored().into_iter().filter(is_wanted).collect())
}

fn print(
    tables: &[(String, u64)],
    summary: Message,
    solver: &Solver,
    console: &Console,
) -> Result<u8, Failure> {
    let folder = solver.cache.folder().map(|folder| folder.display().to_string()).unwrap_or_default();
    for (name, bytes) in tables {
        let line = || format!("{:>8} MB  {}\n", megabytes(*bytes), printable(name)).into_bytes();
        console.write(if console.json {
            json_line(&json!({"name": name, "bytes": bytes, "folder": folder}))
        } else {
            line()
        })?;
    }
    if !console.json {
        let total = megabytes(tables.iter().map(|(_, bytes)| bytes).sum());
        console.write(
            console
                .say(&summary.with("count", &tables.len()).with("megabytes", &total).with("folder", &folder))
                + "\n",
        )?;
    }
    Ok(0)
}

fn build(BuildArguments { target, limits }: &BuildArguments, console: &Console) -> Result<u8, Failure> {
    let (solver, set) = (limits.solver(Method::default(), console)?, table_set(target)?);
    let files = set.files(false, &solver)?;
    let missing: Vec<u64> =
        files.iter().filter(|(name, _)| !solver.cache.has(name)).map(|&(_, bytes)| bytes).collect();
    if let Some(largest) = missing.iter().max() {
        let total: u64 = missing.iter().sum();
        let seconds = (total / BYTES_BUILT_A_SECOND).div_ceil(solver.limits.cores.total as u64).max(1);
        console.remark(&message!(
            "tables.cost",
            disk = megabytes(total),
            memory = megabytes(total + 3 * largest),
            seconds = seconds
        ));
    }
    console.catch_signals();
    set.build(&solver)?;
    if !files.iter().all(|(name, _)| solver.cache.has(name)) {
        return Err(refuse!(
            Io,
            "tables.unsaved",
            folder = solver.cache.folder().unwrap_or("".as_ref()).display()
        )
        .into());
    }
    print(&files, message!("tables.built"), &solver, console)
}

pub(super) fn run(command: &TablesCommand, console: &Console) -> Result<u8, Failure> {
    let solver = Solver::new();
    match command {
        TablesCommand::Build(arguments) => build(arguments, console),
        TablesCommand::List(target) => {
            print(&stored(target, &solver)?, message!("tables.listed"), &solver, console)
        }
        TablesCommand::Remove(target) => {
            let tables = stored(target, &solver)?;
            for (name, _) in &tables {
                solver
                    .cache
                    .remove(name)
                    .map_err(|cause| refuse!(Io, "io.write", path = name, cause = cause))?;
            }
            print(&tables, message!("tables.removed"), &solver, console)
        }
    }
}
