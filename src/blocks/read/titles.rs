//! Tells a title, which is skipped, from a row with a mistake in it, which must be reported.

use super::source::words;
use super::table::flat_cells;
use crate::base::error::{Error, refuse};
use crate::blocks::layout::{SOLDIER, plain_label};
use crate::blocks::{Layout, Level};
use crate::input::{Cell, Row};

/// Anything shorter could be a row of labels.
const SHORTEST_NAME: usize = 3;
/// The lengths of a hex code, a 4x5 layout and a car park, each on one line.
const LINE_FORMS: [usize; 3] = [9, 20, 36];

/// Whether a row has a word, and the empty cells that a spreadsheet pads a title with.
fn is_padded_title(row: &Row, longest_label: usize) -> bool {
    let longest = row.cells.iter().map(|cell| cell.text.chars().count()).max().unwrap_or(0);
    let is_word = longest >= SHORTEST_NAME && longest > longest_label;
    let has_empty_cell = row.cells.iter().any(|cell| !cell.text.is_empty() && plain_label(cell.text) == ".");
    is_word && row.spare > 1 && !has_empty_cell
}

/// Refuses rows of which the first is a title, and would otherwise pass for a row.
pub(super) fn check_first_row(rows: &[Row]) -> Result<(), Error> {
    let [first, below @ ..] = rows else { return Ok(()) };
    let heading = words(first);
    let length = heading.chars().count();
    let labels = below.iter().flat_map(|row| &row.cells).map(|cell| cell.text.chars().count());
    let is_lone_word =
        first.cells.len() == 1 && length > SHORTEST_NAME && heading.contains(char::is_alphanumeric);
    let is_above_table = below.iter().filter(|row| row.cells.len() > 1).count() * 2 > below.len();
    let is_padded = is_lone_word || is_padded_title(first, labels.max().unwrap_or(0));
    let is_level = length >= SHORTEST_NAME && Level::named(&heading).is_some();
    if !below.is_empty() && (is_level || is_padded && is_above_table) {
        return Err(refuse!(UnknownToken, "blocks.name-above", name = heading).at(first.place));
    }
    Ok(())
}

/// Whether a line is written as layouts are, in capitals, digits and dots, and has a piece of two cells.
fn is_in_labels(row: &Row) -> bool {
    let is_label =
        |cell: &Cell| cell.text.bytes().all(|byte| !byte.is_ascii_lowercase() || b"ox".contains(&byte));
    let has_pair = row.cells.windows(2).any(|pair| pair[0].text == pair[1].text);
    has_pair && row.cells.iter().all(|cell| cell.text.len() == 1 && is_label(cell))
}

/// `is_below_on_one_line` says that the layout below is a code, so that a line like it would be a second puzzle.
pub(super) fn is_title(row: &Row, below: Option<&Layout>, is_below_on_one_line: bool) -> bool {
    let heading = words(row).to_lowercase();
    let names_role = ["start", "goal", "target", "初始", "目标"].iter().any(|word| heading.contains(word));
    if names_role || Level::named(&heading).is_some() {
        return true;
    }
    let Some(layout) = below else { return false };
    let longest_label = layout.pieces.iter().map(|piece| piece.label().chars().count()).max().unwrap_or(0);
    if is_padded_title(row, longest_label) {
        return true;
    }
    let is_code = |&count: &usize| flat_cells(row, count).is_some_and(|cells| is_in_labels(&Row::of(&cells)));
    if is_below_on_one_line && LINE_FORMS.iter().any(is_code) {
        return false;
    }
    let mut row = row.clone();
    if row.cells.len() == 1 && !layout.has_long_labels() {
        row.split_characters();
    }
    // A line that is mostly the grid's own labels is a row with a slip in it.
    let is_known = |cell: &&Cell| {
        let label = plain_label(cell.text);
        [".", "#", SOLDIER].contains(&label) || layout.pieces.iter().any(|piece| piece.label() == label)
    };
    let is_mostly_known = row.cells.iter().filter(is_known).count() * 2 > row.cells.len();
    let is_row = match row.cells.len().abs_diff(layout.size.width) {
        0 => true,
        1 => is_mostly_known || is_in_labels(&row),
        _ => is_mostly_known,
    };
    !is_row
}
