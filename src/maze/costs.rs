//! Costs that are not digits: any positive numbers, held beside a grid.

use crate::base::cpu::prefetch;
use crate::base::error::{Error, error};

pub(crate) const WALL: u8 = 0;
/// A cost is one digit in our own text.
pub(super) const MAX_DIGIT_COST: u8 = 9;
/// With a dearer diagonal, two straight moves would always be better.
pub(super) const MAX_DIAGONAL_COST: f64 = 2.0;
/// Within these, no sum of a map's costs overflows, and none loses digits for being too small.
pub(super) const MIN_COST: f64 = 1e-290;
pub(super) const MAX_COST: f64 = 1e290;

/// The cost of entering each cell, which is infinite for a wall.
pub(super) trait Costs: Copy {
    fn at(self, cell: usize) -> f64;

    /// Prefetches a cell's cost.
    fn prefetch(self, cell: usize);
}

impl Costs for &[f64] {
    #[inline(always)]
    fn at(self, cell: usize) -> f64 {
        self[cell]
    }

    #[inline(always)]
    fn prefetch(self, cell: usize) {
        prefetch(self, cell);
    }
}

impl Costs for &[u8] {
    #[inline(always)]
    fn at(self, cell: usize) -> f64 {
        if self[cell] == WALL { f64::INFINITY } else { f64::from(self[cell]) }
    }

    #[inline(always)]
    fn prefetch(self, cell: usize) {
        prefetch(self, cell);
    }
}

/// A user's cost as a map holds it, with infinity for every way to write a wall.
pub(super) fn checked(cost: f64, (x, y): (usize, usize)) -> Result<f64, Error> {
    if cost <= 0.0 || cost == f64::INFINITY {
        Ok(f64::INFINITY)
    } else if (MIN_COST..=MAX_COST).contains(&cost) {
        Ok(cost)
    } else {
        Err(error!(BadCost, "maze.bad-cost", x = x, y = y, cost = format!("{cost:e}")))
    }
}

/// A checked cost as a grid's byte, if it is a wall or a digit.
pub(super) fn digit(cost: f64) -> Option<u8> {
    let whole = cost as u8;
    match cost {
        f64::INFINITY => Some(WALL),
        _ => (f64::from(whole) == cost && whole <= MAX_DIGIT_COST).then_some(whole),
    }
}

/// What the choice of a search, and its heuristic, need to know of the costs.
#[derive(Clone, Copy)]
pub(super) struct CostRange {
    /// Bounds on the costs of the open cells. After a change to the map, they may no longer be tight.
    pub min_cost: f64,
    pub max_cost: f64,
    /// The mean of the open cells, when it was last worked out. It only guides a choice.
    pub mean: f64,
}

impl CostRange {
    /// That of any map of digits.
    pub const DIGITS: Self = Self { min_cost: 1.0, max_cost: MAX_DIGIT_COST as f64, mean: 1.0 };

    fn of(values: &[f64]) -> Self {
        // Sums in several lanes do not wait for each other.
        const LANES: usize = 4;
        let mut least = [f64::INFINITY; LANES];
        let [mut greatest, mut sums, mut counts] = [[0.0; LANES]; 3];
        let (whole, rest) = values.as_chunks::<LANES>();
        let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::INFINITY));
        let mut include = |costs: &[f64; LANES]| {
            for (lane, &cost) in costs.iter().enumerate() {
                let (open_cost, count) = if cost < f64::INFINITY { (cost, 1.0) } else { (0.0, 0.0) };
                least[lane] = if cost < least[lane] { cost } else { least[lane] };
                greatest[lane] = if open_cost > greatest[lane] { open_cost } else { greatest[lane] };
                sums[lane] += open_cost;
                counts[lane] += count;
            }
        };
        whole.iter().chain([&last]).for_each(&mut include);
        Self {
            min_cost: least.into_iter().fold(f64::INFINITY, f64::min),
            max_cost: greatest.into_iter().fold(0.0, f64::max),
            mean: sums.iter().sum::<f64>() / counts.iter().sum::<f64>(),
        }
    }

    pub fn include(&mut self, cost: f64) {
        if cost < self.min_cost {
            self.min_cost = cost;
        }
        if cost > self.max_cost {
            self.max_cost = cost;
        }
    }

    /// A shade to draw a cell in, on a logarithmic scale from 1 for the lowest cost to 9 for the highest.
    pub fn shade(self, cost: f64) -> u8 {
        let share = (cost.ln() - self.min_cost.ln()) / (self.max_cost.ln() - self.min_cost.ln());
        1 + (share * f64::from(MAX_DIGIT_COST - 1)).round() as u8
    }
}

#[derive(Clone)]
pub(super) struct RealCosts {
    /// In the order of the grid's bytes.
    pub values: Vec<f64>,
    pub cost_range: CostRange,
}

impl RealCosts {
    pub fn new(values: Vec<f64>) -> Self {
        Self { cost_range: CostRange::of(&values), values }
    }

    pub fn set(&mut self, cell: usize, cost: f64) {
        self.values[cell] = cost;
        if cost.is_finite() {
            self.cost_range.include(cost);
        }
    }
}
