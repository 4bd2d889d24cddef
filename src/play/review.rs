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
    /// The moves that begin no shortest path from where they were played.
    pub mistakes: Vec<Mistake<M>>,
    /// The best way from the start.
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
    distance: CostSum,
    best: Option<M>,
}

/// Solves positions, and remembers those along each solution, which a good game follows.
struct Assessor<'a, P: Puzzle> {
    puzzle: &'a P,
    settings: &'a Settings,
    meter: Meter,
    known: HashMap<P::State, Assessment<P::Move>>,
    is_exact: bool,
    latest_solution: Vec<P::Move>,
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
        let solution = match solve_for_game(&self.puzzle.starting_at(state.clone()), &settings)?.verdict {
            Verdict::Solved(solution) => solution,
            Verdict::Unsolvable => return Ok(Assessment { distance: f64::INFINITY.into(), best: None }),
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
        for (before, next, cost) in remembered.into_iter().rev() {
            distance = distance + cost.into();
            self.known.insert(before, Assessment { distance, best: Some(next.clone()) });
        }
        self.latest_solution = solution.moves;
        Ok(Assessment { distance, best: self.latest_solution.first().cloned() })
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
            latest_solution: Vec::new(),
        };
        let mut state = puzzle.initial();
        let mut assessments = vec![assessor.assess(&state)?];
        let best = std::mem::take(&mut assessor.latest_solution);
        let mut costs = Vec::new();
        for (played, number) in moves.iter().zip(1..) {
            assessor.meter.poll(Progress::counting(Task::Positions, number, moves.len() as u64))?;
            costs.push(CostSum::from(puzzle.play(&mut state, played)));
            assessments.push(assessor.assess(&state)?);
        }

        let exact = assessor.is_exact;
        let mut distances: Vec<CostSum> = assessments.iter().map(|assessment| assessment.distance).collect();
        if !exact {
            shorten_by_game(&mut distances, &costs);
        }
        let mut mistakes = Vec::new();
        for (at, played) in moves.iter().enumerate() {
            let better = &assessments[at].best;
            let knows_better = exact || better.as_ref() != Some(played);
            if knows_better && (costs[at] + distances[at + 1]).exceeds(distances[at]) {
                mistakes.push(Mistake { number: at + 1, better: better.clone() });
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
