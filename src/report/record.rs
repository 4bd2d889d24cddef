//! The result record that scripts and the page read.

use std::borrow::Cow;

use serde::Serialize;

use super::written_moves::WrittenMoves;
use crate::base::error::{Error, ErrorCode};
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::base::named::named_enum;
use crate::base::number::Number;
use crate::play::game::Game;
use crate::play::{Mark, Puzzle, Review};
use crate::search::{JobError, Limit, Outcome, Stats, Verdict};
use crate::solver::{Count, Family, Reading, Settings, Solvable, Solver};

named_enum! {
    /// How a job ended.
    #[derive(Default)]
    pub enum Status {
        /// The goal is reached.
        Solved = "solved",
        /// It is proved that the goal cannot be reached.
        Unsolvable = "unsolvable",
        /// The moves are legal, and end elsewhere.
        Unfinished = "unfinished",
        /// The input or the options were refused.
        #[default]
        Invalid = "invalid",
        /// A limit was reached.
        Limit = "limit",
    }
}

/// A refusal in written form.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ErrorRecord {
    /// Its kind.
    pub code: ErrorCode,
    /// Its cause and its place.
    pub message: String,
}

/// One of the coach's stages in written form.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StageRecord {
    /// What it is for.
    pub aim: String,
    /// Why it is done in this way.
    pub reasons: Vec<String>,
    /// Its moves.
    pub moves: Vec<Cow<'static, str>>,
    /// The state that it ends on.
    pub state: String,
}

/// A result that serialises to what the command line prints with `--json`. A field that does not apply is left out.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ResultRecord", optional_fields))]
pub struct Record {
    /// The line of a batch or a sheet that it answers.
    pub line: Option<usize>,
    /// Whose answer it is.
    #[cfg_attr(test, ts(skip))]
    pub id: Option<String>,
    /// How the job ended.
    pub status: Status,
    /// Why it was refused.
    pub error: Option<ErrorRecord>,
    /// The limit that ended it.
    pub limit: Option<Limit>,
    /// The puzzle's start.
    pub start: Option<String>,
    /// The puzzle's goal.
    pub goal: Option<String>,
    /// The solution, or the answer that was checked.
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub moves: Option<WrittenMoves>,
    /// What each move is called, in a graph whose edges have names.
    pub actions: Option<Vec<String>>,
    /// The states that the moves pass through, from the start, on request.
    #[cfg_attr(test, ts(skip))]
    pub path: Option<Vec<String>>,
    /// On a map, the ends of the way and each `[x, y]` at which it bends.
    pub waypoints: Option<Vec<[f64; 2]>>,
    /// On a map, the closest cell to a goal that cannot be reached.
    #[cfg_attr(test, ts(skip))]
    pub reached: Option<String>,
    /// In a maze, each cell of the path with the number of the direction that leaves it, on request.
    #[cfg_attr(test, ts(skip))]
    pub triples: Option<Vec<[usize; 3]>>,
    /// In a maze, the moves as points of the compass, on request.
    #[cfg_attr(test, ts(skip))]
    pub compass: Option<Vec<String>>,
    /// In a maze, the cells of each path that visits no cell twice, on request.
    #[cfg_attr(test, ts(skip))]
    pub paths: Option<Vec<Vec<String>>>,
    /// How many those are.
    #[cfg_attr(test, ts(skip))]
    pub path_count: Option<usize>,
    /// Whether there are no others.
    #[cfg_attr(test, ts(skip))]
    pub paths_complete: Option<bool>,
    /// The moves as one word, on request.
    #[cfg_attr(test, ts(skip))]
    pub compact: Option<String>,
    /// The number of moves.
    pub length: Option<usize>,
    /// What they cost.
    pub cost: Option<Number>,
    /// Whether it is proved that no solution costs less.
    pub optimal: Option<bool>,
    /// A cost that no solution can beat.
    pub lower_bound: Option<Number>,
    /// The proved cost of the best solution, beside an answer.
    #[cfg_attr(test, ts(skip))]
    pub optimum: Option<Number>,
    /// What the answer costs beyond that.
    #[cfg_attr(test, ts(skip))]
    pub excess: Option<Number>,
    /// The legal moves that an answer begins with.
    #[cfg_attr(test, ts(skip))]
    pub played: Option<usize>,
    /// The proved cost from there to the goal.
    #[cfg_attr(test, ts(skip))]
    pub remaining: Option<Number>,
    /// Every move that begins a shortest solution.
    #[cfg_attr(test, ts(skip))]
    pub first_moves: Option<Vec<Cow<'static, str>>>,
    /// The number of shortest solutions.
    #[cfg_attr(test, ts(skip))]
    pub solution_count: Option<Count>,
    /// The shortest solutions.
    #[cfg_attr(test, ts(skip))]
    pub solutions: Option<Vec<Vec<Cow<'static, str>>>>,
    /// Whether those are all of them.
    #[cfg_attr(test, ts(skip))]
    pub solutions_complete: Option<bool>,
    /// The coach's stages.
    #[cfg_attr(test, ts(skip))]
    pub stages: Option<Vec<StageRecord>>,
    /// The best solution that was found before a limit.
    pub best: Option<Vec<Cow<'static, str>>>,
    /// A review's cost to go, at the start and after each move.
    pub distances: Option<Vec<Number>>,
    /// The numbers of the moves that a review found wasted.
    pub mistakes: Option<Vec<usize>>,
    /// The keys of a family's own.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub facts: serde_json::Map<String, serde_json::Value>,
    /// The algorithm that ran.
    pub algorithm: Option<Cow<'static, str>>,
    /// Its heuristic.
    pub heuristic: Option<Cow<'static, str>>,
    /// The form that the puzzle was read from.
    pub format: Option<Cow<'static, str>>,
    /// What was assumed, and then any warnings.
    pub notes: Option<Vec<String>>,
    /// The work that the search did.
    pub stats: Option<Stats>,
    /// How many of the notes, from the first, are about the reading.
    #[serde(skip)]
    pub(crate) assumption_count: usize,
}

