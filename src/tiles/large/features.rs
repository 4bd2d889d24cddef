//! The features of the beam's evaluation function. Each describes one tile or a pair of tiles, and has its own
//! weight.
//!
//! A tile's *offset* is the vector from its cell to its home. Every feature is expressed in such vectors, so one set
//! of weights serves every size and goal. A feature shares its weight with its rotations and reflections.

use std::ops::{Add, Neg, Sub};

use crate::base::geometry::Size;

/// So many cells across, and so many down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Vector(pub i32, pub i32);

const ZERO: Vector = Vector(0, 0);

/// Where a tile's neighbours are. Each odd side is opposite to the one before it.
///
/// ```text
///           11
///        5   3   6
///    9   1   *   0   8
///        7   2   4
///           10
/// ```
pub(super) const SIDES: [Vector; 12] = [
    Vector(1, 0),
    Vector(-1, 0),
    Vector(0, 1),
    Vector(0, -1),
    Vector(1, 1),
    Vector(-1, -1),
    Vector(1, -1),
    Vector(-1, 1),
    Vector(2, 0),
    Vector(-2, 0),
    Vector(0, 2),
    Vector(0, -2),
];

/// An offset fits in a byte once it is clamped to this many cells along each axis. Two more byte values stand for no
/// tile.
const MAX_OFFSET: i32 = 7;
pub(super) const BLANK: u8 = 225;
pub(super) const OFF_BOARD: u8 = 226;

impl Vector {
    pub fn of_cell(size: Size, cell: usize) -> Self {
        let (x, y) = size.locate(cell);
        Self(x as i32, y as i32)
    }

    pub fn to_cell(self, size: Size) -> Option<usize> {
        let is_inside = (0..size.width as i32).contains(&self.0) && (0..size.height as i32).contains(&self.1);
        is_inside.then(|| self.1 as usize * size.width + self.0 as usize)
    }

    pub fn to_byte(self) -> u8 {
        self.number(MAX_OFFSET) as u8
    }

    fn of_byte(byte: u8) -> Self {
        Self::numbered(byte.into(), MAX_OFFSET)
    }

    /// Its index among the vectors within `radius`, after clamping.
    fn number(self, radius: i32) -> usize {
        let place = |length: i32| length.clamp(-radius, radius) + radius;
        (place(self.0) * (2 * radius + 1) + place(self.1)) as usize
    }

    fn numbered(number: usize, radius: i32) -> Self {
        Self(number as i32 / (2 * radius + 1) - radius, number as i32 % (2 * radius + 1) - radius)
    }

    /// Under one of the square's eight symmetries.
    fn transformed(self, symmetry: u8) -> Self {
        let Self(x, y) = if symmetry & 4 == 0 { self } else { Self(self.1, self.0) };
        Self(if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
    }

    /// Along each axis, 2 on an edge of the board, 1 next to that, and otherwise 0. The sign tells which edge.
    fn nearness_to_edges(self, size: Size) -> Self {
        let along = |at: i32, length: usize| (at + 3 - length as i32).max(0) - (2 - at).max(0);
        Self(along(self.0, size.width), along(self.1, size.height))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        ZERO - self
    }
}

/// Whether two tiles are neighbours on the current board or in the goal.
#[derive(Clone, Copy)]
pub(super) enum Adjacency {
    Current,
    Goal,
}

/// A kind of feature, described by up to three vectors.
#[derive(Clone, Copy)]
enum Kind {
    /// One axis of a tile's offset.
    Axis,
    Offset,
    /// The blank's own offset.
    BlankOffset,
    /// An offset, and how near its cell is to the edges; and the same of its home.
    CellAtEdge,
    HomeAtEdge,
    /// An offset, and the vector to the blank's home from its cell; and the same from its home.
    CellToBlankHome,
    HomeToBlankHome,
    /// A side, and the difference between the offsets of a tile and its neighbour there.
    Strain,
    /// A side, and both offsets: clamped to one cell for `Headings`, and to three for `BothOffsets`.
    Headings,
    BothOffsets,
    /// A side of the blank, and the offset of the tile there.
    BesideBlank,
    /// The same four again, for neighbours in the goal.
    GoalStrain,
    GoalHeadings,
    GoalBothOffsets,
    GoalBesideBlank,
}

impl Kind {
    const ALL: [Self; 15] = [
        Self::Axis,
        Self::Offset,
        Self::BlankOffset,
        Self::CellAtEdge,
        Self::HomeAtEdge,
        Self::CellToBlankHome,
        Self::HomeToBlankHome,
        Self::Strain,
        Self::Headings,
        Self::BothOffsets,
        Self::BesideBlank,
        Self::GoalStrain,
        Self::GoalHeadings,
        Self::GoalBothOffsets,
        Self::GoalBesideBlank,
    ];

