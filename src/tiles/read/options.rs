//! What is said about a puzzle besides its text.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;
use crate::base::geometry::Size;
use crate::camera::Corners;
use crate::tiles::Notation;

choice_enum! {
    /// A form of file. The manual's page on files shows each by example.
    pub enum Format as "format" {
        /// A board, and perhaps its goal after an arrow, a blank line or a title.
        Board = "board",
        /// A start with its goal right under it.
        Stacked = "stacked",
        /// A start with its goal beside it.
        SideBySide = "side-by-side",
        /// What this program prints with `--json`.
        Json = "json",
        /// A photograph or a screenshot.
        Picture = "picture",
        /// The moves that lead from the goal to the start, such as `U2LD3R`.
        Scramble = "scramble",
    }
}

/// What is said about a puzzle besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TilesSetup", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A goal's name, or a board.
    pub goal: Option<String>,
    /// The size of the board.
    pub size: Option<Size>,
    /// How moves are written.
    pub notation: Option<Notation>,
    /// The only form to try.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub format: Option<Format>,
    /// The WHATWG label of the text's encoding.
    pub encoding: Option<String>,
    /// The corners of the playing area in a picture.
    #[cfg_attr(test, ts(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<Corners>,
}

impl ReadOptions {
    /// No options: the text says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this goal: a [`Goal`](crate::tiles::Goal), a [`Board`](crate::tiles::Board), or the text of either.
    /// One in the puzzle's text must agree.
    pub fn goal(self, goal: impl ToString) -> Self {
        Self { goal: Some(goal.to_string()), ..self }
    }

    /// Requires this size, which gives a flat list its rows.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Has the puzzle read and write its moves in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Says where the playing area is in a picture, so that it need not be looked for.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Reads this form, and tries no other.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Decodes text by this WHATWG label, such as `utf-16le` or `big5`.
    pub fn encoding(self, label: &str) -> Self {
        Self { encoding: Some(label.to_owned()), ..self }
    }
}
