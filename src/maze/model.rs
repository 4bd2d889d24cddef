//! Mazes as the textbook searches see them.

use std::borrow::Cow;

use super::grid::CellId;
use super::length::{Length, STRAIGHT, euclidean, in_cells, in_units, octile};
use super::moves::Heuristic;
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
pub struct State {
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
        let diagonals = Move::ALL
            .iter()
            .copied()
            .filter(|direction| direction.is_diagonal() && puzzle.map.rule != Diagonals::Never);
        let order = settings.order.into_iter().map(Move::from).chain(diagonals).collect();
        let heuristic = check_heuristic(settings, puzzle.map.rule)?;
        Ok(Self { puzzle, order, heuristic, goals: puzzle.goals() })
    }

    /// The distance if every cell had the lowest cost: to the nearest goal, or on a tour to the farthest unvisited
    /// one.
    fn estimate(&self, heuristic: Heuristic, state: &State) -> Length {
        let grid = &self.puzzle.map.grid;
        let (x, y) = grid.locate(state.cell);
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
            members(u64::from(state.unvisited)).map(|index| to_goal(&self.goals[index as usize])).max()
        } else {
            self.goals.iter().map(to_goal).min()
        };
        match &grid.real {
            Some(real) => Length::real(in_cells(units.unwrap_or(0)) * real.cost_range.min_cost),
            None => Length::exact(units.unwrap_or(0)),
        }
    }

    /// The state after entering `cell` with these goals unvisited.
    fn entering(&self, cell: CellId, unvisited: u16) -> State {
        let visited = (unvisited != 0).then(|| self.puzzle.goals.index_of(cell)).flatten();
        State { cell, unvisited: visited.map_or(unvisited, |index| unvisited & !(1 << index)) }
    }

    fn cost(&self, direction: Move, entered: CellId) -> Length {
        let grid = &self.puzzle.map.grid;
        match grid.real {
            Some(_) => Length::real(grid.move_cost(entered, direction)),
            None => Length::exact(direction.length() * u64::from(grid.cost(entered))),
        }
    }
}

impl Problem for MazeModel<'_> {
    type State = State;
    type Action = Move;
    type Cost = Length;

    fn start(&self) -> State {
        let every_goal = if self.puzzle.goals.is_tour() { u16::MAX >> (16 - self.goals.len()) } else { 0 };
        self.entering(self.puzzle.start, every_goal)
    }

    fn is_goal(&self, state: &State) -> bool {
        let goals = &self.puzzle.goals;
        if goals.is_tour() { state.unvisited == 0 } else { goals.index_of(state.cell).is_some() }
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(Move, State, Length)) {
        for &direction in &self.order {
            if let Some(next) = self.puzzle.map.grid.step(state.cell, direction, self.puzzle.map.rule) {
                visit(direction, self.entering(next, state.unvisited), self.cost(direction, next));
            }
        }
    }

    fn heuristic(&self, state: &State) -> Length {
        if let Some(term) = self.heuristic.sole_term() {
            return self.estimate(term, state);
        }
        let term = |term| self.estimate(term, state).to_f64();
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

    fn goal(&self) -> Option<State> {
        (self.goals.len() == 1).then(|| State { cell: self.puzzle.goals.first(), unvisited: 0 })
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut(Move, State, Length)) {
        for direction in self.order.iter().map(|back| back.opposite()) {
            if let Some(cell) = self.puzzle.map.grid.step_back(state.cell, direction, self.puzzle.map.rule) {
                visit(direction, State { cell, ..*state }, self.cost(direction, state.cell));
            }
        }
    }

    /// By column and then by row, as a cell is written.
    fn name_rank(&self, state: &State) -> Option<u64> {
        let (x, y) = self.puzzle.map.grid.locate(state.cell);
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
    fn format_state(&self, state: &State) -> String {
        let mut text = self.puzzle.map.grid.write_cell(state.cell);
        if self.puzzle.goals.is_tour() {
            text.push(' ');
            text.extend(
                (0..self.goals.len()).map(|index| if state.unvisited >> index & 1 == 1 { '1' } else { '0' }),
            );
        }
        text
    }

    fn position<'s>(&self, state: &'s State) -> Cow<'s, (usize, usize)> {
        Cow::Owned(self.puzzle.map.grid.locate(state.cell))
    }

    fn format_action(&self, _from: &State, direction: &Move) -> String {
        direction.name().to_owned()
    }

    fn draw_state(&self, state: &State) -> Diagram {
        Diagram::label(self.format_state(state))
    }

    fn is_reversible(&self) -> bool {
        self.puzzle.map.grid.land.is_none() && !self.puzzle.goals.is_tour()
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<State>, Error> {
        if self.puzzle.goals.is_tour() {
            return Err(error!(Unsupported, "input.no-state-lists"));
        }
        read::find_cells(log, self.puzzle, |cell| State { cell, unvisited: 0 })
    }

    fn definitions(&self) -> Vec<Message> {
        self.heuristic.terms().into_iter().map(Heuristic::definition).collect()
    }

    fn terms(&self, state: &State) -> Vec<(&'static str, f64)> {
        self.heuristic
            .terms()
            .into_iter()
            .map(|term| (term.name(), self.estimate(term, state).to_f64()))
            .collect()
    }

    fn solution(&self, moves: Vec<Move>) -> Vec<Move> {
        moves
    }
}
