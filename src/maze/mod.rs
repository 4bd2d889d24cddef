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

mod cells;
mod clearance;
mod closest;
mod costs;
mod drawing;
mod episodes;
mod export;
mod family;
mod field;
mod generate;
mod goals;
mod grid;
mod length;
mod line;
mod many;
mod map;
mod model;
mod moves;
mod options;
mod overlay;
mod packing;
mod palette;
mod photo;
mod picture;
mod play;
mod print;
mod puzzle;
mod read;
mod scan;
mod simple_paths;
mod spanning_tree;
mod triples;
mod tuned;
mod world;

pub use cells::Cells;
pub use closest::Closest;
pub use export::{PictureFile, PictureFormat};
pub use field::Field;
pub use generate::{Difficulty, Generator, Recipe};
pub use goals::Visit;
pub use map::Map;
pub use moves::{Diagonals, Move};
pub use overlay::Overlay;
pub use packing::CellCost;
pub use photo::Photo;
pub use picture::Picture;
pub use puzzle::Puzzle;
pub use read::{Format, Labels, ReadOptions, read_goals, read_point, scenario_map_name};
pub use simple_paths::SimplePaths;
pub use world::World;

pub use crate::camera::raster::picture_size;
