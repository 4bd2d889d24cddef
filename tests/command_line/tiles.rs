use serde_json::json;

use crate::{run, run_with};

#[test]
fn a_person_sees_the_boards_the_verdict_and_the_moves() {
    let text = run("tiles solve 283164705 --goal spiral").out;
    for part in ["Goal (spiral)", "start 11, goal 7", "5 moves, proved shortest", "U U L D R", "7 [6] 5"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert!(text.lines().all(|line| line.len() <= 80));
}

#[test]
fn the_commonest_slip_is_explained_in_either_language() {
    for (language, verdict) in [("en", "Unsolvable"), ("zh", "无解")] {
        let run = run(&format!("tiles solve 283104765 --lang {language}"));
        assert_eq!(run.code, 1);
        assert!(run.out.contains(verdict) && run.out.contains("--goal spiral"), "{}", run.out);
    }
}

#[test]
fn a_long_solution_is_drawn_only_on_request() {
    let arguments = "tiles solve 283164705 --goal spiral --algorithm dfs --max-depth 301";
    assert!(run(arguments).out.contains("--boards"));
    assert!(run(&format!("{arguments} --boards")).out.contains("200. "));
}

#[test]
fn json_has_the_textbook_counts() {
    let record = run("tiles solve 2 8 3 1 6 4 7 0 5 --goal spiral --heuristic zero --json").record();
    assert_eq!(
        [&record["algorithm"], &record["cost"], &record["stats"]["expanded"], &record["stats"]["generated"]],
        [&json!("astar"), &json!(5), &json!(45), &json!(78)]
    );
}

#[test]
fn each_encoding_is_read() {
    let text = "初始状态：\r\n2 8 3\r\n1 6 4\r\n7 空 5\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = [&[0xff, 0xfe], &utf16(u16::to_le_bytes)[..]].concat();
    for (bytes, option) in [
        (encoding_rs::GBK.encode(text).0.into_owned(), ""),
        (marked, ""),
        (utf16(u16::to_le_bytes), "--encoding utf-16le"),
        (utf16(u16::to_be_bytes), "--encoding utf-16be"),
    ] {
        let solve = |option| run_with(&format!("tiles solve --goal spiral --json {option}"), &bytes).record();
        assert_eq!(solve(option)["length"], 5);
        assert!(option.is_empty() || solve("")["error"]["message"].as_str().unwrap().contains("--encoding"));
    }
}

#[test]
fn bad_arguments_exit_2_with_a_code() {
    for (arguments, code) in [
        ("solve 283164705 --algoritm bfs", "bad-option"),
        ("solve 283164705 --algorithm bsf", "bad-option"),
        ("solve 283164705 --weight -1", "bad-option"),
        ("solve 283164705 --timeout nan", "bad-option"),
        ("solve 283164705 --threads 0", "bad-option"),
        ("solve 283164705 --order LLUR", "bad-option"),
        ("solve 283164705 --goal spiral --heuristic sequence --optimal", "unsupported"),
        ("solve \"283164705 -> spiral\" --goal snake", "bad-option"),
        ("solve 283164705 --goal missing.txt", "no-such-file"),
        ("solve --batch - --shard 4/3", "bad-option"),
        ("check 283164705", "bad-option"),
        ("new --size 99999999999x2", "too-large"),
        ("new --distance 32", "bad-option"),
    ] {
        let (json, plain) = (run(&format!("tiles {arguments} --json")), run(&format!("tiles {arguments}")));
        assert_eq!((json.code, &json.record()["error"]["code"]), (2, &json!(code)), "{arguments}");
        assert!(plain.code == 2 && plain.out.is_empty() && plain.err.starts_with("error: "), "{arguments}");
    }
}

#[test]
fn a_review_names_the_better_move() {
    let run = run("tiles check 283164705 --goal spiral --moves \"L R U2\" --review");
    assert_eq!(run.code, 1);
    assert!(
        run.out.contains("5 6 5 4 3") && run.out.contains("Move 1, L, was wasted; U was best."),
        "{}",
        run.out
    );
}

#[test]
fn a_proof_goes_on_from_its_checkpoint_and_another_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("work");
    let solve = |options: &str| {
        let board = "\"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3\" --goal blank-first";
        run(&format!("tiles solve {board} --optimal --json --checkpoint \"{}\" {options}", file.display()))
    };
    let stopped = solve("--max-depth 53").record();
    let at_once = solve("--max-nodes 0").record();
    assert_eq!((&stopped["lower_bound"], &at_once["lower_bound"]), (&55.into(), &55.into()));
    assert_eq!(solve("").record()["length"], 57);
    assert_eq!(solve("--algorithm bfs").code, 2);
    std::fs::write(&file, "my notes").unwrap();
    assert_eq!(solve("").code, 2);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "my notes");
}
