use std::collections::{HashMap, VecDeque};

use huarong::search::{Algorithm, Limit, Limits, Outcome, Verdict};
use huarong::tiles::{Board, Generator, Goal, Puzzle};
use huarong::{Cache, Direction, Size, Solver};
use proptest::prelude::*;

use crate::{seeded, solver};

/// Plain breadth-first search: the distance of each of the `most` boards nearest the goal.
fn distances(goal: &Board, most: usize) -> Vec<(Board, usize)> {
    let (mut known, mut queue, mut found) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]), Vec::new());
    while let Some(board) = queue.pop_front().filter(|_| found.len() < most) {
        let distance = known[&board];
        for direction in Direction::ALL {
            let mut next = board.clone();
            if next.slide(direction).is_some() && !known.contains_key(&next) {
                known.insert(next.clone(), distance + 1);
                queue.push_back(next);
            }
        }
        found.push((board, distance));
    }
    found
}

/// Solves, and replays the solution.
pub fn solved(solver: &Solver, start: &Board, goal: &Board) -> Outcome<Direction> {
    let outcome = solver.solve(&Puzzle::new(start.clone(), goal.clone()).unwrap()).unwrap();
    let mut board = start.clone();
    for &direction in &outcome.solution().unwrap_or_else(|| panic!("{start} -> {goal}: {outcome:?}")).moves {
        board.slide(direction).unwrap();
    }
    assert_eq!(&board, goal);
    outcome
}

fn optimum(solver: &Solver, start: &Board, goal: &Board) -> usize {
    let outcome = solved(solver, start, goal);
    assert!(outcome.solution().unwrap().optimal);
    outcome.solution().unwrap().moves.len()
}

fn used_tables(outcome: &Outcome<Direction>) -> bool {
    outcome.heuristic.starts_with("pattern-database:")
}

/// A goal with its tiles in any order and its blank at `blank`.
pub fn odd_goal(size: Size, blank: usize, seed: u64) -> Board {
    let mut generator = Generator::new(Goal::Ordered.board(size).unwrap(), seed);
    std::iter::repeat_with(|| generator.shuffled()).find(|board| board.blank() == blank).unwrap()
}

#[test]
fn every_small_board_is_solved_in_its_true_distance() {
    for (goal, positions, deepest) in [
        ("1 2/3 0", 12, 6),
        ("5 0 1/3 2 4", 360, 21),
        ("1 2/3 4/5 6/7 0", 20_160, 36),
        ("123456780", 181_440, 31),
        ("123804765", 181_440, 30),
    ] {
        let (goal, solver): (Board, _) = (goal.parse().unwrap(), solver());
        let all = distances(&goal, usize::MAX);
        assert_eq!((all.len(), all.last().unwrap().1), (positions, deepest), "{goal}");
        for (board, distance) in all {
            assert_eq!(optimum(&solver, &board, &goal), distance, "{board} -> {goal}");
        }
    }
}

#[test]
fn a_small_board_has_the_same_solution_whatever_was_solved_before_it() {
    // The four corners share a table, each in its own orientation.
    let size = Size::new(3, 3);
    let goals = [0, 2, 6, 8].map(|corner| odd_goal(size, corner, corner as u64));
    let puzzles = Vec::from_iter((0..2000).map(|seed| {
        let goal = &goals[seed % goals.len()];
        Puzzle::new(Generator::new(goal.clone(), seed as u64).shuffled(), goal.clone()).unwrap()
    }));
    let fresh = || Solver::new().cache(Cache::in_memory());
    let together = fresh().solve_all(&puzzles);
    let solver = fresh();
    for (puzzle, answer) in puzzles.iter().zip(together).rev() {
        assert_eq!(answer.unwrap().solution(), solved(&solver, puzzle.start(), puzzle.goal()).solution());
    }
}

