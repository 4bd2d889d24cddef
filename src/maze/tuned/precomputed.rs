//! What the tuned solver keeps with a map, each part made when first needed.

use std::sync::OnceLock;

use super::corridors::Corridors;
use super::flood::{Backward, TwoWaves};
use super::frontier::Frontier;
use super::pool::Pool;
use super::prepared::{MAX_IN_CORE, Prepared};
use super::query::LazyBits;
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::search::{Limit, Meter};

#[derive(Default)]
pub(in crate::maze) struct Precomputed {
    pub(super) bits: LazyBits,
    pub(super) spare_corridors: Pool<Corridors>,
    pub(super) spare_frontiers: Pool<Frontier>,
    pub(super) spare_waves: Pool<TwoWaves>,
    pub(super) spare_trees: Pool<Backward>,
    /// For each rule, and for the land alone.
    prepared: [OnceLock<Prepared>; 4],
}

impl Precomputed {
    /// Marks where scans stop, which takes no longer than reading the map did.
    pub fn mark_stops(&self, grid: &Grid) {
        if !grid.has_terrain() {
            self.bits.prepare(grid.dry());
        }
    }

    pub fn prepare(&self, grid: &Grid, rule: Diagonals, meter: &Meter) -> Result<(), Limit> {
        self.mark_stops(grid);
        if self.prepared(rule).is_none() {
            let prepared = Prepared::new(grid.dry(), rule, MAX_IN_CORE, meter)?;
            self.prepared[rule as usize].get_or_init(|| prepared);
        }
        Ok(())
    }

    pub(super) fn prepared(&self, rule: Diagonals) -> Option<&Prepared> {
        self.prepared[rule as usize].get()
    }

    /// Follows a change to one cell. What every query needs is repaired, and what was prepared is dropped.
    pub fn repair(&mut self, grid: &Grid, cell: CellId) {
        let is_open = grid.dry().cost(cell) != WALL;
        self.bits.repair(grid.dry(), cell);
        self.spare_corridors.spares().for_each(|corridors| corridors.set_open(cell, is_open));
        self.prepared = Default::default();
    }
}
