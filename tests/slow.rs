//! Solves with the large 4x4 tables, those for pushes, and the 5x5 tables, which are too slow to build for every run of the tests.
//!
//! Run these with `cargo test --release --test slow -- --ignored`.
//!
//! The boards and their lengths are from Korf (1985), Korf and Felner (2002) and Korf and Schultze (2005), all
//! for the goal `blank-first`. Moves can be undone, so the way from that goal to a board is just as long. That
//! gives published lengths for goals whose blank is elsewhere, which have tables of their own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use huarong::search::{Limit, Limits, Verdict};
use huarong::tiles::Tables;
use huarong::tiles::{Board, Goal, MultiPuzzle, Piece, Proof, Puzzle};
use huarong::{Cache, Game, Solver};

const LARGE_4X4: &str = "pattern-database:7-8";
const TABLES_5X5: &str = "pattern-database:6-6-6-6";

/// A puzzle and the length of its shortest solutions.
struct Case {
    start: Board,
    goal: Board,
    length: usize,
}

impl Case {
    fn published(board: &str, length: usize) -> Self {
        let start: Board = board.parse().unwrap();
        let goal = Goal::BlankFirst.board(start.size()).unwrap();
        Self { start, goal, length }
    }

    fn reversed(self) -> Self {
        Self { start: self.goal, goal: self.start, length: self.length }
    }

    /// The same puzzle turned half a circle, with its tiles renamed to make the goal `ordered`.
    fn towards_ordered(self) -> Self {
        let size = self.start.size();
        let cells = self.start.tiles().len() as u16;
        let tiles: Vec<u16> = self.start.tiles().iter().rev().map(|tile| (cells - tile) % cells).collect();
        let start = Board::new(size, &tiles).unwrap();
        Self { start, goal: Goal::Ordered.board(size).unwrap(), length: self.length }
    }

    fn assert_solved(&self, solver: &Solver, heuristic: &str) {
        let Self { start, goal, length } = self;
        let outcome = solver.solve(&Puzzle::new(start.clone(), goal.clone()).unwrap()).unwrap();
        let solution = outcome.solution().unwrap_or_else(|| panic!("{start} -> {goal}: {outcome:?}"));
        assert_eq!(outcome.heuristic, heuristic, "{start} -> {goal}");
        assert_eq!(solution.moves.len(), *length, "{start} -> {goal}");
        assert!(solution.optimal, "{start} -> {goal}");

        let mut board = start.clone();
        for &direction in &solution.moves {
            board.slide(direction).unwrap();
        }
        assert_eq!(&board, goal);
    }
}

/// When each table in the folder was written.
fn written(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let tables = paths.filter(|path| path.extension().is_some_and(|ending| ending == "table"));
    tables.map(|path| (path.clone(), fs::metadata(path).unwrap().modified().unwrap())).collect()
}

/// Solves each case with tables built in an empty folder, and again with those tables read from it.
fn assert_solved_built_and_loaded(heuristic: &str, cases: &[Case]) {
    let folder = tempfile::tempdir().unwrap();
    // Each of these has a cache of its own, so only the folder passes from one to the next.
    let new_solver = || Solver::new().optimal(true).cache(Cache::at(folder.path()));

    let builder = new_solver().tables(Tables::Large);
    for case in cases {
        case.assert_solved(&builder, heuristic);
    }
    drop(builder);
    let built = written(folder.path());
    assert!(!built.is_empty(), "no table was saved");

    // This one does not ask for the large tables. It must find them.
    let loader = new_solver();
    for case in cases {
        case.assert_solved(&loader, heuristic);
    }
    assert_eq!(written(folder.path()), built, "tables were built again");
}

fn korf_1() -> Case {
    Case::published("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", 57)
}

fn korf_3() -> Case {
    Case::published("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15", 59)
}

fn korf_felner_38() -> Case {
    Case::published("10 3 24 12 0/7 8 11 14 21/22 23 2 1 9/17 18 6 20 4/13 15 5 19 16", 96)
}

fn korf_felner_40() -> Case {
    Case::published("2 17 4 13 7/12 10 3 0 16/21 24 8 5 18/20 15 19 14 9/22 11 6 1 23", 82)
}

#[test]
#[ignore = "builds the large 4x4 tables"]
fn large_4x4_tables_for_a_blank_in_a_corner() {
    let hardest = Case::published("15 10 8 12/11 14 9 13/2 6 5 1/3 7 4 0", 80);
    assert_solved_built_and_loaded(LARGE_4X4, &[korf_1(), korf_3().towards_ordered(), hardest]);
}

#[test]
#[ignore = "builds the large 4x4 tables"]
fn large_4x4_tables_for_a_blank_on_an_edge() {
    assert_solved_built_and_loaded(LARGE_4X4, &[korf_3().reversed()]);
}

#[test]
#[ignore = "builds the large 4x4 tables"]
fn large_4x4_tables_for_a_blank_in_the_middle() {
    assert_solved_built_and_loaded(LARGE_4X4, &[korf_1().reversed()]);
}

#[test]
#[ignore = "builds the 5x5 tables"]
fn tables_of_5x5_for_a_blank_in_a_corner() {
    assert_solved_built_and_loaded(TABLES_5X5, &[korf_felner_38(), korf_felner_40().towards_ordered()]);
}

#[test]
#[ignore = "builds the 5x5 tables"]
fn tables_of_5x5_for_a_blank_inside() {
    assert_solved_built_and_loaded(TABLES_5X5, &[korf_felner_40().reversed()]);
}

