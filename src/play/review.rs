//! The true distance after each move of a game, and the moves that were wasted.

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::hint::solve_for_game;
use super::rules::Puzzle;
use crate::base::number::AsNumbers;
use crate::search::{CostSum, JobError, Limits, Meter, Progress, Task, Verdict};
use crate::solver::{Settings, Solver};

/// The positions kept from one solution. A large board's would take too much memory.
const MAX_REMEMBERED: usize = 512;

/// A game beside the optimum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review<M> {
    /// The cost to go at the start and after each move. It is infinite where the goal is out of reach.
    #[serde(with = "AsNumbers")]
    pub distances: Vec<f64>,
    /// The moves that are proved to begin no shortest path from where they were played. Unless the review is `exact`,
    /// there may be others.
    pub mistakes: Vec<Mistake<M>>,
    /// The best way from the start that was found. It is never dearer than a finished game.
    pub best: Vec<M>,
    /// Whether every distance is proved. If not, they are the lengths of the best solutions found.
    pub exact: bool,
}

/// A wasted move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mistake<M> {
    /// Its number in the game, from 1.
    pub number: usize,
    /// A move that begins a shortest path instead, or `None` if the goal had been reached.
    pub better: Option<M>,
}

/// What is known of one position.
#[derive(Clone)]
struct Assessment<M> {
    /// The cost of the best solution found.
    distance: CostSum,
    /// No solution costs less.
    lower_bound: CostSum,
    best: Option<M>,
}

/// Solves positions, and remembers those along each solution, which a good game follows.
struct Assessor<'a, P: Puzzle> {
    puzzle: &'a P,
    settings: &'a Settings,
    meter: Meter,
    known: HashMap<P::State, Assessment<P::Move>>,
    is_exact: bool,
    /// Set whenever a position had to be solved afresh.
    latest_solution: Option<Vec<P::Move>>,
}

/// The same limits, with a listener that hears of the review's progress and not of each search's.
fn without_search_progress(limits: Limits) -> Limits {
    let Some(listener) = limits.listener.clone() else { return limits };
    let all_but_searches = move |progress: Progress| {
        if progress.task != Task::Search {
            listener(progress);
        }
    };
    Limits { listener: Some(Arc::new(all_but_searches)), ..limits }
}

impl<P: Puzzle> Assessor<'_, P> {
    fn assess(&mut self, state: &P::State) -> Result<Assessment<P::Move>, JobError> {
        if let Some(assessment) = self.known.get(state) {
            return Ok(assessment.clone());
        }
        let limits = without_search_progress(self.meter.remaining());
        let settings = Settings { accepts_rough_answer: true, limits, ..self.settings.clone() };
        let outcome = solve_for_game(&self.puzzle.starting_at(state.clone()), &settings)?;
        let solution = match outcome.verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable => {
                let distance = f64::INFINITY.into();
                return Ok(Assessment { distance, lower_bound: distance, best: None });
            }
            Verdict::Stopped(limit, _) => return Err(limit.into()),
        };
        self.is_exact &= solution.optimal;
        self.known.clear();
        let mut state = state.clone();
        let mut remembered = Vec::new();
        for next in solution.moves.iter().take(MAX_REMEMBERED) {
            remembered.push((state.clone(), next, self.puzzle.play(&mut state, next)));
        }
        // Distances are summed from the goal: taking a dear move off the total would lose the cheap ones.
        let rest = solution.moves[remembered.len()..].iter();
        let mut distance: CostSum = rest.map(|next| CostSum::from(self.puzzle.play(&mut state, next))).sum();
        let slack = solution.cost - outcome.lower_bound;
        let assessment = |distance: CostSum, best: Option<&P::Move>| Assessment {
            distance,
            lower_bound: if solution.optimal { distance } else { (distance.value() - slack).max(0.0).into() },
            best: best.cloned(),
        };
        for (before, next, cost) in remembered.into_iter().rev() {
            distance = distance + cost.into();
            self.known.insert(before, assessment(distance, Some(next)));
        }
        let first = assessment(distance, solution.moves.first());
        self.latest_solution = Some(solution.moves);
        Ok(first)
    }
}

/// The game's own moves, forwards and backwards, may be a better way than an unproved solution.
fn shorten_by_game(distances: &mut [CostSum], costs: &[CostSum]) {
    let mut shorten = |at: usize, through: usize, cost: CostSum| {
        let distance = distances[through] + cost;
        if distances[at].exceeds(distance) {
            distances[at] = distance;
        }
    };
    for (at, &cost) in costs.iter().enumerate().rev() {
        shorten(at, at + 1, cost);
    }
    for (at, &cost) in costs.iter().enumerate() {
        shorten(at + 1, at, cost);
    }
}

impl<P: Puzzle> Game<P> {
    /// Solves every position of the game. The solver's time limit holds for the whole review.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn review(&self, solver: &Solver) -> Result<Review<P::Move>, JobError> {
        let puzzle = self.puzzle();
        let moves = self.moves();
        let mut assessor = Assessor {
            puzzle,
            settings: &solver.settings,
            meter: Meter::start(&solver.settings.limits),
            known: HashMap::new(),
            is_exact: true,
            latest_solution: None,
        };
        let mut state = puzzle.initial();
        let mut assessments = vec![assessor.assess(&state)?];
        let mut best = assessor.latest_solution.take().unwrap_or_default();
        let mut best_cost = assessments[0].distance;
        let mut costs = Vec::new();
        let mut spent = CostSum::from(0.0);
        for (played, number) in moves.iter().zip(1..) {
            assessor.meter.poll(Progress::counting(Task::Positions, number, moves.len() as u64))?;
            let cost = CostSum::from(puzzle.play(&mut state, played));
            let assessment = assessor.assess(&state)?;
            spent = spent + cost;
            // Where solutions are not proved, the game's own beginning may lead to a better one.
            if let Some(rest) = assessor.latest_solution.take()
                && best_cost.exceeds(spent + assessment.distance)
            {
                best = [&moves[..number as usize], &rest].concat();
                best_cost = spent + assessment.distance;
            }
            costs.push(cost);
            assessments.push(assessment);
        }

        let exact = assessor.is_exact;
        let mut distances: Vec<CostSum> = assessments.iter().map(|assessment| assessment.distance).collect();
        if !exact {
            shorten_by_game(&mut distances, &costs);
        }
        let mut mistakes = Vec::new();
        for (at, before) in assessments[..moves.len()].iter().enumerate() {
            if (costs[at] + assessments[at + 1].lower_bound).exceeds(before.distance) {
                mistakes.push(Mistake { number: at + 1, better: before.best.clone() });
            }
        }
        let distances = distances.into_iter().map(CostSum::to_decimal).collect();
        Ok(Review { distances, mistakes, best, exact })
    }

    /// Each of the review's mistakes, with the puzzle that was left when it was made.
    pub fn mistakes_in_place<'r>(
        &self,
        review: &'r Review<P::Move>,
    ) -> impl Iterator<Item = (P, &'r Mistake<P::Move>)> {
        let mut mistakes = review.mistakes.iter().peekable();
        self.moves_in_place().zip(1..).filter_map(move |((before, _), number)| {
            let mistake = mistakes.next_if(|mistake| mistake.number == number)?;
            Some((self.puzzle().starting_at(before), mistake))
        })
    }
}
