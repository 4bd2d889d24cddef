//! The tables for one shape and goal, and the boards that they are asked about.

use std::sync::Arc;

use super::build::build;
use super::layout::{Layout, snake};
use super::order::SORTED;
use super::partition::{MOST_CELLS, Plan, Split, Tier};
use super::pruner::Pruner;
use super::table::{Placement, Table};
use crate::base::bits::members;
use crate::cache::Cache;
use crate::search::{Limit, Meter};
use crate::solver::Settings;
use crate::tiles::options::{Tables, chosen_tables};

/// The 24 tiles of the largest board make four patterns of six.
pub(super) const MOST_PATTERNS: usize = 4;

/// One split of the board, with its tables. Cells are in snake order.
pub(super) struct View {
    /// Where each cell lies once the board is turned for this view.
    pub turned: [u8; 32],
    pub tables: Vec<Arc<Table>>,
}

/// A board as the tables see it: the home of the tile on each cell, in snake order.
#[derive(Clone, Copy)]
pub(super) struct SnakeBoard {
    pub homes: [u8; MOST_CELLS],
    pub blank: u32,
}

pub(in crate::tiles) struct Database {
    cells: usize,
    pub(super) views: [View; 2],
    pub(super) pruner: Option<Arc<Pruner>>,
    /// What results call it: `pattern-database:7-6-2`.
    pub name: String,
}

/// What one pattern's table is called and made from.
struct Recipe {
    name: String,
    layout: Arc<Layout>,
    home: u32,
    goal: usize,
    words: usize,
}

impl Recipe {
    fn new(plan: Plan, cells: &[usize], cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let Plan { size, blank, .. } = plan;
        let tiles = cells.len();
        let layout =
            cache.share(&format!("layout-{size}-{tiles}"), meter, || Layout::new(size, tiles, meter))?;
        let home = cells.iter().map(|&cell| 1 << snake(size, cell)).sum();
        let goal = layout.configuration(home, snake(size, blank) as u32);
        let name = format!("tiles-{size}-{tiles}-{home:x}-{:x}", layout.configurations[goal].region);
        let words = layout.configurations.len() * layout.row_words();
        Ok(Self { name, layout, home, goal, words })
    }
}

impl View {
    fn load(plan: Plan, (turn, patterns): &Split, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let size = plan.size;
        let mut turned = [0; 32];
        for cell in 0..size.cells() {
            turned[snake(size, cell)] = snake(size, turn.apply(size, cell)) as u8;
        }
        let load = |cells: &Vec<usize>| {
            let Recipe { name, layout, home, goal, words } = Recipe::new(plan, cells, cache, meter)?;
            cache.share(&name, meter, || {
                let bits = cache
                    .load_or_build(&name, words, meter, |bits| build(&layout, home, goal, bits, meter))?;
                Ok(Table { layout: Arc::clone(&layout), home, goal_configuration: goal, bits })
            })
        };
        Ok(Self { turned, tables: patterns.iter().map(load).collect::<Result<_, _>>()? })
    }

    /// Where each pattern's tiles stand, and the blank's cell, as this view sees them.
    #[inline(always)]
    pub fn place(&self, board: &SnakeBoard, cells: usize) -> ([Placement; MOST_PATTERNS], u32) {
        let mut homes = [0; 32];
        for cell in 0..cells {
            homes[usize::from(self.turned[cell])] = self.turned[usize::from(board.homes[cell])];
        }
        let mut placements = [Placement::default(); MOST_PATTERNS];
        for (table, placement) in self.tables.iter().zip(&mut placements) {
            let occupied = (0..cells).fold(0, |set, cell| set | (table.home >> homes[cell] & 1) << cell);
            // A pattern's tiles are numbered in the order of their homes.
            let number = |cell: u32| (table.home & ((1 << homes[cell as usize]) - 1)).count_ones();
            let order = members(occupied)
                .zip(0..)
                .fold(0, |order, (cell, place)| order | number(cell) << (3 * place));
            let unused_places = SORTED & u32::MAX << (3 * table.layout.tiles);
            *placement = Placement { occupied, order: order | unused_places };
        }
        (placements, u32::from(self.turned[board.blank as usize]))
    }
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
        let patterns = plan.splits(true).into_iter().flat_map(|(_, patterns)| patterns);
        patterns
            .map(|cells| {
                Recipe::new(plan, &cells, cache, meter).map(|recipe| (recipe.name, recipe.words as u64 * 8))
            })
            .collect()
    }

    /// With `whole`, a small board gets its exact table.
    fn new(plan: Plan, whole: bool, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let [first, second] = plan.splits(whole);
        let views = [View::load(plan, &first, cache, meter)?, View::load(plan, &second, cache, meter)?];
        let needs_search = whole && !plan.is_exact();
        let pruner = if needs_search { Some(Self::load_pruner(plan, cache, meter)?) } else { None };
        let (_, patterns) = &first;
        let sizes: Vec<String> = patterns.iter().map(|cells| cells.len().to_string()).collect();
        let name = format!("pattern-database:{}", sizes.join("-"));
        Ok(Self { cells: plan.size.cells(), views, pruner, name })
    }

    fn load_pruner(plan: Plan, cache: &Cache, meter: &Meter) -> Result<Arc<Pruner>, Limit> {
        let size = plan.size;
        // Longer duplicates prune a little more, and are worth finding only for the longer searches.
        let longest = match (size.cells(), plan.tier) {
            (17.., _) => 14,
            (_, Tier::Large) => 13,
            _ => 10,
        };
        cache.share(&format!("pruner-{size}-{longest}"), meter, || Pruner::new(size, longest, meter))
    }

    pub(super) fn cells(&self) -> usize {
        self.cells
    }
}
