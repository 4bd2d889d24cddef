//! The tables for one shape and goal, and the boards that they are asked about.

use std::sync::Arc;

use super::build::build;
use super::layout::{Layout, snake};
use super::order::SORTED;
use super::partition::{MAX_CELLS, PartitionCells, Plan, Symmetry, Tier};
use super::pruner::Pruner;
use super::table::{Placement, Table, VALUE_SHIFT};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::base::geometry::Size;
use crate::cache::Cache;
use crate::search::{Limit, Meter};
use crate::solver::Settings;
use crate::tiles::options::{Tables, chosen_tables};

/// The 24 tiles of the largest board make four patterns of six.
pub(super) const MAX_PATTERNS: usize = 4;
/// The number of partitions that are selected for one board. More would prune too little to pay for their look-ups.
pub(super) const SELECTED_PARTITIONS: usize = 3;
const _: () =
    assert!(SELECTED_PARTITIONS > 2, "an iteration treats two partitions as one and its mirror image");

/// A set of tiles, with a table that applies to them under some symmetry of the board. Cells are in snake order.
#[derive(Clone)]
pub(super) struct Pattern {
    /// A mask of its tiles' homes, before the symmetry is applied.
    pub tiles: u32,
    /// The table's cell for each cell of the board, and the inverse.
    pub table_cell: [u8; 32],
    board_cell: [u8; 32],
    pub table: Arc<Table>,
}

/// One partition of the tiles into patterns, with their tables.
pub(super) type PartitionTables = Vec<Pattern>;

/// A board as the tables see it: the home of the tile on each cell, in snake order.
#[derive(Clone, Copy)]
pub(super) struct SnakeBoard {
    pub homes: [u8; MAX_CELLS],
    pub blank: u32,
}

pub(in crate::tiles) struct Database {
    pub(super) cells: usize,
    /// The estimate is the greatest of the partitions' sums. If there are exactly two, the first uses no symmetry and
    /// the second uses the same one for all its patterns.
    pub(super) partitions: Vec<PartitionTables>,
    pub(super) pruner: Option<Arc<Pruner>>,
    /// What results call it: `pattern-database:7-6-2`.
    pub name: String,
}

/// What one pattern's table is called and made from.
pub(super) struct TableSpec {
    name: String,
    layout: Arc<Layout>,
    home: u32,
    goal: usize,
    words: usize,
}

impl TableSpec {
    /// For the tiles whose homes are `cells`, with the blank's at `blank`.
    pub fn new(
        size: Size,
        cells: &[usize],
        blank: usize,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let tiles = cells.len();
        let layout =
            cache.share(&format!("layout-{size}-{tiles}"), meter, || Layout::new(size, tiles, meter))?;
        let home = cells.iter().map(|&cell| 1 << snake(size, cell)).sum();
        let goal = layout.configuration(home, snake(size, blank) as u32);
        let name = format!("tiles-{size}-{tiles}-{home:x}-{:x}", layout.configurations[goal].region);
        let words = layout.configurations.len() * layout.row_words();
        Ok(Self { name, layout, home, goal, words })
    }

    /// The table's name, and its size in bytes.
    pub fn file(self) -> (String, u64) {
        (self.name, self.words as u64 * 8)
    }

    pub fn load(&self, cache: &Cache, meter: &Meter) -> Result<Arc<Table>, Limit> {
        let &Self { ref name, ref layout, home, goal, words } = self;
        cache.share(name, meter, || {
            let bits =
                cache.load_or_build(name, words, meter, |bits| build(layout, home, goal, bits, meter))?;
            Ok(Table { layout: Arc::clone(layout), home, goal_configuration: goal, bits })
        })
    }
}

impl Pattern {
    pub fn new(size: Size, symmetry: Symmetry, table: Arc<Table>) -> Self {
        let mut table_cell = [0; 32];
        let mut board_cell = [0; 32];
        for cell in 0..size.cells() {
            let (before, after) = (snake(size, cell), snake(size, symmetry.apply(size, cell)));
            table_cell[before] = after as u8;
            board_cell[after] = before as u8;
        }
        let tiles = members(table.home).map(|cell| 1 << board_cell[cell as usize]).sum();
        Self { tiles, table_cell, board_cell, table }
    }

    /// Where its tiles stand, and the blank's cell, as its table sees them.
    #[inline(always)]
    pub fn place(&self, board: &SnakeBoard, cells: usize) -> (Placement, u32) {
        let Self { tiles, table_cell, board_cell, table } = self;
        let occupied =
            (0..cells).fold(0, |set, cell| set | (tiles >> board.homes[cell] & 1) << table_cell[cell]);
        let home_on =
            |cell: u32| table_cell[usize::from(board.homes[usize::from(board_cell[cell as usize])])];
        // A pattern's tiles are numbered in the order of their homes.
        let number = |cell: u32| (table.home & ((1 << home_on(cell)) - 1)).count_ones();
        let order =
            members(occupied).zip(0..).fold(0, |order, (cell, place)| order | number(cell) << (3 * place));
        let unused_places = SORTED & u32::MAX << (3 * table.layout.tiles);
        (Placement { occupied, order: order | unused_places }, table_cell[board.blank as usize].into())
    }

