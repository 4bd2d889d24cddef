//! Sheets to print: one solution, or homework for a class.

use super::Job;
use crate::lab::Selection;
use crate::play::Puzzle;
use crate::report::{Report, check_homework_size};
use crate::search::{JobError, Verdict};
use crate::solver::{Solvable, Solver};

impl Job {
    /// Solves a puzzle, and draws the solution move by move.
    ///
    /// # Errors
    /// What the solver refuses, or the limit that it reached.
    pub fn solution_sheet<P: Puzzle>(&self, puzzle: &P) -> Result<Report, JobError> {
        let outcome = self.solver.solve(puzzle)?;
        if let Verdict::Stopped(limit, _) = outcome.verdict {
            return Err(limit.into());
        }
        Ok(Report::solution_sheet(puzzle, &outcome, self.language))
    }

    /// Selects puzzles from `generate`, and sets them as homework with the answers at the back.
    ///
    /// # Errors
    /// As for [`Selection::draw`] and [`Report::homework`]. Too many puzzles are refused before any is made.
    pub fn homework<P: Solvable>(
        &self,
        selection: &Selection,
        generate: impl FnMut(&Solver) -> Result<P, JobError>,
    ) -> Result<(Vec<P>, Report), JobError> {
        check_homework_size(selection.count())?;
        let puzzles = selection.draw(&self.solver, generate)?;
        let report = Report::homework(&puzzles, &self.solver, self.language)?;
        Ok((puzzles, report))
    }
}
