//! Tiles as the textbook searches see them.

use std::borrow::Cow;

use super::heuristic::{Estimator, Heuristic, NAMES};
use super::{Board, Puzzle};
use crate::base::geometry::Direction;
use crate::search::{Guarantee, Meter, Problem};
use crate::solver::Formula;
use crate::solver::Solver;
use crate::solver::{Family, JobError, Model};

pub struct TileModel<'a> {
    puzzle: &'a Puzzle,
    order: [Direction; 4],
    heuristic: Formula<Heuristic>,
    guarantee: Guarantee,
    estimator: Estimator,
}

/// The heuristic that the solver names, or the default.
pub(crate) fn check_heuristic(solver: &Solver) -> Result<Formula<Heuristic>, crate::Error> {
    Formula::parse(solver.heuristic.as_deref().unwrap_or("manhattan"), NAMES)
}

impl<'a> TileModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: &Solver, meter: &Meter) -> Result<Self, JobError> {
        let heuristic = check_heuristic(solver)?;
        let mut estimator = Estimator::new(puzzle.goal(), solver.count_blank);
        let is_used = solver.strategy.algorithm.uses_heuristic() && puzzle.quick_refutation().is_none();
        for term in heuristic.terms() {
            estimator.check(term)?;
            if is_used {
                estimator.prepare(term, &solver.cache, meter)?;
            }
        }
        let guarantee = heuristic.guarantee(|term| estimator.guarantee(term));
        Ok(Self { puzzle, order: solver.order, heuristic, guarantee, estimator })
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
        self.heuristic.evaluate(|term| f64::from(self.estimator.estimate(term, board)))
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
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
        let table = self.estimator.table_name().filter(|_| self.heuristic.sole_term().is_some());
        table.map_or_else(|| self.heuristic.text(), |name| name.to_owned().into())
    }

    fn write_state(&self, board: &Board) -> String {
        board.write()
    }

    fn terms(&self, board: &Board) -> Vec<(&'static str, f64)> {
        let parts = self.heuristic.terms().into_iter().flat_map(|term| self.estimator.parts(term, board));
        parts.map(|(name, value)| (name, f64::from(value))).collect()
    }

    fn shares(&self, board: &Board) -> Vec<(String, f64)> {
        let shares =
            self.heuristic.terms().into_iter().take(1).flat_map(|term| self.estimator.shares(term, board));
        shares.map(|(tile, share)| (tile.to_string(), f64::from(share))).collect()
    }

    fn steps(&self, moves: Vec<Direction>) -> Vec<Direction> {
        moves
    }
}
