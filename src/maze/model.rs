//! Mazes as the textbook searches see them.

use std::borrow::Cow;

use super::grid::CellId;
use super::heuristic::Heuristic;
use super::length::{Length, STRAIGHT, euclidean, in_cells, in_units, octile};
use super::{Diagonals, Move, Puzzle, read};
use crate::base::bits::members;
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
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

/// A cell, and on a tour a bit for each goal that is yet to be visited.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot {
    cell: CellId,
    unvisited: u16,
}

pub struct MazeModel<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Move>,
    heuristic: Formula<Heuristic>,
    goals: Vec<(usize, usize)>,
}

impl<'a> MazeModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Error> {
        let diagonals =
            Move::ALL.iter().copied().filter(|by| by.is_diagonal() && puzzle.map.rule != Diagonals::Never);
        let order = settings.order.into_iter().map(Move::from).chain(diagonals).collect();
        let heuristic = check_heuristic(settings, puzzle.map.rule)?;
        Ok(Self { puzzle, order, heuristic, goals: puzzle.goals() })
    }

    /// The distance over the cheapest ground: to the nearest goal, or to the farthest that a tour has left.
    fn estimate(&self, heuristic: Heuristic, spot: &Spot) -> Length {
        let grid = &self.puzzle.map.grid;
        let (x, y) = grid.locate(spot.cell);
        let to_goal = |&(goal_x, goal_y): &(usize, usize)| {
            let across = x.abs_diff(goal_x) as u64;
            let down = y.abs_diff(goal_y) as u64;
            match heuristic {
                Heuristic::Manhattan => (across + down) * STRAIGHT,
                Heuristic::Euclidean => euclidean(across, down),
                Heuristic::Octile => octile(across, down),
                Heuristic::Chebyshev => across.max(down) * STRAIGHT,
                Heuristic::Zero => 0,
            }
        };
        let units = if self.puzzle.goals.is_tour() {
            members(u64::from(spot.unvisited)).map(|index| to_goal(&self.goals[index as usize])).max()
        } else {
            self.goals.iter().map(to_goal).min()
        };
        match &grid.real {
            Some(real) => Length::real(in_cells(units.unwrap_or(0)) * real.spread.cheapest),
            None => Length::exact(units.unwrap_or(0)),
        }
    }

    /// Where one is on entering `cell` with these goals left.
    fn entering(&self, cell: CellId, unvisited: u16) -> Spot {
        let visited = (unvisited != 0).then(|| self.puzzle.goals.index_of(cell)).flatten();
        Spot { cell, unvisited: visited.map_or(unvisited, |index| unvisited & !(1 << index)) }
    }

    fn cost(&self, by: Move, entered: CellId) -> Length {
        let grid = &self.puzzle.map.grid;
        match grid.real {
            Some(_) => Length::real(grid.price_of_move(entered, by)),
            None => Length::exact(by.length() * u64::from(grid.cost(entered))),
        }
    }
}

impl Problem for MazeModel<'_> {
    type State = Spot;
    type Action = Move;
    type Cost = Length;

    fn start(&self) -> Spot {
        let every_goal = if self.puzzle.goals.is_tour() { u16::MAX >> (16 - self.goals.len()) } else { 0 };
        self.entering(self.puzzle.start, every_goal)
    }

    fn is_goal(&self, spot: &Spot) -> bool {
        let goals = &self.puzzle.goals;
        if goals.is_tour() { spot.unvisited == 0 } else { goals.index_of(spot.cell).is_some() }
    }

    fn successors(&self, spot: &Spot, mut visit: impl FnMut(Move, Spot, Length)) {
        for &by in &self.order {
            if let Some(next) = self.puzzle.map.grid.step(spot.cell, by, self.puzzle.map.rule) {
                visit(by, self.entering(next, spot.unvisited), self.cost(by, next));
            }
        }
    }

    fn heuristic(&self, spot: &Spot) -> Length {
        if let Some(term) = self.heuristic.sole_term() {
            return self.estimate(term, spot);
        }
        let term = |term| self.estimate(term, spot).to_f64();
        match self.puzzle.map.grid.real {
            Some(_) => Length::real(self.heuristic.evaluate_cost(term)),
            None => Length::exact(in_units(self.heuristic.evaluate(term))),
        }
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|term| {
            if term.overestimates(self.puzzle.map.rule) { Guarantee::None } else { Guarantee::Consistent }
        })
    }

    fn unit_costs(&self) -> bool {
        self.puzzle.map.grid.has_unit_costs(self.puzzle.map.rule)
    }

    fn goal(&self) -> Option<Spot> {
        (self.goals.len() == 1).then(|| Spot { cell: self.puzzle.goals.first(), unvisited: 0 })
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, spot: &Spot, mut visit: impl FnMut(Move, Spot, Length)) {
        for by in self.order.iter().map(|back| back.opposite()) {
            if let Some(cell) = self.puzzle.map.grid.step_back(spot.cell, by, self.puzzle.map.rule) {
                visit(by, Spot { cell, ..*spot }, self.cost(by, spot.cell));
            }
        }
    }

    /// By column and then by row, as a cell is written.
    fn name_rank(&self, spot: &Spot) -> Option<u64> {
        let (x, y) = self.puzzle.map.grid.locate(spot.cell);
        Some((x as u64) << 32 | y as u64)
    }
}

impl Model for MazeModel<'_> {
    type Position = (usize, usize);
    type SolutionMove = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    /// On a tour, a `1` for each goal that is left follows the cell.
    fn format_state(&self, spot: &Spot) -> String {
        let mut text = self.puzzle.map.grid.write_cell(spot.cell);
        if self.puzzle.goals.is_tour() {
            text.push(' ');
            text.extend(
                (0..self.goals.len()).map(|index| if spot.unvisited >> index & 1 == 1 { '1' } else { '0' }),
            );
        }
        text
    }

    fn position<'s>(&self, spot: &'s Spot) -> Cow<'s, (usize, usize)> {
        Cow::Owned(self.puzzle.map.grid.locate(spot.cell))
    }

    fn format_action(&self, _from: &Spot, by: &Move) -> String {
        by.name().to_owned()
    }

    fn draw_state(&self, spot: &Spot) -> Diagram {
        Diagram::label(self.format_state(spot))
    }

    fn is_reversible(&self) -> bool {
        self.puzzle.map.grid.land.is_none() && !self.puzzle.goals.is_tour()
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<Spot>, Error> {
        if self.puzzle.goals.is_tour() {
            return Err(error!(Unsupported, "input.no-state-lists"));
        }
        read::find_cells(log, self.puzzle, |cell| Spot { cell, unvisited: 0 })
    }

    fn definitions(&self) -> Vec<Message> {
        self.heuristic.terms().into_iter().map(Heuristic::definition).collect()
    }

    fn terms(&self, spot: &Spot) -> Vec<(&'static str, f64)> {
        self.heuristic
            .terms()
            .into_iter()
            .map(|term| (term.name(), self.estimate(term, spot).to_f64()))
            .collect()
    }

    fn solution(&self, moves: Vec<Move>) -> Vec<Move> {
        moves
    }
}
