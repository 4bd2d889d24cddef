//! Gives each bit some sets, and finds the union over all the set bits of a value, a byte at a time.

use super::code::Bits;

pub(super) struct Unions<const SETS: usize, const WORDS: usize> {
    by_byte: Vec<[Bits<WORDS>; SETS]>,
}

impl<const SETS: usize, const WORDS: usize> Unions<SETS, WORDS> {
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
