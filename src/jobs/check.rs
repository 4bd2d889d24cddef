//! Checking one answer, or a whole class's.

use std::borrow::Cow;
use std::ops::ControlFlow;

use serde::Serialize;

use super::Job;
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::input::{Answer, Answers};
use crate::play::game::Game;
use crate::play::{Ending, Puzzle, Review, Score};
use crate::report::{Number, Record};
use crate::search::{JobError, Limit, Meter, Progress, Task, in_order};
use crate::solver::Readable;

/// What to find out about an answer, besides where it leads. Each of these needs a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// The proved optimum, and the answer's excess over it.
    pub mark: bool,
    /// The distance to the goal after each move, and the moves that were wasted.
    pub review: bool,
}

/// An answer that was replayed.
#[non_exhaustive]
pub struct Checked<P: Puzzle> {
    /// The answer as a game.
    pub game: Game<P>,
    /// The review, if one was asked for and no limit ended it.
    pub review: Option<Review<P::Move>>,
    /// What `check --json` prints. It names any limit that ended a search.
    pub record: Record,
}

/// The credit for an answer, in written form.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoreRecord {
    /// How the answer ends.
    pub status: Ending,
    /// The number of the legal moves that it begins with.
    pub played: usize,
    /// The proved cost from there to the goal, if one was found.
    pub remaining: Option<Number>,
    /// Those moves.
    pub moves: Vec<Cow<'static, str>>,
    /// What they cost.
    pub cost: Number,
    /// What is wrong with the next move.
    pub reason: Option<String>,
}

/// How to read the puzzle that each row of a class's sheet answers.
pub struct Assignment<'a, P: Readable> {
    /// The file of the puzzle, if all the answers are to one. A row may still name its own start and goal.
    pub shared: Option<&'a [u8]>,
    /// The options for reading each puzzle.
    pub options: &'a P::ReadOptions,
}

impl Job {
    /// Replays an answer, which is read as by [`Game::of_answer`].
    ///
    /// # Errors
    /// `illegal-move`, or what the solver refuses.
    pub fn check<P: Puzzle>(&self, puzzle: &P, answer: &str, checks: Checks) -> Result<Checked<P>, Error> {
        self.check_game(Game::of_answer(puzzle, answer)?, answer, checks)
    }

    /// Plays any text as far as it can, and finds the cost that is left there, as [`Game::cost_left`] does.
    ///
    /// # Errors
    /// [`Limit::Cancelled`]. No answer is refused.
    pub fn score<P: Puzzle>(&self, puzzle: &P, answer: &str) -> Result<ScoreRecord, Limit> {
        let Score { ending, game, error } = Score::of(puzzle, answer);
        Ok(ScoreRecord {
            status: ending,
            played: game.moves().len(),
            remaining: game.cost_left(&self.solver)?.map(Number),
            moves: game.written_moves(),
            cost: Number(game.cost()),
            reason: error.map(|error| error.text(self.language)),
        })
    }

    fn check_game<P: Puzzle>(
        &self,
        game: Game<P>,
        answer: &str,
        checks: Checks,
    ) -> Result<Checked<P>, Error> {
        let other_reading = if game.is_solved() { None } else { game.puzzle().other_reading(answer) };
        let record = Record::of_game(&game).with_notes(other_reading.as_slice(), self.language);
        let mut checked = Checked { game, review: None, record };
        match self.run_checks(&mut checked, checks) {
            Ok(()) => Ok(checked),
            Err(JobError::Stopped(limit)) => {
                Ok(Checked { record: checked.record.stopped_by(limit), ..checked })
            }
            Err(JobError::Refused(error)) => Err(error),
        }
    }

    fn run_checks<P: Puzzle>(&self, checked: &mut Checked<P>, checks: Checks) -> Result<(), JobError> {
        let Checked { game, review, record } = checked;
        // Marks and distances must be exact.
        let solver = self.solver.clone().optimal(true);
        if checks.mark
            && let Some(mark) = game.mark(&solver)?
        {
            *record = std::mem::take(record).with_mark(&mark);
        }
        if checks.review {
            let review = review.insert(game.review(&solver)?);
            *record = std::mem::take(record).with_review(review);
        }
        Ok(())
    }

    /// Checks each row of a class's sheet, on every core, and tells `listener` of each record in the order of the
    /// rows. A row that cannot be read has a record that says why. The records that are returned leave out the moves
    /// and the distances, and [`Report::marks`](crate::report::Report::marks) makes a table of them.
    pub fn check_class<P: Puzzle + Readable>(
        &self,
        answers: &Answers,
        assignment: &Assignment<P>,
        checks: Checks,
        mut listener: impl FnMut(&Record) -> ControlFlow<()> + Send,
    ) -> Vec<Record> {
        // Where others have ids, a bare line number could be one of theirs.
        let has_ids = answers.rows.iter().any(|answer| answers.parts(answer)[0].is_some());
        let work = |answer: &Answer| {
            let checked = self.check_row(answers, answer, assignment, checks);
            let mut record = checked.unwrap_or_else(|error| Record::of_error(&error, self.language));
            let [id, ..] = answers.parts(answer);
            record.id = Some(match id {
                Some(id) => id.to_owned(),
                None if has_ids => message!("sheet.no-id", line = answer.line).text(self.language),
                None => answer.line.to_string(),
            });
            record.line = Some(answer.line);
            (record, answer.cells.iter().map(String::len).sum())
        };
        let mut records = Vec::new();
        let meter = Meter::start(self.limits());
        in_order(self.limits(), answers.rows.iter(), work, |record| {
            listener(&record)?;
            records.push(Record { moves: None, distances: None, ..record });
            meter.report(Progress::counting(
                Task::Positions,
                records.len() as u64,
                answers.rows.len() as u64,
            ));
            ControlFlow::Continue(())
        });
        records
    }

    fn check_row<P: Puzzle + Readable>(
        &self,
        answers: &Answers,
        answer: &Answer,
        &Assignment { shared, options }: &Assignment<P>,
        checks: Checks,
    ) -> Result<Record, Error> {
        if let Some(fault) = &answer.fault {
            return Err(fault.clone());
        }
        let [_, start, goal, moves] = answers.parts(answer);
        if start.is_none() && shared.is_none() {
            return Err(error!(NoStart, "marks.no-start"));
        }
        // A place within a cell would be taken for a place in the sheet.
        let reading = P::read_assigned(shared, start, goal, options.clone()).map_err(Error::unplaced)?;
        let answer = moves.unwrap_or_default();
        let Score { game, error, .. } = Score::of(&reading.puzzle, answer);
        let played = Some(game.moves().len());
        // A cancellation ends the whole sheet, so it needs no word here.
        let remaining = game.cost_left(&self.solver).ok().flatten().map(Number);
        let record = match error {
            Some(error) => Record::of_error(&error.unplaced(), self.language),
            None => self
                .check_game(game, answer, checks)
                .map_err(Error::unplaced)?
                .record
                .with_reading(&reading, self.language),
        };
        Ok(Record { played, remaining, ..record })
    }
}
