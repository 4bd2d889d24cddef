//! Tiles for an agent.

use super::{Board, Generator, Metric, Puzzle};
use crate::base::geometry::{Direction, Size};
use crate::play::{Environment, Episodes};
use crate::solver::DistanceRange;

impl Puzzle {
    /// Episodes on seeded boards with this goal: at these distances, or else shuffled. The actions 0 to 3 move the
    /// blank left, up, right and down. A cell's number is its tile's, with 0 for the blank.
    pub fn episodes(goal: Board, mut distances: Option<DistanceRange>, seed: u64) -> Episodes<Self> {
        let mut generator = Generator::new(goal, seed);
        Episodes::new(move |solver| {
            if let Some(range) = &distances {
                generator.check_distance(range.farthest(), Metric::Single, solver)?;
            }
            generator.puzzle(distances.as_mut().map(DistanceRange::draw), solver)
        })
    }
}

impl Environment for Puzzle {
    fn board_size(&self) -> Size {
        self.start().size()
    }

    fn action_count(&self) -> usize {
        Direction::ALL.len()
    }

    fn action(&self, board: &Board, action: usize) -> Option<Direction> {
        Some(Direction::ALL[action])
            .filter(|&direction| board.size().neighbour(board.blank(), direction).is_some())
    }

    fn observe(&self, board: &Board, cells: &mut [i16]) {
        for (cell, &tile) in cells.iter_mut().zip(board.tiles()) {
            *cell = tile.cast_signed();
        }
    }
}
