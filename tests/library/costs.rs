//! Costs that no search can use are errors, and never a proof.

use huarong::ErrorCode;
use huarong::lab::{Heuristic, Lab};
use huarong::search::{Algorithm, Cost, Guarantee, Limits, Search, Strategy, Verdict};
use huarong::{JobError, maze};

use crate::small_graph::{Graph, TwoWay};
use crate::solver;

const ALGORITHMS: [Algorithm; 8] = {
    use Algorithm::*;
    [AStar, IdaStar, Bfs, Dfs, Iddfs, Dijkstra, Greedy, Bidirectional]
};

fn assert_refused<C: Cost>(edges: &[(usize, usize, C)], cause: &str) {
    let graph = TwoWay(Graph::new(edges));
    for algorithm in ALGORITHMS {
        let search = || Search::new(&graph, Strategy::new(algorithm), &Limits::new()).unwrap();
        let error = search().try_run().unwrap_err();
        assert_eq!(error.code(), ErrorCode::BadCost);
        assert!(error.to_string().contains(cause), "{algorithm}: {error}");
        assert_eq!(solver().algorithm(algorithm).solve(&graph).unwrap_err(), error);
    }
    let audit = Lab::new(&graph, &solver()).audit();
    assert!(matches!(audit, Err(JobError::Refused(error)) if error.code() == ErrorCode::BadCost));
}

#[test]
fn a_path_that_overflows_is_an_error() {
    assert_refused(&[(0, 2, u32::MAX), (2, 1, 2)], "more than its cost type can hold");
    assert_refused(&[(0, 2, f32::MAX), (2, 1, f32::MAX)], "more than its cost type can hold");
}

#[test]
fn a_negative_or_nan_cost_is_an_error() {
    assert_refused(&[(0, 2, 1.0), (2, 1, -3.0)], "costs -3");
    assert_refused(&[(0, 2, f64::NAN), (2, 1, 1.0)], "costs NaN");
}

#[test]
fn a_negative_way_back_is_an_error_although_it_is_never_taken() {
    let graph = Graph::new(&[(0, 2, 1.0), (2, 0, -2.0), (2, 1, 1.0)]);
    assert_eq!(solver().solve(&graph).unwrap_err().code(), ErrorCode::BadCost);
}

#[test]
fn the_largest_estimate_marks_a_dead_end_and_does_not_wrap() {
    let graph = Graph { estimates: vec![0, 0, u32::MAX], ..Graph::new(&[(0, 2, 1), (0, 1, 5)]) };
    let outcome = solver().solve(&graph).unwrap();
    assert_eq!((outcome.solution().unwrap().cost, outcome.stats.expanded), (5.0, 1));
}

#[test]
fn a_heuristic_that_is_no_number_is_an_error() {
    let maze: maze::Puzzle = "S..G".parse().unwrap();
    let broken = Heuristic::new("broken", |&(x, _): &(usize, usize)| if x == 2 { f64::NAN } else { 0.0 });
    assert_eq!(solver().solve(&broken.guide(&maze)).unwrap_err().code(), ErrorCode::BadCost);
    assert!(Lab::new(&broken.guide(&maze), &solver()).audit().unwrap_err().to_string().contains("NaN"));
}

#[test]
fn a_vouched_heuristic_below_zero_at_the_goal_proves_nothing() {
    let edges = [(0, 1, 9.0), (0, 2, 1.0), (2, 1, 1.0)];
    let graph = Graph { estimates: vec![0.0, -20.0], guarantee: Guarantee::Admissible, ..Graph::new(&edges) };
    assert_eq!(solver().solve(&graph).unwrap_err().code(), ErrorCode::BadCost);
}

#[test]
fn a_problem_without_predecessors_is_refused_and_not_called_unsolvable() {
    let both_ends = solver().algorithm(Algorithm::Bidirectional);
    let solvable = Graph::new(&[(0, 2, 1u32), (2, 1, 1)]);
    assert_eq!(both_ends.solve(&solvable).unwrap_err().code(), ErrorCode::Unsupported);
    // One that has them may still list none for its goal.
    let cut_off = TwoWay(Graph::new(&[(0, 2, 1u32)]));
    assert_eq!(both_ends.solve(&cut_off).unwrap().verdict, Verdict::Unsolvable);
}
