//! Exact costs. A straight move is `STRAIGHT` units and a diagonal `DIAGONAL`, a ratio so near √2 (they solve Pell's
//! equation) that any two paths on a map of the largest size compare as their real costs do.

use std::ops::Add;

use crate::search::Cost;

pub(super) const STRAIGHT: u64 = 3_166_815_962;
pub(super) const DIAGONAL: u64 = 4_478_554_083;
const _: () = assert!((DIAGONAL as u128).pow(2) == 2 * (STRAIGHT as u128).pow(2) + 1);

/// The cost of a path for the textbook searches. A map of digits uses `units` alone, and one of real costs `real`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Length {
    units: u64,
    real: f64,
}

impl Length {
    pub(super) const fn exact(units: u64) -> Self {
        Self { units, real: 0.0 }
    }

    pub(super) const fn real(real: f64) -> Self {
        Self { units: 0, real }
    }
}

/// So many units, in straight moves.
pub(super) fn in_cells(units: u64) -> f64 {
    (units / STRAIGHT) as f64 + (units % STRAIGHT) as f64 / STRAIGHT as f64
}

/// The cost of crossing open ground with diagonals.
#[inline(always)]
pub(super) fn octile(across: u64, down: u64) -> u64 {
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}

/// The straight-line distance, to the nearest unit, so that along a diagonal it is exactly what the moves cost.
pub(super) fn euclidean(across: u64, down: u64) -> u64 {
    let doubled = (4 * u128::from(across * across + down * down) * u128::from(STRAIGHT).pow(2)).isqrt();
    (doubled as u64).div_ceil(2)
}

/// So many straight moves, in units.
pub(super) fn in_units(cells: f64) -> u64 {
    // Half of a diagonal ends in half a unit, which rounding errors would send up in one cell and down in the next.
    const NEARLY_HALF: f64 = 0.47;
    (cells * STRAIGHT as f64 + NEARLY_HALF) as u64
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { units: self.units + other.units, real: self.real + other.real }
    }
}

impl Cost for Length {
    const ZERO: Self = Self::exact(0);

    fn to_f64(self) -> f64 {
        in_cells(self.units) + self.real
    }

    fn try_add_cost(self, other: Self) -> Option<Self> {
        self.units.checked_add(other.units).map(|units| Self { units, real: self.real + other.real })
    }

    fn may_be_rounded(self) -> bool {
        self.real != 0.0
    }
}
