//! Rounding is never taken for a difference in cost, nor a difference for rounding, whatever the unit.

use huarong::lab::{Heuristic, Lab};
use huarong::maze::{Diagonals, Map};
use huarong::search::Algorithm::{self, AStar, Dijkstra, Greedy, IdaStar};
use huarong::{Game, Puzzle, Size, graph, maze};
use proptest::prelude::*;

use crate::graph::{Plain, graphs};
use crate::{seeded, solver};

/// Multiplies by 10^`exponent`: as a person would write it, or as a program would compute it.
#[derive(Clone, Copy, Debug)]
struct Scale {
    exponent: i32,
    is_written: bool,
}

impl Scale {
    const NONE: Self = Self { exponent: 0, is_written: true };

    fn all() -> impl Iterator<Item = Self> {
        (-12..=12).flat_map(|exponent| [true, false].map(|is_written| Self { exponent, is_written }))
    }

    fn tenths(self, tenths: u32) -> f64 {
        if self.is_written {
            format!("{tenths}e{}", self.exponent - 1).parse().unwrap()
        } else {
            f64::from(tenths) / 10.0 * 10f64.powi(self.exponent)
        }
    }

    /// A cost in the first unit, to six figures.
    fn undo(self, cost: f64) -> String {
        format!("{:.5e}", cost / 10f64.powi(self.exponent))
    }
}

fn scaled_graph(plain: &Plain, scale: Scale) -> graph::Puzzle {
    let mut builder = graph::Builder::new();
    for (node, &h) in plain.h.iter().enumerate() {
        builder.node(&format!("n{node}")).unwrap().estimate(&format!("n{node}"), scale.tenths(h)).unwrap();
    }
    for &(from, to, cost) in &plain.edges {
        builder.one_way(&format!("n{from}"), &format!("n{to}"), scale.tenths(cost)).unwrap();
    }
    builder.build().unwrap().query("n0", &["n1"]).unwrap()
}

/// A few moves by `choices`, and then the best way on.
fn wander<P: Puzzle>(puzzle: &P, choices: &[usize]) -> Vec<P::Move> {
    let mut game = Game::new(puzzle.clone());
    for choice in choices {
        let moves = game.legal_moves();
        if !moves.is_empty() && !game.is_solved() {
            game.push(moves[choice % moves.len()].clone()).unwrap();
        }
    }
    let rest = game.continuation(&solver()).unwrap();
    [game.moves(), rest.solution().map_or(&[], |rest| &rest.moves)].concat()
}

fn expansions<P: Puzzle>(puzzle: &P, algorithm: Algorithm, heuristic: &str) -> Vec<String> {
    let solver = solver().algorithm(algorithm).heuristic(heuristic);
    Lab::new(puzzle, &solver).trace().unwrap().steps().map(|step| step.node.state).collect()
}

/// What does not depend on the unit: a mark, a review, the count of solutions, an audit, and grades.
fn verdicts<P: Puzzle>(
    puzzle: &P,
    scale: Scale,
    heuristic: &str,
    moves: &[P::Move],
    orders: &[String],
) -> Vec<String> {
    let game = Game::with_moves(puzzle.clone(), moves.to_vec()).unwrap();
    let review = game.review(&solver()).unwrap();
    let guided = solver().heuristic(heuristic);
    let audit = Lab::new(puzzle, &guided).audit().unwrap();
    let layers = Vec::from_iter(audit.distances.iter().map(|layer| layer.states));
    let mut verdicts = vec![
        format!("mark {:?}", game.mark(&solver()).unwrap().map(|mark| scale.undo(mark.excess))),
        format!("mistakes {:?}", Vec::from_iter(review.mistakes.iter().map(|mistake| mistake.number))),
        format!("distances {:?}", Vec::from_iter(review.distances.iter().map(|&cost| scale.undo(cost)))),
        format!("solutions {}", solver().shortest(puzzle).unwrap().count()),
        format!(
            "audit {} {} {} {layers:?}",
            audit.overestimates,
            audit.inconsistencies.len(),
            audit.consistent
        ),
    ];
    for algorithm in [Dijkstra, AStar, Greedy, IdaStar] {
        let solver = guided.clone().algorithm(algorithm);
        let lab = Lab::new(puzzle, &solver);
        for order in orders {
            let grade = lab.grade(order).unwrap();
            verdicts.push(format!("{algorithm} {} {:?} {:?}", grade.finished, grade.step, grade.allowed));
        }
        if algorithm == Dijkstra || algorithm == AStar {
            let check = lab.grade_count(3).unwrap();
            verdicts.push(format!("{algorithm} {:?} {:?} {:?}", check.possible, check.least, check.most));
        }
    }
    verdicts
}

