//! A maze in any symbols. The legend or a closed border tells the wall, and the commonest of the rest is the floor.

use super::alphabet::NUMBER;
use super::marked::MarkedGrid;
use super::marks::assign_ends;
use super::source::Source;
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::Fit;
use crate::maze::Map;
use crate::maze::grid::WALL;

const DEFAULT_FLOORS: &[u8] = b" .";

fn with_role(source: &Source, role: &str) -> Vec<u8> {
    let sheet = source.sheet;
    sheet.codes().filter(|&code| source.legend.role(&sheet.alphabet.name(code)) == Some(role)).collect()
}

/// The wall of a maze whose legend names none.
fn usual_wall(source: &Source) -> Option<u8> {
    let sheet = source.sheet;
    let is_free = |&code: &u8| {
        source.legend.role(&sheet.alphabet.name(code)).is_none() && !DEFAULT_FLOORS.contains(&code)
    };
    let digit = b'0' + source.options.wall.unwrap_or(1);
    let by_custom =
        [b'#', b'%', digit].into_iter().filter(|&code| sheet.count(code) > 1 && !source.legend.is_empty());
    by_custom.chain(sheet.border()).find(is_free)
}

fn shown(source: &Source, code: u8) -> Message {
    match code {
        b' ' => message!("maze.a-space"),
        _ => message!("maze.a-symbol", symbol = excerpt(&source.sheet.alphabet.name(code))),
    }
}

fn read_roles(source: &Source) -> Result<MarkedGrid, Error> {
    let sheet = source.sheet;
    let mut notes = Vec::new();
    let mut walls = with_role(source, "wall");
    if source.legend.symbol("wall").is_none() {
        walls.push(usual_wall(source).ok_or_else(|| error!(UnknownToken, "maze.no-wall"))?);
        notes.push(message!("maze.wall-symbol").nest("symbol", shown(source, walls[0])));
    }
    let has_role =
        |code: u8| walls.contains(&code) || source.legend.role(&sheet.alphabet.name(code)).is_some();
    let mut floors = with_role(source, "open");
    floors.extend(DEFAULT_FLOORS.iter().filter(|&&code| sheet.count(code) > 0 && !has_role(code)));
    let others = sheet.codes().filter(|&code| !has_role(code) && code != NUMBER);
    if let Some(commonest) = others
        .max_by_key(|&code| sheet.count(code))
        .filter(|&code| floors.is_empty() && sheet.count(code) > 1)
    {
        floors.push(commonest);
        notes.push(message!("maze.floor-symbol").nest("symbol", shown(source, commonest)));
    }
    if !floors.contains(&b' ') && !walls.contains(&b' ') {
        sheet.check_rectangle()?;
    }
    let marks: Vec<u8> =
        sheet.codes().filter(|code| !walls.contains(code) && !floors.contains(code)).collect();
    let ends = assign_ends(sheet, &marks, source.legend)?;
    let is_wall =
        |code: u8| walls.contains(&code) || (code == b' ' && source.legend.role(" ") == Some("wall"));
    let grid = sheet.grid(|code| if is_wall(code) { WALL } else { 1 })?;
    Ok(MarkedGrid::new(Map::of(grid), ends.grid, notes.into_iter().chain(ends.notes)))
}

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    if source.is_named {
        return Fit::Certain(read_roles(source));
    }
    // A `#` inside another border, or a 0 and a 1 together, would leave the wall in doubt.
    let is_plain = |&wall: &u8| (wall == b'#' || !sheet.has(b"#")) && !(sheet.has(b"0") && sheet.has(b"1"));
    if usual_wall(source).filter(is_plain).is_none() {
        return Fit::No;
    }
    match read_roles(source) {
        Ok(marked) => Fit::Certain(Ok(marked)),
        refusal => Fit::Likely(refusal),
    }
}
