//! Reads a board of tiles, blocks or cars. `docs/internals/boards.md` has the method, and `training/` makes the
//! networks.
//!
//! ```text
//! file -> sighting -> search -> locator -> fit                  where the board is
//!                           \-> numbers -> assignment           tiles
//!                           \-> pieces  -> likeness, tiling     blocks and cars
//! ```

mod area;
mod assignment;
mod attempt;
mod file;
mod fit;
mod kind;
mod likeness;
mod locator;
mod network;
mod numbers;
mod pieces;
mod pyramid;
mod red_car;
mod search;
mod sighting;
mod tiling;

pub(crate) use self::file::{is_picture, max_file_bytes, read_file};
pub use self::kind::{BoardKind, Hints};
pub use self::sighting::{Sighting, find_boards};
