//! Tiles as the textbook searches see them.

use std::borrow::Cow;

use super::heuristic::{Estimator, Heuristic};
use super::{Board, Puzzle};
use crate::geometry::Direction;
use crate::puzzle::{Family, Model, Setback};
use crate::search::{Guarantee, Meter, Problem};
use crate::solver::Solver;

pub struct TileModel<'a> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    heuristic: Heuristic,
    estimator: Estimator,
}

/// The heuristic that the solver names, or the default.
pub(crate) fn check_heuristic(solver: &Solver) -> Result<Heuristic, crate::Error> {
    solver.heuristic.as_deref().map_or(Ok(Heuristic::Manhattan), str::parse)
}

impl<'a> TileModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: &Solver, meter: &Meter) -> Result<Self, Setback> {
        let heuristic = check_heuristic(solver)?;
        let mut estimator = Estimator::new(puzzle.goal(), solver.count_blank);
        estimator.check(heuristic)?;
        if solver.strategy.algorithm.uses_heuristic() && puzzle.quick_refutation().is_none() {
            estimator.prepare(heuristic, &solver.cache, meter)?;
        }
        Ok(Self { puzzle, order: solver.order, heuristic, estimator })
    }
}

impl Problem for TileModel<'_> {
    type State = Board;
    type Action = Direction;
    type Cost = f64;

    fn start(&self) -> Board {
        self.puzzle.start().clone()
    }

    fn is_goal(&self, board: &Board) -> bool {
        board == self.puzzle.goal()
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Direction, Board, f64)) {
        board.successors(self.order).for_each(|(direction, next)| visit(direction, next, 1.0));
    }

    fn heuristic(&self, board: &Board) -> f64 {
        f64::from(self.estimator.estimate(self.heuristic, board))
    }

    fn guarantee(&self) -> Guarantee {
        self.estimator.guarantee(self.heuristic)
    }

    fn unit_costs(&self) -> bool {
        true
    }

    fn goal(&self) -> Option<Board> {
        Some(self.puzzle.goal().clone())
    }

    fn predecessors(&self, board: &Board, mut visit: impl FnMut(Direction, Board, f64)) {
        self.successors(board, |direction, before, cost| visit(direction.opposite(), before, cost));
    }

    fn heap_bytes(&self) -> usize {
        let tiles = self.puzzle.start().tiles();
        if tiles.len() > 16 { size_of_val(tiles) + 16 } else { 0 }
    }
}

impl Model for TileModel<'_> {
    type Step = Direction;

    fn heuristic_name(&self) -> Cow<'static, str> {
        Cow::Owned(self.estimator.name(self.heuristic).to_owned())
    }

    fn write_state(&self, board: &Board) -> String {
        board.write()
    }

    fn steps(&self, moves: Vec<Direction>) -> Vec<Direction> {
        moves
    }
}
