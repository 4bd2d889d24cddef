//! A proof in pieces, which cross to the workers as JSON.

use std::path::{Path, PathBuf};

use huarong::jobs::Checkpoint;
use huarong::report::Record;
use huarong::search::Outcome;
use huarong::{Direction, Error, Language, Solver, tiles};
use pyo3::prelude::*;

use crate::errors::{self, Raise};
use crate::files::FILES;
use crate::job::{Job, Place, PlainProgress, plain_progress};
use crate::json;
use crate::puzzle::Puzzle;

fn open_checkpoint(path: &Path) -> Result<Checkpoint, Error> {
    FILES.protect(path);
    Checkpoint::open(path)
}

/// Runs a whole proof on this machine.
#[pyfunction]
pub fn prove(py: Python, job: &Job, puzzle: &Puzzle, checkpoint: PathBuf) -> PyResult<String> {
    let puzzle = puzzle.tiles()?;
    job.run(py, Place::Aside, |work| {
        let outcome = open_checkpoint(&checkpoint)?.prove(puzzle, work.job.solver())?;
        Ok(json::write(&work.job.record(puzzle, &outcome)))
    })
}

#[pyclass(module = "huarong._native")]
pub struct Proof {
    proof: tiles::Proof,
    checkpoint: Option<Checkpoint>,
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
    fn new(puzzle: &Puzzle, checkpoint: Option<PathBuf>, lang: &str) -> PyResult<Self> {
        let language = errors::language(lang)?;
        let puzzle = puzzle.tiles()?;
        let checkpoint = checkpoint.as_deref().map(open_checkpoint).transpose().raise(language)?;
        let proof = match &checkpoint {
            Some(checkpoint) => checkpoint.load(puzzle),
            None => tiles::Proof::new(puzzle.clone()),
        };
        Ok(Self { proof: proof.raise(language)?, checkpoint, language })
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

    /// Writes the checkpoint, if it has one.
    fn save(&self) -> PyResult<()> {
        self.checkpoint.iter().try_for_each(|checkpoint| checkpoint.save(&self.proof)).raise(self.language)
    }

    /// Saves a last time, and lets other runs have the checkpoint.
    fn close(&mut self) -> PyResult<()> {
        let saved = self.save();
        self.checkpoint = None;
        saved
    }

    fn pieces_out(&self) -> usize {
        self.proof.pieces_out()
    }

    fn is_waiting_for(&self, piece: &str) -> PyResult<bool> {
        Ok(self.proof.is_waiting_for(&json::read(piece)?))
    }

    fn progress(&self) -> PlainProgress {
        plain_progress(self.proof.progress(), self.language)
    }

    fn outcome(&self) -> Option<String> {
        self.proof.outcome().map(|outcome| self.write(&outcome))
    }

    fn stopped_by(&self, limit: &str) -> PyResult<String> {
        Ok(self.write(&self.proof.stopped_by(limit.parse().raise(self.language)?)))
    }
}

#[pyfunction]
pub fn run_piece(py: Python, job: &Job, piece: &str) -> PyResult<String> {
    let piece: tiles::Piece = json::read(piece)?;
    job.run(py, Place::Here, |work| Ok(json::write(&piece.run(work.job.solver())?)))
}
