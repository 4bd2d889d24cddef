//! Blocks, beside a plain solver in C++: `reference/blocks.cpp`, next to the data folder, built with `g++ -O2`.

use std::process::Command;

use huarong::blocks::Level;

use crate::harness::{Bench, median, print_row};

const CLASSIC_LEVELS: usize = 44;

/// The time that the reference takes for all of `puzzles`, one process each.
fn time_reference(bench: &Bench, puzzles: &[String]) -> Option<f64> {
    let (source, program) = (bench.beside_data("reference/blocks.cpp")?, bench.path("reference"));
    Command::new("g++")
        .args(["-O2", "-std=c++17", "-o"])
        .args([&program, &source])
        .status()
        .ok()?
        .success()
        .then_some(())?;
    let time = |puzzle: &String| {
        let mut command = Command::new(&program);
        command.args(puzzle.split(" -> ")).arg("--moves-only");
        bench.time(command, "")
    };
    puzzles.iter().map(time).sum()
}

fn compare(bench: &Bench, work: &str, puzzles: &[String], runs: usize) {
    let baseline = time_reference(bench, puzzles);
    baseline.inspect(|&seconds| print_row(&format!("reference, {work}"), seconds, None));
    let time = || bench.time_huarong("blocks solve --batch - --json --threads 1", &puzzles.join("\n"));
    print_row(work, median(runs, time), baseline);
    println!("    {} moves, {} positions expanded", bench.total("/length"), bench.total("/stats/expanded"));
}

pub fn run(bench: &Bench) {
    let classics: Vec<String> =
        Level::all()[..CLASSIC_LEVELS].iter().map(|level| level.puzzle().to_string()).collect();
    compare(bench, "the 44 classic layouts", &classics, 11);
    if let Some(table) = bench.data("blocks/general.tsv") {
        let row: Vec<&str> =
            table.lines().find(|line| line.starts_with("climb12")).expect("climb12").split('\t').collect();
        compare(bench, "climb12", &[format!("{} -> {}", row[2], row[3])], 3);
    }
}
