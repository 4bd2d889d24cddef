//! What reading any puzzle from a photograph or a screenshot needs: pixels, corners and perspective.

mod corners;
mod homography;
pub(crate) mod raster;

pub use self::corners::Corners;
pub(crate) use self::homography::Homography;
pub(crate) use self::raster::{Colour, FileKind, Raster};
