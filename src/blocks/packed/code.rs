//! A position as a few words. Each spot has a pattern of bits, and a position is the XOR of its pieces'
//! patterns, so a move is two XORs and like pieces are interchangeable. The code is exact, not a hash:
//!
//! ```text
//!   | one bit for each spot of each class of several pieces | a number for each class of one piece |
//! ```

use std::ops::{BitAnd, BitOr, BitXor};

use crate::blocks::rules::{Rules, SpotId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// `value` with its lowest bit at `offset`. It must not run into the next word.
    pub fn at(offset: usize, value: u64) -> Self {
        Self(std::array::from_fn(|word| if word == offset / 64 { value << (offset % 64) } else { 0 }))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// A hash whose top bits are the good ones.
    #[inline(always)]
    pub fn scrambled(self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| {
            (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        })
    }
}

macro_rules! word_wise {
    ($($operator:ident $method:ident),+) => {$(
        impl<const WORDS: usize> $operator for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    )+};
}
word_wise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// Where a class of one piece keeps its spot: counted from 1, so that no code is zero.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub offset: usize,
    pub mask: u64,
    pub first_spot: SpotId,
}

/// How a puzzle's spots are laid out in a code.
pub(super) struct Fields {
    pub words: usize,
    /// The spot that each of the first bits stands for.
    pub flags: Vec<SpotId>,
    pub counters: Vec<Counter>,
    /// Each spot's offset and value, and the mask of its field.
    pub patterns: Vec<(usize, u64, u64)>,
}

impl Fields {
    pub fn new(rules: &Rules) -> Self {
        let mut patterns = vec![(0, 0, 0); rules.spots.len()];
        let (alone, together): (Vec<_>, Vec<_>) =
            rules.classes.iter().partition(|class| class.pieces.len() == 1);
        let flags: Vec<SpotId> = together.iter().flat_map(|class| class.spots.clone()).collect();
        flags.iter().enumerate().for_each(|(offset, &spot)| patterns[usize::from(spot)] = (offset, 1, 1));
        let (mut offset, mut counters) = (flags.len(), Vec::new());
        for class in alone {
            let width = class.spots.len().ilog2() as usize + 1;
            if offset % 64 + width > 64 {
                offset = offset.next_multiple_of(64);
            }
            let mask = (1 << width) - 1;
            class
                .spots
                .clone()
                .zip(1..)
                .for_each(|(spot, value)| patterns[usize::from(spot)] = (offset, value, mask));
            counters.push(Counter { offset, mask, first_spot: class.spots.start });
            offset += width;
        }
        Self { words: offset.div_ceil(64), flags, counters, patterns }
    }
}
