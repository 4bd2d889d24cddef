//! The tables for one shape and goal, and the boards that they are asked about.

use std::cell::Cell;
use std::sync::Arc;

use super::build::build;
use super::layout::{Layout, snake};
use super::order::SORTED;
use super::partition::{MOST_CELLS, Plan, Split, Tier};
use super::pruner::Pruner;
use super::search;
use super::table::{Placement, Table};
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::base::geometry::{Direction, Size};
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Settings;
use crate::tiles::Board;
use crate::tiles::options::{Tables, chosen_tables};

pub(super) const MOST_PATTERNS: usize = 4;
/// One split of the board, with its tables. Cells are in snake order.
pub(super) struct View {
    /// Where each cell lies once the board is turned for this view.
    pub turned: [u8; 32],
    pub tables: Vec<Arc<Table>>,
}

/// A board as the tables see it: the home of the tile on each cell, in snake order.
#[derive(Clone, Copy)]
pub(super) struct Position {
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
    fn new(
        Plan { size, blank, .. }: Plan,
        cells: &[usize],
        cache: &Cache,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let tiles = cells.len();
        let layout =
            cache.share(&format!("layout-{size}-{tiles}"), meter, || Layout::new(size, tiles, meter))?;
        let home = cells.iter().map(|&cell| 1 << snake(size, cell)).sum();
        let goal = layout.configuration(home, snake(size, blank) as u32);
        let name = format!("tiles-{size}-{tiles}-{home:x}-{:x}", layout.configurations[goal].region);
        Ok(Self { name, home, goal, words: layout.configurations.len() * layout.row_words(), layout })
    }
}

impl View {
    fn load(plan: Plan, (turn, patterns): &Split, cache: &Cache, meter: &Meter) -> Result<Self, Limit> {
        let (size, mut turned) = (plan.size, [0; 32]);
        (0..size.cells())
            .for_each(|cell| turned[snake(size, cell)] = snake(size, turn.apply(size, cell)) as u8);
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
    pub fn place(&self, position: &Position, cells: usize) -> ([Placement; MOST_PATTERNS], u32) {
        let mut homes = [0; 32];
        for cell in 0..cells {
            homes[usize::from(self.turned[cell])] = self.turned[usize::from(position.homes[cell])];
        }
        let mut placements = [Placement::default(); MOST_PATTERNS];
        for (table, placement) in self.tables.iter().zip(&mut placements) {
            let occupied = (0..cells).fold(0, |set, cell| set | (table.home >> homes[cell] & 1) << cell);
            let number = |cell: u32| (table.home & ((1 << homes[cell as usize]) - 1)).count_ones();
            let order = members(occupied)
                .zip(0..)
                .fold(0, |order, (cell, place)| order | number(cell) << (3 * place));
            *placement = Placement { occupied, order: order | SORTED & u32::MAX << (3 * table.layout.tiles) };
        }
        (placements, u32::from(self.turned[position.blank as usize]))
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
        let (cache, large) = (&settings.cache, plan.with_tier(Tier::Large));
        cache.share(&Self::key(plan, settings), meter, || {
            let is_stored = || {
                Self::files(large, cache, meter)
                    .is_ok_and(|files| files.iter().all(|(name, _)| cache.has(name)))
            };
            let tiers = match chosen_tables(settings) {
                Some(Tables::Large) => vec![Tier::Large],
                None if cache.folder().is_some() && is_stored() => vec![Tier::Large, plan.tier, Tier::Small],
                _ => vec![plan.tier, Tier::Small],
            };
            // Where memory is short, smaller tables still give the optimum.
            let mut attempts =
                tiers.into_iter().map(|tier| Self::new(plan.with_tier(tier), true, cache, meter));
            attempts.find(|attempt| !matches!(attempt, Err(Limit::Memory))).unwrap_or(Err(Limit::Memory))
        })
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
        let ([first, second], size) = (plan.splits(whole), plan.size);
        let views = [View::load(plan, &first, cache, meter)?, View::load(plan, &second, cache, meter)?];
        let sizes: Vec<String> = first.1.iter().map(|cells| cells.len().to_string()).collect();
        // Longer duplicates prune a little more, and are worth finding only for the longer searches.
        let longest = if size.cells() > 16 {
            14
        } else if plan.tier == Tier::Large {
            13
        } else {
            10
        };
        let make_pruner =
            || cache.share(&format!("pruner-{size}-{longest}"), meter, || Pruner::new(size, longest, meter));
        let pruner = (whole && !plan.is_exact()).then(make_pruner).transpose()?;
        Ok(Self { cells: size.cells(), views, pruner, name: format!("pattern-database:{}", sizes.join("-")) })
    }

    pub(super) fn cells(&self) -> usize {
        self.cells
    }
}

/// A database applied to one goal.
pub(in crate::tiles) struct Lookup {
    database: Arc<Database>,
    /// The tables' number for each of the user's cells, and back.
    inward: [u8; MOST_CELLS],
    outward: [u8; MOST_CELLS],
    home_of_tile: [u8; MOST_CELLS],
    /// Values met lately by [`estimate`](Self::estimate), to cut its walks downhill short.
    remembered: Vec<Cell<(u64, u8)>>,
}

impl Lookup {
    pub fn new(database: Arc<Database>, plan: Plan, goal: &Board) -> Self {
        let (mut inward, mut outward, mut home_of_tile) = ([0; MOST_CELLS], [0; MOST_CELLS], [0; MOST_CELLS]);
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            let number = snake(plan.size, plan.turn.apply(goal.size(), cell));
            (inward[cell], outward[number], home_of_tile[usize::from(tile)]) =
                (number as u8, cell as u8, number as u8);
        }
        Self { database, inward, outward, home_of_tile, remembered: Vec::new() }
    }

