//! Node counts on one thread. A change here means that a tuned search has changed: benchmark it, then update.

use huarong::search::Limits;
use huarong::tiles::Tables;
use huarong::{Cache, Puzzle, Solver, blocks, tiles};

fn signature(solver: Solver, puzzle: &impl Puzzle) -> String {
    let outcome = solver.cache(Cache::in_memory()).solve(puzzle).unwrap();
    let (stats, length) = (outcome.stats, outcome.solution().unwrap().moves.len());
    format!("{} {} {length} {} {}", outcome.algorithm, outcome.heuristic, stats.expanded, stats.generated)
}

#[test]
fn the_tuned_searches_do_the_work_that_they_did() {
    let (limits, board) = (Limits::new().threads(1), |text: &str| text.parse::<tiles::Puzzle>().unwrap());
    let solver = || Solver::new().limits(limits.clone());
    let twenty = "7 1 19 8/12 3 0 14/5 9 16 2/13 17 6 11/10 18 4 15";
    let signatures = [
        signature(solver(), &board("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12")),
        signature(solver(), &board("EDF7BC95602148A3 -> blank-first")),
        signature(solver().tables(Tables::Large), &board("0 5 3 2 1/9 4 8 7 6")),
        signature(solver().limits(limits.clone().max_nodes(100_000)), &board(twenty)),
        signature(solver(), &"横刀立马".parse::<blocks::Puzzle>().unwrap()),
    ];
    assert_eq!(signatures.join("\n"), include_str!("../fixtures/signatures.txt").trim_end());
}
