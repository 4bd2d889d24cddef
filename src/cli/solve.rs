//! `solve`, for one puzzle or a batch.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::batch::{Answer, Batch, Shard};
use super::console::{Console, Failure, exit_code, json_line};
use super::family::{TerminalFamily, TerminalGame};
use super::shortest::{self, ShortestArguments};
use super::{documents, lesson, outcome};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::base::text::printable;
use crate::report::record::Status;
use crate::report::{Record, Report};
use crate::search::{JobError, Limit, Meter, Outcome};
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
    #[arg(long, value_name = "FILE.html", conflicts_with = "batch")]
    sheet: Option<PathBuf>,
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    shortest: ShortestArguments,
    #[command(flatten)]
    search: SearchArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

pub(super) fn run<F: TerminalGame>(arguments: &SolveArguments<F>, console: &Console) -> Result<u8, Failure> {
    let mut solver = arguments.search.solver(&arguments.limits, console)?;
    // A longer solution than those that are counted would only confuse.
    solver.settings.insist_on_proof |= arguments.shortest.are_given() && solver.settings.is_plain_auto();
    let mut options = arguments.search.with_heuristic_file(arguments.input.read_options()?)?;
    F::check_options(&options, &solver)?;
    F::check_saving(&arguments.own)?;
    arguments.sheet.as_deref().map(documents::check_sheet).transpose()?;
    let queries = F::queries(&arguments.own, &mut options);
    let job = Job {
        solver,
        own: &arguments.own,
        shortest: &arguments.shortest,
        shard: arguments.shard,
        encoding: arguments.input.encoding.as_deref(),
        console,
    };
    if let Some(path) = &arguments.batch {
        let is_comment = |line: &[u8]| line.trim_ascii_start().first() == F::COMMENT.as_ref();
        // The batch has decoded its lines already.
        let options = F::encoded(options, "utf-8");
        let spanned = |line: &str, is_first| F::lines_spanned(line, is_first, &options);
        return job.solve_lines(path, is_comment, &spanned, &|line| F::read_line(line, &options));
    }
    if queries.is_none() && arguments.shard.is_some() {
        return Err(error!(BadOption, "usage.missing", option = "--batch <FILE>").into());
    }
    let reading = arguments.input.read_with(&options, console)?;
    console.catch_signals();
    reading.puzzle.prepare(&arguments.own, &job.solver)?;
    if let Some(path) = queries {
        let query = |line: &str| {
            let notes = Vec::from_iter(arguments.input.file().and_then(|file| F::query_note(line, file)));
            Ok(Reading {
                puzzle: reading.puzzle.query(line.as_bytes())?,
                notes,
                format: reading.format.clone(),
            })
        };
        return job.solve_lines(path, F::is_query_header, &|_, _| 1, &query);
    }

    let puzzle = &reading.puzzle;
    let meter = Meter::start(&job.solver.settings.limits);
    let (outcome, mut record) = job.solve(&reading)?;
    let stages = job.explain(puzzle, &mut record)?;
    if !matches!(record.limit, Some(Limit::Time | Limit::Cancelled)) {
        puzzle.save(outcome.solution().map_or(&[], |solution| &solution.moves), &arguments.own, &meter)?;
        if let Some(path) = &arguments.sheet {
            documents::save(path, &Report::solution_sheet(puzzle, &outcome, console.language), console)?;
        }
    }
    console.conclude(&record, || {
        outcome::introduction(puzzle, &record, console)
            + &outcome::describe(puzzle, &outcome, &record, arguments.boards, console)
            + &shortest::describe(&record, console)
            + &stages
    })
}

type LineReader<'a, F> = dyn Fn(&str) -> Result<Reading<F>, Error> + Sync + 'a;

struct Job<'a, F: TerminalFamily> {
    solver: Solver,
    own: &'a F::SolveOptions,
    shortest: &'a ShortestArguments,
    shard: Option<Shard>,
    encoding: Option<&'a str>,
    console: &'a Console,
}

impl<F: TerminalGame> Job<'_, F> {
    /// Adds the stages to a solved puzzle's result if they are asked for, and gives them as text.
    fn explain(&self, puzzle: &F, record: &mut Record) -> Result<String, Error> {
        if !F::is_explained(self.own) || record.status != Status::Solved {
            return Ok(String::new());
        }
        match lesson::explain(puzzle, &self.solver, record, self.console) {
            Ok(text) => Ok(text),
            Err(JobError::Refused(error)) => Err(error),
            Err(JobError::Stopped(limit)) => {
                (record.status, record.limit) = (Status::Limit, Some(limit));
                Ok(String::new())
            }
        }
    }

    fn solve(&self, reading: &Reading<F>) -> Result<(Outcome<F::SolutionMove>, Record), Error> {
        let language = self.console.language;
        let meter = self.shortest.are_given().then(|| Meter::start(&self.solver.settings.limits));
        let outcome = reading.puzzle.solve(self.own, &self.solver)?;
        if let Some(tip) = reading.puzzle.tip(&outcome, &self.solver) {
            self.console.remark(&tip);
        }
        let mut record = Record::of_search(&reading.puzzle, &self.solver, &outcome, language);
        reading.puzzle.supplement(
            outcome.solution().map(|solution| &solution.moves[..]),
            self.own,
            &mut record,
        );
        if let Some(meter) = meter.filter(|_| record.limit.is_none()) {
            match self.shortest.add(
                &reading.puzzle,
                &self.solver.clone().limits(meter.remaining()),
                &mut record,
            ) {
                Ok(()) => {}
                Err(JobError::Stopped(limit)) => (record.status, record.limit) = (Status::Limit, Some(limit)),
                Err(JobError::Refused(error)) => return Err(error),
            }
        }
        Ok((outcome, record.with_reading(reading, language)))
    }

    fn solve_lines(
        &self,
        path: &Path,
        is_skipped: fn(&[u8]) -> bool,
        lines_spanned: &(dyn Fn(&str, bool) -> usize + Sync),
        read: &LineReader<F>,
    ) -> Result<u8, Failure> {
        let console = self.console;
        let solve_line = |line: &str| {
            if line.len() > F::MAX_BYTES {
                return Err(error!(TooLarge, "io.line-too-long", megabytes = F::MAX_BYTES >> 20));
            } else if line.contains(char::REPLACEMENT_CHARACTER) {
                return Err(error!(UnknownToken, "input.undecoded"));
            }
            let reading = read(line)?;
            let (_, mut record) = self.solve(&reading)?;
            self.explain(&reading.puzzle, &mut record)?;
            Ok(record)
        };
        console.catch_signals();
        let limits = &self.solver.settings.limits;
        let batch = Batch {
            path,
            shard: self.shard,
            most_line_bytes: F::MAX_BYTES,
            encoding: self.encoding,
            is_skipped,
            lines_spanned,
            limits,
            console,
        };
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
        let mut line = format!("{number}\t{}", console.say(&outcome::summary(&record)));
        let sentences = shortest::sentences(&record).into_iter().map(|sentence| console.say(&sentence));
        let solutions =
            record.solutions.iter().flatten().map(|moves| printable(&moves.join(" ")).to_string());
        line.extend(sentences.chain(solutions).flat_map(|field| ["\t".to_owned(), field]));
        (line + "\n").into_bytes()
    };
    Answer { text, exit_code: exit_code(&record) }
}
