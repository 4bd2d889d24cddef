//! What the beam's score is a sum over: small facts about one tile or two, each with a weight of its own.
//!
//! A tile's *way* is the vector from its cell to its home. Every fact is told in such vectors, so one set of
//! weights serves every size and goal, and a fact shares its weight with its turned and mirrored images.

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

/// A way fits in a byte once it is cut to this many cells along each axis. Two more bytes stand for no tile.
const WAY_REACH: i32 = 7;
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
        self.number(WAY_REACH) as u8
    }

    fn of_byte(byte: u8) -> Self {
        Self::numbered(byte.into(), WAY_REACH)
    }

    /// Its place among the vectors within `reach`, once it is cut to that.
    fn number(self, reach: i32) -> usize {
        let place = |length: i32| length.clamp(-reach, reach) + reach;
        (place(self.0) * (2 * reach + 1) + place(self.1)) as usize
    }

    fn numbered(number: usize, reach: i32) -> Self {
        Self(number as i32 / (2 * reach + 1) - reach, number as i32 % (2 * reach + 1) - reach)
    }

    /// Under one of the square's eight symmetries.
    fn turned(self, symmetry: u8) -> Self {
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

/// Two tiles are neighbours on the board as it is, or in the goal.
#[derive(Clone, Copy)]
pub(super) enum Plane {
    Now,
    Goal,
}

/// A kind of fact, told in up to three vectors.
#[derive(Clone, Copy)]
enum Kind {
    /// One axis of a tile's way.
    Axis,
    Way,
    /// The blank's own way.
    BlankWay,
    /// A way, and how near its cell is to the edges; and the same of its home.
    CellAtEdge,
    HomeAtEdge,
    /// A way, and the vector to the blank's home from its cell; and the same from its home.
    CellFromEnd,
    HomeFromEnd,
    /// A side, and the difference between the ways of a tile and its neighbour there.
    Strain,
    /// A side, and both ways: roughly, and closely.
    Headings,
    BothWays,
    /// A side of the blank, and the way of the tile there.
    BesideBlank,
    /// The same four again, for neighbours in the goal.
    GoalStrain,
    GoalHeadings,
    GoalBothWays,
    GoalBesideBlank,
}

impl Kind {
    const ALL: [Self; 15] = [
        Self::Axis,
        Self::Way,
        Self::BlankWay,
        Self::CellAtEdge,
        Self::HomeAtEdge,
        Self::CellFromEnd,
        Self::HomeFromEnd,
        Self::Strain,
        Self::Headings,
        Self::BothWays,
        Self::BesideBlank,
        Self::GoalStrain,
        Self::GoalHeadings,
        Self::GoalBothWays,
        Self::GoalBesideBlank,
    ];

    /// How far each of its vectors is told apart.
    const fn reaches(self) -> [i32; 3] {
        match self {
            Self::Axis => [15, 0, 0],
            Self::Way | Self::BlankWay => [7, 0, 0],
            Self::CellAtEdge | Self::HomeAtEdge => [4, 2, 0],
            Self::CellFromEnd | Self::HomeFromEnd => [3, 6, 0],
            Self::Strain | Self::GoalStrain => [2, 7, 0],
            Self::Headings | Self::GoalHeadings => [2, 1, 1],
            Self::BothWays | Self::GoalBothWays => [2, 3, 3],
            Self::BesideBlank | Self::GoalBesideBlank => [2, 3, 0],
        }
    }

    fn counts(self) -> [usize; 3] {
        self.reaches().map(|reach| (2 * reach as usize + 1).pow(2))
    }

    #[inline(always)]
    fn index(self, vectors: [Vector; 3]) -> usize {
        let (reaches, counts) = (self.reaches(), self.counts());
        (0..3).fold(0, |index, at| index * counts[at] + vectors[at].number(reaches[at]))
    }

    fn vectors(self, index: usize) -> [Vector; 3] {
        let ([first, second, third], [_, middle, last]) = (self.reaches(), self.counts());
        [
            Vector::numbered(index / last / middle, first),
            Vector::numbered(index / last % middle, second),
            Vector::numbered(index % last, third),
        ]
    }

    /// Whether any position has this fact.
    fn occurs(self, [first, ..]: [Vector; 3]) -> bool {
        match self {
            Self::Axis => first.0 == 0 || first.1 == 0,
            _ => (self as u8) < Self::Strain as u8 || SIDES.contains(&first),
        }
    }

    /// The same fact as the other tile of a pair would tell it, where no symmetry gives that.
    fn reversed(self, [side, own, other]: [Vector; 3]) -> [Vector; 3] {
        if self.reaches()[2] > 0 { [-side, other, own] } else { [side, own, other] }
    }
}

/// The number of each fact's weight. Number 0 stands for no fact.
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
                let fact = kind.vectors(index);
                if numbers[index] != 0 || !kind.occurs(fact) {
                    continue;
                }
                for told in [fact, kind.reversed(fact)] {
                    for symmetry in 0..8 {
                        numbers[kind.index(told.map(|vector| vector.turned(symmetry)))] = count;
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

    /// The facts about a tile, or the blank, by itself.
    pub fn alone(&self, size: Size, cell: Vector, home: Vector, blank_home: Vector) -> [u16; 7] {
        let way = home - cell;
        if home == blank_home {
            return [self.number(Kind::BlankWay, [way, ZERO, ZERO]), 0, 0, 0, 0, 0, 0];
        }
        [
            self.number(Kind::Axis, [Vector(way.0, 0), ZERO, ZERO]),
            self.number(Kind::Axis, [Vector(0, way.1), ZERO, ZERO]),
            self.number(Kind::Way, [way, ZERO, ZERO]),
            self.number(Kind::CellAtEdge, [way, cell.nearness_to_edges(size), ZERO]),
            self.number(Kind::HomeAtEdge, [way, home.nearness_to_edges(size), ZERO]),
            self.number(Kind::CellFromEnd, [way, blank_home - cell, ZERO]),
            self.number(Kind::HomeFromEnd, [way, blank_home - home, ZERO]),
        ]
    }

    /// The facts about a tile and its neighbour on one side. Each is given as the byte of its way.
    #[inline(always)]
    pub fn together(&self, plane: Plane, side: Vector, own: u8, other: u8) -> [u16; 3] {
        let [strain, headings, both_ways, beside_blank] = match plane {
            Plane::Now => [Kind::Strain, Kind::Headings, Kind::BothWays, Kind::BesideBlank],
            Plane::Goal => [Kind::GoalStrain, Kind::GoalHeadings, Kind::GoalBothWays, Kind::GoalBesideBlank],
        };
        let ways = [side, Vector::of_byte(own), Vector::of_byte(other)];
        match (own, other) {
            (..BLANK, ..BLANK) => [
                self.number(strain, [side, ways[1] - ways[2], ZERO]),
                self.number(headings, ways),
                self.number(both_ways, ways),
            ],
            (BLANK, ..BLANK) => [self.number(beside_blank, [side, ways[2], ZERO]), 0, 0],
            (..BLANK, BLANK) => [self.number(beside_blank, [-side, ways[1], ZERO]), 0, 0],
            _ => [0; 3],
        }
    }
}
