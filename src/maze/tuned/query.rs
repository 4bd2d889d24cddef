//! One question about a map, as the tuned searches see it.

use std::sync::OnceLock;

use super::bit_lines::{BitMap, Stops};
use crate::base::fork::get_or_make;
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid};

/// A map as bits, each part made when first needed.
#[derive(Default)]
pub(super) struct LazyBits {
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

    pub fn bits(&self) -> &BitMap {
        self.lazy_bits.map(self.grid)
    }

    pub fn stops(&self) -> Option<&Stops> {
        self.lazy_bits.stops.get()
    }
}
