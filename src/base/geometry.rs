//! Sizes and directions on a grid.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::base::text::fold_width;

/// One of the four ways along a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Direction {
    /// Towards column 0.
    #[serde(rename = "L")]
    Left,
    /// Towards row 0.
    #[serde(rename = "U")]
    Up,
    /// Away from column 0.
    #[serde(rename = "R")]
    Right,
    /// Away from row 0.
    #[serde(rename = "D")]
    Down,
}

impl Direction {
    /// All four, in the order that searches try them by default.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The moves that go back the same way.
    pub(crate) fn retraced(moves: Vec<Self>) -> Vec<Self> {
        moves.into_iter().rev().map(Self::opposite).collect()
    }

    pub(crate) fn letter(self) -> &'static str {
        ["L", "U", "R", "D"][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'L' | '左' | '←' => Some(Self::Left),
            'U' | '上' | '↑' => Some(Self::Up),
            'R' | '右' | '→' => Some(Self::Right),
            'D' | '下' | '↓' => Some(Self::Down),
            _ => None,
        }
    }

    /// A point of the compass, with north at the top.
    pub(crate) fn from_compass(letter: char) -> Option<Self> {
        match letter.to_ascii_uppercase() {
            'W' | '西' => Some(Self::Left),
            'N' | '北' => Some(Self::Up),
            'E' | '东' => Some(Self::Right),
            'S' | '南' => Some(Self::Down),
            _ => None,
        }
    }

    /// Reads an order such as `LURD`: each direction once.
    pub(crate) fn read_order(text: &str) -> Result<[Self; 4], Error> {
        let letters = text.chars().map(fold_width).filter(|letter| !matches!(letter, ' ' | ','));
        let read = |letter| Self::from_letter(letter).or_else(|| Self::from_compass(letter));
        let directions: Option<Vec<Self>> = letters.map(read).collect();
        let order = directions.and_then(|directions| directions.try_into().ok());
        order
            .filter(Self::is_whole_order)
            .ok_or_else(|| error!(BadOption, "option.order", value = excerpt(text)))
    }

    pub(crate) fn is_whole_order(order: &[Self; 4]) -> bool {
        Self::ALL.iter().all(|direction| order.contains(direction))
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.letter())
    }
}

/// A width and a height, written `4x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    /// How many cells it has.
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The column and row of a cell numbered in reading order.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    /// The cell beside this one, with both counted in reading order. `None` at the edge.
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Left => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Direction::Up => cell.checked_sub(self.width),
            Direction::Right => (!(cell + 1).is_multiple_of(self.width)).then_some(cell + 1),
            Direction::Down => (cell + self.width < self.cells()).then_some(cell + self.width),
        }
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        Direction::ALL.into_iter().filter_map(move |way| Some((way, self.neighbour(cell, way)?)))
    }

    /// The way from a cell to its neighbour, on a grid at least two cells wide.
    pub(crate) fn direction(from: usize, to: usize) -> Direction {
        match (to > from, from.abs_diff(to) == 1) {
            (false, true) => Direction::Left,
            (false, false) => Direction::Up,
            (true, true) => Direction::Right,
            (true, false) => Direction::Down,
        }
    }

    /// Rows plus columns between two cells.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let (from_x, from_y) = self.locate(from);
        let (to_x, to_y) = self.locate(to);
        from_x.abs_diff(to_x) + from_y.abs_diff(to_y)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `4x3`, or `4` for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        let folded: String = text.chars().map(fold_width).collect();
        let (width, height) = folded.split_once(['x', 'X', '×', '*']).unwrap_or((&folded, &folded));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Ok(Self { width, height }),
            _ => Err(error!(BadOption, "option.size", value = excerpt(text))),
        }
    }
}
