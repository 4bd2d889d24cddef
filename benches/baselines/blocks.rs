//! Blocks, beside a plain solver in C++: `reference/blocks.cpp`, next to the data folder, built with `g++ -O2`.

use std::path::PathBuf;
use std::process::Command;

use huarong::blocks::Level;

use crate::harness::{Bench, print_row, race};

const CLASSIC_LEVELS: usize = 44;

fn build_reference(bench: &Bench) -> Option<PathBuf> {
    let (source, program) = (bench.beside_data("reference/blocks.cpp")?, bench.path("reference"));
    let status = Command::new("g++").args(["-O2", "-std=c++17", "-o"]).args([&program, &source]).status();
    status.ok()?.success().then_some(program)
}

/// The reference takes one process for each puzzle.
fn compare(bench: &Bench, work: &str, puzzles: &[String], rounds: usize) {
    let program = build_reference(bench);
    let time_reference = |puzzle: &String| {
        let mut command = Command::new(program.as_ref()?);
        command.args(puzzle.split(" -> ")).arg("--moves-only");
        bench.time(command, "")
    };
    let [slow, fast] = race(
        rounds,
        [&|| puzzles.iter().filter_map(time_reference).collect(), &|| {
            vec![bench.time_huarong("blocks solve --batch - --json --threads 1", &puzzles.join("\n"))]
        }],
    );
    let baseline = program.is_some().then_some(slow);
    baseline.inspect(|&seconds| print_row(&format!("reference, {work}"), seconds, None));
    print_row(work, fast, baseline);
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
