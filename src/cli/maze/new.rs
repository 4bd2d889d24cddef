//! `maze new`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;

use clap::Args;

use super::picture::{picture_ending, save_picture};
use crate::base::error::error;
use crate::base::geometry::Size;
use crate::cli::console::{Console, Failure, json_line};
use crate::cli::new::SelectionArguments;
use crate::maze::{Difficulty, Generator, Puzzle};
use crate::search::{Limit, Meter};
use crate::solver::{Notate, Solver};

/// They fill a terminal of the usual size.
const DEFAULT_ROOMS: Size = Size::new(15, 10);

#[derive(Args)]
pub(in crate::cli) struct NewArguments {
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    #[arg(long, value_name = "easy|medium|hard|expert")]
    difficulty: Option<Difficulty>,
    #[arg(long, value_name = "NAME")]
    generator: Option<Generator>,
    #[arg(long, value_name = "FRACTION", allow_negative_numbers = true)]
    loops: Option<f64>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    selection: SelectionArguments,
}

fn print(maze: &Puzzle, seed: u64, console: &Console) -> Result<(), Failure> {
    if console.json {
        let (start, goal) = (maze.format_start(), maze.format_goal());
        let record =
            serde_json::json!({"maze": maze.to_string(), "start": start, "goal": goal, "seed": seed});
        return Ok(console.write(json_line(&record))?);
    }
    for y in 0..maze.size().height {
        if console.cancel.is_cancelled() {
            return Err(Limit::Cancelled.into());
        }
        console.write(maze.write_row(y) + "\n")?;
    }
    Ok(())
}

/// Each maze after the first takes the next seed, so that any of them can be made again alone.
pub(super) fn generate(arguments: &NewArguments, console: &Console) -> Result<u8, Failure> {
    let NewArguments { output, selection, .. } = arguments;
    output.as_deref().map(picture_ending).transpose()?;
    if output.is_some() && selection.count > 1 {
        return Err(error!(BadOption, "usage.conflict", option = "--output", other = "--count").into());
    }
    let (generator, rooms) =
        arguments.difficulty.map_or((Generator::default(), DEFAULT_ROOMS), Difficulty::recipe);
    let (generator, rooms) = (arguments.generator.unwrap_or(generator), arguments.size.unwrap_or(rooms));
    let mut seed = selection.seed().wrapping_sub(1);
    // The seed of each maze that may yet be shown, by its walls' hash, and the meter of the latest.
    let drawn = RefCell::new((HashMap::new(), None));
    let hash = |maze: &Puzzle| {
        selection.is_choosy().then(|| xxhash_rust::xxh3::xxh3_128(maze.identity().as_bytes()))
    };
    let draw = |solver: &Solver| {
        seed = seed.wrapping_add(1);
        let meter = Meter::start(&solver.settings.limits);
        let maze = generator.maze(rooms, arguments.loops.unwrap_or(0.0), seed, &solver.settings.limits)?;
        let (seeds, latest) = &mut *drawn.borrow_mut();
        seeds.insert(hash(&maze), seed);
        *latest = Some(meter);
        Ok(maze)
    };
    let mut between = "";
    selection.make(None, console, draw, |maze| {
        let (seeds, meter) = &*drawn.borrow();
        if let Some((path, meter)) = output.as_ref().zip(meter.as_ref()) {
            save_picture(maze, &[], path, meter)?;
        }
        console.write(std::mem::replace(&mut between, if console.json { "" } else { "\n" }))?;
        print(maze, seeds[&hash(maze)], console)
    })
}
