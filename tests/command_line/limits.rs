//! Each limit that is quick to reach: at it, just over it, and far over it.

use super::{run, run_with};

/// Checks that the input of size `most` is taken, and that larger ones are refused with `code`.
fn assert_limit(most: usize, far_over: usize, code: &str, make: impl Fn(usize) -> (String, String)) {
    for size in [most, most + 1, far_over] {
        let (arguments, input) = make(size);
        let run = run_with(&format!("{arguments} --json"), input);
        if size == most {
            assert_eq!(run.code, 0, "{size}: {}", run.out);
        } else {
            assert_eq!(run.record()["error"]["code"], code, "{size}");
        }
    }
}

#[test]
fn the_text_of_a_puzzle() {
    for (family, text) in [("tiles", "1 2/0 3"), ("blocks", "A./.. -> ../.A")] {
        assert_limit(1 << 20, 50 << 20, "too-large", |length| {
            (format!("{family} solve"), text.to_owned() + &" ".repeat(length - text.len()))
        });
    }
}

#[test]
fn the_side_of_a_board() {
    assert_limit(64, 150, "too-large", |side| {
        let tiles: Vec<_> = (1..side * side).chain([0]).map(|tile| tile.to_string()).collect();
        // Double-spaced and with its goal, so that every row ends at a gap that must be tried.
        let board = tiles.chunks(side).map(|row| row.join(" ") + "\n\n").collect::<String>();
        let goal = if side == 64 { format!("Goal:\n{board}") } else { String::new() };
        ("tiles solve --algorithm bfs".into(), board + &goal)
    });
}

#[test]
fn the_side_of_a_layout() {
    assert_limit(16, 5000, "too-large", |side| {
        let rest = ".".repeat(side - 1);
        ("blocks solve".into(), format!("A{rest}/.{rest} -> .{rest}/{rest}A"))
    });
}

#[test]
fn the_label_of_a_piece() {
    assert_limit(16, 50_000, "unknown-token", |length| {
        ("blocks solve".into(), format!("{0} ./. . -> . ./. {0}", "a".repeat(length)))
    });
}

#[test]
fn the_side_of_a_maze() {
    for end in ["", "\n"] {
        assert_limit(16_384, 1_000_000, "too-large", |side| {
            ("maze solve".into(), format!("S{end}{}G", format!(".{end}").repeat(side - 2)))
        });
    }
}

#[test]
fn the_lines_of_a_maze() {
    assert_limit(40_000, 1_000_000, "too-large", |count| {
        ("maze solve".into(), "S.\n.G\n".to_owned() + &"\n".repeat(count - 2))
    });
}

#[test]
fn a_picture_that_decodes_too_large_names_the_limit() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 16_384, 16_384);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let run = run_with("maze solve", file);
    assert!(run.code == 2 && run.err.contains("520 MB"), "{}", run.err);
}

#[test]
fn the_length_and_nesting_of_a_formula() {
    let solve = |formula: String| (format!("tiles solve 123456708 --heuristic {formula}"), String::new());
    assert_limit(200, 20_000, "too-large", |length| solve(format!("P+{}", "0".repeat(length - 2))));
    assert_limit(20, 99, "bad-option", |depth| solve(format!("{}P{}", "(".repeat(depth), ")".repeat(depth))));
}

#[test]
fn the_runs_of_a_comparison() {
    assert_limit(32, 1000, "too-large", |count| {
        (format!("tiles compare 123456708{}", " --run bfs".repeat(count)), String::new())
    });
}

#[test]
fn the_rooms_of_a_new_maze() {
    let codes = [8191, 8192, 999_999_999].map(|side| run(&format!("maze new --size {side}x2")).code);
    assert_eq!(codes, [0, 2, 2]);
    assert_eq!(run("maze new --size 8192x2 --json").record()["error"]["code"], "too-large");
}

/// Each of these once took quadratic time. The cap only keeps that fault from hanging the tests.
#[cfg(unix)]
#[test]
fn a_megabyte_of_separators_is_refused() {
    let spaces = " ".repeat(400_000);
    for text in [
        "1".to_owned() + &" //".repeat(300_000),
        spaces + &"1//".repeat(200_000),
        "\t".repeat(400_000) + &"|".repeat(400_000) + "1",
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let output = std::process::Command::new("sh")
            .args(["-c", r#"ulimit -t 60; exec "$0" tiles solve "$1""#, env!("CARGO_BIN_EXE_huarong")])
            .arg(file.path())
            .output();
        assert_eq!(output.unwrap().status.code(), Some(2));
    }
}
