//! The order in which a person finishes the cells of a board.

use std::collections::VecDeque;

use crate::tiles::Board;

/// The last two cells of a line.
pub(super) struct Pair {
    pub near: usize,
    pub corner: usize,
    /// The cell next to the corner, in the next line.
    pub beside_corner: usize,
    /// The two cells and those beside them in the next two lines, which is room enough to put them in any order.
    pub window: [usize; 6],
    pub is_column: bool,
}

pub(super) enum Part {
    Single(usize),
    Pair(Pair),
    /// The last four cells, which hold the blank's home.
    Square([usize; 4]),
}

impl Part {
    pub fn cells(&self) -> Vec<usize> {
        match self {
            Self::Single(cell) => vec![*cell],
            Self::Pair(pair) => vec![pair.near, pair.corner],
            Self::Square(cells) => cells.to_vec(),
        }
    }
}

/// Takes the first line off those that are left, or the last if the blank's home is in the first. It gives that line
/// and the next two inward.
fn take_line(lines: &mut VecDeque<usize>, home: usize) -> [usize; 3] {
    if lines[0] == home {
        let line = lines.pop_back().expect("three are left");
        [line, line - 1, line - 2]
    } else {
        let line = lines.pop_front().expect("three are left");
        [line, line + 1, line + 2]
    }
}

/// `ends` gives the last two cells of a line.
fn pair(lines: [usize; 3], is_column: bool, ends: impl Fn(usize) -> [usize; 2]) -> Part {
    let [[near, corner], [beside_near, beside_corner], [far, far_corner]] = lines.map(ends);
    let window = [near, corner, beside_near, beside_corner, far, far_corner];
    Part::Pair(Pair { near, corner, beside_corner, window, is_column })
}

pub(super) fn parts(goal: &Board) -> Vec<Part> {
    let size = goal.size();
    let (home_x, home_y) = size.locate(goal.blank());
    let cell = |x: usize, y: usize| y * size.width + x;
    let mut parts = Vec::new();
    let mut rows = VecDeque::from_iter(0..size.height);
    while rows.len() > 2 {
        let lines = take_line(&mut rows, home_y);
        parts.extend((0..size.width - 2).map(|x| Part::Single(cell(x, lines[0]))));
        parts.push(pair(lines, false, |y| [cell(size.width - 2, y), cell(size.width - 1, y)]));
    }
    let mut columns = VecDeque::from_iter(0..size.width);
    while columns.len() > 2 {
        parts.push(pair(take_line(&mut columns, home_x), true, |x| [cell(x, rows[0]), cell(x, rows[1])]));
    }
    parts.push(Part::Square([0, 1, 2, 3].map(|index| cell(columns[index % 2], rows[index / 2]))));
    parts
}
