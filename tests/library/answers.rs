//! Every shortest solution and the census, held against plain breadth-first search.

use std::collections::{BTreeSet, HashMap};

use huarong::search::{Limit, Limits};
use huarong::tiles::{Generator, Goal, MultiPuzzle};
use huarong::{Game, JobError, Puzzle, Size, blocks, maze, tiles};
use proptest::prelude::*;

use crate::graph::{NODES, graphs};
use crate::{seeded, solver};

/// The puzzle after each legal move, with the move as it is written.
pub fn after_moves<P: Puzzle>(puzzle: &P) -> Vec<(String, P)> {
    let after = |next| {
        let game = Game::with_moves(puzzle.clone(), [next]).unwrap();
        (game.written_moves().concat(), game.remainder())
    };
    Game::new(puzzle.clone()).legal_moves().into_iter().map(after).collect()
}

/// Every solution of the fewest moves, as it is written. `key` tells positions apart.
fn plain_solutions<P: Puzzle>(puzzle: &P, key: impl Fn(&P) -> String) -> BTreeSet<Vec<String>> {
    let mut seen = BTreeSet::from([key(puzzle)]);
    let mut layer = vec![(Vec::new(), puzzle.clone())];
    loop {
        let solved = layer.iter().filter(|(_, at)| Game::new(at.clone()).is_solved());
        let solutions: BTreeSet<_> = solved.map(|(moves, _)| moves.clone()).collect();
        if !solutions.is_empty() || layer.is_empty() {
            return solutions;
        }
        let mut next = Vec::new();
        for (moves, at) in &layer {
            let fresh = after_moves(at).into_iter().filter(|(_, after)| !seen.contains(&key(after)));
            next.extend(fresh.map(|(played, after)| ([&moves[..], &[played]].concat(), after)));
        }
        seen.extend(next.iter().map(|(_, at)| key(at)));
        layer = next;
    }
}

fn written<P: Puzzle>(puzzle: &P, moves: Vec<P::Move>) -> Vec<String> {
    Game::with_moves(puzzle.clone(), moves).unwrap().written_moves().into_iter().map(String::from).collect()
}

fn check_against_plain_search<P: Puzzle>(puzzle: &P, key: impl Fn(&P) -> String) {
    let plain = plain_solutions(puzzle, key);
    let shortest = solver().shortest(puzzle).unwrap();
    assert_eq!(shortest.count().to_u64(), Some(plain.len() as u64));
    let best = solver().best_moves(puzzle).unwrap();
    assert_eq!(best, shortest.first_moves());
    let best: BTreeSet<_> = best.into_iter().flat_map(|first| written(puzzle, vec![first])).collect();
    assert_eq!(best, plain.iter().filter_map(|moves| moves.first().cloned()).collect());
    let mut listed: Vec<_> = shortest.into_iter().map(|moves| written(puzzle, moves)).collect();
    listed.sort();
    assert_eq!(listed, Vec::from_iter(plain));
}

fn board(size: Size, distance: usize, seed: u64) -> tiles::Puzzle {
    let goal = Generator::new(Goal::Ordered.board(size).unwrap(), seed).shuffled();
    let start = Generator::new(goal.clone(), seed).at_distance(distance, &solver()).unwrap();
    tiles::Puzzle::new(start, goal).unwrap()
}

/// A layout's cells, with like pieces told by their size alone.
fn unlabelled(puzzle: &blocks::Puzzle) -> String {
    let start = puzzle.start();
    format!("{:?}", start.pieces().iter().map(blocks::Piece::cells).collect::<BTreeSet<_>>())
}

