//! What moves cost, how costs are compared, and the costs that no search can use.
//!
//! Costs are compared by one rule: **one exceeds another only by more than their rounding errors can explain.** A
//! whole number up to 2⁵³ has no error. Any other number may be off by [`RELATIVE_ERROR`] of itself, and a sum also by
//! what its additions rounded away. Every bound is relative, so the unit of cost changes no comparison.

use std::fmt::Debug;
use std::iter::Sum;
use std::ops::{Add, Sub};

use crate::base::error::{Error, error};

/// Six roundings: a cost may have been read from decimals, scaled, and multiplied by √2.
const RELATIVE_ERROR: f64 = 3.0 * f64::EPSILON;
/// An `f64` holds every whole number up to this.
const MAX_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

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

    /// Whether the additions that made this cost may have rounded it. A search then takes a path that is cheaper
    /// only in the last few bits for a tie.
    fn may_be_rounded(self) -> bool {
        false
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

            fn may_be_rounded(self) -> bool {
                true
            }
        }
    )+};
}
real_costs!(f32, f64);

#[inline]
fn is_exact(value: f64) -> bool {
    value.abs() <= MAX_EXACT && value as i64 as f64 == value
}

/// The error of a sum whose terms are not known, as a share of it.
const fn relative_error_of(additions: usize) -> f64 {
    RELATIVE_ERROR + additions as f64 * f64::EPSILON / 2.0
}

/// The rule for a search's inner loop, which cannot afford a bound for each node: whether `cost` is below `known`
/// by more than the errors of a dozen additions each.
#[inline(always)]
pub(crate) fn is_cheaper(cost: f64, known: f64) -> bool {
    const SHARE: f64 = 1.0 - 2.0 * relative_error_of(12);
    cost < known && (cost < known * SHARE || is_exact(cost) && is_exact(known))
}

/// A cost, or a sum of costs, with a bound on its rounding error.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CostSum {
    /// What plain addition gives.
    sum: f64,
    /// What that has rounded away, as in compensated summation.
    residual: f64,
    error: f64,
}

impl CostSum {
    /// The cost of a path of so many moves, when only its total is known.
    pub fn of_path(total: f64, moves: usize) -> Self {
        let has_error = total.is_finite() && !is_exact(total);
        let error = if has_error { total.abs() * relative_error_of(moves) } else { 0.0 };
        Self { sum: total, residual: 0.0, error }
    }

    pub fn value(self) -> f64 {
        self.sum + self.residual
    }

    /// The least that it may stand for.
    pub fn lower(self) -> f64 {
        self.sum + (self.residual - self.error)
    }

    /// The most that it may stand for.
    pub fn upper(self) -> f64 {
        self.sum + (self.residual + self.error)
    }

    /// Whether it is the greater by more than rounding can explain.
    pub fn exceeds(self, other: Self) -> bool {
        self.lower() > other.upper()
    }

    pub fn ties_with(self, other: Self) -> bool {
        self.lower() <= other.upper() && other.lower() <= self.upper()
    }

    /// Of two sums that tie, the one with the wider bound.
    pub fn less_certain(self, other: Self) -> Self {
        if other.error > self.error { other } else { self }
    }

    /// The value, and then the part of it that is too small to change an `f64` of that size.
    pub fn parts(self) -> [f64; 2] {
        let value = self.value();
        [value, self.residual - (value - self.sum)]
    }

    /// The value to show: the decimal of up to twelve digits that it stands for, if there is one. So 0.1 + 0.2 is 0.3.
    pub fn to_decimal(self) -> f64 {
        const MAX_DECIMALS: f64 = 11.0;
        let value = self.value();
        if self.error == 0.0 || value == 0.0 {
            return value;
        }
        let certain_decimals = value.abs().log10().floor() - (2.0 * self.error).log10();
        let decimals = certain_decimals.clamp(0.0, MAX_DECIMALS) as usize;
        let decimal = format!("{value:.decimals$e}").parse().unwrap_or(value);
        if (self.lower()..=self.upper()).contains(&decimal) { decimal } else { value }
    }
}

