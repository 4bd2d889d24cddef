//! Holds the A* of `examples/astar.rs` to the engine's: the same paths, by the same work.

#[expect(dead_code, reason = "the example's `main` is not called here")]
#[path = "../examples/astar.rs"]
mod example;

use example::{Counts, astar, manhattan, slides};
use huarong::search::{Algorithm, ChildStatus, Guarantee, Limits, Problem, Search, Step, Strategy};
use huarong::tiles::{Board, Generator, Goal, Puzzle};
use huarong::{Cache, Size, Solver};

fn cells(board: &Board) -> example::Board {
    board.tiles().try_into().unwrap()
}

/// Solves a board both ways, compares the two, and gives the example's cost and counts.
fn compare_on_board(start: &Board, goal: &Board) -> (u32, Counts) {
    let solver = Solver::new().cache(Cache::in_memory()).algorithm(Algorithm::AStar).heuristic("manhattan");
    let outcome = solver.solve(&Puzzle::new(start.clone(), goal.clone()).unwrap()).unwrap();
    let solution = outcome.solution().unwrap();
    let mut board = start.clone();
    let mut engine_path = vec![cells(&board)];
    for &direction in &solution.moves {
        board.slide(direction).unwrap();
        engine_path.push(cells(&board));
    }

    let goal = cells(goal);
    let mut counts = Counts::default();
    let found =
        astar(cells(start), |board| *board == goal, slides, |board| manhattan(board, &goal), &mut counts);
    let (path, cost) = found.unwrap();

    assert_eq!(path, engine_path, "{start}");
    assert_eq!(f64::from(cost), solution.cost, "{start}");
    assert_eq!(counts.expanded, outcome.stats.expanded, "{start}");
    assert_eq!(counts.generated, outcome.stats.generated, "{start}");
    (cost, counts)
}

#[test]
fn the_textbook_board_takes_the_work_that_the_guide_says() {
    let puzzle: Puzzle = "283164705 -> spiral".parse().unwrap();
    let (cost, counts) = compare_on_board(puzzle.start(), puzzle.goal());
    assert_eq!(cost, 5);
    assert_eq!(counts, Counts { expanded: 5, generated: 11, updated: 0, reopened: 0 });
}

#[test]
fn seeded_boards_take_the_engines_work() {
    let mut updated = 0;
    for goal in [Goal::Ordered, Goal::Spiral, Goal::BlankFirst] {
        let goal = goal.board(Size::new(3, 3)).unwrap();
        let mut generator = Generator::new(goal.clone(), 1);
        for _ in 0..20 {
            let (_, counts) = compare_on_board(&generator.shuffled(), &goal);
            assert_eq!(counts.reopened, 0, "the Manhattan distance is consistent");
            updated += counts.updated;
        }
    }
    assert!(updated > 0, "no board updated a node in OPEN");
}

const NODES: usize = 30;
const START: usize = 0;
const GOAL: usize = NODES - 1;

/// A directed graph with loops, parallel edges and free edges.
struct Graph {
    /// For each node, where its edges lead and what they cost.
    edges: Vec<Vec<(usize, u32)>>,
    /// The true cost from each node to the goal, if it can be reached.
    distances: Vec<Option<u32>>,
    estimates: Vec<u32>,
}

impl Graph {
    fn seeded(seed: u64) -> Self {
        // Knuth's linear congruential generator, whose high bits are the good ones.
        let mut state = seed;
        let mut below = |bound: u32| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as u32 % bound
        };
        let mut edges = vec![Vec::new(); NODES];
        for _ in 0..4 * NODES {
            let from = below(NODES as u32) as usize;
            let to = below(NODES as u32) as usize;
            edges[from].push((to, below(10)));
        }
        let distances = distances_to_goal(&edges);
        // Each estimate is at most the distance, so admissible, and ignores its neighbours, so inconsistent.
        let estimates = distances.iter().map(|distance| below(distance.unwrap_or(0) + 1)).collect();
        Self { edges, distances, estimates }
    }
}

/// Bellman and Ford's algorithm, which shares nothing with either A*.
fn distances_to_goal(edges: &[Vec<(usize, u32)>]) -> Vec<Option<u32>> {
    let mut distances = vec![None; NODES];
    distances[GOAL] = Some(0);
    for _ in 0..NODES {
        for from in (0..NODES).filter(|&node| node != GOAL) {
            distances[from] = edges[from].iter().filter_map(|&(to, cost)| Some(cost + distances[to]?)).min();
        }
    }
    distances
}

impl Problem for Graph {
    type State = usize;
    /// The node that the edge leads to.
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> usize {
        START
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == GOAL
    }

    fn successors(&self, node: &usize, mut visit: impl FnMut(usize, usize, u32)) {
        for &(to, cost) in &self.edges[*node] {
            visit(to, to, cost);
        }
    }

    fn heuristic(&self, node: &usize) -> u32 {
        self.estimates[*node]
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

/// The engine's answer and work, in the example's terms.
fn run_engine(graph: &Graph) -> (Option<(Vec<usize>, u32)>, Counts) {
    let search = Search::new(graph, Strategy::new(Algorithm::AStar), &Limits::new()).unwrap();
    let mut fates = Vec::new();
    let outcome = search
        .watch(&mut |step: Step<usize, usize>| fates.extend(step.children.iter().map(|child| child.fate)));
    let count = |wanted| fates.iter().filter(|&&fate| fate == wanted).count() as u64;
    let counts = Counts {
        expanded: outcome.stats.expanded,
        generated: outcome.stats.generated,
        updated: count(ChildStatus::Updated),
        reopened: count(ChildStatus::Reopened),
    };
    let found =
        outcome.solution().map(|solution| ([&[START], &solution.moves[..]].concat(), solution.cost as u32));
    (found, counts)
}

#[test]
fn seeded_graphs_are_updated_and_reopened_as_the_engine_does() {
    let mut graphs_updated = 0;
    let mut graphs_reopened = 0;
    let mut graphs_unsolvable = 0;
    for seed in 0..1000 {
        let graph = Graph::seeded(seed);
        let mut counts = Counts::default();
        let found = astar(
            START,
            |&node| node == GOAL,
            |&node| graph.edges[node].clone(),
            |&node| graph.estimates[node],
            &mut counts,
        );
        graphs_updated += usize::from(counts.updated > 0);
        graphs_reopened += usize::from(counts.reopened > 0);
        graphs_unsolvable += usize::from(found.is_none());

        assert_eq!(found.as_ref().map(|(_, cost)| *cost), graph.distances[START], "seed {seed}");
        assert_eq!((found, counts), run_engine(&graph), "seed {seed}");
    }
    assert!(graphs_updated >= 100, "only {graphs_updated} graphs updated a node in OPEN");
    assert!(graphs_reopened >= 100, "only {graphs_reopened} graphs reopened a node in CLOSED");
    assert!(graphs_unsolvable >= 10, "only {graphs_unsolvable} graphs had no path");
}
