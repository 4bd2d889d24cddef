//! Puzzles from what people save.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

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
}

impl<P> Reading<P> {
    pub(crate) fn new(puzzle: P, notes: Vec<Message>, format: &'static str) -> Self {
        Self { puzzle, notes, format: format.into() }
    }
}

/// A family's readers, for a front end that serves every family.
#[cfg(feature = "engine")]
pub(crate) trait Readable: Sized {
    type ReadOptions: Clone + Sync;

    /// The longest text that can be a puzzle.
    const MAX_BYTES: usize = 1 << 20;

    /// The options, for text in the encoding with this label.
    #[cfg(feature = "cli")]
    fn encoded(options: Self::ReadOptions, label: &str) -> Self::ReadOptions;

    fn read(bytes: &[u8], options: &Self::ReadOptions) -> Result<Reading<Self>, crate::base::error::Error>;
}