fn assert_unit_changes_nothing<P: Puzzle>(scaled: impl Fn(Scale) -> P, heuristic: &str, choices: &[usize]) {
    let plain = scaled(Scale::NONE);
    let moves = wander(&plain, choices);
    let orders = [Dijkstra, AStar, IdaStar].map(|algorithm| {
        expansions(&plain, algorithm, heuristic).into_iter().take(30).map(|state| state + "\n").collect()
    });
    let expected = verdicts(&plain, Scale::NONE, heuristic, &moves, &orders);
    for scale in Scale::all() {
        assert_eq!(verdicts(&scaled(scale), scale, heuristic, &moves, &orders), expected, "{scale:?}");
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn the_unit_of_a_graph_changes_no_verdict(
        plain in graphs(),
        heuristic in prop::sample::select(vec!["h", "3*h", "h/3", "zero"]),
        choices in prop::collection::vec(0..8usize, 0..5),
    ) {
        assert_unit_changes_nothing(|scale| scaled_graph(&plain, scale), heuristic, &choices);
    }

    #[test]
    fn the_unit_of_a_maze_changes_no_verdict(
        mut tenths in prop::collection::vec(prop::sample::select(vec![0, 1, 1, 1, 2, 3, 3]), 12),
        rule in prop::sample::select(vec![Diagonals::Never, Diagonals::Always]),
        heuristic in prop::sample::select(vec!["manhattan", "euclidean", "octile", "octile/2", "2*octile"]),
        choices in prop::collection::vec(0..8usize, 0..5),
    ) {
        // On a map of digits h counts a move as 1, and on any other as the cheapest cell.
        (tenths[0], tenths[11]) = (1, 2);
        let scaled = |scale: Scale| {
            let costs = Vec::from_iter(tenths.iter().map(|&cost| scale.tenths(cost)));
            Map::from_costs(Size::new(4, 3), &costs).unwrap().diagonals(rule).query((0, 0), (3, 2)).unwrap()
        };
        assert_unit_changes_nothing(scaled, heuristic, &choices);
    }
}

fn graph(text: &str) -> graph::Puzzle {
    text.parse().unwrap()
}

/// From the top left corner to the bottom right.
fn grid(width: usize, costs: &[f64]) -> maze::Puzzle {
    let height = costs.len() / width;
    Map::from_costs(Size::new(width, height), costs).unwrap().query((0, 0), (width - 1, height - 1)).unwrap()
}

fn excess(puzzle: &impl Puzzle, moves: &str) -> f64 {
    Game::replay(puzzle, moves).unwrap().mark(&solver()).unwrap().unwrap().excess
}

fn solutions(puzzle: &impl Puzzle) -> Option<u64> {
    solver().shortest(puzzle).unwrap().count().to_u64()
}

#[test]
fn an_excess_is_what_it_is_on_paper() {
    let only = graph("S a 92516364.97\na b 84634356.95\nb c 38341619.27\nc G 46436464.24");
    assert_eq!(excess(&only, "S a b c G"), 0.0);
    assert_eq!(excess(&graph("S A 1e-10\nS B 3e-10\nA G 1e-10\nB G 3e-10"), "S B G"), 4e-10);
    assert_eq!(excess(&graph("S G 5000.000000001\nS A 2500\nA G 2500"), "S G"), 1e-9);
}

#[test]
fn whole_costs_compare_exactly() {
    let puzzle = graph("S G 8000000000000001\nS A 4000000000000000\nA G 4000000000000000");
    assert_eq!((excess(&puzzle, "S G"), solutions(&puzzle)), (1.0, Some(1)));
    assert_eq!(Game::replay(&puzzle, "S G").unwrap().review(&solver()).unwrap().mistakes.len(), 1);
    for [right, down] in [[4e15, 4e15 + 1.0], [4e15 + 1.0, 4e15]] {
        let best = solver().solve(&grid(2, &[1.0, right, down, 1.0])).unwrap();
        assert_eq!(best.solution().unwrap().cost, 4e15 + 1.0);
    }
}

#[test]
fn a_dear_cell_hides_no_cheap_move() {
    for dear in [1e13, 1e15, 1e17, 1e30, 1e200] {
        assert_eq!(solutions(&grid(5, &[1.0, dear, 1.5, 1.5, 1.5])), Some(1), "{dear}");
        let behind_a_gate =
            [[1.0, dear, 1.5, 1.5, 1.5], [0.0, 0.0, 1.5, 1.5, 1.5], [0.0, 0.0, 1.5, 1.5, 1.5]];
        assert_eq!(solutions(&grid(5, behind_a_gate.as_flattened())), Some(6), "{dear}");
    }
    let game = Game::replay(&grid(5, &[1.0, 1e13, 0.1, 0.1, 0.1]), "R R R L R R").unwrap();
    let review = game.review(&solver()).unwrap();
    assert_eq!(review.distances[1..], [0.3, 0.2, 0.1, 0.2, 0.1, 0.0]);
    assert_eq!(Vec::from_iter(review.mistakes.iter().map(|mistake| mistake.number)), [4]);
}

#[test]
fn a_long_path_ties_with_one_edge() {
    let mut builder = graph::Builder::new();
    for node in 0..3000 {
        builder.one_way(&node.to_string(), &(node + 1).to_string(), 1.0 / 3.0).unwrap();
    }
    builder.one_way("0", "3000", 1000.0).unwrap();
    assert_eq!(solutions(&builder.build().unwrap().query("0", &["3000"]).unwrap()), Some(2));
}

#[test]
fn distances_that_a_program_summed_are_a_consistent_heuristic() {
    let puzzle = grid(2000, &[0.1; 2000]);
    let summed = Heuristic::new("summed", |&(x, _): &(usize, usize)| (x..1999).map(|_| 0.1).sum());
    assert!(Lab::new(&summed.guide(&puzzle), &solver()).audit().unwrap().consistent);
}

#[test]
fn our_own_searches_take_no_rounding_for_a_saving() {
    let costs = Vec::from_iter((0..36).map(|cell| [0.1, 0.1, 0.3, 0.1, 0.2][cell % 5]));
    for rule in [Diagonals::Never, Diagonals::Always] {
        let puzzle = grid(6, &costs).diagonals(rule);
        for algorithm in [Dijkstra, AStar, IdaStar] {
            let solver = solver().algorithm(algorithm).heuristic("octile");
            let order = expansions(&puzzle, algorithm, "octile").join("\n");
            assert!(Lab::new(&puzzle, &solver).grade(&order).unwrap().valid, "{algorithm} {rule}");
        }
    }
}

#[test]
fn the_straight_line_ties_with_the_diagonal_moves_along_it() {
    let (puzzle, solver) =
        (grid(9, &[1.0; 81]).diagonals(Diagonals::Always), solver().heuristic("euclidean"));
    let trace = Lab::new(&puzzle, &solver).trace().unwrap();
    let optimum = trace.outcome.solution().unwrap().cost;
    assert_eq!(Vec::from_iter(trace.steps().map(|step| step.node.f)), [optimum; 8]);
}
