//! Short solutions for boards too large to prove: one at once, and better ones for as long as the budget lasts.
//!
//! Reduction, which solves the board one outer line at a time, always works and gives the first solution. Each later
//! attempt runs a beam search on as much of the board as it can, and solves one line by reduction whenever the beam
//! stalls.

mod beam;
mod budget;
mod features;
#[cfg(test)]
mod fitting;
mod layers;
mod partial_board;
mod reduction;
mod score;

use std::sync::{Mutex, PoisonError};

pub(super) use self::budget::Budget;
use self::budget::BudgetShare;
use self::partial_board::PartialBoard;
use super::Board;
use super::probe::Probe;
use crate::base::geometry::Direction;
use crate::search::{Limit, Limits, Meter};

/// A beam numbers cells in a byte, with one number left for what is off the board.
const MAX_BEAM_CELLS: usize = 255;
/// What is left at this size is solved exactly, in a millisecond or so.
const EXACT_CELLS: usize = 9;

/// The shortest solution found so far.
pub(super) struct AnytimeSolver<'a> {
    start: &'a Board,
    goal: &'a Board,
    best: Mutex<Vec<Direction>>,
    attempts: usize,
}

impl<'a> AnytimeSolver<'a> {
    /// `start` must reach `goal`. This takes no notice of any limit, so that there is always an answer.
    pub fn new(start: &'a Board, goal: &'a Board) -> Self {
        let mut partial = PartialBoard::new(start, goal);
        partial.reduce_to(EXACT_CELLS);
        Self { start, goal, best: Mutex::new(finish_exactly(partial)), attempts: 0 }
    }

    pub fn length(&self) -> usize {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    pub fn into_moves(self) -> Vec<Direction> {
        self.best.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes an attempt on each spare core, planned to end when `until` of the budget is spent.
    pub fn improve(&mut self, budget: &Budget, until: f64, lower_bound: u32) -> Result<(), Limit> {
        let cores = &budget.meter.limits.cores;
        let first = self.attempts;
        let round = first / cores.total;
        let known = self.length();
        let halfway = (budget.spent() + until) / 2.0;
        self.attempts += cores.total;
        cores.try_for_each(first..self.attempts, |number| {
            // An attempt that had to wait for a core has too little budget left.
            if number > first && budget.spent() > halfway {
                return Ok(());
            }
            // Attempts alternate between forward and backward, both across the cores and from round to round.
            let prefers_backward = (round + number - first) % 2 == 1;
            self.attempt(prefers_backward, number, known, BudgetShare::new(budget, until, lower_bound))
        })
    }

    /// A beam that searches from the goal to the start behaves differently, and may find a shorter solution.
    fn attempt(
        &self,
        prefers_backward: bool,
        number: usize,
        known: usize,
        mut share: BudgetShare,
    ) -> Result<(), Limit> {
        let is_backward = prefers_backward && self.start.tiles().len() <= MAX_BEAM_CELLS;
        let mut partial = if is_backward {
            PartialBoard::new(self.goal, self.start)
        } else {
            PartialBoard::new(self.start, self.goal)
        };
        partial.reduce_to(MAX_BEAM_CELLS);
        while partial.region.size().cells() > EXACT_CELLS {
            let (start, goal) = partial.remainder();
            let expected = known.saturating_sub(partial.moves.len());
            let (moves, is_solved) = beam::search(&start, &goal, number, expected, &mut share)?;
            partial.slide_all(&moves);
            if is_solved {
                break;
            }
            partial.reduce_to(partial.region.size().cells() - 1);
        }
        let mut moves = finish_exactly(partial);
        if is_backward {
            moves = Direction::retraced(moves);
        }
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if moves.len() < best.len() {
            *best = moves;
        }
        Ok(())
    }
}

fn finish_exactly(mut partial: PartialBoard) -> Vec<Direction> {
    let (start, goal) = partial.remainder();
    let unlimited = Meter::start(&Limits::new());
    if let Ok(Some(rest)) = Probe::new(&start, &goal).solve(u64::MAX, &unlimited) {
        partial.slide_all(&rest);
    }
    partial.moves
}
