//! `solve`, for one puzzle or a batch.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::batch::{Answer, Batch, Shard};
use super::console::{Console, Failure, exit_code, json_line};
use super::family::TerminalFamily;
use super::outcome;
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::report::Record;
use crate::search::{Limit, Meter, Outcome};
use crate::solver::{Reading, Solver};

#[derive(Args)]
pub(super) struct SolveArguments<F: TerminalFamily> {
    #[command(flatten)]
    input: PuzzleArguments<F>,
    #[command(flatten)]
    own: F::SolveOptions,
    #[arg(long)]
    boards: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    batch: Option<PathBuf>,
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    search: SearchArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &SolveArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let solver = arguments.search.solver(&arguments.limits, console)?;
    let mut options = F::read_options(&arguments.input.options)?;
    F::check_options(&options, &solver)?;
    F::check_saving(&arguments.own)?;
    let queries = F::queries(&arguments.own, &mut options);
    let job = Job { solver, shard: arguments.shard, console };
    if let Some(path) = &arguments.batch {
        let is_comment = |line: &[u8]| line.trim_ascii_start().first() == F::COMMENT.as_ref();
        return job.solve_lines(path, is_comment, &|line| F::read_line(line, &options));
    }
    if queries.is_none() && arguments.shard.is_some() {
        return Err(refuse!(BadOption, "usage.missing", option = "--batch <FILE>").into());
    }
    let reading = arguments.input.read_with(&options, console)?;
    if let Some(path) = queries {
        let query = |line: &[u8]| Ok(Reading { puzzle: reading.puzzle.query(line)?, notes: Vec::new() });
        return job.solve_lines(path, F::is_query_header, &query);
    }

    console.catch_signals();
    let puzzle = &reading.puzzle;
    let meter = Meter::start(&job.solver.settings.limits);
    let (outcome, record) = job.solve(&reading)?;
    if !matches!(record.limit, Some(Limit::Time | Limit::Cancelled)) {
        puzzle.save(outcome.solution().map_or(&[], |solution| &solution.moves), &arguments.own, &meter)?;
    }
    console.conclude(&record, || {
        outcome::introduction(puzzle, &record, console)
            + &outcome::describe(puzzle, &outcome, arguments.boards, console)
    })
}

type LineReader<'a, F> = dyn Fn(&[u8]) -> Result<Reading<F>, Error> + Sync + 'a;

struct Job<'a> {
    solver: Solver,
    shard: Option<Shard>,
    console: &'a Console,
}

impl Job<'_> {
    fn solve<F: TerminalFamily>(
        &self,
        reading: &Reading<F>,
    ) -> Result<(Outcome<F::SolutionMove>, Record), Error> {
        let language = self.console.language;
        let outcome = self.solver.solve(&reading.puzzle)?;
        if let Some(tip) = reading.puzzle.tip(&outcome, &self.solver) {
            self.console.remark(&tip);
        }
        let record = Record::of_search(&reading.puzzle, &self.solver, &outcome, language);
        Ok((outcome, record.with_notes(&reading.notes, language)))
    }

    fn solve_lines<F: TerminalFamily>(
        &self,
        path: &Path,
        is_skipped: fn(&[u8]) -> bool,
        read: &LineReader<F>,
    ) -> Result<u8, Failure> {
        let console = self.console;
        let solve_line = |line: &[u8]| {
            if line.len() > F::MOST_BYTES {
                return Err(refuse!(TooLarge, "io.line-too-long", megabytes = F::MOST_BYTES >> 20));
            }
            Ok(self.solve(&read(line)?)?.1)
        };
        console.catch_signals();
        let limits = &self.solver.settings.limits;
        let batch =
            Batch { path, shard: self.shard, most_line_bytes: F::MOST_BYTES, is_skipped, limits, console };
        batch.run(|line, number| answer(solve_line(line), number, console))
    }
}

/// A batch's result, as JSON or as one line of text.
fn answer(result: Result<Record, Error>, number: usize, console: &Console) -> Answer {
    let mut record =
        result.unwrap_or_else(|error| Record::of_error(&error.on_line(number), console.language));
    record.line = Some(number);
    let text = if console.json {
        json_line(&record)
    } else if let Some(fault) = &record.error {
        console.remark(&message!("line.invalid", line = number, cause = fault.message));
        Vec::new()
    } else {
        format!("{number}\t{}\n", console.say(&outcome::summary(&record))).into_bytes()
    };
    Answer { text, exit_code: exit_code(&record) }
}
