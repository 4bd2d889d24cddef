//! More than one answer: best moves, counts, pushes and a census.

use serde_json::json;

use crate::{run, run_with};

#[test]
fn a_list_of_solutions_says_when_it_is_cut() {
    let all = run("tiles solve 867254301 --all-solutions --json").record();
    assert_eq!((all["solutions"].as_array().unwrap().len(), &all["solutions_complete"]), (40, &json!(true)));
    let cut = run("tiles solve 867254301 --all-solutions --max-solutions 2").out;
    assert!(cut.contains("Shortest solutions: 40") && cut.contains("Only the first 2"), "{cut}");
}

#[test]
fn counts_at_the_edges() {
    let count = |arguments: &str, input: &str| {
        let record = run_with(&format!("{arguments} --count-solutions --first-moves --json"), input).record();
        (record["solution_count"].clone(), record["first_moves"].clone())
    };
    assert_eq!(count("tiles solve 123456780", ""), (json!(1), json!([])));
    assert_eq!(count("tiles solve 213456780", ""), (json!(0), json!([])));
    assert_eq!(
        count("graph solve - --from S --to G", "S A 0\nS G 1\n"),
        (json!("infinite"), json!(["A", "G"]))
    );
}

#[test]
fn a_limit_keeps_the_one_solution_and_gives_no_count() {
    let stopped = run("blocks solve 横刀立马 --count-solutions --max-nodes 15000 --json").record();
    assert_eq!((&stopped["status"], &stopped["length"]), (&json!("limit"), &json!(81)));
    assert!(stopped.get("solution_count").is_none());
}

#[test]
fn pushes_are_solved_reviewed_and_set() {
    let solved = run("tiles solve R2D2 --size 3x3 --metric multi --compact --json").record();
    assert_eq!(
        (&solved["compact"], &solved["length"], &solved["metric"]),
        (&json!("U2L2"), &json!(2), &json!("multi"))
    );
    let review = run("tiles check 023156478 --metric multi --moves RLD2R2 --review --json").record();
    assert_eq!((&review["distances"], &review["mistakes"]), (&json!([2, 3, 2, 1, 0]), &json!([1])));
    let boards = run("tiles new --metric multi --distance 9 --count 3 --seed 1").out;
    let records = run_with("tiles solve --batch - --metric multi --json", boards).records();
    assert_eq!(records.iter().map(|record| record["length"].clone()).collect::<Vec<_>>(), [9, 9, 9]);
    assert!(run_with("tiles solve -", solved.to_string()).out.contains("counted pushes"));
    assert!(run("tiles solve 023156478 --metric multi --tables large").err.contains("single-tile"));
}

#[test]
fn a_census_names_a_start_that_is_as_hard_as_it_says() {
    let census = run("blocks census 横刀立马 --json").record();
    let hardest = run(&format!("blocks solve {} --json", census["hardest"].as_str().unwrap())).record();
    assert_eq!(census["positions"], 25_955);
    assert_eq!(hardest["length"], census["at_distance"].as_array().unwrap().len() - 1);
    assert!(run("blocks census 横刀立马").out.contains('█'));
    let walled = run("blocks census \"A.#./#### -> ...A/....\" --json").record();
    assert_eq!(
        (&walled["status"], &walled["positions"], &walled["at_distance"]),
        (&json!("unsolvable"), &json!(2), &json!([]))
    );
}
