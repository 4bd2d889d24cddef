//! Graphs, held against Bellman and Ford's relaxation.

use huarong::graph::{Builder, Puzzle};
use huarong::lab::Lab;
use huarong::search::{Algorithm, Strategy as Conventions, Ties, Verdict};
use proptest::prelude::*;

use crate::{seeded, solver};

pub const NODES: usize = 7;

/// One-way edges and h, in tenths. Node 0 is the start and node 1 the goal.
#[derive(Clone, Debug)]
pub struct Plain {
    pub edges: Vec<(usize, usize, u32)>,
    pub h: Vec<u32>,
}

impl Plain {
    pub fn puzzle(&self) -> Puzzle {
        let mut builder = Builder::new();
        for (node, &h) in self.h.iter().enumerate() {
            let name = format!("n{node}");
            builder.node(&name).unwrap().estimate(&name, f64::from(h) / 10.0).unwrap();
        }
        for &(from, to, cost) in &self.edges {
            builder.one_way(&format!("n{from}"), &format!("n{to}"), f64::from(cost) / 10.0).unwrap();
        }
        builder.build().unwrap().query("n0", &["n1"]).unwrap()
    }

    pub fn distances(&self) -> Vec<Option<u32>> {
        let mut distances = vec![None; NODES];
        distances[1] = Some(0);
        for &(from, to, cost) in self.edges.iter().cycle().take(NODES * self.edges.len()) {
            distances[from] = distances[from].into_iter().chain(distances[to].map(|rest| rest + cost)).min();
        }
        distances
    }
}

/// With zero costs, cycles, loops and parallel edges, and any h at all.
pub fn graphs() -> impl Strategy<Value = Plain> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, 0..4u32), 0..22);
    (edges, prop::collection::vec(0..4u32, NODES)).prop_map(|(edges, mut h)| {
        h[1] = 0;
        Plain { edges, h }
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn optimal_and_unsolvable_are_never_wrong(plain in graphs(), reopen: bool) {
        use Algorithm::*;
        let best = plain.distances()[0].map(|tenths| f64::from(tenths) / 10.0);
        for algorithm in [Auto, AStar, IdaStar, Bfs, Dfs, Iddfs, Dijkstra, Greedy, Bidirectional] {
            let mut strategy = Conventions::new(algorithm);
            strategy.reopen = reopen || algorithm == Auto;
            match solver().strategy(strategy).solve(&plain.puzzle()).unwrap().verdict {
                Verdict::Solved(found) if found.optimal => prop_assert_eq!(Some(found.cost), best),
                Verdict::Solved(found) => prop_assert!(algorithm != Auto && found.cost >= best.unwrap()),
                verdict => prop_assert_eq!((verdict, best), (Verdict::Unsolvable, None)),
            }
        }
    }

    #[test]
    fn an_audit_lists_every_flaw(plain in graphs()) {
        let audit = Lab::new(&plain.puzzle(), &solver()).audit().unwrap();
        let distances = plain.distances();
        let too_high = (0..NODES).filter(|&node| distances[node].is_some_and(|distance| plain.h[node] > distance));
        prop_assert_eq!(audit.overestimated.len(), too_high.count());
        let steep = plain.edges.iter().filter(|&&(from, to, cost)| plain.h[from] > cost + plain.h[to]);
        let steep = std::collections::HashSet::<_>::from_iter(steep.map(|&(from, to, _)| (from, to)));
        prop_assert_eq!((audit.inconsistencies.len(), audit.consistent), (steep.len(), steep.is_empty()));
    }

    #[test]
    fn a_graph_reads_back_from_its_own_text(plain in graphs()) {
        let puzzle = plain.puzzle();
        let again: Puzzle = puzzle.to_string().parse().unwrap();
        for name in puzzle.graph().nodes() {
            prop_assert!(puzzle.graph().children(name).eq(again.graph().children(name)));
            prop_assert_eq!(puzzle.graph().estimate(name), again.graph().estimate(name));
        }
    }
}

fn taken(text: &str, algorithm: Algorithm, ties: Ties) -> String {
    let mut strategy = Conventions::new(algorithm);
    strategy.ties = ties;
    let trace = Lab::new(&text.parse::<Puzzle>().unwrap(), &solver().strategy(strategy)).trace().unwrap();
    let steps: Vec<String> = trace.steps().map(|step| step.node.state).collect();
    // The recorded OPEN must be in the order of taking.
    for (done, next) in steps.iter().enumerate() {
        assert_eq!(trace.open_after(done).unwrap()[0].state, *next);
    }
    steps.concat()
}

#[test]
fn ties_go_to_the_older_the_newer_or_the_first_name() {
    let fan = "S -> B 1\nS -> A 1\nS -> C 1\nS -> G 2";
    let orders = [Ties::Fifo, Ties::Lifo, Ties::Name].map(|ties| taken(fan, Algorithm::Dijkstra, ties));
    assert_eq!(orders, ["SBAC", "SCAB", "SABC"]);
    assert_eq!(taken(fan, Algorithm::Dfs, Ties::Name), "SABC");
}

#[test]
fn decimal_costs_tie_as_they_do_on_paper() {
    // In binary, 0.1 + 0.2 is more than 0.3.
    assert_eq!(
        taken("S -> A 0.1\nA -> B 0.2\nS -> C 0.3\nS -> G 9", Algorithm::Dijkstra, Ties::Lifo),
        "SABC"
    );
}

#[test]
fn each_built_in_graph_teaches_what_it_says() {
    let cost = |name: &str, run: &str| {
        let (puzzle, solver) = (name.parse::<Puzzle>().unwrap(), solver());
        let lab = Lab::new(&puzzle, &solver);
        lab.compare(&[lab.run(run).unwrap()]).unwrap().rows[0].outcome.solution().unwrap().cost
    };
    assert_eq!([cost("greedy-trap", "greedy"), cost("greedy-trap", "astar")], [11.0, 7.0]);
    assert_eq!([cost("h-too-high", "astar"), cost("h-too-high", "auto")], [6.0, 4.0]);
    assert_eq!([cost("reopening", "astar:no-reopen"), cost("reopening", "astar")], [10.0, 8.0]);
    assert_eq!([cost("罗马尼亚", "greedy"), cost("Romania", "astar")], [450.0, 418.0]);
}
