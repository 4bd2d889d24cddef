//! The one test for a title. A title is skipped, so a line that may hold part of the puzzle is never one.

use super::lines::Line;
use crate::base::message::{Message, message};
use crate::base::text::{excerpt, fold_width};

/// The most lines that may stand above a puzzle.
pub(crate) const MAX_TITLE_LINES: usize = 12;
/// A word with more cells than this is data, whatever stands beside it.
const MAX_RUN_IN_TITLE: usize = 8;
const NUMBERINGS: [&str; 14] = [
    "puzzle", "map", "level", "exercise", "homework", "question", "problem", "example", "case", "input",
    "test", "table", "set", "no",
];

/// The words of a line, between spaces, separators, brackets and quotes.
pub(crate) fn title_words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap =
        |character: char| character.is_whitespace() || ",;|=()[]{}\"'".contains(fold_width(character));
    line.split(is_gap).map(|word| word.trim_end_matches([':', '：'])).filter(|word| !word.is_empty())
}

/// Whether a word is a date or a time, such as `2026-03-01`, `1/3/2026` or `09:30`.
pub(crate) fn is_date(word: &str) -> bool {
    let groups = word.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let lengths = Vec::from_iter(groups.take(4).map(str::len));
    let is_time = word.contains(':') && matches!(lengths[..], [1 | 2, 2] | [1 | 2, 2, 2]);
    is_time || matches!(lengths[..], [4, 1 | 2, 1 | 2, ..] | [1 | 2, 1 | 2, 4, ..])
}

/// Whether a word could be one of a sentence. A wrong symbol is alone, or repeated.
pub(crate) fn is_prose(word: &str) -> bool {
    let pairs = word.chars().zip(word.chars().skip(1));
    let is_chinese = word.contains(|character| ('\u{4e00}'..='\u{9fff}').contains(&character));
    is_chinese
        || pairs
            .into_iter()
            .any(|(first, next)| first != next && first.is_alphabetic() && next.is_alphabetic())
}

/// Whether a word says that the number after it only tells one puzzle from another.
pub(crate) fn is_numbering(word: &str) -> bool {
    NUMBERINGS.iter().any(|known| known.eq_ignore_ascii_case(word.trim_end_matches('.')))
}

/// Whether a line holds no data: it has no more cells than words of prose. A word that is mostly cells run together
/// counts as a cell. A date, a size and the number in `Puzzle 1` do not.
pub(crate) fn is_title(line: &str, is_cell: impl Fn(&str) -> bool) -> bool {
    let has_prose = title_words(line).any(|word| is_prose(word) && !is_cell(word));
    let mut cells = 0;
    let mut prose = 0;
    let mut previous = "";
    for word in title_words(line) {
        let run = word.matches(|_| true).filter(|character| is_cell(character)).count();
        let is_run = run * 2 > word.chars().count() && !is_cell(word);
        let is_size = word.contains('x') && claimed_size(word).is_some();
        let is_ornament = word.len() > 1 && !word.contains(char::is_alphanumeric);
        if is_run && run > MAX_RUN_IN_TITLE && !is_date(word) {
            return false;
        } else if is_run || is_cell(word) {
            cells += usize::from(
                !(is_date(word) || is_numbering(previous) || has_prose && (is_size || is_ornament)),
            );
        } else {
            prose += usize::from(is_prose(word));
        }
        previous = word;
    }
    cells <= prose
}

/// The note that a title was skipped.
pub(crate) fn skipped_title(title: Line) -> Message {
    message!("note.title", title = excerpt(title.text.trim_matches([' ', '\t', ',', ';', '"', '{'])))
}

/// The two sides that a line claims, if it is only `3`, `3 4` or `3x4`.
pub(crate) fn claimed_size(line: &str) -> Option<[usize; 2]> {
    let numbers =
        title_words(line).flat_map(|word| word.split(['x', 'X', '×', '*'])).filter(|word| !word.is_empty());
    match numbers.take(3).map(|number| number.parse().ok()).collect::<Option<Vec<usize>>>()?[..] {
        [side] => Some([side, side]),
        [first, second] => Some([first, second]),
        _ => None,
    }
}
