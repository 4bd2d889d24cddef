//! Seeded draws. A seed names the same puzzle on every platform and in every release, so everything here
//! is built on ChaCha's 64-bit words alone and is pinned by fixtures.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// `spare_bits` with nothing under its leading one.
const NO_SPARE_BITS: u64 = 1;

pub(crate) struct Random {
    words: ChaCha8Rng,
    /// What `quarter` has left of a word, under a leading one.
    spare_bits: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self { words: ChaCha8Rng::from_seed(key), spare_bits: NO_SPARE_BITS }
    }

    /// An even draw from `0..bound`, by Lemire's method.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.words.next_u64()) * u128::from(bound);
            let fraction = product as u64;
            // The lowest 2^64 mod `bound` fractions would favour some draws. The first test saves a division.
            let is_fair = fraction >= bound || fraction >= bound.wrapping_neg() % bound;
            if is_fair {
                return (product >> 64) as usize;
            }
        }
    }

    pub fn word(&mut self) -> u64 {
        self.words.next_u64()
    }

    /// An even draw from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.word() >> (u64::BITS - BITS)) as f64 / (1u64 << BITS) as f64
    }

    /// An even draw from `0..4`, at two bits each.
    pub fn quarter(&mut self) -> usize {
        if self.spare_bits == NO_SPARE_BITS {
            self.spare_bits = self.words.next_u64() >> 2 | 1 << 62;
        }
        let drawn = self.spare_bits & 3;
        self.spare_bits >>= 2;
        drawn as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
