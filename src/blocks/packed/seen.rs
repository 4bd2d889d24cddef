//! A set of codes, by open addressing.

use super::code::Bits;
use crate::cpu::prefetch;
use crate::search::{Limit, Meter, Reservation};

pub(super) struct Seen<const CODE: usize> {
    slots: Vec<Bits<CODE>>,
    shift: u32,
    /// How many more codes it takes before probes get long.
    pub room: usize,
    _memory: Reservation,
}

impl<const CODE: usize> Seen<CODE> {
    /// An empty set with room for at least `count` codes.
    pub fn new(count: usize, meter: &Meter) -> Result<Self, Limit> {
        // A small set is kept sparse, for speed; a large one denser, for memory.
        let eighths_full = if count * size_of::<Bits<CODE>>() < 1 << 17 { 1 } else { 6 };
        let (length, mut memory) = ((count * 8 / eighths_full).next_power_of_two(), meter.reservation());
        Ok(Self {
            slots: memory.filled(length, Bits::EMPTY)?,
            shift: u64::BITS - length.ilog2(),
            room: length / 8 * eighths_full,
            _memory: memory,
        })
    }

    #[inline(always)]
    fn home(&self, code: Bits<CODE>) -> usize {
        (code.scrambled() >> self.shift) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, code: Bits<CODE>) {
        prefetch(&self.slots, self.home(code));
    }

    /// Whether the code is new. There must be room. Found and empty end the probe alike, without a branch.
    #[inline(always)]
    pub fn insert(&mut self, code: Bits<CODE>) -> bool {
        let (mask, mut slot) = (self.slots.len() - 1, self.home(code));
        loop {
            let held = self.slots[slot & mask];
            if !is_other(held, code) {
                self.slots[slot & mask] = code;
                self.room -= usize::from(held.is_empty());
                return held.is_empty();
            }
            slot += 1;
        }
    }
}

/// Whether `held` is neither empty nor `code`, as one comparison, which the compiler cannot split in two.
#[inline(always)]
fn is_other<const CODE: usize>(held: Bits<CODE>, code: Bits<CODE>) -> bool {
    let any = |bits: Bits<CODE>| bits.0.iter().fold(0, |any, word| any | word);
    std::hint::black_box(any(held).min(any(held ^ code))) != 0
}
