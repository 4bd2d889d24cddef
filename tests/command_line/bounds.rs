//! Memory, time and signals under stress. The caps only tell a bound that holds from one that does not.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Output};

use serde_json::Value;

use super::{command, run, run_with};

/// Runs in `folder` with so many megabytes of data and seconds of processor time.
fn run_capped(folder: &Path, megabytes: u32, seconds: u32, arguments: &str) -> Output {
    let script = format!(r#"ulimit -d {}; ulimit -t {seconds}; exec "$0" {arguments}"#, megabytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_huarong")]).current_dir(folder).output().unwrap()
}

fn record(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args(["-s", name, &child.id().to_string()]).status().unwrap().success());
}

/// A folder with `puzzle.txt` in it.
fn folder_with(puzzle: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("puzzle.txt"), puzzle).unwrap();
    folder
}

/// 64 named single cells on 16x16, each with a far goal: 12,000 moves from every position.
fn scattered_layout() -> String {
    let draw = |name: fn(usize) -> usize| {
        let cell = |x: usize, y: usize| match (x % 2, y % 2) {
            (0, 0) => format!("p{}", name(y * 4 + x / 2)),
            _ => ".".to_owned(),
        };
        (0..16).map(|y| (0..16).map(|x| cell(x, y) + " ").collect::<String>() + "\n").collect::<String>()
    };
    format!("{}->\n{}", draw(|piece| piece), draw(|piece| 63 - piece))
}

#[test]
fn repeated_moves_are_counted_and_held_compactly() {
    let board: Vec<String> = (1..128).chain([0]).map(|tile| tile.to_string()).collect();
    let folder = folder_with(&format!("{}\n{}", board[..64].join(" "), board[64..].join(" ")));
    let check = |times: usize| {
        std::fs::write(folder.path().join("moves.txt"), "L63R63".repeat(times)).unwrap();
        record(&run_capped(folder.path(), 64, 60, "tiles check puzzle.txt --moves moves.txt --json"))
    };
    assert_eq!(check(690_000)["error"]["code"], "too-large");
    let long = check(20_000);
    assert_eq!(long["moves"].as_array().unwrap().len(), 2_520_000);
    assert_eq!(long["moves"][2_519_999], "R");
}

#[test]
fn the_children_of_a_batch_of_layouts_are_charged() {
    let folder = folder_with(&scattered_layout());
    for megabytes in [10, 40] {
        let arguments = format!("blocks solve puzzle.txt --max-memory {megabytes} --json");
        assert_eq!(record(&run_capped(folder.path(), megabytes + 30, 60, &arguments))["limit"], "memory");
    }
}

#[test]
fn the_clock_is_read_between_nodes_with_thousands_of_children() {
    let found = run_with("blocks solve --algorithm astar --timeout 0.02 --json", scattered_layout()).record();
    assert_eq!(found["limit"], "time");
    assert!(found["stats"]["expanded"].as_u64().unwrap() < 64, "{}", found["stats"]);
}

#[test]
fn a_megabyte_of_short_lines_is_refused() {
    let folder = folder_with(&"1\n\n".repeat(340_000));
    assert_eq!(run_capped(folder.path(), 500, 10, "blocks solve puzzle.txt").status.code(), Some(2));
}

#[test]
fn a_timeout_holds_for_a_whole_sample() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "tiles compare --sample 10000 --run bfs --timeout 0.3 --json";
    let output = run_capped(folder.path(), 2000, 30, arguments);
    assert_eq!(output.status.code(), Some(3));
    let last = String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned();
    assert_eq!(serde_json::from_str::<Value>(&last).unwrap()["solved"], 0);
}

#[test]
fn a_picture_is_held_to_the_limits_and_leaves_no_stray_file() {
    let folder = folder_with(&run("maze new --size 200x200 --seed 1").out);
    for (arguments, limit) in [
        ("maze new --size 200x200 --output out.png --max-memory 2", "memory"),
        ("maze new --size 2x2 --output out.svg --timeout 0.0000001", "time"),
        ("maze new --size 8191x8191 --generator kruskal --output out.png --timeout 0.01", "time"),
        ("maze solve puzzle.txt --output out.png --timeout 0.001", "time"),
    ] {
        let output = run_capped(folder.path(), 2000, 30, &format!("{arguments} --json"));
        assert_eq!(record(&output)["limit"], limit, "{arguments}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1, "{arguments}");
    }
}

#[test]
fn a_users_picture_comes_back_within_the_limits() {
    let folder = folder_with("");
    let run = |arguments: &str| record(&run_capped(folder.path(), 2000, 30, &format!("{arguments} --json")));
    run("maze new --size 12x3 --seed 1 --output in.png");
    for (option, limit) in [("--max-memory 2", "memory"), ("--timeout 0.0001", "time")] {
        assert_eq!(run(&format!("maze solve in.png --rooms --output out.png {option}"))["limit"], limit);
        assert!(!folder.path().join("out.png").exists());
    }
    let length = run("maze solve in.png --rooms --output out.png")["length"].clone();
    assert!(length.is_u64());
    assert_eq!(run("maze solve out.png --rooms")["length"], length);
}

#[test]
fn a_bad_ending_is_refused_before_the_work() {
    for arguments in ["maze new --size 8191x8191 --max-memory 1", "maze solve no-such-file.txt"] {
        let refusal = run(&format!("{arguments} --output out.jpg"));
        assert!(refusal.code == 2 && refusal.err.contains("png"), "{}", refusal.err);
    }
}

#[test]
fn only_a_second_ctrl_c_ends_the_program_at_once() {
    for (name, is_whole) in [("TERM", true), ("INT", false)] {
        // No pipe holds this answer, so once it has begun the program waits for us.
        let mut child = command("maze new --size 600x600 --json").spawn().unwrap();
        let mut answer = vec![0];
        child.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
        // Signals that arrive together count as one, so several are sent.
        for _ in 0..20 {
            signal(&child, name);
        }
        answer.extend(child.wait_with_output().unwrap().stdout);
        assert_eq!(serde_json::from_slice::<Value>(&answer).is_ok(), is_whole, "{name}");
    }
}

#[test]
fn ctrl_c_leaves_the_last_report() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.md");
    std::fs::write(&report, "good").unwrap();
    let board = r#""13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2""#;
    // Iterative deepening on this board has no end but the signal.
    for verb in ["compare --max-nodes 9999999999 --run greedy --run iddfs", "trace --algorithm iddfs"] {
        let arguments = format!("tiles {verb} {board} --report report.md --json --timeout 120");
        let mut child = command(&arguments).current_dir(folder.path()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        signal(&child, "INT");
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130), "{verb}");
        assert_eq!(std::fs::read_to_string(&report).unwrap(), "good", "{verb}");
    }
}

#[test]
fn a_batch_answers_each_line_before_the_next_comes() {
    for (threads, ending) in [(1, "\n"), (2, "\r\n")] {
        let mut child = command(&format!("tiles solve --batch - --threads {threads}")).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in 1..=50 {
            child.stdin.as_mut().unwrap().write_all(format!("123456708{ending}").as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().starts_with(&format!("{number}\t")));
        }
        assert!(child.wait().unwrap().success());
    }
}
