//! Puzzles as people have them: each form gives the puzzle that our own text does, or a refusal that helps.

mod blocks;
mod graphs;
mod grids;
mod logs;
mod mazes;
mod moves;
mod sheets;
mod tiles;

use huarong::{Error, ErrorCode, Reading};

fn assert_refused<P: std::fmt::Debug>(result: Result<Reading<P>, Error>, code: ErrorCode, words: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.code(), code, "{error}");
    for word in words {
        assert!(error.to_string().contains(word), "{error} lacks {word}");
    }
}

fn notes<P>(reading: &Reading<P>) -> String {
    reading.notes.iter().map(|note| format!("{note}\n")).collect()
}
