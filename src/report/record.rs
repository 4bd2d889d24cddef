//! The result record that scripts and the page read.

use std::borrow::Cow;

use serde::Serialize;

use super::written_moves::WrittenMoves;
use crate::base::error::{Error, ErrorCode};
use crate::base::message::{Language, Message, message};
use crate::base::number::Number;
use crate::play::game::Game;
use crate::play::{Mark, Puzzle, Review};
use crate::search::{Algorithm, JobError, Limit, Outcome, Stats, Verdict};
use crate::solver::{Count, Family, Reading, Settings, Solvable, Solver};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Unfinished,
    #[default]
    Invalid,
    Limit,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fault {
    pub code: ErrorCode,
    pub message: String,
}

/// One stage of `--explain`, and the state that it ends on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct StageRecord {
    pub aim: String,
    pub reasons: Vec<String>,
    pub moves: Vec<Cow<'static, str>>,
    pub state: String,
}

/// A result that serialises to what the command line prints with `--json`.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ResultRecord", optional_fields))]
pub struct Record {
    pub(crate) line: Option<usize>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) id: Option<String>,
    pub(crate) status: Status,
    pub(crate) error: Option<Fault>,
    pub(crate) limit: Option<Limit>,
    pub(crate) start: Option<String>,
    pub(crate) goal: Option<String>,
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub(crate) moves: Option<WrittenMoves>,
    /// The states that the moves pass through, from the start, on request.
    #[cfg_attr(test, ts(skip))]
    pub(crate) path: Option<Vec<String>>,
    /// The moves as one word, on request.
    #[cfg_attr(test, ts(skip))]
    pub(crate) compact: Option<String>,
    pub(crate) length: Option<usize>,
    pub(crate) cost: Option<Number>,
    pub(crate) optimal: Option<bool>,
    pub(crate) lower_bound: Option<Number>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) optimum: Option<Number>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) excess: Option<Number>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) first_moves: Option<Vec<Cow<'static, str>>>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) solution_count: Option<Count>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) solutions: Option<Vec<Vec<Cow<'static, str>>>>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) solutions_complete: Option<bool>,
    #[cfg_attr(test, ts(skip))]
    pub(crate) stages: Option<Vec<StageRecord>>,
    pub(crate) best: Option<Vec<Cow<'static, str>>>,
    pub(crate) distances: Option<Vec<Number>>,
    pub(crate) mistakes: Option<Vec<usize>>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    /// The keys of a family's own.
    pub(crate) facts: serde_json::Map<String, serde_json::Value>,
    pub(crate) algorithm: Option<Cow<'static, str>>,
    pub(crate) heuristic: Option<Cow<'static, str>>,
    pub(crate) format: Option<Cow<'static, str>>,
    pub(crate) notes: Option<Vec<String>>,
    pub(crate) stats: Option<Stats>,
    /// How many of the notes, from the first, are about the reading.
    #[serde(skip)]
    pub(crate) assumptions: usize,
}

/// What the settings named that had no effect, or that voids a proof.
fn remarks(puzzle: &impl Family, settings: &Settings) -> Vec<Message> {
    let algorithm = settings.strategy.algorithm;
    let mut remarks = Vec::from_iter(puzzle.caveat(settings));
    let names_heuristic = settings.heuristic.as_ref().is_some_and(|name| name != "zero");
    if names_heuristic && !algorithm.uses_heuristic() {
        remarks.push(message!("note.heuristic-unused", algorithm = algorithm));
    }
    let uses_weight = algorithm.uses_heuristic() && algorithm != Algorithm::Greedy;
    if settings.strategy.weight != 1.0 && !uses_weight {
        remarks.push(message!("note.weight-unused", algorithm = algorithm));
    }
    remarks
}

