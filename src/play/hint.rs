//! The best way on from where a game stands.

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::rules::{Join, Puzzle};
use crate::base::error::Error;
use crate::search::{JobError, Meter, Outcome, Verdict};
use crate::solver::{Settings, Solver, solve, textbook};

/// What to do next in a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hint<M> {
    /// Play a move.
    #[non_exhaustive]
    Play {
        /// The move.
        next: M,
        /// The cost of all the moves to the goal, this one too unless it joins the last.
        cost_left: f64,
        /// Whether it is proved that no other way costs less.
        optimal: bool,
    },
    /// The goal is reached.
    Solved,
    /// The goal is out of reach, and that is proved.
    Unsolvable,
}

/// Solves one of many positions of a game.
pub(crate) fn solve_for_game<P: Puzzle>(puzzle: &P, settings: &Settings) -> Result<Outcome<P::Move>, Error> {
    // A limit on nodes asks for a search, and what is kept for a game may answer without one.
    if !textbook::is_asked_for::<P>(settings) && settings.limits.nodes.is_none() {
        puzzle.solve_for_game(settings)
    } else {
        solve(puzzle, settings)
    }
}

impl<P: Puzzle> Game<P> {
    /// The best move from here.
    ///
    /// Where the best cannot be proved, hints that are asked for afresh may go round in a circle. Follow one
    /// [`continuation`](Self::continuation) there.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn hint(&self, solver: &Solver) -> Result<Hint<P::Move>, JobError> {
        match self.continuation(solver)?.verdict {
            Verdict::Solved(solution) => Ok(match solution.moves.into_iter().next() {
                Some(next) => Hint::Play { next, cost_left: solution.cost, optimal: solution.optimal },
                None => Hint::Solved,
            }),
            Verdict::Unsolvable => Ok(Hint::Unsolvable),
            Verdict::Stopped(limit, _) => Err(limit.into()),
        }
    }

    /// The best moves to push from here to the goal. A first move that joins the last one played is free, so it
    /// is preferred, and is left out of the cost and the lower bound.
    ///
    /// # Errors
    /// What the solver refuses.
    pub fn continuation(&self, solver: &Solver) -> Result<Outcome<P::Move>, Error> {
        let meter = Meter::start(&solver.settings.limits);
        let outcome = solve_for_game(&self.remainder(), &solver.settings)?;
        self.prefer_joining(outcome, &solver.settings, &meter)
    }

    /// What is left of `advice`, a continuation of the game `advised`. Nothing is, unless this game is that one
    /// and some of the advice: a way that is best from one position says nothing of those before it.
    ///
    /// # Errors
    /// `illegal-move` if the advice cannot be played after `advised`.
    pub fn rest_of_advice(&self, mut advised: Self, advice: &str) -> Result<Vec<P::Move>, Error> {
        let advice = advised.remainder().read_moves(advice, P::MAX_MOVES)?;
        for (followed, next) in advice.iter().enumerate() {
            if advised.moves() == self.moves() {
                return Ok(advice[followed..].to_vec());
            }
            // Taking a move back lays bare an earlier one, which the advice did not try to join.
            if matches!(advised.join(next), Join::Cancelled) {
                break;
            }
            advised.push(next.clone())?;
        }
        Ok(Vec::new())
    }

    /// Turns the outcome for the remainder into one for this game.
    pub(crate) fn prefer_joining(
        &self,
        mut outcome: Outcome<P::Move>,
        settings: &Settings,
        meter: &Meter,
    ) -> Result<Outcome<P::Move>, Error> {
        let is_free = |next: &P::Move| !matches!(self.join(next), Join::Separate);
        let free_moves: Vec<P::Move> = self.legal_moves().into_iter().filter(is_free).collect();
        if free_moves.is_empty() || self.is_solved() {
            return Ok(outcome);
        }
        // Only moves that cost 1 ever join, so a free one saves 1 at most.
        outcome.lower_bound = (outcome.lower_bound - 1.0).max(0.0);
        let Verdict::Solved(solution) = &mut outcome.verdict else { return Ok(outcome) };
        if free_moves.contains(&solution.moves[0]) {
            solution.cost -= 1.0;
            return Ok(outcome);
        }
        if !solution.optimal {
            return Ok(outcome);
        }
        // Another shortest solution may begin with a free move. The tuned solver tells quickest.
        for free in free_moves {
            let mut after = self.state.clone();
            self.puzzle().play(&mut after, &free);
            let tuned = Settings::new(meter.remaining(), settings.cache.clone());
            match solve_for_game(&self.puzzle().starting_at(after), &tuned)?.verdict {
                Verdict::Solved(mut rest) if rest.cost < solution.cost => {
                    rest.moves.insert(0, free);
                    *solution = rest;
                    return Ok(outcome);
                }
                Verdict::Stopped(limit, _) if limit != crate::search::Limit::Depth => {
                    solution.optimal = false;
                    outcome.verdict = Verdict::Stopped(limit, Some(solution.clone()));
                    return Ok(outcome);
                }
                _ => {}
            }
        }
        outcome.lower_bound = solution.cost;
        Ok(outcome)
    }
}
