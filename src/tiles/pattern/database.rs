//! The tables for one shape and goal.

use std::sync::Arc;

use super::build::build;
use super::directory::Directory;
use super::exact::KnownSteps;
use super::frame::Frame;
use super::layout::{Layout, snake};
use super::partition::{PartitionCells, Plan, Tier};
use super::placing::{Orientation, PartitionTables, Pattern, slots};
use super::pruner::Pruner;
use super::table::Table;
use super::tile_moves::TileMoves;
use crate::base::geometry::{Direction, Size};
use crate::cache::Cache;
use crate::search::{Limit, Meter};
use crate::solver::Settings;
use crate::tiles::Board;
use crate::tiles::options::{Tables, chosen_tables};

pub(in crate::tiles) struct Database {
    pub(super) cells: usize,
    /// The estimate is the greatest of the partitions' sums. There are two, or `MAX_PARTITIONS`.
    pub(super) partitions: Vec<PartitionTables>,
    /// `None` for tables that are only read, and never searched with.
    pub(super) search_tables: Option<SearchTables>,
    /// Empty, unless one table holds every position.
    pub(super) known_steps: KnownSteps,
    /// What results call it: `pattern-database:7-6-2`.
    pub name: String,
}

/// What a search needs besides the patterns' tables.
pub(super) struct SearchTables {
    pub pruner: Arc<Pruner>,
    pub directory: Directory,
    pub tile_moves: TileMoves,
}

impl SearchTables {
    pub fn new(
        partitions: &[PartitionTables],
        plan: Plan,
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let pruner = Database::load_pruner(plan, cache, meter)?;
        let tile_moves = TileMoves::new(slots(partitions), &pruner);
        Ok(Self { directory: Directory::new(partitions, meter)?, pruner, tile_moves })
    }
}

/// What one pattern's table is called and made from.
pub(super) struct TableSpec {
    name: String,
    layout: Arc<Layout>,
    pub home: u32,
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

    /// The cells that the blank's home may be on.
    pub fn region(&self) -> u32 {
        self.layout.configurations[self.goal].region
    }

    /// The table's name, and its size in bytes.
    pub fn file(&self) -> (String, u64) {
        (self.name.clone(), self.words as u64 * 8)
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

fn load_partition(
    plan: Plan,
    (symmetry, patterns): &PartitionCells,
    cache: &Cache,
    meter: &Meter,
) -> Result<PartitionTables, Limit> {
    let load = |cells: &Vec<usize>| {
        let table = TableSpec::new(plan.size, cells, plan.blank, cache, meter)?.load(cache, meter)?;
        Ok(Pattern::new(Orientation::new(plan.size, *symmetry, table.home), table))
    };
    patterns.iter().map(load).collect()
}

impl Database {
    /// Whether one table holds every position.
    pub fn is_exact(&self) -> bool {
        self.search_tables.is_none()
    }

    /// A shortest solution of a solvable board, by walking down the table. It must be exact.
    pub fn walk(&self, plan: Plan, start: &Board, goal: &Board) -> Vec<Direction> {
        self.known_steps.walk(&self.partitions[0][0], &Frame::new(plan, goal), start)
    }

    fn key(plan: Plan, settings: &Settings) -> String {
        // A batch of small boards asks for each one, and formatting would take a tenth as long as the solving.
        let letter =
            |number: usize| char::from_u32('a' as u32 + number as u32).expect("a board has few cells");
        let mut key = String::with_capacity(24);
        key.push_str("database-");
        key.extend([plan.size.width, plan.size.height, plan.blank].map(letter));
        key.push_str(chosen_tables(settings).map_or("", Tables::name));
        key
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
            .map(|cells| TableSpec::new(plan.size, &cells, plan.blank, cache, meter).map(|spec| spec.file()))
            .collect()
    }

    /// With `whole`, a small board gets its exact table.
    fn new(plan: Plan, whole: bool, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let [first, second] = plan.partitions(whole);
        let partitions =
            vec![load_partition(plan, &first, cache, meter)?, load_partition(plan, &second, cache, meter)?];
        let needs_search = whole && !plan.is_exact();
        let search_tables =
            needs_search.then(|| SearchTables::new(&partitions, plan, cache, meter)).transpose()?;
        let known_steps = if whole && plan.is_exact() {
            KnownSteps::new(&partitions[0][0].table)
        } else {
            KnownSteps::default()
        };
        let (_, patterns) = &first;
        let sizes: Vec<String> = patterns.iter().map(|cells| cells.len().to_string()).collect();
        let name = format!("pattern-database:{}", sizes.join("-"));
        Ok(Self { cells: plan.size.cells(), partitions, search_tables, known_steps, name })
    }

    pub(super) fn load_pruner(plan: Plan, cache: &Cache, meter: &Meter) -> Result<Arc<Pruner>, Limit> {
        let size = plan.size;
        // Longer duplicates prune a little more, and are worth finding only for the longer searches.
        let longest = match (size.cells(), plan.tier) {
            (17.., Tier::Small) => 12,
            (17.., _) | (_, Tier::Large) => 13,
            _ => 10,
        };
        cache.share(&format!("pruner-{size}-{longest}"), meter, || Pruner::new(size, longest, meter))
    }
}
