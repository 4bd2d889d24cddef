//! What is worked out beforehand to make each query on a map quick.
//!
//! | Map | Gains |
//! |---|---|
//! | any | its regions, so that a goal out of reach is known at once |
//! | without loops | a forest, which gives a path with no search |
//! | any other with equal costs, under `never` or `clear` | a hierarchy of its corners |

mod climb;
mod contraction;
mod forest;
mod hierarchy;
mod regions;
mod subgoals;

use self::climb::Climb;
use self::forest::Forest;
use self::hierarchy::Hierarchy;
use self::regions::Regions;
use super::pool::{Pool, Workspace};
use super::tally::{Found, Tally};
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Meter, Reservation};

/// The table takes six bytes for each pair of these.
pub(super) const MAX_IN_CORE: usize = 4096;

struct Climbs([Climb; 2], Reservation);

impl Workspace<Hierarchy> for Climbs {
    fn new(hierarchy: &Hierarchy, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        Ok(Self([Climb::new(hierarchy, &mut memory)?, Climb::new(hierarchy, &mut memory)?], memory))
    }

    fn reservation(&mut self) -> &mut Reservation {
        &mut self.1
    }
}

pub(super) struct Prepared {
    regions: Regions,
    forest: Option<Forest>,
    hierarchy: Option<Hierarchy>,
    spare_climbs: Pool<Climbs>,
    _memory: Reservation,
}

impl Prepared {
    /// For a map with no water.
    pub fn new(grid: &Grid, rule: Diagonals, most_in_core: usize, meter: &Meter) -> Result<Self, Limit> {
        let mut memory = meter.reservation();
        let regions = Regions::new(grid, rule, meter, &mut memory)?;
        let forest = regions.is_forest.then(|| Forest::new(grid, rule, meter, &mut memory)).transpose()?;
        let has_subgoals =
            forest.is_none() && !grid.has_terrain() && matches!(rule, Diagonals::Never | Diagonals::Clear);
        let hierarchy =
            if has_subgoals { Hierarchy::new(grid, rule, most_in_core, meter, &mut memory)? } else { None };
        Ok(Self { regions, forest, hierarchy, spare_climbs: Pool::default(), _memory: memory })
    }

    pub fn joins(&self, start: CellId, goal: CellId) -> bool {
        self.regions.joins(start, goal)
    }

    /// The name of the method and the path, for two cells that are joined. `None` leaves the query to a search.
    pub fn answer(
        &self,
        grid: &Grid,
        start: CellId,
        goal: CellId,
        tally: &mut Tally,
    ) -> Result<Option<(&'static str, Found)>, Limit> {
        let (name, moves) = match (&self.forest, &self.hierarchy) {
            (Some(forest), _) => ("tree", Some(forest.path(start, goal))),
            (_, Some(hierarchy)) => {
                let climb = |Climbs(climbs, _): &mut Climbs| {
                    Ok(climb::path(grid, hierarchy, climbs, [start, goal], &mut tally.stats))
                };
                ("subgoal-hierarchy", self.spare_climbs.with(hierarchy, tally.meter, climb)?)
            }
            (None, None) => return Ok(None),
        };
        Ok(moves.map(|moves| {
            let cost = grid.price_of_path(start, &moves);
            (name, Some((moves, cost)))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::Size;
    use crate::base::random::Random;
    use crate::maze::tuned::flood;
    use crate::search::Limits;

    /// A map small enough for a test is all core, unless the core is made small too.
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
            let (distances, _) = flood::field(grid, rule, &[goal], meter).unwrap();
            for &(x, y) in &open {
                let (start, wanted) = (grid.id((x, y)), distances[y * size.width + x]);
                assert_eq!(prepared.joins(start, goal), wanted.is_finite());
                if wanted.is_finite() {
                    let (moves, cost) = prepared
                        .answer(grid, start, goal, &mut Tally::new(meter))
                        .unwrap()
                        .unwrap()
                        .1
                        .unwrap();
                    assert_eq!(
                        moves.iter().try_fold(start, |cell, &way| grid.step(cell, way, rule)),
                        Some(goal)
                    );
                    assert!((cost - wanted).abs() < 1e-9, "case {case} from {x},{y}: {cost} for {wanted}");
                }
            }
        }
    }
}
