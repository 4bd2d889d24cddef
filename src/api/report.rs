//! The result record that scripts and the page read.

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

use super::Reported;
use super::tiles::Inversions;
use crate::base::error::{Error, ErrorCode};
use crate::base::message::{Language, message};
#[cfg(feature = "cli")]
use crate::play::{Game, Review};
use crate::search::{Algorithm, Limit, Outcome, Stats, Verdict};
use crate::solver::Solver;
use crate::solver::{JobError, Reading};
use crate::tiles::Goal;

/// A cost. Whole numbers are written without a point, and infinity as null.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Cost"))]
pub(crate) struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            f64::INFINITY => formatter.pad("∞"),
            value => formatter.pad(&((value * 1000.0).round() / 1000.0).to_string()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    #[cfg(feature = "cli")]
    Unfinished,
    #[default]
    Invalid,
    Limit,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Fault {
    pub code: ErrorCode,
    pub message: String,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Report {
    pub line: Option<usize>,
    pub status: Status,
    pub error: Option<Fault>,
    pub limit: Option<Limit>,
    pub start: Option<String>,
    pub goal: Option<String>,
    pub moves: Option<Vec<Cow<'static, str>>>,
    pub length: Option<usize>,
    pub cost: Option<Number>,
    pub optimal: Option<bool>,
    pub lower_bound: Option<Number>,
    pub best: Option<Vec<Cow<'static, str>>>,
    pub distances: Option<Vec<Number>>,
    pub mistakes: Option<Vec<usize>>,
    pub inversions: Option<Inversions>,
    pub solvable_goals: Option<Vec<Goal>>,
    pub algorithm: Option<&'static str>,
    pub heuristic: Option<Cow<'static, str>>,
    pub notes: Option<Vec<String>>,
    pub stats: Option<Stats>,
}

impl Report {
    pub fn invalid(error: &Error, language: Language) -> Self {
        Self { error: Some(Fault { code: error.code(), message: error.text(language) }), ..Self::default() }
    }

    pub fn setback(setback: &JobError, language: Language) -> Self {
        match setback {
            JobError::Refused(error) => Self::invalid(error, language),
            JobError::Stopped(limit) => {
                Self { status: Status::Limit, limit: Some(*limit), ..Self::default() }
            }
        }
    }

    fn about<P: Reported>(
        Reading { puzzle, notes }: &Reading<P>,
        status: Status,
        language: Language,
    ) -> Self {
        Self {
            status,
            start: Some(puzzle.write_state(&puzzle.initial())),
            goal: Some(puzzle.write_goal()),
            notes: Some(notes.iter().map(|note| note.text(language)).collect()),
            ..Self::default()
        }
    }

    /// What `solve` says.
    pub fn of_search<P: Reported>(
        reading: &Reading<P>,
        solver: &Solver,
        outcome: &Outcome<P::Move>,
        language: Language,
    ) -> Self {
        let (puzzle, mut report) = (&reading.puzzle, Self::about(reading, Status::Solved, language));
        match &outcome.verdict {
            Verdict::Solved(solution) => {
                (report.moves, report.length) =
                    (Some(puzzle.write_steps(&solution.moves)), Some(solution.moves.len()));
                (report.cost, report.optimal) = (Some(Number(solution.cost)), Some(solution.optimal));
            }
            Verdict::Unsolvable => {
                report.status = Status::Unsolvable;
                puzzle.explain_unsolvable(&mut report);
            }
            Verdict::Stopped(limit, best) => {
                (report.status, report.limit) = (Status::Limit, Some(*limit));
                report.best = best.as_ref().map(|best| puzzle.write_steps(&best.moves));
            }
        }
        report.lower_bound = (report.status != Status::Unsolvable).then_some(Number(outcome.lower_bound));
        (report.algorithm, report.heuristic) = (Some(outcome.algorithm), Some(outcome.heuristic.clone()));
        report.stats = Some(outcome.stats);

        let (algorithm, notes) = (solver.strategy.algorithm, report.notes.get_or_insert_default());
        notes.extend(puzzle.caveat(solver).map(|caveat| caveat.text(language)));
        if !algorithm.uses_heuristic() && solver.heuristic.as_ref().is_some_and(|name| name != "zero") {
            notes.push(message!("note.heuristic-unused", algorithm = algorithm).text(language));
        }
        if (!algorithm.uses_heuristic() || algorithm == Algorithm::Greedy) && solver.strategy.weight != 1.0 {
            notes.push(message!("note.weight-unused", algorithm = algorithm).text(language));
        }
        report
    }

    /// What `check` says.
    #[cfg(feature = "cli")]
    pub fn of_game<P: Reported>(
        reading: &Reading<P>,
        game: &Game<P>,
        review: Option<Result<&Review<P::Move>, Limit>>,
        language: Language,
    ) -> Self {
        let mut report = Self::about(
            reading,
            if game.is_solved() { Status::Solved } else { Status::Unfinished },
            language,
        );
        (report.moves, report.length, report.cost) =
            (Some(game.written_moves()), Some(game.moves().len()), Some(Number(game.cost())));
        match review {
            Some(Ok(review)) => {
                report.distances = Some(review.distances.iter().copied().map(Number).collect());
                report.mistakes = Some(review.mistakes.iter().map(|mistake| mistake.number).collect());
            }
            Some(Err(limit)) => {
                (report.status, report.limit, report.lower_bound) =
                    (Status::Limit, Some(limit), Some(Number(0.0)))
            }
            None => {}
        }
        report
    }
}
