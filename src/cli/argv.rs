//! The program's arguments. A host such as Python has a command line of its own, and so hands them in.

use std::ffi::OsString;
use std::sync::OnceLock;

static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Uses these in place of the process's own. Only the first call counts.
pub(super) fn set(words: Vec<OsString>) {
    WORDS.get_or_init(|| words);
}

/// The program's name, and then its arguments.
pub(super) fn all() -> &'static [OsString] {
    WORDS.get_or_init(|| std::env::args_os().collect())
}
