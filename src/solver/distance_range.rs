//! How far from the goal new puzzles are to be.

use std::ops::RangeInclusive;

use crate::base::error::{Error, error};
use crate::base::random::Random;

/// Gives each new puzzle a distance from a range, with every distance as likely as any other.
pub struct DistanceRange {
    range: RangeInclusive<usize>,
    /// Apart from any generator's, so that a range of one distance gives what that distance does.
    random: Random,
}

impl DistanceRange {
    /// The distances that this seed gives.
    ///
    /// # Errors
    /// `bad-option` if the range is empty.
    pub fn new(range: RangeInclusive<usize>, seed: u64) -> Result<Self, Error> {
        if range.is_empty() {
            return Err(error!(BadOption, "option.distances", least = range.start(), most = range.end()));
        }
        Ok(Self { range, random: Random::new(!seed) })
    }

    /// The greatest distance.
    pub fn farthest(&self) -> usize {
        *self.range.end()
    }

    /// The distance, if the range holds only one.
    pub fn only(&self) -> Option<usize> {
        (self.range.start() == self.range.end()).then_some(self.farthest())
    }

    /// The next puzzle's distance.
    pub fn draw(&mut self) -> usize {
        self.range.start() + self.random.below((self.range.end() - self.range.start()).saturating_add(1))
    }
}
