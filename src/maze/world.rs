//! Where a map lies in the world, as a robot has it.

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::text::{excerpt, fold_width};

/// The frame of a ROS map. Its x runs right and its y up, in metres, before any turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    pub(super) size: Size,
    pub(super) resolution: f64,
    /// The x and y of the map's bottom left corner, and how far the map is turned about it, in radians.
    pub(super) origin: [f64; 3],
}

/// Hides the rounding errors of a sum of decimals.
fn to_nanometres(metres: f64) -> f64 {
    (metres * 1e9).round() / 1e9 + 0.0
}

impl World {
    /// A length in cells, in metres.
    pub fn metres(self, cells: f64) -> f64 {
        to_nanometres(cells * self.resolution)
    }

    /// The place of a point on the map, where the centre of the top left cell is `[0.5, 0.5]`.
    pub fn place(self, [column, row]: [f64; 2]) -> [f64; 2] {
        let [x, y, yaw] = self.origin;
        let [right, up] = [column, self.size.height as f64 - row].map(|cells| cells * self.resolution);
        let (sine, cosine) = yaw.sin_cos();
        [x + right * cosine - up * sine, y + right * sine + up * cosine].map(to_nanometres)
    }

    /// The `(column, row)` that holds a place, if any does.
    pub fn cell(self, place: [f64; 2]) -> Option<(usize, usize)> {
        let [x, y, yaw] = self.origin;
        let (sine, cosine) = yaw.sin_cos();
        let (east, north) = (place[0] - x, place[1] - y);
        // A place such as 0.15 lies on the edge of a cell, and must not slip into the one before.
        let index = |metres: f64, count: usize| {
            let index = to_nanometres(metres / self.resolution).floor();
            (0.0..count as f64).contains(&index).then_some(index as usize)
        };
        let column = index(east * cosine + north * sine, self.size.width)?;
        let from_bottom = index(north * cosine - east * sine, self.size.height)?;
        Some((column, self.size.height - 1 - from_bottom))
    }

    /// The place of a cell's centre, as `X,Y`.
    pub fn write(self, (column, row): (usize, usize)) -> String {
        let [x, y] = self.place([column as f64 + 0.5, row as f64 + 0.5]);
        format!("{x},{y}")
    }

    /// The cell that holds a place that is written as `X,Y`.
    pub(super) fn read(self, text: &str) -> Result<(usize, usize), Error> {
        let plain = String::from_iter(text.chars().map(fold_width));
        let (x, y) = plain.trim_matches(['(', ')', '[', ']', ' ']).split_once(',').unwrap_or_default();
        let (Ok(x), Ok(y)) = (x.trim().parse(), y.trim().parse()) else {
            return Err(error!(BadOption, "maze.not-a-place", text = excerpt(text)));
        };
        self.cell([x, y]).ok_or_else(|| {
            let corners = [[0.0, self.size.height as f64], [self.size.width as f64, 0.0]];
            let [first, second] = corners.map(|corner| self.place(corner)).map(|[x, y]| format!("{x},{y}"));
            error!(OutsideMap, "maze.place-outside", text = excerpt(text), first = first, second = second)
        })
    }
}
