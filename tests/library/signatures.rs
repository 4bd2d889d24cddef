//! Node counts on one thread. A change here means that a tuned search has changed: benchmark it, then update.

use huarong::maze::{Diagonals, Map, Visit};
use huarong::search::Limits;
use huarong::tiles::Tables;
use huarong::{Cache, Puzzle, Size, Solver, blocks, graph, maze, tiles};

fn signature(solver: Solver, puzzle: &impl Puzzle) -> String {
    let outcome = solver.cache(Cache::in_memory()).solve(puzzle).unwrap();
    let (stats, length) = (outcome.stats, outcome.solution().unwrap().moves.len());
    format!("{} {} {length} {} {}", outcome.algorithm, outcome.heuristic, stats.expanded, stats.generated)
}

/// Numbers below 100 that look random, and are the same everywhere.
fn percents() -> impl Iterator<Item = u32> {
    let next = |seed: &u64| Some(seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(1), next).map(|seed| (seed >> 33) as u32 % 100)
}

fn solver() -> Solver {
    Solver::new().limits(Limits::new().threads(1))
}

fn tiles_and_blocks() -> Vec<String> {
    let board = |text: &str| text.parse::<tiles::Puzzle>().unwrap();
    let twenty = "7 1 19 8/12 3 0 14/5 9 16 2/13 17 6 11/10 18 4 15";
    vec![
        signature(solver(), &board("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12")),
        signature(solver(), &board("EDF7BC95602148A3 -> blank-first")),
        signature(solver().tables(Tables::Large), &board("0 5 3 2 1/9 4 8 7 6")),
        signature(solver().limits(Limits::new().threads(1).max_nodes(100_000)), &board(twenty)),
        signature(solver(), &"横刀立马".parse::<blocks::Puzzle>().unwrap()),
    ]
}

/// One for each method of the tuned solver.
fn mazes() -> Vec<String> {
    const LAST: usize = 159;
    // A fifth of the cells are walls, but none near the edge. `cost` is given a number below 100.
    let map = |rule, cost: fn(f64) -> f64| {
        let size = Size::new(LAST + 1, LAST + 1);
        let is_inner = |along: usize| (1..LAST).contains(&along);
        let cell = |(index, percent): (usize, u32)| {
            let is_wall = percent % 5 == 0 && is_inner(index % size.width) && is_inner(index / size.width);
            if is_wall { 0.0 } else { cost(percent.into()) }
        };
        let costs = Vec::from_iter(percents().take(size.width * size.height).enumerate().map(cell));
        Map::from_costs(size, &costs).unwrap().diagonals(rule)
    };
    let across = |map: &Map| signature(solver(), &map.query((0, 3), (LAST, LAST - 40)).unwrap());
    let prepared = |map: Map| {
        map.prepare();
        map
    };
    let corridors =
        |loops| maze::Generator::Kruskal.maze(Size::new(40, 40), loops, 1, &Limits::new()).unwrap();
    let tree = corridors(0.0);
    tree.map().prepare();
    let corners = [(LAST, 0), (0, LAST), (LAST, LAST), (70, 0)];
    let tour = map(Diagonals::Never, |_| 1.0).query_goals((0, 0), &corners, Visit::All).unwrap();
    vec![
        signature(solver(), &corridors(0.3)),
        across(&map(Diagonals::Never, |_| 1.0)),
        across(&map(Diagonals::Clear, |_| 1.0)),
        across(&map(Diagonals::OneSide, |_| 1.0)),
        across(&map(Diagonals::Always, |_| 1.0)),
        across(&map(Diagonals::Never, |percent| 1.0 + percent % 9.0)),
        across(&map(Diagonals::Never, |percent| 1.0 + percent / 7.0)),
        across(&map(Diagonals::Clear, |percent| 1.0 + percent / 7.0)),
        across(&map(Diagonals::Clear, |percent| 1.0 + percent / 700.0)),
        signature(solver(), &tour),
        signature(solver(), &tree),
        across(&prepared(map(Diagonals::Clear, |_| 1.0))),
    ]
}

/// With a consistent h, and with none.
fn graphs() -> Vec<String> {
    const NODES: usize = 2000;
    let mut builder = graph::Builder::new();
    for (index, percent) in percents().take(3 * NODES).enumerate() {
        let from = index / 3;
        let to = (from + 1 + percent as usize) % NODES;
        builder.both_ways(&from.to_string(), &to.to_string(), f64::from(1 + percent % 17) / 10.0).unwrap();
    }
    vec![
        signature(solver(), &"romania".parse::<graph::Puzzle>().unwrap()),
        signature(solver(), &builder.build().unwrap().query("0", &["700"]).unwrap()),
    ]
}

/// Without tables, with them, and on a board too large to prove.
fn pushes() -> Vec<String> {
    let board = |text: &str| tiles::MultiPuzzle::new(text.parse().unwrap());
    let twenty = "7 1 19 8/12 3 0 14/5 9 16 2/13 17 6 11/10 18 4 15";
    vec![
        signature(solver(), &board("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12")),
        signature(solver(), &board("0 5 3 2 1/9 4 8 7 6")),
        signature(solver().limits(Limits::new().threads(1).max_nodes(100_000)), &board(twenty)),
    ]
}

#[test]
fn the_tuned_searches_do_the_work_that_they_did() {
    let signatures = [tiles_and_blocks(), mazes(), graphs(), pushes()].concat();
    assert_eq!(signatures.join("\n"), include_str!("../fixtures/signatures.txt").trim_end());
}
