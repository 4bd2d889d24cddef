//! What students' programs print. A right search passes in any style, and a wrong one fails at its step.

use huarong::lab::{Grade, Lab};
use huarong::search::Algorithm;
use huarong::{ErrorCode, Game, JobError, Solvable, blocks, graph, maze, tiles};

use crate::solver;

/// A state as a program writes it, with its g and h.
type Step = (String, f64, f64);

/// What stands before the expansions, how each is printed, and what follows. `$` is the state, `$^` the one before it,
/// `$1` the start, `$9` the goal and `$*` the path.
const STYLES: [(&str, &str, &str); 26] = [
    ("", "$", ""),
    ("A* search", "<n>. $", "Done."),
    ("", "Step <n>: $", "Nodes expanded: 77"),
    ("", "Expanding $", "Goal found: $9"),
    ("", "[<n>] pop $ (g=<g>, h=<h>, f=<f>)", "Path: $*\nCost: 17"),
    ("Start: $1\nGoal: $9", "Visiting node $ with f(n) = <g> + <h> = <f>", ""),
    ("Start: $1\nGoal: $9", "$", "Solution: $*"),
    ("Initial state:\n$1\n\nGoal state:\n$9\n", "$\n", ""),
    ("", "Current: $\nFrontier: [$9, $^]", "Found a path of cost 17"),
    ("", "Iteration <n>: current=$ open=[$^, $9] closed=[$1]", ""),
    ("", "Expanding $ (parent $^)", ""),
    ("", "Expanding $\n    push $9 g=99\n    push $^ g=98", "Time: 0.003 s"),
    ("", "Node $\n    $9 g=99\n    $^ g=98", ""),
    ("", "Popped $\nExpanding $", ""),
    ("", "f=<f> g=<g> $", ""),
    ("", "g(n) = <g>, h(n) = <h>\n$\n---", ""),
    ("", "$\ng: <g>  h: <h>\n", ""),
    ("", "The best state to expand with g(n) = <g> and h(n) = <h> is...\n$", "Goal state!"),
    ("", "$ was expanded", ""),
    ("初始状态：$1", "第<n>步：扩展节点$，f＝<f>", "最短路径：$*"),
    ("step,node,g,h,f", "<n>,\"$\",<g>,<h>,<f>", ""),
    ("| # | Current node | f | OPEN |\n|---|---|---|---|", "| <n> | $ | <f> | $9 |", ""),
    ("", "{\"step\": <n>, \"state\": \"$\", \"g\": <g>}", ""),
    ("", "INFO:search: 2026-03-01 expanding $", ""),
    ("", "Step <n>:\n$", "Solution found!\nStep 0:\n$1\nStep 1:\n$9"),
    ("Solving...", "$ | g_cost=<g> | h_cost=<h>", "Result: $*"),
];

fn print(style: (&str, &str, &str), steps: &[Step], path: &[String]) -> String {
    let line = |(index, (state, g, h)): (usize, &Step)| {
        let values = [("<n>", index as f64 + 1.0), ("<g>", *g), ("<h>", *h), ("<f>", g + h)];
        let line = values
            .iter()
            .fold(style.1.to_owned(), |line, (mark, value)| line.replace(mark, &value.to_string()));
        let marked =
            line.replace("$9", "\u{1}").replace("$1", "\u{2}").replace("$^", &steps[index.max(1) - 1].0);
        marked.replace('$', state).replace('\u{1}', "$9").replace('\u{2}', "$1")
    };
    let lines = Vec::from_iter(steps.iter().enumerate().map(line)).join("\n");
    let text = [style.0, &lines, style.2].join("\n");
    text.replace("$1", &path[0]).replace("$9", &path[path.len() - 1]).replace("$*", &path.join(" -> "))
}

fn grade<P: Solvable>(puzzle: &P, text: &str) -> Result<Grade, JobError> {
    Lab::new(puzzle, &solver().algorithm(Algorithm::AStar)).grade(text)
}

