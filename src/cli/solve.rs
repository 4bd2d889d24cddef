//! `solve`, for one puzzle or a batch.

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use huarong::jobs::{Extras, Job, SolvedWithExtras};
use huarong::report::{Record, Report};
use huarong::search::Limit;
use huarong::wording::{error, message, printable};
use huarong::{JobError, Reading};

use super::args::{LimitArguments, PuzzleArguments, SearchArguments};
use super::batch::{Answer, Batch, Shard};
use super::console::{Console, Failure, exit_code, json_line};
use super::family::{Supplement, TerminalFamily};
use super::source::FILES;
use super::{documents, lesson, outcome};

#[derive(Args)]
pub(super) struct SolveArguments<F: TerminalFamily> {
    #[command(flatten)]
    pub input: PuzzleArguments<F>,
    #[command(flatten)]
    pub own: F::SolveOptions,
    #[arg(long, hide = !F::MOVES_HAVE_DIRECTIONS)]
    boards: bool,
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    batch: Option<PathBuf>,
    #[arg(long, value_name = "FILE.html", conflicts_with = "batch")]
    sheet: Option<PathBuf>,
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[arg(long)]
    first_moves: bool,
    #[arg(long)]
    count_solutions: bool,
    #[arg(long)]
    all_solutions: bool,
    #[arg(long, value_name = "N")]
    max_solutions: Option<usize>,
    #[command(flatten)]
    search: SearchArguments<F>,
    #[command(flatten)]
    limits: LimitArguments,
}

impl<F: TerminalFamily> SolveArguments<F> {
    fn max_solutions(&self) -> usize {
        self.max_solutions.unwrap_or(Extras::DEFAULT_MAX_SOLUTIONS)
    }
}

pub(super) fn run<F: TerminalFamily>(
    arguments: &SolveArguments<F>,
    console: &Console,
) -> Result<u8, Failure> {
    let (mut solving, options) = Solving::new(arguments, console)?;
    if let Some(path) = &arguments.batch {
        // The batch has decoded its lines already.
        let options = F::with_encoding(options, "utf-8");
        let is_comment = |line: &[u8]| line.trim_ascii_start().first() == F::COMMENT.as_ref();
        let lines_spanned = |line: &str, is_first| F::lines_spanned(line, is_first, &options);
        let solve = |line: &str, number| {
            let reading = F::read_line(line, &options).map_err(|error| error.on_line(number))?;
            Ok(solving.solve(&reading)?.record)
        };
        return solving.solve_lines(path, is_comment, &lines_spanned, &solve);
    }
    if arguments.shard.is_some() {
        return Err(error!(BadOption, "usage.missing", option = "--batch <FILE>").into());
    }
    let reading = arguments.input.read_with(&options, console)?;
    solving.job = arguments.search.job_for(&reading, solving.job)?;
    console.catch_signals();

    let puzzle = &reading.puzzle;
    let began = Instant::now();
    let SolvedWithExtras { outcome, record, stages, .. } = solving.solve(&reading)?;
    let limits = solving.job.limits();
    if !matches!(record.limit, Some(Limit::Time | Limit::Cancelled)) {
        let moves = outcome.solution().map_or(&[][..], |solution| &solution.moves);
        puzzle.save(moves, &arguments.own, &limits.after(began.elapsed()))?;
        if let Some(path) = &arguments.sheet {
            FILES.save_report(path, &Report::solution_sheet(puzzle, &outcome, console.language), limits)?;
        }
    }
    console.conclude(&record, || {
        outcome::introduction(puzzle, &record, console)
            + &outcome::describe(puzzle, &outcome, &record, arguments.boards, console)
            + &outcome::describe_shortest(&record, console)
            + &lesson::describe_stages(puzzle, &stages, &record, console)
    })
}

/// Reads and solves a line, which has this number.
type LineSolver<'a> = dyn Fn(&str, usize) -> Result<Record, JobError> + Sync + 'a;

