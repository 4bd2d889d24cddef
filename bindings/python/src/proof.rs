//! A proof in pieces, which cross to the workers as JSON.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use huarong::report::Record;
use huarong::search::Outcome;
use huarong::{Direction, Language, Solver, tiles};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::job::{Job, Place};
use crate::json;
use crate::puzzle::Puzzle;

const SAVE_EVERY: Duration = Duration::from_secs(1);

#[pyclass(module = "huarong._native")]
pub struct Proof {
    proof: tiles::Proof,
    language: Language,
}

impl Proof {
    fn write(&self, outcome: &Outcome<Direction>) -> String {
        json::write(&Record::of_search(self.proof.puzzle(), &Solver::new(), outcome, self.language))
    }
}

#[pymethods]
impl Proof {
    #[classattr]
    const DEFAULT_NODES: u64 = tiles::Proof::DEFAULT_NODES;

    #[new]
    fn new(puzzle: &Puzzle, checkpoint: &[u8], lang: &str) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let puzzle = puzzle.tiles()?.clone();
        let proof = match checkpoint {
            [] => tiles::Proof::new(puzzle),
            _ => tiles::Proof::resume(puzzle, checkpoint),
        };
        Ok(Self { proof: proof.raise(language)?, language })
    }

    fn take(&mut self, nodes: u64) -> Option<String> {
        self.proof.take(nodes).as_ref().map(json::write)
    }

    fn give_back(&mut self, piece: &str) -> PyResult<()> {
        self.proof.give_back(&json::read(piece)?);
        Ok(())
    }

    fn record(&mut self, finding: &str) -> PyResult<()> {
        self.proof.record(json::read(finding)?).raise(self.language)
    }

    fn checkpoint(&self) -> String {
        self.proof.checkpoint()
    }

    fn lower_bound(&self) -> u32 {
        self.proof.lower_bound()
    }

    fn expanded(&self) -> u64 {
        self.proof.stats().expanded
    }

    fn outcome(&self) -> Option<String> {
        self.proof.outcome().map(|outcome| self.write(&outcome))
    }

    fn stopped_by(&self, limit: &str) -> PyResult<String> {
        Ok(self.write(&self.proof.stopped_by(limit.parse().raise(self.language)?)))
    }

    /// Runs it on this machine, and now and then hands `save` a checkpoint.
    fn run(&mut self, py: Python, job: &Job, save: Py<PyAny>) -> PyResult<String> {
        let mut saved_at = Instant::now();
        let outcome = job.run(py, Place::Aside, |work| {
            let after_each = |proof: &tiles::Proof| {
                if saved_at.elapsed() >= SAVE_EVERY {
                    work.caller.call(|py| save.call1(py, (proof.checkpoint(),)).map(drop));
                    saved_at = Instant::now();
                }
                ControlFlow::Continue(())
            };
            Ok(self.proof.run(&work.solver, after_each)?)
        })?;
        Ok(self.write(&outcome))
    }
}

#[pyfunction]
pub fn run_piece(py: Python, job: &Job, piece: &str) -> PyResult<String> {
    let piece: tiles::Piece = json::read(piece)?;
    job.run(py, Place::Here, |work| Ok(json::write(&piece.run(&work.solver)?)))
}
