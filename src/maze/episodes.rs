//! Mazes for an agent.

use super::play::Walker;
use super::{Move, Puzzle, Recipe};
use crate::base::error::error;
use crate::base::geometry::{Direction, Size};
use crate::base::random::Random;
use crate::play::{Environment, Episodes};
use crate::search::{JobError, Limits};
use crate::solver::DistanceRange;

const WALL: i16 = 1;
const GOAL: i16 = 2;
const AGENT: i16 = 3;
const MAX_ATTEMPTS: usize = 200;

/// A new maze, with its start moved to a random cell that is exactly this far from the goal.
fn at_distance(
    recipe: &Recipe,
    distance: usize,
    random: &mut Random,
    limits: &Limits,
) -> Result<Puzzle, JobError> {
    for _ in 0..MAX_ATTEMPTS {
        let maze = recipe.maze(random.word(), limits)?;
        let field = maze.map.field(&[maze.goal()], limits)?;
        let cells = 0..maze.size().cells();
        let starts = Vec::from_iter(cells.filter(|&cell| field.distances()[cell] == distance as f64));
        if !starts.is_empty() {
            return Ok(maze.between(maze.size().locate(*random.pick(&starts)), maze.goal())?);
        }
    }
    Err(error!(Unsupported, "episodes.too-far", distance = distance).into())
}

impl Puzzle {
    /// Episodes on seeded mazes of this recipe. The agent starts at one of these distances from the goal, or else in
    /// the opposite corner. The actions 0 to 3 go left, up, right and down. A cell's number is 0 for a floor, 1 for a
    /// wall, 2 for the goal and 3 for the agent.
    pub fn episodes(recipe: Recipe, mut distances: Option<DistanceRange>, seed: u64) -> Episodes<Self> {
        let mut random = Random::new(seed);
        Episodes::new(move |solver| match &mut distances {
            Some(distances) => at_distance(&recipe, distances.draw(), &mut random, solver.get_limits()),
            None => recipe.maze(random.word(), solver.get_limits()),
        })
    }
}

impl Environment for Puzzle {
    fn board_size(&self) -> Size {
        self.size()
    }

    fn action_count(&self) -> usize {
        Direction::ALL.len()
    }

    fn action(&self, walker: &Walker, action: usize) -> Option<Move> {
        Some(Move::from(Direction::ALL[action]))
            .filter(|&next| self.map.grid.step(walker.cell, next, self.map.rule).is_some())
    }

    fn observe(&self, walker: &Walker, cells: &mut [i16]) {
        let grid = &self.map.grid;
        for (y, row) in cells.chunks_mut(grid.size.width).enumerate() {
            for (cell, &cost) in row.iter_mut().zip(grid.row(y)) {
                *cell = if cost == super::grid::WALL { WALL } else { 0 };
            }
        }
        for (cell, number) in [(self.goals.first(), GOAL), (walker.cell, AGENT)] {
            let (x, y) = grid.locate(cell);
            cells[y * grid.size.width + x] = number;
        }
    }
}
