//! What every tuned search works with: the query, the counters that it reports, and working memory that is pooled
//! between queries.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::bit_lines::{BitMap, Stops};
use super::texture::Texture;
use crate::base::fork::{get_or_make, try_lock};
use crate::maze::grid::{CellId, Grid};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Reservation, Stats};

/// A map as bits, and its texture, each made when first needed.
#[derive(Default)]
pub(super) struct LazyBits {
    texture: OnceLock<Texture>,
    map: OnceLock<BitMap>,
    /// Only after `prepare`.
    stops: OnceLock<Stops>,
}

impl LazyBits {
    fn map(&self, grid: &Grid) -> &BitMap {
        get_or_make(&self.map, || BitMap::new(grid))
    }

    /// Follows a change to one cell.
    pub fn repair(&mut self, grid: &Grid, cell: CellId) {
        self.stops.take();
        if self.texture.get().is_some_and(|texture| !texture.outlasts(grid, cell)) {
            self.texture.take();
        }
        if let Some(map) = self.map.get_mut() {
            map.repair(grid, cell);
        }
    }

    pub fn prepare(&self, grid: &Grid) {
        get_or_make(&self.stops, || Stops::new(self.map(grid)));
    }
}

pub(super) struct Query<'a> {
    pub grid: &'a Grid,
    pub start: CellId,
    pub goal: CellId,
    pub rule: Diagonals,
    pub lazy_bits: &'a LazyBits,
}

impl Query<'_> {
    pub fn start(&self) -> (usize, usize) {
        self.grid.locate(self.start)
    }

    pub fn goal(&self) -> (usize, usize) {
        self.grid.locate(self.goal)
    }

    pub fn texture(&self) -> Texture {
        *get_or_make(&self.lazy_bits.texture, || Texture::of(self.grid))
    }

    pub fn bits(&self) -> &BitMap {
        self.lazy_bits.map(self.grid)
    }

    pub fn stops(&self) -> Option<&Stops> {
        self.lazy_bits.stops.get()
    }
}

/// A search's node counts and proved lower bound, which are reported even if it is stopped.
pub(super) struct Counters<'a> {
    pub meter: &'a Meter,
    pub stats: Stats,
    pub lower_bound: f64,
}

impl<'a> Counters<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, stats: Stats::default(), lower_bound: 0.0 }
    }
}

/// The moves and their cost, or `None` if there is no path.
pub(super) type FoundPath = Option<(Vec<Move>, f64)>;

/// The working memory of one search on a map, or on what was prepared from one.
pub(super) trait Workspace<Source = Grid>: Sized {
    fn new(source: &Source, meter: &Meter) -> Result<Self, Limit>;

    /// The reservation that its memory is charged to.
    fn reservation(&mut self) -> &mut Reservation;
}

/// Workspaces that one query leaves for the next, which may come from a solver with other limits.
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

    /// Runs `search` in a workspace that is charged to `meter`. A workspace whose search met a limit is in an
    /// inconsistent state, so it is not returned to the pool.
    pub fn with<Source, R>(
        &self,
        source: &Source,
        meter: &Meter,
        search: impl FnOnce(&mut W) -> Result<R, Limit>,
    ) -> Result<R, Limit>
    where
        W: Workspace<Source>,
    {
        let mut workspace = match self.take_spare(meter) {
            Some(spare) => spare,
            None => W::new(source, meter)?,
        };
        let result = search(&mut workspace)?;
        if let Some(mut spares) = self.lock() {
            spares.push(workspace);
        }
        Ok(result)
    }

    /// It gives up in the end, since in a forked process the holder may be gone. A query can do without a spare.
    fn lock(&self) -> Option<MutexGuard<'_, Vec<W>>> {
        /// The lock is held only for a push or a pop, so this many tries almost never fail.
        const MAX_TRIES: usize = 100;
        for _ in 0..MAX_TRIES {
            if let Some(spares) = try_lock(&self.0) {
                return Some(spares);
            }
            std::thread::yield_now();
        }
        None
    }

    /// Takes a workspace from the pool. One that has outgrown this meter's memory limit is dropped, since a fresh one
    /// may still fit.
    fn take_spare<Source>(&self, meter: &Meter) -> Option<W>
    where
        W: Workspace<Source>,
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