    /// Its placement on a solvable board, with the table's value in it.
    pub fn placement_with_value(&self, board: &SnakeBoard, cells: usize) -> Placement {
        let (placement, blank) = self.place(board, cells);
        let value = accelerated(
            #[inline(always)]
            || self.table.reader().distance(placement, blank),
        );
        Placement { order: placement.order | value << VALUE_SHIFT, ..placement }
    }
}

fn load_partition(
    plan: Plan,
    (symmetry, patterns): &PartitionCells,
    cache: &Cache,
    meter: &Meter,
) -> Result<PartitionTables, Limit> {
    let load = |cells: &Vec<usize>| {
        let table = TableSpec::new(plan.size, cells, plan.blank, cache, meter)?.load(cache, meter)?;
        Ok(Pattern::new(plan.size, *symmetry, table))
    };
    patterns.iter().map(load).collect()
}

impl Database {
    fn key(plan: Plan, settings: &Settings) -> String {
        format!("database-{}-{}-{:?}", plan.size, plan.blank, chosen_tables(settings))
    }

    /// The solver's database, if it is in memory already.
    pub fn ready(plan: Plan, settings: &Settings) -> Option<Arc<Self>> {
        settings.cache.peek(&Self::key(plan, settings))
    }

    /// The tables that the solver asks for, or else the best that are on disk or quick to build.
    pub fn for_solving(plan: Plan, settings: &Settings, meter: &Meter) -> Result<Arc<Self>, Limit> {
        let cache = &settings.cache;
        cache.share(&Self::key(plan, settings), meter, || {
            let tiers = match chosen_tables(settings) {
                Some(Tables::Large) => vec![Tier::Large],
                None if Self::is_stored(plan.with_tier(Tier::Large), cache, meter) => {
                    vec![Tier::Large, plan.tier, Tier::Small]
                }
                _ => vec![plan.tier, Tier::Small],
            };
            for tier in tiers {
                match Self::new(plan.with_tier(tier), true, cache, meter) {
                    // Where memory is short, smaller tables still give the optimum.
                    Err(Limit::Memory) => {}
                    result => return result,
                }
            }
            Err(Limit::Memory)
        })
    }

    fn is_stored(plan: Plan, cache: &Cache, meter: &Meter) -> bool {
        cache.folder().is_some()
            && Self::files(plan, cache, meter)
                .is_ok_and(|files| files.iter().all(|(name, _)| cache.has(name)))
    }

    /// The tables behind the textbook heuristic: the same everywhere, and additive even on a small board.
    pub fn for_estimating(plan: Plan, cache: &Cache, meter: &Meter) -> Result<Arc<Self>, Limit> {
        let name = format!("estimator-{}-{}", plan.size, plan.blank);
        cache.share(&name, meter, || Self::new(plan.with_tier(Tier::Small), false, cache, meter))
    }

    /// The name and size in bytes of each of a plan's tables.
    pub fn files(plan: Plan, cache: &Cache, meter: &Meter) -> Result<Vec<(String, u64)>, Limit> {
        let patterns = plan.partitions(true).into_iter().flat_map(|(_, patterns)| patterns);
        patterns
            .map(|cells| TableSpec::new(plan.size, &cells, plan.blank, cache, meter).map(TableSpec::file))
            .collect()
    }

    /// With `whole`, a small board gets its exact table.
    fn new(plan: Plan, whole: bool, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let [first, second] = plan.partitions(whole);
        let partitions =
            vec![load_partition(plan, &first, cache, meter)?, load_partition(plan, &second, cache, meter)?];
        let needs_search = whole && !plan.is_exact();
        let pruner = if needs_search { Some(Self::load_pruner(plan, cache, meter)?) } else { None };
        let (_, patterns) = &first;
        let sizes: Vec<String> = patterns.iter().map(|cells| cells.len().to_string()).collect();
        let name = format!("pattern-database:{}", sizes.join("-"));
        Ok(Self { cells: plan.size.cells(), partitions, pruner, name })
    }

    pub(super) fn load_pruner(plan: Plan, cache: &Cache, meter: &Meter) -> Result<Arc<Pruner>, Limit> {
        let size = plan.size;
        // Longer duplicates prune a little more, and are worth finding only for the longer searches.
        let longest = match (size.cells(), plan.tier) {
            (17.., _) => 14,
            (_, Tier::Large) => 13,
            _ => 10,
        };
        cache.share(&format!("pruner-{size}-{longest}"), meter, || Pruner::new(size, longest, meter))
    }
}
