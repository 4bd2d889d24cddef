//! Our own text: `#` wall, `.` or a space open, `2` to `9` costs, `~` water, and letters for the ends.

use super::marked::MarkedGrid;
use super::source::{END_LETTERS, Source};
use crate::base::error::Error;
use crate::input::Fit;
use crate::maze::Map;
use crate::maze::grid::{WALL, WATER_SYMBOL};

const SYMBOLS: &[u8] = b"#. 23456789~";

fn read_symbols(source: &Source) -> Result<MarkedGrid, Error> {
    let sheet = source.sheet;
    let strangers = source.strangers(SYMBOLS);
    let (digits, others): (Vec<u8>, Vec<u8>) = strangers.iter().partition(|code| code.is_ascii_digit());
    sheet.check_none(&others, "maze.unknown-token")?;
    sheet.check_none(&digits, "maze.mixed")?;
    // Where spaces are the floor, an editor may have trimmed them from the ends of rows.
    if sheet.has(b".") {
        sheet.check_rectangle()?;
    }
    let cost_of = |code: u8| match code {
        b'#' => WALL,
        b'2'..=b'9' => code - b'0',
        _ => 1,
    };
    let mut grid = sheet.grid(cost_of)?;
    if sheet.has(&[WATER_SYMBOL]) {
        grid = grid.with_land(sheet.grid(|code| if code == WATER_SYMBOL { WALL } else { cost_of(code) })?);
    }
    Ok(MarkedGrid::new(Map::of(grid), source.marks(END_LETTERS), []))
}

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    // A ring of one digit around spaces is a wall, and no terrain.
    let has_other_wall =
        !sheet.has(b"#.") && sheet.has(b" ") && sheet.border().is_some_and(|code| code != b' ');
    let is_water_a_wall =
        sheet.has(&[WATER_SYMBOL]) && !sheet.has(b"#") && sheet.border() == Some(WATER_SYMBOL);
    let is_costs = sheet.codes().all(|code| code.is_ascii_digit());
    if (has_other_wall || is_water_a_wall || is_costs) && !source.is_named {
        return Fit::No;
    }
    match read_symbols(source) {
        Ok(marked) => Fit::Certain(Ok(marked)),
        refusal => Fit::Likely(refusal),
    }
}
