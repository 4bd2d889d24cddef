//! `check`: replays moves, and reviews them on request. With `--batch` it marks a class's answers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use huarong::Game;
use huarong::jobs::{Assignment, Checked, Checks, Job, REPORT_ENDINGS};
use huarong::play::{Answers, Review};
use huarong::report::{Number, Record, Report, Status};
use huarong::search::Limit;
use huarong::wording::{excerpt, in_full, message};

use super::args::{LimitArguments, PuzzleArguments};
use super::console::{CANCELLED, Console, Failure, Stream, exit_code, stopped};
use super::family::TerminalFamily;
use super::outcome::{introduction, length};
use super::panels::{self, Panel};
use super::source::{self, FILES};
use super::{documents, lesson};

#[derive(Args)]
pub(super) struct CheckArguments<F: TerminalFamily> {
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

pub(super) fn run<F: TerminalFamily>(
    arguments: &CheckArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let job = arguments.limits.job(console)?;
    let mut checks = Checks::default();
    checks.review = arguments.review;
    if let Some(path) = &arguments.batch {
        checks.mark = true;
        return mark_class(path, arguments, &job, checks, console);
    }
    let output = arguments.output.as_deref();
    lesson::check_animation(output)?;
    let reading = arguments.input.read(console)?;
    let moves = source::option_text(arguments.moves.as_deref().unwrap_or_default())?;
    console.catch_signals();
    let Checked { game, review, record, .. } = job.check(&reading.puzzle, &moves, checks)?;
    if record.limit != Some(Limit::Cancelled) {
        lesson::save_animation(game.puzzle(), game.moves(), output, job.limits())?;
    }
    let record = record.with_reading(&reading, console.language);
    console.conclude(&record, || {
        let mut text = introduction(game.puzzle(), &record, console) + &describe_game(&game, console);
        text.extend(review.map(|review| describe_review(&game, &review, console)));
        text.extend(record.limit.map(|limit| console.line(&stopped(limit))));
        text
    })
}

fn describe_game<F: TerminalFamily>(game: &Game<F>, console: &Console) -> String {
    let length = length(game.moves().len(), game.cost());
    if game.is_solved() {
        return console.line(&message!("check.solved").nest("length", length));
    }
    let end = Panel { title: String::new(), rows: game.puzzle().draw(&game.position(), game.moves().last()) };
    console.line(&message!("check.unfinished").nest("length", length))
        + &panels::side_by_side([end], console.width)
}

fn describe_review<F: TerminalFamily>(game: &Game<F>, review: &Review<F::Move>, console: &Console) -> String {
    let distances =
        panels::wrap(review.distances.iter().map(|&distance| Number(distance).to_string()), console.width);
    let mut text = format!("\n{}{distances}\n", console.line(&message!("check.distances")));
    let written = game.written_moves();
    for (remainder, mistake) in game.mistakes_in_place(review) {
        let number = mistake.number;
        let played = &written[number - 1];
        text += &console.line(&match &mistake.better {
            Some(better) => {
                message!(
                    "check.mistake",
                    number = number,
                    played = played,
                    better = remainder.format_move(better)
                )
            }
            None => message!("check.past-goal", number = number, played = played),
        });
    }
    if review.mistakes.is_empty() && review.distances[0].is_finite() {
        text += &console.line(&message!(if review.exact { "check.perfect" } else { "check.none-proved" }));
    }
    text
}

fn mark_class<F: TerminalFamily>(
    path: &Path,
    CheckArguments { input, output, .. }: &CheckArguments<F>,
    job: &Job,
    checks: Checks,
    console: &Console,
) -> Result<u8, Failure> {
    documents::check_output(output.as_deref(), REPORT_ENDINGS)?;
    let (own_columns, other_columns) = input.split_columns(Answers::ROLES);
    let options = input.options_with(other_columns.as_deref())?;
    F::check_options(&options, job.solver())?;
    let has_puzzle = !input.puzzle.is_empty();
    let shared =
        has_puzzle.then(|| source::puzzle_bytes(&input.puzzle, F::max_file_bytes, console)).transpose()?;
    let options =
        source::with_named_file::<F>(&options, shared.as_deref().unwrap_or_default(), &input.puzzle)?;
    source::invite_batch(path, console);
    let answers =
        Answers::read(&source::file_text(path, input.encoding.as_deref())?, own_columns.as_deref())?;
    console.catch_signals();

    let assignment = Assignment::<F> { shared: shared.as_deref(), options: &options };
    let mut stream = Stream::new(console);
    let records = job.check_class(&answers, &assignment, checks, |record| stream.show_json(record));
    stream.end()?;
    if !console.json {
        console.write(describe_marks(&answers, &records, console))?;
    }
    if console.cancel.is_cancelled() {
        return Ok(CANCELLED);
    }
    if let Some(path) = output {
        FILES.save_report(path, &Report::new(console.language).marks(&answers, &records), job.limits())?;
    }
    Ok(records.iter().map(exit_code).max().unwrap_or(0))
}

fn is_shortest(record: &Record) -> bool {
    record.excess == Some(Number(0.0))
}

fn describe_marks(answers: &Answers, records: &[Record], console: &Console) -> String {
    let mut text = String::new();
    for note in &answers.notes {
        text += &console.line(&message!("text.note", note = console.say(note)));
    }
    for record in records {
        let key = match record.status {
            Status::Solved if is_shortest(record) => "marks.shortest",
            Status::Solved => "marks.longer",
            Status::Limit => "marks.stopped",
            Status::Invalid => "marks.invalid",
            _ => "marks.unfinished",
        };
        let [cost, optimum, excess] = [record.cost, record.optimum, record.excess]
            .map(|value| value.map(|value| in_full(value.0)).unwrap_or_default());
        let verdict = console.say(&message!(key, cost = cost, optimum = optimum, excess = excess));
        let verdict = match record.played.zip(record.remaining).filter(|_| record.optimum.is_none()) {
            Some((played, left)) => {
                console.say(&message!("marks.progress", verdict = verdict, count = played, left = left))
            }
            None => verdict,
        };
        let id = excerpt(record.id.as_deref().unwrap_or_default());
        let line = console.say(&message!("marks.line", id = id, verdict = verdict, remark = record.remark()));
        text.extend([line.trim_end(), "\n"]);
    }
    let solved = records.iter().filter(|record| record.status == Status::Solved).count();
    let shortest = records.iter().filter(|record| is_shortest(record)).count();
    let summary = message!("marks.summary", count = records.len(), solved = solved, shortest = shortest);
    text + "\n" + &console.line(&summary)
}
