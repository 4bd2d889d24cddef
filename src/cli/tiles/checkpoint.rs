//! `--checkpoint`: a proof that keeps its work in a file.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::message;
use crate::cli::sink;
use crate::search::{JobError, Limits, Meter, Outcome};
use crate::solver::Solver;
use crate::tiles::{Proof, Puzzle};

/// The most work that a kill loses, besides the pieces in hand.
const SAVE_EVERY: Duration = Duration::from_secs(1);
/// Far more than any checkpoint takes.
const MAX_BYTES: u64 = 1 << 28;

/// The proof in the file, or a new one if the file is missing or empty.
fn load(puzzle: &Puzzle, path: &Path) -> Result<Proof, Error> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(error!(Io, "io.read", path = path.display(), cause = cause))
        }
        _ if bytes.is_empty() => Proof::new(puzzle.clone()),
        _ => Proof::resume(puzzle.clone(), &bytes)
            .map_err(|cause| cause.within(message!("proof.in-file", path = path.display()))),
    }
}

/// Saves whatever the limits, since it matters most when one has been met.
fn save(proof: &Proof, path: &Path) -> Result<(), Error> {
    let unlimited = Meter::start(&Limits::new());
    match sink::write_file(path, &unlimited, |out| out.write_all(proof.checkpoint().as_bytes())) {
        Err(JobError::Refused(error)) => Err(error),
        _ => Ok(()),
    }
}

pub(super) fn solve(puzzle: &Puzzle, solver: &Solver, path: &Path) -> Result<Outcome<Direction>, Error> {
    let mut proof = load(puzzle, path)?;
    let mut saved_at: Option<Instant> = None;
    let outcome = proof.run(solver, |proof| {
        if saved_at.is_some_and(|time| time.elapsed() < SAVE_EVERY) {
            return ControlFlow::Continue(());
        }
        saved_at = Some(Instant::now());
        // A file that cannot be written ends the run. The last save then says why.
        if save(proof, path).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    save(&proof, path)?;
    Ok(outcome)
}
