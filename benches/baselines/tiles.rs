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
    let cold = || {
        bench.empty_cache();
        bench.time_huarong(solve, &boards)
    };
    print_row("100 boards, one thread, empty cache", median(3, cold), slidy);
    print_row(
        "100 boards, one thread, tables cached",
        median(5, || bench.time_huarong(solve, &boards)),
        slidy,
    );
    println!("    {} moves, {} nodes generated", bench.total("/length"), bench.total("/stats/generated"));
    let (all_cores, small) = ("tiles solve --batch - --json", every_3x3());
    print_row(
        "100 boards, every core, tables cached",
        median(5, || bench.time_huarong(all_cores, &boards)),
        slidy,
    );
    print_row(
        "all 181,440 3x3 boards, every core",
        median(5, || bench.time_huarong(all_cores, &small)),
        slidy,
    );
    print_row("all 181,440 3x3 boards, one thread", median(5, || bench.time_huarong(solve, &small)), slidy);
}