impl Record {
    /// What `solve` prints, for the outcome that this solver gave.
    pub fn of_search<P: Solvable>(
        puzzle: &P,
        solver: &Solver,
        outcome: &Outcome<P::SolutionMove>,
        language: Language,
    ) -> Self {
        let mut record = Self::about(puzzle, Status::Solved);
        record.notes =
            Some(remarks(puzzle, &solver.settings).iter().map(|remark| remark.text(language)).collect());
        record.lower_bound = Some(Number(outcome.lower_bound));
        record.algorithm = Some(outcome.algorithm.clone());
        record.heuristic = Some(outcome.heuristic.clone());
        record.stats = Some(outcome.stats);
        match &outcome.verdict {
            Verdict::Solved(solution) => {
                let written = WrittenMoves::new(&puzzle.format_solution(&solution.moves));
                record.set_moves(written, solution.moves.len(), solution.cost);
                record.optimal = Some(solution.optimal);
            }
            Verdict::Unsolvable => {
                record.status = Status::Unsolvable;
                record.lower_bound = None;
                record.facts.extend(puzzle.unsolvable_facts());
            }
            Verdict::Stopped(limit, best) => {
                record.status = Status::Limit;
                record.limit = Some(*limit);
                record.best = best.as_ref().map(|best| puzzle.format_solution(&best.moves));
            }
        }
        record
    }

    /// What `check` prints.
    pub fn of_game<P: Puzzle>(game: &Game<P>) -> Self {
        let status = if game.is_solved() { Status::Solved } else { Status::Unfinished };
        let mut record = Self::about(game.puzzle(), status);
        record.set_moves(WrittenMoves::of_game(game), game.moves().len(), game.cost());
        record
    }

    /// What is printed for a refusal.
    pub fn of_error(error: &Error, language: Language) -> Self {
        Self { error: Some(Fault { code: error.code(), message: error.text(language) }), ..Self::default() }
    }

    /// What is printed for a job that gave no answer.
    pub fn of_job_error(error: &JobError, language: Language) -> Self {
        match error {
            JobError::Refused(error) => Self::of_error(error, language),
            JobError::Stopped(limit) => {
                Self { status: Status::Limit, limit: Some(*limit), ..Self::default() }
            }
        }
    }

    /// Adds the form that its puzzle was read from, and what was assumed.
    pub fn with_reading<P>(self, reading: &Reading<P>, language: Language) -> Self {
        Self { format: Some(reading.format.clone()), assumptions: reading.notes.len(), ..self }
            .with_notes(&reading.notes, language)
    }

    /// Puts these notes before its own.
    pub fn with_notes(mut self, notes: &[Message], language: Language) -> Self {
        self.notes.get_or_insert_default().splice(..0, notes.iter().map(|note| note.text(language)));
        self
    }

    /// Adds what `check --review` does.
    pub fn with_review<M>(self, review: &Review<M>) -> Self {
        Self {
            distances: Some(review.distances.iter().copied().map(Number).collect()),
            mistakes: Some(review.mistakes.iter().map(|mistake| mistake.number).collect()),
            ..self
        }
    }

    /// Adds what `check --batch` does to an answer that reaches the goal.
    pub fn with_mark(self, mark: &Mark) -> Self {
        Self { optimum: Some(Number(mark.optimum)), excess: Some(Number(mark.excess)), ..self }
    }

    /// Says that a limit kept a review from being made.
    #[cfg(feature = "cli")]
    pub(crate) fn stopped_by(self, limit: Limit) -> Self {
        Self { status: Status::Limit, limit: Some(limit), lower_bound: Some(Number(0.0)), ..self }
    }

    /// What is printed for a job that learns facts about a puzzle, and plays no moves.
    #[cfg(feature = "cli")]
    pub(crate) fn of_facts(
        puzzle: &impl Family,
        is_solvable: bool,
        facts: impl IntoIterator<Item = (&'static str, serde_json::Value)>,
    ) -> Self {
        let mut record = Self::about(puzzle, if is_solvable { Status::Solved } else { Status::Unsolvable });
        record.facts.extend(facts.into_iter().map(|(key, value)| (key.to_owned(), value)));
        record
    }

    fn about(puzzle: &impl Family, status: Status) -> Self {
        let notes = Some(Vec::new());
        Self {
            status,
            start: Some(puzzle.format_start()),
            goal: Some(puzzle.format_goal()),
            facts: puzzle.rule_facts(),
            notes,
            ..Self::default()
        }
    }

    fn set_moves(&mut self, moves: WrittenMoves, length: usize, cost: f64) {
        self.length = Some(length);
        self.moves = Some(moves);
        self.cost = Some(Number(cost));
    }
}
