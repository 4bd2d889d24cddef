//! Each step of a trace follows from the lists before it.

use huarong::lab::{Lab, Trace};
use huarong::search::{
    Algorithm, ChildStatus, Cutoff, GoalTest, Guarantee, Limits, Node, Strategy as Conventions, Ties,
};
use huarong::tiles;
use proptest::prelude::*;

use crate::small_graph::Graph;
use crate::{seeded, solver};

const NODES: usize = 8;
const ALGORITHMS: [Algorithm; 7] = {
    use Algorithm::*;
    [AStar, IdaStar, Bfs, Dfs, Iddfs, Dijkstra, Greedy]
};

fn sorted(nodes: &[Node<String>]) -> Vec<String> {
    let mut written: Vec<String> = nodes.iter().map(|node| format!("{node:?}")).collect();
    written.sort();
    written
}

/// Takes the first of OPEN, which must be `node`. An empty stack begins again from the start.
fn take(
    node: &Node<String>,
    open: &mut Vec<Node<String>>,
    closed: &mut Vec<Node<String>>,
    is_deepening: bool,
) {
    if is_deepening && open.is_empty() {
        assert_eq!(node.depth, 0);
    } else {
        assert_eq!(&open.remove(0), node);
    }
    if is_deepening {
        closed.truncate(node.depth as usize);
    }
    closed.push(node.clone());
}

fn assert_steps_follow<M>(trace: &Trace<M>) {
    let is_deepening = matches!(trace.conventions.strategy.algorithm, Algorithm::IdaStar | Algorithm::Iddfs);
    for (before, step) in trace.steps().enumerate() {
        let mut open = trace.open_after(before).unwrap();
        let mut closed = trace.closed_after(before).unwrap();
        for (node, cutoff) in trace.passed_over_after(before) {
            take(&node, &mut open, &mut closed, is_deepening);
            assert_eq!(cutoff == Cutoff::TooDeep, Some(node.depth) == trace.conventions.max_depth);
        }
        take(&step.node, &mut open, &mut closed, is_deepening);
        for child in step.children.into_iter().filter(|child| child.fate != ChildStatus::Discarded) {
            if child.fate != ChildStatus::Added {
                let list = if child.fate == ChildStatus::Updated { &mut open } else { &mut closed };
                list.remove(list.iter().position(|old| old.state == child.node.state).unwrap());
            }
            open.push(child.node);
        }
        assert_eq!(sorted(&trace.open_after(before + 1).unwrap()), sorted(&open));
        assert_eq!(trace.closed_after(before + 1).unwrap(), closed);
        assert_eq!((step.open, step.closed), (open.len(), closed.len()));
    }
}

fn conventions() -> impl Strategy<Value = Conventions> {
    let algorithms = prop::sample::select(ALGORITHMS.to_vec());
    (algorithms, any::<[bool; 4]>()).prop_map(|(algorithm, [is_fifo, tests_early, reopens, is_weighted])| {
        let mut conventions = Conventions::new(algorithm);
        conventions.ties = if is_fifo { Ties::Fifo } else { Ties::Deep };
        conventions.goal_test = if tests_early { GoalTest::Generate } else { GoalTest::Expand };
        conventions.reopen = reopens;
        conventions.weight = if is_weighted { 2.0 } else { 1.0 };
        conventions
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_step_on_a_graph_follows_from_the_lists_before_it(
        edges in prop::collection::vec((0..NODES, 0..NODES, 1..9u32), 8..24),
        estimates in prop::collection::vec(0..9u32, NODES),
        conventions in conventions(),
    ) {
        let graph = Graph { edges, estimates, guarantee: Guarantee::None };
        assert_steps_follow(&Lab::new(&graph, &solver().strategy(conventions)).trace().unwrap());
    }

    #[test]
    fn each_step_under_a_depth_limit_follows_from_the_lists_before_it(
        conventions in conventions(),
        heuristic in prop::sample::select(vec!["zero", "misplaced", "manhattan"]),
        depth in 0..7u32,
    ) {
        let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
        let limits = Limits::new().threads(1).max_depth(depth);
        let solver = solver().strategy(conventions).heuristic(heuristic).limits(limits);
        assert_steps_follow(&Lab::new(&puzzle, &solver).trace().unwrap());
    }
}
