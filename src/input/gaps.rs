//! Empty cells that are written as nothing, and show only as gaps in aligned columns.
//!
//! ```text
//!   2 8 3        EE F
//!   1 7 5        AACF
//!     4 6        AACI
//! ```

use std::ops::Range;

use super::rows::{Cell, Row};
use crate::base::error::Place;

fn span(cell: &Cell) -> Range<usize> {
    cell.place.column..cell.place.column + cell.text.chars().count()
}

/// The stretches of the line that cells stand in, where cells that overlap share one.
fn columns(rows: &[Row]) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = rows.iter().flat_map(|row| &row.cells).map(span).collect();
    spans.sort_unstable_by_key(|span| span.start);
    let mut columns: Vec<Range<usize>> = Vec::new();
    for span in spans {
        match columns.last_mut() {
            Some(last) if span.start < last.end => last.end = last.end.max(span.end),
            _ => columns.push(span),
        }
    }
    columns
}

/// The rows with an empty cell in each gap. `None` unless they line up, some have a gap, and half or more are full.
pub(crate) fn with_gaps_filled<'a>(rows: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let has_own_lines = rows.windows(2).all(|pair| pair[0].place.line < pair[1].place.line);
    if rows.len() < 2 || !has_own_lines || !rows.iter().all(|row| row.has_only_spaces) {
        return None;
    }
    let mut rows = rows.to_vec();
    let is_run_together = rows.iter().filter(|row| row.cells.len() == 1).count() * 2 > rows.len();
    if is_run_together {
        rows.iter_mut().for_each(Row::split_characters);
    }
    let columns = columns(&rows);
    let full = rows.iter().filter(|row| row.cells.len() == columns.len()).count();
    if full == rows.len() || full * 2 < rows.len() {
        return None;
    }
    for row in &mut rows {
        let mut written = std::mem::take(&mut row.cells).into_iter().peekable();
        for column in &columns {
            let gap = Cell { text: "", place: Place { column: column.start, ..row.place } };
            row.cells.push(written.next_if(|cell| column.contains(&cell.place.column)).unwrap_or(gap));
        }
        // One is left over when two cells stand in one column.
        if written.next().is_some() {
            return None;
        }
    }
    Some(rows)
}
