//! The boards that can be read, and what a caller may know of one beforehand.

use serde::{Deserialize, Serialize};

use crate::base::geometry::Size;
use crate::camera::Corners;

/// The least and the greatest number of tiles along a side.
pub(super) const MIN_SIDE: usize = 3;
pub(super) const MAX_SIDE: usize = 8;
pub(super) const HUARONG_DAO: Size = Size::new(4, 5);
pub(super) const CAR_PARK: Size = Size::new(6, 6);
pub(super) const EXIT_ROW: usize = 2;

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

    pub(super) fn usual_size(self) -> Size {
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
