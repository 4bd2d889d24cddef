//! Where something lies in a picture.

use crate::base::geometry::Size;

/// A column and a row.
pub(crate) type Pixel = (usize, usize);

/// A place in pixels, from the top left corner of the picture.
pub(crate) type Place = (f64, f64);

pub(crate) fn middle_of((x, y): Pixel) -> Place {
    (x as f64 + 0.5, y as f64 + 0.5)
}

pub(crate) fn length(from: Place, to: Place) -> f64 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

pub(super) fn squared_distance(from: Pixel, to: Pixel) -> usize {
    from.0.abs_diff(to.0).pow(2) + from.1.abs_diff(to.1).pow(2)
}

/// A rectangle of pixels. `right` and `bottom` are just past it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Bounds {
    pub fn whole(size: Size) -> Self {
        Self { left: 0, top: 0, right: size.width, bottom: size.height }
    }

    pub fn of_pixel((x, y): Pixel) -> Self {
        Self { left: x, top: y, right: x.saturating_add(1), bottom: y.saturating_add(1) }
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Place; 4] {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(|edge| edge as f64);
        [(left, top), (right, top), (right, bottom), (left, bottom)]
    }

    #[inline(always)]
    pub fn holds(self, (x, y): Pixel) -> bool {
        self.left <= x && x < self.right && self.top <= y && y < self.bottom
    }

    pub fn size(self) -> Size {
        Size::new(self.right - self.left, self.bottom - self.top)
    }

    pub fn longer_side(self) -> usize {
        self.size().width.max(self.size().height)
    }

    pub fn shorter_side(self) -> usize {
        self.size().width.min(self.size().height)
    }

    pub fn perimeter(self) -> usize {
        2 * (self.size().width + self.size().height)
    }

    pub fn middle(self) -> Pixel {
        ((self.left + self.right - 1) / 2, (self.top + self.bottom - 1) / 2)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Grown on every side, as far as a picture of this size allows.
    pub fn grown(self, by: usize, within: Size) -> Self {
        Self {
            left: self.left.saturating_sub(by),
            top: self.top.saturating_sub(by),
            right: (self.right + by).min(within.width),
            bottom: (self.bottom + by).min(within.height),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    /// In reading order.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    /// Its outermost pixels, clockwise from the top left. Each corner comes twice.
    pub fn ring(self) -> impl Iterator<Item = Pixel> {
        let top = (self.left..self.right).map(move |x| (x, self.top));
        let right = (self.top..self.bottom).map(move |y| (self.right - 1, y));
        let bottom = (self.left..self.right).rev().map(move |x| (x, self.bottom - 1));
        let left = (self.top..self.bottom).rev().map(move |y| (self.left, y));
        top.chain(right).chain(bottom).chain(left)
    }
}
