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
//! | To | Use |
//! |---|---|
//! | read, build or generate a puzzle | [`tiles`], [`blocks`], [`maze`], [`graph`] |
//! | solve one puzzle or many | [`Solver`] |
//! | play, with hints and a review | [`Game`] |
//! | trace, compare and audit searches, with your own heuristic or problem too | [`lab`] |
//! | write those up, or print the command line's JSON | [`report`] |
//! | do what a command does, in one call | [`jobs`], and [`AnyPuzzle`] for a family that is not known in advance |
//! | run a textbook search bare | [`search`] |
//!
//! Puzzles, games and results own their data, and serialise with serde. The library never prints or exits, and
//! its only I/O is the table [`Cache`] and the files that you ask [`jobs`] to write.
//! Turn off the default feature `cli` to leave out the command line.

// The front ends name the library as any other program would.
#[cfg(feature = "engine")]
extern crate self as huarong;

mod any;
mod base;
mod cache;
mod input;
mod solver;

pub mod blocks;
pub mod camera;
pub mod graph;
pub mod jobs;
pub mod lab;
pub mod maze;
pub mod play;
pub mod report;
pub mod search;
pub mod tiles;

#[cfg(feature = "engine")]
mod api;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod server;

pub use any::{AnyGame, AnyPuzzle};
#[cfg(feature = "engine")]
#[doc(hidden)]
pub use api::Engine;
pub use base::error::{Error, ErrorCode};
pub use base::geometry::{Direction, Size};
pub use base::message::{Language, Message};
pub use cache::{Cache, TableInfo};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{main as run_command_line, main_with as run_command_line_with};
pub use input::{Lines, read_text, read_text_as};
pub use play::Puzzle;
pub use play::game::Game;
pub use search::JobError;
pub use solver::{Count, NamedSearch, Notate, Readable, Reading, Shortest, Solutions, Solvable, Solver};

/// How the front ends in this repository word their own messages, from the catalogues in `locales/`.
#[cfg(feature = "engine")]
#[doc(hidden)]
pub mod wording {
    pub use crate::base::number::in_full;
    pub use crate::base::text::{displayable, excerpt, listing, printable};
    pub use crate::{__error as error, __message as message};
}

/// Runs the examples of the README and the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/maps.md")]
struct Manual;
