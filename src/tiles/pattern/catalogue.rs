//! The large tables for 5x5: a few compact patterns whose rotations and reflections make dozens of partitions for any
//! goal. For a very long proof it is widened with further tables, made for that goal.

use std::sync::Arc;

use super::covers::{Partition, connected_partitions, exact_covers};
use super::database::{Database, SearchTables, TableSpec};
use super::exact::KnownSteps;
use super::layout::snake;
use super::partition::{Plan, Symmetry, read_drawing};
use super::placing::{MAX_PARTITIONS, MAX_PATTERNS, Orientation, Pattern};
use super::table::Table;
use crate::base::bits::members;
use crate::base::geometry::Size;
use crate::cache::Cache;
use crate::search::{Limit, Meter};
use crate::tiles::Board;

/// A browser has too little memory for it, and is spared the code.
const HAS_CATALOGUE: bool = cfg!(not(target_family = "wasm"));

/// Enough for most of the partitions into connected sets. More tables would add only straggling patterns.
const MAX_EXTRA_TABLES: usize = 60;
/// What a widened catalogue leaves free of the memory, besides the usual tables: room for building and sampling.
const SPARE_BYTES: u64 = 600 << 20;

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
    specs: Vec<TableSpec>,
    /// How many of the last tables widen it. Most of those are read only once, so they are not saved.
    extras: usize,
}

/// Some partitions, as a checkpoint names them: each pattern is a mask of its tiles' homes on the tables' board.
pub(in crate::tiles) type TileSets = [[u32; MAX_PATTERNS]; MAX_PARTITIONS];

impl Catalogue {
    pub fn serves(size: Size) -> bool {
        HAS_CATALOGUE && size == SIZE
    }

    /// It loads no table yet.
    pub fn new(cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        Self::drawn(SIZE, &DRAWINGS, cache, meter)
    }

    /// The patterns must be so large that no fewer and no more than four make a partition.
    pub(super) fn drawn(size: Size, drawings: &[&str], cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let spec = |drawing: &&str| {
            let cells = read_drawing(drawing);
            TableSpec::new(size, &cells[0], cells[1][0], cache, meter)
        };
        Ok(Self { size, specs: drawings.iter().map(spec).collect::<Result<_, _>>()?, extras: 0 })
    }

    /// The name and size in bytes of each table.
    pub fn files(&self) -> impl Iterator<Item = (String, u64)> {
        self.specs.iter().map(TableSpec::file)
    }

    /// How many of its tables would have to be built.
    pub fn missing(&self, cache: &Cache) -> usize {
        self.files().filter(|(name, _)| !cache.has(name) && cache.peek::<Table>(name).is_none()).count()
    }

    /// Whether the allowance has room for it, with a third more for the usual tables and the building.
    pub fn fits(&self, meter: &Meter) -> bool {
        let bytes: u64 = self.files().map(|(_, bytes)| bytes).sum();
        bytes + bytes / 3 <= meter.limits.memory.total as u64
    }

    /// Adds up to `wanted` tables, as far as the memory allows: those of the most compact partitions for this goal.
    pub fn widen(&mut self, goal: &Board, wanted: usize, cache: &Cache, meter: &Meter) -> Result<(), Limit> {
        let bytes: u64 = self.files().map(|(_, bytes)| bytes).sum();
        let spare = (meter.limits.memory.total as u64).saturating_sub(bytes + SPARE_BYTES);
        let room = (spare * self.specs.len() as u64 / bytes) as usize;
        let allowed = wanted.min(room).min(MAX_EXTRA_TABLES);
        let blank = snake(self.size, Plan::new(goal.size(), goal.blank()).blank);
        let mut served = self.orientations(blank);
        for tiles in connected_partitions(self.size, blank).into_iter().flatten() {
            if self.extras == allowed {
                break;
            } else if served.iter().all(|(orientation, _)| orientation.tiles != tiles) {
                self.add(tiles, blank, cache, meter)?;
                served = self.orientations(blank);
            }
        }
        Ok(())
    }

    pub(super) fn is_wide(&self) -> bool {
        self.extras > 0
    }

