//! The lab's side of the page's requests.

use serde::{Deserialize, Serialize};

use super::view::Reply;
use super::{Method, Report, Reported};
use crate::base::message::Language;
use crate::lab::{self, Audit, Block, CodeLine, Estimate, Format, Recording, Run, Study, TreeFormat};
use crate::search::{Limit, Verdict};
use crate::solver::Solver;
use crate::solver::{JobError, Reading};

/// The page's samples are the command line's with this seed.
const SAMPLE_SEED: u64 = 1;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum LabAsk {
    Study { method: Method, steps: usize },
    Compare { method: Method, runs: Vec<String>, sample: Option<usize> },
    Audit { method: Method },
    Estimate { method: Method, state: String },
    Render { document: Vec<Block>, format: Format },
    Tree { method: Method, format: TreeFormat },
}

/// A recorded search, with all that the page needs to step through it and to write it up.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Study"))]
pub(crate) struct StudyView {
    report: Report,
    recording: Recording,
    /// Each node's column in the tree. Its row is its depth.
    tree: Vec<Option<f32>>,
    pseudocode: Vec<CodeLine>,
    document: Vec<Block>,
}

impl LabAsk {
    pub(super) fn answer<P: Reported>(
        &self,
        reading: &Reading<P>,
        base: &Solver,
        language: Language,
    ) -> Result<Reply, JobError> {
        let puzzle = &reading.puzzle;
        Ok(match self {
            Self::Study { method, steps } => {
                let solver = method.solver(base)?;
                let study = Study::new(puzzle, &solver, *steps)?;
                Reply::Study(Box::new(StudyView {
                    report: Report::of_search(reading, &solver, &study.outcome, language),
                    tree: study.tree_columns(),
                    pseudocode: lab::pseudocode(&solver, language),
                    document: study.document(language),
                    recording: study.recording,
                }))
            }
            Self::Compare { method, runs, sample } => {
                let solver = method.solver(base)?;
                let runs = Run::list(runs, puzzle, &solver)?;
                runs.iter().try_for_each(|run| run.check(puzzle))?;
                Reply::Document(match *sample {
                    Some(count) => {
                        lab::sample(puzzle, &runs, (count, SAMPLE_SEED), &solver, language, |_| ())?
                    }
                    None => {
                        let solve = |run: &Run| match run.solver.solve(puzzle)? {
                            outcome if outcome.verdict == Verdict::Stopped(Limit::Cancelled, None) => {
                                Err(JobError::Stopped(Limit::Cancelled))
                            }
                            outcome => Ok(outcome),
                        };
                        lab::comparison(
                            &runs,
                            &runs.iter().map(solve).collect::<Result<Vec<_>, _>>()?,
                            &solver,
                            language,
                        )
                    }
                })
            }
            Self::Audit { method } => {
                Reply::Document(Audit::of(puzzle, &method.solver(base)?)?.document(language))
            }
            Self::Estimate { method, state } => {
                Reply::Estimate(Estimate::of(&puzzle.at(state)?, &method.solver(base)?)?)
            }
            Self::Render { document, format } => Reply::Text(format.render(document, language)),
            Self::Tree { method, format } => Reply::Text(
                Study::new(puzzle, &method.solver(base)?, Study::<P>::DRAWN_STEPS)?.tree(*format, language),
            ),
        })
    }
}
