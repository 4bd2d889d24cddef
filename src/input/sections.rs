//! Finds the grid in a text, past titles and size lines.

use super::forms::Found;
use super::lines::Line;
use super::rows::{Row, read_rows};
use crate::base::error::{Error, ErrorCode, refuse};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;

/// The most lines that may stand above a grid.
const MOST_TITLE_LINES: usize = 12;
/// The largest board, with a line for each cell and bracket, has fewer lines than this.
const MOST_GRID_LINES: usize = 10_000;

/// What a family makes of rows.
pub(crate) trait Dialect {
    type Grid;

    fn read(&self, rows: Vec<Row>) -> Result<Found<Self::Grid>, Error>;

    fn size(grid: &Self::Grid) -> Size;

    /// Whether a line cannot be a row. `grid` is what the lines below it make, if they make one.
    fn is_title(&self, row: &Row, grid: Option<&Self::Grid>) -> bool;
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

/// The lines that may hold cells, without their labels, and a note for each label.
fn strip_labels<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<Message>) {
    let mut body = Vec::with_capacity(lines.len());
    let mut notes = Vec::new();
    for &line in lines.iter().filter(|line| !line.is_rule()) {
        let labelled = line.split_label();
        notes.extend(labelled.map(|(label, _)| skipped(label)));
        let rest = labelled.map_or(line, |(_, rest)| rest);
        // Once the grid has begun, a line of separators is a row of empty cells.
        let may_be_row = !body.is_empty() && labelled.is_none() && !rest.text.trim_matches(' ').is_empty();
        if may_be_row || !rest.is_vacant() {
            body.push(rest);
        }
    }
    (body, notes)
}

fn read_body<D: Dialect>(lines: &[Line], dialect: &D) -> Result<Found<D::Grid>, Error> {
    let rows = read_rows(lines);
    if rows.is_empty() {
        return Err(refuse!(EmptyInput, "input.empty"));
    }
    dialect.read(rows)
}

/// A note for each title and size line `above` a grid; `None` if one of the lines may be a row.
fn explain_titles<D: Dialect>(above: &[Line], grid: Option<&D::Grid>, dialect: &D) -> Option<Vec<Message>> {
    let size = grid.map(D::size);
    let agrees =
        |(first, second)| size == Some(Size::new(first, second)) || size == Some(Size::new(second, first));
    let mut notes = Vec::new();
    for &line in above {
        match &read_rows(&[line])[..] {
            [] => {}
            [row] if claimed_size(row).is_some_and(agrees) => {
                notes.push(message!("note.size-line", line = line.place.line));
            }
            rows if rows.iter().any(|row| dialect.is_title(row, grid)) => notes.push(skipped(line)),
            _ => return None,
        }
    }
    Some(notes)
}

/// Reads the one grid that `lines` hold.
pub(crate) fn read_grid<D: Dialect>(lines: &[Line], dialect: &D) -> Result<Found<D::Grid>, Error> {
    let (body, notes) = strip_labels(lines);
    let mut failure = match read_body(&body, dialect) {
        Ok(found) => return Ok(Found { grid: found.grid, notes }.noting(found.notes)),
        Err(failure) => failure,
    };
    // No title explains so many lines, and each try would read them all again.
    if body.iter().filter(|line| !line.is_vacant()).nth(MOST_GRID_LINES).is_some() {
        return Err(failure);
    }
    for title_lines in 1..body.len().min(MOST_TITLE_LINES + 1) {
        let (above, below) = body.split_at(title_lines);
        let grid = read_body(below, dialect);
        // Under a line that may be a size, a question about the rest helps more than that line's width.
        if let Err(question) = &grid
            && question.code() == ErrorCode::Ambiguous
        {
            failure = question.clone();
        }
        let Some(assumed) = explain_titles(above, grid.as_ref().ok().map(|found| &found.grid), dialect)
        else {
            continue;
        };
        match grid {
            Ok(found) => return Ok(Found { grid: found.grid, notes }.noting(assumed).noting(found.notes)),
            // Under a plain title, the fault to report is the grid's own.
            Err(error) if error.code() != ErrorCode::EmptyInput => failure = error,
            Err(_) => {}
        }
    }
    Err(failure)
}
