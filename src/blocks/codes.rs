//! The compact forms that other programs write layouts in.

use super::cells::{Cells, cell_at, locate};
use super::layout::{CLASSIC, Layout, Piece, rectangle};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;

/// A hex code has a digit for the 2x2, and then two bits for each of at most 16 other cells.
const CODE_DIGITS: usize = 9;
/// A hex word up to this long is taken for a code, so that a few digits too many are reported as that.
const MOST_HEX_DIGITS: usize = 16;
/// The width and height of kinds 1, 2 and 3 in a hex code. Kind 0 is an empty cell.
const HEX_EXTENTS: [(usize, usize); 3] = [(2, 1), (1, 2), (1, 1)];
const CAR_BOARD_SIDE: usize = 6;

fn classic_cells() -> impl Iterator<Item = u8> {
    (0..CLASSIC.cells()).map(|index| cell_at(index % CLASSIC.width, index / CLASSIC.width))
}

/// The piece with its top left at `corner`, if it lies on the board and on nothing that is covered.
fn cover(covered: &mut Cells, corner: u8, (width, height): (usize, usize)) -> Option<Cells> {
    let (x, y) = locate(corner);
    let fits = x + width <= CLASSIC.width && y + height <= CLASSIC.height;
    if !fits {
        return None;
    }
    let cells = rectangle(corner, width, height);
    if cells.overlaps(*covered) {
        return None;
    }
    *covered = *covered | cells;
    Some(cells)
}

/// Reads a word of hex digits: the 2x2's cell, then two bits for each cell that is not yet covered.
pub(super) fn read_hex(word: &str) -> Option<Result<Layout, Error>> {
    let digits: Vec<u32> = word.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let is_code = (1..=MOST_HEX_DIGITS).contains(&digits.len());
    is_code.then(|| decode_hex(word, &digits))
}

fn decode_hex(word: &str, digits: &[u32]) -> Result<Layout, Error> {
    let misfit = |corner: u8| {
        let (x, y) = locate(corner);
        refuse!(BadCode, "blocks.code-misfit", code = word, row = y + 1, column = x + 1)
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
        return Err(refuse!(BadCode, "blocks.code-too-long", code = word));
    }
    Ok(Layout::lettered(pieces))
}

/// Reads a 4x5 matrix of kinds: 0 empty, 1 single, 2 lying, 3 standing, and one 2x2 of 4s.
pub(super) fn read_kinds(size: Size, labels: &[&str]) -> Option<Layout> {
    if size != CLASSIC || labels.iter().filter(|&&label| label == "4").count() != 4 {
        return None;
    }
    let label_at = |cell: u8| labels[locate(cell).1 * CLASSIC.width + locate(cell).0];
    let mut covered = Cells::default();
    let mut pieces = Vec::new();
    for corner in classic_cells() {
        if covered.contains(corner) {
            continue;
        }
        let extent = match label_at(corner) {
            "." => continue,
            "1" => (1, 1),
            "2" => (2, 1),
            "3" => (1, 2),
            "4" => (2, 2),
            _ => return None,
        };
        let is_one_kind = |cells: &Cells| cells.iter().all(|cell| label_at(cell) == label_at(corner));
        pieces.push(cover(&mut covered, corner, extent).filter(is_one_kind)?);
    }
    Some(Layout::lettered(pieces))
}

/// The 36-character car board as an ordinary grid.
pub(super) fn car_grid(word: &str) -> Option<String> {
    let is_board = word.len() == CAR_BOARD_SIDE * CAR_BOARD_SIDE
        && word.contains('A')
        && word.bytes().all(|cell| cell.is_ascii_uppercase() || b"ox.".contains(&cell));
    if !is_board {
        return None;
    }
    let cells = word.replace('o', ".").replace('x', "#");
    let rows: Vec<&str> =
        (0..CAR_BOARD_SIDE).map(|y| &cells[y * CAR_BOARD_SIDE..][..CAR_BOARD_SIDE]).collect();
    Some(rows.join("/"))
}

/// The car board's goal: `A` at the right edge.
pub(super) fn car_goal(start: &Layout) -> Layout {
    let drive_out = |car: &Piece| {
        let (_, _, right, _) = car.cells.bounds();
        let distance = start.size.width - 1 - right;
        Piece { cells: car.cells.shifted(distance as isize), ..car.clone() }
    };
    Layout {
        pieces: start.pieces.iter().filter(|piece| &*piece.label == "A").map(drive_out).collect(),
        ..start.clone()
    }
}
