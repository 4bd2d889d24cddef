//! Working memory that one query leaves for the next, which may come from a solver with other limits.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::fork::try_lock;
use crate::maze::grid::Grid;
use crate::search::{Limit, Meter, Reservation};

/// The lock is held only for a push or a pop, so this many tries almost never fail.
const MAX_TRIES: usize = 100;

/// The working memory of one search on a map, or on what was prepared from one.
pub(super) trait Workspace<Ground = Grid>: Sized {
    fn new(ground: &Ground, meter: &Meter) -> Result<Self, Limit>;

    /// What it is charged to, and grows within.
    fn reservation(&mut self) -> &mut Reservation;
}

pub(super) struct Pool<W>(Mutex<Vec<W>>);

impl<W> Default for Pool<W> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<W> Pool<W> {
    pub fn spares(&mut self) -> impl Iterator<Item = &mut W> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).iter_mut()
    }

    /// Runs `search` in a workspace that is charged to `meter`. One that meets a limit is left in disorder,
    /// and so is not kept.
    pub fn with<Ground, R>(
        &self,
        ground: &Ground,
        meter: &Meter,
        search: impl FnOnce(&mut W) -> Result<R, Limit>,
    ) -> Result<R, Limit>
    where
        W: Workspace<Ground>,
    {
        let mut workspace = match self.take_spare(meter) {
            Some(spare) => spare,
            None => W::new(ground, meter)?,
        };
        let result = search(&mut workspace)?;
        if let Some(mut spares) = self.lock() {
            spares.push(workspace);
        }
        Ok(result)
    }

    /// It gives up in the end, since in a forked process the holder may be gone. A query can do without a spare.
    fn lock(&self) -> Option<MutexGuard<'_, Vec<W>>> {
        for _ in 0..MAX_TRIES {
            if let Some(spares) = try_lock(&self.0) {
                return Some(spares);
            }
            std::thread::yield_now();
        }
        None
    }

    /// A spare that has grown too large for this meter's allowance is dropped: a fresh one may still fit.
    fn take_spare<Ground>(&self, meter: &Meter) -> Option<W>
    where
        W: Workspace<Ground>,
    {
        let mut spare = self.lock()?.pop()?;
        meter.adopt(spare.reservation()).ok()?;
        Some(spare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Limits;

    impl Workspace<()> for Reservation {
        fn new(_: &(), meter: &Meter) -> Result<Self, Limit> {
            Ok(meter.reservation())
        }

        fn reservation(&mut self) -> &mut Reservation {
            self
        }
    }

    #[test]
    fn a_query_is_answered_although_the_lock_is_never_released() {
        let pool = Pool::<Reservation>::default();
        let _held = pool.0.lock().unwrap();
        assert_eq!(pool.with(&(), &Meter::start(&Limits::new()), |_| Ok(7)), Ok(7));
    }
}
