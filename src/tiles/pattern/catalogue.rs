//! The large tables for 5x5: a few compact patterns whose rotations and reflections make dozens of partitions for any
//! goal.

use std::sync::Arc;

use super::database::{MAX_PATTERNS, Pattern, TableSpec};
use super::layout::snake;
use super::partition::{Symmetry, read_drawing};
use super::table::Table;
use crate::base::geometry::Size;
use crate::cache::Cache;
use crate::search::{Limit, Meter};

/// A browser has too little memory for it, and is spared the code.
pub(super) const HAS_CATALOGUE: bool = cfg!(not(target_family = "wasm"));

const SIZE: Size = Size::new(5, 5);

/// The tiles are `a`, and `b` is in the region of the blank's home. Annealing over the compact patterns chose these,
/// to make many partitions wherever the blank belongs.
const DRAWINGS: [&str; 20] = [
    "aaaa. aa... ..... ..... ....b",
    "aaaa. .aa.. ..... ..... ....b",
    "b..aa ...aa ...aa ..... .....",
    "aa... aaaa. ..... ..... ....b",
    "aaa.. aa... a.... ..... ....b",
    "aaa.. a.a.. a.... ..... ....b",
    "aa... aaa.. a.... ..... ....b",
    "aaa.. .aa.. .a... ..... ....b",
    "aa... aaa.. .a... ..... ....b",
    "aaa.. .aa.. ..a.. ..... ....b",
    "aa... aaa.. ..a.. ..... ....b",
    "aa... .aa.. .aa.. ..... ....b",
    "baaa. aaa.. ..... ..... .....",
    "baa.. aaa.. a.... ..... .....",
    "baa.. aaa.. .a... ..... .....",
    "baa.. aaa.. ..a.. ..... .....",
    "aaa.. .aaa. ..... ..... ....b",
    "aaa.. a.a.. ..a.. ..... ....b",
    "a.... aaa.. a.a.. ..... ....b",
    ".aa.. .aa.. .aa.. ..... ....b",
];

pub(in crate::tiles) struct Catalogue {
    size: Size,
    tables: Vec<Arc<Table>>,
}

/// The indices of disjoint patterns that together cover every tile.
pub(super) type Partition = [usize; MAX_PATTERNS];

impl Catalogue {
    pub fn serves(size: Size) -> bool {
        HAS_CATALOGUE && size == SIZE
    }

    fn specs(size: Size, drawings: &[&str], cache: &Cache, meter: &Meter) -> Result<Vec<TableSpec>, Limit> {
        let spec = |drawing: &&str| {
            let cells = read_drawing(drawing);
            TableSpec::new(size, &cells[0], cells[1][0], cache, meter)
        };
        drawings.iter().map(spec).collect()
    }

    /// The name and size in bytes of each table.
    pub fn files(cache: &Cache, meter: &Meter) -> Result<Vec<(String, u64)>, Limit> {
        Ok(Self::specs(SIZE, &DRAWINGS, cache, meter)?.into_iter().map(TableSpec::file).collect())
    }

    /// How many of its tables would have to be built.
    pub fn missing(cache: &Cache, meter: &Meter) -> Result<usize, Limit> {
        let is_missing = |(name, _): &&(String, u64)| !cache.has(name) && cache.peek::<Table>(name).is_none();
        Ok(Self::files(cache, meter)?.iter().filter(is_missing).count())
    }

    /// Whether the allowance has room for it, with a third more for the usual tables and the building.
    pub fn fits(cache: &Cache, meter: &Meter) -> Result<bool, Limit> {
        let bytes: u64 = Self::files(cache, meter)?.iter().map(|(_, bytes)| bytes).sum();
        Ok(bytes + bytes / 3 <= meter.limits.memory.total as u64)
    }

    /// Puts each table in the cache, without needing room for all at once.
    pub fn build(cache: &Cache, meter: &Meter) -> Result<(), Limit> {
        Self::specs(SIZE, &DRAWINGS, cache, meter)?
            .iter()
            .try_for_each(|spec| spec.load(cache, meter).map(drop))
    }

    pub fn load(cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        Self::drawn(SIZE, &DRAWINGS, cache, meter)
    }

    /// The patterns must be so large that no fewer and no more than four make a partition.
    pub(super) fn drawn(size: Size, drawings: &[&str], cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let tables =
            Self::specs(size, drawings, cache, meter)?.into_iter().map(|spec| spec.load(cache, meter));
        Ok(Self { size, tables: tables.collect::<Result<_, _>>()? })
    }

    /// The patterns that are of use with the blank's home on this cell, and the partitions that they make.
    pub(super) fn partitions(&self, blank_home: usize) -> (Vec<Pattern>, Vec<Partition>) {
        let blank = snake(self.size, blank_home);
        let mut patterns = Vec::<Pattern>::new();
        for table in &self.tables {
            let region = table.layout.configurations[table.goal_configuration].region;
            for pattern in
                Symmetry::all().map(|symmetry| Pattern::new(self.size, symmetry, Arc::clone(table)))
            {
                // The table measures the distance to a goal with the blank in that region, and is not admissible for
                // any other.
                let fits = region >> pattern.table_cell[blank] & 1 == 1;
                if fits && patterns.iter().all(|known| known.tiles != pattern.tiles) {
                    patterns.push(pattern);
                }
            }
        }
        let used = exact_covers(&patterns, blank).concat();
        let if_used = |(number, pattern)| used.contains(&number).then_some(pattern);
        let patterns: Vec<Pattern> = patterns.into_iter().enumerate().filter_map(if_used).collect();
        let partitions = exact_covers(&patterns, blank);
        (patterns, partitions)
    }
}

/// Every partition of the tiles into some of the patterns (exact cover). Each pattern added must cover the first free
/// cell.
fn exact_covers(patterns: &[Pattern], blank: usize) -> Vec<Partition> {
    let mut partial = vec![(Partition::default(), 1u32 << blank)];
    for place in 0..MAX_PATTERNS {
        for (mut partition, taken) in std::mem::take(&mut partial) {
            for (number, &Pattern { tiles, .. }) in patterns.iter().enumerate() {
                if tiles & taken == 0 && tiles.trailing_zeros() == taken.trailing_ones() {
                    partition[place] = number;
                    partial.push((partition, taken | tiles));
                }
            }
        }
    }
    partial.into_iter().map(|(partition, _)| partition).collect()
}
