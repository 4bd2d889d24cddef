//! Grading what a student's program printed.

use serde_json::Value;

use super::Job;
use crate::base::message::Message;
use crate::report::Report;
use crate::search::JobError;
use crate::solver::Solvable;

/// What a student hands in about a search.
#[derive(Clone, Copy, Debug)]
pub enum Submission<'a> {
    /// The states in the order of their expansion.
    Expansions {
        /// The program's output.
        text: &'a str,
        /// For a table, the header of its states, as in `node=Current`.
        columns: Option<&'a str>,
    },
    /// Only the number of expansions.
    Count(u64),
}

impl<'a> Submission<'a> {
    /// A count if the text is only a number, and else the expansions.
    pub fn of_text(text: &'a str) -> Self {
        /// A longer number is a board.
        const MAX_DIGITS: usize = 7;
        match text.trim().parse() {
            Ok(count) if text.trim().len() <= MAX_DIGITS => Self::Count(count),
            _ => Self::Expansions { text, columns: None },
        }
    }
}

/// The verdict on a submission.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graded {
    /// Whether it is right, or `None` where that could not be decided.
    pub valid: Option<bool>,
    /// What `grade --json` prints.
    pub json: Value,
    /// The verdict and its reasons in words.
    pub report: Report,
}

impl Job {
    /// Judges a submission by the job's algorithm and conventions. `notes` say what was assumed to read the puzzle.
    ///
    /// # Errors
    /// If the submission cannot be read, the algorithm cannot be graded, or a limit is reached.
    pub fn grade<P: Solvable>(
        &self,
        puzzle: &P,
        notes: &[Message],
        submission: Submission,
    ) -> Result<Graded, JobError> {
        let lab = self.lab(puzzle);
        let report = Report::new(self.language);
        match submission {
            Submission::Expansions { text, columns } => {
                let mut grade = lab.grade_with_columns(text, columns)?;
                grade.notes.splice(..0, notes.iter().cloned());
                let json = grade.to_json(self.language);
                Ok(Graded { valid: Some(grade.valid), json, report: report.grade(&grade) })
            }
            Submission::Count(count) => {
                let check = lab.grade_count(count)?;
                let valid = check.verdict();
                let mut json = serde_json::json!(check);
                json["valid"] = valid.into();
                Ok(Graded { valid, json, report: report.claim(&check) })
            }
        }
    }
}
