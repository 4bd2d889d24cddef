//! The perspective transform between two views of a plane.

type Point = (f64, f64);

/// A 3x3 matrix that acts on the column `(x, y, 1)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Homography([[f64; 3]; 3]);

impl Homography {
    /// Takes (0, 0), (1, 0), (1, 1) and (0, 1) to these points, no three of which may lie on a line.
    pub fn from_unit_square([(x0, y0), (x1, y1), (x2, y2), (x3, y3)]: [Point; 4]) -> Self {
        // Both sums are zero for a parallelogram, whose transform is affine.
        let (sum_x, sum_y) = (x0 - x1 + x2 - x3, y0 - y1 + y2 - y3);
        let determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
        let g = (sum_x * (y3 - y2) - (x3 - x2) * sum_y) / determinant;
        let h = ((x1 - x2) * sum_y - sum_x * (y1 - y2)) / determinant;
        Self([
            [x1 - x0 + g * x1, x3 - x0 + h * x3, x0],
            [y1 - y0 + g * y1, y3 - y0 + h * y3, y0],
            [g, h, 1.0],
        ])
    }

    pub fn from_rows(rows: [[f64; 3]; 3]) -> Self {
        Self(rows)
    }

    #[inline(always)]
    pub fn apply(&self, (x, y): Point) -> Point {
        let row = |row: usize| self.0[row][0] * x + self.0[row][1] * y + self.0[row][2];
        let scale = 1.0 / row(2);
        (row(0) * scale, row(1) * scale)
    }

    /// The adjugate serves as the inverse, since a homography's scale does not matter.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        Self::from_fn(|row, column| {
            at(column + 1, row + 1) * at(column + 2, row + 2)
                - at(column + 1, row + 2) * at(column + 2, row + 1)
        })
    }

    /// This transform, followed by `other`.
    pub fn then(&self, other: Self) -> Self {
        Self::from_fn(|row, column| (0..3).map(|inner| other.0[row][inner] * self.0[inner][column]).sum())
    }

    fn from_fn(entry: impl Fn(usize, usize) -> f64) -> Self {
        Self(std::array::from_fn(|row| std::array::from_fn(|column| entry(row, column))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: [Point; 4] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    const TILTED: [Point; 4] = [(30.0, 12.0), (410.0, 55.0), (500.0, 380.0), (-20.0, 300.0)];
    const TURNED: [Point; 4] = [(5.0, 0.0), (10.0, 5.0), (5.0, 10.0), (0.0, 5.0)];

    #[track_caller]
    fn assert_maps(transform: Homography, from: [Point; 4], to: [Point; 4]) {
        for (from, to) in from.into_iter().zip(to) {
            let (x, y) = transform.apply(from);
            assert!((x - to.0).hypot(y - to.1) < 1e-9, "{from:?} went to {x},{y}, not {to:?}");
        }
    }

    #[test]
    fn corners_go_to_corners_and_back() {
        let tilted = Homography::from_unit_square(TILTED);
        assert_maps(tilted, SQUARE, TILTED);
        assert_maps(tilted.inverse(), TILTED, SQUARE);
        assert_maps(tilted.inverse().then(Homography::from_unit_square(TURNED)), TILTED, TURNED);
    }
}
