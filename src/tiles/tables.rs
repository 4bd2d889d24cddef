//! The pattern databases on disk, for those who want to choose and manage them.

use super::Board;
use super::options::Tables;
use super::pattern::{Catalogue, Database, MAX_CELLS, Plan, Tier};
use crate::base::error::{Error, error};
use crate::cache::{Cache, TableInfo};
use crate::search::{JobError, Meter};
use crate::solver::Solver;

/// Every pattern database in the cache's folder, unfinished ones included. [`Cache::remove`] deletes one.
pub fn stored_tables(cache: &Cache) -> Vec<TableInfo> {
    cache.stored("tiles-")
}

/// The best tables that there are for one size and goal. Once they are built, a solver with the same cache
/// uses them.
///
/// ```
/// use huarong::tiles::{Goal, TableSet};
/// use huarong::{Cache, Size, Solver};
///
/// let folder = tempfile::tempdir()?;
/// let cache = Cache::at(folder.path());
/// let solver = Solver::new().cache(cache.clone());
/// let set = TableSet::new(&Goal::Ordered.board(Size::new(3, 3))?)?;
/// let built = set.build(&solver)?;
/// assert_eq!(set.stored(&solver)?.len(), built.len());
/// for table in &built {
///     cache.remove(table)?;
/// }
/// assert!(huarong::tiles::stored_tables(&cache).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableSet {
    goal: Board,
}

impl TableSet {
    /// The tables for this goal.
    ///
    /// # Errors
    /// `unsupported` for a board of more than 25 cells.
    pub fn new(goal: &Board) -> Result<Self, Error> {
        if goal.size().cells() > MAX_CELLS {
            return Err(error!(Unsupported, "tiles.patterns-too-large", size = goal.size()));
        }
        Ok(Self { goal: goal.clone() })
    }

    /// The tables that [`build`](Self::build) makes, with the sizes that they will have.
    ///
    /// # Errors
    /// The solver's limit that was reached.
    pub fn tables(&self, solver: &Solver) -> Result<Vec<TableInfo>, JobError> {
        self.tables_of(Tier::Large, solver)
    }

    /// The tables for this goal that are in the solver's cache, the default ones included.
    ///
    /// # Errors
    /// The solver's limit that was reached.
    pub fn stored(&self, solver: &Solver) -> Result<Vec<TableInfo>, JobError> {
        let mut own = Vec::new();
        for tier in [Tier::Large, Tier::Standard, Tier::Small] {
            own.extend(self.tables_of(tier, solver)?);
        }
        let mut stored = stored_tables(&solver.settings.cache);
        // A long proof may have added to the catalogue, whose tables serve every goal.
        let is_added = |name: &str| Catalogue::serves(self.goal.size()) && name.starts_with("tiles-5x5-6-");
        stored.retain(|table| own.iter().any(|own| own.name == table.name) || is_added(&table.name));
        Ok(stored)
    }

    /// Builds the tables that are missing or damaged, and gives them all.
    ///
    /// # Errors
    /// `io` if the cache has a folder and they could not be saved there, or the solver's limit that was reached.
    pub fn build(&self, solver: &Solver) -> Result<Vec<TableInfo>, JobError> {
        let settings = solver.clone().tables(Tables::Large).settings;
        let meter = Meter::start(&settings.limits);
        Database::for_solving(self.plan(Tier::Large), &settings, &meter)?;
        if Catalogue::serves(self.goal.size()) {
            Catalogue::new(&settings.cache, &meter)?.build(&settings.cache, &meter)?;
        }
        let tables = self.tables(solver)?;
        match settings.cache.folder() {
            Some(folder) if !tables.iter().all(|table| settings.cache.holds(table)) => {
                Err(error!(Io, "tables.unsaved", folder = folder.display()).into())
            }
            _ => Ok(tables),
        }
    }

    fn plan(&self, tier: Tier) -> Plan {
        Plan::new(self.goal.size(), self.goal.blank()).with_tier(tier)
    }

    fn tables_of(&self, tier: Tier, solver: &Solver) -> Result<Vec<TableInfo>, JobError> {
        let meter = Meter::start(&solver.settings.limits);
        let mut files = Database::files(self.plan(tier), &solver.settings.cache, &meter)?;
        if tier == Tier::Large && Catalogue::serves(self.goal.size()) {
            files.extend(Catalogue::new(&solver.settings.cache, &meter)?.files());
        }
        let mut tables: Vec<TableInfo> =
            files.into_iter().map(|(name, bytes)| TableInfo { name, bytes }).collect();
        tables.sort();
        tables.dedup();
        Ok(tables)
    }
}
