//! What can be seen from a point: the corners of walls, and the goal.
//!
//! A quadrant is mirrored so that both its axes run forwards, and is swept a row at a time. The rays that are not yet
//! blocked form cones, which each row's walls narrow and split. A cone is dropped once it has no width, so no ray
//! passes between two walls that meet at a corner. Lengths here are in half cells, so that all are whole.

use crate::base::bits::members;
use crate::maze::tuned::bit_lines::Lines;

/// A column and a row in half cells, counting the border of walls. Both are even at a corner, and odd at a centre.
pub(super) type Point = (i32, i32);

/// The cells of a word that are looked at together.
const WINDOW: u32 = 48;

/// So far across for so far down. Each is at most 2¹⁵ and a little, so their products fit.
#[derive(Clone, Copy)]
pub(super) struct Slope(pub u32, pub u32);

impl Slope {
    pub const DOWN: Self = Self(0, 1);
    pub const ACROSS: Self = Self(1, 0);

    #[inline(always)]
    fn is_less(self, other: Self) -> bool {
        self.0 * other.1 < other.0 * self.1
    }
}

/// The rays between two slopes that have come as far as a row.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    row: u32,
    low: Slope,
    high: Slope,
}

/// One quadrant about a point. Its cells are counted from the one that the point is in, or is the near corner of.
pub(super) struct Quadrant<'a> {
    rows: &'a Lines,
    first_cell: (i32, i32),
    signs: (i32, i32),
    /// How far the point is within the first cell: 1 at a centre, and 0 at a corner.
    inset: u32,
}

impl<'a> Quadrant<'a> {
    #[inline(always)]
    pub fn new(rows: &'a Lines, (x, y): Point, signs: (i32, i32)) -> Self {
        let inset = x as u32 % 2;
        let cell = |half_cells: i32, sign: i32| (half_cells - i32::from(sign < 0)) / 2;
        Self { rows, first_cell: (cell(x, signs.0), cell(y, signs.1)), signs, inset }
    }

    /// A bit for each open cell of a row, from this column on.
    #[inline(always)]
    fn window(&self, row: i32, column: i32) -> u64 {
        let bit =
            self.rows.bit(self.first_cell.1 + self.signs.1 * row, self.first_cell.0 + self.signs.0 * column);
        if self.signs.0 > 0 {
            self.rows.word(bit / 8) >> (bit % 8)
        } else {
            (self.rows.word(bit / 8 - 7) << (7 - bit % 8)).reverse_bits()
        }
    }

    /// The near corner of a cell.
    #[inline(always)]
    fn corner(&self, column: u32, row: u32) -> Point {
        let place =
            |first: i32, sign: i32, index: u32| 2 * (first + sign * index as i32 + i32::from(sign < 0));
        (place(self.first_cell.0, self.signs.0, column), place(self.first_cell.1, self.signs.1, row))
    }

    /// Visits the points on the near edge of a row, from one column to another, that have exactly one wall beside them.
    #[inline(always)]
    fn visit_corners(&self, row: u32, first: u32, last: u32, visit: &mut impl FnMut(Point)) {
        for column in (first..last + 1).step_by(WINDOW as usize) {
            let [before, here] = [row as i32 - 1, row as i32].map(|row| !self.window(row, column as i32 - 1));
            let is_odd = before ^ before >> 1 ^ here ^ here >> 1;
            let has_pair = before & before >> 1 | here & here >> 1;
            let in_range = (1 << WINDOW.min(last + 1 - column)) - 1;
            for offset in members(is_odd & !has_pair & in_range) {
                visit(self.corner(column + offset, row));
            }
        }
    }

    /// The first column from this one on that is a wall, or that lies beyond the cone at the row's far edge.
    #[inline(always)]
    fn end_of_stretch(&self, cone: Cone, mut column: u32) -> u32 {
        let far = 2 * cone.row + 2 - self.inset;
        loop {
            let open = self.window(cone.row as i32, column as i32).trailing_ones().min(WINDOW);
            column += open;
            if open < WINDOW || cone.high.is_less(Slope(2 * column - self.inset, far)) {
                return column;
            }
        }
    }

    /// Visits every corner that is seen between two slopes, and the goal if it is. `cones` is working memory.
    #[inline(always)]
    pub fn sweep(
        &self,
        [low, high]: [Slope; 2],
        goal: Point,
        cones: &mut Vec<Cone>,
        mut visit: impl FnMut(Point),
    ) {
        let inset = self.inset;
        let goal_column = (goal.0 / 2 - self.first_cell.0) * self.signs.0;
        let goal_row = (goal.1 / 2 - self.first_cell.1) * self.signs.1;
        cones.extend(low.is_less(high).then_some(Cone { row: 0, low, high }));
        while let Some(cone @ Cone { row, low, high }) = cones.pop() {
            let near = (2 * row).saturating_sub(inset);
            let far = 2 * row + 2 - inset;
            let (mut first, mut last) = (0, 0);
            if row > 0 {
                // Where a ray enters the row, in cells, as a fraction.
                let entry = |Slope(across, down)| (across * near + inset * down, 2 * down);
                let ((low_over, low_under), (high_over, high_under)) = (entry(low), entry(high));
                (first, last) = (low_over / low_under, high_over / high_under);
                self.visit_corners(row, first + u32::from(low_over % low_under != 0), last, &mut visit);
            }
            let mut column = first;
            while column <= last {
                let walls = self.window(row as i32, column as i32).trailing_zeros().min(WINDOW);
                if walls > 0 {
                    column += walls;
                    continue;
                }
                let low = if column == first { low } else { Slope(2 * column - inset, near) };
                let end = self.end_of_stretch(cone, column);
                if goal_row == row as i32
                    && (column as i32..end as i32).contains(&goal_column)
                    && low.is_less(high)
                {
                    let slope = Slope(2 * goal_column as u32 + 1 - inset, 2 * row + 1 - inset);
                    if !slope.is_less(low) && !high.is_less(slope) {
                        visit(goal);
                    }
                }
                let past_wall = Slope(2 * end - inset, far);
                let high = if past_wall.is_less(high) { past_wall } else { high };
                cones.extend(low.is_less(high).then_some(Cone { row: row + 1, low, high }));
                column = end;
            }
        }
    }
}
