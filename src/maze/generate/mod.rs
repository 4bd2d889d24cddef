//! Seeded mazes. Each generator joins a grid of rooms into a tree, without recursion.

mod algorithms;
mod rooms;

use self::rooms::Rooms;
use super::{Map, Puzzle};
use crate::base::choice::choice_enum;
use crate::base::error::error;
use crate::base::geometry::Size;
use crate::search::JobError;
use crate::search::{Limits, Meter};

const MAX_ROOMS_PER_SIDE: usize = 8191;

choice_enum! {
    /// A way to draw a maze with exactly one path between any two rooms.
    #[derive(Default)]
    pub enum Generator as "generator" {
        /// A depth-first walk: long, winding corridors.
        #[default]
        Backtracker = "backtracker",
        /// Grows from random places on its edge: many short dead ends.
        Prim = "prim",
        /// Removes walls in random order.
        Kruskal = "kruskal",
        /// Loop-erased walks: every maze is as likely as any other.
        Wilson = "wilson",
        /// A row at a time.
        Eller = "eller",
        /// Divides the space with walls: long straight ones.
        Division = "division",
    }
}

choice_enum! {
    /// How hard a maze is to solve with a pencil.
    pub enum Difficulty as "difficulty" {
        /// Small, with dead ends that are soon seen.
        Easy = "easy",
        /// Larger, with longer dead ends.
        Medium = "medium",
        /// Large, with long winding corridors.
        Hard = "hard",
        /// As many rooms as a page holds, and dead ends everywhere.
        Expert = "expert",
    }
}

impl Difficulty {
    /// The generator and the rooms that give it.
    pub fn recipe(self) -> (Generator, Size) {
        match self {
            Self::Easy => (Generator::Prim, Size::new(10, 10)),
            Self::Medium => (Generator::Kruskal, Size::new(18, 18)),
            Self::Hard => (Generator::Backtracker, Size::new(28, 34)),
            Self::Expert => (Generator::Wilson, Size::new(44, 54)),
        }
    }
}

/// What a new maze should be like. What is left out has its default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// It chooses the rooms and the generator, unless those are given.
    pub difficulty: Option<Difficulty>,
    /// By default 15x10, which fills a terminal of the usual size.
    pub rooms: Option<Size>,
    /// By default the backtracker.
    pub generator: Option<Generator>,
    /// The fraction of dead ends to open.
    pub loops: f64,
}

impl Recipe {
    /// The maze that this seed gives.
    ///
    /// # Errors
    /// As for [`Generator::maze`].
    pub fn maze(&self, seed: u64, limits: &Limits) -> Result<Puzzle, JobError> {
        const DEFAULT_ROOMS: Size = Size::new(15, 10);
        let (generator, rooms) =
            self.difficulty.map_or((Generator::default(), DEFAULT_ROOMS), Difficulty::recipe);
        self.generator.unwrap_or(generator).maze(self.rooms.unwrap_or(rooms), self.loops, seed, limits)
    }
}

impl Generator {
    /// A maze of `rooms`, so 2W+1 by 2H+1 cells, from the top left room to the bottom right one. `loops` is
    /// the fraction of dead ends to open. A seed gives the same maze on every platform and in every release.
    ///
    /// # Errors
    /// For fewer than two rooms, more than 8,191 a side, a fraction outside 0 to 1, or a limit reached.
    pub fn maze(self, rooms: Size, loops: f64, seed: u64, limits: &Limits) -> Result<Puzzle, JobError> {
        if rooms.width.max(rooms.height) > MAX_ROOMS_PER_SIDE {
            return Err(
                error!(TooLarge, "maze.too-many-rooms", size = rooms, most = MAX_ROOMS_PER_SIDE).into()
            );
        } else if rooms.cells() < 2 {
            return Err(error!(BadOption, "maze.too-few-rooms", size = rooms).into());
        } else if !(0.0..=1.0).contains(&loops) {
            return Err(error!(BadOption, "maze.loops", value = loops).into());
        }
        let meter = Meter::start(limits);
        let mut plan = Rooms::new(rooms, seed, &meter)?;
        let carve = match self {
            Self::Backtracker => algorithms::backtracker,
            Self::Prim => algorithms::prim,
            Self::Wilson => algorithms::wilson,
            Self::Kruskal => algorithms::kruskal,
            Self::Eller => algorithms::eller,
            Self::Division => algorithms::divide,
        };
        carve(&mut plan)?;
        plan.open_dead_ends(loops)?;
        // The grid has about four cells for each room.
        plan.memory.grow(4 * rooms.cells())?;
        Ok(Map::of(plan.grid()?).query((1, 1), (2 * rooms.width - 1, 2 * rooms.height - 1))?)
    }
}
