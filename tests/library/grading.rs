//! Grades, held against a search that tries every tie-break.

use std::collections::BTreeSet;

use huarong::lab::Lab;
use huarong::search::{Algorithm, GoalTest, Limits, Strategy, Ties};
use huarong::{Game, Solvable, Solver, blocks, maze, tiles};
use proptest::prelude::*;

use crate::graph::{NODES, Plain, graphs};
use crate::{seeded, solver};

/// Every order in which A* can expand its nodes. `open` and `g` are indexed by node.
fn every_order(
    plain: &Plain,
    test: GoalTest,
    open: Vec<bool>,
    g: Vec<u32>,
    so_far: Vec<usize>,
    orders: &mut BTreeSet<Vec<usize>>,
) {
    let f = |node: usize| g[node] + plain.h[node];
    let least = (0..NODES).filter(|&node| open[node]).map(f).min();
    if least.is_none() || open[1] && (test == GoalTest::Generate || Some(f(1)) == least) {
        orders.insert(so_far.clone());
    }
    let has_ended = open[1] && test == GoalTest::Generate;
    for node in (0..NODES).filter(|&node| !has_ended && node != 1 && open[node] && Some(f(node)) == least) {
        let (mut open, mut g) = (open.clone(), g.clone());
        open[node] = false;
        for &(_, to, cost) in plain.edges.iter().filter(|edge| edge.0 == node) {
            if g[node] + cost < g[to] {
                (g[to], open[to]) = (g[node] + cost, true);
            }
        }
        every_order(plain, test, open, g, [&so_far[..], &[node]].concat(), orders);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn exactly_the_possible_orders_and_counts_pass(
        mut plain in graphs(), is_consistent: bool, on_making: bool, guess in prop::collection::vec(0..NODES, 0..3)
    ) {
        if is_consistent {
            plain.h = plain.distances().iter().map(|distance| distance.unwrap_or(99).min(1)).collect();
        }
        let mut strategy = Strategy::new(Algorithm::AStar);
        strategy.goal_test = if on_making { GoalTest::Generate } else { GoalTest::Expand };
        let mut orders = BTreeSet::new();
        let (open, g) = (0..NODES).map(|node| (node == 0, if node == 0 { 0 } else { 9999 })).unzip();
        every_order(&plain, strategy.goal_test, open, g, Vec::new(), &mut orders);

        let (puzzle, solver) = (plain.puzzle(), solver().strategy(strategy));
        let lab = Lab::new(&puzzle, &solver);
        let grade = |order: &[usize]| lab.grade(&order.iter().map(|node| format!("n{node}\n")).collect::<String>()).unwrap();
        for order in orders.iter().take(20) {
            prop_assert!(grade(order).finished, "{order:?}");
        }
        let guess: Vec<usize> = [0].into_iter().chain(guess.into_iter().filter(|&node| node != 1)).collect();
        prop_assert_eq!(grade(&guess).valid, orders.iter().any(|order| order.starts_with(&guess)));
        for count in 0..9 {
            let is_possible = orders.iter().any(|order| order.len() == count);
            prop_assert_eq!(lab.grade_count(count as u64).unwrap().possible, Some(is_possible), "{}", count);
        }
    }
}

fn as_list(order: &[usize]) -> String {
    order.iter().map(|node| format!("n{node}\n")).collect()
}

/// The lengths, up to `most`, of the lists without the goal that `grade` finds finished.
fn accepted_lengths<P: Solvable>(lab: &Lab<P>, most: usize) -> BTreeSet<usize> {
    let mut lengths = BTreeSet::new();
    let mut waiting = vec![vec![0]];
    while let Some(order) = waiting.pop() {
        let grade = lab.grade(&as_list(&order)).unwrap();
        // A list may be right only when it is read in another way.
        if !grade.valid || grade.expansions.len() != order.len() {
            continue;
        }
        lengths.extend(grade.finished.then_some(order.len()));
        if order.len() < most {
            waiting.extend((0..NODES).filter(|&node| node != 1).map(|node| [&order[..], &[node]].concat()));
        }
    }
    lengths
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_count_passes_exactly_if_an_order_of_that_length_does(
        mut plain in graphs(),
        algorithm in {
            use Algorithm::*;
            prop::sample::select(vec![AStar, IdaStar, Bfs, Dfs, Dfs, Dfs, Iddfs, Dijkstra, Greedy])
        },
        is_two_way: bool,
        on_making: bool,
        reopen: bool,
        depth in prop::option::weighted(0.3, 1..4u32),
    ) {
        const MAX_LENGTH: usize = 7;
        if is_two_way {
            plain.edges = plain.edges.iter().take(9).flat_map(|&(from, to, cost)| [(from, to, cost), (to, from, cost)]).collect();
        }
        let mut strategy = Strategy::new(algorithm);
        strategy.goal_test = if on_making { GoalTest::Generate } else { GoalTest::Expand };
        strategy.reopen = reopen;
        let mut solver = solver().strategy(strategy);
        if let Some(depth) = depth {
            // A limit on depth needs moves that cost 1.
            plain.edges.iter_mut().for_each(|edge| edge.2 = 10);
            solver = solver.limits(Limits::new().max_depth(depth));
        }
        let puzzle = plain.puzzle();
        let lab = Lab::new(&puzzle, &solver);
        let lengths = accepted_lengths(&lab, MAX_LENGTH);
        for count in 1..=MAX_LENGTH {
            let check = lab.grade_count(count as u64).unwrap();
            prop_assert_eq!(check.possible, Some(lengths.contains(&count)), "{} among {:?}", count, lengths);
        }
    }
}

#[test]
fn a_count_of_recursive_depth_first_search_passes() {
    let puzzle: huarong::graph::Puzzle = "S -> A\nS -> G\nA -> B\nA -> C\nC -> G".parse().unwrap();
    let solver = solver().algorithm(Algorithm::Dfs);
    let lab = Lab::new(&puzzle, &solver);
    assert!(lab.grade("S\nA\nC").unwrap().finished);
    assert_eq!(lab.grade_count(3).unwrap().possible, Some(true));
    assert_eq!(lab.grade_count(9).unwrap().verdict(), Some(false));
}

#[test]
fn a_count_that_cannot_be_decided_gets_no_verdict() {
    let field = maze::Map::from_costs(huarong::Size::new(20, 20), &[1.0; 400]).unwrap();
    let (puzzle, solver) = (field.query((0, 0), (19, 19)).unwrap(), solver().algorithm(Algorithm::Dfs));
    // The shortest path has 38 moves, but to show that by trying every tie-break would take years.
    let check = Lab::new(&puzzle, &solver).grade_count(30).unwrap();
    assert_eq!((check.possible, check.verdict()), (None, None));
}

fn assert_own_traces_pass<P: Solvable>(puzzle: &P, base: &Solver) {
    use Algorithm::*;
    for algorithm in [AStar, IdaStar, Bfs, Dfs, Iddfs, Dijkstra, Greedy] {
        for ties in [Ties::Deep, Ties::Lifo] {
            let mut strategy = Strategy::new(algorithm);
            strategy.ties = ties;
            let solver = base.clone().strategy(strategy);
            let lab = Lab::new(puzzle, &solver);
            let states: Vec<String> = lab.trace().unwrap().steps().map(|step| step.node.state).collect();
            let grade = lab.grade(&states.join("\n")).unwrap();
            assert!(grade.finished && grade.expanded == states.len() as u64, "{strategy:?}: {grade:?}");
        }
    }
}

#[test]
fn our_own_searches_pass_in_every_family() {
    let shallow = solver().limits(Limits::new().max_depth(6));
    assert_own_traces_pass(&"283164705 -> spiral".parse::<tiles::Puzzle>().unwrap(), &shallow);
    assert_own_traces_pass(&"AB./CD./... -> .../.../..A".parse::<blocks::Puzzle>().unwrap(), &solver());
    assert_own_traces_pass(&"S..#/.#3./...G".parse::<maze::Puzzle>().unwrap(), &solver());
}

#[test]
fn a_count_is_explained_by_the_conventions_that_give_it() {
    let (puzzle, solver) =
        ("283164705 -> spiral".parse::<tiles::Puzzle>().unwrap(), solver().heuristic("misplaced"));
    let claim = |count| Lab::new(&puzzle, &solver).grade_count(count).unwrap();
    assert_eq!((claim(6).least, claim(6).most), (Some(5), Some(6)));
    assert!(
        claim(6)
            .conventions
            .iter()
            .any(|found| found.options.starts_with("--ties deep") && found.orders.contains(&"LURD".into()))
    );
    assert_eq!((claim(7).possible, claim(7).possible_with_goal), (Some(false), Some(true)));
    assert!(!claim(40).is_explained());
}

#[test]
fn states_are_read_as_programs_print_them() {
    let puzzle: tiles::Puzzle = "023184765 -> spiral".parse().unwrap();
    for text in [
        "Step 0:\n0 2 3\n1 8 4\n7 6 5\n  ↓\nStep 1: f=2 g=1 h=1\n1 2 3\n0 8 4\n7 6 5\n\n第2步 右移\n1 2 3\n8 0 4\n7 6 5\n",
        "[0, 2, 3, 1, 8, 4, 7, 6, 5]\r\n[1, 2, 3, 0, 8, 4, 7, 6, 5]\r\n[1, 2, 3, 8, 0, 4, 7, 6, 5]",
        "[[1 2 3]\n [0 8 4]\n [7 6 5]]\n[[1 2 3]\n [8 0 4]\n [7 6 5]]",
        "023184765 -> 123084765 -> 123804765",
        "1. 123084765 (g=1, h=1)\n2. 123804765 (g=2, h=0)",
    ] {
        assert_eq!(
            Game::replay(&puzzle, text).unwrap_or_else(|error| panic!("{text}: {error}")).written_moves(),
            ["D", "R"],
            "{text}"
        );
    }
    let refusal = |text| Game::replay(&puzzle, text).unwrap_err().to_string();
    assert!(refusal("023184765\n123804765").contains("move 1: no one move"));
    assert!(refusal("023184765\n123084755\n123804765").contains("line 2"));

    let maze: maze::Puzzle = "S../##G".parse().unwrap();
    for path in ["0,0 1,0 2,0 2,1", "[(0, 0), (0, 1), (0, 2), (1, 2)]"] {
        assert_eq!(Game::replay(&maze, path).unwrap().written_moves(), ["R", "R", "D"]);
    }
    let romania: huarong::graph::Puzzle = "romania".parse().unwrap();
    for path in [
        "Arad -> Sibiu -> Rimnicu Vilcea",
        "['Sibiu', 'Rimnicu Vilcea']",
        "1. Sibiu(393) 2. Rimnicu Vilcea(413)",
    ] {
        assert_eq!(Game::replay(&romania, path).unwrap().cost(), 220.0, "{path}");
    }
}
