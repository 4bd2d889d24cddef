//! A state as a report draws it.

use serde::{Deserialize, Serialize};

use crate::base::text::printable;

/// No cell holds it, since control characters are spelt out.
const BETWEEN_CELLS: char = '\t';

/// A state as a report draws it: one label, or a grid of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    columns: usize,
    /// All in one string, since a trace holds thousands of diagrams.
    cells: String,
    blank: Option<String>,
    is_spaced: bool,
    /// Whether the cells of one label are one piece, to be drawn within one outline.
    #[serde(default)]
    pub(crate) has_pieces: bool,
}

impl Diagram {
    /// One box with this text.
    pub fn label(text: impl ToString) -> Self {
        Self::grid(1, [text])
    }

    /// These cells, in rows of `columns`.
    pub fn grid(columns: usize, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        let cells: Vec<String> = cells.into_iter().map(|cell| printable(&cell.to_string())).collect();
        Self {
            columns,
            cells: cells.join(&BETWEEN_CELLS.to_string()),
            blank: None,
            is_spaced: true,
            has_pieces: false,
        }
    }

    /// Leaves the cells that hold this text empty in a picture. A table still shows it.
    pub fn blank(self, text: &str) -> Self {
        Self { blank: Some(text.to_owned()), ..self }
    }

    pub(crate) fn of_pieces(self) -> Self {
        Self { has_pieces: true, ..self }
    }

    /// The label that stands on a cell that was blank `before`: that of the piece that has just moved.
    pub(crate) fn moved_since(&self, before: &Self) -> Option<&str> {
        let mut cells = self.cells.split(BETWEEN_CELLS).zip(before.cells.split(BETWEEN_CELLS));
        cells.find(|&(now, then)| before.is_blank(then) && !self.is_blank(now)).map(|(now, _)| now)
    }

    /// Whether a row, as text, has spaces between its cells.
    pub(crate) fn spaced(self, is_spaced: bool) -> Self {
        Self { is_spaced, ..self }
    }

    /// There is at least one row, and none is empty.
    pub(crate) fn rows(&self) -> Vec<Vec<&str>> {
        let cells: Vec<&str> = self.cells.split(BETWEEN_CELLS).collect();
        cells.chunks(self.columns.max(1)).map(<[&str]>::to_vec).collect()
    }

    pub(crate) fn is_blank(&self, cell: &str) -> bool {
        self.blank.as_deref() == Some(cell)
    }

    /// Each row as text.
    pub(crate) fn lines(&self) -> Vec<String> {
        self.rows().iter().map(|row| row.join(if self.is_spaced { " " } else { "" })).collect()
    }
}
