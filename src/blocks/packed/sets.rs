//! Sets of codes: an exact hash set with open addressing, and a Bloom filter.

use super::code::Bits;
use crate::base::cpu::prefetch;
use crate::search::{Limit, Meter, Reservation};

/// Up to this many bytes of codes, a set is kept sparse, for speed. A larger one is denser, for memory.
const SMALL_SET_BYTES: usize = 1 << 17;
const SPARSE_EIGHTHS: usize = 1;
const DENSE_EIGHTHS: usize = 6;

pub(super) struct CodeSet<const CODE: usize> {
    slots: Vec<Bits<CODE>>,
    /// How far a hash is shifted down to make a slot's number.
    shift: u32,
    /// How many more codes it takes before probes get long.
    pub room: usize,
    memory: Reservation,
}

impl<const CODE: usize> CodeSet<CODE> {
    pub fn new(meter: &Meter) -> Self {
        Self { slots: Vec::new(), shift: 0, room: 0, memory: meter.reservation() }
    }

    /// Empties the set and makes room for at least `count` codes.
    pub fn reset(&mut self, count: usize) -> Result<(), Limit> {
        let is_small = count * size_of::<Bits<CODE>>() < SMALL_SET_BYTES;
        let eighths_full = if is_small { SPARSE_EIGHTHS } else { DENSE_EIGHTHS };
        let length = (count * 8 / eighths_full).next_power_of_two();
        self.slots.clear();
        self.memory.make_room(&mut self.slots, length, 0)?;
        self.slots.resize(length, Bits::EMPTY);
        self.shift = u64::BITS - length.ilog2();
        self.room = length / 8 * eighths_full;
        Ok(())
    }

    #[inline(always)]
    fn first_slot(&self, code: Bits<CODE>) -> usize {
        (code.hashed() >> self.shift) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, code: Bits<CODE>) {
        prefetch(&self.slots, self.first_slot(code));
    }

    /// Inserts the codes of up to 64 items. Returns a mask of those that were new.
    #[inline(always)]
    pub fn mark_new<T>(&mut self, items: &[T], code_of: impl Fn(&T) -> Bits<CODE>) -> u64 {
        // Held in locals, these stay in registers.
        let (slots, shift) = (&mut self.slots[..], self.shift);
        let mut marks = 0;
        for (index, item) in items.iter().enumerate() {
            marks |= u64::from(insert(slots, shift, code_of(item))) << index;
        }
        self.room -= marks.count_ones() as usize;
        marks
    }

    /// Whether the code is new. There must be room.
    #[inline(always)]
    pub fn insert(&mut self, code: Bits<CODE>) -> bool {
        self.mark_new(&[code], |&code| code) != 0
    }
}

/// Inserts a code and returns whether it was new. A match and an empty slot end the probe in the same way, which
/// saves a branch.
#[inline(always)]
fn insert<const CODE: usize>(slots: &mut [Bits<CODE>], shift: u32, code: Bits<CODE>) -> bool {
    let mask = slots.len() - 1;
    let mut slot = (code.hashed() >> shift) as usize;
    loop {
        let held = slots[slot & mask];
        if !is_other(held, code) {
            slots[slot & mask] = code;
            return held.is_empty();
        }
        slot += 1;
    }
}

/// Whether `held` is neither empty nor `code`. It is one comparison, hidden from the compiler so that it does not
/// become two branches.
#[inline(always)]
fn is_other<const CODE: usize>(held: Bits<CODE>, code: Bits<CODE>) -> bool {
    let any = |bits: Bits<CODE>| bits.0.iter().fold(0, |any, word| any | word);
    std::hint::black_box(any(held).min(any(held ^ code))) != 0
}

/// An approximate set of codes, in about a byte each. It has false positives, but no false negatives.
#[derive(Default)]
pub(super) struct BloomFilter {
    words: Vec<u64>,
    /// How many bits each code sets.
    hash_count: u32,
}

impl BloomFilter {
    /// A filter of `codes` whose false-positive rate is about one in `odds`.
    pub fn new<const CODE: usize>(
        codes: impl ExactSizeIterator<Item = Bits<CODE>>,
        odds: u64,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        // With 1.5 bits per code and hash, half the bits end up set, so each hash halves the false-positive rate.
        let hash_count = odds.next_power_of_two().ilog2();
        let length = (codes.len() * hash_count as usize * 3 / 2).div_ceil(64) + 1;
        memory.grow(size_of::<Self>() + length * size_of::<u64>())?;
        let mut filter = Self { words: vec![0; length], hash_count };
        for code in codes {
            for bit in filter.bits_of(code) {
                filter.words[bit / 64] |= 1 << (bit % 64);
            }
        }
        Ok(filter)
    }

    pub fn may_contain<const CODE: usize>(&self, code: Bits<CODE>) -> bool {
        self.bits_of(code).all(|bit| self.words[bit / 64] >> (bit % 64) & 1 == 1)
    }

    /// The bits of a code, by double hashing.
    #[inline(always)]
    fn bits_of<const CODE: usize>(&self, code: Bits<CODE>) -> impl Iterator<Item = usize> + use<CODE> {
        let first = code.hashed();
        let step = Bits([first]).hashed();
        let bits = 64 * self.words.len() as u128;
        let hashes =
            (0..self.hash_count).map(move |index| first.wrapping_add(step.wrapping_mul(index.into())));
        hashes.map(move |hash| ((u128::from(hash) * bits) >> 64) as usize)
    }
}
