//! The library, through its public interface.

mod answers;
mod blocks;
mod cache;
mod catalogues;
mod files;
mod grading;
mod graph;
mod maps;
mod maze;
#[cfg(feature = "pictures")]
mod pictures;
mod proof;
mod search;
mod signatures;
mod tiles_large;
mod tiles_multi;
mod tiles_reading;
mod tiles_solving;

use std::sync::LazyLock;

use huarong::search::Limits;
use huarong::{Cache, Solver};
use proptest::test_runner::{Config, RngSeed};

/// A one-thread solver whose tables are shared by all the tests and never touch the disk.
fn solver() -> Solver {
    static SHARED: LazyLock<Cache> = LazyLock::new(Cache::in_memory);
    Solver::new().cache(SHARED.clone()).limits(Limits::new().threads(1))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
