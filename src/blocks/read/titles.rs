//! Tells a title, which is skipped, from a row with a mistake in it, which must be reported.

use super::source::words;
use crate::base::error::{Error, error};
use crate::blocks::layout::{SOLDIER, plain_label};
use crate::blocks::{Layout, Level};
use crate::input::{Line, Row, is_prose, is_title, title_words};

/// Anything shorter could be a row of labels.
const MIN_NAME_LENGTH: usize = 3;

/// Whether a row has a word, and the empty cells that a spreadsheet pads a title with.
fn is_padded_title(row: &Row, longest_label: usize) -> bool {
    let longest = row.cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(0);
    let is_word = longest >= MIN_NAME_LENGTH && longest > longest_label;
    let has_empty_cell = row.cells.iter().any(|cell| !cell.text.is_empty() && plain_label(cell.text) == ".");
    is_word && row.spare > 1 && !has_empty_cell
}

/// Whether a heading is such as `第12关`, which may be as wide as a row.
fn is_ordinal(heading: &str) -> bool {
    heading.starts_with('第') && heading.contains(char::is_numeric)
}

/// Refuses rows of which the first is a title, and would otherwise pass for a row.
pub(super) fn check_first_row(rows: &[Row]) -> Result<(), Error> {
    let [first, below @ ..] = rows else { return Ok(()) };
    let heading = words(first);
    let length = heading.chars().count();
    let labels = below.iter().flat_map(|row| &row.cells).map(|cell| cell.text.chars().count());
    let is_lone_word =
        first.cells.len() == 1 && length > MIN_NAME_LENGTH && heading.contains(char::is_alphanumeric);
    let is_above_table = below.iter().filter(|row| row.cells.len() > 1).count() * 2 > below.len();
    let is_padded = is_lone_word || is_padded_title(first, labels.max().unwrap_or(0));
    let is_level = length >= MIN_NAME_LENGTH && Level::named(&heading).is_some();
    if !below.is_empty() && (is_level || is_ordinal(&heading) || is_padded && is_above_table) {
        return Err(error!(UnknownToken, "blocks.name-above", name = heading).at(first.place));
    }
    Ok(())
}

/// Whether a word is written as layouts are, in capitals, digits and dots, and has a piece of two cells.
fn is_in_labels(word: &str) -> bool {
    let is_label = |byte: u8| byte.is_ascii() && (!byte.is_ascii_lowercase() || b"ox".contains(&byte));
    word.bytes().all(is_label) && word.as_bytes().windows(2).any(|pair| pair[0] == pair[1])
}

/// Any word may be a label, so a title is told by the layout below it, unless it names a role or a level.
pub(super) fn is_layout_title(line: Line, below: Option<&Layout>) -> bool {
    let words = Vec::from_iter(title_words(line.text));
    let heading = words.join(" ").to_lowercase();
    let names_role = ["start", "goal", "target", "初始", "目标"].iter().any(|word| heading.contains(word));
    let is_cell = |word: &str| {
        let label = plain_label(word);
        let is_piece = below.is_some_and(|layout| layout.pieces.iter().any(|piece| piece.label() == label));
        is_piece || [".", "#", SOLDIER].contains(&label)
    };
    let is_like_row = |layout: &Layout| match words[..] {
        [run] if !layout.has_long_labels() && !line.text.contains([',', ';', '\t', '=']) => {
            let length = run.chars().count();
            let is_as_wide = length == layout.size.width && !is_ordinal(run);
            is_as_wide || length + 1 >= layout.size.width && is_in_labels(run)
        }
        _ => {
            words.len() == layout.size.width
                && (layout.has_long_labels() || !words.iter().any(|word| is_prose(word)))
                || words.len() > 2 && words.iter().all(|word| word.len() == 1)
        }
    };
    let may_be_title = names_role || below.is_some_and(|layout| !is_like_row(layout));
    Level::named(&heading).is_some() || may_be_title && is_title(line.text, is_cell)
}
