//! The lab's side of the page's requests.

use std::ops::ControlFlow;

use super::command::LabCommand;
use super::family::PageFamily;
use super::recording::{EarlyTree, Notes};
use super::reply::{Estimate, Reply, Share, Study, TermValue};
use crate::base::error::Error;
use crate::base::message::Language;
use crate::lab::{DRAWN_STEPS, Lab};
use crate::report::layout::Layout;
use crate::report::pseudocode::pseudocode;
use crate::report::{Record, Report, draw_tree, sentences};
use crate::search::{Cost, JobError, Limit, Meter, Problem};
use crate::solver::{Model, Reading, Solvable, Solver, textbook};

/// The page's samples are the command line's with this seed.
const SAMPLE_SEED: u64 = 1;

impl LabCommand {
    pub(super) fn answer<P: PageFamily>(
        &self,
        reading: &Reading<P>,
        base: &Solver,
        language: Language,
    ) -> Result<Reply, JobError> {
        let puzzle = &reading.puzzle;
        let report = Report::new(language);
        Ok(match self {
            Self::Study { method, steps } => {
                Reply::Study(Box::new(study(reading, &method.solver(base)?, *steps, language)?))
            }
            Self::Compare { method, runs, sample } => {
                let solver = method.solver(base)?;
                Reply::Document(compare(&Lab::new(puzzle, &solver), runs, *sample, report)?.blocks)
            }
            Self::Audit { method } => {
                Reply::Document(report.audit(&Lab::new(puzzle, &method.solver(base)?).audit()?).blocks)
            }
            Self::Estimate { method, state } => {
                Reply::Estimate(estimate(&puzzle.starting_at_written(state)?, &method.solver(base)?)?)
            }
            Self::Exercise { method, picks } => {
                Reply::Exercise(Box::new(Lab::new(puzzle, &method.solver(base)?).exercise(picks, language)?))
            }
            Self::Grade { method, expansions } => {
                let solver = method.solver(base)?;
                Reply::Document(grade(&Lab::new(puzzle, &solver), expansions, report)?.blocks)
            }
            Self::Coursework { method, paper } => {
                Reply::Text(paper.write(&Lab::new(puzzle, &method.solver(base)?), language)?)
            }
            Self::Render { document, format } => {
                Reply::Text(Report { blocks: document.clone(), ..report }.render(*format))
            }
            Self::Tree { method, format } => {
                let solver = method.solver(base)?;
                let lab = Lab::new(puzzle, &solver).recorded_steps(DRAWN_STEPS);
                Reply::Text(draw_tree(&lab.record(&mut |_| ControlFlow::Continue(()))?, *format, language))
            }
        })
    }
}

fn study<P: Solvable>(
    reading: &Reading<P>,
    solver: &Solver,
    steps: usize,
    language: Language,
) -> Result<Study, Error> {
    let trace = Lab::new(&reading.puzzle, solver).recorded_steps(steps).trace()?;
    let record = Record::of_search(&reading.puzzle, solver, &trace.outcome, language);
    Ok(Study {
        report: record.with_notes(&reading.notes, language),
        notes: Notes::of(&trace.recording),
        formula: sentences::formula(trace.conventions.strategy).text(language),
        early_trees: EarlyTree::all(&trace.recording),
        tree: Layout::new(&trace.recording, trace.recording.steps.len()).columns,
        pseudocode: pseudocode(&trace.conventions, language),
        document: Report::new(language).trace(&trace).blocks,
        recording: trace.recording.into(),
    })
}

fn grade<P: Solvable>(lab: &Lab<P>, expansions: &str, report: Report) -> Result<Report, JobError> {
    /// A longer number is a board.
    const MAX_DIGITS: usize = 7;
    match expansions.trim().parse().ok().filter(|_| expansions.trim().len() <= MAX_DIGITS) {
        Some(count) => Ok(report.claim(&lab.grade_count(count)?)),
        None => Ok(report.grade(&lab.grade(expansions)?)),
    }
}

fn compare<P: Solvable>(
    lab: &Lab<P>,
    runs: &[String],
    sample: Option<usize>,
    report: Report,
) -> Result<Report, JobError> {
    let runs = lab.runs_or_usual(runs)?;
    if let Some(count) = sample {
        return Ok(report.sample(&lab.sample(&runs, count, SAMPLE_SEED)?));
    }
    let comparison = lab.compare(&runs)?;
    if comparison.rows.iter().any(|row| row.outcome.is_cancelled()) {
        return Err(Limit::Cancelled.into());
    }
    Ok(report.comparison(&comparison))
}

/// How the h of the puzzle's start is made up.
fn estimate<P: Solvable>(puzzle: &P, solver: &Solver) -> Result<Estimate, JobError> {
    let settings = &solver.settings;
    let meter = Meter::start(&settings.limits);
    let has_h = settings.strategy.algorithm.uses_heuristic() && puzzle.unsolvable_reason().is_none();
    let model = textbook::model(puzzle, settings, has_h.then_some(&meter))?;
    if !has_h {
        return Ok(Estimate::default());
    }
    let state = model.start();
    Ok(Estimate {
        h: model.heuristic(&state).to_f64(),
        terms: model.terms(&state).into_iter().map(|(name, value)| TermValue { name, value }).collect(),
        shares: model.shares(&state).into_iter().map(|(piece, value)| Share { piece, value }).collect(),
    })
}
