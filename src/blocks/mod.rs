//! Huarong Dao and other sliding-block puzzles, on boards up to 16x16.
//!
//! ```
//! use huarong::Solver;
//! use huarong::blocks::{Metric, Puzzle};
//!
//! let puzzle: Puzzle = "横刀立马".parse()?;
//! assert_eq!(Solver::new().solve(&puzzle)?.solution().unwrap().moves.len(), 81);
//!
//! let puzzle = "A../.B. -> ..A/...".parse::<Puzzle>()?.metric(Metric::Steps);
//! let outcome = Solver::new().solve(&puzzle)?;
//! assert_eq!(outcome.solution().unwrap().moves[0].to_string(), "A:R");
//! # Ok::<(), huarong::Error>(())
//! ```

mod cells;
mod codes;
mod generate;
mod layout;
mod levels;
mod model;
mod notation;
mod packed;
mod puzzle;
mod read;
mod rules;
#[cfg(feature = "engine")]
mod studied;

pub use generate::Generator;
pub use levels::Level;
#[cfg(feature = "cli")]
pub(crate) use model::check_heuristic;
pub use notation::Move;
pub use puzzle::Puzzle;
pub use rules::Metric;
#[cfg(feature = "engine")]
pub(crate) use {read::Setup, rules::Arrangement};
