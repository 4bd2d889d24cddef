//! The lines of a list of puzzles: a number before a board, and boards that span lines.

use super::cells::number;
use crate::base::error::{Error, ErrorCode};
use crate::input::Line;
use crate::tiles::Board;

/// Whether the digits before `board` are a start run together, as in `283164705,123804765`, and no line's number.
pub(super) fn is_start_run(digits: &str, rest: &str, board: &Board) -> bool {
    let cells = board.size().cells();
    digits.len() == cells && (cells >= 9 || rest.bytes().take_while(u8::is_ascii_digit).count() == cells)
}

/// A line's leading number, and what follows its separator.
pub(super) fn split_number(line: Line<'_>) -> Option<(&str, Line<'_>)> {
    let text = line.text.trim_start();
    let after_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let digits = &text[..text.len() - after_digits.len()];
    let rest = after_digits.trim_start_matches(['.', ':', ')', ',', ';', '\t', ' ']);
    let is_separated = rest.len() < after_digits.len();
    let is_numbered = !digits.is_empty() && is_separated && !rest.is_empty();
    is_numbered.then(|| (digits, line.after(line.text.len() - rest.len())))
}

/// Whether an error is about how many cells there are, which a leading number would explain.
pub(super) fn is_about_shape(error: &Error) -> bool {
    matches!(error.code(), ErrorCode::NeedsSize | ErrorCode::RaggedRows | ErrorCode::SizeMismatch)
}

/// How many lines the puzzle that begins with `line` takes, in a list of boards of this size. A judge's count of
/// them, which comes first, takes none.
pub fn lines_spanned(line: &str, is_first: bool, size: crate::base::geometry::Size) -> usize {
    let separates = |character: char| character.is_whitespace() || ",;|[]".contains(character);
    let words = line.split('#').next().unwrap_or(line).split(separates).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.take(size.width.saturating_add(1)).collect();
    let longest_tile = size.width.saturating_mul(size.height).to_string().len();
    // A longer word is a row run together, unless it is the blank or a tile such as `7.0`.
    let is_cell = |word: &&str| {
        word.len() <= longest_tile || number(word).is_some_and(|tile| tile == 0.0 || word.contains('.'))
    };
    match words[..] {
        [word] => {
            let has_no_repeat = word.chars().all(|cell| word.matches(cell).count() == 1);
            let is_count = is_first
                && word.len() < size.width.saturating_mul(size.height)
                && word.parse::<u32>().is_ok();
            match (word.len() == size.width && has_no_repeat, is_count) {
                (true, _) => size.height,
                (false, true) => 0,
                (false, false) => 1,
            }
        }
        _ if words.len() == size.width && words.iter().all(is_cell) => size.height,
        _ => 1,
    }
}