    /// Readies this for many calls of [`estimate`](Self::estimate).
    pub fn remembering(self) -> Self {
        Self { remembered: vec![Cell::new((u64::MAX, 0)); 1 << 16], ..self }
    }

    pub fn name(&self) -> &str {
        &self.database.name
    }

    fn position(&self, board: &Board) -> Position {
        let mut homes = [0; MOST_CELLS];
        for (&number, &tile) in self.inward.iter().zip(board.tiles()) {
            homes[usize::from(number)] = self.home_of_tile[usize::from(tile)];
        }
        Position { homes, blank: u32::from(self.inward[board.blank()]) }
    }

    /// The heuristic's value for a solvable board.
    pub fn estimate(&self, board: &Board) -> u32 {
        let position = self.position(board);
        let sum = |(number, view): (usize, &View)| {
            let (placements, blank) = view.place(&position, self.database.cells);
            let values = view.tables.iter().zip(placements).zip(number * MOST_PATTERNS..);
            values.map(|((table, placement), id)| u32::from(self.value(table, id, placement, blank))).sum()
        };
        self.database.views.iter().enumerate().map(sum).max().unwrap_or(0)
    }

    fn value(&self, table: &Table, id: usize, placement: Placement, blank: u32) -> u8 {
        let reader = table.reader();
        let key = (reader.index(placement, blank) as u64) << 3 | id as u64;
        let slot = &self.remembered[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as usize];
        if slot.get().0 != key {
            let below = reader.downhill(placement, blank);
            slot.set((key, below.map_or(0, |(next, blank)| self.value(table, id, next, blank) + 1)));
        }
        slot.get().1
    }

    /// A shortest solution of a solvable board, known to need `lower_bound` moves. `stats` is the work so far.
    pub fn solve(&self, board: &Board, lower_bound: u32, stats: Stats, meter: &Meter) -> Outcome<Direction> {
        let (position, mut stats) = (self.position(board), stats);
        let (result, lower_bound, algorithm) = match &self.database.pruner {
            Some(pruner) => {
                let (result, bound) =
                    search::solve(&self.database, pruner, position, lower_bound, &mut stats, meter);
                (result, bound, "idastar")
            }
            None => {
                let cells = self.read_off(&position);
                let (length, deepest) = (cells.len() as u32, meter.limits.depth.unwrap_or(u32::MAX));
                (if length <= deepest { Ok(cells) } else { Err(Limit::Depth) }, length, "table")
            }
        };
        let verdict = result.map_or_else(Verdict::from, |cells| {
            let mut blank = board.blank();
            let direction = |&cell: &u8| {
                let to = usize::from(self.outward[usize::from(cell)]);
                Size::direction(std::mem::replace(&mut blank, to), to)
            };
            Verdict::Solved(Solution::counted(cells.iter().map(direction).collect(), true))
        });
        Outcome::new(verdict, f64::from(lower_bound), algorithm, meter.timed(stats))
            .guided_by(self.name().to_owned())
    }

    /// The blank's cells along a walk down the exact table.
    fn read_off(&self, position: &Position) -> Vec<u8> {
        let view = &self.database.views[0];
        accelerated(
            #[inline(always)]
            || {
                let ([placement, ..], blank) = view.place(position, self.database.cells);
                let mut cells = Vec::with_capacity(40);
                cells.extend(view.tables[0].reader().descent(placement, blank).map(|(_, blank)| blank as u8));
                cells
            },
        )
    }
}
