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

mod car_park;
mod cells;
mod census;
mod episodes;
mod family;
mod generate;
mod layout;
mod levels;
mod model;
mod notation;
mod packed;
mod play;
mod puzzle;
mod read;
mod rules;

pub use census::Census;
pub use generate::Generator;
pub use layout::{Layout, Piece};
pub use levels::Level;
pub use notation::Move;
pub use puzzle::Puzzle;
pub use read::{Format, ReadOptions};
pub use rules::Metric;
