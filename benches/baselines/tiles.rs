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

/// The mean length that one second a board gives.
pub fn large_boards(bench: &Bench) {
    let published =
        bench.data("tiles/korf-felner-24.txt").map(|boards| ("Korf and Felner's 50".to_owned(), boards));
    let seeded = [("5x5", 10), ("7x7", 10), ("10x10", 10), ("64x64", 2)]
        .into_iter()
        .skip(usize::from(published.is_some()))
        .map(|(size, count)| {
            bench.time_huarong(
                &format!("tiles new --size {size} --goal blank-first --count {count} --seed 1"),
                "",
            );
            (format!("{count} random {size}"), bench.output())
        });
    for (work, boards) in published.into_iter().chain(seeded) {
        let count = boards.lines().count() as f64;
        bench.time_huarong("tiles solve --batch - --goal blank-first --json", &boards);
        print_row(
            &format!("{work}: mean length {:.1}", bench.total("/length") / count),
            bench.total("/stats/seconds") / count,
            None,
        );
    }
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
    println!("    {} moves, {} nodes generated", bench.total("/length"), bench.total("/stats/generated"));
}

/// The large tables, and optimal 5x5.
pub fn records(bench: &Bench) {
    let (slidy, boards) = (time_slidy(bench), hundred(bench));
    let solve =
        |threads: usize| format!("tiles solve --batch - --json --optimal --tables large --threads {threads}");
    bench.empty_cache();
    print_row(
        "building the 4x4 tables, two threads",
        bench.time_huarong("tiles tables build --size 4x4 --threads 2", ""),
        slidy,
    );
    print_row("100 boards, whole process", median(5, || bench.time_huarong(&solve(1), &boards)), slidy);
    let searching = || {
        bench.time_huarong(&solve(1), &boards);
        bench.total("/stats/seconds")
    };
    print_row("100 boards, sum of stats.seconds", median(11, searching), slidy);
    println!("    {} moves, {} nodes generated", bench.total("/length"), bench.total("/stats/generated"));

    let Some((hardest, twenty_four)) =
        bench.data("tiles/fifteen-80.txt").zip(bench.data("tiles/korf-felner-24.txt"))
    else {
        return;
    };
    let published = |threads: usize, boards: &str| {
        bench.time_huarong(&format!("{} --goal blank-first", solve(threads)), boards)
    };
    print_row("the 17 boards of 80 moves, one thread", median(3, || published(1, &hardest)), slidy);
    print_row("the 17 boards of 80 moves, two threads", median(3, || published(2, &hardest)), slidy);
    print_row(
        "building the 5x5 tables, one thread",
        bench.time_huarong("tiles tables build --size 5x5 --threads 1", ""),
        slidy,
    );
    let instances = |numbers: &[usize]| {
        numbers
            .iter()
            .flat_map(|number| [twenty_four.lines().nth(number - 1).expect("50 boards"), "\n"])
            .collect::<String>()
    };
    print_row(
        "5x5 instances 38 and 40, one thread",
        median(3, || published(1, &instances(&[38, 40]))),
        slidy,
    );
    print_row(
        "ten 5x5 instances, two threads",
        published(2, &instances(&[1, 22, 25, 30, 32, 36, 37, 38, 40, 44])),
        slidy,
    );
    println!("    {} moves, {} nodes generated", bench.total("/length"), bench.total("/stats/generated"));
}
