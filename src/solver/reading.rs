//! Puzzles from what people save.

use std::borrow::Cow;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{NamedSearch, Solver};
use crate::base::error::Error;
use crate::base::message::Message;

/// A puzzle, with what was assumed to read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading<P> {
    /// The puzzle.
    pub puzzle: P,
    /// Each assumption, such as a default goal or a skipped title.
    pub notes: Vec<Message>,
    /// The name of the form that was read, as `--format` takes it.
    #[serde(default)]
    pub format: Cow<'static, str>,
    /// The search that the file asks for, if it does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub search: Option<NamedSearch>,
}

impl<P> Reading<P> {
    pub(crate) fn new(puzzle: P, notes: Vec<Message>, format: &'static str) -> Self {
        Self { puzzle, notes, format: format.into(), search: None }
    }

    /// Another puzzle that came from the same file, with notes of its own.
    pub fn derive(&self, puzzle: P, notes: Vec<Message>) -> Self {
        Self { puzzle, notes, format: self.format.clone(), search: self.search.clone() }
    }
}

/// A family's readers, for a program that serves every family.
pub trait Readable: Sized {
    /// What can be said about a puzzle besides its text.
    type ReadOptions: Clone + Sync;

    /// The longest text that can be a puzzle.
    const MAX_BYTES: usize = 1 << 20;

    /// The longest file that can be a puzzle, given its first bytes. A picture may be longer than a text.
    fn max_file_bytes(_beginning: &[u8]) -> usize {
        Self::MAX_BYTES
    }

    /// The options, for text in the encoding with this label.
    fn with_encoding(options: Self::ReadOptions, label: &str) -> Self::ReadOptions;

    /// Reads a file's content.
    ///
    /// # Errors
    /// If it is no puzzle, naming the cause and the place.
    fn read(bytes: &[u8], options: &Self::ReadOptions) -> Result<Reading<Self>, Error>;

    /// A file that this one names, and that is needed to read it, as a ROS map names its picture. A relative path
    /// begins in the folder of the file that names it.
    fn named_file(_bytes: &[u8]) -> Option<PathBuf> {
        None
    }

    /// The options, with the content of the [`named_file`](Self::named_file).
    fn with_named_file(options: Self::ReadOptions, _content: Vec<u8>) -> Self::ReadOptions {
        options
    }

    /// Reads one puzzle of a batch.
    ///
    /// # Errors
    /// As for `read`.
    fn read_line(line: &str, options: &Self::ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(line.as_bytes(), options)
    }

    /// Reads the puzzle that a row of a class's sheet names by its `start` and `goal`, or else the one that is `shared`.
    ///
    /// # Errors
    /// As for `read`.
    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        options: Self::ReadOptions,
    ) -> Result<Reading<Self>, Error>;

    /// Refuses options that would fail on every puzzle, so that a batch can say so once.
    ///
    /// # Errors
    /// For a goal that cannot be read, or a heuristic or tables that the family does not have.
    fn check_options(options: &Self::ReadOptions, solver: &Solver) -> Result<(), Error>;
}
