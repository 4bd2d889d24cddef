//! The hex code: the 2x2's cell, then two bits for each cell that is not yet covered.

use super::classic::{classic_cells, cover};
use super::source::{Source, Written};
use crate::base::error::{Error, error};
use crate::blocks::cells::{Cells, cell_at, locate};
use crate::blocks::layout::{CLASSIC, Layout};
use crate::input::{Fit, Found};

/// A hex code has a digit for the 2x2, and then two bits for each of at most 16 other cells.
const CODE_DIGITS: usize = 9;
/// A hex word up to this long is taken for a code, so that a few digits too many are reported as that.
const MAX_HEX_DIGITS: usize = 16;
/// The width and height of kinds 1, 2 and 3 in a hex code. Kind 0 is an empty cell.
const HEX_EXTENTS: [(usize, usize); 3] = [(2, 1), (1, 2), (1, 1)];

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    let Some(word) = source.lone_line() else { return Fit::No };
    match word.chars().map(|digit| digit.to_digit(16)).collect::<Option<Vec<u32>>>() {
        Some(digits) if (1..=MAX_HEX_DIGITS).contains(&digits.len()) => {
            Fit::Certain(decode_hex(&word, &digits).map(|layout| Found::plain(layout.into())))
        }
        _ => Fit::No,
    }
}

fn decode_hex(word: &str, digits: &[u32]) -> Result<Layout, Error> {
    let misfit = |corner: u8| {
        let (x, y) = locate(corner);
        error!(BadCode, "blocks.code-misfit", code = word, row = y + 1, column = x + 1)
    };
    let mut covered = Cells::default();
    let (x, y) = CLASSIC.locate(digits[0] as usize);
    let square = cell_at(x, y);
    let mut pieces = vec![cover(&mut covered, square, (2, 2)).ok_or_else(|| misfit(square))?];
    let mut kinds = digits[1..].iter().flat_map(|digit| [digit >> 2, digit & 3]);
    for corner in classic_cells() {
        if !covered.contains(corner)
            && let Some(kind @ 1..) = kinds.next()
        {
            let extent = HEX_EXTENTS[kind as usize - 1];
            pieces.push(cover(&mut covered, corner, extent).ok_or_else(|| misfit(corner))?);
        }
    }
    let has_pieces_left = kinds.any(|kind| kind != 0);
    if has_pieces_left || digits.len() > CODE_DIGITS {
        return Err(error!(BadCode, "blocks.code-too-long", code = word));
    }
    Ok(Layout::lettered(pieces))
}
