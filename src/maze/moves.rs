//! The eight moves, the rules for the diagonal ones, and the heuristics that measure distance in them.

use super::length::{DIAGONAL, STRAIGHT};
use crate::base::choice::choice_enum;
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message};

choice_enum! {
    /// When a diagonal move is allowed. By default it costs √2 times the cell entered.
    #[derive(Default)]
    pub enum Diagonals as "diagonals" {
        /// Four directions only.
        #[default]
        Never = "never",
        /// When both cells beside the move are open.
        Clear = "clear",
        /// When at least one of them is.
        OneSide = "one-side",
        /// Even between two walls.
        Always = "always",
    }
}

impl Diagonals {
    /// The moves that it may allow.
    #[inline(always)]
    pub(super) fn moves(self) -> &'static [Move] {
        &Move::ALL[..if self == Self::Never { 4 } else { 8 }]
    }

    /// Whether a diagonal may pass with this many open cells beside it.
    #[inline(always)]
    pub(super) fn allows(self, open_sides: u8) -> bool {
        open_sides >= 3 - self as u8
    }
}

choice_enum! {
    /// A move to a neighbouring cell.
    pub enum Move as "move" {
        /// Towards column 0.
        Left = "L",
        /// Towards row 0.
        Up = "U",
        /// Away from column 0.
        Right = "R",
        /// Away from row 0.
        Down = "D",
        /// Up and left.
        UpLeft = "UL",
        /// Up and right.
        UpRight = "UR",
        /// Down and right.
        DownRight = "DR",
        /// Down and left.
        DownLeft = "DL",
    }
}

impl Move {
    /// The change in column and in row.
    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (1, 1), (-1, 1)][self as usize]
    }

    /// The move in the direction of an offset that is not zero.
    #[inline(always)]
    pub(super) const fn towards(across: i32, down: i32) -> Self {
        use Move::*;
        [UpLeft, Up, UpRight, Left, Left, Right, DownLeft, Down, DownRight]
            [(4 + 3 * down.signum() + across.signum()) as usize]
    }

    #[inline(always)]
    /// The move that takes it back.
    pub fn opposite(self) -> Self {
        use Move::*;
        match self {
            Left => Right,
            Up => Down,
            Right => Left,
            Down => Up,
            UpLeft => DownRight,
            UpRight => DownLeft,
            DownRight => UpLeft,
            DownLeft => UpRight,
        }
    }

    /// Adds the moves that take `moves` back.
    #[inline]
    pub(super) fn extend_backwards(path: &mut Vec<Self>, moves: &[Self]) {
        path.extend(moves.iter().rev().map(|direction| direction.opposite()));
    }

    #[inline(always)]
    /// Whether it changes both the column and the row.
    pub fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// Its point of the compass, with north at the top: `E`, `SW`, `东` or `西南`.
    pub fn compass(self, language: Language) -> &'static str {
        let points = match language {
            Language::English => ["W", "N", "E", "S", "NW", "NE", "SE", "SW"],
            Language::Chinese => ["西", "北", "东", "南", "西北", "东北", "东南", "西南"],
        };
        points[self as usize]
    }

    pub(super) fn length(self) -> u64 {
        if self.is_diagonal() { DIAGONAL } else { STRAIGHT }
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

choice_enum! {
    /// Distances over open ground. `docs/maze.md` defines them.
    pub(crate) enum Heuristic as "heuristic" {
        Manhattan = "manhattan",
        Euclidean = "euclidean",
        Octile = "octile",
        Chebyshev = "chebyshev",
        Zero = "zero",
        /// The one that goes by true costs, for tours.
        SpanningTree = "spanning-tree",
    }
}

impl Heuristic {
    /// The best that never overestimates.
    pub(super) fn best(rule: Diagonals) -> Self {
        if rule == Diagonals::Never { Self::Manhattan } else { Self::Octile }
    }

    pub(super) fn definition(self) -> Message {
        Message::new(match self {
            Self::Manhattan => "define.maze-manhattan",
            Self::Euclidean => "define.maze-euclidean",
            Self::Octile => "define.octile",
            Self::Chebyshev => "define.chebyshev",
            Self::Zero => "define.zero",
            Self::SpanningTree => "define.spanning-tree",
        })
    }

    /// Whether it takes a diagonal move to cost more than `diagonal`.
    pub fn overestimates(self, rule: Diagonals, diagonal: f64) -> bool {
        let assumed = match self {
            Self::Manhattan => 2.0,
            Self::Euclidean => std::f64::consts::SQRT_2,
            _ => return false,
        };
        rule != Diagonals::Never && assumed > diagonal
    }
}
