//! Costs that add up as they do on paper, so that 0.1 + 0.2 ties with 0.3.

use std::cmp::Ordering;
use std::ops::Add;

use crate::search::Cost;

/// An `f64` holds the powers of ten up to this one exactly.
const MAX_DECIMALS: usize = 22;
/// Whole numbers below this add exactly in an `f64`, with room for g + h.
const EXACT_BELOW: f64 = (1u64 << 51) as f64;

/// The power of ten that makes each of a graph's numbers whole, or none if their sums would then be rounded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale(Option<f64>);

impl Scale {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let values = values.filter(|value| value.is_finite());
        let total: f64 = values.clone().sum();
        let makes_whole = |&scale: &f64| values.clone().all(|value| (value * scale).round() / scale == value);
        let scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(MAX_DECIMALS + 1);
        Self(scales.take_while(|scale| total * scale < EXACT_BELOW).find(makes_whole))
    }

    pub fn is_exact(self) -> bool {
        self.0.is_some()
    }

    /// A number in units. One that is not the graph's own may keep a fraction.
    pub fn units(self, value: f64) -> f64 {
        let Some(scale) = self.0 else { return value };
        let whole = (value * scale).round();
        if whole / scale == value { whole } else { value * scale }
    }

    pub fn length(self, units: f64) -> Length {
        Length { units, scale: self.0.unwrap_or(1.0) }
    }
}

/// A cost, in the units of one graph.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    units: f64,
    scale: f64,
}

impl PartialEq for Length {
    fn eq(&self, other: &Self) -> bool {
        self.units == other.units
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.units.partial_cmp(&other.units)
    }
}

impl Add for Length {
    type Output = Self;

    /// Zero has a scale of 1, and so takes the other's.
    fn add(self, other: Self) -> Self {
        Self { units: self.units + other.units, scale: self.scale.max(other.scale) }
    }
}

impl Cost for Length {
    const ZERO: Self = Self { units: 0.0, scale: 1.0 };

    fn to_f64(self) -> f64 {
        self.units / self.scale
    }

    /// Any other scale was chosen because it makes the sums exact.
    fn may_be_rounded(self) -> bool {
        self.scale == 1.0
    }
}
