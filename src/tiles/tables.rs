//! The pattern databases on disk, for those who want to choose and manage them.

use super::Board;
use super::pattern::{Database, MOST_CELLS, Plan, Tier};
use crate::base::error::{Error, refuse};
use crate::search::Meter;
use crate::solver::JobError;
use crate::solver::{Solver, Tables};

/// The best tables that there are for one size and goal.
pub(crate) struct TableSet(Plan);

impl TableSet {
    pub fn new(goal: &Board) -> Result<Self, Error> {
        if goal.size().cells() > MOST_CELLS {
            return Err(refuse!(Unsupported, "tiles.patterns-too-large", size = goal.size()));
        }
        Ok(Self(Plan::new(goal.size(), goal.blank()).with_tier(Tier::Large)))
    }

    /// The name and size in bytes of each table, the default ones too if `with_default`.
    pub fn files(&self, with_default: bool, solver: &Solver) -> Result<Vec<(String, u64)>, JobError> {
        let tiers =
            [Tier::Large, Tier::Standard, Tier::Small].into_iter().take(if with_default { 3 } else { 1 });
        let meter = Meter::start(&solver.limits);
        let mut files = tiers
            .map(|tier| Database::files(self.0.with_tier(tier), &solver.cache, &meter))
            .collect::<Result<Vec<_>, _>>()?
            .concat();
        files.sort();
        files.dedup();
        Ok(files)
    }

    /// Builds those that are missing or damaged.
    pub fn build(&self, solver: &Solver) -> Result<(), JobError> {
        Ok(Database::for_solving(
            self.0,
            &solver.clone().tables(Tables::Large),
            &Meter::start(&solver.limits),
        )
        .map(drop)?)
    }
}
