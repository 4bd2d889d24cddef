//! Studying the textbook searches, for any family: recordings, comparisons, audits and their documents.

mod audit;
mod chart;
mod compare;
mod document;
mod export;
mod pseudocode;
mod recording;
mod study;
mod svg;
mod tree;

use serde::Serialize;

pub(crate) use self::audit::Audit;
pub(crate) use self::compare::{Run, comparison, sample};
pub(crate) use self::document::Block;
#[cfg(feature = "cli")]
pub(crate) use self::document::Table;
pub(crate) use self::export::Format;
pub(crate) use self::pseudocode::{CodeLine, pseudocode};
#[cfg(feature = "cli")]
pub(crate) use self::recording::Recorder;
pub(crate) use self::recording::Recording;
#[cfg(feature = "cli")]
pub(crate) use self::study::conventions;
pub(crate) use self::study::{Study, TreeFormat};
use crate::base::error::{Error, refuse};
use crate::base::message::Message;
use crate::solver::Solver;
use crate::solver::{JobError, Puzzle};

/// What a family gives the lab.
pub(crate) trait Studied: Puzzle {
    /// The runs to compare when none are named.
    fn usual_runs(&self) -> Vec<&'static str>;

    /// What a reader must know about this puzzle: its notation, its heuristics, and any proof that needs no search.
    fn glossary(&self) -> Vec<Message>;

    /// The depths to sample at, or none if the family cannot draw a puzzle of a given depth.
    fn sample_depths(&self) -> Vec<usize> {
        Vec::new()
    }

    /// `count` seeded puzzles like this one that are exactly `depth` moves from the goal.
    fn draw_samples(
        &self,
        _depth: usize,
        _count: usize,
        _seed: u64,
        _solver: &Solver,
    ) -> Result<Vec<Self>, JobError> {
        Err(refuse!(Unsupported, "lab.no-samples").into())
    }

    /// Refuses a puzzle whose positions are too many to try them all.
    fn check_auditable(&self) -> Result<(), Error> {
        Err(refuse!(Unsupported, "lab.no-audit"))
    }

    /// The same puzzle begun at a state, given as a recording writes it.
    fn at(&self, state: &str) -> Result<Self, Error>;

    /// The puzzle and a solution as SVG, where a state's written form is no picture of it.
    fn picture(&self, _moves: &[Self::Move]) -> Option<String> {
        None
    }
}

/// How a state's h is made up.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Estimate {
    pub h: f64,
    pub terms: Vec<TermValue>,
    pub shares: Vec<Share>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TermValue {
    name: &'static str,
    value: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Share {
    piece: String,
    value: f64,
}

impl Estimate {
    pub fn of<P: Studied>(puzzle: &P, solver: &Solver) -> Result<Self, JobError> {
        use crate::search::{Cost, Meter, Problem};
        use crate::solver::Model;
        let model = puzzle.model(solver, &Meter::start(&solver.limits))?;
        if puzzle.quick_refutation().is_some() || !solver.strategy.algorithm.uses_heuristic() {
            return Ok(Self { h: 0.0, terms: Vec::new(), shares: Vec::new() });
        }
        let state = model.start();
        let terms = model.terms(&state).into_iter().map(|(name, value)| TermValue { name, value }).collect();
        let shares = model.shares(&state).into_iter().map(|(piece, value)| Share { piece, value }).collect();
        Ok(Self { h: model.heuristic(&state).to_f64(), terms, shares })
    }
}
