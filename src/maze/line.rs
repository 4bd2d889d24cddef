//! Paths at any angle.

use super::{Puzzle, tuned};
use crate::base::error::{Error, error};
use crate::search::{Meter, Outcome};
use crate::solver::Solver;

/// Finding the shortest line.
impl Solver {
    /// The shortest line from the centre of the start to the centre of the goal. It may touch walls, but not pass
    /// between two that meet at a corner. The rule for diagonals does not matter.
    ///
    /// The solution's `moves` are its waypoints as `[x, y]`, with both ends, and its cost is its length. The centre of
    /// the top left cell is `[0.5, 0.5]`.
    ///
    /// ```
    /// use huarong::Solver;
    /// use huarong::maze::Puzzle;
    ///
    /// let outcome = Solver::new().any_angle(&"S#G/...".parse::<Puzzle>()?)?;
    /// assert_eq!(outcome.solution().unwrap().moves, [[0.5, 0.5], [1.0, 1.0], [2.0, 1.0], [2.5, 0.5]]);
    /// # Ok::<(), huarong::Error>(())
    /// ```
    ///
    /// # Errors
    /// `unsupported` unless every open cell is land that costs 1, there is one goal, and the solver names no search.
    pub fn any_angle(&self, puzzle: &Puzzle) -> Result<Outcome<[f64; 2]>, Error> {
        let (map, settings) = (&puzzle.map, &self.settings);
        let grid = map.grid.seen_from(puzzle.start);
        if grid.has_terrain() || grid.land.is_some() {
            return Err(error!(Unsupported, "maze.line-needs-equal-costs"));
        } else if puzzle.goals.cells().len() > 1 {
            return Err(error!(Unsupported, "maze.one-goal-only", option = "--any-angle"));
        } else if !settings.is_plain_auto() || !settings.options.is_empty() || settings.limits.depth.is_some()
        {
            return Err(error!(Unsupported, "maze.line-has-own-search"));
        }
        let ends = [puzzle.start, puzzle.goals.first()];
        Ok(tuned::solve_any_angle(grid, &map.precomputed, ends, &Meter::start(&settings.limits)))
    }
}
