//! Times the product beside its baselines, in one run. `docs/performance.md` has the current figures.
//!
//! Usage: `cargo bench -- [SUITE...] [--data FOLDER]`. Without a data folder the puzzles are seeded.

mod blocks;
mod harness;
mod lab;
mod maps;
mod maze;
mod tiles;

use harness::Bench;

type Suite = fn(&Bench);

const SUITES: &[(&str, Suite)] = &[
    ("tiles", tiles::default_tables),
    ("large", tiles::large_boards),
    ("records", tiles::records),
    ("pushes", tiles::pushes),
    ("blocks", blocks::run),
    ("lab", lab::run),
    ("maze", maze::run),
    ("maps", maps::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let data = arguments.iter().skip_while(|word| *word != "--data").nth(1);
    let bench = Bench::new(data.map(Into::into));
    let is_named = |name: &str| arguments.iter().any(|word| word == name);
    let run_all = !SUITES.iter().any(|(name, _)| is_named(name));
    for (name, suite) in SUITES.iter().filter(|(name, _)| run_all || is_named(name)) {
        println!("\n{name}");
        suite(&bench);
    }
}
