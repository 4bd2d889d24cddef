//! What is said about a puzzle besides its text.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;
use crate::base::geometry::Size;
use crate::blocks::Metric;
use crate::camera::Corners;

choice_enum! {
    /// A form of file. The manual's page on files shows each by example.
    pub enum Format as "format" {
        /// The name of a built-in level.
        Name = "name",
        /// The hex code of a 4x5 layout.
        Hex = "hex",
        /// A 6x6 car park: 36 characters, six rows, or a line of a database.
        Cars = "cars",
        /// 4x5, with a digit for each kind of piece.
        Kinds = "kinds",
        /// 4x5, with `1` the 2x2, `2` to `6` the dominoes and `7` every single.
        Course = "course",
        /// `1` the 2x2, `2` every single, and `<>` and `^v` the dominoes.
        Arrows = "arrows",
        /// A label for each piece.
        Grid = "grid",
        /// What this program prints with `--json`.
        Json = "json",
        /// A photograph or a screenshot.
        Picture = "picture",
    }
}

/// What is said about a puzzle besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BlocksSetup", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The text of the goal.
    pub goal: Option<String>,
    /// What counts as one move.
    pub metric: Option<Metric>,
    /// Whether long pieces move only lengthwise.
    pub lanes: Option<bool>,
    /// The only form to try.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub format: Option<Format>,
    /// The WHATWG label of the text's encoding.
    pub encoding: Option<String>,
    /// The corners of the playing area in a picture.
    #[cfg_attr(test, ts(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<Corners>,
    /// The size of the board.
    #[cfg_attr(test, ts(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// What the symbols mean.
    pub legend: Option<String>,
}

impl ReadOptions {
    /// No options: the text says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes this goal: a [`Layout`](crate::blocks::Layout), or the text of one. One in the puzzle's text must agree.
    pub fn goal(self, goal: impl ToString) -> Self {
        Self { goal: Some(goal.to_string()), ..self }
    }

    /// Counts moves this way.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric: Some(metric), ..self }
    }

    /// Keeps each piece to its long axis. A car board does so in any case.
    pub fn lanes(self, lanes: bool) -> Self {
        Self { lanes: Some(lanes), ..self }
    }

    /// Requires this size. In a picture, 4x5 is Huarong Dao and 6x6 is a car park.
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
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

    /// Says what the symbols mean, as in `empty=@,wall=W,goal=R`, where `goal` is the piece that must get out.
    pub fn legend(self, legend: &str) -> Self {
        Self { legend: Some(legend.to_owned()), ..self }
    }
}
