//! `check`: replays moves, and reviews them on request.

use super::args::CheckArguments;
use super::console::{Console, Failure, stopped};
use super::panels::{self, Panel};
use super::solve::{introduction, length};
use super::{Shown, source};
use crate::api::{Method, Number, Report};
use crate::base::message::{Message, message};
use crate::play::{Game, Review};
use crate::solver::JobError;

pub(super) fn run<P: Shown>(
    arguments: &CheckArguments<P::Options>,
    console: &Console,
) -> Result<u8, Failure> {
    // A review's distances must be exact.
    let solver = arguments.limits.solver(Method { optimal: Some(true), ..Method::default() }, console)?;
    let setup = P::setup(&arguments.input.options)?;
    let reading = P::read(&source::puzzle_bytes::<P>(&arguments.input.puzzle, console)?, &setup)?;
    let game = Game::replay(&reading.puzzle, &source::option_text(&arguments.moves)?)?;
    console.catch_signals();
    let review = match arguments.review.then(|| game.review(&solver)) {
        Some(Ok(review)) => Some(Ok(review)),
        Some(Err(JobError::Stopped(limit))) => Some(Err(limit)),
        Some(Err(refusal)) => return Err(refusal.into()),
        None => None,
    };
    let review = review.as_ref().map(|review| review.as_ref().map_err(|&limit| limit));
    let report = Report::of_game(&reading, &game, review, console.language);
    console.conclude(&report, || {
        let key = if game.is_solved() { "check.solved" } else { "check.unfinished" };
        let mut text = introduction(&reading.puzzle, &report, console);
        text += &(console.say(&message!(key).nest("length", length(game.moves().len(), game.cost()))) + "\n");
        if !game.is_solved() {
            let end =
                Panel { title: String::new(), rows: reading.puzzle.draw(&game.end, game.moves().last()) };
            text += &panels::side_by_side([end], console.width);
        }
        text + &match review {
            Some(Ok(review)) => describe_review(&game, review, console),
            Some(Err(limit)) => console.say(&stopped(limit)) + "\n",
            None => String::new(),
        }
    })
}

fn describe_review<P: Shown>(game: &Game<P>, review: &Review<P::Move>, console: &Console) -> String {
    let line = |message: Message| console.say(&message) + "\n";
    let distances = review.distances.iter().map(|&distance| Number(distance).to_string());
    let mut text =
        format!("\n{}{}\n", line(message!("check.distances")), panels::wrap(distances, console.width));
    let played = game.written_moves();
    for (position, mistake) in game.before_mistakes(review) {
        let write = |step| game.puzzle.starting_at(position).write_steps(std::slice::from_ref(step)).concat();
        let better = mistake.better.as_ref().map(write);
        let key = if better.is_some() { "check.mistake" } else { "check.past-goal" };
        text += &line(message!(
            key,
            number = mistake.number,
            played = played[mistake.number - 1],
            better = better.unwrap_or_default()
        ));
    }
    if review.mistakes.is_empty() && review.distances[0].is_finite() {
        text += &line(message!("check.perfect"));
    }
    text
}
