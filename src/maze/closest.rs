//! Where to go when the goal is a wall, or is out of reach.

use super::grid::CellId;
use super::{Move, Puzzle, Visit};
use crate::base::error::error;
use crate::search::{JobError, Meter, Progress, Task};
use crate::solver::Solver;

/// Cells between checks of the limits.
const POLL_EVERY: u64 = 1 << 16;

/// The cells that can be reached and are nearest a goal in a straight line. There are several only if they tie.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest {
    /// The query from the same start to the cheapest of those cells.
    pub puzzle: Puzzle,
    /// Whether that is the goal itself.
    pub is_goal: bool,
}

/// Getting as near as can be.
impl Solver {
    /// Finds the cells that come closest to a puzzle's goal. [`Map::query_towards`](super::Map::query_towards) makes a
    /// puzzle whose goal may be a wall.
    ///
    /// ```
    /// use huarong::Solver;
    /// use huarong::maze::Puzzle;
    ///
    /// let closest = Solver::new().closest(&"S..#G".parse::<Puzzle>()?)?;
    /// assert_eq!((closest.puzzle.goal(), closest.is_goal), ((2, 0), false));
    /// # Ok::<(), huarong::JobError>(())
    /// ```
    ///
    /// # Errors
    /// `unsupported` if there are several goals, or the limit that was met.
    pub fn closest(&self, puzzle: &Puzzle) -> Result<Closest, JobError> {
        if puzzle.goals.cells().len() > 1 {
            return Err(error!(Unsupported, "maze.one-goal-only", option = "--closest").into());
        }
        let (grid, rule) = (&*puzzle.map.grid, puzzle.map.rule);
        let (goal_x, goal_y) = puzzle.goal();
        let meter = Meter::start(&self.settings.limits);
        let mut memory = meter.reservation();
        let mut is_seen = memory.filled(grid.costs.len(), false)?;
        let mut waiting: Vec<CellId> = vec![puzzle.start];
        is_seen[puzzle.start as usize] = true;
        let mut least = usize::MAX;
        let mut nearest = Vec::new();
        let mut done = 0;
        while let Some(cell) = waiting.pop().filter(|_| least > 0) {
            if done % POLL_EVERY == 0 {
                meter.poll(Progress::open_ended(Task::Positions, done))?;
            }
            done += 1;
            let (x, y) = grid.locate(cell);
            let squared = x.abs_diff(goal_x).pow(2) + y.abs_diff(goal_y).pow(2);
            if squared < least {
                least = squared;
                nearest.clear();
            }
            nearest.extend((squared == least).then_some((x, y)));
            memory.make_room(&mut waiting, Move::ALL.len(), 0)?;
            for next in rule.moves().iter().filter_map(|&direction| grid.step(cell, direction, rule)) {
                if !std::mem::replace(&mut is_seen[next as usize], true) {
                    waiting.push(next);
                }
            }
        }
        Ok(Closest {
            puzzle: puzzle.map.query_goals(puzzle.start(), &nearest, Visit::Nearest)?,
            is_goal: least == 0,
        })
    }
}
