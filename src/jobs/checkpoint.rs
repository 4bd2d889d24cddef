//! The file in which a long proof keeps its work.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use same_file::Handle;

use super::files::{replace, resolve, write_error};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::base::message::message;
use crate::search::Outcome;
use crate::solver::Solver;
use crate::tiles::{Proof, Puzzle};

/// The most work that a kill loses, besides the pieces in hand.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Far more than any checkpoint takes.
const MAX_BYTES: u64 = 1 << 28;

/// A checkpoint's file. No other run can open it until this is dropped, since the two would undo each other's work.
#[derive(Debug)]
pub struct Checkpoint {
    /// As the user gave it, for messages.
    name: PathBuf,
    /// It stays right if the program changes its folder.
    path: PathBuf,
    _lock: Lock,
}

/// A locked file beside the checkpoint. The checkpoint itself cannot hold the lock, because each save replaces it.
#[derive(Debug)]
struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// `None` if another run holds it.
    fn take(checkpoint: &Path) -> io::Result<Option<Self>> {
        let mut name = OsString::from(".");
        name.push(checkpoint.file_name().unwrap_or_default());
        name.push(".lock");
        let path = checkpoint.with_file_name(name);
        loop {
            let file = File::options().create(true).write(true).truncate(false).open(&path)?;
            // Any other failure is that of a cluster's file system that has no locks, where a proof must still run.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The run before may have removed the file after it was opened here.
            let file = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == file => return Ok(Some(Self { path, _file: file })),
                Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that is left behind is empty and unlocked, and the next run takes it over.
        let _ = fs::remove_file(&self.path);
    }
}

impl Checkpoint {
    /// Takes the file, which need not exist yet.
    ///
    /// # Errors
    /// `io` if another run has it, or its folder cannot be written.
    pub fn open(name: &Path) -> Result<Self, Error> {
        let path = resolve(name);
        match Lock::take(&path) {
            Ok(Some(lock)) => Ok(Self { name: name.to_owned(), path, _lock: lock }),
            Ok(None) => Err(error!(Io, "proof.in-use", path = name.display())),
            Err(cause) => Err(write_error(name, &cause)),
        }
    }

    /// The proof in the file, or a new one if the file is missing or empty.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of another puzzle.
    pub fn load(&self, puzzle: &Puzzle) -> Result<Proof, Error> {
        let name = self.name.display();
        let mut bytes = Vec::new();
        match File::open(&self.path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(error!(Io, "io.read", path = name, cause = cause))
            }
            _ if bytes.is_empty() => Proof::new(puzzle.clone()),
            _ => Proof::resume(puzzle.clone(), &bytes)
                .map_err(|cause| cause.within(message!("proof.in-file", path = name))),
        }
    }

    /// Replaces the file whole, so that a kill leaves the save before.
    ///
    /// # Errors
    /// `io` if it cannot be written.
    pub fn save(&self, proof: &Proof) -> Result<(), Error> {
        replace(&self.path, |mut file| file.write_all(proof.checkpoint().as_bytes()))
            .map_err(|cause| write_error(&self.name, &cause))
    }

    /// Finds a shortest solution, going on from the work in the file. It saves each second, and when it ends.
    ///
    /// # Errors
    /// As for [`load`](Self::load), [`save`](Self::save) and [`Proof::run`].
    pub fn prove(&self, puzzle: &Puzzle, solver: &Solver) -> Result<Outcome<Direction>, Error> {
        let mut proof = self.load(puzzle)?;
        let mut saved: Option<(Instant, u32)> = None;
        let outcome = proof.run(solver, |proof| {
            // A new bound is saved at once, since a long chore may come before the next piece.
            let bound = proof.lower_bound();
            if saved.is_some_and(|(time, saved_bound)| time.elapsed() < SAVE_INTERVAL && saved_bound == bound)
            {
                return ControlFlow::Continue(());
            }
            saved = Some((Instant::now(), bound));
            // A file that cannot be written ends the run. The last save then says why.
            if self.save(proof).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        self.save(&proof)?;
        Ok(outcome)
    }
}
