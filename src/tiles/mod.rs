//! Numbered sliding tiles: the 8-puzzle, the 15-puzzle and every size up to 64x64.
//!
//! ```
//! use huarong::tiles::{Board, Goal, Puzzle};
//! use huarong::Solver;
//!
//! let start: Board = "2 8 3/1 6 4/7 0 5".parse()?;
//! let puzzle = Puzzle::new(start.clone(), Goal::Spiral.board(start.size())?)?;
//! let outcome = Solver::new().solve(&puzzle)?;
//! let solution = outcome.solution().unwrap();
//! assert_eq!(puzzle.write_moves(&solution.moves).join(" "), "U U L D R");
//! assert!(solution.optimal);
//! # Ok::<(), huarong::Error>(())
//! ```

mod board;
mod generate;
mod goal;
mod heuristic;
mod large;
mod model;
mod notation;
mod options;
mod pattern;
mod probe;
mod puzzle;
mod read;
#[cfg(feature = "engine")]
mod studied;
#[cfg(feature = "cli")]
mod tables;
mod tuned;
mod walking;

pub use board::Board;
pub use generate::Generator;
pub use goal::Goal;
pub use notation::Notation;
pub use puzzle::Puzzle;
#[cfg(feature = "engine")]
pub(crate) use read::Setup;
#[cfg(feature = "cli")]
pub(crate) use {model::check_heuristic, read::read_goal, tables::TableSet};
