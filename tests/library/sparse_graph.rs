//! A graph that is asked many things, held against Bellman and Ford's algorithm.

use huarong::ErrorCode;
use huarong::graph::{self, SparseGraph};
use huarong::search::Limits;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::seeded;

/// Each node's children, with their costs.
type Edges = Vec<Vec<(u32, f64)>>;

/// Between them, these call for every kind of queue.
const COSTS: [&[f64]; 6] = [
    &[1.0],
    &[0.0],
    &[1.0, 2.0, 7.0, 99.0],
    &[0.0, 0.1, 0.2, 0.3, f64::INFINITY],
    &[1e-9, 0.5, 3.0, 1e9],
    &[0.7, 0.71, 700.0],
];

prop_compose! {
    fn graphs()(
        costs in prop::sample::select(&COSTS[..]),
        rows in prop::collection::vec(prop::collection::vec(any::<[Index; 2]>(), 0..5), 1..60),
    ) -> Edges {
        let edge = |[head, cost]: &[Index; 2]| (head.index(rows.len()) as u32, *cost.get(costs));
        rows.iter().map(|row| row.iter().map(edge).collect()).collect()
    }
}

fn costs_to_go(edges: &Edges, goals: &[u32]) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; edges.len()];
    goals.iter().for_each(|&goal| costs[goal as usize] = 0.0);
    for (tail, row) in edges.iter().flat_map(|_| edges.iter().enumerate()) {
        row.iter().for_each(|&(head, cost)| costs[tail] = costs[tail].min(cost + costs[head as usize]));
    }
    costs
}

fn is_close(found: f64, expected: f64) -> bool {
    found == expected || (found - expected).abs() <= 1e-12 * expected.min(found)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn paths_and_fields_are_cheapest(
        edges in graphs(),
        queries in prop::collection::vec((any::<Index>(), prop::collection::vec(any::<Index>(), 1..4), 0.0..20.0), 5),
    ) {
        let starts = (0..=edges.len()).map(|node| edges[..node].concat().len() as u32).collect();
        let (heads, costs) = edges.concat().into_iter().unzip();
        let graph = SparseGraph::from_rows(starts, heads, costs).unwrap();
        for (start, goals, max_cost) in queries {
            let goals = Vec::from_iter(goals.iter().map(|goal| goal.index(edges.len()) as u32));
            let expected = costs_to_go(&edges, &goals);
            for most in [None, Some(max_cost)] {
                let within = |cost: f64| if most.is_none_or(|most| cost <= most) { cost } else { f64::INFINITY };
                let field = graph.field(&goals, most, &Limits::new()).unwrap();
                prop_assert!(field.iter().zip(&expected).all(|(&found, &cost)| is_close(found, within(cost))));
            }
            let mut node = start.index(edges.len());
            let expected = expected[node];
            let outcome = graph.path(node as u32, &goals, &Limits::new()).unwrap();
            prop_assert_eq!(outcome.solution().is_some(), expected.is_finite());
            let Some(solution) = outcome.solution() else { continue };
            let mut walked = 0.0;
            for &next in &solution.moves {
                walked += edges[node].iter().filter(|edge| edge.0 == next).map(|edge| edge.1).fold(f64::INFINITY, f64::min);
                node = next as usize;
            }
            prop_assert!(goals.contains(&(node as u32)) && is_close(walked, expected) && is_close(solution.cost, expected));
        }
    }
}

#[test]
fn decimal_costs_add_up_exactly() {
    let puzzle: graph::Puzzle = "S A 0.1\nA G 0.2".parse().unwrap();
    assert_eq!(puzzle.graph().to_sparse().field(&[2], None, &Limits::new()).unwrap(), [0.3, 0.2, 0.0]);
}

#[test]
fn rows_that_do_not_fit_are_refused() {
    let code = |starts: &[u32], head, cost| {
        SparseGraph::from_rows(starts.to_vec(), vec![head], vec![cost]).err().map(|error| error.code())
    };
    assert_eq!(code(&[0, 1, 1], 1, 1.0), None);
    assert_eq!(code(&[0, 1, 1], 2, 1.0), Some(ErrorCode::SizeMismatch));
    assert_eq!(code(&[0, 2, 1], 1, 1.0), Some(ErrorCode::SizeMismatch));
    assert_eq!(code(&[0, 1, 1], 1, -1.0), Some(ErrorCode::BadCost));
    assert_eq!(code(&[0, 1, 1], 1, f64::NAN), Some(ErrorCode::BadCost));
}