    /// Adds the table for a set of tiles. Of its images under the symmetries, it is always the same one.
    fn add(&mut self, tiles: u32, blank: usize, cache: &Cache, meter: &Meter) -> Result<(), Limit> {
        let size = self.size;
        let image = |symmetry: Symmetry| {
            let moved = |cell: usize| symmetry.apply(size, snake(size, cell));
            let cells = Vec::from_iter(members(tiles).map(|cell| moved(cell as usize)));
            TableSpec::new(size, &cells, moved(blank), cache, meter)
        };
        let images: Vec<TableSpec> = Symmetry::all().map(image).collect::<Result<_, _>>()?;
        self.specs.extend(images.into_iter().min_by_key(|spec| (spec.home, spec.region())));
        self.extras += 1;
        Ok(())
    }

    /// Puts each table in the cache, without needing room for all at once.
    pub fn build(&self, cache: &Cache, meter: &Meter) -> Result<(), Limit> {
        self.specs.iter().try_for_each(|spec| spec.load(cache, meter).map(drop))
    }

    /// Each set of tiles that some table serves, with the blank's home on this cell of the snake, and that table's
    /// index.
    fn orientations(&self, blank: usize) -> Vec<(Orientation, usize)> {
        let mut found = Vec::<(Orientation, _)>::new();
        for (index, spec) in self.specs.iter().enumerate() {
            for orientation in
                Symmetry::all().map(|symmetry| Orientation::new(self.size, symmetry, spec.home))
            {
                // The table measures the distance to a goal with the blank in that region, and is not admissible for
                // any other.
                let fits = spec.region() >> orientation.table_cell[blank] & 1 == 1;
                if fits && found.iter().all(|(known, _)| known.tiles != orientation.tiles) {
                    found.push((orientation, index));
                }
            }
        }
        found
    }

    /// The patterns that are of use for a plan's goal, and the partitions that they make.
    pub(super) fn partitions(
        &self,
        plan: Plan,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<(Vec<Pattern>, Vec<Partition>), Limit> {
        let blank = snake(self.size, plan.blank);
        let orientations = self.orientations(blank);
        let tile_sets = Vec::from_iter(orientations.iter().map(|(orientation, _)| orientation.tiles));
        let mut patterns = Vec::new();
        let used = exact_covers(&tile_sets, blank).concat();
        let unsaved = Cache::in_memory();
        for (number, (orientation, index)) in orientations.into_iter().enumerate() {
            if used.contains(&number) {
                let spec = &self.specs[index];
                let is_saved = index < self.specs.len() - self.extras || cache.has(&spec.file().0);
                patterns.push(Pattern::new(
                    orientation,
                    spec.load(if is_saved { cache } else { &unsaved }, meter)?,
                ));
            }
        }
        let tile_sets = Vec::from_iter(patterns.iter().map(|pattern| pattern.tiles));
        Ok((patterns, exact_covers(&tile_sets, blank)))
    }

    /// The database of some partitions, for which only their own tables are loaded. `None` unless each is a partition
    /// of this goal's tiles into sets of the catalogue's sizes.
    pub fn database(
        &mut self,
        tile_sets: &TileSets,
        goal: &Board,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Option<Arc<Database>>, Limit> {
        let plan = Plan::new(goal.size(), goal.blank());
        let blank = snake(self.size, plan.blank);
        let every_tile = (1u32 << self.size.cells()) - 1 - (1 << blank);
        let has_size =
            |tiles: &u32| self.specs.iter().any(|spec| spec.home.count_ones() == tiles.count_ones());
        let is_partition = |sets: &[u32; MAX_PATTERNS]| {
            let union = sets.iter().try_fold(0, |union, tiles| (union & tiles == 0).then_some(union | tiles));
            union == Some(every_tile) && sets.iter().all(has_size)
        };
        if !tile_sets.iter().all(is_partition) {
            return Ok(None);
        }
        let mut served = self.orientations(blank);
        let mut partitions = Vec::new();
        for sets in tile_sets {
            let mut patterns = Vec::new();
            for &tiles in sets {
                if served.iter().all(|(orientation, _)| orientation.tiles != tiles) {
                    self.add(tiles, blank, cache, meter)?;
                    served = self.orientations(blank);
                }
                let found = served.iter().find(|(orientation, _)| orientation.tiles == tiles);
                let &(orientation, index) = found.expect("its table was just added");
                patterns.push(Pattern::new(orientation, self.specs[index].load(cache, meter)?));
            }
            partitions.push(patterns);
        }
        let search_tables = Some(SearchTables::new(&partitions, plan, cache, meter)?);
        let name = "pattern-database:6-6-6-6".to_owned();
        let known_steps = KnownSteps::default();
        Ok(Some(Arc::new(Database {
            cells: self.size.cells(),
            partitions,
            search_tables,
            known_steps,
            name,
        })))
    }
}
