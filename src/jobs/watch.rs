//! Searches that someone watches: live in a terminal, or played back on a page.

use std::ops::ControlFlow;

use serde::Serialize;

use super::Job;
use crate::base::error::Error;
use crate::base::message::{Language, Message};
use crate::lab::{Conventions, DRAWN_STEPS, Trace};
use crate::play::game::Game;
use crate::play::{Puzzle, solve_for_game};
use crate::report::layout::Layout;
use crate::report::playback::{Notes, PartialTreeLayout};
use crate::report::pseudocode::{CodeLine, pseudocode};
use crate::report::{Block, LiveStep, Playback, Record, Report, TreeFormat, draw_tree, sentences};
use crate::search::{Meter, Outcome, Verdict};
use crate::solver::{Reading, Solvable};

/// A search that was watched to its end.
#[derive(Clone, Debug)]
pub struct Watched<M> {
    /// It lacks the parts that only a report needs, since those can take seconds.
    trace: Trace<M>,
    language: Language,
}

impl<M> Watched<M> {
    /// How the search ended.
    pub fn outcome(&self) -> &Outcome<M> {
        &self.trace.outcome
    }

    /// Sentences about what happened after the last step, such as nodes that were taken and not expanded.
    pub fn last_passes(&self) -> Vec<Message> {
        sentences::before_end(&self.trace.recording)
    }

    /// The search tree of its first steps. The picture of a local search is h over time instead.
    pub fn tree(&self, format: TreeFormat) -> String {
        draw_tree(&self.trace, format, self.language)
    }
}

/// A way on from where a game stands.
#[non_exhaustive]
pub struct Plan<M> {
    /// How the search ended.
    pub outcome: Outcome<M>,
    /// The same in written form.
    pub record: Record,
    /// Its first steps, if any were asked for and it has steps to show.
    pub playback: Option<Playback>,
}

/// A recorded search, with all that a viewer needs to step through it and to write it up. It is made to be serialised.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Study {
    report: Record,
    recording: Playback,
    notes: Notes,
    /// What f is, in words.
    formula: String,
    /// The tree laid out for its first steps alone, the fewest first.
    early_trees: Vec<PartialTreeLayout>,
    /// Each node's column in the tree. Its row is its depth.
    tree: Vec<Option<f32>>,
    pseudocode: Vec<CodeLine>,
    document: Vec<Block>,
}

impl Job {
    /// The conventions that the counts of this job's textbook search depend on, in a sentence.
    pub fn conventions<P: Solvable>(&self) -> Message {
        sentences::conventions(&Conventions::of::<P>(&self.solver.settings))
    }

    /// Runs the textbook search, and tells `listener` of each step as it is made. A break cancels the search.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn watch<P: Solvable>(
        &self,
        puzzle: &P,
        mut listener: impl FnMut(LiveStep) -> ControlFlow<()>,
    ) -> Result<Watched<P::SolutionMove>, Error> {
        let lab = self.lab(puzzle).recorded_steps(DRAWN_STEPS);
        let trace = lab.record(&mut |expansion| listener(LiveStep::new(expansion)))?;
        Ok(Watched { trace, language: self.language })
    }

    /// Every table of a search that was watched, and then its comparison with the usual runs.
    ///
    /// # Errors
    /// What any of those runs refuses.
    pub fn trace_report<P: Solvable>(
        &self,
        puzzle: &P,
        watched: &Watched<P::SolutionMove>,
    ) -> Result<Report, Error> {
        let lab = self.lab(puzzle);
        let comparison = lab.compare(&lab.usual_runs()?)?;
        Ok(Report::new(self.language).trace(&lab.complete(watched.trace.clone())).comparison(&comparison))
    }

    /// Runs the textbook search, and records its first `steps` for a viewer.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn study<P: Solvable>(&self, reading: &Reading<P>, steps: usize) -> Result<Study, Error> {
        let language = self.language;
        let trace = self.lab(&reading.puzzle).recorded_steps(steps).trace()?;
        Ok(Study {
            report: self.record(&reading.puzzle, &trace.outcome).with_notes(&reading.notes, language),
            notes: Notes::of(&trace.recording),
            formula: sentences::formula(trace.conventions.strategy).text(language),
            early_trees: PartialTreeLayout::all(&trace.recording),
            tree: Layout::new(&trace.recording, trace.recording.steps.len()).columns,
            pseudocode: pseudocode(&trace.conventions, language),
            document: Report::new(language).trace(&trace).blocks,
            recording: Playback::new(trace.recording),
        })
    }

    /// Solves what is left of a game, and records the first `steps` of the search.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn plan<P: Puzzle>(&self, game: &Game<P>, steps: usize) -> Result<Plan<P::Move>, Error> {
        let remainder = game.remainder();
        let settings = &self.solver.settings;
        let (outcome, playback) = if steps == 0 || settings.is_plain_auto() {
            (solve_for_game(&remainder, settings)?, None)
        } else {
            let lab = self.lab(&remainder).recorded_steps(steps);
            let trace = lab.record(&mut |_| ControlFlow::Continue(()))?;
            (trace.outcome, Some(Playback::new(trace.recording)))
        };
        Ok(Plan { record: self.record(&remainder, &outcome), outcome, playback })
    }

    /// As [`plan`](Self::plan), but a first move that joins the last one played is free, and so is preferred.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn plan_continuation<P: Puzzle>(&self, game: &Game<P>, steps: usize) -> Result<Plan<P::Move>, Error> {
        let meter = Meter::start(self.limits());
        let plan = self.plan(game, steps)?;
        // A search that stopped keeps its own bound, which is the one that its depth limit is about.
        if !matches!(plan.outcome.verdict, Verdict::Solved(_)) {
            return Ok(plan);
        }
        let outcome = game.prefer_joining(plan.outcome, &self.solver.settings, &meter)?;
        Ok(Plan { record: self.record(&game.remainder(), &outcome), outcome, playback: plan.playback })
    }
}
