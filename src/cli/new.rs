//! `new`: seeded puzzles, one a line.

use std::sync::OnceLock;

use clap::Args;

use super::args::LimitArguments;
use super::console::{Console, Failure, json_line};
use crate::search::{JobError, Limit};
use crate::solver::{Solvable, Solver};

#[derive(Args)]
pub(super) struct SeriesArguments {
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1, hide_default_value = true)]
    count: u64,
    #[arg(long, value_name = "D")]
    pub distance: Option<usize>,
    #[command(flatten)]
    limits: LimitArguments,
}

/// This run's seed for a user who gave none. It is small enough for JSON readers to keep whole.
pub(super) fn fresh_seed() -> u64 {
    static SEED: OnceLock<u32> = OnceLock::new();
    u64::from(*SEED.get_or_init(|| getrandom::u32().unwrap_or_else(|_| std::process::id())))
}

impl SeriesArguments {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

pub(super) fn print_series<F: Solvable>(
    series: &SeriesArguments,
    console: &Console,
    mut draw: impl FnMut(&Solver) -> Result<F, JobError>,
) -> Result<u8, Failure> {
    let solver = series.limits.solver(console)?;
    console.catch_signals();
    for _ in 0..series.count {
        if console.cancel.is_cancelled() {
            return Err(Limit::Cancelled.into());
        }
        let puzzle = draw(&solver)?;
        let start = puzzle.write_start();
        if console.json {
            console.write(json_line(
                &serde_json::json!({"start": start, "goal": puzzle.write_goal(), "seed": series.seed()}),
            ))?;
        } else {
            console.write(start + "\n")?;
        }
        if series.distance.is_some() {
            console.flush()?;
        }
    }
    Ok(0)
}
