//! What is said about a maze besides its file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::marked::Point;
use super::{Format, Labels};
use crate::base::error::{Error, error};
use crate::camera::Corners;
use crate::maze::{Cells, Diagonals, Visit};

/// What is said about a maze besides its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MazeSetup", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The start, in place of any that the file has.
    pub from: Option<String>,
    /// The goal, in place of any that the file has.
    pub to: Option<String>,
    /// When a diagonal move is allowed.
    pub diagonals: Option<Diagonals>,
    /// The digit that is a wall in a 0/1 matrix.
    pub wall: Option<u8>,
    /// Puts an end that is not given on the first open cell, for a caller that will place it.
    pub ends_follow: Option<bool>,
    /// The only form to try.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub format: Option<Format>,
    /// The WHATWG label of the text's encoding.
    pub encoding: Option<String>,
    /// What the symbols mean.
    pub legend: Option<String>,
    /// Whether a table's first row and first column are labels.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub labels: Option<Labels>,
    /// Whether a picture is read as rooms and walls, and not as pixels.
    pub rooms: Option<bool>,
    /// The corners of the maze in a picture, for when it is not found unaided.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub corners: Option<Corners>,
    /// How cells are read and written, `from` and `to` among them. It does not serialise, since the page has its own way.
    #[serde(skip)]
    pub cells: Option<Cells>,
    /// Which of several goals to reach. It does not serialise, since a saved game has one goal.
    #[serde(skip)]
    pub visit: Option<Visit>,
    /// The goals that were given before `to`.
    #[serde(skip)]
    pub earlier_goals: Vec<String>,
    /// What a diagonal move costs beside a straight one, in place of √2.
    #[serde(skip)]
    pub diagonal_cost: Option<f64>,
    /// The radius that the map is [inflated](crate::maze::Map::inflated) by.
    #[serde(skip)]
    pub radius: Option<f64>,
    /// Whether the ends and the radius of a ROS map are in metres.
    #[serde(skip)]
    pub world: bool,
    /// Whether the goal may be a wall, as for [`Solver::closest`](crate::Solver::closest).
    #[serde(skip)]
    pub allows_wall_goal: bool,
    /// Whether messages give a cell as `(row, column)`.
    #[serde(skip)]
    #[doc(hidden)]
    pub has_tuples: bool,
    /// The content of a ROS map's picture.
    #[serde(skip)]
    pub(crate) named_file: Option<Arc<[u8]>>,
}

impl ReadOptions {
    /// No options: the file says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts at this cell, whatever the file marks. It is `(column, row)`, unless [`cells`](Self::cells) says otherwise.
    pub fn start(self, (x, y): (usize, usize)) -> Self {
        Self { from: Some(format!("{x},{y}")), ..self }
    }

    /// Ends at this cell, whatever the file marks.
    pub fn goal(self, (x, y): (usize, usize)) -> Self {
        Self { to: Some(format!("{x},{y}")), ..self }
    }

    /// Reads the start and the goal in this way, and has the map [write](crate::maze::Map::cells) its cells so.
    pub fn cells(self, cells: Cells) -> Self {
        Self { cells: Some(cells), ..self }
    }

    /// The same options, with their ends as column and row from 0, which is how every reader takes them.
    /// Places in metres stay as they are, until the map's frame is known.
    pub(super) fn with_plain_ends(&self) -> Result<Self, Error> {
        let mut plain = self.clone();
        if self.world {
            return self.cells.map_or(Ok(plain), |_| Err(error!(BadOption, "maze.world-with-cells")));
        }
        for end in plain.from.iter_mut().chain(&mut plain.to).chain(&mut plain.earlier_goals) {
            *end = Cells::ColumnRow.write(self.cells.unwrap_or_default().read(end)?);
        }
        Ok(plain)
    }

    /// Takes every goal that the file marks, where several would otherwise be refused.
    pub fn goals(self, visit: Visit) -> Self {
        Self { visit: Some(visit), ..self }
    }

    /// Allows diagonals by this rule, and not by the format's own.
    pub fn diagonals(self, rule: Diagonals) -> Self {
        Self { diagonals: Some(rule), ..self }
    }

    /// Takes this digit for a wall in a 0/1 matrix. The default is 1.
    pub fn wall(self, digit: u8) -> Self {
        Self { wall: Some(digit), ..self }
    }

    /// Reads this form, and tries no other.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Decodes text by this WHATWG label, such as `utf-16le` or `big5`.
    pub fn encoding(self, label: &str) -> Self {
        Self { encoding: Some(label.to_owned()), ..self }
    }

    /// Says what the symbols mean, as in `wall=X,open=O,start=A,goal=B`. Any of the four may be left out.
    pub fn legend(self, legend: &str) -> Self {
        Self { legend: Some(legend.to_owned()), ..self }
    }

    /// Says whether a table's first row and first column are labels, where its content does not.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    /// Finds the lattice of a picture's walls, so that its cells are rooms and walls, and not pixels.
    pub fn rooms(self, rooms: bool) -> Self {
        Self { rooms: Some(rooms), ..self }
    }

    /// Looks for a picture's maze only within these corners, and takes the first for its top left.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }
}

/// Reads `X,Y`, or `r2c5` for `5,2`.
///
/// # Errors
/// `bad-option` if it is neither.
pub fn read_point(text: &str) -> Result<Point, Error> {
    Cells::ColumnRow.read(text)
}
