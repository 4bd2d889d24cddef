//! Traces, comparisons and audits as data, and the reports made from them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use huarong::lab::{Audit, Heuristic, Lab, Run, Trace};
use huarong::report::{Format, Report, TreeFormat, draw_tree};
use huarong::search::{Algorithm, Guarantee, Limit, Limits, Verdict};
use huarong::{ErrorCode, JobError, Language, blocks, maze, tiles};
use proptest::prelude::*;

use crate::small_graph::{GOAL, Graph, TwoWay};
use crate::{reread, seeded, solver};

const NODES: usize = 8;

fn textbook() -> tiles::Puzzle {
    "283164705 -> spiral".parse().unwrap()
}

/// By Bellman and Ford.
fn distances(graph: &Graph<u32>) -> [f64; NODES] {
    let mut distances = [f64::INFINITY; NODES];
    distances[GOAL] = 0.0;
    for _ in 0..NODES {
        for &(from, to, cost) in &graph.edges {
            distances[from] = distances[from].min(f64::from(cost) + distances[to]);
        }
    }
    distances
}

fn reached_from_start(graph: &Graph<u32>) -> BTreeSet<usize> {
    let mut reached = BTreeSet::from([0]);
    for _ in 0..NODES {
        let next: Vec<usize> =
            graph.edges.iter().filter(|edge| reached.contains(&edge.0)).map(|edge| edge.1).collect();
        reached.extend(next);
    }
    reached
}

fn assert_audited(audit: &Audit, graph: &Graph<u32>, scope: &BTreeSet<usize>) {
    let distances = distances(graph);
    let h = |node: usize| f64::from(graph.estimates[node]);
    let nodes: Vec<usize> = scope.iter().copied().filter(|&node| distances[node].is_finite()).collect();
    let overestimated: Vec<usize> = nodes.iter().copied().filter(|&node| h(node) > distances[node]).collect();
    let drops =
        |&(from, to, cost): &(usize, usize, u32)| nodes.contains(&from) && h(from) > f64::from(cost) + h(to);
    assert_eq!((audit.states, audit.overestimates), (nodes.len(), overestimated.len()));
    assert_eq!(audit.admissible, overestimated.is_empty());
    assert_eq!(audit.inconsistency.is_some(), graph.edges.iter().any(drops));
    assert_eq!(audit.consistent, audit.inconsistency.is_none() && h(GOAL) == 0.0);
    let nearest = overestimated.iter().map(|&node| distances[node]).reduce(f64::min);
    assert_eq!(audit.example.as_ref().map(|example| example.distance), nearest);
    for layer in &audit.distances {
        assert_eq!(layer.states, nodes.iter().filter(|&&node| distances[node] == layer.distance).count());
    }
}

fn graphs() -> impl Strategy<Value = Graph<u32>> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, 0..9u32), 4..24);
    let estimates = prop::collection::vec(prop_oneof![3 => Just(0), 2 => 0..7u32], NODES);
    (edges, estimates).prop_map(|(edges, estimates)| Graph { edges, estimates, guarantee: Guarantee::None })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn an_audit_holds_for_unequal_costs_and_one_way_moves(graph in graphs()) {
        let backward = Lab::new(&TwoWay(graph.clone()), &solver()).audit().unwrap();
        assert_audited(&reread(&backward), &graph, &(0..NODES).collect());
        match Lab::new(&graph, &solver()).audit() {
            Ok(from_start) => assert_audited(&from_start, &graph, &reached_from_start(&graph)),
            Err(_) => prop_assert!(distances(&graph)[0].is_infinite()),
        }
    }

    #[test]
    fn auto_proves_its_answer_whatever_an_unvouched_heuristic_says(graph in graphs()) {
        let outcome = solver().solve(&graph).unwrap();
        let found = outcome.solution().map_or((f64::INFINITY, true), |solution| (solution.cost, solution.optimal));
        prop_assert_eq!(found, (distances(&graph)[0], true));
    }

    #[test]
    fn a_trace_holds_what_was_watched_and_its_lists_have_the_searchs_sizes(graph in graphs(), choice in 0..6usize) {
        use Algorithm::*;
        let algorithm = [AStar, Bfs, Dfs, Greedy, Dijkstra, IdaStar][choice];
        let mut watched = Vec::new();
        let trace = Lab::new(&graph, &solver().algorithm(algorithm)).watch(|step| {
            watched.push(step);
            ControlFlow::Continue(())
        });
        let trace = reread(&trace.unwrap());
        prop_assert_eq!(&trace.steps().collect::<Vec<_>>(), &watched);
        for (index, step) in watched.iter().enumerate() {
            prop_assert_eq!(trace.open_after(index + 1).unwrap().len(), step.open);
            prop_assert_eq!(trace.closed_after(index + 1).unwrap().len(), step.closed);
        }
        prop_assert_eq!(trace.open_after(watched.len() + 1), None);
        prop_assert!(Report::new(Language::Chinese).trace(&trace).render(Format::Html).contains("问题给出"));
    }
}

