//! Mazes as the textbook searches see them.

use std::borrow::Cow;
use std::sync::Arc;

use super::grid::CellId;
use super::length::{Length, STRAIGHT, euclidean, in_cells, in_units, octile};
use super::moves::Heuristic;
use super::spanning_tree::SpanningTree;
use super::{Diagonals, Move, Puzzle, read};
use crate::base::bits::members;
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{ALLOCATION_BYTES, Cost, Guarantee, JobError, Meter, Problem};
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

/// The moves in the order in which a search tries them: the settings' four, and then any diagonals.
pub(super) fn move_order(settings: &Settings, rule: Diagonals) -> Vec<Move> {
    let diagonals =
        Move::ALL.iter().copied().filter(|direction| direction.is_diagonal() && rule != Diagonals::Never);
    settings.order.into_iter().map(Move::from).chain(diagonals).collect()
}

/// A bit for each goal.
#[derive(Clone, PartialEq, Eq, Hash)]
struct GoalSet(Vec<u64>);

impl GoalSet {
    const BITS: usize = u64::BITS as usize;

    fn all(count: usize) -> Self {
        let word = |first: usize| u64::MAX >> Self::BITS.saturating_sub(count - first);
        Self((0..count).step_by(Self::BITS).map(word).collect())
    }

    fn contains(&self, goal: usize) -> bool {
        self.0[goal / Self::BITS] >> (goal % Self::BITS) & 1 == 1
    }

    /// The others, if there are any.
    fn without(&self, goal: usize) -> Option<Self> {
        let mut words = self.0.clone();
        words[goal / Self::BITS] &= !(1 << (goal % Self::BITS));
        words.iter().any(|&word| word != 0).then_some(Self(words))
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        let in_word =
            |(index, &word): (usize, &u64)| members(word).map(move |bit| index * Self::BITS + bit as usize);
        self.0.iter().enumerate().flat_map(in_word)
    }
}

/// A cell, and on a tour the goals that are yet to be visited. A move that visits none shares its parent's set.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    cell: CellId,
    unvisited: Option<Arc<GoalSet>>,
}

impl State {
    fn at(cell: CellId) -> Self {
        Self { cell, unvisited: None }
    }

    fn unvisited(&self) -> impl Iterator<Item = usize> {
        self.unvisited.iter().flat_map(|goals| goals.iter())
    }
}

pub struct MazeModel<'a> {
    puzzle: &'a Puzzle,
    order: Vec<Move>,
    heuristic: Formula<Heuristic>,
    goals: Vec<(usize, usize)>,
    tree: Option<SpanningTree>,
}

impl<'a> MazeModel<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        settings: &Settings,
        tables: Option<&Meter>,
    ) -> Result<Self, JobError> {
        let heuristic = check_heuristic(settings, puzzle.map.rule)?;
        let tree = tables.filter(|_| heuristic.terms().contains(&Heuristic::SpanningTree));
        let tree = tree.map(|meter| SpanningTree::new(puzzle, meter)).transpose()?;
        Ok(Self {
            puzzle,
            order: move_order(settings, puzzle.map.rule),
            heuristic,
            goals: puzzle.goals(),
            tree,
        })
    }

    /// The distance if every cell had the lowest cost: to the nearest goal, or on a tour to the farthest unvisited
    /// one.
    fn estimate(&self, heuristic: Heuristic, state: &State) -> Length {
        let grid = &self.puzzle.map.grid;
        let over_open_ground: fn(u64, u64) -> u64 = match heuristic {
            Heuristic::Manhattan => |across, down| (across + down) * STRAIGHT,
            Heuristic::Euclidean => euclidean,
            Heuristic::Octile => octile,
            Heuristic::Chebyshev => |across, down| across.max(down) * STRAIGHT,
            Heuristic::Zero => return Length::ZERO,
            Heuristic::SpanningTree => return self.by_spanning_tree(state),
        };
        let (x, y) = grid.locate(state.cell);
        let to_goal = |&(goal_x, goal_y): &(usize, usize)| {
            let (across, down) = (x.abs_diff(goal_x) as u64, y.abs_diff(goal_y) as u64);
            let cells = match grid.own_diagonal {
                _ if grid.has_exact_costs() => return Length::exact(over_open_ground(across, down)),
                Some(diagonal) if heuristic == Heuristic::Octile => {
                    across.abs_diff(down) as f64 + across.min(down) as f64 * diagonal
                }
                _ => in_cells(over_open_ground(across, down)),
            };
            Length::real(cells * grid.cost_range().min_cost)
        };
        let estimate = if self.puzzle.goals.is_tour() {
            let distances = state.unvisited().map(|index| to_goal(&self.goals[index]));
            distances.reduce(|farthest, next| if next > farthest { next } else { farthest })
        } else {
            self.goals.iter().map(to_goal).reduce(|nearest, next| if next < nearest { next } else { nearest })
        };
        estimate.unwrap_or(Length::ZERO)
    }

    fn by_spanning_tree(&self, state: &State) -> Length {
        /// A cost in whole units cannot be infinite, and sums of this one do not overflow.
        const MAX_CELLS: f64 = 1e9;
        let Some(tree) = &self.tree else { return Length::ZERO };
        let grid = &self.puzzle.map.grid;
        let (x, y) = grid.locate(state.cell);
        let cell = y * grid.size.width + x;
        let cost = if self.puzzle.goals.is_tour() {
            let left = Vec::from_iter(state.unvisited());
            tree.to_nearest(cell, &left) + tree.weight(&left)
        } else {
            tree.to_nearest(cell, &Vec::from_iter(0..self.goals.len()))
        };
        if grid.has_exact_costs() { Length::exact(in_units(cost.min(MAX_CELLS))) } else { Length::real(cost) }
    }

    /// The state after entering `cell` with these goals unvisited.
    fn entering(&self, cell: CellId, unvisited: Option<&Arc<GoalSet>>) -> State {
        let Some(goals) = unvisited else { return State::at(cell) };
        let unvisited = match self.puzzle.goals.index_of(cell).filter(|&index| goals.contains(index)) {
            Some(index) => goals.without(index).map(Arc::new),
            None => Some(Arc::clone(goals)),
        };
        State { cell, unvisited }
    }

    fn cost(&self, direction: Move, entered: CellId) -> Length {
        let grid = &self.puzzle.map.grid;
        if grid.has_exact_costs() {
            Length::exact(direction.length() * u64::from(grid.cost(entered)))
        } else {
            Length::real(grid.move_cost(entered, direction))
        }
    }
}

