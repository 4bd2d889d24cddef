//! A set of codes in about a byte each, which now and then claims one that it was not given (a Bloom filter).

use super::code::Bits;
use crate::search::{Limit, Reservation};

#[derive(Default)]
pub(super) struct Sieve {
    words: Vec<u64>,
    /// How many bits each code sets.
    marks: u32,
}

impl Sieve {
    /// It claims about one in `odds` of all other codes.
    pub fn new<const CODE: usize>(
        codes: impl ExactSizeIterator<Item = Bits<CODE>>,
        odds: u64,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        // With a bit and a half for each mark, half the bits end up set, so each mark doubles the odds.
        let marks = odds.next_power_of_two().ilog2();
        let length = (codes.len() * marks as usize * 3 / 2).div_ceil(64) + 1;
        memory.grow(size_of::<Self>() + length * size_of::<u64>())?;
        let mut sieve = Self { words: vec![0; length], marks };
        for code in codes {
            for bit in sieve.bits_of(code) {
                sieve.words[bit / 64] |= 1 << (bit % 64);
            }
        }
        Ok(sieve)
    }

    pub fn may_hold<const CODE: usize>(&self, code: Bits<CODE>) -> bool {
        self.bits_of(code).all(|bit| self.words[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// Evenly spaced steps from one hash, each scaled to the number of bits.
    #[inline(always)]
    fn bits_of<const CODE: usize>(&self, code: Bits<CODE>) -> impl Iterator<Item = usize> + use<CODE> {
        let first = code.scrambled();
        let step = Bits([first]).scrambled();
        let bits = 64 * self.words.len() as u128;
        let hashes = (0..self.marks).map(move |mark| first.wrapping_add(step.wrapping_mul(mark.into())));
        hashes.map(move |hash| ((u128::from(hash) * bits) >> 64) as usize)
    }
}