fn layouts() -> impl Strategy<Value = blocks::Puzzle> {
    let rows =
        prop::sample::select(vec!["AAB/AAC/D../E..", "AAB./AAB./CC#D", "AA.B/AACB/..CD", "BAA/BAA/C.D/..#"]);
    let metrics =
        prop::sample::select(vec![blocks::Metric::Moves, blocks::Metric::Slides, blocks::Metric::Steps]);
    (rows, metrics, any::<bool>()).prop_map(|(rows, metric, lanes)| {
        let goal = if rows.starts_with("AAB/") || rows.starts_with('B') {
            ".../.../AA./AA."
        } else {
            "..AA/..AA/...."
        };
        let puzzle: blocks::Puzzle = format!("{rows} -> {goal}").parse().unwrap();
        puzzle.metric(metric).lanes(lanes).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn tiles_lose_no_equally_short_path(width in 2..5usize, height in 3..5usize, distance in 0..14usize, seed: u64) {
        let puzzle = board(Size::new(width, height), distance, seed);
        check_against_plain_search(&puzzle, |at| at.start().to_string());
    }

    #[test]
    fn pushes_lose_no_equally_short_path(width in 2..4usize, height in 3..5usize, distance in 0..12usize, seed: u64) {
        let puzzle = MultiPuzzle::new(board(Size::new(width, height), distance, seed));
        check_against_plain_search(&puzzle, |at| at.single().start().to_string());
    }

    #[test]
    fn mazes_give_every_shortest_path(walls in prop::collection::vec(prop::bool::weighted(0.2), 28)) {
        let cells: Vec<char> = ['S'].into_iter().chain(walls.iter().map(|&wall| if wall { '#' } else { '.' })).chain(['G']).collect();
        let rows: Vec<String> = cells.chunks(6).map(String::from_iter).collect();
        let puzzle: maze::Puzzle = rows.join("\n").parse().unwrap();
        check_against_plain_search(&puzzle, |at| format!("{:?}", at.start()));
    }

    #[test]
    fn blocks_give_every_shortest_solution(puzzle in layouts()) {
        check_against_plain_search(&puzzle.metric(blocks::Metric::Steps), unlabelled);
    }

    #[test]
    fn a_census_counts_each_position_at_its_distance(puzzle in layouts()) {
        let mut positions = HashMap::from([(unlabelled(&puzzle), puzzle.clone())]);
        let mut waiting = vec![puzzle.clone()];
        while let Some(at) = waiting.pop() {
            for (_, after) in after_moves(&at) {
                waiting.extend(positions.insert(unlabelled(&after), after.clone()).is_none().then_some(after));
            }
        }
        let distance = |at: &blocks::Puzzle| solver().solve(at).unwrap().solution().map(|found| found.moves.len());
        let mut at_distance = Vec::new();
        for moves in positions.values().filter_map(distance) {
            at_distance.resize(at_distance.len().max(moves + 1), 0);
            at_distance[moves] += 1;
        }
        let census = puzzle.census(&solver()).unwrap();
        prop_assert_eq!((census.positions, &census.at_distance), (positions.len() as u64, &at_distance));
        prop_assert_eq!(census.hardest.as_ref().and_then(distance), at_distance.len().checked_sub(1));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A walk of more moves than there are nodes has gone round a cycle, and one that can does so within twice that.
    #[test]
    fn graphs_count_their_cheapest_walks(plain in graphs()) {
        let distances = plain.distances();
        let is_tight = |&&(from, to, cost): &&(usize, usize, u32)| {
            from != 1 && distances[from].is_some() && distances[from] == distances[to].map(|rest| rest + cost)
        };
        let tight: BTreeSet<_> = plain.edges.iter().filter(is_tight).map(|&(from, to, _)| (from, to)).collect();
        let mut walks = vec![vec![0]];
        let mut cheapest = BTreeSet::new();
        for _ in 0..NODES {
            let longer = |walk: &Vec<usize>| {
                let onward = tight.iter().filter(|&&(from, _)| walk.last() == Some(&from));
                onward.map(|&(_, to)| [&walk[..], &[to]].concat()).collect::<Vec<_>>()
            };
            walks = walks.iter().flat_map(longer).collect();
            let ended = walks.iter().filter(|walk| walk.last() == Some(&1));
            cheapest.extend(ended.map(|walk| walk[1..].iter().map(|node| format!("n{node}")).collect::<Vec<_>>()));
        }
        let puzzle = plain.puzzle();
        let shortest = solver().shortest(&puzzle).unwrap();
        prop_assert_eq!(shortest.count().to_u64(), walks.is_empty().then_some(cheapest.len() as u64));
        let listed: Vec<_> = shortest.into_iter().take(cheapest.len() + 1).map(|moves| written(&puzzle, moves)).collect();
        prop_assert_eq!(listed.len(), cheapest.len() + usize::from(!walks.is_empty()));
        prop_assert_eq!(listed.into_iter().take(cheapest.len()).collect::<BTreeSet<_>>(), cheapest);
    }
}

#[test]
fn a_huge_count_is_exact() {
    let mut rows = vec![".".repeat(51); 51];
    rows[0].replace_range(..1, "S");
    rows[50].replace_range(50.., "G");
    let field: maze::Puzzle = rows.join("\n").parse().unwrap();
    let shortest = solver().shortest(&field).unwrap();
    // 100 choose 50.
    assert_eq!(serde_json::to_string(shortest.count()).unwrap(), "\"100891344545564193334812497256\"");
    assert_eq!(shortest.into_iter().nth(1000).unwrap().len(), 100);
}

#[test]
fn a_census_takes_a_layout_too_varied_to_pack() {
    // Forty lone pieces that the goal tells apart, of which only the last has room to move.
    let label = |number: usize| if number < 40 { format!("p{number}") } else { "#".to_owned() };
    let rows = |last: [&str; 2]| {
        let mut cells: Vec<String> = (0..144).map(label).collect();
        cells[142..].clone_from_slice(&last.map(str::to_owned));
        blocks::Layout::from_cells(Size::new(12, 12), &cells).unwrap()
    };
    let census = blocks::Puzzle::new(rows(["z", "."]), rows([".", "z"])).unwrap().census(&solver()).unwrap();
    assert_eq!((census.positions, census.at_distance), (2, vec![1, 1]));
}

#[test]
fn limits_stop_them() {
    let classic: blocks::Puzzle = "横刀立马".parse().unwrap();
    let hurried = solver().limits(Limits::new().max_nodes(1000));
    assert_eq!(classic.census(&hurried), Err(JobError::Stopped(Limit::Nodes)));
    assert_eq!(hurried.best_moves(&classic), Err(JobError::Stopped(Limit::Nodes)));
    let hardest: tiles::Puzzle = "867254301".parse().unwrap();
    let shallow = solver().limits(Limits::new().max_depth(30));
    assert_eq!(shallow.best_moves(&hardest), Err(JobError::Stopped(Limit::Depth)));
}
