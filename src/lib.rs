//! Play, solve and understand sliding puzzles and mazes.
//!
//! ```
//! use huarong::{Solver, tiles};
//!
//! let puzzle: tiles::Puzzle = "2 8 3/1 6 4/7 0 5 -> spiral".parse()?;
//! let outcome = Solver::new().solve(&puzzle)?;
//! let solution = outcome.solution().unwrap();
//! assert_eq!((solution.moves.len(), solution.optimal), (5, true));
//! # Ok::<(), huarong::Error>(())
//! ```
//!
//! A [`Solver`] solves a [`Puzzle`] of any family, [`play`] replays and reviews games, and [`search`] has the
//! textbook searches for a problem of your own. The library never prints or exits, and its only I/O is the
//! table [`Cache`]. Turn off the default feature `cli` to leave out the command line.

mod base;
mod cache;
mod input;
mod solver;

pub mod blocks;
pub mod maze;
pub mod play;
pub mod search;
pub mod tiles;

#[cfg(feature = "engine")]
mod api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "engine")]
mod lab;
#[cfg(feature = "cli")]
mod server;

#[cfg(feature = "engine")]
#[doc(hidden)]
pub use api::Engine;
pub use base::error::{Error, ErrorCode};
pub use base::geometry::{Direction, Size};
pub use base::message::Language;
pub use cache::Cache;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use solver::{JobError, JobError as Setback, Puzzle};
pub use solver::{Solver, Tables};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
