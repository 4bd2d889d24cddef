//! `maze new`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use huarong::maze::{Difficulty, Generator, Puzzle, Recipe};
use huarong::search::Limit;
use huarong::wording::error;
use huarong::{Notate, Size, Solver};

use super::drawing::{PICTURE_ENDINGS, save_picture};
use crate::cli::console::{Console, Failure, json_line};
use crate::cli::documents;
use crate::cli::new::SelectionArguments;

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
    documents::check_output(output.as_deref(), PICTURE_ENDINGS)?;
    if output.is_some() && selection.count > 1 {
        return Err(error!(BadOption, "usage.conflict", option = "--output", other = "--count").into());
    }
    let mut recipe = Recipe::default();
    recipe.difficulty = arguments.difficulty;
    recipe.rooms = arguments.size;
    recipe.generator = arguments.generator;
    recipe.loops = arguments.loops.unwrap_or(0.0);
    let mut seed = selection.seed().wrapping_sub(1);
    // The seed of each maze that may yet be shown, by the hash of its walls.
    let seeds = RefCell::new(HashMap::new());
    // What the latest maze has left of the limits, for its picture.
    let limits_left = RefCell::new(None);
    let hash = |maze: &Puzzle| {
        selection.is_selective().then(|| xxhash_rust::xxh3::xxh3_128(maze.identity().as_bytes()))
    };
    let draw = |solver: &Solver| {
        seed = seed.wrapping_add(1);
        let began = Instant::now();
        let maze = recipe.maze(seed, solver.get_limits())?;
        seeds.borrow_mut().insert(hash(&maze), seed);
        limits_left.replace(Some(solver.get_limits().after(began.elapsed())));
        Ok(maze)
    };
    let mut between = "";
    selection.make(None, console, draw, |maze| {
        if let (Some(path), Some(limits)) = (output, &*limits_left.borrow()) {
            save_picture(maze, &[], path, limits)?;
        }
        console.write(std::mem::replace(&mut between, if console.json { "" } else { "\n" }))?;
        print(maze, seeds.borrow()[&hash(maze)], console)
    })
}
