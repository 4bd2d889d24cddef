//! Queries on one map reuse working memory, but each keeps to its own solver's allowance.

use huarong::maze::{Diagonals, Puzzle};
use huarong::search::{Limit, Limits, Verdict};
use huarong::{Size, Solver};

/// Room for the arrays that cover a map, but not for a search of all of it.
const TIGHT_MEGABYTES: u64 = 2;
const ROOMY_MEGABYTES: u64 = 256;

/// A map for each kind of working memory, with its ends far apart.
fn maps() -> [(&'static str, Puzzle); 2] {
    let terrain = |x: usize, y: usize| 2 + ((7 * x + 13 * y) % 8) as u8;
    let comb = |x: usize, y: usize| u8::from(x == 0 || y.is_multiple_of(2));
    [
        (
            "bucket-astar",
            Puzzle::new(Size::new(500, 500), terrain, (0, 0), (499, 499))
                .unwrap()
                .diagonals(Diagonals::Clear),
        ),
        ("two-way-bfs", Puzzle::new(Size::new(1201, 1201), comb, (0, 0), (1200, 1200)).unwrap()),
    ]
}

fn one_move_on(map: &Puzzle) -> Puzzle {
    map.between((0, 0), (1, 0)).unwrap()
}

fn solver(megabytes: u64) -> Solver {
    Solver::new().limits(Limits::new().max_memory_mb(megabytes))
}

/// The searches for which `holds` is false.
fn failing(holds: impl Fn(&Puzzle) -> bool) -> Vec<&'static str> {
    maps().into_iter().filter(|(_, map)| !holds(map)).map(|(algorithm, _)| algorithm).collect()
}

fn is_solved(puzzle: &Puzzle, megabytes: u64) -> bool {
    matches!(solver(megabytes).solve(puzzle).unwrap().verdict, Verdict::Solved(_))
}

fn runs_out_of_memory(puzzle: &Puzzle, megabytes: u64) -> bool {
    matches!(solver(megabytes).solve(puzzle).unwrap().verdict, Verdict::Stopped(Limit::Memory, _))
}

#[test]
fn the_tight_allowance_fits_a_short_query_and_not_a_long_one() {
    for (algorithm, map) in maps() {
        assert!(runs_out_of_memory(&map, TIGHT_MEGABYTES), "{algorithm}");
        let short = solver(TIGHT_MEGABYTES).solve(&one_move_on(&map)).unwrap();
        assert_eq!(short.algorithm, algorithm);
        assert!(short.solution().is_some(), "{algorithm}");
    }
}

#[test]
fn a_tight_solver_after_a_roomy_one_runs_out_of_memory() {
    let after_a_short_query = failing(|map| {
        assert!(is_solved(&one_move_on(map), ROOMY_MEGABYTES));
        runs_out_of_memory(map, TIGHT_MEGABYTES)
    });
    let after_a_long_query = failing(|map| {
        assert!(is_solved(map, ROOMY_MEGABYTES));
        runs_out_of_memory(map, TIGHT_MEGABYTES)
    });
    assert_eq!((after_a_short_query, after_a_long_query), (vec![], vec![]));
}

#[test]
fn a_roomy_solver_after_a_tight_one_solves() {
    let failed = failing(|map| {
        assert!(is_solved(&one_move_on(map), TIGHT_MEGABYTES));
        is_solved(map, ROOMY_MEGABYTES)
    });
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn a_tight_solver_starts_afresh_when_the_spare_memory_is_too_large() {
    let failed = failing(|map| {
        assert!(is_solved(map, ROOMY_MEGABYTES));
        is_solved(&one_move_on(map), TIGHT_MEGABYTES)
    });
    assert!(failed.is_empty(), "{failed:?}");
}
