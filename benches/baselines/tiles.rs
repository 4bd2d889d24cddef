//! Tiles, beside `slidy solve` (`cargo install --locked slidy-cli@0.4.0`).

use std::collections::HashSet;
use std::process::Command;

use huarong::Direction;
use huarong::tiles::Board;

use crate::harness::{Bench, median, print_row};

/// Korf's 100 with the ordered goal, which is the one that slidy solves for.
fn hundred(bench: &Bench) -> String {
    bench.data("tiles/korf100.slidy.txt").unwrap_or_else(|| {
        bench.time_huarong("tiles new --size 4x4 --count 100 --seed 1", "");
        bench.output()
    })
}

fn time_slidy(bench: &Bench) -> Option<f64> {
    let mut command = Command::new("slidy");
    command.arg("solve");
    let seconds = bench.time(command, &hundred(bench));
    match seconds {
        Some(seconds) => print_row("slidy, 100 boards", seconds, None),
        None => println!("  slidy is not installed, so there is no baseline"),
    }
    seconds
}

fn every_3x3() -> String {
    let mut boards: Vec<Board> = vec!["123456780".parse().expect("a board")];
    let (mut seen, mut text, mut next) = (HashSet::<Board>::from_iter(boards.clone()), String::new(), 0);
    while let Some(board) = boards.get(next).cloned() {
        for direction in Direction::ALL {
            let mut after = board.clone();
            if after.slide(direction).is_some() && seen.insert(after.clone()) {
                boards.push(after);
            }
        }
        text += &format!("{board}\n");
        next += 1;
    }
    text
}

pub fn default_tables(bench: &Bench) {
    let (slidy, boards, solve) =
        (time_slidy(bench), hundred(bench), "tiles solve --batch - --json --threads 1");
    bench.empty_cache();
    bench.compare("100 boards, one thread, empty cache", 1, [solve, &boards], slidy);
    bench.compare("100 boards, one thread, tables cached", 9, [solve, &boards], slidy);
    bench.print_totals();
    let (all_cores, small) = ("tiles solve --batch - --json", every_3x3());
    bench.compare("100 boards, every core, tables cached", 5, [all_cores, &boards], slidy);
    bench.compare("all 181,440 3x3 boards, every core", 3, [all_cores, &small], None);
    bench.compare("all 181,440 3x3 boards, one thread", 3, [solve, &small], None);
}

/// The multi-tile metric. Each side is run once to build its tables, and then timed with them.
pub fn pushes(bench: &Bench) {
    let boards = hundred(bench);
    let run_slidy = |boards: &str| {
        let mut command = Command::new("slidy");
        command.args(["solve", "-m", "mtm"]).env("XDG_CACHE_HOME", bench.path("slidy"));
        bench.time(command, boards)
    };
    let first = boards.lines().next().unwrap_or_default();
    let (building, solving) = (run_slidy(first), run_slidy(&boards));
    for (work, seconds) in [("slidy, tables and one board", building), ("slidy, 100 boards", solving)] {
        seconds.inspect(|&seconds| print_row(work, seconds, None));
    }
    let solve =
        |boards| bench.time_huarong("tiles solve --batch - --json --metric multi --threads 1", boards);
    bench.empty_cache();
    print_row("tables and one board, one thread", solve(first), building);
    print_row("100 boards, one thread", median(3, || solve(&boards)), solving);
    bench.print_totals();
}

/// The large 4x4 tables.
pub fn records(bench: &Bench) {
    let (slidy, boards) = (time_slidy(bench), hundred(bench));
    let solve = |threads: usize| format!("tiles solve --batch - --json --tables large --threads {threads}");
    bench.empty_cache();
    bench.compare(
        "building the tables, two threads",
        1,
        ["tiles tables build --size 4x4 --threads 2", ""],
        None,
    );
    bench.compare("100 boards, one thread", 9, [&solve(1), &boards], slidy);
    bench.print_totals();
    let Some(hardest) = bench.data("tiles/fifteen-80.txt") else { return };
    for threads in [1, 2] {
        let arguments = format!("{} --goal blank-first", solve(threads));
        bench.compare(
            &format!("the 17 boards of 80 moves, --threads {threads}"),
            2,
            [&arguments, &hardest],
            None,
        );
    }
}

/// Optimal 5x5, on some of Korf and Felner's boards.
pub fn proofs(bench: &Bench) {
    let Some(boards) = bench.data("tiles/korf-felner-24.txt") else { return };
    let numbered = |numbers: &[usize]| -> String {
        numbers.iter().flat_map(|number| [boards.lines().nth(number - 1).expect("50 boards"), "\n"]).collect()
    };
    let solve = "tiles solve --batch - --json --optimal --goal blank-first --threads 1";
    bench.empty_cache();
    bench.compare("38 and 40, one thread, empty cache", 1, [solve, &numbered(&[38, 40])], None);
    bench.compare("38 and 40, one thread, tables cached", 3, [solve, &numbered(&[38, 40])], None);
    bench.compare(
        "the large tables, one thread",
        1,
        ["tiles tables build --size 5x5 --goal blank-first --threads 1", ""],
        None,
    );
    bench.compare(
        "eight harder boards, one thread",
        1,
        [solve, &numbered(&[1, 4, 5, 13, 22, 28, 29, 30])],
        None,
    );
    bench.print_totals();
}
