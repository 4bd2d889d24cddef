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

#[test]
fn a_spreadsheets_error_is_neither_a_comment_nor_a_wall() {
    let refusals = [
        "#DIV/0!,6,7\n2,5,4\n3,0,1".parse::<huarong::tiles::Puzzle>().unwrap_err(),
        "#N/A,A,A,C\nB,A,A,C\nD,E,E,F\nD,G,H,F\nI,.,.,J".parse::<huarong::blocks::Puzzle>().unwrap_err(),
        "#REF!,1,1\n1,2.5,1\n1,1,1".parse::<huarong::maze::Puzzle>().unwrap_err(),
    ];
    for refusal in refusals.map(|error| error.to_string()) {
        assert!(refusal.contains("line 1") && refusal.contains("a spreadsheet's error"), "{refusal}");
    }
}
