//! One reading of one area, and how it compares with others.

use super::area::Area;
use super::kind::BoardKind;

pub(super) struct Attempt {
    pub kind: BoardKind,
    pub area: Area,
    pub cells: Vec<u8>,
    pub doubts: Vec<usize>,
    pub is_board: bool,
}

impl Attempt {
    pub fn is_sure(&self) -> bool {
        self.is_board && self.doubts.is_empty()
    }

    /// The one that looks more like a board, and has the smaller share of its cells in doubt. A tie keeps this one.
    pub fn or_better(self, other: Self) -> Self {
        let rank = |own: &Self, rival: &Self| (!own.is_board, own.doubts.len() * rival.cells.len());
        if rank(&other, &self) < rank(&self, &other) { other } else { self }
    }
}

/// The first attempt that is sure, or else the best.
pub(super) fn best_of(attempts: impl Iterator<Item = Attempt>) -> Option<Attempt> {
    let mut best: Option<Attempt> = None;
    for attempt in attempts {
        if attempt.is_sure() {
            return Some(attempt);
        }
        best = Some(match best {
            Some(best) => best.or_better(attempt),
            None => attempt,
        });
    }
    best
}