#[test]
fn pattern_search_agrees_with_breadth_first_search_wherever_the_blank_belongs() {
    for (width, height) in [(2, 5), (5, 2), (4, 3), (2, 6)] {
        // Other tests could push these tables out of the shared cache, and the probe would answer instead.
        let solver = solver().cache(Cache::in_memory());
        for blank in 0..width * height {
            let goal = odd_goal(Size::new(width, height), blank, 1);
            // A board too hard for the probe brings the tables in; the easy ones then use them too.
            let mut generator = Generator::new(goal.clone(), 2);
            let are_loaded = (0..1000).any(|_| used_tables(&solved(&solver, &generator.shuffled(), &goal)));
            assert!(are_loaded, "no board needed the tables of {goal}");

            for (board, distance) in distances(&goal, 30_000).into_iter().step_by(499) {
                let outcome = solved(&solver, &board, &goal);
                assert!(used_tables(&outcome), "{board} -> {goal} was solved by {}", outcome.heuristic);
                let solution = outcome.solution().unwrap();
                assert_eq!((solution.moves.len(), solution.optimal), (distance, true), "{board} -> {goal}");
            }
        }
    }
}

#[test]
fn the_hardest_known_boards_take_their_published_lengths() {
    for (text, length) in
        [("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3 -> blank-first", 57), ("0 5 3 2 1/9 4 8 7 6", 55)]
    {
        let puzzle: Puzzle = text.parse().unwrap();
        for threads in [1, 4] {
            assert_eq!(
                optimum(&solver().limits(Limits::new().threads(threads)), puzzle.start(), puzzle.goal()),
                length
            );
        }
        let outcome = solver().limits(Limits::new().max_depth(length as u32 - 1)).solve(&puzzle).unwrap();
        assert_eq!(
            (outcome.verdict, outcome.lower_bound),
            (Verdict::Stopped(Limit::Depth, None), length as f64)
        );
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_tuned_solver_agrees_with_textbook_search_on_any_4x4_goal(blank in 0..16usize, seed: u64) {
        let goal = odd_goal(Size::new(4, 4), blank, seed);
        let mut generator = Generator::new(goal.clone(), seed);
        // Distance is symmetric, and the way back uses other tables.
        let far = generator.shuffled();
        prop_assert_eq!(optimum(&solver(), &far, &goal), optimum(&solver(), &goal, &far));
        let near = generator.at_distance(32, &solver()).unwrap();
        prop_assert_eq!(optimum(&solver().heuristic("linear-conflict"), &near, &goal), 32);
    }

    #[test]
    fn every_algorithm_and_admissible_heuristic_finds_the_optimum(blank in 0..8usize, wide: bool, seed: u64) {
        let goal = odd_goal(if wide { Size::new(4, 2) } else { Size::new(3, 3) }, blank, seed);
        let start = Generator::new(goal.clone(), seed).at_distance(14, &solver()).unwrap();
        for heuristic in ["zero", "misplaced", "manhattan", "euclidean", "linear-conflict", "walking-distance", "pattern-database"] {
            prop_assert_eq!(optimum(&solver().heuristic(heuristic), &start, &goal), 14);
        }
        for algorithm in [Algorithm::IdaStar, Algorithm::Bfs, Algorithm::Iddfs, Algorithm::Dijkstra, Algorithm::Bidirectional] {
            prop_assert_eq!(optimum(&solver().algorithm(algorithm), &start, &goal), 14);
        }
    }

    #[test]
    fn exchanging_two_tiles_makes_a_board_unsolvable(width in 2..9usize, height in 2..9usize, seed: u64) {
        let goal = odd_goal(Size::new(width, height), seed as usize % (width * height), seed);
        let shuffled = Generator::new(goal.clone(), seed).shuffled();
        let tiles: Vec<u16> = shuffled.tiles().iter().map(|&tile| if matches!(tile, 1 | 2) { 3 - tile } else { tile }).collect();
        let puzzle = Puzzle::new(Board::new(goal.size(), &tiles).unwrap(), goal).unwrap();
        prop_assert_eq!(solver().solve(&puzzle).unwrap().verdict, Verdict::Unsolvable);
    }
}

#[test]
fn overestimating_choices_prove_nothing() {
    let puzzle: Puzzle = "216408753 -> spiral".parse().unwrap();
    for solver in [
        solver().heuristic("sequence"),
        solver().heuristic("nilsson"),
        solver().count_blank(true),
        solver().algorithm(Algorithm::Greedy),
    ] {
        let outcome = solved(&solver, puzzle.start(), puzzle.goal());
        assert!(!outcome.solution().unwrap().optimal && outcome.lower_bound <= 18.0);
    }
}
