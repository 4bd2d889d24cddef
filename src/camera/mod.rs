//! What reading any puzzle from a photograph or a screenshot needs: pixels, corners and perspective.

pub(crate) mod board;
mod corners;
mod exif;
mod homography;
pub(crate) mod raster;

pub use self::board::{BoardKind, Hints, Sighting, find_boards};
pub use self::corners::Corners;
pub(crate) use self::homography::Homography;
pub(crate) use self::raster::{Colour, FileKind, Raster};
