//! Working memory that one query leaves for the next, which may come from a solver with other limits.

use std::sync::{Mutex, PoisonError};

use crate::maze::grid::Grid;
use crate::search::{Limit, Meter, Reservation};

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
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(workspace);
        Ok(result)
    }

    /// A spare that has grown too large for this meter's allowance is dropped: a fresh one may still fit.
    fn take_spare<Ground>(&self, meter: &Meter) -> Option<W>
    where
        W: Workspace<Ground>,
    {
        let mut spare = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()?;
        meter.adopt(spare.reservation()).ok()?;
        Some(spare)
    }
}