impl<C: Cost> From<C> for CostSum {
    fn from(cost: C) -> Self {
        Self::of_path(cost.to_f64(), 0)
    }
}

impl Add for CostSum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = self.sum + other.sum;
        if !sum.is_finite() {
            return sum.into();
        }
        // Knuth's TwoSum gives exactly what the addition lost. It widens the bound too, since the other side of a
        // comparison may come from a program that adds plainly.
        let added = sum - self.sum;
        let lost = (self.sum - (sum - added)) + (other.sum - added);
        Self {
            sum,
            residual: self.residual + other.residual + lost,
            error: self.error + other.error + lost.abs(),
        }
    }
}

impl Sub for CostSum {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(Self { sum: -other.sum, residual: -other.residual, error: other.error })
    }
}

impl Sum for CostSum {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Add::add)
    }
}

/// The cost of a path, for telling which paths are the cheapest. Beside a cost of 10²⁰ whole moves are within the
/// rounding error, and a cycle would seem free. So half of the cheapest move is never put down to rounding.
#[derive(Clone, Copy)]
pub(crate) struct PathCost {
    pub sum: CostSum,
    /// Moves that cost nothing are left out.
    cheapest_move: f64,
}

impl PathCost {
    pub const ZERO: Self =
        Self { sum: CostSum { sum: 0.0, residual: 0.0, error: 0.0 }, cheapest_move: f64::INFINITY };

    pub fn extended(self, move_cost: impl Cost) -> Self {
        let cost = move_cost.to_f64();
        let cheapest_move = if cost > 0.0 { self.cheapest_move.min(cost) } else { self.cheapest_move };
        Self { sum: self.sum + cost.into(), cheapest_move }
    }

    pub fn exceeds(self, other: Self) -> bool {
        self.sum.exceeds(other.sum)
            || (self.sum - other.sum).value() > self.cheapest_move.min(other.cheapest_move) / 2.0
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(costs: &[f64]) -> CostSum {
        costs.iter().copied().map(CostSum::from).sum()
    }

    #[test]
    fn sums_that_are_equal_on_paper_tie() {
        assert!(sum(&[0.1, 0.2]).ties_with(sum(&[0.3])));
        assert!(sum(&[1e23, 2e23]).ties_with(sum(&[3e23])));
        let tenths = vec![0.1; 100_000];
        assert!(sum(&tenths).ties_with(sum(&[10_000.0])));
        assert!(sum(&tenths).ties_with(sum(&[tenths.iter().sum()])));
    }

    #[test]
    fn small_differences_count_at_every_scale() {
        assert!(sum(&[3e-200]).exceeds(sum(&[1e-200, 1e-200])));
        assert!(sum(&[1e-300]).exceeds(sum(&[])));
        assert!(sum(&[5000.000000001]).exceeds(sum(&[2500.0, 2500.0])));
        assert!(sum(&[MAX_EXACT - 2.0, 1.0]).exceeds(sum(&[MAX_EXACT - 2.0])));
        assert!(is_cheaper(MAX_EXACT - 1.0, MAX_EXACT) && !is_cheaper(0.3, 0.1 + 0.2));
    }

    #[test]
    fn infinity_exceeds_all_but_itself() {
        let endless = sum(&[0.1, f64::INFINITY]);
        assert!(endless.exceeds(sum(&[1e300])) && endless.ties_with(endless));
        assert_eq!(endless.to_decimal(), f64::INFINITY);
    }

    #[test]
    fn a_sum_shows_as_the_decimal_that_it_stands_for() {
        assert_eq!(sum(&[0.1, 0.2]).to_decimal(), 0.3);
        assert_eq!((sum(&[5000.000000012]) - sum(&[5000.0])).to_decimal(), 1.2e-8);
        assert_eq!(sum(&[std::f64::consts::SQRT_2]).to_decimal(), std::f64::consts::SQRT_2);
    }
}
