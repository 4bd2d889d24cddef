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

mod anytime;
mod batches;
mod board;
mod coach;
mod episodes;
mod family;
mod generate;
mod goal;
mod heuristic;
mod large;
mod model;
mod multi;
mod notation;
mod options;
mod pattern;
mod play;
mod probe;
mod proof;
mod puzzle;
mod read;
mod tables;
mod tuned;
mod walking;

pub use batches::BatchHeuristic;
pub use board::Board;
pub use generate::Generator;
pub use goal::Goal;
pub use multi::{MultiPuzzle, Push};
pub use notation::Notation;
pub use options::{Metric, Tables};
pub use proof::{Finding, Piece, Proof};
pub use puzzle::Puzzle;
pub use read::{Format, ReadOptions, lines_spanned, read_goal};
pub use tables::{TableSet, stored_tables};
