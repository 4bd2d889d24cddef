use serde_json::{Value, json};

use crate::run;

const TEXTBOOK: &str = "283164705 --goal spiral";

#[test]
fn a_trace_streams_each_expansion_and_then_the_result() {
    let records = run(&format!("tiles trace {TEXTBOOK} --json")).records();
    assert_eq!(records[0]["node"], json!({"state": "2 8 3/1 6 4/7 0 5", "g": 0, "h": 5, "f": 5}));
    assert_eq!(
        records[0]["children"][0],
        json!({"state": "2 8 3/1 6 4/0 7 5", "g": 1, "h": 6, "f": 7, "outcome": "added"})
    );
    assert_eq!((records.len(), &records[5]["length"]), (6, &json!(5)));
}

/// The lists are rebuilt from the steps, so their lengths must be the search's own.
#[test]
fn the_printed_lists_are_as_long_as_the_searchs() {
    for options in [
        "--heuristic sequence",
        "--algorithm bfs",
        "--algorithm idastar --heuristic W",
        "--algorithm iddfs",
        "--algorithm dfs --max-depth 6",
        "--algorithm bidirectional",
    ] {
        let arguments = format!("tiles trace 234806715 --goal spiral --max-nodes 150 {options}");
        let (text, records) = (run(&arguments).out, run(&format!("{arguments} --json")).records());
        let length = |list: &str| {
            let unlisted = list.split_whitespace().filter_map(|word| word.strip_prefix("…+"));
            list.matches('(').count() as u64 + unlisted.map(|more| more.parse::<u64>().unwrap()).sum::<u64>()
        };
        let lists =
            text.split("\n\n").filter_map(|step| step.split_once("\nOPEN  ")?.1.split_once("\nCLOSED"));
        let printed: Vec<_> = lists.map(|(open, closed)| json!([length(open), length(closed)])).collect();
        let counted: Vec<_> =
            records[..records.len() - 1].iter().map(|step| json!([step["open"], step["closed"]])).collect();
        assert_eq!(printed, counted, "{options}");
    }
}

#[test]
fn a_comparison_keeps_a_run_that_hits_its_limit() {
    let run =
        run(&format!("tiles compare {TEXTBOOK} --run astar:W --run astar:P --run bfs:max-nodes=3 --json"));
    let rows: Vec<Value> =
        run.records().iter().map(|row| json!([row["status"], row["stats"]["expanded"]])).collect();
    assert_eq!((run.code, rows), (0, vec![json!(["solved", 6]), json!(["solved", 5]), json!(["limit", 3])]));
    // 11 nodes at depth 5: b + b² + … + b⁵ = 11.
    assert_eq!(run.records()[1]["branching"], json!(1.275));
}

#[test]
fn samples_are_at_their_depths() {
    let means = run("tiles compare --sample 3 --run astar:P --json").records();
    let pairs: Vec<_> = means.iter().map(|mean| json!([mean["depth"], mean["length"]])).collect();
    assert_eq!(pairs, (1..=12).map(|half| json!([2 * half, f64::from(2 * half)])).collect::<Vec<_>>());
}

#[test]
fn a_formula_proves_an_optimum_only_where_an_audit_agrees() {
    for (formula, is_safe, is_admissible) in [
        ("max(W, P)", true, true),
        ("(W + linear-conflict) / 2", true, true),
        ("min(2P, walking-distance) - 1", true, true),
        ("0.1 * P * 10", true, true),
        ("P + W", false, false),
        ("P + 1", false, false),
        ("P - (W - P)", false, false),
        ("2P - P", false, true),
    ] {
        let solved = run(&format!("tiles solve 412/503 --heuristic \"{formula}\" --json")).record();
        let audit = run(&format!("tiles audit --size 3x2 --heuristic \"{formula}\" --json")).record();
        assert_eq!(
            [&solved["optimal"], &audit["admissible"], &audit["states"]],
            [&json!(is_safe), &json!(is_admissible), &json!(360)],
            "{formula}"
        );
    }
    let counts = |heuristic| {
        run(&format!("tiles solve 216408753 --goal spiral --heuristic \"{heuristic}\" --json")).record()["stats"]["generated"].as_u64().unwrap()
    };
    assert_eq!(counts("P + 3*S"), counts("sequence"));
    for formula in ["P +", "P / W", "P / 0", "max(P", "P Q", &"(".repeat(100)] {
        assert_eq!(run(&format!("tiles solve {TEXTBOOK} --heuristic \"{formula}\"")).code, 2, "{formula}");
    }
}

#[test]
fn labels_stay_text_in_every_export() {
    let folder = tempfile::tempdir().unwrap();
    for (ending, expected) in [
        ("html", "&lt;b&amp;"),
        ("svg", "&lt;b&amp;"),
        ("md", "\\<b\\&"),
        ("csv", "\"'@x <b&"),
        ("dot", "digraph"),
    ] {
        let path = folder.path().join(format!("report.{ending}"));
        assert_eq!(
            run(&format!(
                "blocks trace \"@x <b& ./. . . -> . . @x/. . .\" --lang zh --report \"{}\"",
                path.display()
            ))
            .code,
            0
        );
        let report = std::fs::read_to_string(path).unwrap();
        assert!(
            report.contains(expected) && (ending != "csv" || report.starts_with("\u{feff}步,")),
            "{report}"
        );
    }
}

#[test]
fn another_familys_option_is_refused_by_name() {
    let refusal = |arguments| run(&format!("{arguments} --json")).record()["error"]["message"].clone();
    assert_eq!(refusal("maze solve S.G --count-blank"), "count-blank applies to tiles only");
    assert_eq!(refusal("blocks solve 横刀立马 --tables large --lang zh"), "tables 只适用于数字滑块");
}

#[test]
fn a_trace_accounts_for_every_node_that_leaves_open() {
    let trace = |options: &str| run(&format!("tiles trace {TEXTBOOK} {options}")).out;
    let limited = trace("--algorithm bfs --max-depth 1");
    assert!(limited.contains("the depth limit is 1 move"), "{limited}");
    assert!(limited.contains("at the depth limit of 1: S1(1) S2(1) S3(1)"), "{limited}");
    assert!(trace("--max-depth 4").contains("depth + h is above the depth limit: S0(5)"));
    assert!(trace("--algorithm iddfs").contains("bound of 0: S0(0)"));
    let halved = trace("--algorithm bidirectional");
    assert!(halved.contains("from the goal: S1(0)") && halved.contains("The halves meet at S"), "{halved}");
}

#[test]
fn a_comparison_takes_the_names_in_books_and_the_usual_runs() {
    let compare = |runs: &str| run(&format!("tiles compare {TEXTBOOK} {runs}"));
    assert_eq!(compare("--run A*:manhattan --run IDA*").code, 0);
    let added = compare("--run usual --run dijkstra").out;
    assert!(added.contains("astar:misplaced") && added.contains("dijkstra"), "{added}");
}
