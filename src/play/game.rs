//! A game is a puzzle and the moves played from its start.

use std::borrow::Cow;

use crate::base::error::Error;
use crate::solver::Puzzle;

/// Legal moves played from a puzzle's start.
pub struct Game<'a, P: Puzzle> {
    pub(crate) puzzle: &'a P,
    pub(crate) moves: Vec<P::Move>,
    pub(crate) end: P::State,
    cost: f64,
}

impl<'a, P: Puzzle> Game<'a, P> {
    /// Plays moves written as `solve` writes them.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be read or played.
    pub fn replay(puzzle: &'a P, moves: &str) -> Result<Self, Error> {
        let (moves, mut end) = (puzzle.read_steps(moves)?, puzzle.initial());
        let cost = moves.iter().fold(0.0, |cost, step| cost + puzzle.play(&mut end, step));
        Ok(Self { puzzle, moves, end, cost })
    }

    /// The moves played.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The moves played, each written as `solve` would.
    pub fn written_moves(&self) -> Vec<Cow<'static, str>> {
        self.puzzle.write_steps(&self.moves)
    }

    /// Their total cost.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether they end at the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.end)
    }

    #[cfg(feature = "engine")]
    pub(crate) fn position_after(&self, count: usize) -> P::State {
        let mut position = self.puzzle.initial();
        for step in &self.moves[..count] {
            self.puzzle.play(&mut position, step);
        }
        position
    }

    /// The puzzle that is left to solve. Its solution's first move is the best hint.
    pub fn remainder(&self) -> P {
        self.puzzle.starting_at(self.end.clone())
    }
}