/// What all the puzzles of one command are solved with.
pub(super) struct Solving<'a, F: TerminalFamily> {
    pub job: Job,
    extras: Extras,
    arguments: &'a SolveArguments<F>,
    console: &'a Console,
}

impl<'a, F: TerminalFamily> Solving<'a, F> {
    /// Checks the arguments, and also gives the options for reading.
    pub fn new(
        arguments: &'a SolveArguments<F>,
        console: &'a Console,
    ) -> Result<(Self, F::ReadOptions), Failure> {
        let job = arguments.search.job(&arguments.limits, console)?;
        let options = arguments.search.with_heuristic_file(arguments.input.read_options()?)?;
        F::check_options(&options, job.solver())?;
        F::check_outputs(&arguments.own)?;
        documents::check_output(arguments.sheet.as_deref(), &["html"])?;
        if arguments.max_solutions.is_some() && !arguments.all_solutions && !F::lists_paths(&arguments.own) {
            return Err(error!(BadOption, "usage.missing", option = "--all-solutions").into());
        }
        let mut extras = Extras::default();
        extras.first_moves = arguments.first_moves;
        extras.count_solutions = arguments.count_solutions;
        extras.max_solutions = arguments.all_solutions.then(|| arguments.max_solutions());
        extras.stages = F::is_explained(&arguments.own);
        Ok((Self { job, extras, arguments, console }, options))
    }

    pub fn solve(&self, reading: &Reading<F>) -> Result<SolvedWithExtras<F>, JobError> {
        let puzzle = &reading.puzzle;
        let own = &self.arguments.own;
        let mut solved = self
            .job
            .solve_with_extras(puzzle, &self.extras, |solver| puzzle.search(own, solver, self.console))?;
        let moves = solved.outcome.solution().map(|solution| &solution.moves[..]);
        let supplement =
            Supplement { options: own, job: &self.job, max_listed: self.arguments.max_solutions() };
        puzzle.supplement(moves, &supplement, &mut solved.record)?;
        solved.record = solved.record.with_reading(reading, self.console.language);
        Ok(solved)
    }

    /// Prints what `solve` makes of each line of a file.
    pub fn solve_lines(
        &self,
        path: &Path,
        is_skipped: fn(&[u8]) -> bool,
        lines_spanned: &(dyn Fn(&str, bool) -> usize + Sync),
        solve: &LineSolver,
    ) -> Result<u8, Failure> {
        let console = self.console;
        let solve_line = |line: &str, number: usize| {
            if line.len() > F::MAX_BYTES {
                return Err(error!(TooLarge, "io.line-too-long", megabytes = F::MAX_BYTES >> 20).into());
            } else if line.contains(char::REPLACEMENT_CHARACTER) {
                return Err(error!(UnknownToken, "input.undecoded").into());
            }
            solve(line, number)
        };
        console.catch_signals();
        let batch = Batch {
            path,
            shard: self.arguments.shard,
            max_line_bytes: F::MAX_BYTES,
            encoding: self.arguments.input.encoding.as_deref(),
            is_skipped,
            lines_spanned,
            limits: self.job.limits(),
            console,
        };
        batch.run(|line, number| answer(solve_line(line, number), number, console))
    }
}

/// A batch's result, as JSON or as one line of text.
fn answer(result: Result<Record, JobError>, number: usize, console: &Console) -> Answer {
    let mut record = result.unwrap_or_else(|error| Record::of_job_error(&error, console.language));
    record.line = Some(number);
    let text = if console.json {
        json_line(&record)
    } else if let Some(error) = &record.error {
        console.remark(&message!("line.invalid", line = number, cause = error.message));
        Vec::new()
    } else {
        let mut fields = vec![number.to_string(), console.say(&outcome::summary(&record))];
        fields.extend(outcome::shortest_sentences(&record).iter().map(|sentence| console.say(sentence)));
        fields.extend(record.solutions.iter().flatten().map(|moves| printable(&moves.join(" "))));
        (fields.join("\t") + "\n").into_bytes()
    };
    Answer { text, exit_code: exit_code(&record) }
}
