//! Exact costs. A straight move is `STRAIGHT` units and a diagonal `DIAGONAL`, a ratio so near √2 (they solve Pell's
//! equation) that any two paths on a map of the largest size compare as their real costs do.

use std::ops::Add;

use crate::search::Cost;

pub(super) const STRAIGHT: u64 = 3_166_815_962;
pub(super) const DIAGONAL: u64 = 4_478_554_083;
const _: () = assert!((DIAGONAL as u128).pow(2) == 2 * (STRAIGHT as u128).pow(2) + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(pub u64);

/// The cost of crossing open ground with diagonals.
#[inline(always)]
pub(super) fn octile(across: u64, down: u64) -> u64 {
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Cost for Length {
    const ZERO: Self = Self(0);

    fn to_f64(self) -> f64 {
        (self.0 / STRAIGHT) as f64 + (self.0 % STRAIGHT) as f64 / STRAIGHT as f64
    }

    fn try_add_cost(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
}
