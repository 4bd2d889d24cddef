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

mod bits;
mod cache;
mod cpu;
mod error;
mod formula;
mod geometry;
mod input;
mod message;
mod named;
mod puzzle;
mod random;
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
pub use cache::Cache;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use error::{Error, ErrorCode};
pub use geometry::{Direction, Size};
pub use message::Language;
pub use puzzle::{Puzzle, Setback};
pub use solver::{Solver, Tables};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
