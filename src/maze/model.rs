//! Mazes as the textbook searches see them.

use std::borrow::Cow;

use super::grid::CellId;
use super::length::{Length, STRAIGHT, octile};
use super::{Diagonals, Move, Puzzle};
use crate::error::Error;
use crate::named::named_enum;
use crate::puzzle::{Family, Model};
use crate::search::{Guarantee, Problem};
use crate::solver::Solver;

named_enum! {
    /// Distances over open ground. `docs/maze.md` defines them.
    pub(crate) enum Heuristic as "heuristic" {
        Manhattan = "manhattan",
        Euclidean = "euclidean",
        Octile = "octile",
        Chebyshev = "chebyshev",
        Zero = "zero",
    }
}

impl Heuristic {
    /// The best that never overestimates.
    pub(super) fn best(rule: Diagonals) -> Self {
        if rule == Diagonals::Never { Self::Manhattan } else { Self::Octile }
    }

    pub fn overestimates(self, rule: Diagonals) -> bool {
        self == Self::Manhattan && rule != Diagonals::Never
    }
}

/// The heuristic that the solver names, if it names one.
pub(crate) fn check_heuristic(solver: &Solver) -> Result<Option<Heuristic>, Error> {
    solver.refuse_tile_options()?;
    solver.heuristic.as_deref().map(str::parse).transpose()
}

pub struct MazeModel<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Move>,
    heuristic: Heuristic,
    goal: (usize, usize),
}

impl<'a> MazeModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, solver: &Solver) -> Result<Self, Error> {
        let diagonals =
            Move::ALL.iter().copied().filter(|step| step.is_diagonal() && puzzle.rule != Diagonals::Never);
        let order = solver.order.into_iter().map(Move::from).chain(diagonals).collect();
        let heuristic = check_heuristic(solver)?.unwrap_or(Heuristic::best(puzzle.rule));
        Ok(Self { puzzle, order, heuristic, goal: puzzle.goal() })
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
        let (x, y) = self.puzzle.grid.locate(*cell);
        let (across, down) = (x.abs_diff(self.goal.0) as u64, y.abs_diff(self.goal.1) as u64);
        Length(match self.heuristic {
            Heuristic::Manhattan => (across + down) * STRAIGHT,
            Heuristic::Euclidean => {
                (u128::from(across * across + down * down) * u128::from(STRAIGHT).pow(2)).isqrt() as u64
            }
            Heuristic::Octile => octile(across, down),
            Heuristic::Chebyshev => across.max(down) * STRAIGHT,
            Heuristic::Zero => 0,
        })
    }

    fn guarantee(&self) -> Guarantee {
        if self.heuristic.overestimates(self.puzzle.rule) { Guarantee::None } else { Guarantee::Consistent }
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
        self.heuristic.name().into()
    }

    fn write_state(&self, cell: &CellId) -> String {
        self.puzzle.write_state(cell)
    }

    fn steps(&self, moves: Vec<Move>) -> Vec<Move> {
        moves
    }
}
