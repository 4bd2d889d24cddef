//! What `solve` adds for a player: the way in stages, and the solution as an animation.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use huarong::play::Stage;
use huarong::report::{Record, animate};
use huarong::search::Limits;
use huarong::wording::message;
use huarong::{Error, Game, JobError, Puzzle};

use super::console::Console;
use super::documents;
use super::family::TerminalDrawing;
use super::panels::{self, Panel};
use super::source::FILES;

#[derive(Args)]
pub(super) struct PlayerOptions {
    #[arg(long)]
    pub explain: bool,
    #[arg(long, value_name = "FILE.svg", conflicts_with = "batch")]
    pub output: Option<PathBuf>,
}

pub(super) fn check_animation(path: Option<&Path>) -> Result<(), Error> {
    documents::check_output(path, &["svg"])
}

pub(super) fn save_animation<P: Puzzle>(
    puzzle: &P,
    moves: &[P::Move],
    path: Option<&Path>,
    limits: &Limits,
) -> Result<(), JobError> {
    let Some(path) = path else { return Ok(()) };
    let animation = animate(puzzle, moves)?;
    FILES.write(path, limits, |file| file.write_all(animation.as_bytes()))
}

/// The stages as text, each with the board that it ends on.
pub(super) fn describe_stages<F: TerminalDrawing>(
    puzzle: &F,
    stages: &[Stage<F>],
    record: &Record,
    console: &Console,
) -> String {
    let length: usize = stages.iter().map(|stage| stage.moves.len()).sum();
    if length == 0 {
        return String::new();
    }
    let mut text = format!("\n{}", console.line(&message!("coach.heading", count = length)));
    for (index, (stage, written)) in stages.iter().zip(record.stages.iter().flatten()).enumerate() {
        text += &format!("\n{}. {}\n", index + 1, written.aim);
        text.extend(written.reasons.iter().map(|reason| format!("{reason}\n")));
        text += &panels::wrap(written.moves.iter().map(|word| word.to_string()), console.width);
        let end = Game::new(stage.remainder(puzzle)).position();
        let board = Panel { title: String::new(), rows: puzzle.draw(&end, None) };
        text += &panels::side_by_side([board], console.width);
    }
    text
}
