use huarong::search::{
    Algorithm, Cancel, ChildStatus, GoalTest, Guarantee, Limit, Limits, Problem, Search, Solution, Step,
    Strategy, Ties, Verdict,
};
use proptest::prelude::*;

use crate::seeded;

const NODES: usize = 9;
const ALGORITHMS: [Algorithm; 8] = {
    use Algorithm::*;
    [AStar, IdaStar, Bfs, Dfs, Iddfs, Dijkstra, Greedy, Bidirectional]
};

/// A directed graph from node 0 to the last, with an admissible but inconsistent heuristic.
#[derive(Debug)]
struct Graph {
    edges: Vec<(usize, usize, f64)>,
    unit: bool,
    estimates: Vec<f64>,
    to_goal: Vec<f64>,
}

fn graph(edges: Vec<(usize, usize, u8)>, shares: Vec<u8>, unit: bool) -> Graph {
    let edges: Vec<_> = edges
        .into_iter()
        .map(|(a, b, cost)| (a, b, if unit { 1.0 } else { f64::from(cost) / 4.0 }))
        .collect();
    let mut to_goal = vec![f64::INFINITY; NODES];
    to_goal[NODES - 1] = 0.0;
    for _ in 0..NODES {
        edges.iter().for_each(|&(a, b, cost)| to_goal[a] = to_goal[a].min(cost + to_goal[b]));
    }
    let estimates =
        to_goal.iter().zip(shares).map(|(exact, share)| exact.min(50.0) * f64::from(share) / 4.0).collect();
    Graph { edges, unit, estimates, to_goal }
}

impl Problem for Graph {
    type State = usize;
    type Action = usize;
    type Cost = f64;

    fn start(&self) -> usize {
        0
    }
    fn is_goal(&self, node: &usize) -> bool {
        *node == NODES - 1
    }
    fn successors(&self, node: &usize, mut visit: impl FnMut(usize, usize, f64)) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.0 == *node)
            .for_each(|(index, edge)| visit(index, edge.1, edge.2));
    }
    fn has_predecessors(&self) -> bool {
        true
    }
    fn predecessors(&self, node: &usize, mut visit: impl FnMut(usize, usize, f64)) {
        self.edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.1 == *node)
            .for_each(|(index, edge)| visit(index, edge.0, edge.2));
    }
    fn heuristic(&self, node: &usize) -> f64 {
        self.estimates[*node]
    }
    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
    fn unit_costs(&self) -> bool {
        self.unit
    }
    fn goal(&self) -> Option<usize> {
        Some(NODES - 1)
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn no_search_claims_more_than_is_true(
        edges in prop::collection::vec((0..NODES, 0..NODES, 0..12u8), 0..24),
        shares in prop::collection::vec(0..=4u8, NODES),
        (unit, reopen, early, fifo) in any::<(bool, bool, bool, bool)>(),
        weight in prop::sample::select(vec![1.0, 1.0, 0.5, 3.0]),
        depth in prop::option::of(0..5u32),
    ) {
        let graph = graph(edges, shares, unit);
        let (optimum, depth) = (graph.to_goal[0], depth.filter(|_| unit));
        let limits = depth.into_iter().fold(Limits::new(), Limits::max_depth);
        for algorithm in ALGORITHMS.into_iter().chain([Algorithm::Rbfs]) {
            let mut strategy = Strategy::new(algorithm);
            (strategy.weight, strategy.reopen) = (weight, reopen);
            strategy.goal_test = if early { GoalTest::Generate } else { GoalTest::Expand };
            strategy.ties = if fifo { Ties::Fifo } else { Ties::Deep };
            let mut seen = (0, 0);
            let outcome = Search::new(&graph, strategy, &limits).unwrap().watch(&mut |step: Step<usize, usize>| {
                seen = (seen.0 + 1, seen.1 + step.children.len() as u64);
            });
            prop_assert_eq!(seen, (outcome.stats.expanded, outcome.stats.generated));
            prop_assert!(outcome.lower_bound <= optimum, "{algorithm}: {outcome:?}");
            match outcome.verdict {
                Verdict::Solved(solution) => {
                    assert_walks(&graph, &solution);
                    prop_assert!(!solution.optimal || solution.cost == optimum, "{algorithm}");
                    prop_assert!(depth.is_none_or(|most| solution.moves.len() <= most as usize));
                    let must_prove = !early && weight <= 1.0 && reopen && matches!(algorithm, Algorithm::AStar | Algorithm::IdaStar | Algorithm::Dijkstra | Algorithm::Rbfs);
                    prop_assert!(solution.optimal || !must_prove);
                }
                Verdict::Unsolvable => prop_assert!(optimum.is_infinite(), "{algorithm}"),
                Verdict::Stopped(limit, _) => prop_assert!(limit == Limit::Depth && optimum > f64::from(depth.unwrap()), "{algorithm}"),
            }
        }
    }
}

/// Checks that a solution is a walk to the goal at the cost that it gives.
fn assert_walks(graph: &Graph, solution: &Solution<usize>) {
    let walk = solution.moves.iter().map(|&edge| graph.edges[edge]);
    let end = walk.clone().try_fold(0, |at, edge| (edge.0 == at).then_some(edge.1));
    assert_eq!((end, walk.map(|edge| edge.2).sum::<f64>()), (Some(NODES - 1), solution.cost));
}

