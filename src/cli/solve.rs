//! `solve`, for one puzzle or a batch.

use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::HumanCount;

use super::args::SolveArguments;
use super::batch::{Answer, Batch};
use super::console::{Console, Failure, exit_code, json_line, stopped};
use super::{Shown, panels, source};
use crate::api::{Number, Report, Status};
use crate::base::error::{Error, refuse};
use crate::base::message::{Message, message};
use crate::search::{Outcome, Verdict};
use crate::solver::Reading;
use crate::solver::Solver;

type LineReader<'a, P> = dyn Fn(&[u8]) -> Result<Reading<P>, Error> + Sync + 'a;

pub(super) fn run<P: Shown>(
    arguments: &SolveArguments<P::Options, P::SolveOptions>,
    console: &Console,
) -> Result<u8, Failure> {
    let solver = arguments.limits.solver(arguments.search.method(), console)?;
    let mut setup = P::setup(&arguments.input.options)?;
    P::check_options(&setup, &solver)?;
    let queries = P::queries(&arguments.extra, &mut setup);
    let read_puzzle = || P::read(&source::puzzle_bytes::<P>(&arguments.input.puzzle, console)?, &setup);
    let run_batch = |path, is_skipped, read: &LineReader<P>| {
        console.catch_signals();
        let batch = Batch {
            path,
            shard: arguments.shard,
            most_line_bytes: P::MOST_BYTES,
            is_skipped,
            cores: &solver.limits.cores,
            console,
        };
        batch.run(|line, number| answer_line(solve_line(line, read, &solver, console), number, console))
    };
    if let Some(path) = &arguments.batch {
        return run_batch(
            path.as_path(),
            |line| line.trim_ascii_start().first() == P::COMMENT.as_ref(),
            &|line| P::read_line(line, &setup),
        );
    } else if let Some(path) = queries {
        let map = read_puzzle()?.puzzle;
        return run_batch(path, |line| line.starts_with(b"version"), &|line| {
            Ok(Reading { puzzle: map.query(line)?, notes: Vec::new() })
        });
    } else if arguments.shard.is_some() {
        return Err(refuse!(BadOption, "usage.missing", option = "--batch <FILE>").into());
    }

    let reading = read_puzzle()?;
    console.catch_signals();
    let outcome = solver.solve(&reading.puzzle)?;
    reading.puzzle.save(outcome.solution().map_or(&[], |solution| &solution.moves), &arguments.extra)?;
    let report = Report::of_search(&reading, &solver, &outcome, console.language);
    suggest_tables::<P>(&report, &solver, console);
    console.conclude(&report, || {
        introduction(&reading.puzzle, &report, console)
            + &describe(&reading.puzzle, &outcome, arguments.boards, console)
    })
}

fn solve_line<P: Shown>(
    line: &[u8],
    read: impl Fn(&[u8]) -> Result<Reading<P>, Error>,
    solver: &Solver,
    console: &Console,
) -> Result<Report, Error> {
    if line.len() > P::MOST_BYTES {
        return Err(refuse!(TooLarge, "io.line-too-long", megabytes = P::MOST_BYTES >> 20));
    }
    let reading = read(line)?;
    let report = Report::of_search(&reading, solver, &solver.solve(&reading.puzzle)?, console.language);
    suggest_tables::<P>(&report, solver, console);
    Ok(report)
}

/// Mentions the large tables, once, when this run has done about as much work as building them takes.
fn suggest_tables<P: Shown>(report: &Report, solver: &Solver, console: &Console) {
    const WORTHWHILE_NODES: u64 = 200_000_000;
    static NODES: AtomicU64 = AtomicU64::new(0);
    if let nodes @ 1.. = P::work_for_large_tables(report)
        && let before = NODES.fetch_add(nodes, Ordering::Relaxed)
        && (before..before + nodes).contains(&WORTHWHILE_NODES)
        && solver.tables.is_none()
    {
        console.remark(&message!("tables.suggestion", goal = report.goal.as_deref().unwrap_or_default()));
    }
}

