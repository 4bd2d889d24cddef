//! Berkeley's Pacman layouts: `%` wall, `P` the start, `.` a dot to eat, and all else open.

use super::marked::MarkedGrid;
use super::source::Source;
use crate::input::Fit;
use crate::maze::Map;

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    let has_pacman = sheet.has(b"P") && sheet.has(b".");
    if !(sheet.has(b"%") && (sheet.rows[0].cells.contains(&b'%') || has_pacman) || source.is_named) {
        return Fit::No;
    }
    let strangers: Vec<u8> = sheet.codes().filter(|code| !code.is_ascii_graphic() && *code != b' ').collect();
    let grid = sheet
        .check_none(&strangers, "maze.unknown-token")
        .and_then(|()| sheet.grid(|code| u8::from(code != b'%')));
    let reading = grid.map(|grid| MarkedGrid::new(Map::of(grid), source.marks([b"P", b"."]), []));
    // Without him it may be any maze whose wall is `%`.
    if has_pacman { Fit::Certain(reading) } else { Fit::Likely(reading) }
}
