//! Where a board lies in a picture, and how many cells it has.

use super::pyramid::distance;
use crate::base::geometry::{Direction, Size};
use crate::camera::Homography;

pub(super) type Point = (f64, f64);
/// Clockwise from the top left.
pub(super) type Quadrilateral = [Point; 4];

pub(super) const UNIT_SQUARE: Quadrilateral = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub corners: Quadrilateral,
    pub size: Size,
}

impl Area {
    /// From a place on the board, measured in cells, to the picture.
    pub fn plane(&self) -> Homography {
        let (width, height) = (self.size.width as f64, self.size.height as f64);
        let cells = Homography::from_unit_square(UNIT_SQUARE.map(|(x, y)| (x * width, y * height)));
        cells.inverse().then(Homography::from_unit_square(self.corners))
    }

    /// The same area for one who sees its top right corner at the top left.
    pub fn turned(&self) -> Self {
        let [first, second, third, fourth] = self.corners;
        Self { corners: [second, third, fourth, first], size: Size::new(self.size.height, self.size.width) }
    }

    /// The same area with one more line of cells at a side.
    pub fn extended(&self, side: Direction) -> Self {
        let (width, height) = (self.size.width as f64, self.size.height as f64);
        let extra = |wanted: Direction| if side == wanted { 1.0 } else { 0.0 };
        let (left, right) = (-extra(Direction::Left), width + extra(Direction::Right));
        let (top, bottom) = (-extra(Direction::Up), height + extra(Direction::Down));
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        let size = Size::new((right - left) as usize, (bottom - top) as usize);
        Self { corners: corners.map(|corner| self.plane().apply(corner)), size }
    }

    /// The mean length of a cell's side, in pixels.
    pub fn cell_side(&self) -> f64 {
        perimeter(&self.corners) / (2 * (self.size.width + self.size.height)) as f64
    }
}

pub(super) fn perimeter(corners: &Quadrilateral) -> f64 {
    (0..4).map(|side| distance(corners[side], corners[(side + 1) % 4])).sum()
}

pub(super) fn middle(corners: &Quadrilateral) -> Point {
    corners.iter().fold((0.0, 0.0), |(x, y), corner| (x + corner.0 / 4.0, y + corner.1 / 4.0))
}

/// How far apart the two matching corners are that differ most.
pub(super) fn displacement(first: &Quadrilateral, second: &Quadrilateral) -> f64 {
    first.iter().zip(second).map(|(&own, &other)| distance(own, other)).fold(0.0, f64::max)
}

/// How far a point is to the right of a side, as one walks along it, times that side's length.
fn clearance(corners: &Quadrilateral, side: usize, (x, y): Point) -> f64 {
    let (from, to) = (corners[side], corners[(side + 1) % 4]);
    (to.0 - from.0) * (y - from.1) - (to.1 - from.1) * (x - from.0)
}

pub(super) fn contains(corners: &Quadrilateral, point: Point) -> bool {
    (0..4).all(|side| clearance(corners, side, point) > 0.0)
}

/// Whether a board could look like this: convex, clockwise, and neither a sliver nor a speck.
pub(super) fn is_plausible(corners: &Quadrilateral) -> bool {
    const MIN_SIDE: f64 = 24.0;
    let mean_side = perimeter(corners) / 4.0;
    let is_open = |side: usize| clearance(corners, side, corners[(side + 2) % 4]) > 0.3 * mean_side.powi(2);
    mean_side >= MIN_SIDE && (0..4).all(is_open)
}
