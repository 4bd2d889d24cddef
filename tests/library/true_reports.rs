//! Reports, sheets and reviews say only what is so.

use huarong::jobs::{Job, ReportOptions};
use huarong::lab::Lab;
use huarong::report::{Format, Report};
use huarong::search::{Algorithm, Limits, Strategy};
use huarong::{Game, Language, Size, Solver, blocks, graph, tiles};

fn coursework<P: huarong::Solvable>(puzzle: &P, solver: Solver, runs: &[&str]) -> String {
    let job = Job::new(solver, Language::English);
    let runs = if runs.is_empty() { job.own_and_usual_runs(puzzle) } else { job.runs(puzzle, runs) };
    job.coursework(puzzle, &runs.unwrap(), &ReportOptions::default()).unwrap().render(Format::Html)
}

#[test]
fn a_comparison_states_the_weight_that_its_runs_share() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let mut strategy = Strategy::new(Algorithm::AStar);
    strategy.weight = 2.0;
    let weighted = || Solver::new().strategy(strategy);
    let first_weight = |report: String| report.split("the weight is ").nth(1).unwrap().chars().next();
    assert_eq!(first_weight(coursework(&puzzle, weighted(), &[])), Some('1'));
    assert_eq!(
        first_weight(coursework(&puzzle, weighted(), &["astar:manhattan", "astar:misplaced"])),
        Some('2')
    );
}

#[test]
fn runs_that_tie_for_the_fewest_nodes_are_all_named() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let report = coursework(&puzzle, Solver::new(), &["bfs", "astar:manhattan", "astar:linear-conflict"]);
    assert!(
        report.contains("A* (Manhattan distance) and A* (linear conflict) expanded the fewest"),
        "{report}"
    );
}

#[test]
fn costs_that_are_compared_are_shown_to_differ() {
    let puzzle: graph::Puzzle = "S -> B 1.31004\nS -> A 1\nA -> B 0.31001\nB -> G 1".parse().unwrap();
    let report = coursework(&puzzle, Solver::new(), &["dijkstra"]);
    assert!(report.contains("g = 1.31004, and 1.31001 is less"), "{report}");
}

#[test]
fn a_homework_key_holds_for_every_layout_and_a_solution_names_its_level() {
    let solver = Solver::new();
    let levels = ["横刀立马", "一路进军", "峰回路转"].map(|name| name.parse::<blocks::Puzzle>().unwrap());
    let homework =
        |puzzles| Report::homework(puzzles, &solver, Language::English).unwrap().render(Format::Html);
    assert!(homework(&levels[..1]).contains("is Guan Yu"));
    assert!(!homework(&levels).contains("is Guan Yu") && !homework(&levels).contains("Heng Dao Li Ma"));
    let sheet = Job::new(solver, Language::Chinese).solution_sheet(&levels[0]).unwrap().render(Format::Html);
    assert!(sheet.contains("本局为“横刀立马”") && sheet.contains("81. 曹操 A:"), "{sheet}");
}

#[test]
fn a_car_parks_sheet_states_its_lanes_and_a_game_costs_what_its_solution_does() {
    let job = Job::new(Solver::new(), Language::English);
    let park: blocks::Puzzle = "AA...OP..Q.OPXXQ.OP..Q..B...CCB.RRR.".parse().unwrap();
    assert!(job.solution_sheet(&park).unwrap().render(Format::Html).contains("keep to their lanes"));
    let tenths: graph::Puzzle = "S -> A 0.1\nA -> G 0.2".parse().unwrap();
    assert_eq!(Game::replay(&tenths, "A G").unwrap().cost(), 0.3);
}

#[test]
fn an_exercise_uses_the_cards_names_and_says_what_cut_a_node_off() {
    let puzzle: tiles::Puzzle = "283164705 -> spiral".parse().unwrap();
    let solver = Solver::new().algorithm(Algorithm::AStar);
    let objection =
        Lab::new(&puzzle, &solver).exercise(&[0, 1], Language::English).unwrap().objection.unwrap();
    assert!(objection.starts_with("S1 has f = 7") && objection.contains("but S2 is in OPEN"), "{objection}");

    let shallow = Solver::new().algorithm(Algorithm::Bfs).limits(Limits::new().max_depth(1));
    let cutoff = |picks| Lab::new(&puzzle, &shallow).exercise(picks, Language::English).unwrap().cutoff;
    assert_eq!(cutoff(&[0]), None);
    assert_eq!(cutoff(&[0, 1]).unwrap(), "S1 is not expanded: it is at depth 1, and the depth limit is 1.");
}

#[test]
fn a_review_that_is_not_exact_blames_no_move_without_proof() {
    let solver = Solver::new();
    let goal = tiles::Goal::Ordered.board(Size::new(6, 6)).unwrap();
    let mut game = Game::new(tiles::Generator::new(goal, 1).puzzle(None, &solver).unwrap());
    for turn in 0..8 {
        let moves = game.legal_moves();
        game.push(moves[turn % moves.len()]).unwrap();
    }
    let review = game.review(&solver).unwrap();
    // Its lower bounds are far below its solutions, so it can prove nothing about any move.
    assert_eq!((review.exact, review.mistakes.len()), (false, 0));
    assert!(Game::with_moves(game.puzzle().clone(), review.best).unwrap().is_solved());
}
