//! A set of codes, by open addressing.

use super::code::Bits;
use crate::base::cpu::prefetch;
use crate::search::{Limit, Meter, Reservation};

/// Up to this many bytes of codes, a set is kept sparse, for speed. A larger one is denser, for memory.
const SMALL_SET_BYTES: usize = 1 << 17;
const SPARSE_EIGHTHS: usize = 1;
const DENSE_EIGHTHS: usize = 6;

pub(super) struct Seen<const CODE: usize> {
    slots: Vec<Bits<CODE>>,
    /// How far a hash is shifted down to make a slot's number.
    shift: u32,
    /// How many more codes it takes before probes get long.
    pub room: usize,
    memory: Reservation,
}

impl<const CODE: usize> Seen<CODE> {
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
    fn home(&self, code: Bits<CODE>) -> usize {
        (code.scrambled() >> self.shift) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, code: Bits<CODE>) {
        prefetch(&self.slots, self.home(code));
    }

    /// Adds the codes of up to 64 items, and marks the new ones with a bit each.
    #[inline(always)]
    pub fn mark_new<T>(&mut self, items: &[T], code_of: impl Fn(&T) -> Bits<CODE>) -> u64 {
        // Held in locals, these stay in registers.
        let (slots, shift) = (&mut self.slots[..], self.shift);
        let mut marks = 0;
        for (place, item) in items.iter().enumerate() {
            marks |= u64::from(insert(slots, shift, code_of(item))) << place;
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

/// Whether the code is new. Found and empty end the probe alike, without a branch.
#[inline(always)]
fn insert<const CODE: usize>(slots: &mut [Bits<CODE>], shift: u32, code: Bits<CODE>) -> bool {
    let mask = slots.len() - 1;
    let mut slot = (code.scrambled() >> shift) as usize;
    loop {
        let held = slots[slot & mask];
        if !is_other(held, code) {
            slots[slot & mask] = code;
            return held.is_empty();
        }
        slot += 1;
    }
}

/// Whether `held` is neither empty nor `code`, as one comparison, which the compiler cannot split in two.
#[inline(always)]
fn is_other<const CODE: usize>(held: Bits<CODE>, code: Bits<CODE>) -> bool {
    let any = |bits: Bits<CODE>| bits.0.iter().fold(0, |any, word| any | word);
    std::hint::black_box(any(held).min(any(held ^ code))) != 0
}
