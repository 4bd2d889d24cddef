//! The outcome of a search, in words for a terminal.

use huarong::Message;
use huarong::report::{Number, Record, Status};
use huarong::search::{Outcome, Solution, Verdict};
use huarong::wording::message;
use indicatif::HumanCount;

use super::console::{Console, stopped};
use super::family::TerminalFamily;
use super::panels;

/// What was assumed, as a paragraph.
pub(super) fn notes(record: &Record, console: &Console) -> String {
    let notes: String =
        record.notes.iter().flatten().map(|note| console.line(&message!("text.note", note = note))).collect();
    if notes.is_empty() { notes } else { notes + "\n" }
}

/// The puzzle as it was read.
pub(super) fn introduction(puzzle: &impl TerminalFamily, record: &Record, console: &Console) -> String {
    notes(record, console) + &puzzle.introduce(console)
}

/// The assumptions that a verdict of unsolvable rests on, to stand beside it.
fn proviso(record: &Record, console: &Console) -> String {
    assumptions(record)
        .map(|notes| console.line(&message!("text.rests-on", notes = notes)))
        .unwrap_or_default()
}

fn assumptions(record: &Record) -> Option<String> {
    let notes = record.assumptions();
    (record.status == Status::Unsolvable && !notes.is_empty()).then(|| notes.join("; "))
}

/// A result in one line, for a batch.
pub(super) fn summary(record: &Record) -> Message {
    if let Some(limit) = record.limit {
        return message!("line.limit", bound = record.lower_bound.unwrap_or_default())
            .nest("cause", stopped(limit));
    }
    if record.status != Status::Solved {
        return match assumptions(record) {
            Some(notes) => message!("line.unsolvable-if", notes = notes),
            None => message!("line.unsolvable"),
        };
    }
    if let (Some(points), None) = (&record.waypoints, &record.moves) {
        return message!(
            "line.any-angle",
            cost = record.cost.unwrap_or_default(),
            points = waypoints(points).join(" ")
        );
    }
    let key = if record.optimal == Some(true) { "line.optimal" } else { "line.solved" };
    let moves = Vec::from_iter(record.moves.iter().flat_map(|moves| moves.iter()));
    let words =
        record.written_triples().or_else(|| record.path.as_ref().or(record.compass.as_ref()).cloned());
    let shown = match (words, &record.actions) {
        (Some(words), _) => words.join(" "),
        (None, Some(actions)) => actions.join(", "),
        (None, None) => moves.join(" "),
    };
    let shown = record.compact.as_ref().unwrap_or(&shown);
    message!(key, moves = shown).nest("length", length(moves.len(), record.cost.unwrap_or_default().0))
}

pub(super) fn waypoints(points: &[[f64; 2]]) -> Vec<String> {
    points.iter().map(|[x, y]| format!("{x},{y}")).collect()
}

fn solved<M>(solution: &Solution<M>, lower_bound: f64) -> Message {
    let key = match solution.optimal {
        true if solution.cost == solution.moves.len() as f64 => "text.optimal",
        true => "text.cheapest",
        false if lower_bound > 0.0 => "text.solved",
        false => "text.unproved",
    };
    message!(key, bound = Number(lower_bound)).nest("length", length(solution.moves.len(), solution.cost))
}

fn work_done<M>(Outcome { stats, algorithm, heuristic, .. }: &Outcome<M>) -> Message {
    message!(
        if *algorithm == "table" { "text.looked-up" } else { "text.stats" },
        method =
            if heuristic == "zero" { algorithm.to_string() } else { format!("{algorithm}, {heuristic}") },
        expanded = HumanCount(stats.expanded),
        generated = HumanCount(stats.generated),
        time = duration(stats.seconds)
    )
}

