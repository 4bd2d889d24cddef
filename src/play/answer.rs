//! Finds the moves in what someone hands in as an answer.

use super::rules::{BadMove, Puzzle};
use crate::base::error::Error;
use crate::input::{certain_answer, likely_answers, plainer_answers, without_remarks};
use crate::solver::moves_through_states;

/// An answer, as far as it could be read and played.
pub(super) struct Attempt<M> {
    pub moves: Vec<M>,
    pub fault: Option<BadMove>,
}

impl<M> Attempt<M> {
    pub fn whole(self) -> Result<Vec<M>, Error> {
        self.fault.map_or(Ok(self.moves), |fault| Err(fault.error))
    }

    /// Whether every word was understood, even if a move is illegal.
    fn is_read(&self) -> bool {
        self.fault.as_ref().is_none_or(|fault| fault.is_illegal)
    }

    /// Whether the text begins with a move, legal or not.
    fn has_move(&self) -> bool {
        !self.moves.is_empty() || self.fault.as_ref().is_some_and(|fault| fault.is_illegal)
    }
}

fn read_plainly<P: Puzzle>(puzzle: &P, text: &str, max: usize) -> Attempt<P::Move> {
    let mut moves = Vec::new();
    let fault = puzzle.read_moves_into(text, max, &mut moves).err();
    Attempt { moves, fault }
}

/// Reads moves alone, or moves among a program's other output, or the positions that they pass through.
fn read_output<P: Puzzle>(puzzle: &P, text: &str, max: usize) -> Attempt<P::Move> {
    let plain = read_plainly(puzzle, text, max);
    // A graph's moves are its positions, so there is no other way to read them.
    if plain.fault.is_none() || !P::MOVES_HAVE_DIRECTIONS {
        return plain;
    }
    let among_remarks = without_remarks(text).map(|moves| match moves {
        Ok(moves) => read_plainly(puzzle, &moves, max),
        Err(error) => Attempt { moves: Vec::new(), fault: Some(BadMove::unreadable(error)) },
    });
    let through_states = || {
        let (moves, error) = moves_through_states(puzzle, text)?;
        Some(Attempt { moves, fault: error.map(BadMove::in_list) })
    };
    match among_remarks {
        Some(attempt) if attempt.fault.is_none() => attempt,
        refusal => through_states().or(refusal).unwrap_or(plain),
    }
}

/// As `read_output`, for what a model has set apart as its answer, which may be adorned or followed by a remark.
fn read_marked<P: Puzzle>(puzzle: &P, text: &str, max: usize) -> Attempt<P::Move> {
    let attempt = read_output(puzzle, text, max);
    if attempt.is_read() {
        return attempt;
    }
    // A plainer form that loses a move would grade another answer.
    let is_whole =
        |other: &Attempt<_>| other.is_read() && other.has_move() && other.moves.len() >= attempt.moves.len();
    plainer_answers(text)
        .iter()
        .map(|plain| read_output(puzzle, plain, max))
        .find(is_whole)
        .unwrap_or(attempt)
}

/// As `read_output`, where the output may be marked among a model's reasoning.
pub(super) fn read_answer<P: Puzzle>(puzzle: &P, text: &str, max: usize) -> Attempt<P::Move> {
    if let Some(answer) = certain_answer(text) {
        return read_marked(puzzle, answer, max);
    }
    // What is set apart as the answer counts even if it is wrong, so that no earlier try is graded in its place.
    let mut parts = likely_answers(text).into_iter().map(|part| read_marked(puzzle, part, max));
    parts.find(Attempt::has_move).unwrap_or_else(|| read_output(puzzle, text, max))
}
