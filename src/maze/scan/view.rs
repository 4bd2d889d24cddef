//! Where a straightened maze lies in its photograph.

use super::bounds::{Pixel, Place, length};
use crate::base::geometry::Size;
use crate::camera::Homography;

pub(super) const UNIT_SQUARE: [Place; 4] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];

/// A maze's four corners, clockwise from the top left, and the curves between them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quadrilateral {
    pub corners: [Place; 4],
    /// How far the middles of the top, bottom, left and right side bow down or to the right, as shares of the maze.
    pub bows: [f64; 4],
}

impl Quadrilateral {
    pub fn straight(corners: [Place; 4]) -> Self {
        Self { corners, bows: [0.0; 4] }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { corners: self.corners.map(|(x, y)| (x * factor, y * factor)), ..self }
    }

    /// The longer of the top and the bottom, and the longer of the other two sides.
    pub fn extent(&self) -> (f64, f64) {
        let side = |first: usize| length(self.corners[first], self.corners[(first + 1) % 4]);
        (side(0).max(side(2)), side(1).max(side(3)))
    }

    /// How far the bows move a place in the unit square: a Coons patch between four parabolas.
    fn bow_at(&self, (u, v): Place) -> Place {
        let [top, bottom, left, right] = self.bows;
        (4.0 * v * (1.0 - v) * (left + (right - left) * u), 4.0 * u * (1.0 - u) * (top + (bottom - top) * v))
    }
}

/// The map between a photograph and the upright copy of its maze, which has a margin round it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    pub(super) shape: Quadrilateral,
    forward: Homography,
    backward: Homography,
    /// The maze's width and height in the copy.
    pub(super) extent: (f64, f64),
    pub(super) margin: f64,
    /// The photograph's pixels to one of the copy's, where the maze is nearest to the camera.
    pub scale: f64,
}

impl View {
    pub(super) fn new(shape: Quadrilateral, scale: f64, margin: f64) -> Self {
        let forward = Homography::from_unit_square(shape.corners);
        let (width, height) = shape.extent();
        let extent = (width / scale, height / scale);
        Self { shape, forward, backward: forward.inverse(), extent, margin, scale }
    }

    /// The size of the copy.
    pub(super) fn size(&self) -> Size {
        Size::new(
            (self.extent.0 + 2.0 * self.margin) as usize + 1,
            (self.extent.1 + 2.0 * self.margin) as usize + 1,
        )
    }

    pub fn in_photograph(&self, (x, y): Place) -> Place {
        let (u, v) = ((x - self.margin) / self.extent.0, (y - self.margin) / self.extent.1);
        let bow = self.shape.bow_at((u, v));
        self.forward.apply((u + bow.0, v + bow.1))
    }

    pub fn in_copy(&self, place: Place) -> Place {
        let bowed = self.backward.apply(place);
        let mut unit = bowed;
        // Bows are slight, so a few rounds of fixed-point iteration undo them. The clamp keeps it from diverging.
        for _ in 0..3 {
            let bow = self.shape.bow_at((unit.0.clamp(-0.5, 1.5), unit.1.clamp(-0.5, 1.5)));
            unit = (bowed.0 - bow.0, bowed.1 - bow.1);
        }
        (self.margin + unit.0 * self.extent.0, self.margin + unit.1 * self.extent.1)
    }
}

/// Fills `places` with where `map` takes the middle of each pixel of a row, from `first` on. It maps only every
/// sixteenth, and interpolates between those.
pub(super) fn map_row(places: &mut [Place], first: Pixel, map: &dyn Fn(Place) -> Place) {
    const SPAN: usize = 16;
    let at = |column: usize| map(((first.0 + column) as f64 + 0.5, first.1 as f64 + 0.5));
    let mut from = at(0);
    for (index, span) in places.chunks_mut(SPAN).enumerate() {
        let to = at((index + 1) * SPAN);
        let step = ((to.0 - from.0) / SPAN as f64, (to.1 - from.1) / SPAN as f64);
        for place in span {
            *place = from;
            from = (from.0 + step.0, from.1 + step.1);
        }
        from = to;
    }
}
