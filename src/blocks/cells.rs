//! A set of cells on a board up to 16x16. Cell `16·y + x` is column x of row y, whatever the board's width.

use std::ops::{BitOr, BitXor};

use crate::base::bits::members;
use crate::base::geometry::Size;

pub(super) const SIDE: usize = 16;

pub(super) fn cell_at(x: usize, y: usize) -> u8 {
    (y * SIDE + x) as u8
}

pub(super) fn locate(cell: u8) -> (usize, usize) {
    (usize::from(cell) % SIDE, usize::from(cell) / SIDE)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cells([u64; 4]);

impl Cells {
    pub fn insert(&mut self, cell: u8) {
        self.0[usize::from(cell / 64)] |= 1 << (cell % 64);
    }

    pub fn contains(self, cell: u8) -> bool {
        self.0[usize::from(cell / 64)] >> (cell % 64) & 1 == 1
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |shared, (ours, theirs)| shared | ours & theirs) != 0
    }

    /// The cells in reading order.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        self.0
            .into_iter()
            .zip([0, 64, 128, 192])
            .flat_map(|(word, base)| members(word).map(move |bit| base + bit as u8))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> u8 {
        self.iter().next().unwrap_or(0)
    }

    /// The leftmost column, top row, rightmost column and bottom row.
    pub fn bounds(self) -> (usize, usize, usize, usize) {
        let widen = |(left, top, right, bottom): (usize, usize, usize, usize), (x, y)| {
            (left.min(x), top.min(y), right.max(x), bottom.max(y))
        };
        self.iter().map(locate).fold((SIDE, SIDE, 0, 0), widen)
    }

    /// The same cells moved by `offset`, which must keep them on the board.
    pub fn shifted(self, offset: isize) -> Self {
        self.iter().map(|cell| usize::from(cell).wrapping_add_signed(offset) as u8).collect()
    }

    /// The same cells moved to the top left, so that like shapes are equal.
    pub fn shape(self) -> Self {
        let (left, top, ..) = self.bounds();
        self.shifted(-isize::from(cell_at(left, top)))
    }

    pub fn mirrored(self, width: usize) -> Self {
        self.iter().map(locate).map(|(x, y)| cell_at(width - 1 - x, y)).collect()
    }

    /// A cell that is not joined to the first by shared edges.
    pub fn disconnected_cell(self) -> Option<u8> {
        let mut joined = Self::default();
        let mut unvisited = vec![self.first()];
        while let Some(cell) = unvisited.pop() {
            if self.contains(cell) && !joined.contains(cell) {
                joined.insert(cell);
                let neighbours = Size::new(SIDE, SIDE).neighbours(usize::from(cell));
                unvisited.extend(neighbours.map(|(_, next)| next as u8));
            }
        }
        (self ^ joined).iter().next()
    }
}

impl FromIterator<u8> for Cells {
    fn from_iter<I: IntoIterator<Item = u8>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl BitXor for Cells {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}
