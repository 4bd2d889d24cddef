//! Mazes and grid maps: four or eight directions, any costs, one goal or several, up to 16,384 cells a side.
//!
//! ```
//! use huarong::Solver;
//! use huarong::maze::{Diagonals, Puzzle};
//!
//! let maze: Puzzle = "S.#\n..#\n#.G".parse()?;
//! assert_eq!(Solver::new().solve(&maze)?.solution().unwrap().cost, 4.0);
//!
//! // Queries on one map share it, and the solver's memory.
//! let query = maze.diagonals(Diagonals::Clear).between((0, 0), (1, 1))?;
//! assert_eq!(Solver::new().solve(&query)?.solution().unwrap().moves[0].to_string(), "DR");
//! # Ok::<(), huarong::Error>(())
//! ```

mod costs;
mod drawing;
mod family;
mod field;
mod generate;
mod goals;
mod grid;
mod length;
mod map;
mod model;
mod moves;
mod options;
mod overlay;
mod palette;
mod picture;
mod play;
mod print;
mod puzzle;
mod read;
mod scan;
mod tuned;

pub use field::Field;
pub use generate::{Difficulty, Generator};
pub use goals::Visit;
pub use map::Map;
#[cfg(feature = "cli")]
pub(crate) use model::check_heuristic;
pub use moves::{Diagonals, Move};
pub use overlay::Overlay;
pub use picture::Picture;
#[cfg(feature = "engine")]
pub(crate) use play::Walker;
pub use puzzle::Puzzle;
pub use read::{Format, Labels, ReadOptions};
#[cfg(feature = "engine")]
pub(crate) use read::{named_walls, read_point, scanned_map};
#[cfg(feature = "cli")]
pub(crate) use read::{read_goals, scenario_map_name};
#[cfg(feature = "engine")]
pub(crate) use scan::{End, Scan, Walls, picture_size};