proptest! {
    #![proptest_config(seeded(600))]

    /// Edges that cost nothing are left out, since a tree search can go round a cycle of them for ever.
    #[test]
    fn tree_search_finds_what_graph_search_does(
        edges in prop::collection::vec((0..NODES, 0..NODES, 4..12u8), 0..16),
        shares in prop::collection::vec(0..=4u8, NODES),
        unit in any::<bool>(),
    ) {
        let graph = graph(edges, shares, unit);
        let optimum = graph.to_goal[0];
        for algorithm in ALGORITHMS.into_iter().chain([Algorithm::Rbfs]).filter(|&each| each != Algorithm::Bidirectional) {
            let mut strategy = Strategy::new(algorithm);
            strategy.tree_search = true;
            let mut is_whole = true;
            let search = Search::new(&graph, strategy, &Limits::new().max_nodes(2000)).unwrap();
            let outcome = search.watch(&mut |step: Step<usize, usize>| {
                is_whole &= step.children.len() == graph.edges.iter().filter(|edge| edge.0 == step.node.state).count();
            });
            prop_assert!(is_whole && outcome.lower_bound <= optimum, "{algorithm}");
            match &outcome.verdict {
                Verdict::Solved(solution) => {
                    assert_walks(&graph, solution);
                    let must_prove = matches!(algorithm, Algorithm::AStar | Algorithm::IdaStar | Algorithm::Dijkstra | Algorithm::Rbfs);
                    prop_assert!(solution.optimal || !must_prove, "{algorithm}");
                    prop_assert!(!solution.optimal || solution.cost == optimum, "{algorithm}");
                }
                Verdict::Unsolvable => prop_assert!(optimum.is_infinite(), "{algorithm}"),
                Verdict::Stopped(limit, _) => prop_assert_eq!(*limit, Limit::Nodes),
            }
        }
    }

    #[test]
    fn a_search_that_may_give_up_claims_nothing_false(
        edges in prop::collection::vec((0..NODES, 0..NODES, 0..12u8), 0..24),
        shares in prop::collection::vec(0..=4u8, NODES),
        (width, sideways, restarts, seed) in (1..4u32, 0..3u32, 0..3u32, any::<u64>()),
    ) {
        let graph = graph(edges, shares, false);
        for algorithm in [Algorithm::Beam, Algorithm::HillClimbing, Algorithm::Annealing] {
            let mut strategy = Strategy::new(algorithm);
            let parameters = &mut strategy.parameters;
            (parameters.width, parameters.sideways, parameters.restarts) = (width, sideways, restarts);
            (parameters.seed, parameters.cooling) = (seed, 0.9);
            let run = |strategy| Search::new(&graph, strategy, &Limits::new()).unwrap().watch(&mut |_: Step<usize, usize>| {});
            let outcome = run(strategy);
            prop_assert_eq!(&outcome.verdict, &run(strategy).verdict);
            prop_assert!(outcome.lower_bound <= graph.to_goal[0]);
            match &outcome.verdict {
                Verdict::Solved(solution) => {
                    assert_walks(&graph, solution);
                    prop_assert!(!solution.optimal || solution.cost == graph.to_goal[0]);
                }
                other => prop_assert!(matches!(other, Verdict::Stopped(Limit::Stuck, _)), "{algorithm}: {other:?}"),
            }
            if algorithm == Algorithm::Beam {
                strategy.parameters.width = NODES as u32;
                prop_assert_eq!(run(strategy).solution().is_some(), graph.to_goal[0].is_finite());
            }
        }
    }
}

#[test]
fn an_inconsistent_heuristic_reopens_unless_told_not_to() {
    let graph =
        graph(vec![(0, 1, 4), (0, 2, 12), (1, 2, 4), (2, 8, 12)], vec![0, 4, 0, 0, 0, 0, 0, 0, 0], false);
    for (reopen, fate, cost) in [(true, ChildStatus::Reopened, 5.0), (false, ChildStatus::Discarded, 6.0)] {
        let (mut strategy, mut fates) = (Strategy::new(Algorithm::AStar), Vec::new());
        strategy.reopen = reopen;
        let search = Search::new(&graph, strategy, &Limits::new()).unwrap();
        let outcome = search.watch(&mut |step: Step<usize, usize>| {
            fates.extend(step.children.iter().map(|child| child.fate))
        });
        assert_eq!(
            (fates[3], outcome.solution().unwrap().cost, outcome.solution().unwrap().optimal),
            (fate, cost, reopen)
        );
    }
}

struct Endless;

impl Problem for Endless {
    type State = u64;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u64 {
        1
    }
    fn is_goal(&self, _: &u64) -> bool {
        false
    }
    fn successors(&self, number: &u64, mut visit: impl FnMut((), u64, u32)) {
        visit((), number + 1, 1)
    }
}

#[test]
fn every_limit_ends_an_endless_search() {
    let cancel = Cancel::new();
    cancel.cancel();
    for (limits, limit) in [
        (Limits::new().max_nodes(100), Limit::Nodes),
        (Limits::new().max_memory_mb(1), Limit::Memory),
        (Limits::new().timeout(std::time::Duration::from_millis(1)), Limit::Time),
        (Limits::new().cancel_with(&cancel), Limit::Cancelled),
    ] {
        let outcome =
            Search::new(&Endless, Strategy::new(Algorithm::Bfs), &limits).unwrap().try_run().unwrap();
        assert_eq!(outcome.verdict, Verdict::Stopped(limit, None));
    }
}

#[test]
fn promises_that_cannot_be_kept_are_refused() {
    for (algorithm, limits) in
        [(Algorithm::Bidirectional, Limits::new()), (Algorithm::AStar, Limits::new().max_depth(3))]
    {
        let refusal = Search::new(&Endless, Strategy::new(algorithm), &limits).err().unwrap();
        assert_eq!(refusal.code(), huarong::ErrorCode::Unsupported);
    }
}
