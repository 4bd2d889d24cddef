//! The rest of a course's chapter on search: more algorithms, the classic problems, Pacman's tests and every path.

use serde_json::{Value, json};

use crate::{run, run_with};

/// A ring with two dots, in the layout of Berkeley's tests.
const RING: &str = "%%%%%%\n%.  P%\n% %% %\n%.   %\n%%%%%%";

fn solve(arguments: &str) -> Value {
    run(&format!("{arguments} --json")).record()
}

fn pacman(fields: &str, layout: &str) -> String {
    format!("{fields}\n# A comment\nlayoutName: \"ring\"\nlayout: \"\"\"\n{layout}\n\"\"\"\n")
}

#[test]
fn the_classic_problems_have_their_known_answers() {
    let known = [
        ("missionaries", json!(11)),
        ("missionaries:5,5,3", json!(11)),
        ("传教士：4，4，3", json!(9)),
        ("missionaries:4,4,2", Value::Null),
        ("jugs", json!(6)),
        ("jugs:6,4,3", Value::Null),
        ("hanoi:6", json!(63)),
        ("ferry", json!(7)),
    ];
    for (name, length) in known {
        for algorithm in ["auto", "astar"] {
            let record = solve(&format!("graph solve {name} --algorithm {algorithm}"));
            assert_eq!(record["length"], length, "{name}");
            assert_eq!(record["status"] == "unsolvable", length.is_null(), "{name}");
        }
    }
}

#[test]
fn a_classic_problem_takes_its_own_moves_back_in_either_language() {
    for name in ["missionaries", "jugs", "hanoi", "ferry", "传教士", "水壶", "汉诺塔", "农夫过河"]
    {
        let record = solve(&format!("graph solve {name}"));
        for field in ["moves", "actions"] {
            let lines =
                Vec::from_iter(record[field].as_array().unwrap().iter().map(|word| word.as_str().unwrap()));
            let checked = run_with(&format!("graph check {name} --moves - --json"), lines.join("\n"));
            assert_eq!(checked.record()["status"], "solved", "{name} {field}: {}", checked.out);
        }
        assert_eq!(solve(&format!("graph audit {name}"))["admissible"], true, "{name}");
    }
}

#[test]
fn a_state_that_breaks_the_rules_is_never_passed_over() {
    let wrong = [
        "check missionaries --moves \"(3,3,1) (2,3,0) (3,1,0)\"",
        "check missionaries --moves \"[(3, 3, 'L'), (3, 1, 'R'), (1, 2, 'L')]\"",
        "check missionaries --moves \"3M 3C boat ~ -> 2M 3C ~ 1M boat -> 3M 1C ~ 2C boat\"",
        "check jugs --moves \"(0,0) (0,3) (2,2) (3,0) (3,3) (4,2) (0,2) (2,0)\"",
        "check jugs --moves \"0,0 0,3 9,9 3,0\"",
        "check hanoi:2 --moves \"[2] [1] [] -> [] [1 2] [] -> [] [1] [2]\"",
        "grade missionaries --algorithm bfs --expansions \"(3,3,1) (2,3,0) (3,2,0) (3,1,0)\"",
    ];
    for command in wrong {
        let record = solve(&format!("graph {command}"));
        let code = record["error"]["code"].as_str();
        assert!(matches!(code, Some("illegal-move" | "ambiguous")), "{command}: {record}");
    }
    assert_eq!(
        solve("graph check missionaries --moves \"[(3, 3, 'L'), (3, 1, 'R'), (3, 2, True)]\"")["length"],
        2
    );
}

#[test]
fn a_textbook_matrix_that_looks_like_rooms_is_not_inverted() {
    let matrix = "maze solve 01000/01010/00000/01110/00010";
    assert_eq!(solve(matrix)["error"]["code"], "ambiguous");
    assert_eq!(solve(&format!("{matrix} --wall 1"))["length"], 8);
}

#[test]
fn a_size_that_is_too_large_or_misshapen_is_refused() {
    for (name, code) in
        [("hanoi:64", "too-large"), ("missionaries:99999999999,1,1", "too-large"), ("jugs:4,3", "bad-option")]
    {
        assert_eq!(solve(&format!("graph solve {name}"))["error"]["code"], code, "{name}");
    }
}