/// The verdict, the moves, the boards on the way and the work done.
pub(super) fn describe<F: TerminalFamily>(
    puzzle: &F,
    outcome: &Outcome<F::Move>,
    record: &Record,
    all_boards: bool,
    console: &Console,
) -> String {
    let mut text = String::new();
    let mut moves: &[F::Move] = &[];
    match &outcome.verdict {
        Verdict::Solved(solution) => {
            text += &console::style(console.line(&solved(solution, outcome.lower_bound))).bold().to_string();
            moves = &solution.moves;
        }
        Verdict::Unsolvable => {
            text.extend(puzzle.explain(outcome.stats.expanded).iter().map(|why| console.line(why)));
            text += &proviso(record, console);
        }
        Verdict::Stopped(limit, best) => {
            text += &console.line(&stopped(*limit));
            text += &console.line(&message!("text.bound", bound = Number(outcome.lower_bound)));
            if let Some(best) = best {
                text +=
                    &console.line(&message!("text.best").nest("length", length(best.moves.len(), best.cost)));
                moves = &best.moves;
            }
        }
    }
    if !moves.is_empty() {
        let (legend, words) = match (&record.compass, &record.compact) {
            (Some(points), _) => (message!("paths.compass"), points.clone()),
            (_, Some(word)) => (puzzle.legend(), vec![word.clone()]),
            _ => (puzzle.legend(), puzzle.list_moves(moves)),
        };
        text += &console.line(&legend);
        text += &(panels::wrap(words, console.width) + "\n\n");
        if let Some(path) = &record.path {
            text += &(console.line(&message!("text.path")) + &panels::wrap(path, console.width) + "\n\n");
        }
        if let Some(triples) = record.written_triples() {
            text +=
                &(console.line(&message!("paths.triples")) + &panels::wrap(triples, console.width) + "\n\n");
        }
        let drawing = puzzle.draw_solution(moves, all_boards, console);
        text.extend((!drawing.is_empty()).then(|| drawing + "\n"));
    }
    let is_refuted = outcome.stats.expanded == 0 && matches!(outcome.verdict, Verdict::Unsolvable);
    if !is_refuted {
        text += &console.line(&work_done(outcome));
    }
    text
}

/// The best moves and the count, a sentence each.
pub(super) fn shortest_sentences(record: &Record) -> Vec<Message> {
    let first_moves = record.first_moves.iter().filter(|moves| !moves.is_empty());
    let count = record.solution_count.iter().map(|count| match count.is_infinite() {
        true => message!("text.endless-solutions"),
        false => message!("text.solution-count", number = count),
    });
    first_moves
        .map(|moves| message!("text.first-moves", moves = moves.join(" ")))
        .chain(count)
        .chain(record.paths_sentence())
        .collect()
}

/// What was asked about the shortest solutions.
pub(super) fn describe_shortest(record: &Record, console: &Console) -> String {
    let mut text: String = shortest_sentences(record).iter().map(|sentence| console.line(sentence)).collect();
    let solutions = record.solutions.as_deref().unwrap_or_default();
    for (moves, number) in solutions.iter().zip(1..) {
        let words = std::iter::once(format!("{number}.")).chain(moves.iter().map(|word| word.to_string()));
        text += &(panels::wrap(words, console.width) + "\n");
    }
    for (cells, number) in record.paths.iter().flatten().zip(1..) {
        let words = std::iter::once(format!("{number}.")).chain(cells.iter().map(|cell| format!("({cell})")));
        text += &(panels::wrap(words, console.width) + "\n");
    }
    if record.solutions_complete == Some(false) {
        text += &console.line(&message!("text.solutions-cut", number = solutions.len()));
    }
    if let (Some(limit), Some(_)) = (record.limit, &record.moves) {
        text += &console.line(&message!("text.solutions-stopped").nest("cause", stopped(limit)));
    }
    text
}

/// `5 moves`, with the cost where that differs.
pub(super) fn length(moves: usize, cost: f64) -> Message {
    let key = if moves as f64 == cost { "text.length" } else { "text.length-and-cost" };
    message!(key, count = moves, cost = Number(cost))
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.001 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
