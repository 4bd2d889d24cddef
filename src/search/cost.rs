//! What moves cost, and the costs that no search can use.

use std::fmt::Debug;
use std::ops::Add;

use crate::base::error::{Error, error};

/// The cost of a move or a path. A search refuses one that is negative or NaN.
pub trait Cost: Copy + PartialOrd + Add<Output = Self> + Debug {
    /// The cost of doing nothing.
    const ZERO: Self;

    /// The cost as a number, for ordering OPEN and for reports.
    fn to_f64(self) -> f64;

    /// The sum, or `None` if the type cannot hold it. Override this in a type that can overflow.
    fn try_add_cost(self, other: Self) -> Option<Self> {
        Some(self + other)
    }
}

macro_rules! whole_costs {
    ($($number:ty),+) => {$(
        impl Cost for $number {
            const ZERO: Self = 0;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn try_add_cost(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
        }
    )+};
}
whole_costs!(u32, u64, usize);

macro_rules! real_costs {
    ($($number:ty),+) => {$(
        impl Cost for $number {
            const ZERO: Self = 0.0;

            fn to_f64(self) -> f64 {
                self.into()
            }

            fn try_add_cost(self, other: Self) -> Option<Self> {
                let sum = self + other;
                let has_overflowed = sum.is_infinite() && self.is_finite() && other.is_finite();
                (!has_overflowed).then_some(sum)
            }
        }
    )+};
}
real_costs!(f32, f64);

/// A value from a problem that would void every proof.
#[derive(Clone, Copy, Debug)]
pub(crate) enum BadCost {
    /// A move's cost is negative or NaN.
    Move(f64),
    /// A path costs more than its type can hold.
    Overflow,
    /// h is NaN.
    EstimateIsNan,
    /// A heuristic that was vouched for is below 0 at a goal, where it would hide a cheaper path.
    EstimateBelowZero(f64),
}

/// The cost of a path of cost `g` with one more move.
#[inline]
pub(crate) fn extend_path<C: Cost>(g: C, move_cost: C) -> Result<C, BadCost> {
    // NaN fails this comparison too.
    if move_cost >= C::ZERO { add_checked_move(g, move_cost) } else { Err(BadCost::Move(move_cost.to_f64())) }
}

/// As `extend_path`, for a move whose cost has been checked.
#[inline]
pub(super) fn add_checked_move<C: Cost>(g: C, move_cost: C) -> Result<C, BadCost> {
    g.try_add_cost(move_cost).ok_or(BadCost::Overflow)
}

/// A sum as a number. Adding before converting keeps an exact type's ties exact.
#[inline]
pub(super) fn sum_as_f64<C: Cost>(first: C, second: C) -> f64 {
    first.try_add_cost(second).map_or_else(|| first.to_f64() + second.to_f64(), C::to_f64)
}

impl From<BadCost> for Error {
    fn from(fault: BadCost) -> Self {
        match fault {
            BadCost::Move(cost) => error!(BadCost, "search.bad-move-cost", cost = cost),
            BadCost::Overflow => error!(BadCost, "search.cost-overflow"),
            BadCost::EstimateIsNan => error!(BadCost, "search.estimate-nan"),
            BadCost::EstimateBelowZero(h) => error!(BadCost, "search.estimate-below-zero", h = h),
        }
    }
}
