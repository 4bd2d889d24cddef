//! Times the product beside its baselines, in one run. `docs/performance.md` has the current figures.
//!
//! Usage: `cargo bench -- [SUITE...] [--data FOLDER] [--against PROGRAM]`. Without a data folder the puzzles are
//! seeded. `PROGRAM` is another build of huarong, to run by turns with this one on tiles and blocks.

mod blocks;
mod boards;
mod harness;
mod lab;
mod maps;
mod maze;
mod short;
mod tiles;

use harness::Bench;

type Suite = fn(&Bench);

const SUITES: &[(&str, Suite)] = &[
    ("tiles", tiles::default_tables),
    ("large", short::in_a_second),
    ("longer", short::in_ten_seconds),
    ("records", tiles::records),
    ("proofs", tiles::proofs),
    ("pushes", tiles::pushes),
    ("blocks", blocks::run),
    ("climb", blocks::climb),
    ("lab", lab::run),
    ("maze", maze::run),
    ("maps", maps::run),
    ("boards", boards::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let path_after = |flag: &str| arguments.iter().skip_while(|word| *word != flag).nth(1).map(Into::into);
    let bench = Bench::new(path_after("--data"), path_after("--against"));
    let is_named = |name: &str| arguments.iter().any(|word| word == name);
    let run_all = !SUITES.iter().any(|(name, _)| is_named(name));
    for (name, suite) in SUITES.iter().filter(|(name, _)| run_all || is_named(name)) {
        println!("\n{name}");
        suite(&bench);
    }
}