#[test]
fn romania_has_an_admissible_h_for_every_goal() {
    for goal in ["Arad", "Craiova", "Eforie", "Neamt", "Oradea"] {
        for heuristic in ["h", "euclidean"] {
            let audit = solve(&format!("graph audit romania --to {goal} --heuristic {heuristic}"));
            assert_eq!(audit["admissible"], true, "{goal} {heuristic}");
        }
    }
    let expanded = |algorithm| {
        solve(&format!("graph solve romania --to Neamt --algorithm {algorithm}"))["stats"]["expanded"]
            .as_u64()
    };
    assert!(expanded("astar") < expanded("ucs"));
}

#[test]
fn gaschnig_is_consistent_and_knows_more_than_misplaced() {
    let audit = solve("tiles audit --size 3x2 --heuristic gaschnig");
    assert_eq!((&audit["admissible"], &audit["consistent"]), (&json!(true), &json!(true)));
    let first_h = |heuristic| {
        run(&format!("tiles trace 231456780 --heuristic {heuristic} --max-nodes 1 --json")).records()[0]["node"]["h"]
            .clone()
    };
    assert_eq!((first_h("misplaced"), first_h("gaschnig")), (json!(3), json!(4)));
}

#[test]
fn rbfs_backs_up_as_in_the_textbook() {
    let records = run("graph trace romania --algorithm rbfs --json").records();
    let (result, steps) = records.split_last().unwrap();
    let taken = Vec::from_iter(
        steps.iter().map(|step| format!("{} {}", step["node"]["state"].as_str().unwrap(), step["node"]["f"])),
    );
    assert_eq!(
        taken,
        ["Arad 366", "Sibiu 393", "Rimnicu Vilcea 413", "Fagaras 415", "Rimnicu Vilcea 417", "Pitesti 417"]
    );
    assert_eq!((&result["cost"], &result["optimal"]), (&json!(418), &json!(true)));
}

#[test]
fn a_sample_gives_the_rate_of_success() {
    let means =
        run("tiles compare 283164705 --goal spiral --run hill-climbing --run astar --sample 20 --json")
            .records();
    let rate = |run: &str, depth| {
        let is_wanted =
            |mean: &&Value| mean["run"].as_str().unwrap().starts_with(run) && mean["depth"] == depth;
        means.iter().find(is_wanted).unwrap()["success"].as_f64().unwrap()
    };
    assert_eq!([rate("hill", 2), rate("astar", 20)], [1.0, 1.0]);
    assert!(rate("hill", 20) < 0.5);
}

#[test]
fn every_new_search_can_be_traced_and_reported_in_both_languages() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    for search in [
        "rbfs",
        "beam:width=2",
        "hill-climbing:restarts=2:sideways=3",
        "annealing:cooling=0.9",
        "bfs:tree-search",
    ] {
        for (puzzle, language) in
            [("tiles compare 283164705 --goal spiral", "zh"), ("graph compare romania", "en")]
        {
            let ended =
                run(&format!("{puzzle} --run {search} --lang {language} --report \"{}\"", path.display()));
            assert_eq!(ended.code, 0, "{search}: {}", ended.err);
            let report = std::fs::read_to_string(&path).unwrap();
            let (_, body) = report.split_once("</style>").unwrap();
            assert!(body.contains("<svg") && !body.contains('{'), "{search} {language}");
        }
    }
}

#[test]
fn a_pacman_test_chooses_the_search_and_the_goal() {
    let solve = |fields: &str, layout: &str, options: &str| {
        run_with(&format!("maze solve - {options} --json"), pacman(fields, layout)).record()
    };
    let one_dot = RING.replacen('.', " ", 1);
    let depth_first = "class: \"PacmanSearchTest\"\nalgorithm: \"depthFirstSearch\"";
    let record = solve(depth_first, &one_dot, "");
    assert_eq!((&record["algorithm"], &record["moves"]), (&json!("dfs"), &json!(["L", "L", "L", "D", "D"])));
    assert_eq!(solve(depth_first, &one_dot, "--algorithm bfs")["algorithm"], "bfs");
    assert_eq!(
        solve("class: \"HeuristicTest\"\nsearchProblemClass: \"FoodSearchProblem\"", RING, "")["length"],
        5
    );
    assert_eq!(solve("class: \"CornerProblemTest\"", RING, "")["length"], 7);
    assert_eq!(solve("class: \"ClosestDotTest\"", RING, "")["length"], 3);
    let eastward =
        "class: \"PacmanSearchTest\"\nalgorithm: \"uniformCostSearch\"\ncostFn: \"lambda pos: .5 ** pos[0]\"";
    assert_eq!(solve(eastward, &one_dot, "")["moves"], json!(["D", "D", "L", "L", "L"]));
    assert_eq!(
        solve("class: \"PacmanSearchTest\"\ncostFn: \"lambda pos: f(pos)\"", &one_dot, "")["status"],
        "invalid"
    );
    let answer = "maze check - --moves \"West West West South South\" --json";
    assert_eq!(run_with(answer, pacman(depth_first, &one_dot)).record()["status"], "solved");
}

