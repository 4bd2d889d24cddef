//! The errors that a spreadsheet leaves in a cell. Each begins with `#`, so it could pass for a comment or a wall.

use super::lines::place_at;
use crate::base::error::{Error, error};

const CELL_ERRORS: [&str; 7] = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

/// Refuses a grid in which a cell holds such an error.
pub(crate) fn refuse_cell_errors(text: &str) -> Result<(), Error> {
    // A large maze is mostly `#`, and has none of the other marks. A board on one line is the reverse.
    let has = |byte: &u8| text.as_bytes().contains(byte);
    if !has(&b'#') || !b"/!?".iter().any(has) {
        return Ok(());
    }
    let ends_cell = |rest: &str| rest.is_empty() || rest.starts_with([',', ';', '\t', '\r', '\n', ' ', '"']);
    let found = CELL_ERRORS.iter().flat_map(|&cell| text.match_indices(cell));
    match found.filter(|(offset, cell)| ends_cell(&text[offset + cell.len()..])).min() {
        Some((offset, cell)) => {
            Err(error!(UnknownToken, "input.cell-error", cell = cell).at(place_at(text, offset)))
        }
        None => Ok(()),
    }
}
