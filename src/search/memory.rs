//! One allowance of memory, shared by every job under the same limits.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Limit;
use crate::base::fork::{PerProcess, inherit};

/// What an allocator adds to each block that it hands out.
pub(crate) const ALLOCATION_BYTES: usize = 16;

/// Keeps memory only in case it is wanted again, as a cache does.
pub(crate) trait Keeper: Send + Sync {
    /// Drops what no job is using.
    fn release_idle(&self);
}

pub(crate) struct Memory {
    pub total: usize,
    free: AtomicU64,
    keepers: PerProcess<Mutex<Vec<Weak<dyn Keeper>>>>,
}

impl Memory {
    pub fn megabytes(megabytes: u64) -> Arc<Self> {
        let bytes = megabytes.saturating_mul(1 << 20);
        let total = usize::try_from(bytes).unwrap_or(usize::MAX);
        Arc::new(Self { total, free: AtomicU64::new(bytes), keepers: PerProcess::new() })
    }

    fn keepers(&self) -> MutexGuard<'_, Vec<Weak<dyn Keeper>>> {
        self.keepers.get(|parent| Mutex::new(inherit(parent))).lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now on, `keeper` is asked to give back what it can before anything is refused.
    pub fn add_keeper(&self, keeper: Weak<dyn Keeper>) {
        let mut keepers = self.keepers();
        keepers.retain(|known| known.strong_count() > 0 && !known.ptr_eq(&keeper));
        keepers.push(keeper);
    }

    fn take(&self, bytes: u64) -> bool {
        self.free.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |free| free.checked_sub(bytes)).is_ok()
    }

    #[cold]
    fn reclaim_and_take(&self, bytes: u64) -> bool {
        for keeper in self.keepers().iter().filter_map(Weak::upgrade) {
            keeper.release_idle();
        }
        self.take(bytes)
    }
}

/// A share of the allowance, given back when dropped.
pub(crate) struct Reservation {
    memory: Arc<Memory>,
    bytes: u64,
}

impl Reservation {
    pub(super) fn empty(memory: &Arc<Memory>) -> Self {
        Self { memory: Arc::clone(memory), bytes: 0 }
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), Limit> {
        let bytes = bytes as u64;
        if !self.memory.take(bytes) && !self.memory.reclaim_and_take(bytes) {
            return Err(Limit::Memory);
        }
        self.bytes += bytes;
        Ok(())
    }

    /// Charges what is held to this allowance instead. Where that has no room, nothing changes.
    pub(super) fn move_to(&mut self, memory: &Arc<Memory>) -> Result<(), Limit> {
        if !Arc::ptr_eq(&self.memory, memory) {
            let mut moved = Self::empty(memory);
            moved.grow(self.bytes as usize)?;
            *self = moved;
        }
        Ok(())
    }

    /// How many more items to make room for, so that `needed` fit; each is charged `item_bytes`.
    pub fn grow_capacity(
        &mut self,
        capacity: usize,
        needed: usize,
        item_bytes: usize,
    ) -> Result<usize, Limit> {
        // Growing by a quarter leaves little of the allowance unused when it runs out.
        let more = (needed - capacity).max(capacity / 4).max(64);
        self.grow(more.saturating_mul(item_bytes))?;
        Ok(more)
    }

    /// Makes room for `more` items that each own `extra_bytes` besides their own size.
    #[inline]
    pub fn make_room<T>(&mut self, items: &mut Vec<T>, more: usize, extra_bytes: usize) -> Result<(), Limit> {
        let capacity = items.capacity();
        let needed = items.len() + more;
        if needed > capacity {
            let growth = self.grow_capacity(capacity, needed, size_of::<T>() + extra_bytes)?;
            items.try_reserve_exact(capacity + growth - items.len()).map_err(|_| Limit::Memory)?;
        }
        Ok(())
    }

    /// A vector of `length` copies of `value`, charged to this reservation.
    pub fn filled<T: Clone>(&mut self, length: usize, value: T) -> Result<Vec<T>, Limit> {
        let mut items = Vec::new();
        self.make_room(&mut items, length, 0)?;
        items.resize(length, value);
        Ok(items)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.free.fetch_add(self.bytes, Ordering::Relaxed);
    }
}
