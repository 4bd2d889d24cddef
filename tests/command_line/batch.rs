use crate::{command, run, run_with};

#[test]
fn results_keep_the_order_and_numbers_of_their_lines() {
    let boards = run("tiles new --seed 1 --count 3000").out;
    let input = format!("\u{feff}# boards\r\r{}123456777\r\n7. 123456708", boards.replace('\n', "\r\n"));
    let utf16: Vec<u8> = input.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [input.into_bytes(), utf16] {
        let run = run_with("tiles solve --batch - --threads 4 --json", bytes);
        let records = run.records();
        assert!(records.iter().map(|record| record["line"].as_u64().unwrap()).eq(3..3005));
        assert!(records.iter().zip(boards.lines()).all(|(record, board)| record["start"] == board));
        assert!(records[3000]["error"]["message"].as_str().unwrap().starts_with("line 3003,"));
        assert_eq!((run.code, records[3001]["length"].as_u64()), (2, Some(1)));
    }
}

#[test]
fn shards_count_puzzles_and_not_blank_lines() {
    let run = run_with("tiles solve --batch - --shard 2/2", "123456780\n\n123456708\n123456780\n123450786\n");
    assert_eq!(run.out, "3\t1 move, shortest\tR\n5\t1 move, shortest\tD\n");
}

#[test]
fn what_editors_put_around_the_rows_is_no_puzzle() {
    let text = "sep=;\n```\n\u{3000}＃ 第一组\n|---|\n123456708\n```\n";
    for bytes in [text.as_bytes(), b"\xa1\xa1\n\n\n\n123456708"] {
        let run = run_with("tiles solve --batch -", bytes);
        assert_eq!((run.code, run.out.as_str()), (0, "5\t1 move, shortest\tR\n"), "{}", run.err);
    }
}

#[test]
fn a_board_of_floats_may_have_a_row_on_each_line() {
    let csv = "1.0,2.0,3.0\n4.0,5.0,6.0\n7.0,0.0,8.0\n";
    let printed = "[[1. 2. 3.]\n [4. 5. 6.]\n [7. 0. 8.]]\n";
    let saved = csv.replace(".0", ".000000000000000000e+00").replace(',', " ");
    let run =
        run_with("tiles solve --batch - --size 3x3 --json", format!("{csv}{printed}{saved}123 456 7.8\n"));
    let starts = Vec::from_iter(run.records().iter().map(|record| record["start"].clone()));
    assert_eq!(starts, ["1 2 3/4 5 6/7 0 8"; 4]);
}

#[test]
fn a_batch_with_no_puzzles_says_so() {
    let run = run_with("tiles solve --batch - --json", "# nothing\n");
    assert_eq!((run.code, run.out.as_str()), (0, ""));
    assert!(run.err.contains("no puzzles"));
}

#[test]
fn a_start_is_not_taken_for_the_number_of_its_line() {
    let lines = "283164705,123804765\n2021012345 123456708\n1230 123456708\n";
    let records = run_with("tiles solve --batch - --json", lines).records();
    assert_eq!([&records[0]["goal"], &records[0]["format"]], ["1 2 3/8 0 4/7 6 5", "side-by-side"]);
    assert_eq!([&records[1]["length"], &records[2]["length"]], [1, 1]);
}

#[test]
fn standard_input_is_not_read_twice() {
    for arguments in ["tiles solve --batch - --goal - --json", "tiles check --moves - --json"] {
        assert_eq!(run_with(arguments, "123456708").record()["error"]["code"], "bad-option");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command("tiles new --count 100000000").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_a_batch_that_is_still_reading_and_keeps_its_results() {
    use std::io::{BufRead, BufReader, Write};

    use serde_json::{Value, json};

    // The timeout only keeps a fault from leaving the search running.
    let arguments = "tiles solve --batch - --algorithm iddfs --threads 2 --timeout 120 --json";
    let mut child = command(arguments).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines().map(|line| {
        let record: Value = serde_json::from_str(&line.unwrap()).unwrap();
        json!([record["line"], record["status"], record["limit"]])
    });

    // One thread never finishes the second board, so the third's result has to wait behind it.
    input.write_all(b"123456708\n13 6 8 12/15 14 0 10/11 7 4 5/9 1 3 2\n123450786\n").unwrap();
    assert_eq!(results.next(), Some(json!([1, "solved", null])));

    // No pipe holds 4 MB. Once these comments are written, the other thread has solved the third and read on.
    let comment = format!("#{}\n", "x".repeat(1022));
    input.write_all(comment.repeat(4096).as_bytes()).unwrap();

    assert!(std::process::Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    let after_the_signal: Vec<Value> = results.collect();
    assert_eq!(after_the_signal, [json!([2, "limit", "cancelled"]), json!([3, "solved", null])]);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