/// A batch's result, as JSON or as one line of text.
fn answer_line(result: Result<Report, Error>, number: usize, console: &Console) -> Answer {
    let mut report = result.unwrap_or_else(|error| Report::invalid(&error.on_line(number), console.language));
    report.line = Some(number);
    if console.json {
        return (json_line(&report), exit_code(&report));
    }
    let summary = match report.status {
        Status::Solved => {
            let key = if report.optimal == Some(true) { "line.optimal" } else { "line.solved" };
            let length = length(report.length.unwrap_or(0), report.cost.unwrap_or_default().0);
            message!(key, moves = report.moves.as_deref().unwrap_or_default().join(" "))
                .nest("length", length)
        }
        Status::Limit => message!("line.limit", bound = report.lower_bound.unwrap_or_default())
            .nest("cause", report.limit.map_or(Message::new(""), stopped)),
        Status::Invalid => {
            console.remark(&message!(
                "line.invalid",
                line = number,
                cause = report.error.as_ref().map_or("", |fault| &fault.message)
            ));
            return (Vec::new(), exit_code(&report));
        }
        Status::Unsolvable | Status::Unfinished => Message::new("line.unsolvable"),
    };
    (format!("{number}\t{}\n", console.say(&summary)).into_bytes(), exit_code(&report))
}

/// What was assumed, as a paragraph.
pub(super) fn notes(report: &Report, console: &Console) -> String {
    let lines =
        report.notes.iter().flatten().map(|note| console.say(&message!("text.note", note = note)) + "\n");
    Some(lines.collect::<String>())
        .filter(|notes| !notes.is_empty())
        .map(|notes| notes + "\n")
        .unwrap_or_default()
}

/// The puzzle as it was read.
pub(super) fn introduction<P: Shown>(puzzle: &P, report: &Report, console: &Console) -> String {
    notes(report, console) + &puzzle.introduce(console)
}

/// The verdict, the moves, the boards on the way and the work done.
pub(super) fn describe<P: Shown>(
    puzzle: &P,
    outcome: &Outcome<P::Move>,
    all_boards: bool,
    console: &Console,
) -> String {
    let line = |message: Message| console.say(&message) + "\n";
    let bound = Number(outcome.lower_bound);
    let (mut text, solution) = match &outcome.verdict {
        Verdict::Solved(solution) => {
            let key = match (solution.optimal, solution.cost == solution.moves.len() as f64) {
                (true, true) => "text.optimal",
                (true, false) => "text.cheapest",
                (false, _) if outcome.lower_bound > 0.0 => "text.solved",
                (false, _) => "text.unproved",
            };
            let verdict =
                message!(key, bound = bound).nest("length", length(solution.moves.len(), solution.cost));
            (console::style(line(verdict)).bold().to_string(), Some(solution))
        }
        Verdict::Unsolvable => (puzzle.explain(outcome.stats.expanded).into_iter().map(line).collect(), None),
        Verdict::Stopped(limit, best) => {
            let found = best
                .as_ref()
                .map(|best| line(message!("text.best").nest("length", length(best.moves.len(), best.cost))));
            (
                line(stopped(*limit))
                    + &line(message!("text.bound", bound = bound))
                    + &found.unwrap_or_default(),
                best.as_ref(),
            )
        }
    };
    if let Some(moves) = solution.map(|solution| &solution.moves).filter(|moves| !moves.is_empty()) {
        text += &(line(puzzle.legend()) + &panels::wrap(puzzle.write_steps(moves), console.width) + "\n\n");
        text += &(puzzle.draw_solution(moves, all_boards, console) + "\n");
    }
    if outcome.stats.expanded > 0 || !matches!(outcome.verdict, Verdict::Unsolvable) {
        let (stats, key) =
            (outcome.stats, if outcome.algorithm == "table" { "text.looked-up" } else { "text.stats" });
        let method = if outcome.heuristic == "zero" {
            outcome.algorithm.to_owned()
        } else {
            format!("{}, {}", outcome.algorithm, outcome.heuristic)
        };
        text += &line(message!(
            key,
            method = method,
            expanded = HumanCount(stats.expanded),
            generated = HumanCount(stats.generated),
            time = duration(stats.seconds)
        ));
    }
    text
}

/// `5 moves`, with the cost where that differs.
pub(super) fn length(moves: usize, cost: f64) -> Message {
    message!(
        if moves as f64 == cost { "text.length" } else { "text.length-and-cost" },
        count = moves,
        cost = Number(cost)
    )
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