/// Korf and Felner's first and 29th.
#[test]
#[ignore = "builds the 5x5 tables"]
fn splits_that_are_chosen_for_a_5x5() {
    let first = Case::published("14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13", 95);
    assert_solved_built_and_loaded(
        TABLES_5X5,
        &[
            first,
            Case::published("10 3 6 13 1/2 20 14 18 11/15 7 5 12 9/24 17 22 4 8/21 23 19 16 0", 88)
                .towards_ordered(),
        ],
    );
}

/// Pushes can be undone too, so the way back, which has other tables, must be just as long.
#[test]
#[ignore = "builds the tables for pushes"]
fn tables_for_pushes_agree_both_ways() {
    let solver = Solver::new().cache(Cache::in_memory());
    let length = |Case { start, goal, .. }| {
        let puzzle = MultiPuzzle::new(Puzzle::new(start, goal).unwrap());
        let solution = solver.solve(&puzzle).unwrap().solution().unwrap().clone();
        assert!(solution.optimal && Game::with_moves(puzzle, solution.moves.clone()).unwrap().is_solved());
        solution.moves.len()
    };
    assert_eq!([korf_1(), korf_1().towards_ordered(), korf_1().reversed()].map(length), [33; 3]);
    let oblong = || Case::published("14 13 12 11 10/9 8 7 6 5/4 3 1 2 0", 0);
    assert_eq!(length(oblong()), length(oblong().reversed()));
}

#[test]
#[ignore = "builds the 5x5 tables"]
fn a_proof_with_few_nodes_builds_no_large_tables_and_offers_a_short_solution() {
    let hard = Case::published("7 13 11 22 12/20 1 18 21 5/0 8 14 24 19/9 4 17 16 10/23 15 3 2 6", 108);
    let puzzle = Puzzle::new(hard.start, hard.goal).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let solver = Solver::new().optimal(true).cache(Cache::at(folder.path()));
    // The first limit falls just after the round that calls for a beam.
    for nodes in [13_383_804, 20_000_000] {
        let outcome =
            solver.clone().limits(Limits::new().threads(1).max_nodes(nodes)).solve(&puzzle).unwrap();
        let Verdict::Stopped(Limit::Nodes, Some(best)) = outcome.verdict else { panic!("{outcome:?}") };
        assert!(best.moves.len() <= hard.length + 12, "{}", best.moves.len());
        assert!(written(folder.path()).len() <= 4);
    }
}

/// Korf and Felner's fifth.
#[test]
#[ignore = "builds the 5x5 tables"]
#[cfg(feature = "cli")]
fn a_proof_that_is_killed_at_random_moments_gives_the_published_length() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let folder = tempfile::tempdir().unwrap();
    let huarong = |words: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_huarong"));
        command.args(words.split(' ')).args(["--goal", "blank-first"]).stdout(Stdio::piped());
        command.current_dir(folder.path()).env("HUARONG_CACHE", folder.path());
        command
    };
    assert!(huarong("tiles tables build --size 5x5").output().unwrap().status.success());
    let board = "17 1 20 9 16/2 22 19 14 5/15 21 0 3 24/23 18 13 12 7/10 8 6 4 11";
    let mut milliseconds = 0;
    for kills in 0.. {
        let mut solve = huarong("tiles solve --optimal --json --checkpoint work --threads 2");
        let mut child = solve.arg(board).spawn().unwrap();
        // The waits are scattered, and grow slowly so that a slow machine gets on too.
        milliseconds = (milliseconds * 31 + 977) % 2500;
        std::thread::sleep(Duration::from_millis(milliseconds + 100 * kills));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        if output.status.success() {
            let record: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!((&record["length"], &record["optimal"]), (&100.into(), &true.into()));
            assert!(kills > 1);
            return;
        }
    }
}

#[test]
#[ignore = "builds the 5x5 tables"]
fn saved_5x5_tables_are_searched_within_100_megabytes() {
    let folder = tempfile::tempdir().unwrap();
    for megabytes in [2048, 100] {
        let solver = Solver::new().optimal(true).tables(Tables::Default).cache(Cache::at(folder.path()));
        korf_felner_40().assert_solved(&solver.limits(Limits::new().max_memory_mb(megabytes)), TABLES_5X5);
    }
}

/// The first 80 moves of the 120-move solution in `docs/performance.md`, searched backwards with its proof's partitions.
#[test]
#[ignore = "builds tables of the wider catalogue"]
fn partitions_from_the_wider_catalogue_find_the_optimum() {
    let start = "21 18 9 15 23/19 13 24 20 8/7 14 3 6 16/11 4 10 0 2/1 17 12 22 5";
    let goal = "21 3 4 13 9/7 6 2 18 8/1 5 11 14 0/10 15 12 23 19/20 17 16 22 24";
    let mut proof = Proof::new(format!("{start} -> {goal}").parse().unwrap()).unwrap();
    let solver = Solver::new().cache(Cache::in_memory());
    let partitions = [
        [711, 16826424, 408576, 16318464],
        [1574403, 252, 2504704, 29474816],
        [207, 25215024, 7865856, 473088],
    ];
    let mut piece = serde_json::to_value(proof.take(1)).unwrap();
    piece["guide"] = serde_json::json!({"is_backward": true, "partitions": partitions});
    piece["nodes"] = u64::MAX.into();
    for (bound, is_solved) in [(78, false), (80, true)] {
        piece["bound"] = bound.into();
        let finding = serde_json::from_value::<Piece>(piece.clone()).unwrap().run(&solver).unwrap();
        assert_eq!(serde_json::to_value(finding).unwrap()["solution"].is_string(), is_solved);
    }
}
