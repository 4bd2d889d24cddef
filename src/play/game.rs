//! A game is a puzzle and the moves played from its start.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::answer::read_answer;
use super::rules::{Join, Puzzle};
use crate::base::error::Error;
use crate::search::CostSum;

/// What one `push` did, so that `undo` can reverse it.
#[derive(Clone)]
struct Push<M> {
    played: M,
    /// The last move before it, if the two joined.
    joined: Option<M>,
    has_cancelled: bool,
    /// Subtracting a real cost again would leave a trace of rounding.
    cost_before: f64,
}

/// A puzzle, and legal moves played from its start.
///
/// Moves join as a player would count them: a block that is moved twice running has made one move, or none if
/// it is back where it was.
///
/// ```
/// use huarong::{Game, blocks};
///
/// let mut game = Game::new("横刀立马".parse::<blocks::Puzzle>()?);
/// game.push_written("I:R I:R")?;
/// assert_eq!(game.written_moves(), ["I:RR"]);
/// game.undo();
/// assert_eq!(game.written_moves(), ["I:R"]);
/// # Ok::<(), huarong::Error>(())
/// ```
#[derive(Clone)]
pub struct Game<P: Puzzle> {
    puzzle: P,
    moves: Vec<P::Move>,
    pub(crate) state: P::State,
    cost: f64,
    /// Replayed moves come before these, and have no entry.
    pushes: Vec<Push<P::Move>>,
}

impl<P: Puzzle> Game<P> {
    /// A game with no moves yet.
    pub fn new(puzzle: P) -> Self {
        Self { state: puzzle.initial(), puzzle, moves: Vec::new(), cost: 0.0, pushes: Vec::new() }
    }

    /// Plays moves written as `solve` writes them. They count as they are written, and do not join. A list of the
    /// positions passed through is read too, and either may stand among a program's other output, or be marked
    /// among a model's reasoning by tags or a fence.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be read or played.
    pub fn replay(puzzle: &P, moves: &str) -> Result<Self, Error> {
        Self::replay_at_most(puzzle, moves, P::MAX_MOVES)
    }

    /// As [`replay`](Self::replay), with a lower limit on the number of moves.
    ///
    /// # Errors
    /// As for `replay`, and `too-large` for more than `max_moves`.
    pub fn replay_at_most(puzzle: &P, moves: &str, max_moves: usize) -> Result<Self, Error> {
        let mut game = Self::new(puzzle.clone());
        game.moves = read_answer(puzzle, moves, max_moves.min(P::MAX_MOVES)).whole()?;
        for played in &game.moves {
            game.cost += puzzle.play(&mut game.state, played);
        }
        Ok(game)
    }

    /// As [`replay`](Self::replay), but the moves join as they do when they are pushed. That is how an answer is counted.
    ///
    /// # Errors
    /// As for `replay`.
    pub fn of_answer(puzzle: &P, answer: &str) -> Result<Self, Error> {
        Ok(Self::joining(puzzle, read_answer(puzzle, answer, P::MAX_MOVES).whole()?))
    }

    /// Plays legal moves, which join.
    pub(super) fn joining(puzzle: &P, moves: Vec<P::Move>) -> Self {
        let mut game = Self::new(puzzle.clone());
        game.moves.reserve_exact(moves.len());
        for next in moves {
            game.play_joined(next);
        }
        game
    }

    /// As [`replay`](Self::replay), for moves that are values.
    ///
    /// # Errors
    /// `illegal-move`, naming the first move that cannot be played.
    pub fn with_moves(puzzle: P, moves: impl IntoIterator<Item = P::Move>) -> Result<Self, Error> {
        let mut game = Self::new(puzzle);
        for next in moves {
            game.check(&next)?;
            game.append(next);
        }
        Ok(game)
    }

    /// The puzzle, at its start.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// Where things stand now: a [`Board`](crate::tiles::Board), a [`Layout`](crate::blocks::Layout) or a
    /// maze's `(column, row)`.
    pub fn position(&self) -> P::Position {
        self.puzzle.position(&self.state)
    }

    /// Where things stood before the last move, if there is one.
    pub fn previous_position(&self) -> Option<P::Position> {
        let mut state = self.state.clone();
        self.puzzle.take_back(&mut state, self.moves.last()?);
        Some(self.puzzle.position(&state))
    }

    /// The position at the start and after each move.
    pub fn positions(&self) -> impl Iterator<Item = P::Position> {
        let earlier = self.moves_in_place().map(|(before, _)| self.puzzle.position(&before));
        earlier.chain(std::iter::once_with(|| self.position()))
    }

    /// The moves played.
    pub fn moves(&self) -> &[P::Move] {
        &self.moves
    }

