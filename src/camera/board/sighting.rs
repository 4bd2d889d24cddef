//! What is found in a picture.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::kind::{BoardKind, Hints};
use super::pyramid::Pyramid;
use super::search::Search;
use crate::base::geometry::Size;
use crate::camera::Raster;

/// A board as it was read from a picture. It is always a legal position, but is only a guess where it has doubts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sighting {
    /// What kind of board it is.
    pub kind: BoardKind,
    /// The `(x, y)` of the playing area's corners, clockwise from the board's own top left.
    pub corners: [(f64, f64); 4],
    /// Its columns and rows.
    pub size: Size,
    /// Each cell's tile or piece in reading order, or 0 if it is empty. The piece that must get out is 1.
    pub cells: Vec<u8>,
    /// The cells that may be misread, as indices into `cells`.
    pub doubts: Vec<usize>,
    /// False if the corners were given, and what lies between them does not look like such a board.
    pub is_board: bool,
}

impl From<Attempt> for Sighting {
    fn from(Attempt { kind, area, cells, doubts, is_board }: Attempt) -> Self {
        // Adding zero turns a negative zero into a plain one.
        let corners = area.corners.map(|(x, y)| (x.round() + 0.0, y.round() + 0.0));
        Self { kind, corners, size: area.size, cells, doubts, is_board }
    }
}

pub(super) fn find_in(raster: &Raster, hints: &Hints) -> Vec<Sighting> {
    let pyramid = Pyramid::new(raster);
    Search::new(&pyramid, hints).run().into_iter().map(Sighting::from).collect()
}

/// The boards in a picture that has three bytes for each pixel: red, green and blue.
///
/// There are none if no board was found, and two if the picture shows a second of about the same size. With
/// `hints.corners` there is exactly one, unless no kind in the hints has their size.
///
/// # Panics
/// If `pixels` is not of that size, or is empty.
pub fn find_boards(size: Size, pixels: Vec<u8>, hints: &Hints) -> Vec<Sighting> {
    assert!(!pixels.is_empty() && pixels.len() == 3 * size.cells(), "the pixels must fill the picture");
    find_in(&Raster { size, channels: 3, samples: pixels, opaque: Vec::new(), is_as_stored: true }, hints)
}
