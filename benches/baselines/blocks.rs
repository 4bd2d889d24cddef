//! Blocks, beside the JavaScript package `klotski` (`npm install --no-save klotski@4.0.0`).

use std::process::Command;

use huarong::blocks::Level;
use serde_json::Value;

use crate::harness::{Bench, print_row};

const CLASSIC_LEVELS: usize = 44;
const SOLVE: &str = "blocks solve --batch - --json --threads 1";
/// Two puzzles by Minoru Abe.
const CLIMB_12: &str = "##.##/B...C/BDDEC/FDEEG/HHAII/JAAAK -> ..A../.AAA./...../...../...../.....";
const CLIMB_15: &str =
    "##.##/B...C/DDEFG/DEEFG/HHIJJ/HHIIJ/KKALL/MAAAN -> ..A../.AAA./...../...../...../...../...../.....";

/// The time that the package takes to solve, without starting Node.
fn time_klotski(bench: &Bench, puzzles: &str) -> Option<f64> {
    let mut command = Command::new("node");
    command.arg("benches/peers/klotski.js");
    bench.time(command, puzzles)?;
    let seconds = bench.output().trim().parse().ok();
    seconds.inspect(|&seconds| print_row("klotski, the 44 classic layouts", seconds, None))
}

/// A list's puzzles as starts and goals, which every build can read.
fn spelt_out(bench: &Bench, list: &str) -> String {
    bench.time_huarong(SOLVE, list);
    let spell = |line: &str| {
        let record: Value = serde_json::from_str(line).expect("JSON");
        format!("{} -> {}\n", record["start"], record["goal"]).replace('"', "")
    };
    bench.output().lines().map(spell).collect()
}

pub fn run(bench: &Bench) {
    let classics: Vec<String> =
        Level::all()[..CLASSIC_LEVELS].iter().map(|level| level.puzzle().to_string()).collect();
    let classics = classics.join("\n");
    bench.compare("the 44 classic layouts", 21, [SOLVE, &classics], time_klotski(bench, &classics));
    if let Some(cars) = bench.data("blocks/rush-2000.txt") {
        bench.compare("2,000 car parks", 3, [&format!("{SOLVE} --lanes"), &spelt_out(bench, &cars)], None);
    }
    bench.compare("Climb 12", 3, [SOLVE, CLIMB_12], None);
}

/// The allowance is raised for the sake of older builds. This one stays within the usual.
pub fn climb(bench: &Bench) {
    bench.compare("Climb 15, every core", 1, ["blocks solve --json --max-memory 8000", CLIMB_15], None);
    bench.print_totals();
}
