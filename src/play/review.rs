//! The true distance after each move of a game, and the moves that were wasted.

use std::collections::HashMap;

use super::Game;
use crate::search::{Meter, Progress, Task, Verdict};
use crate::solver::Solver;
use crate::solver::{JobError, Puzzle};

/// Costs that differ by less than this are equal but for rounding.
const ROUNDING: f64 = 1e-6;

/// A game beside the optimum.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review<M> {
    /// The cost to go at the start and after each move. It is infinite where the goal is out of reach.
    pub distances: Vec<f64>,
    /// The moves that begin no shortest path from where they were played.
    pub mistakes: Vec<Mistake<M>>,
    /// The best way from the start.
    pub best: Vec<M>,
    /// Whether every distance is proved. If not, they are the lengths of the best solutions found.
    pub exact: bool,
}

/// A wasted move.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake<M> {
    /// Its number in the game, from 1.
    pub number: usize,
    /// A move that begins a shortest path instead, or `None` if the goal had been reached.
    pub better: Option<M>,
}

/// What is known of one position.
#[derive(Clone)]
struct Advice<M> {
    distance: f64,
    best: Option<M>,
}

/// Solves positions, and remembers those along each solution, which a good game follows.
struct Adviser<'a, P: Puzzle> {
    puzzle: &'a P,
    solver: &'a Solver,
    meter: Meter,
    known: HashMap<P::State, Advice<P::Move>>,
    exact: bool,
    latest_solution: Vec<P::Move>,
}

impl<P: Puzzle> Adviser<'_, P> {
    fn advise(&mut self, position: &P::State) -> Result<Advice<P::Move>, JobError> {
        const MOST_REMEMBERED: usize = 512;
        if let Some(advice) = self.known.get(position) {
            return Ok(advice.clone());
        }
        let mut limits = self.meter.remaining();
        limits.listener = limits.listener.map(|listener| {
            let all_but_searches = move |progress: Progress| {
                if progress.task != Task::Search {
                    listener(progress);
                }
            };
            std::sync::Arc::new(all_but_searches) as _
        });
        let solver = Solver { accepts_rough_answer: true, limits, ..self.solver.clone() };
        let solution = match solver.advise(&self.puzzle.starting_at(position.clone()))?.verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable => return Ok(Advice { distance: f64::INFINITY, best: None }),
            Verdict::Stopped(limit, _) => return Err(limit.into()),
        };
        self.exact &= solution.optimal;
        self.known.clear();
        let (mut state, mut distance) = (position.clone(), solution.cost);
        for step in solution.moves.iter().take(MOST_REMEMBERED) {
            self.known.insert(state.clone(), Advice { distance, best: Some(step.clone()) });
            distance -= self.puzzle.play(&mut state, step);
        }
        self.latest_solution = solution.moves;
        Ok(Advice { distance: solution.cost, best: self.latest_solution.first().cloned() })
    }
}

impl<P: Puzzle> Game<'_, P> {
    /// Each of the review's mistakes, with the position that it was played in.
    #[cfg(feature = "engine")]
    pub(crate) fn before_mistakes<'r>(
        &self,
        review: &'r Review<P::Move>,
    ) -> impl Iterator<Item = (P::State, &'r Mistake<P::Move>)> {
        let (mut position, mut played) = (self.puzzle.initial(), 0);
        review.mistakes.iter().map(move |mistake| {
            for step in &self.moves[played..mistake.number - 1] {
                self.puzzle.play(&mut position, step);
            }
            played = mistake.number - 1;
            (position.clone(), mistake)
        })
    }

    /// Solves every position of the game. The solver's time limit holds for the whole review.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn review(&self, solver: &Solver) -> Result<Review<P::Move>, JobError> {
        let (puzzle, meter) = (self.puzzle, Meter::start(&solver.limits));
        let mut adviser = Adviser {
            puzzle,
            solver,
            meter,
            known: HashMap::new(),
            exact: true,
            latest_solution: Vec::new(),
        };
        let mut position = puzzle.initial();
        let mut advice = vec![adviser.advise(&position)?];
        let (best, mut costs) = (std::mem::take(&mut adviser.latest_solution), Vec::new());
        for (step, number) in self.moves.iter().zip(1..) {
            adviser.meter.poll(Progress::counting(Task::Positions, number, self.moves.len() as u64))?;
            costs.push(puzzle.play(&mut position, step));
            advice.push(adviser.advise(&position)?);
        }
        let mut distances: Vec<f64> = advice.iter().map(|advice| advice.distance).collect();
        if !adviser.exact {
            // The game's own moves, forwards and backwards, may be a better way than the one that was found.
            (0..costs.len())
                .rev()
                .for_each(|at| distances[at] = distances[at].min(distances[at + 1] + costs[at]));
            (0..costs.len())
                .for_each(|at| distances[at + 1] = distances[at + 1].min(distances[at] + costs[at]));
        }
        let is_wasted = |&at: &usize| {
            let found_better = adviser.exact || advice[at].best.as_ref() != Some(&self.moves[at]);
            found_better && costs[at] + distances[at + 1] > distances[at] + ROUNDING
        };
        let mistakes = (0..costs.len())
            .filter(is_wasted)
            .map(|at| Mistake { number: at + 1, better: advice[at].best.clone() });
        Ok(Review { mistakes: mistakes.collect(), distances, best, exact: adviser.exact })
    }
}
