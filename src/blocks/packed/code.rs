//! A position as a few words. Each placement has a pattern of bits, and a position is the XOR of its pieces'
//! patterns, so a move is two XORs and like pieces are interchangeable. The code is exact, not a hash:
//!
//! ```text
//!   | one bit for each placement of each class of several pieces | a number for each class of one piece |
//! ```

use std::ops::{BitAnd, BitOr, BitXor};

use crate::blocks::rules::{PlacementId, Rules};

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

    /// A multiplicative hash. Use its top bits, which are the best mixed.
    #[inline(always)]
    pub fn hashed(self) -> u64 {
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

/// The bits of a code that encode one piece: a flag for a placement, or a placement's number if the piece is alone in
/// its class.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub offset: usize,
    pub mask: u64,
    /// The placement that the value 1 stands for. Counting from 1 ensures that no code is zero.
    first_placement: PlacementId,
}

impl Field {
    /// The field must not be zero.
    #[inline(always)]
    pub fn placement_in<const WORDS: usize>(self, code: Bits<WORDS>) -> PlacementId {
        let word = code.0[self.offset / 64 % WORDS];
        let number = word >> (self.offset % 64) & self.mask;
        self.first_placement + (number - 1) as PlacementId
    }

    pub fn pattern_of<const WORDS: usize>(self, placement: PlacementId) -> Bits<WORDS> {
        Bits::at(self.offset, u64::from(placement - self.first_placement) + 1)
    }
}

/// How a puzzle's placements are laid out in a code.
pub(super) struct Fields {
    pub words: usize,
    /// The placement that each of the first bits stands for.
    pub flags: Vec<PlacementId>,
    /// The fields that hold numbers.
    pub counters: Vec<Field>,
    pub by_placement: Vec<Field>,
}

impl Fields {
    pub fn new(rules: &Rules) -> Self {
        let mut by_placement = vec![Field::default(); rules.placements.len()];
        let (alone, together): (Vec<_>, Vec<_>) =
            rules.classes.iter().partition(|class| class.pieces.len() == 1);
        let flags: Vec<PlacementId> = together.iter().flat_map(|class| class.placements.clone()).collect();
        for (offset, &placement) in flags.iter().enumerate() {
            by_placement[usize::from(placement)] = Field { offset, mask: 1, first_placement: placement };
        }
        let mut offset = flags.len();
        let mut counters = Vec::new();
        for class in alone {
            let width = class.placements.len().ilog2() as usize + 1;
            let straddles_words = offset % 64 + width > 64;
            if straddles_words {
                offset = offset.next_multiple_of(64);
            }
            let field = Field { offset, mask: (1 << width) - 1, first_placement: class.placements.start };
            for placement in class.placements.clone() {
                by_placement[usize::from(placement)] = field;
            }
            counters.push(field);
            offset += width;
        }
        Self { words: offset.div_ceil(64), flags, counters, by_placement }
    }
}

/// Maps each bit to some sets, and finds their union over the set bits of a value with one look-up for each byte.
pub(super) struct UnionTable<const SETS: usize, const WORDS: usize> {
    by_byte: Vec<[Bits<WORDS>; SETS]>,
}

impl<const SETS: usize, const WORDS: usize> UnionTable<SETS, WORDS> {
    /// The memory that it takes for `count` bits.
    pub fn bytes(count: usize) -> usize {
        256 * count.div_ceil(8) * size_of::<[Bits<WORDS>; SETS]>()
    }

    /// Bits from `count` on add nothing.
    pub fn new(count: usize, sets_of: impl Fn(usize) -> [Bits<WORDS>; SETS]) -> Self {
        let mut by_byte = vec![[Bits::EMPTY; SETS]; 256 * count.div_ceil(8)];
        for (byte, table) in by_byte.chunks_mut(256).enumerate() {
            for within in 0..8 {
                let bit = 8 * byte + within;
                let added = if bit < count { sets_of(bit) } else { [Bits::EMPTY; SETS] };
                // A byte whose highest bit is this one has the sets of its lower bits, and these.
                for lower in 0..1 << within {
                    table[1 << within | lower] = united(table[lower], &added);
                }
            }
        }
        Self { by_byte }
    }

    #[inline(always)]
    pub fn of<const LENGTH: usize>(&self, value: Bits<LENGTH>) -> [Bits<WORDS>; SETS] {
        let mut union = [Bits::EMPTY; SETS];
        for (byte, table) in self.by_byte.as_chunks::<256>().0.iter().enumerate() {
            let bits = (value.0[byte / 8 % LENGTH] >> (byte % 8 * 8)) as u8;
            union = united(union, &table[usize::from(bits)]);
        }
        union
    }
}

#[inline(always)]
fn united<const SETS: usize, const WORDS: usize>(
    mut sets: [Bits<WORDS>; SETS],
    more: &[Bits<WORDS>; SETS],
) -> [Bits<WORDS>; SETS] {
    for set in 0..SETS {
        sets[set] = sets[set] | more[set];
    }
    sets
}
