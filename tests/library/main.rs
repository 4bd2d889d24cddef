//! The library, through its public interface.

mod answers;
mod batch;
mod blocks;
#[cfg(feature = "pictures")]
mod boards;
mod cache;
mod catalogues;
mod costs;
mod figures;
mod files;
mod game;
mod grading;
mod graph;
mod jobs;
mod lab;
mod maps;
mod maze;
#[cfg(feature = "pictures")]
mod pictures;
mod proof;
#[cfg(feature = "pictures")]
mod ros;
mod rounding;
mod search;
mod signatures;
mod small_graph;
mod sparse_graph;
mod steps;
mod stored;
mod tiles_large;
mod tiles_multi;
mod tiles_reading;
mod tiles_solving;
mod true_reports;
mod values;

use std::fmt::Debug;
use std::sync::LazyLock;

use huarong::search::Limits;
use huarong::{Cache, Solver};
use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A one-thread solver whose tables are shared by all the tests and never touch the disk.
fn solver() -> Solver {
    static SHARED: LazyLock<Cache> = LazyLock::new(Cache::in_memory);
    Solver::new().cache(SHARED.clone()).limits(Limits::new().threads(1))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The value after a trip through JSON, which must not have changed it.
fn reread<T: Serialize + DeserializeOwned + PartialEq + Debug + Send + 'static>(value: &T) -> T {
    let copy = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    assert_eq!(&copy, value);
    copy
}
