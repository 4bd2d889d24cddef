use serde_json::json;

use crate::{run, run_with};

#[test]
fn a_judges_boards_may_span_lines() {
    let text = "3\n1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 5\n0 7 8\n123\n456\n078\n";
    let records = run_with("tiles solve --size 3x3 --batch - --json", text).records();
    let found: Vec<_> =
        records.iter().map(|record| (record["line"].clone(), record["length"].clone())).collect();
    assert_eq!(found, [(json!(2), json!(1)), (json!(6), json!(null)), (json!(9), json!(2))]);
    assert!(records[1]["error"]["message"].as_str().unwrap().starts_with("line 7, column 5"));
    assert!(
        run_with("tiles solve --size 3x3 --batch -", text.replacen('3', "5", 1)).err.contains("announces 5")
    );
}

#[test]
fn a_batch_is_decoded_once_however_late_its_first_chinese() {
    let text = "123456708\n".repeat(10_000) + "1 2 3/4 5 6/空 7 8\n";
    let gbk = run_with("tiles solve --batch - --json", encoding_rs::GBK.encode(&text).0);
    assert_eq!((gbk.code, &gbk.records()[10_000]["length"]), (0, &json!(2)));
    let unmarked: Vec<u8> = "1 2 3/4 5 6/空 7 8".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_with("tiles solve --batch - --encoding utf-16le --json", unmarked).record()["length"], 2);
}

#[test]
fn an_unsolvable_verdict_names_its_assumptions() {
    let out = run("tiles solve 283164705").out;
    assert!(out.split("rests on").nth(1).unwrap().contains("no goal was given"), "{out}");
    assert!(!run("tiles solve 283164705 --goal ordered").out.contains("rests on"));
    assert!(run_with("tiles solve --batch -", "283164705").out.contains("no goal was given"));
}

#[test]
fn unfinished_moves_are_told_the_notation_that_they_solve_in() {
    let record = run("tiles check 123405786 --moves \"L U\" --json").record();
    assert_eq!(record["status"], "unfinished");
    assert!(record["notes"].to_string().contains("--notation tile"));
}

#[test]
fn a_new_puzzles_record_keeps_its_rules() {
    let car_park = run("blocks new --size 6x6 --distance 12 --seed 7 --json").out;
    assert_eq!(run_with("blocks solve --json", car_park).record()["length"], 12);

    // For tiles only `--metric` chooses the metric, so the answer says where the record's differs.
    let board = run("tiles new --metric multi --distance 12 --seed 7 --json").out;
    assert_eq!(run_with("tiles solve --metric multi --json", &board).record()["length"], 12);
    assert!(run_with("tiles solve", &board).out.contains("counted pushes"));
}

#[test]
fn what_we_print_about_a_maze_reads_back() {
    let made = run("maze new --size 6x5 --seed 2 --loops 0.5 --json").out;
    let first = run_with("maze solve --diagonals always --json", made).record();
    let second = run_with("maze solve --json", format!("{first:#}")).record();
    assert_eq!(first["format"], "json");
    for key in ["start", "goal", "cost", "diagonals", "maze"] {
        assert!(!first[key].is_null() && first[key] == second[key], "{key}");
    }
}

#[test]
fn a_repeated_goal_and_a_scenario_for_another_map_get_notes() {
    let record = run("maze solve S.. --to 1,0 --to 2,0 --json").record();
    assert_eq!(record["length"], 2);
    assert!(record["notes"].to_string().contains("--to"));

    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("arena.map");
    std::fs::write(&map, "type octile\nheight 1\nwidth 2\nmap\n..\n").unwrap();
    let scenario = "version 1\n0\tmaps/arena.map\t2\t1\t0\t0\t1\t0\t1\n0\tden.map\t2\t1\t0\t0\t1\t0\t1\n";
    let records =
        run_with(&format!("maze solve \"{}\" --scenario - --json", map.display()), scenario).records();
    assert_eq!(records[0]["notes"], json!([]));
    assert!(records[1]["notes"][0].as_str().unwrap().contains("den.map"));
}

#[test]
fn with_goals_every_mark_and_every_to_counts() {
    let length =
        |options: &str| run(&format!("maze solve G..S.G --json {options}")).record()["length"].clone();
    assert_eq!(
        [length("--to 0,0"), length("--goals nearest --to 0,0"), length("--goals all --to 1,0")],
        [3, 2, 7]
    );
}

#[test]
fn with_both_ends_given_a_2_and_a_3_are_costs() {
    let found = run("maze solve 1,2,1/1,0,1/1,3,1 --wall 0 --from 0,0 --to 2,0 --json").record();
    assert_eq!((&found["format"], &found["cost"]), (&"costs".into(), &3.into()));
}

#[test]
fn no_output_replaces_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    for (option, name) in [("--output", "proof.svg"), ("--sheet", "proof.html")] {
        let arguments = format!("tiles solve 123456078 --checkpoint {name} {option} ./{name}");
        let output = crate::command(&arguments).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_photograph_may_be_longer_than_a_text() {
    // What follows a JPEG's end is not read, but counts towards the limit on a file.
    let mut photo = std::fs::read("tests/fixtures/boards/eight.jpg").unwrap();
    photo.resize(3 << 20, 0);
    let record = run_with("tiles solve --json", &photo).record();
    assert_eq!((&record["start"], &record["format"]), (&json!("8 2 5/1 6 3/7 0 4"), &json!("picture")));
    assert_eq!(run_with("tiles solve --json", vec![b' '; 3 << 20]).record()["error"]["code"], "too-large");
}

#[test]
fn the_board_in_a_picture_is_shown_with_the_answer() {
    let corners = "--corners \"134,99 261,96 274,227 126,227\" --size 6x6";
    let out = run(&format!("blocks solve tests/fixtures/boards/car-park.jpg {corners}")).out;
    assert!(out.contains("....../...BBB/CAA.../C....D/..EE.D/...FF.") && out.contains("Solved"), "{out}");
}
