//! The compact forms that other programs write layouts in.

use super::cells::{Cells, cell_at, locate};
use super::layout::{CLASSIC, Layout, Piece, rectangle};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;

fn classic_cells() -> impl Iterator<Item = u8> {
    (0..CLASSIC.cells()).map(|index| cell_at(index % CLASSIC.width, index / CLASSIC.width))
}

/// The piece with its top left at `corner`, if it lies on the board and on nothing that is covered.
fn cover(covered: &mut Cells, corner: u8, (width, height): (usize, usize)) -> Option<Cells> {
    let (x, y) = locate(corner);
    let fits = x + width <= CLASSIC.width && y + height <= CLASSIC.height;
    let cells = fits.then(|| rectangle(corner, width, height)).filter(|cells| !cells.overlaps(*covered))?;
    *covered = *covered | cells;
    Some(cells)
}

/// Reads a word of hex digits: the 2x2's cell, then two bits for each cell that is not yet covered.
pub(super) fn read_hex(word: &str) -> Option<Result<Layout, Error>> {
    let digits: Vec<u32> = word.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let (&head, rest) = digits.split_first().filter(|_| digits.len() <= 16)?;
    let misfit = |corner: u8| {
        refuse!(
            BadCode,
            "blocks.code-misfit",
            code = word,
            row = locate(corner).1 + 1,
            column = locate(corner).0 + 1
        )
    };
    let decode = || {
        let (mut covered, corner) = (Cells::default(), cell_at(head as usize % 4, head as usize / 4));
        let mut pieces = vec![cover(&mut covered, corner, (2, 2)).ok_or_else(|| misfit(corner))?];
        let mut kinds = rest.iter().flat_map(|digit| [digit >> 2, digit & 3]);
        for corner in classic_cells() {
            if !covered.contains(corner)
                && let Some(kind @ 1..) = kinds.next()
            {
                let extent = [(2, 1), (1, 2), (1, 1)][kind as usize - 1];
                pieces.push(cover(&mut covered, corner, extent).ok_or_else(|| misfit(corner))?);
            }
        }
        if kinds.any(|kind| kind != 0) || digits.len() > 9 {
            return Err(refuse!(BadCode, "blocks.code-too-long", code = word));
        }
        Ok(Layout::lettered(pieces))
    };
    Some(decode())
}

/// Reads a 4x5 matrix of kinds: 0 empty, 1 single, 2 lying, 3 standing, and one 2x2 of 4s.
pub(super) fn read_kinds(size: Size, labels: &[&str]) -> Option<Layout> {
    if size != CLASSIC || labels.iter().filter(|&&label| label == "4").count() != 4 {
        return None;
    }
    let label_at = |cell: u8| labels[locate(cell).1 * CLASSIC.width + locate(cell).0];
    let (mut covered, mut pieces) = (Cells::default(), Vec::new());
    for corner in classic_cells() {
        let extent = match label_at(corner) {
            _ if covered.contains(corner) => continue,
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
    let is_board = word.len() == 36
        && word.contains('A')
        && word.bytes().all(|cell| cell.is_ascii_uppercase() || b"ox.".contains(&cell));
    is_board.then(|| {
        [0, 6, 12, 18, 24, 30].map(|row| word[row..row + 6].replace('o', ".").replace('x', "#")).join("/")
    })
}

/// The car board's goal: `A` at the right edge.
pub(super) fn car_goal(start: &Layout) -> Layout {
    let drive_out = |car: &Piece| Piece {
        cells: car.cells.shifted((start.size.width - 1 - car.cells.bounds().2) as isize),
        ..car.clone()
    };
    Layout {
        pieces: start.pieces.iter().filter(|piece| &*piece.label == "A").map(drive_out).collect(),
        ..start.clone()
    }
}