    /// The radius that each of its vectors is clamped to.
    const fn radii(self) -> [i32; 3] {
        match self {
            Self::Axis => [15, 0, 0],
            Self::Offset | Self::BlankOffset => [7, 0, 0],
            Self::CellAtEdge | Self::HomeAtEdge => [4, 2, 0],
            Self::CellToBlankHome | Self::HomeToBlankHome => [3, 6, 0],
            Self::Strain | Self::GoalStrain => [2, 7, 0],
            Self::Headings | Self::GoalHeadings => [2, 1, 1],
            Self::BothOffsets | Self::GoalBothOffsets => [2, 3, 3],
            Self::BesideBlank | Self::GoalBesideBlank => [2, 3, 0],
        }
    }

    fn counts(self) -> [usize; 3] {
        self.radii().map(|radius| (2 * radius as usize + 1).pow(2))
    }

    #[inline(always)]
    fn index(self, vectors: [Vector; 3]) -> usize {
        let (radii, counts) = (self.radii(), self.counts());
        (0..3).fold(0, |index, at| index * counts[at] + vectors[at].number(radii[at]))
    }

    fn vectors(self, index: usize) -> [Vector; 3] {
        let ([first, second, third], [_, middle, last]) = (self.radii(), self.counts());
        [
            Vector::numbered(index / last / middle, first),
            Vector::numbered(index / last % middle, second),
            Vector::numbered(index % last, third),
        ]
    }

    /// Whether any position has this feature.
    fn occurs(self, [first, ..]: [Vector; 3]) -> bool {
        match self {
            Self::Axis => first.0 == 0 || first.1 == 0,
            _ => (self as u8) < Self::Strain as u8 || SIDES.contains(&first),
        }
    }

    /// The same feature from the viewpoint of the pair's other tile, for the kinds where no symmetry gives that
    /// already.
    fn reversed(self, [side, own, other]: [Vector; 3]) -> [Vector; 3] {
        if self.radii()[2] > 0 { [-side, other, own] } else { [side, own, other] }
    }
}

/// The number of each feature's weight. Number 0 stands for no feature.
pub(super) struct Features {
    numbers: Vec<Vec<u16>>,
    pub count: usize,
}

impl Features {
    pub fn new() -> Self {
        let mut count = 1;
        let mut number_kind = |kind: Kind| {
            let mut numbers = vec![0; kind.counts().iter().product()];
            for index in 0..numbers.len() {
                let feature = kind.vectors(index);
                if numbers[index] != 0 || !kind.occurs(feature) {
                    continue;
                }
                for variant in [feature, kind.reversed(feature)] {
                    for symmetry in 0..8 {
                        numbers[kind.index(variant.map(|vector| vector.transformed(symmetry)))] = count;
                    }
                }
                count += 1;
            }
            numbers
        };
        let numbers = Kind::ALL.into_iter().map(&mut number_kind).collect();
        Self { numbers, count: count.into() }
    }

    #[inline(always)]
    fn number(&self, kind: Kind, vectors: [Vector; 3]) -> u16 {
        self.numbers[kind as usize][kind.index(vectors)]
    }

    /// The features of a tile, or the blank, by itself.
    pub fn unary(&self, size: Size, cell: Vector, home: Vector, blank_home: Vector) -> [u16; 7] {
        let offset = home - cell;
        if home == blank_home {
            return [self.number(Kind::BlankOffset, [offset, ZERO, ZERO]), 0, 0, 0, 0, 0, 0];
        }
        [
            self.number(Kind::Axis, [Vector(offset.0, 0), ZERO, ZERO]),
            self.number(Kind::Axis, [Vector(0, offset.1), ZERO, ZERO]),
            self.number(Kind::Offset, [offset, ZERO, ZERO]),
            self.number(Kind::CellAtEdge, [offset, cell.nearness_to_edges(size), ZERO]),
            self.number(Kind::HomeAtEdge, [offset, home.nearness_to_edges(size), ZERO]),
            self.number(Kind::CellToBlankHome, [offset, blank_home - cell, ZERO]),
            self.number(Kind::HomeToBlankHome, [offset, blank_home - home, ZERO]),
        ]
    }

    /// The features of a tile and its neighbour on one side. Each is given as the byte of its offset.
    #[inline(always)]
    pub fn pairwise(&self, adjacency: Adjacency, side: Vector, own: u8, other: u8) -> [u16; 3] {
        let [strain, headings, both_offsets, beside_blank] = match adjacency {
            Adjacency::Current => [Kind::Strain, Kind::Headings, Kind::BothOffsets, Kind::BesideBlank],
            Adjacency::Goal => {
                [Kind::GoalStrain, Kind::GoalHeadings, Kind::GoalBothOffsets, Kind::GoalBesideBlank]
            }
        };
        let offsets = [side, Vector::of_byte(own), Vector::of_byte(other)];
        match (own, other) {
            (..BLANK, ..BLANK) => [
                self.number(strain, [side, offsets[1] - offsets[2], ZERO]),
                self.number(headings, offsets),
                self.number(both_offsets, offsets),
            ],
            (BLANK, ..BLANK) => [self.number(beside_blank, [side, offsets[2], ZERO]), 0, 0],
            (..BLANK, BLANK) => [self.number(beside_blank, [-side, offsets[1], ZERO]), 0, 0],
            _ => [0; 3],
        }
    }
}
