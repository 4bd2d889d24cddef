//! What `solve` adds for a player: the way in stages, and the solution as an animation.

use std::path::{Path, PathBuf};

use clap::Args;

use super::console::Console;
use super::family::TerminalGame;
use super::panels::{self, Panel};
use super::sink;
use crate::base::error::Error;
use crate::base::message::message;
use crate::play::game::Game;
use crate::play::{Puzzle, Stage};
use crate::report::record::StageRecord;
use crate::report::{Record, animate};
use crate::search::{JobError, Meter};
use crate::solver::Solver;

#[derive(Args)]
pub(super) struct PlayerOptions {
    #[arg(long)]
    pub explain: bool,
    #[arg(long, value_name = "FILE.svg", conflicts_with = "batch")]
    pub output: Option<PathBuf>,
}

pub(super) fn check_animation(path: Option<&Path>) -> Result<(), Error> {
    path.map(|path| sink::ending(path, &["svg"])).transpose().map(drop)
}

pub(super) fn save_animation<P: Puzzle>(
    puzzle: &P,
    moves: &[P::Move],
    path: Option<&Path>,
    meter: &Meter,
) -> Result<(), JobError> {
    let Some(path) = path else { return Ok(()) };
    let animation = animate(puzzle, moves)?;
    sink::write_file(path, meter, |file| std::io::Write::write_all(file, animation.as_bytes()))
}

/// Adds the stages to a result, and gives them as text, each with the board that it ends on.
pub(super) fn explain<F: TerminalGame>(
    puzzle: &F,
    solver: &Solver,
    record: &mut Record,
    console: &Console,
) -> Result<String, JobError> {
    let stages = Game::new(puzzle.clone()).stages(usize::MAX, solver, console.language)?;
    let length: usize = stages.iter().map(|stage| stage.moves.len()).sum();
    let mut text = String::new();
    text.extend(
        (length > 0).then(|| format!("\n{}", console.line(&message!("coach.heading", count = length)))),
    );
    let mut from = puzzle.clone();
    let written = record.stages.insert(Vec::new());
    for (Stage { aim, reasons, moves, end, .. }, number) in stages.into_iter().zip(1..) {
        let stage = StageRecord {
            aim: console.say(&aim),
            reasons: reasons.iter().map(|reason| console.say(reason)).collect(),
            moves: from.format_solution(&moves),
            state: puzzle.format_state(&end),
        };
        if !console.json {
            text += &format!("\n{number}. {}", console.line(&aim));
            text.extend(reasons.iter().map(|reason| console.line(reason)));
            let board = Panel { title: String::new(), rows: puzzle.draw(&end, None) };
            text += &panels::wrap(stage.moves.iter().map(|word| word.to_string()), console.width);
            text += &panels::side_by_side([board], console.width);
        }
        written.push(stage);
        from = puzzle.starting_at(end);
    }
    Ok(text)
}
