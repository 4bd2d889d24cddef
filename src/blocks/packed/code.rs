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

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    /// A hash whose top bits are the good ones.
    #[inline(always)]
    pub fn scrambled(self) -> u64 {
        /// 2^64 over the golden ratio. Multiplying by it carries every bit up into the top ones.
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0
            .iter()
            .fold(0, |hash: u64, word| (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(GOLDEN_RATIO))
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

/// The bits of a code that tell of one piece: a single bit for a spot, or a number for a class of one piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub offset: usize,
    pub mask: u64,
    /// The spot that 1 stands for. Counting from 1 leaves no code zero.
    first_spot: SpotId,
}

impl Field {
    /// The field must not be zero.
    #[inline(always)]
    pub fn spot_in<const WORDS: usize>(self, code: Bits<WORDS>) -> SpotId {
        let word = code.0[self.offset / 64 % WORDS];
        let number = word >> (self.offset % 64) & self.mask;
        self.first_spot + (number - 1) as SpotId
    }

    pub fn pattern_of<const WORDS: usize>(self, spot: SpotId) -> Bits<WORDS> {
        Bits::at(self.offset, u64::from(spot - self.first_spot) + 1)
    }
}

/// How a puzzle's spots are laid out in a code.
pub(super) struct Fields {
    pub words: usize,
    /// The spot that each of the first bits stands for.
    pub flags: Vec<SpotId>,
    /// The fields that hold numbers.
    pub counters: Vec<Field>,
    pub by_spot: Vec<Field>,
}

impl Fields {
    pub fn new(rules: &Rules) -> Self {
        let mut by_spot = vec![Field::default(); rules.spots.len()];
        let (alone, together): (Vec<_>, Vec<_>) =
            rules.classes.iter().partition(|class| class.pieces.len() == 1);
        let flags: Vec<SpotId> = together.iter().flat_map(|class| class.spots.clone()).collect();
        for (offset, &spot) in flags.iter().enumerate() {
            by_spot[usize::from(spot)] = Field { offset, mask: 1, first_spot: spot };
        }
        let mut offset = flags.len();
        let mut counters = Vec::new();
        for class in alone {
            let width = class.spots.len().ilog2() as usize + 1;
            let straddles_words = offset % 64 + width > 64;
            if straddles_words {
                offset = offset.next_multiple_of(64);
            }
            let field = Field { offset, mask: (1 << width) - 1, first_spot: class.spots.start };
            for spot in class.spots.clone() {
                by_spot[usize::from(spot)] = field;
            }
            counters.push(field);
            offset += width;
        }
        Self { words: offset.div_ceil(64), flags, counters, by_spot }
    }
}
