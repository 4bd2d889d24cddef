//! The lab's side of the page's requests.

use std::ops::ControlFlow;

use base64::prelude::{BASE64_STANDARD, Engine};
use huarong::jobs::{Job, ReportOptions, Submission};
use huarong::report::{Format, Report};
use huarong::{JobError, Reading, Solvable};

use super::command::{LabCommand, Paper, job_for};
use super::family::PageFamily;
use super::reply::Reply;

impl LabCommand {
    pub(super) fn answer<P: PageFamily>(&self, reading: &Reading<P>, base: &Job) -> Result<Reply, JobError> {
        let puzzle = &reading.puzzle;
        let language = base.language();
        let job = |method| job_for(method, base);
        let document = |report: Report| Reply::Document(report.into_blocks());
        Ok(match self {
            Self::Study { method, steps } => Reply::Study(Box::new(job(method)?.study(reading, *steps)?)),
            Self::Compare { method, runs, sample } => {
                document(compare(&job(method)?, puzzle, runs, *sample)?)
            }
            Self::Audit { method } => {
                document(Report::new(language).audit(&job(method)?.lab(puzzle).audit()?))
            }
            Self::Estimate { method, state } => {
                Reply::Estimate(job(method)?.lab(&puzzle.starting_at_written(state)?).estimate()?)
            }
            Self::Exercise { method, picks } => {
                Reply::Exercise(Box::new(job(method)?.lab(puzzle).exercise(picks, language)?))
            }
            Self::Grade { method, expansions } => {
                document(job(method)?.grade(puzzle, &[], Submission::of_text(expansions))?.report)
            }
            Self::Coursework { method, paper } => Reply::Text(coursework(&job(method)?, puzzle, paper)?),
            Self::Render { document, format } => {
                Reply::Text(Report::from_blocks(language, document.clone()).render(*format))
            }
            Self::Tree { method, format } => {
                Reply::Text(job(method)?.watch(puzzle, |_| ControlFlow::Continue(()))?.tree(*format))
            }
        })
    }
}

fn compare<P: Solvable>(
    job: &Job,
    puzzle: &P,
    runs: &[String],
    sample: Option<usize>,
) -> Result<Report, JobError> {
    let runs = job.runs(puzzle, runs)?;
    let report = Report::new(job.language());
    if let Some(count) = sample {
        return Ok(report.sample(&job.sample(puzzle, &runs, count, |_| ControlFlow::Continue(()))?));
    }
    let compared = job.compare(puzzle, &runs, |_| ControlFlow::Continue(()))?;
    compared.check_complete()?;
    Ok(report.comparison(&compared.comparison))
}

/// The report as HTML, or as a Word file in base64. With no runs named, it traces the lab's own search.
fn coursework<P: Solvable>(job: &Job, puzzle: &P, paper: &Paper) -> Result<String, JobError> {
    let runs =
        if paper.runs.is_empty() { job.own_and_usual_runs(puzzle)? } else { job.runs(puzzle, &paper.runs)? };
    let mut options = ReportOptions::default();
    options.sections = Some(paper.sections.clone());
    options.steps = paper.steps;
    options.sample = paper.sample;
    let report = job.coursework(puzzle, &runs, &options)?;
    Ok(if paper.for_word { BASE64_STANDARD.encode(report.to_docx()) } else { report.render(Format::Html) })
}
