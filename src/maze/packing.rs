//! Makes a grid from an array of numbers. The loops have no branches, so that they compile to vector instructions.

use super::costs::{self, MAX_COST, MAX_DIGIT_COST, MIN_COST, RealCosts, WALL};
use super::grid::{Grid, reserved};
use crate::base::cpu::accelerated;
use crate::base::error::Error;
use crate::base::geometry::Size;

/// What [`CellCost::digit`] gives for a cost that is neither a digit nor a wall.
const NO_DIGIT: u8 = u8::MAX;

/// A type of number that a map's costs can be given in.
pub trait CellCost: Copy {
    #[doc(hidden)]
    fn digit(self) -> u8;

    /// NaN if an `f64` cannot hold it.
    #[doc(hidden)]
    fn real(self) -> f64;
}

macro_rules! float_cost {
    ($float:ty) => {
        impl CellCost for $float {
            #[inline(always)]
            fn digit(self) -> u8 {
                // Adding this rounds to a whole number, and leaves that in the lowest bits.
                const SHIFT: $float = (1u64 << (<$float>::MANTISSA_DIGITS - 1)) as $float;
                let shifted = self + SHIFT;
                let is_digit = (shifted - SHIFT == self) & (self <= <$float>::from(MAX_DIGIT_COST));
                let is_wall = (self <= 0.0) | (self == <$float>::INFINITY);
                let digit = if is_digit { shifted.to_bits() } else { NO_DIGIT.into() };
                (if is_wall { WALL.into() } else { digit }) as u8
            }

            #[inline(always)]
            fn real(self) -> f64 {
                self.into()
            }
        }
    };
}

macro_rules! whole_cost {
    ($($whole:ty),+) => {$(
        impl CellCost for $whole {
            #[inline(always)]
            fn digit(self) -> u8 {
                if self > MAX_DIGIT_COST as $whole { NO_DIGIT } else { self.max(0) as u8 }
            }

            #[inline(always)]
            fn real(self) -> f64 {
                let real = self as f64;
                if real as i128 == i128::from(self) { real } else { f64::NAN }
            }
        }
    )+};
}

float_cost!(f32);
float_cost!(f64);
whole_cost!(u8, i32, i64);

/// Fills a row with digits, and says whether every cost was one.
#[inline(always)]
fn pack_digits(costs: &[impl CellCost], row: &mut [u8]) -> bool {
    let mut greatest = 0;
    for (byte, cost) in row.iter_mut().zip(costs) {
        *byte = cost.digit();
        greatest = greatest.max(*byte);
    }
    greatest != NO_DIGIT
}

/// Adds a row's costs to `values`, marks its open cells, and says whether every cost is within the limits.
#[inline(always)]
fn pack_reals(costs: &[impl CellCost], row: &mut [u8], values: &mut Vec<f64>) -> bool {
    let first = values.len();
    values.extend(costs.iter().map(|cost| if cost.real() <= 0.0 { f64::INFINITY } else { cost.real() }));
    let mut are_valid = true;
    for (byte, &cost) in row.iter_mut().zip(&values[first..]) {
        let is_open = cost != f64::INFINITY;
        *byte = is_open.into();
        are_valid &= !is_open | (MIN_COST..=MAX_COST).contains(&cost);
    }
    are_valid
}

/// The grid of these costs, of which there is one for each cell.
pub(super) fn pack(size: Size, costs: &[impl CellCost]) -> Result<Grid, Error> {
    let row_of = |y: usize| &costs[y * size.width..][..size.width];
    let mut are_digits = true;
    let grid = Grid::build(size, |y, row| {
        are_digits = are_digits
            && accelerated(
                #[inline(always)]
                || pack_digits(row_of(y), row),
            );
        Ok(())
    })?;
    if are_digits {
        return Ok(grid);
    }
    drop(grid);
    let mut values = reserved(size)?;
    values.resize(size.width + 1, f64::INFINITY);
    let mut grid = Grid::build(size, |y, row| {
        // The end of the row before, and the beginning of this one.
        values.extend([f64::INFINITY; 2]);
        if accelerated(
            #[inline(always)]
            || pack_reals(row_of(y), row, &mut values),
        ) {
            return Ok(());
        }
        row_of(y).iter().enumerate().try_for_each(|(x, cost)| costs::checked(cost.real(), (x, y)).map(drop))
    })?;
    values.resize(grid.costs.len(), f64::INFINITY);
    grid.real = Some(RealCosts::new(values));
    Ok(grid)
}
