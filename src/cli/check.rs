//! `check`: replays moves, and reviews them on request.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{LimitArguments, PuzzleArguments};
use super::console::{Console, Failure, stopped};
use super::family::TerminalGame;
use super::marks::Marking;
use super::outcome::{introduction, length};
use super::panels::{self, Panel};
use super::{documents, lesson, source};
use crate::base::message::message;
use crate::base::number::Number;
use crate::input::Answers;
use crate::play::Review;
use crate::play::game::Game;
use crate::report::Record;
use crate::search::{JobError, Meter};
use crate::solver::Solver;

#[derive(Args)]
pub(super) struct CheckArguments<F: TerminalGame> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[arg(long, value_name = "MOVES", required_unless_present = "batch")]
    moves: Option<OsString>,
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    batch: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run<F: TerminalGame>(arguments: &CheckArguments<F>, console: &Console) -> Result<u8, Failure> {
    // A review's distances must be exact.
    let solver = arguments.limits.solver(console)?.optimal(true);
    if let Some(path) = &arguments.batch {
        return mark_class(path, arguments, solver, console);
    }
    lesson::check_animation(arguments.output.as_deref())?;
    let mut reading = arguments.input.read(console)?;
    let moves = source::option_text(arguments.moves.as_deref().unwrap_or_default())?;
    let game = Game::replay(&reading.puzzle, &moves)?;
    console.catch_signals();
    let meter = Meter::start(&solver.settings.limits);
    lesson::save_animation(game.puzzle(), game.moves(), arguments.output.as_deref(), &meter)?;
    if !game.is_solved() {
        reading.notes.extend(reading.puzzle.other_reading(&moves));
    }
    let mut record = Record::of_game(&game).with_reading(&reading, console.language);
    let mut review = None;
    if arguments.review {
        match game.review(&solver) {
            Ok(made) => record = record.with_review(review.insert(made)),
            Err(JobError::Stopped(limit)) => record = record.stopped_by(limit),
            Err(refusal) => return Err(refusal.into()),
        }
    }
    console.conclude(&record, || {
        let mut text = introduction(game.puzzle(), &record, console) + &describe_game(&game, console);
        text.extend(review.map(|review| describe_review(&game, &review, console)));
        text.extend(record.limit.map(|limit| console.line(&stopped(limit))));
        text
    })
}

fn mark_class<F: TerminalGame>(
    path: &Path,
    arguments: &CheckArguments<F>,
    solver: Solver,
    console: &Console,
) -> Result<u8, Failure> {
    let input = &arguments.input;
    arguments.output.as_deref().map(documents::check_name).transpose()?;
    let (own_columns, other_columns) = input.split_columns(Answers::ROLES);
    let options = input.options_with(other_columns.as_deref())?;
    F::check_options(&options, &solver)?;
    let has_puzzle = !input.puzzle.is_empty();
    let shared =
        has_puzzle.then(|| source::puzzle_bytes(&input.puzzle, F::MAX_BYTES, console)).transpose()?;
    source::invite_batch(path, console);
    let answers =
        Answers::read(&source::file_text(path, input.encoding.as_deref())?, own_columns.as_deref())?;
    console.catch_signals();
    Marking::<F> { answers, shared, options, solver, reviews: arguments.review, console }
        .run(arguments.output.as_deref())
}

fn describe_game<F: TerminalGame>(game: &Game<F>, console: &Console) -> String {
    let length = length(game.moves().len(), game.cost());
    if game.is_solved() {
        return console.line(&message!("check.solved").nest("length", length));
    }
    let end = Panel { title: String::new(), rows: game.puzzle().draw(&game.state, game.moves().last()) };
    console.line(&message!("check.unfinished").nest("length", length))
        + &panels::side_by_side([end], console.width)
}

fn describe_review<F: TerminalGame>(game: &Game<F>, review: &Review<F::Move>, console: &Console) -> String {
    let distances =
        panels::wrap(review.distances.iter().map(|&distance| Number(distance).to_string()), console.width);
    let mut text = format!("\n{}{distances}\n", console.line(&message!("check.distances")));
    let written = game.written_moves();
    for (state, mistake) in game.mistakes_in_place(review) {
        let number = mistake.number;
        let played = &written[number - 1];
        text += &console.line(&match &mistake.better {
            Some(better) => {
                let better =
                    game.puzzle().starting_at(state).format_solution(std::slice::from_ref(better)).concat();
                message!("check.mistake", number = number, played = played, better = better)
            }
            None => message!("check.past-goal", number = number, played = played),
        });
    }
    if review.mistakes.is_empty() && review.distances[0].is_finite() {
        text += &console.line(&message!("check.perfect"));
    }
    text
}
