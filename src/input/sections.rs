//! Finds the grid in a text, past titles and size lines.

use super::forms::Found;
use super::lines::Line;
use super::rows::{Row, read_rows};
use super::title::{MAX_TITLE_LINES, claimed_size, skipped_title};
use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};

/// The largest board, with a line for each cell and bracket, has fewer lines than this.
const MAX_GRID_LINES: usize = 10_000;

/// What a family makes of rows.
pub(crate) trait Dialect {
    type Grid;

    fn read(&self, rows: Vec<Row>) -> Result<Found<Self::Grid>, Error>;

    fn size(grid: &Self::Grid) -> Size;

    /// Whether a line holds no data. `grid` is what the lines below it make, if they make one.
    fn is_title(&self, line: Line, grid: Option<&Self::Grid>) -> bool;
}

/// The lines that may hold cells, without their labels, and a note for each label.
fn strip_labels<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<Message>) {
    let mut body = Vec::with_capacity(lines.len());
    let mut notes = Vec::new();
    for &line in lines.iter().filter(|line| !line.is_rule()) {
        let labelled = line.split_label();
        notes.extend(labelled.map(|(label, _)| skipped_title(label)));
        let rest = labelled.map_or(line, |(_, rest)| rest);
        // Once the grid has begun, a line of separators is a row of empty cells.
        let may_be_row = !body.is_empty() && labelled.is_none() && !rest.text.trim_matches(' ').is_empty();
        if may_be_row || !rest.is_vacant() {
            body.push(rest);
        }
    }
    (body, notes)
}

/// The rows of a program's array, such as `int maze[2][2] = {{0, 1}, {0, 0}};`.
pub(crate) fn array_rows<'a>(lines: &[Line<'a>]) -> Vec<Row<'a>> {
    read_rows(&strip_labels(lines).0)
}

fn read_body<D: Dialect>(lines: &[Line], dialect: &D) -> Result<Found<D::Grid>, Error> {
    let rows = read_rows(lines);
    if rows.is_empty() {
        return Err(error!(EmptyInput, "input.empty"));
    }
    dialect.read(rows)
}

/// A note for each title and size line `above` a grid; `None` if one of the lines may be a row.
fn explain_titles<D: Dialect>(above: &[Line], grid: Option<&D::Grid>, dialect: &D) -> Option<Vec<Message>> {
    let size = grid.map(D::size);
    let agrees = |[first, second]: [usize; 2]| {
        size == Some(Size::new(first, second)) || size == Some(Size::new(second, first))
    };
    let mut notes = Vec::new();
    for &line in above {
        match claimed_size(line.text) {
            _ if read_rows(&[line]).is_empty() => {}
            Some(size) if agrees(size) => notes.push(message!("note.size-line", line = line.place.line)),
            None if dialect.is_title(line, grid) => notes.push(skipped_title(line)),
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
    if body.iter().filter(|line| !line.is_vacant()).nth(MAX_GRID_LINES).is_some() {
        return Err(failure);
    }
    for title_lines in 1..body.len().min(MAX_TITLE_LINES + 1) {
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
