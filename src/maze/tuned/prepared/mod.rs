//! What is worked out beforehand to make each query on a map quick.
//!
//! | Map | Gains |
//! |---|---|
//! | any | its components, so that a goal out of reach is known at once |
//! | without loops | a forest, which gives a path with no search |
//! | any other with equal costs, under `never` or `clear` | a hierarchy of its corners |

mod clearance;
mod components;
mod contraction;
mod direct_reach;
mod hierarchy;
mod jumps;
mod subgoals;
mod upward_search;

use self::components::{Components, Forest};
use self::hierarchy::Hierarchy;
use self::upward_search::UpwardSearch;
use super::query::{Counters, FoundPath, Pool, Workspace};
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Meter, Reservation};

/// The table takes six bytes for each pair of these.
pub(super) const MAX_IN_CORE: usize = 4096;

struct UpwardSearches([UpwardSearch; 2], Reservation);

impl Workspace<Hierarchy> for UpwardSearches {
    fn new(hierarchy: &Hierarchy, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        Ok(Self(
            [UpwardSearch::new(hierarchy, &mut memory)?, UpwardSearch::new(hierarchy, &mut memory)?],
            memory,
        ))
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.1
    }
}

pub(super) struct Prepared {
    components: Components,
    forest: Option<Forest>,
    hierarchy: Option<Hierarchy>,
    spare_searches: Pool<UpwardSearches>,
    _memory: Reservation,
}

impl Prepared {
    /// For a map with no water.
    pub fn new(grid: &Grid, rule: Diagonals, max_in_core: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let components = Components::new(grid, rule, meter, &mut memory)?;
        let forest = components.is_forest.then(|| Forest::new(grid, rule, meter, &mut memory)).transpose()?;
        let has_subgoals = forest.is_none()
            && !grid.has_terrain()
            && grid.has_exact_costs()
            && matches!(rule, Diagonals::Never | Diagonals::Clear);
        let hierarchy =
            if has_subgoals { Hierarchy::new(grid, rule, max_in_core, meter, &mut memory)? } else { None };
        Ok(Self { components, forest, hierarchy, spare_searches: Pool::default(), _memory: memory })
    }

    pub fn are_connected(&self, start: CellId, goal: CellId) -> bool {
        self.components.are_connected(start, goal)
    }

    /// The name of the method and the path, for two cells that are joined. `None` leaves the query to a search.
    pub fn answer(
        &self,
        grid: &Grid,
        start: CellId,
        goal: CellId,
        counters: &mut Counters,
    ) -> Result<Option<(&'static str, FoundPath)>, Limit> {
        let (name, moves) = match (&self.forest, &self.hierarchy) {
            (Some(forest), _) => ("tree", Some(forest.path(start, goal))),
            (_, Some(hierarchy)) => {
                let search = |UpwardSearches(searches, _): &mut UpwardSearches| {
                    Ok(upward_search::path(grid, hierarchy, searches, [start, goal], &mut counters.stats))
                };
                ("subgoal-hierarchy", self.spare_searches.with(hierarchy, counters.meter, search)?)
            }
            (None, None) => return Ok(None),
        };
        Ok(moves.map(|moves| {
            let cost = grid.path_cost(start, &moves);
            (name, Some((moves, cost)))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::base::random::Random;
    use crate::maze::tuned::dijkstra;
    use crate::search::Limits;

    /// In a map small enough for a test every node would be in the core, so the core is made small too.
    #[test]
    fn a_contracted_graph_gives_the_distances_of_dijkstras_algorithm() {
        let meter = &Meter::start(&Limits::new());
        let mut random = Random::new(1);
        for case in 0..120 {
            let size = Size::new(8 + random.below(40), 8 + random.below(30));
            let percent = [3, 10, 20, 35][case % 4];
            let fill = |_, row: &mut [u8]| {
                row.fill_with(|| u8::from(random.below(100) >= percent));
                Ok(())
            };
            let grid = &Grid::build(size, fill).unwrap();
            let rule = [Diagonals::Never, Diagonals::Clear][case / 4 % 2];
            let prepared = Prepared::new(grid, rule, [0, 1, 12][case % 3], meter).unwrap();
            let open: Vec<_> = (0..size.cells())
                .map(|index| size.locate(index))
                .filter(|&cell| grid.cost_at(cell).is_some())
                .collect();
            let goal = grid.id(open[random.below(open.len())]);
            let (distances, _) = dijkstra::field(grid, rule, &[goal], meter).unwrap();
            for &(x, y) in &open {
                let (start, wanted) = (grid.id((x, y)), distances[y * size.width + x]);
                assert_eq!(prepared.are_connected(start, goal), wanted.is_finite());
                if wanted.is_finite() {
                    let (moves, cost) = prepared
                        .answer(grid, start, goal, &mut Counters::new(meter))
                        .unwrap()
                        .unwrap()
                        .1
                        .unwrap();
                    assert_eq!(
                        moves.iter().try_fold(start, |cell, &direction| grid.step(cell, direction, rule)),
                        Some(goal)
                    );
                    assert!((cost - wanted).abs() < 1e-9, "case {case} from {x},{y}: {cost} for {wanted}");
                }
            }
        }
    }
}