/// `write` turns a state from our own form into the program's.
fn assert_every_style_is_graded<P: Solvable>(puzzle: &P, path: &[&str], write: impl Fn(&str) -> String) {
    let solver = solver().algorithm(Algorithm::AStar);
    let trace = Lab::new(puzzle, &solver).trace().unwrap();
    let states = Vec::from_iter(trace.steps().map(|step| step.node.state));
    let steps = Vec::from_iter(trace.steps().map(|step| (write(&step.node.state), step.node.g, step.node.h)));
    let path = Vec::from_iter(path.iter().map(|state| write(state)));
    let mut wrong = steps.clone();
    wrong[2] = wrong[0].clone();
    let mut faults = Vec::new();
    for style in STYLES.into_iter().filter(|style| {
        !steps[0].0.contains('\n') || style.1.contains("\n$") || style.1 == "$" && !style.2.contains('$')
    }) {
        let [right_text, wrong_text] = [&steps, &wrong].map(|steps| print(style, steps, &path));
        match (grade(puzzle, &right_text), grade(puzzle, &wrong_text)) {
            (Ok(right), Ok(wrong))
                if right.finished && right.expansions == states && wrong.step == Some(3) => {}
            verdicts => faults.push(format!("{right_text}\n{verdicts:?}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn nodes_are_graded_in_every_style() {
    let romania: graph::Puzzle = "romania".parse().unwrap();
    let path = ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"];
    assert_every_style_is_graded(&romania, &path, str::to_owned);
    assert_every_style_is_graded(&romania, &path, str::to_lowercase);
    let letters = "S -> A 1\nS -> F 2\nA -> H 5\nF -> H 1\nH -> G 4\nh:\nS 3\nA 1\nF 2\nH 4";
    assert_every_style_is_graded(
        &letters.parse::<graph::Puzzle>().unwrap(),
        &["S", "F", "H", "G"],
        str::to_owned,
    );
    let numbers =
        "start: 3\ngoal: 0\n3 -> 1 1\n3 -> 4 2\n1 -> 2 5\n4 -> 2 1\n2 -> 0 4\nh:\n3 3\n1 1\n4 2\n2 4";
    assert_every_style_is_graded(
        &numbers.parse::<graph::Puzzle>().unwrap(),
        &["3", "4", "2", "0"],
        str::to_owned,
    );
}

#[test]
fn boards_are_graded_in_every_style() {
    let puzzle: tiles::Puzzle = "413726058".parse().unwrap();
    let path = ["4 1 3/7 2 6/0 5 8", "4 1 3/0 2 6/7 5 8", "1 2 3/4 5 6/7 8 0"];
    let forms: [fn(&str) -> String; 8] = [
        |board| board.replace([' ', '/'], ""),
        |board| format!("({})", board.replace([' ', '/'], ", ")),
        |board| format!("[[{}]]", board.replace(' ', ", ").replace('/', "], [")),
        |board| board.replace('/', "\n"),
        |board| board.replace('/', "\n").replace('0', " "),
        |board| board.replace(' ', "").replace('/', "\n").replace('0', "_"),
        |board| format!("[[{}]]", board.replace('/', "]\n [")),
        |board| {
            format!(
                "| {} |",
                board.replace(' ', " | ").replace('0', " ").replace('/', " |\n+---+---+---+\n| ")
            )
        },
    ];
    for write in forms {
        assert_every_style_is_graded(&puzzle, &path, write);
    }
    let fifteen: tiles::Puzzle = "1 2 3 4/5 6 7 8/0 9 10 11/13 14 15 12".parse().unwrap();
    let path = ["1 2 3 4/5 6 7 8/0 9 10 11/13 14 15 12", "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"];
    assert_every_style_is_graded(&fifteen, &path, |board| board.replace('/', "\n"));
    assert_every_style_is_graded(&fifteen, &path, |board| format!("[{}]", board.replace([' ', '/'], ", ")));
}

#[test]
fn cells_and_layouts_are_graded_in_every_style() {
    let puzzle: maze::Puzzle = "S...\n.##.\n.#.G".parse().unwrap();
    let path = ["0,0", "1,0", "2,0", "3,0", "3,1", "3,2"];
    let turned = |cell: &str| cell.split_once(',').map(|(x, y)| format!("({y}, {x})")).unwrap();
    assert_every_style_is_graded(&puzzle, &path, turned);
    assert_every_style_is_graded(&puzzle, &path, |cell| format!("x={}", cell.replace(',', " y=")));
    let layout: blocks::Puzzle = "AB./CD./... -> .../.../..A".parse().unwrap();
    assert_every_style_is_graded(&layout, &["AB./CD./...", ".../BCD/..A"], str::to_owned);
}

#[test]
fn a_wrong_value_is_a_wrong_step() {
    let romania: graph::Puzzle = "romania".parse().unwrap();
    let verdict = grade(&romania, "Arad g=0 h=366\nSibiu g=140 h=253 f=394").unwrap();
    assert_eq!(verdict.step, Some(2));
    assert_eq!(verdict.reason.unwrap().to_string(), "Sibiu is printed with f = 394, but its f is 393.");
    assert_eq!(grade(&romania, "node;h\nArad;366\nSibiu;250").unwrap().step, Some(2));
    let rounded: graph::Puzzle = "S -> A 0.336\nA -> G 1".parse().unwrap();
    assert!(grade(&rounded, "S g=0\nA g=0.34").unwrap().finished);
    assert!(!grade(&rounded, "S g=0\nA g=0.36").unwrap().valid);
    let extreme: graph::Puzzle = "S -> A 0.00005\nA -> G 1500000".parse().unwrap();
    for last in ["1.5e+06", "1.5E6", "1,500,000"] {
        assert!(
            grade(&extreme, &format!("Pop S g=0.0\nPop A g=5e-05\nPop G g={last}")).unwrap().finished,
            "{last}"
        );
    }
    assert_eq!(grade(&extreme, "Pop S g=0.0\nPop A g=5e-04").unwrap().step, Some(2));
}

#[test]
fn a_reading_in_doubt_gives_no_verdict() {
    let romania: graph::Puzzle = "romania".parse().unwrap();
    for (text, code, words) in [
        ("Arad, Sibu, Fagaras", ErrorCode::UnknownName, "Sibiu"),
        ("Expanding Arad\nExpanding Sibu\nExpanding Fagaras", ErrorCode::Ambiguous, "line 2"),
        ("Arad\nSibiu\nRimnicu", ErrorCode::Ambiguous, "line 3"),
        ("Mine: Arad, Sibiu\nYours: Arad, Zerind", ErrorCode::Ambiguous, "Yours"),
        ("step,node\n1,Arad\n2,Sibu", ErrorCode::UnknownToken, "line 3"),
    ] {
        let Err(JobError::Refused(error)) = grade(&romania, text) else { panic!("{text} has a verdict") };
        assert!(error.code() == code && error.to_string().contains(words), "{text}: {error}");
    }
    let table = "taken;waiting\nArad;Sibiu\nSibiu;Fagaras";
    let named = Lab::new(&romania, &solver()).grade_with_columns(table, Some("node=taken")).unwrap();
    assert_eq!(named.expansions, ["Arad", "Sibiu"]);
}

#[test]
fn a_state_that_is_inserted_anywhere_changes_the_list_or_is_refused() {
    let romania: graph::Puzzle = "romania".parse().unwrap();
    let path = ["Arad", "Sibiu", "Rimnicu Vilcea", "Pitesti", "Bucharest"].map(str::to_owned);
    let trace = Lab::new(&romania, &solver()).trace().unwrap();
    let steps = Vec::from_iter(trace.steps().map(|step| (step.node.state, step.node.g, step.node.h)));
    for (style, place) in
        STYLES.into_iter().flat_map(|style| (0..=steps.len()).map(move |place| (style, place)))
    {
        let mut steps = steps.clone();
        steps.insert(place, ("Zerind".to_owned(), 75.0, 374.0));
        let text = print(style, &steps, &path);
        assert!(!grade(&romania, &text).is_ok_and(|grade| grade.valid), "{text}");
    }
}

#[test]
fn a_path_is_found_among_other_output() {
    let romania: graph::Puzzle = "romania".parse().unwrap();
    for text in [
        "Route: Arad -> Sibiu -> Fagaras -> Bucharest\nDistance: 450 km",
        "Expanded: Arad, Zerind, Sibiu\nPath from Arad to Bucharest: ['Arad', 'Sibiu', 'Fagaras', 'Bucharest']",
        "Solution:\nArad\nSibiu\nFagaras\nBucharest\nTotal cost: 450",
    ] {
        assert_eq!(
            Game::replay(&romania, text).unwrap_or_else(|error| panic!("{text}: {error}")).cost(),
            450.0
        );
    }
    let puzzle: tiles::Puzzle = "123456078".parse().unwrap();
    for text in [
        "path_to_goal: ['Right', 'Right']\ncost_of_path: 2\nrunning_time: 0.01",
        "Start:\n1 2 3\n4 5 6\n0 7 8\nSolved in 2 moves!\nMoves: R R",
        "Solution:\nMove 1: right\nMove 2: right\nDone.",
        "Move tile 7 to the left, then move 8 left.",
        "7 left, 8 left",
        "7 向左，8 向左",
        "East East",
        "1 2 3\n4 5 6\n  7 8\nMove: right\n1 2 3\n4 5 6\n7   8\nMove: right\nGoal:\n1 2 3\n4 5 6\n7 8",
    ] {
        let game = Game::replay(&puzzle, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(game.written_moves(), ["R", "R"], "{text}");
    }
    for text in
        ["8 left", "Right\nRihgt\nDone.", "Moves: R R\nBest path: U D R R", "Start: 123456078\nMoves: L"]
    {
        assert!(Game::replay(&puzzle, text).is_err(), "{text}");
    }
}

const RIGHT: [&str; 6] = ["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti", "Bucharest"];

fn romania() -> graph::Puzzle {
    "romania".parse().unwrap()
}

/// The right expansions on the map of Romania, each after the same words.
fn right_log(words: &str) -> String {
    RIGHT.map(|node| format!("{words}{node}\n")).concat()
}

fn assert_refused(verdict: Result<Grade, JobError>, code: ErrorCode, words: &str) {
    let Err(JobError::Refused(error)) = verdict else { panic!("{words}: {verdict:?}") };
    assert!(error.code() == code && error.to_string().contains(words), "{words}: {error}");
}

#[test]
fn a_remark_does_not_hide_the_states_below_it() {
    for remark in [
        "  open size: 3",
        "3 children added",
        "  child f=393",
        "生成子节点3个",
        "frontier is not empty",
        "path cost: 75",
    ] {
        let log = |nodes: &[&str]| grade(&romania(), &nodes.join(&format!("\n{remark}\n"))).unwrap();
        assert_eq!(log(&["Arad", "Zerind", "Oradea"]).step, Some(2), "{remark}");
        assert_eq!(log(&RIGHT).expansions, RIGHT, "{remark}");
    }
    for text in
        ["Arad\nNo solution yet\nZerind", "Arad\nChildren:\nZerind\nOradea", "Arad\nChildren\nZerind\nSibiu"]
    {
        assert_refused(grade(&romania(), text), ErrorCode::Ambiguous, "Zerind");
    }
}

#[test]
fn no_line_of_the_repeated_kind_is_dropped() {
    let log = right_log("Expand ");
    for (text, words) in [
        (log.replace("Expand Fag", "Expand Timisora\nExpand Fag"), "Expand Timisora"),
        (log.replace("u\n", "u\nExpand Timisora\nExpand Timisora\n"), "Expand Timisora"),
        (log.clone() + "Expand Timisora", "Expand Timisora"),
        (log.replace("Arad", "Aradd"), "Expand Aradd"),
        (right_log("").replace("Arad", "Aradd"), "Aradd"),
        (right_log("").replace("Fag", "Timisora\nFag"), "Timisora"),
        (log.replace("Expand Fag", "Re-expand Arad\nExpand Fag"), "Re-expand Arad"),
        (log + "Expand Arad\nExpand Sibiu\nExpand Fagaras\nExpand Bucharest", "line 7"),
    ] {
        assert_refused(grade(&romania(), &text), ErrorCode::Ambiguous, words);
    }
    let reopened: graph::Puzzle =
        "S -> A 1\nS -> B 3\nA -> B 1\nB -> C 3\nC -> G 1\nh:\nA 4\nC 1".parse().unwrap();
    assert!(grade(&reopened, "Expand S\nExpand B\nExpand A\nRe-expand B\nExpand C").unwrap().finished);
}

#[test]
fn a_node_that_is_popped_again_and_skipped_is_no_expansion() {
    let skip =
        |words: &str| grade(&romania(), &format!("Pop Arad\nPop Sibiu\nPop Arad{words}\nPop Rimnicu Vilcea"));
    assert_eq!(skip(" (already visited, skip)").unwrap().expansions, RIGHT[..3]);
    assert_refused(skip("\n  already visited, skipping"), ErrorCode::Ambiguous, "line 3");
    assert_eq!(skip("").unwrap().step, Some(3));
}

#[test]
fn a_frontier_a_path_or_a_set_gets_no_verdict() {
    for (text, words) in [
        ("OPEN: Arad\nOPEN: Sibiu, Timisoara, Zerind", "OPEN: Arad"),
        ("Path: Arad -> Sibiu -> Fagaras -> Bucharest\nCost: 450", "Path: Arad"),
        ("Explored: {'Sibiu', 'Arad'}", "Explored"),
        ("Expanding [Arad]\nExpanding [Sibiu, Arad]", "[Sibiu, Arad]"),
    ] {
        assert_refused(grade(&romania(), text), ErrorCode::Ambiguous, words);
    }
    assert_eq!(
        grade(&romania(), "Expanding [Arad]\nExpanding [Arad, Sibiu]").unwrap().expansions,
        RIGHT[..2]
    );
}

#[test]
fn two_columns_of_numbered_nodes_get_no_verdict() {
    let numbered: graph::Puzzle = "start: 0\ngoal: 3\n0 -> 1 1\n1 -> 2 1\n2 -> 3 1".parse().unwrap();
    for text in ["0 0\n1 2\n2 1\n3 3", "dist[0] = 0\ndist[2] = 1\ndist[1] = 9"] {
        assert_refused(grade(&numbered, text), ErrorCode::Ambiguous, "line 1");
    }
    assert_eq!(grade(&numbered, "step=0 node 0 g=0\nstep=1 node 2 g=2").unwrap().step, Some(2));
}

#[test]
fn a_value_is_checked_only_if_it_is_the_states_own() {
    for form in ["f = g + h = 140 + 253 = 394", "f(Sibiu)=394", "(f-cost: 394)", "f 394", "f is 394"] {
        let step = |form: &str| grade(&romania(), &format!("Arad\nSibiu {form}")).unwrap().step;
        assert_eq!((step(form), step(&form.replace("394", "393"))), (Some(2), None), "{form}");
    }
    let other = grade(&romania(), "Expand Arad\nmin f = 393\nExpand Sibiu\nmin f = 413").unwrap();
    assert!(other.valid && other.notes[0].to_string().starts_with("no printed g, h or f"));
    let own = grade(&romania(), "Arad g=0 f=366").unwrap();
    assert_eq!(own.notes[0].to_string(), "the printed values that are checked: g, f");
}

#[test]
fn what_follows_a_wrong_step_does_not_put_it_in_doubt() {
    for last in ["Done", "搜索结束", "418"] {
        let text = format!("Visiting Arad\nVisiting Zerind\n{last}");
        assert_eq!(grade(&romania(), &text).unwrap().step, Some(2), "{last}");
    }
    let table = "Step  Node  g  Frontier\n1  Arad  0  ['Sibiu', 'Zerind']\n2  Zerind  75  ['Sibiu']";
    assert_eq!(grade(&romania(), table).unwrap().expansions, ["Arad", "Zerind"]);
}

#[test]
fn colours_echoes_and_a_path_drawn_backwards_are_left_out() {
    let echoed = format!("Arad\nBucharest\n{}", RIGHT.join(" "));
    let backwards = right_log("") + "Bucharest <- Pitesti <- Rimnicu Vilcea <- Sibiu <- Arad\n418";
    for text in [right_log("\u{1b}[1;32mExpanding\u{1b}[0m \u{1b}[1m"), backwards, echoed] {
        assert_eq!(grade(&romania(), &text).unwrap().expansions, RIGHT);
    }
}

#[test]
fn a_refusal_shows_what_to_write() {
    assert_refused(grade(&romania(), "A S R"), ErrorCode::EmptyInput, "“A S R”");
    let joined = right_log("Expand ").replace("u V", "u_V");
    assert_refused(grade(&romania(), &joined), ErrorCode::UnknownName, "Rimnicu Vilcea");
    let row: maze::Puzzle = "S.G".parse().unwrap();
    assert_refused(grade(&row, "(1,1)\n(1,2)\n(1,3)"), ErrorCode::OnWall, "counted from 1");
}

#[test]
fn a_negative_cell_is_outside_the_maze() {
    let row: maze::Puzzle = "S.G".parse().unwrap();
    assert_refused(grade(&row, "visit (0,0)\nvisit (0,-1)\nvisit (0,1)"), ErrorCode::OnWall, "0,-1");
    assert!(Game::replay(&row, "[(0,0),(-1,0),(2,0)]").unwrap_err().to_string().contains("-1,0"));
    assert!(Game::replay(&row, "0,0-1,0-2,0").unwrap().is_solved());
}

#[test]
fn a_closing_mention_of_the_goal_is_no_step() {
    for last in ["No path to Bucharest", "Failed to reach Bucharest", "Goal:\nBucharest"] {
        let refusal = Game::replay(&romania(), &format!("Arad\nSibiu\nFagaras\n{last}")).unwrap_err();
        assert_eq!(refusal.code(), ErrorCode::Ambiguous, "{last}");
    }
    let puzzle: tiles::Puzzle = "123456078".parse().unwrap();
    let refusal = Game::replay(&puzzle, "123\n456\n078\n\n123\n456\n708\nGoal:\n123\n456\n780").unwrap_err();
    assert_eq!(refusal.code(), ErrorCode::Ambiguous);
}
