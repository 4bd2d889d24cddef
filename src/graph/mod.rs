//! Weighted graphs with named nodes, as a course draws them on the board.
//!
//! ```
//! use huarong::Solver;
//! use huarong::graph::{Builder, Puzzle};
//!
//! let romania: Puzzle = "romania".parse()?;
//! assert_eq!(Solver::new().solve(&romania)?.solution().unwrap().cost, 418.0);
//!
//! let mut builder = Builder::new();
//! builder.one_way("S", "A", 1.0)?.both_ways("A", "G", 2.5)?.estimate("S", 3.0)?;
//! let outcome = Solver::new().solve(&builder.build()?.query("S", &["G"])?)?;
//! assert_eq!(outcome.solution().unwrap().moves[0].to(), "A");
//! # Ok::<(), huarong::Error>(())
//! ```

mod adjacency;
mod builder;
mod built_in;
mod classics;
mod drawing;
mod family;
mod layout;
mod length;
mod model;
mod network;
mod picture;
mod play;
mod puzzle;
mod read;
mod sparse;
mod tuned;

pub use builder::{Builder, Edge};
pub use built_in::{BuiltIn, built_in};
pub use layout::{MAX_DRAWN_EDGES, MAX_DRAWN_NODES};
pub use network::{Graph, Outline};
pub use puzzle::{Move, Puzzle};
pub use read::{Format, ReadOptions};
pub use sparse::SparseGraph;