#[test]
fn a_tour_of_many_goals_needs_a_textbook_search() {
    let maze = format!("S{}", "G".repeat(20));
    assert_eq!(solve(&format!("maze solve {maze} --goals all"))["error"]["code"], "too-large");
    let record = solve(&format!("maze solve {maze} --goals all --heuristic spanning-tree"));
    assert_eq!((&record["length"], &record["optimal"]), (&json!(20), &json!(true)));
    assert_eq!(solve("maze audit G.S#G/..... --goals all --heuristic spanning-tree")["admissible"], true);
}

#[test]
fn every_simple_path_is_listed_once() {
    // The numbers of self-avoiding walks between opposite corners of a square (OEIS A007764).
    for (side, count) in [(2, 2), (3, 12), (4, 184)] {
        let maze = vec![".".repeat(side); side].join("/");
        let record =
            solve(&format!("maze solve {maze} --cells rc1 --from 1,1 --to {side},{side} --all-paths"));
        let distinct = std::collections::HashSet::<_>::from_iter(
            record["paths"].as_array().unwrap().iter().map(Value::to_string),
        );
        assert_eq!((distinct.len(), &record["paths_complete"]), (count, &json!(true)));
    }
    let cut = solve("maze solve S../.../..G --all-paths --max-solutions 5");
    assert_eq!((&cut["path_count"], &cut["paths_complete"]), (&json!(5), &json!(false)));
}

#[test]
fn triples_are_written_and_read_back() {
    let record = solve("maze solve S.#/#.G --cells rc1 --triples --compass --lang zh");
    assert_eq!(record["triples"], json!([[1, 1, 1], [1, 2, 2], [2, 2, 1], [2, 3, 0]]));
    assert_eq!(record["compass"], json!(["东", "南", "东"]));
    for answer in ["(1,1,1) (1,2,2) (2,2,1) (2,3,0)", "（1，1，1），（1，2，2），（2，2，1）", "东南 东"]
    {
        let status = solve(&format!("maze check S.#/#.G --cells rc1 --moves \"{answer}\""))["status"].clone();
        assert_eq!(status, "solved", "{answer}");
    }
}

#[test]
fn a_batch_gives_credit_for_partial_answers() {
    let sheet = "id,moves\na,<answer>U U L D R</answer>\nb,U U\nc,U U U L\nd,I give up\n";
    let records = run_with("tiles check 283164705 --goal spiral --batch - --json", sheet).records();
    let credit = Vec::from_iter(records.iter().map(|record| json!([record["played"], record["remaining"]])));
    assert_eq!(json!(credit), json!([[5, 0], [2, 3], [2, 3], [0, 5]]));
}

#[test]
fn new_puzzles_fill_a_range_of_distances() {
    let records = run("tiles new --distance 3-6 --count 40 --seed 1 --json").records();
    let mut distances = Vec::new();
    for record in &records {
        distances.push(record["distance"].as_u64().unwrap());
    }
    let boards =
        String::from_iter(records.iter().map(|record| format!("{}\n", record["start"].as_str().unwrap())));
    let solved = run_with("tiles solve --batch - --json", boards).records();
    assert_eq!(Vec::from_iter(solved.iter().map(|record| record["length"].as_u64().unwrap())), distances);
    assert_eq!(Vec::from_iter(std::collections::BTreeSet::from_iter(distances)), [3, 4, 5, 6]);
}

#[test]
fn help_shows_an_option_only_where_it_applies() {
    assert!(!run("graph solve --help").out.contains("--order"));
    assert!(run("maze solve --help").out.contains("--order"));
}