impl Problem for MazeModel<'_> {
    type State = State;
    type Action = Move;
    type Cost = Length;

    fn start(&self) -> State {
        let every_goal = self.puzzle.goals.is_tour().then(|| Arc::new(GoalSet::all(self.goals.len())));
        self.entering(self.puzzle.start, every_goal.as_ref())
    }

    fn is_goal(&self, state: &State) -> bool {
        let goals = &self.puzzle.goals;
        if goals.is_tour() { state.unvisited.is_none() } else { goals.index_of(state.cell).is_some() }
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(Move, State, Length)) {
        for &direction in &self.order {
            if let Some(next) = self.puzzle.map.grid.step(state.cell, direction, self.puzzle.map.rule) {
                visit(direction, self.entering(next, state.unvisited.as_ref()), self.cost(direction, next));
            }
        }
    }

    fn heuristic(&self, state: &State) -> Length {
        if let Some(term) = self.heuristic.sole_term() {
            return self.estimate(term, state);
        }
        let term = |term| self.estimate(term, state).to_f64();
        if self.puzzle.map.grid.has_exact_costs() {
            Length::exact(in_units(self.heuristic.evaluate(term)))
        } else {
            Length::real(self.heuristic.evaluate_cost(term))
        }
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee(|term| {
            if term.overestimates(self.puzzle.map.rule, self.puzzle.map.grid.diagonal()) {
                Guarantee::None
            } else {
                Guarantee::Consistent
            }
        })
    }

    fn unit_costs(&self) -> bool {
        self.puzzle.map.grid.has_unit_costs(self.puzzle.map.rule)
    }

    fn goal(&self) -> Option<State> {
        (self.goals.len() == 1).then(|| State::at(self.puzzle.goals.first()))
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, state: &State, mut visit: impl FnMut(Move, State, Length)) {
        for direction in self.order.iter().map(|back| back.opposite()) {
            if let Some(cell) = self.puzzle.map.grid.step_back(state.cell, direction, self.puzzle.map.rule) {
                visit(direction, State::at(cell), self.cost(direction, state.cell));
            }
        }
    }

    /// By a cell's first number and then by its second, as it is written.
    fn name_rank(&self, state: &State) -> Option<u64> {
        let (first, second) = self.puzzle.map.notation().to_pair(self.puzzle.map.grid.locate(state.cell));
        Some((first as u64) << 32 | second as u64)
    }

    fn heap_bytes(&self) -> usize {
        let shared_set = size_of::<[usize; 2]>() + size_of::<GoalSet>() + self.goals.len().div_ceil(8);
        if self.puzzle.goals.is_tour() { shared_set + 2 * ALLOCATION_BYTES } else { 0 }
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
        let mut text = self.puzzle.map.write_cell(state.cell);
        if self.puzzle.goals.is_tour() {
            text.push(' ');
            let is_left = |index: usize| state.unvisited.as_ref().is_some_and(|goals| goals.contains(index));
            text.extend((0..self.goals.len()).map(|index| if is_left(index) { '1' } else { '0' }));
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

    fn goals_left(&self, state: &State) -> Vec<(usize, usize)> {
        if self.puzzle.goals.is_tour() || self.is_goal(state) {
            state.unvisited().map(|index| self.goals[index]).collect()
        } else {
            self.goals.clone()
        }
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<State>, Error> {
        if self.puzzle.goals.is_tour() {
            return Err(error!(Unsupported, "input.no-state-lists"));
        }
        read::find_cells(log, self.puzzle, State::at)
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
