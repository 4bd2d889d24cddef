//! Berkeley's Pacman layouts: `%` wall, `P` the start, `.` a dot to eat, and all else open.

use super::marked::MarkedGrid;
use super::sheet::{Sheet, Symbols};
use super::source::Source;
use crate::base::error::Error;
use crate::input::Fit;
use crate::maze::Map;

/// Refuses a line with no wall above a layout that is walled in. Any symbol is a floor, so it would pass for a row.
fn check_rows(sheet: &Sheet) -> Result<(), Error> {
    let has_wall = |row: &Symbols| row.cells.contains(&b'%');
    let is_walled_in =
        sheet.rows.last().is_some_and(|row| row.cells.trim_ascii().iter().all(|&cell| cell == b'%'));
    let stray = sheet.rows[0].cells.iter().position(|cell| !b" .P".contains(cell));
    match stray.filter(|_| is_walled_in && !has_wall(&sheet.rows[0])) {
        Some(x) => Err(sheet.refuse((x, 0), "maze.unknown-token")),
        None => Ok(()),
    }
}

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    let has_pacman = sheet.has(b"P") && sheet.has(b".");
    if !(sheet.has(b"%") && (sheet.rows[0].cells.contains(&b'%') || has_pacman) || source.is_named) {
        return Fit::No;
    }
    let strangers: Vec<u8> = sheet.codes().filter(|code| !code.is_ascii_graphic() && *code != b' ').collect();
    let grid = sheet
        .check_none(&strangers, "maze.unknown-token")
        .and_then(|()| check_rows(sheet))
        .and_then(|()| sheet.grid(|code| u8::from(code != b'%')));
    let reading = grid.map(|grid| MarkedGrid::new(Map::of(grid), source.marks([b"P", b"."]), []));
    // Without him it may be any maze whose wall is `%`.
    if has_pacman { Fit::Certain(reading) } else { Fit::Likely(reading) }
}
