//! Laying pieces on the traditional board, for the forms that give only their kinds.

use super::table::Table;
use crate::blocks::cells::{Cells, cell_at, locate};
use crate::blocks::layout::{CLASSIC, rectangle};

pub(super) fn classic_cells() -> impl Iterator<Item = u8> {
    (0..CLASSIC.cells()).map(|index| cell_at(index % CLASSIC.width, index / CLASSIC.width))
}

/// The piece with its top left at `corner`, if it lies on the board and on nothing that is covered.
pub(super) fn cover(covered: &mut Cells, corner: u8, (width, height): (usize, usize)) -> Option<Cells> {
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

/// A kind of piece: its labels in reading order, and its width.
pub(super) type Kind = (&'static [&'static str], usize);

/// The pieces of a 4x5 table, if they are all of these kinds and fill all but its empty cells.
pub(super) fn pieces_by_kind(table: &Table, kinds: &[Kind]) -> Option<Vec<Cells>> {
    if table.size != CLASSIC {
        return None;
    }
    let label_at = |cell: u8| table.labels[locate(cell).1 * CLASSIC.width + locate(cell).0].as_str();
    let mut covered = Cells::default();
    let mut pieces = Vec::new();
    for corner in classic_cells() {
        if !covered.contains(corner) && label_at(corner) != "." {
            let &(labels, width) = kinds.iter().find(|(labels, _)| labels[0] == label_at(corner))?;
            let is_drawn = |cells: &Cells| cells.iter().map(label_at).eq(labels.iter().copied());
            pieces.push(cover(&mut covered, corner, (width, labels.len() / width)).filter(is_drawn)?);
        }
    }
    Some(pieces)
}
