//! Finds the grid in a text, past titles and size lines.

use super::rows::read_rows;
use super::{Line, Row};
use crate::base::error::{Error, ErrorCode, refuse};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;

/// The most lines that may stand above a grid.
const MOST_TITLE_LINES: usize = 12;

/// What a family makes of rows.
pub(crate) trait Dialect {
    type Grid;

    fn read(&self, rows: Vec<Row>) -> Result<Self::Grid, Error>;

    fn size(grid: &Self::Grid) -> Size;

    /// Whether a line cannot be a row. `grid` is what the lines below it make, if they make one.
    fn is_title(&self, row: &Row, grid: Option<&Self::Grid>) -> bool;
}

/// A grid with what was assumed to get it.
pub(crate) struct Found<G> {
    pub grid: G,
    pub notes: Vec<Message>,
}

fn skipped(title: Line) -> Message {
    message!("note.title", title = excerpt(title.text.trim_matches([' ', '\t', ',', ';', '"', '{'])))
}

/// The size that a first line of one or two numbers claims.
fn claimed_size(row: &Row) -> Option<(usize, usize)> {
    match row.cells[..] {
        [side] => side.text.parse().ok().map(|side| (side, side)),
        [first, second] => first.text.parse().ok().zip(second.text.parse().ok()),
        _ => None,
    }
}

/// Reads the one grid that `lines` hold.
pub(crate) fn read_grid<D: Dialect>(lines: &[Line], dialect: &D) -> Result<Found<D::Grid>, Error> {
    let (mut notes, mut body) = (Vec::new(), Vec::with_capacity(lines.len()));
    for &line in lines.iter().filter(|line| !line.is_rule()) {
        let labelled = line.split_label();
        notes.extend(labelled.map(|(label, _)| skipped(label)));
        let rest = labelled.map_or(line, |(_, rest)| rest);
        let is_spacing = rest.is_vacant()
            && (body.is_empty() || labelled.is_some() || rest.text.trim_matches(' ').is_empty());
        if !is_spacing {
            body.push(rest);
        }
    }
    let read = |lines: &[Line]| match read_rows(lines) {
        rows if rows.is_empty() => Err(refuse!(EmptyInput, "input.empty")),
        rows => dialect.read(rows),
    };
    let mut failure = match read(&body) {
        Ok(grid) => return Ok(Found { grid, notes }),
        Err(failure) => failure,
    };
    for count in 1..body.len().min(MOST_TITLE_LINES + 1) {
        let (above, below) = (&body[..count], read(&body[count..]));
        let explain = |line: &Line| {
            let rows = read_rows(std::slice::from_ref(line));
            let size = below.as_ref().ok().map(D::size);
            let agrees = |(a, b)| size == Some(Size::new(a, b)) || size == Some(Size::new(b, a));
            match &rows[..] {
                [] => Some(None),
                [row] if claimed_size(row).is_some_and(agrees) => {
                    Some(Some(message!("note.size-line", line = line.place.line)))
                }
                rows if rows.iter().any(|row| dialect.is_title(row, below.as_ref().ok())) => {
                    Some(Some(skipped(*line)))
                }
                _ => None,
            }
        };
        match (above.iter().map(explain).collect::<Option<Vec<_>>>(), below) {
            (Some(assumed), Ok(grid)) => {
                notes.extend(assumed.into_iter().flatten());
                return Ok(Found { grid, notes });
            }
            // Under a plain title, the fault to report is the grid's own.
            (Some(_), Err(below)) if below.code() != ErrorCode::EmptyInput => failure = below,
            _ => {}
        }
    }
    Err(failure)
}