    /// The moves played, each written as `solve` would.
    pub fn written_moves(&self) -> Vec<Cow<'static, str>> {
        self.puzzle.format_solution(&self.moves)
    }

    /// Their total cost.
    pub fn cost(&self) -> f64 {
        // The running total gathers rounding errors, which would show as 0.30000000000000004.
        if self.cost.fract() == 0.0 { self.cost } else { self.cost_of(self.moves()).to_decimal() }
    }

    /// The cost of some moves from the start.
    pub(super) fn cost_of(&self, moves: &[P::Move]) -> CostSum {
        let mut state = self.puzzle.initial();
        moves.iter().map(|next| CostSum::from(self.puzzle.play(&mut state, next))).sum()
    }

    /// Whether they end at the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_goal(&self.state)
    }

    /// The puzzle that is left to solve.
    pub fn remainder(&self) -> P {
        self.puzzle.starting_at(self.state.clone())
    }

    /// Every move that can be played now.
    pub fn legal_moves(&self) -> Vec<P::Move> {
        self.puzzle.legal_moves(&self.state)
    }

    /// Plays a move, which may join the last one.
    ///
    /// # Errors
    /// `illegal-move`, and the game is unchanged.
    pub fn push(&mut self, next: P::Move) -> Result<(), Error> {
        self.check(&next)?;
        let push = self.play_joined(next);
        self.pushes.push(push);
        Ok(())
    }

    /// Plays a legal move, and gives what undoing it needs.
    fn play_joined(&mut self, next: P::Move) -> Push<P::Move> {
        let mut push =
            Push { played: next.clone(), joined: None, has_cancelled: false, cost_before: self.cost };
        match self.join(&next) {
            Join::Separate => self.append(next),
            Join::Merged(whole) => {
                push.joined = self.remove_last();
                self.append(whole);
            }
            Join::Cancelled => {
                push.joined = self.remove_last();
                push.has_cancelled = true;
            }
        }
        push
    }

    /// Pushes each of the moves that a text holds.
    ///
    /// # Errors
    /// `illegal-move`, counting from the first move of the text, and the game is unchanged.
    pub fn push_written(&mut self, moves: &str) -> Result<(), Error> {
        self.remainder().read_moves(moves, P::MAX_MOVES)?.into_iter().try_for_each(|next| self.push(next))
    }

    /// Puts the game back as it was before the last push or replayed move, and gives that move.
    pub fn undo(&mut self) -> Option<P::Move> {
        let Some(push) = self.pushes.pop() else { return self.remove_last() };
        if !push.has_cancelled {
            self.remove_last();
        }
        if let Some(earlier) = push.joined {
            self.append(earlier);
        }
        self.cost = push.cost_before;
        Some(push.played)
    }

    /// How a legal move would count if it were pushed now.
    pub fn join(&self, next: &P::Move) -> Join<P::Move> {
        self.moves.last().map_or(Join::Separate, |last| self.puzzle.join(&self.state, last, next))
    }

    /// Each move, with the state that it was played in.
    pub(crate) fn moves_in_place(&self) -> impl Iterator<Item = (P::State, &P::Move)> {
        let mut state = self.puzzle.initial();
        self.moves.iter().map(move |played| {
            let before = state.clone();
            self.puzzle.play(&mut state, played);
            (before, played)
        })
    }

    fn check(&self, next: &P::Move) -> Result<(), Error> {
        self.puzzle.check_move(&self.state, next, self.moves.len() + 1)
    }

    fn append(&mut self, next: P::Move) {
        self.cost += self.puzzle.play(&mut self.state, &next);
        self.moves.push(next);
    }

    fn remove_last(&mut self) -> Option<P::Move> {
        let last = self.moves.pop()?;
        self.cost -= self.puzzle.take_back(&mut self.state, &last);
        if self.moves.is_empty() {
            // Fractional costs may have left a trace of rounding.
            self.cost = 0.0;
        }
        Some(last)
    }
}

impl<P: Puzzle + PartialEq> PartialEq for Game<P> {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle && self.moves == other.moves
    }
}

impl<P: Puzzle + fmt::Debug> fmt::Debug for Game<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Game").field("puzzle", &self.puzzle).field("moves", &self.moves).finish()
    }
}

/// What was done to a game, so that it is checked when read back and can still be undone.
#[derive(Serialize, Deserialize)]
struct History<P, M> {
    puzzle: P,
    replayed: Vec<M>,
    pushed: Vec<M>,
}

impl<P: Puzzle<Move: Serialize> + Serialize> Serialize for Game<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut unpushed = self.clone();
        for _ in &self.pushes {
            unpushed.undo();
        }
        let pushed = self.pushes.iter().map(|push| push.played.clone()).collect();
        History { puzzle: &self.puzzle, replayed: unpushed.moves, pushed }.serialize(serializer)
    }
}

impl<'de, P: Puzzle<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Game<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let History { puzzle, replayed, pushed } = History::<P, P::Move>::deserialize(deserializer)?;
        let mut game = Self::with_moves(puzzle, replayed).map_err(serde::de::Error::custom)?;
        for next in pushed {
            game.push(next).map_err(serde::de::Error::custom)?;
        }
        Ok(game)
    }
}
