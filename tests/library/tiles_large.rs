use huarong::Game;
use huarong::search::{Cancel, Limit, Limits, Verdict};
use huarong::tiles::{Generator, Goal, Puzzle};
use huarong::{Size, Solver};
use proptest::prelude::*;

use crate::tiles_solving::{odd_goal, solved};
use crate::{seeded, solver};

fn within(nodes: u64) -> Solver {
    solver().limits(Limits::new().threads(1).max_nodes(nodes))
}

fn shuffled(size: Size) -> Puzzle {
    let goal = Goal::Ordered.board(size).unwrap();
    Puzzle::new(Generator::new(goal.clone(), 1).shuffled(), goal).unwrap()
}

fn assert_honest(size: Size, blank: usize, seed: u64, nodes: u64) {
    let goal = odd_goal(size, blank, seed);
    let outcome = solved(&within(nodes), &Generator::new(goal.clone(), seed).shuffled(), &goal);
    let solution = outcome.solution().unwrap();
    assert!(solution.moves.windows(2).all(|pair| pair[0] != pair[1].opposite()));
    assert!(
        outcome.lower_bound <= solution.cost && solution.optimal == (outcome.lower_bound == solution.cost)
    );
}

#[test]
fn every_shape_is_solved_wherever_the_blank_belongs() {
    for (width, height) in (2..=9).flat_map(|width| (2..=9).map(move |height| (width, height))) {
        for blank in (0..width * height).filter(|_| width * height > 16 || width.max(height) > 6) {
            assert_honest(Size::new(width, height), blank, blank as u64, 1);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn beams_end_at_the_goal(width in 2..20usize, height in 7..20usize, seed: u64) {
        assert_honest(Size::new(width, height), seed as usize % (width * height), seed, 20_000);
    }

    #[test]
    fn a_large_board_near_its_goal_gets_its_optimum(side in 5..30usize, seed: u64) {
        let goal = odd_goal(Size::new(side, side), seed as usize % 25, seed);
        let mut start = goal.clone();
        (0..32).for_each(|step| _ = start.slide(huarong::Direction::ALL[(seed >> (2 * step) & 3) as usize]));
        let (tuned, textbook) = (solved(&within(4_000_000), &start, &goal), solved(&solver().heuristic("manhattan"), &start, &goal));
        prop_assert!(tuned.solution().unwrap().optimal);
        prop_assert_eq!(tuned.lower_bound, textbook.lower_bound);
    }
}

#[test]
fn more_nodes_give_shorter_solutions_and_the_same_nodes_the_same() {
    let puzzle = shuffled(Size::new(7, 7));
    let [few, many, again] =
        [1, 300_000, 300_000].map(|nodes| solved(&within(nodes), puzzle.start(), puzzle.goal()).verdict);
    let length = |verdict: &Verdict<_>| {
        if let Verdict::Solved(solution) = verdict { solution.moves.len() } else { panic!() }
    };
    assert!(length(&many) * 4 < length(&few) * 3);
    assert_eq!(many, again);
}

#[test]
fn the_largest_board_is_solved() {
    let puzzle = shuffled(Size::new(64, 64));
    assert!(solved(&within(1), puzzle.start(), puzzle.goal()).solution().unwrap().moves.len() < 700_000);
}

#[test]
fn a_search_that_is_stopped_keeps_its_best_solution() {
    let (puzzle, cancel) = (shuffled(Size::new(5, 5)), Cancel::new());
    cancel.cancel();
    for (solver, limit) in [
        (within(1000).optimal(true), Limit::Nodes),
        (solver().limits(Limits::new().cancel_with(&cancel)), Limit::Cancelled),
        (solver().limits(Limits::new().max_depth(20)), Limit::Depth),
    ] {
        let Verdict::Stopped(reached, Some(best)) = solver.solve(&puzzle).unwrap().verdict else {
            panic!("{limit}")
        };
        assert_eq!((reached, best.optimal), (limit, false));
        assert!(Game::replay(&puzzle, &puzzle.write_moves(&best.moves).concat()).unwrap().is_solved());
    }
}

#[test]
fn a_review_says_when_it_is_not_exact() {
    let puzzle = shuffled(Size::new(5, 5));
    let there = puzzle.start().clone().slide(huarong::Direction::Up).map_or("D U", |_| "U D");
    let review = Game::replay(&puzzle, there).unwrap().review(&solver()).unwrap();
    assert_eq!(review.distances.len(), 3);
    assert!(!review.exact && review.distances.windows(2).all(|pair| (pair[0] - pair[1]).abs() == 1.0));
}
