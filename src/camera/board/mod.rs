//! Reads a board of tiles, blocks or cars. `docs/internals/boards.md` has the method, and `training/` makes the
//! networks.
//!
//! ```text
//! pyramid -> locator -> fit -> area -> numbers -> assignment      tiles
//!                                  \-> pieces  -> tiling          blocks and cars
//! ```

mod area;
mod assignment;
mod file;
mod fit;
mod likeness;
mod locator;
mod network;
mod numbers;
mod pieces;
mod pyramid;
mod search;
mod tiling;

use serde::{Deserialize, Serialize};

use self::area::Area;
pub(crate) use self::file::{is_picture, max_file_bytes, read_file};
use self::pyramid::Pyramid;
use self::search::Search;
use super::{Corners, Raster};
use crate::base::geometry::Size;

/// The least and the greatest number of tiles along a side.
const MIN_SIDE: usize = 3;
const MAX_SIDE: usize = 8;
const HUARONG_DAO: Size = Size::new(4, 5);
const CAR_PARK: Size = Size::new(6, 6);
const EXIT_ROW: usize = 2;

/// The kinds of board that can be read from a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BoardKind {
    /// Numbered tiles, from 3x3 to 8x8.
    Tiles,
    /// Huarong Dao, which is 4x5, or 5x4 if it lies on its side.
    Blocks,
    /// A 6x6 car park.
    Cars,
}

impl BoardKind {
    /// Whether such a board can be read at this size.
    pub fn has_size(self, size: Size) -> bool {
        match self {
            Self::Tiles => [size.width, size.height].iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side)),
            Self::Blocks => size == HUARONG_DAO || Size::new(size.height, size.width) == HUARONG_DAO,
            Self::Cars => size == CAR_PARK,
        }
    }

    fn usual_size(self) -> Size {
        match self {
            Self::Tiles => Size::new(4, 4),
            Self::Blocks => HUARONG_DAO,
            Self::Cars => CAR_PARK,
        }
    }
}

/// What is known about a board before its picture is read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BoardHints", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct Hints {
    /// The kinds that it may be. An empty list allows them all.
    #[cfg_attr(test, ts(as = "Option<Vec<BoardKind>>", optional))]
    pub kinds: Vec<BoardKind>,
    /// The corners of its playing area.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub corners: Option<Corners>,
    /// Its columns and rows.
    pub size: Option<Size>,
}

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

/// One reading of one area.
struct Attempt {
    kind: BoardKind,
    area: Area,
    cells: Vec<u8>,
    doubts: Vec<usize>,
    is_board: bool,
}

impl Attempt {
    fn is_sure(&self) -> bool {
        self.is_board && self.doubts.is_empty()
    }

    /// The one that looks more like a board, and has the smaller share of its cells in doubt. A tie keeps this one.
    fn or_better(self, other: Self) -> Self {
        let rank = |own: &Self, rival: &Self| (!own.is_board, own.doubts.len() * rival.cells.len());
        if rank(&other, &self) < rank(&self, &other) { other } else { self }
    }
}

impl From<Attempt> for Sighting {
    fn from(Attempt { kind, area, cells, doubts, is_board }: Attempt) -> Self {
        let corners = area.corners.map(|(x, y)| (x.round() + 0.0, y.round() + 0.0));
        Self { kind, corners, size: area.size, cells, doubts, is_board }
    }
}

fn find_in(raster: &Raster, hints: &Hints) -> Vec<Sighting> {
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
