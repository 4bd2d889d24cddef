//! A large array of words that is read at random, on huge pages where the system has them.

use std::ops::{Deref, DerefMut};

use crate::search::{Limit, Meter, Reservation};

pub(crate) struct Words {
    storage: Storage,
    _memory: Reservation,
}

enum Storage {
    Heap(Vec<u64>),
    /// A mapping, and how many of its bytes are in use.
    #[cfg(target_os = "linux")]
    HugePages(memmap2::MmapMut, usize),
}

impl Words {
    pub fn zeroed(length: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        #[cfg(target_os = "linux")]
        if length >= 1 << 17 {
            const HUGE_PAGE: usize = 2 << 20;
            let bytes = length.checked_mul(8).ok_or(Limit::Memory)?;
            // What is left after the last whole huge page goes on small ones, so that little memory is wasted.
            let on_huge_pages = (bytes - bytes % HUGE_PAGE).max(HUGE_PAGE);
            memory.grow(bytes.max(on_huge_pages))?;
            // The system aligns only a mapping of whole huge pages.
            let pages =
                memmap2::MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).map_err(|_| Limit::Memory)?;
            // Without huge pages the table is only slower.
            let _ = pages.advise_range(memmap2::Advice::HugePage, 0, on_huge_pages);
            return Ok(Self { storage: Storage::HugePages(pages, bytes), _memory: memory });
        }
        Ok(Self { storage: Storage::Heap(memory.filled(length, 0)?), _memory: memory })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match &self.storage {
            Storage::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Storage::HugePages(pages, used) => bytemuck::cast_slice(&pages[..*used]),
        }
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match &mut self.storage {
            Storage::Heap(words) => words,
            #[cfg(target_os = "linux")]
            Storage::HugePages(pages, used) => bytemuck::cast_slice_mut(&mut pages[..*used]),
        }
    }
}