/// What the settings named that had no effect, or that voids a proof.
fn remarks<F: Family>(puzzle: &F, settings: &Settings) -> Vec<Message> {
    let algorithm = settings.strategy.algorithm;
    let mut remarks = Vec::from_iter(puzzle.caveat(settings));
    let names_heuristic = settings.heuristic.as_ref().is_some_and(|name| name != "zero");
    if names_heuristic && !algorithm.uses_heuristic() {
        remarks.push(message!("note.heuristic-unused", algorithm = algorithm));
    }
    let strategy = settings.strategy;
    if strategy.weight != 1.0 && !algorithm.uses_weight() {
        remarks.push(message!("note.weight-unused", algorithm = algorithm));
    }
    let mut ignored = Vec::from_iter(strategy.parameters.ignored_by(algorithm));
    ignored.extend((strategy.tree_search && algorithm.is_local()).then_some("tree-search"));
    ignored.extend(
        (strategy.push_again && !strategy.pushes_again(settings.limits.depth)).then_some("push-again"),
    );
    for option in ignored {
        remarks.push(message!("note.option-unused", algorithm = algorithm, option = option));
    }
    if !F::MOVES_HAVE_DIRECTIONS && settings.order != Direction::ALL {
        remarks.push(message!("note.order-unused"));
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
                record.actions = puzzle.name_actions(&solution.moves);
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
        record.actions = game.puzzle().name_actions(game.moves());
        record
    }

    /// What is printed for a refusal.
    pub fn of_error(error: &Error, language: Language) -> Self {
        Self {
            error: Some(ErrorRecord { code: error.code(), message: error.text(language) }),
            ..Self::default()
        }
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
        Self { format: Some(reading.format.clone()), assumption_count: reading.notes.len(), ..self }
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

    /// The notes that say what was assumed to read the puzzle.
    pub fn assumptions(&self) -> &[String] {
        self.notes.as_ref().and_then(|notes| notes.get(..self.assumption_count)).unwrap_or_default()
    }

    /// Why it was refused, and the notes that are not assumptions, in one line.
    pub fn remark(&self) -> String {
        let refusal = self.error.iter().map(|error| &error.message);
        let warnings = self.notes.iter().flatten().skip(self.assumption_count);
        Vec::from_iter(refusal.chain(warnings).map(String::as_str)).join("; ")
    }

    /// Says that a limit kept a review from being made.
    pub(crate) fn stopped_by(self, limit: Limit) -> Self {
        Self { status: Status::Limit, limit: Some(limit), lower_bound: Some(Number(0.0)), ..self }
    }

    /// What is printed for a job that learns facts about a puzzle, and plays no moves.
    pub fn of_facts(
        puzzle: &impl Solvable,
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
