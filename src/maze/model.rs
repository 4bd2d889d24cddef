//! Mazes as the textbook searches see them.

use std::borrow::Cow;

use super::grid::CellId;
use super::heuristic::Heuristic;
use super::length::{Length, STRAIGHT, octile};
use super::{Diagonals, Move, Puzzle};
use crate::base::error::Error;
use crate::search::{Cost, Guarantee, Problem};
use crate::solver::Formula;
use crate::solver::Settings;
use crate::solver::{Diagram, Model};

/// The heuristic that the solver names, or the best under `rule`.
pub(crate) fn check_heuristic(settings: &Settings, rule: Diagonals) -> Result<Formula<Heuristic>, Error> {
    Formula::parse(
        settings.heuristic.as_deref().unwrap_or(Heuristic::best(rule).name()),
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
    pub(super) fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Error> {
        let diagonals =
            Move::ALL.iter().copied().filter(|by| by.is_diagonal() && puzzle.map.rule != Diagonals::Never);
        let order = settings.order.into_iter().map(Move::from).chain(diagonals).collect();
        let heuristic = check_heuristic(settings, puzzle.map.rule)?;
        Ok(Self { puzzle, order, heuristic, goal: puzzle.goal() })
    }

    fn estimate(&self, heuristic: Heuristic, cell: &CellId) -> Length {
        let (x, y) = self.puzzle.map.grid.locate(*cell);
        let across = x.abs_diff(self.goal.0) as u64;
        let down = y.abs_diff(self.goal.1) as u64;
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
            .filter_map(move |&by| Some((by, self.puzzle.map.grid.step(cell, by, self.puzzle.map.rule)?)))
    }

    fn cost(&self, by: Move, entered: CellId) -> Length {
        Length(by.length() * u64::from(self.puzzle.map.grid.cost(entered)))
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
        self.neighbours(*cell).for_each(|(by, next)| visit(by, next, self.cost(by, next)));
    }

    fn heuristic(&self, cell: &CellId) -> Length {
        if let Some(term) = self.heuristic.sole_term() {
            return self.estimate(term, cell);
        }
        let value = self.heuristic.evaluate(|term| self.estimate(term, cell).to_f64());
        Length((value * STRAIGHT as f64).round() as u64)
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|term| {
            if term.overestimates(self.puzzle.map.rule) { Guarantee::None } else { Guarantee::Consistent }
        })
    }

    fn unit_costs(&self) -> bool {
        self.puzzle.map.grid.has_unit_costs(self.puzzle.map.rule)
    }

    fn goal(&self) -> Option<CellId> {
        Some(self.puzzle.goal)
    }

    fn predecessors(&self, cell: &CellId, mut visit: impl FnMut(Move, CellId, Length)) {
        for by in self.order.iter().map(|back| back.opposite()) {
            if let Some(before) = self.puzzle.map.grid.step_back(*cell, by, self.puzzle.map.rule) {
                visit(by, before, self.cost(by, *cell));
            }
        }
    }
}

impl Model for MazeModel<'_> {
    type Position = (usize, usize);
    type SolutionMove = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn write_state(&self, cell: &CellId) -> String {
        self.puzzle.map.grid.write_cell(*cell)
    }

    fn position<'s>(&self, cell: &'s CellId) -> Cow<'s, (usize, usize)> {
        Cow::Owned(self.puzzle.map.grid.locate(*cell))
    }

    fn write_action(&self, _from: &CellId, by: &Move) -> String {
        by.name().to_owned()
    }

    fn draw_state(&self, cell: &CellId) -> Diagram {
        Diagram::label(self.write_state(cell))
    }

    fn is_reversible(&self) -> bool {
        self.puzzle.map.grid.land.is_none()
    }

    fn terms(&self, cell: &CellId) -> Vec<(&'static str, f64)> {
        self.heuristic
            .terms()
            .into_iter()
            .map(|term| (term.name(), self.estimate(term, cell).to_f64()))
            .collect()
    }

    fn solution(&self, moves: Vec<Move>) -> Vec<Move> {
        moves
    }
}
