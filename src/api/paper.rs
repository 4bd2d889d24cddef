//! What the page saves to print or to hand in.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::command::{Paper, Recipe};
use super::family::PageGame;
use crate::base::error::error;
use crate::base::message::Language;
use crate::lab::{Lab, Selection};
use crate::report::{Coursework, Format, Report};
use crate::search::{JobError, Verdict};
use crate::solver::{Solvable, Solver};

const MAX_PUZZLES: usize = 200;

impl Paper {
    /// The report as HTML, or as a Word file in base64. With no runs named, it traces the lab's own search.
    pub(super) fn write<P: Solvable>(&self, lab: &Lab<P>, language: Language) -> Result<String, JobError> {
        let mut coursework = Coursework::new(language).sections(&self.sections);
        coursework = self.steps.into_iter().fold(coursework, Coursework::steps);
        let report = if self.runs.is_empty() {
            let runs = lab.own_and_usual_runs()?;
            coursework.traced(&[runs[0].label()]).write(lab, &runs)?
        } else {
            coursework.traced(&self.runs).write(lab, &lab.runs_or_usual(&self.runs)?)?
        };
        Ok(if self.for_word { BASE64_STANDARD.encode(report.to_docx()) } else { report.render(Format::Html) })
    }
}

/// `count` different puzzles like this one and their answers, as HTML.
pub(super) fn homework<P: PageGame>(
    puzzle: &P,
    recipe: &Recipe,
    count: usize,
    solver: &Solver,
    language: Language,
) -> Result<String, JobError> {
    if count > MAX_PUZZLES {
        return Err(error!(BadOption, "sheet.count", most = MAX_PUZZLES).into());
    }
    let mut recipe = recipe.clone();
    let puzzles = Selection::new(count).distinct(true).draw(solver, |solver| {
        recipe.seed = recipe.seed.wrapping_add(1);
        puzzle.generate(&recipe, solver)
    })?;
    Ok(Report::homework(&puzzles, solver, language)?.render(Format::Html))
}

pub(super) fn solution<P: PageGame>(
    puzzle: &P,
    solver: &Solver,
    language: Language,
) -> Result<String, JobError> {
    let outcome = solver.solve(puzzle)?;
    if let Verdict::Stopped(limit, _) = outcome.verdict {
        return Err(limit.into());
    }
    Ok(Report::solution_sheet(puzzle, &outcome, language).render(Format::Html))
}
