//! Mazes as the textbook searches see them.

use std::borrow::Cow;

use super::grid::CellId;
use super::heuristic::Heuristic;
use super::length::{Length, STRAIGHT, octile};
use super::{Diagonals, Move, Puzzle};
use crate::base::error::Error;
use crate::search::{Cost, Guarantee, Problem};
use crate::solver::Formula;
use crate::solver::Solver;
use crate::solver::{Family, Model};

/// The heuristic that the solver names, or the best under `rule`.
pub(crate) fn check_heuristic(solver: &Solver, rule: Diagonals) -> Result<Formula<Heuristic>, Error> {
    solver.refuse_tile_options()?;
    Formula::parse(
        solver.heuristic.as_deref().unwrap_or(Heuristic::best(rule).name()),
        &Heuristic::ALL.iter().map(|&term| (term.name(), term)).collect::<Vec<_>>(),
    )
}

pub struct MazeModel<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Move>,
    heuristic: Formula<Heuristic>,
    goal: (usize, usize),
}

impl<'a> MazeModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: &Solver) -> Result<Self, Error> {
        let diagonals =
            Move::ALL.iter().copied().filter(|step| step.is_diagonal() && puzzle.rule != Diagonals::Never);
        let order = solver.order.into_iter().map(Move::from).chain(diagonals).collect();
        let heuristic = check_heuristic(solver, puzzle.rule)?;
        Ok(Self { puzzle, order, heuristic, goal: puzzle.goal() })
    }

    fn estimate(&self, heuristic: Heuristic, cell: &CellId) -> Length {
        let (x, y) = self.puzzle.grid.locate(*cell);
        let (across, down) = (x.abs_diff(self.goal.0) as u64, y.abs_diff(self.goal.1) as u64);
        Length(match heuristic {
            Heuristic::Manhattan => (across + down) * STRAIGHT,
            Heuristic::Euclidean => {
                (u128::from(across * across + down * down) * u128::from(STRAIGHT).pow(2)).isqrt() as u64
            }
            Heuristic::Octile => octile(across, down),
            Heuristic::Chebyshev => across.max(down) * STRAIGHT,
            Heuristic::Zero => 0,
        })
    }

    fn neighbours(&self, cell: CellId) -> impl Iterator<Item = (Move, CellId)> {
        self.order
            .iter()
            .filter_map(move |&step| Some((step, self.puzzle.grid.step(cell, step, self.puzzle.rule)?)))
    }

    fn cost(&self, step: Move, entered: CellId) -> Length {
        Length(step.length() * u64::from(self.puzzle.grid.cost(entered)))
    }
}

impl Problem for MazeModel<'_> {
    type State = CellId;
    type Action = Move;
    type Cost = Length;

    fn start(&self) -> CellId {
        self.puzzle.start
    }

    fn is_goal(&self, cell: &CellId) -> bool {
        *cell == self.puzzle.goal
    }

    fn successors(&self, cell: &CellId, mut visit: impl FnMut(Move, CellId, Length)) {
        self.neighbours(*cell).for_each(|(step, next)| visit(step, next, self.cost(step, next)));
    }

    fn heuristic(&self, cell: &CellId) -> Length {
        let mixed = || {
            Length(
                (self.heuristic.evaluate(|term| self.estimate(term, cell).to_f64()) * STRAIGHT as f64).round()
                    as u64,
            )
        };
        self.heuristic.sole_term().map_or_else(mixed, |term| self.estimate(term, cell))
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|term| {
            if term.overestimates(self.puzzle.rule) { Guarantee::None } else { Guarantee::Consistent }
        })
    }

    fn unit_costs(&self) -> bool {
        self.puzzle.has_unit_costs()
    }

    fn goal(&self) -> Option<CellId> {
        Some(self.puzzle.goal)
    }

    fn predecessors(&self, cell: &CellId, mut visit: impl FnMut(Move, CellId, Length)) {
        self.neighbours(*cell)
            .for_each(|(step, before)| visit(step.opposite(), before, self.cost(step, *cell)));
    }
}

impl Model for MazeModel<'_> {
    type Step = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn write_state(&self, cell: &CellId) -> String {
        self.puzzle.write_state(cell)
    }

    fn terms(&self, cell: &CellId) -> Vec<(&'static str, f64)> {
        self.heuristic
            .terms()
            .into_iter()
            .map(|term| (term.name(), self.estimate(term, cell).to_f64()))
            .collect()
    }

    fn steps(&self, moves: Vec<Move>) -> Vec<Move> {
        moves
    }
}