#[test]
fn a_trace_of_the_textbook_board_has_its_steps_and_moves() {
    let trace = Lab::new(&textbook(), &solver()).recorded_steps(2).trace().unwrap();
    let first = trace.steps().next().unwrap();
    let children: Vec<_> = first.children.iter().map(|child| (child.action.as_str(), child.node.f)).collect();
    assert_eq!(children, [("L", 7.0), ("U", 5.0), ("R", 7.0)]);
    assert_eq!((trace.steps().len(), trace.is_cut(), trace.outcome.stats.expanded), (2, true, 5));
    assert_eq!(trace.closed_after(1).unwrap()[0].state, "2 8 3/1 6 4/7 0 5");
}

#[test]
fn a_break_cancels_a_watched_search() {
    let stop_at_third = |step: huarong::search::Step<_, _>| {
        if step.number == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let outcome = Lab::new(&textbook(), &solver()).watch(stop_at_third).unwrap().outcome;
    assert_eq!((outcome.verdict, outcome.stats.expanded), (Verdict::Stopped(Limit::Cancelled, None), 3));
}

#[test]
fn a_closure_counts_as_the_built_in_heuristic_does_and_proves_only_if_vouched_for() {
    let puzzle: maze::Puzzle = "S..#....\n.#.#.99.\n.#...#.G".parse().unwrap();
    let puzzle = puzzle.diagonals(maze::Diagonals::Always);
    let chebyshev =
        Heuristic::new("mine", |&(x, y): &(usize, usize)| x.abs_diff(7).max(y.abs_diff(2)) as f64);
    let vouched = chebyshev.clone().vouch(Guarantee::Consistent);
    let solver = solver();
    let lab = Lab::new(&puzzle, &solver);
    let astar = || lab.run("astar").unwrap();
    let runs =
        [lab.run("astar:chebyshev").unwrap(), astar().guided_by(&chebyshev), astar().guided_by(&vouched)];
    let rows = reread(&lab.compare(&runs).unwrap()).rows;
    let proofs: Vec<bool> = rows.iter().map(|row| row.outcome.solution().unwrap().optimal).collect();
    assert_eq!(proofs, [true, false, true]);
    assert_eq!((rows[1].run.as_str(), &*rows[1].outcome.heuristic), ("astar:mine", "mine"));
    assert_eq!(rows[1].outcome.lower_bound, 0.0);
    assert!(rows.iter().all(|row| row.outcome.stats.generated == rows[0].outcome.stats.generated));
    let insisting = solver.clone().optimal(true).solve(&chebyshev.guide(&puzzle));
    assert_eq!(insisting.unwrap_err().code(), ErrorCode::Unsupported);
}

#[test]
fn a_report_of_an_unproved_search_knows_the_optimum() {
    let puzzle: tiles::Puzzle = "867254301".parse().unwrap();
    let eager = Heuristic::new("eager", |board: &tiles::Board| 10.0 * board.inversions() as f64);
    let trace = Lab::new(&eager.guide(&puzzle), &solver()).trace().unwrap();
    assert!(trace.outcome.solution().unwrap().cost > 31.0);
    assert_eq!(trace.optimum, Some(31.0));
}

#[test]
fn every_family_can_be_audited() {
    let terrain: maze::Puzzle = "S9.\n.#9\n..G".parse().unwrap();
    let audit = Lab::new(&terrain, &solver()).audit().unwrap();
    // Entering a cell costs, so the way from the 9 is cheap and the way to it is dear.
    let distances: Vec<f64> = audit.distances.iter().map(|layer| layer.distance).collect();
    assert_eq!((audit.consistent, distances), (true, vec![0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 10.0]));
    let slanted = terrain.diagonals(maze::Diagonals::Always);
    assert!(!Lab::new(&slanted, &solver().heuristic("manhattan")).audit().unwrap().admissible);

    let level: blocks::Puzzle = "横刀立马".parse().unwrap();
    let audit = Lab::new(&level, &solver()).audit().unwrap();
    assert_eq!((audit.states, audit.consistent), (25_955, true));
    let by_row = Heuristic::new("rows", |layout: &blocks::Layout| {
        let general = layout.pieces().iter().find(|piece| piece.cells().len() == 4).unwrap();
        9.0 * (3 - general.cells()[0].1) as f64
    });
    assert!(!Lab::new(&by_row.guide(&level), &solver()).audit().unwrap().admissible);
}

#[test]
fn an_audit_of_tiles_does_not_depend_on_the_start() {
    let unsolvable: tiles::Puzzle = "2 1 3/4 5 0".parse().unwrap();
    let audit = Lab::new(&unsolvable, &solver().heuristic("pattern-database")).audit().unwrap();
    assert_eq!((audit.states, audit.admissible), (360, true));
    assert!(audit.distances.last().unwrap().least_h > 0.0);
}

#[test]
fn an_audit_keeps_to_its_limits() {
    let level: blocks::Puzzle = "横刀立马".parse().unwrap();
    let audit = |limits| Lab::new(&level, &solver().limits(limits)).audit().unwrap_err();
    assert_eq!(audit(Limits::new().max_memory_mb(1)), JobError::Stopped(Limit::Memory));
    assert_eq!(audit(Limits::new().max_nodes(100)), JobError::Stopped(Limit::Nodes));
}

#[test]
fn a_comparison_refuses_a_bad_run_before_it_begins() {
    let (puzzle, solver) = (textbook(), solver());
    let lab = Lab::new(&puzzle, &solver);
    let runs = [lab.run("bfs").unwrap(), Run::new("typo", &solver.clone().heuristic("manhatan"))];
    let error = lab.compare_each(&runs, |_, _| panic!("a run began")).unwrap_err();
    assert!(error.to_string().contains("“typo”"), "{error}");
}

#[test]
fn a_sample_can_hold_a_closure_beside_a_built_in_heuristic() {
    let puzzle: tiles::Puzzle = "1 2 3/4 5 0".parse().unwrap();
    let solver = solver();
    let lab = Lab::new(&puzzle, &solver);
    let nothing = Heuristic::new("nothing", |_: &tiles::Board| 0.0);
    let runs = [lab.run("astar:zero").unwrap(), lab.run("astar").unwrap().guided_by(&nothing)];
    let sample = reread(&lab.sample(&runs, 3, 1).unwrap());
    assert_eq!(sample.means.len(), 20);
    for pair in sample.means.chunks(2) {
        assert_eq!((pair[1].length, pair[1].expanded), (Some(pair[0].depth as f64), pair[0].expanded));
    }
}

#[test]
fn a_users_words_stay_text_in_every_document() {
    let graph = TwoWay(Graph { estimates: vec![9, 0, 1], ..Graph::new(&[(0, 2, 1u32), (2, 1, 1)]) });
    let solver = solver();
    let lab = Lab::new(&graph, &solver);
    let trace = lab.trace().unwrap();
    let comparison = lab.compare(&[Run::new("<b>run\u{7}", &solver)]).unwrap();
    let report =
        Report::new(Language::English).trace(&trace).comparison(&comparison).audit(&lab.audit().unwrap());
    for text in [report.render(Format::Html), draw_tree(&trace, TreeFormat::Svg, Language::English)] {
        // A slash in a name is no row of a grid.
        assert!(text.contains(">&lt;b&gt;0/&quot;x&quot;\\u{7}</text>"));
        assert!(!text.contains("<b>") && !text.contains('\u{7}'));
    }
    assert!(draw_tree(&trace, TreeFormat::Graphviz, Language::English).contains(r#"<b>0/\"x\"\\u{7}"#));
    assert!(report.render(Format::Markdown).contains("a move that costs 1 takes it from 9"));
}

#[test]
fn a_long_table_of_distances_is_told_in_bands() {
    let corridor: maze::Puzzle = format!("S{}G", ".".repeat(998)).parse().unwrap();
    let audit = Lab::new(&corridor, &solver()).audit().unwrap();
    let table = Report::new(Language::English).audit(&audit).render(Format::Csv);
    assert_eq!((audit.distances.len(), table.lines().count()), (1000, 201));
    assert_eq!(table.lines().last(), Some("999,5,995,997.00,999"));
}

#[test]
fn a_damaged_trace_is_refused() {
    let mut json = serde_json::to_value(Lab::new(&textbook(), &solver()).trace().unwrap()).unwrap();
    json["recording"]["nodes"][2]["parent"] = 99.into();
    let error = serde_json::from_value::<Trace<huarong::Direction>>(json).unwrap_err();
    assert!(error.to_string().contains("damaged"));
}
