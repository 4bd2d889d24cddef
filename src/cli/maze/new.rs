//! `maze new`.

use std::path::PathBuf;

use clap::Args;

use super::picture::{picture_ending, save_picture};
use crate::base::geometry::Size;
use crate::cli::args::LimitArguments;
use crate::cli::console::{Console, Failure, json_line};
use crate::cli::new;
use crate::maze::Generator;
use crate::search::{Limit, Meter};
use crate::solver::Family;

/// They fill a terminal of the usual size.
const USUAL_ROOMS: Size = Size::new(15, 10);

#[derive(Args)]
pub(in crate::cli) struct NewArguments {
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "NAME")]
    generator: Option<Generator>,
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true)]
    loops: Option<f64>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn generate(arguments: &NewArguments, console: &Console) -> Result<u8, Failure> {
    let solver = arguments.limits.solver(console)?;
    arguments.output.as_deref().map(picture_ending).transpose()?;
    console.catch_signals();
    let meter = Meter::start(&solver.settings.limits);
    let seed = arguments.seed.unwrap_or_else(new::fresh_seed);
    let rooms = arguments.size.unwrap_or(USUAL_ROOMS);
    let loops = arguments.loops.unwrap_or(0.0);
    let maze = arguments.generator.unwrap_or_default().maze(rooms, loops, seed, &solver.settings.limits)?;
    if let Some(path) = &arguments.output {
        save_picture(&maze, &[], path, &meter)?;
    }
    if console.json {
        console.write(json_line(&serde_json::json!({
            "maze": maze.to_string(),
            "start": maze.write_start(),
            "goal": maze.write_goal(),
            "seed": seed,
        })))?;
    } else {
        for y in 0..maze.size().height {
            if console.cancel.is_cancelled() {
                return Err(Limit::Cancelled.into());
            }
            console.write(maze.write_row(y) + "\n")?;
        }
    }
    Ok(0)
}
