//! Many puzzles at once.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Barrier};

use huarong::lab::Heuristic;
use huarong::search::{Algorithm, Cancel, Limit, Limits, Verdict};
use huarong::tiles::{Board, Generator, Goal, Puzzle};
use huarong::{ErrorCode, Size};

use crate::solver;

fn boards() -> impl Iterator<Item = Puzzle> {
    let goal = Goal::Ordered.board(Size::new(3, 3)).unwrap();
    let mut generator = Generator::new(goal.clone(), 1);
    std::iter::repeat_with(move || Puzzle::new(generator.shuffled(), goal.clone()).unwrap())
}

/// Iterative deepening would take years over it.
fn endless() -> Puzzle {
    "13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2".parse().unwrap()
}

#[test]
fn answers_keep_the_order_of_their_puzzles() {
    let puzzles: Vec<Puzzle> = boards().take(3000).collect();
    let answers = solver().limits(Limits::new().threads(4)).solve_all(&puzzles);
    assert_eq!(answers.len(), puzzles.len());
    for (puzzle, answer) in puzzles.iter().zip(answers) {
        assert_eq!(answer.unwrap().verdict, solver().solve(puzzle).unwrap().verdict);
    }
}

#[test]
fn a_refused_puzzle_does_not_stop_the_rest() {
    let puzzles = [endless(), "123456708".parse().unwrap()];
    let answers = solver().heuristic("sequence").solve_all(&puzzles);
    assert_eq!(answers[0].as_ref().unwrap_err().code(), ErrorCode::Unsupported);
    assert_eq!(answers[1].as_ref().unwrap().solution().unwrap().moves.len(), 1);
}

/// Each search waits at its start for the other, so this ends only if both run at once.
#[test]
fn puzzles_run_side_by_side() {
    let meeting = Barrier::new(2);
    let waiting = Heuristic::new("waiting", move |_: &Board| {
        meeting.wait();
        0.0
    });
    let solved: Puzzle = "123456780".parse().unwrap();
    let puzzles = [waiting.guide(&solved), waiting.guide(&solved)];
    let answers = solver().limits(Limits::new().threads(2)).solve_all(&puzzles);
    assert!(answers.iter().all(|answer| answer.as_ref().unwrap().solution().is_some()));
}

#[test]
fn a_cancelled_batch_keeps_what_it_finished() {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    let limits = Limits::new().threads(1).cancel_with(&cancel).on_progress(move |progress| {
        if progress.lower_bound > Some(5.0) {
            switch.cancel();
        }
    });
    let easy: Puzzle = "123456708".parse().unwrap();
    let answers =
        solver().algorithm(Algorithm::Iddfs).limits(limits).solve_all(&[easy.clone(), endless(), easy]);
    let cancelled = Verdict::Stopped(Limit::Cancelled, None);
    let are_cancelled: Vec<bool> =
        answers.into_iter().map(|answer| answer.unwrap().verdict == cancelled).collect();
    assert_eq!(are_cancelled, [false, true, true]);
}

#[test]
fn a_break_ends_the_searches_in_hand_and_leaves_the_callers_switch_alone() {
    let cancel = Cancel::new();
    let solver = solver().algorithm(Algorithm::Iddfs).limits(Limits::new().threads(3).cancel_with(&cancel));
    let puzzles = std::iter::once("123456708".parse().unwrap()).chain(std::iter::repeat(endless()));
    let mut delivered = 0;
    solver.solve_each(puzzles, |_, _| {
        delivered += 1;
        ControlFlow::Break(())
    });
    assert_eq!((delivered, cancel.is_cancelled()), (1, false));
}

#[test]
fn an_endless_stream_is_read_only_a_little_ahead() {
    let taken = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&taken);
    let puzzles = boards().inspect(move |_| _ = counter.fetch_add(1, Relaxed));
    let mut expected = boards().zip(1..);
    solver().limits(Limits::new().threads(4)).solve_each(puzzles, |puzzle, _| {
        let (next, count) = expected.next().unwrap();
        assert_eq!(puzzle, next);
        assert!(taken.load(Relaxed) <= count + 1025);
        if count < 5000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(expected.next().unwrap().1, 5001);
}
