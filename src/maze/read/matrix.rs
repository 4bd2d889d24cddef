//! A matrix of 0 and 1. Its ends may be marked by letters, or by 2 and 3.

use super::alphabet::{NUMBER, number};
use super::marked::MarkedGrid;
use super::marks::assign_ends;
use super::sheet::{Sheet, perimeter};
use super::source::Source;
use crate::base::error::{Error, ErrorCode, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::input::Fit;
use crate::maze::Map;

/// Whether it is rooms joined by doors, if 0 is the wall: a 0 at every post, and none in a room.
fn is_lattice_of_zeros(sheet: &Sheet) -> bool {
    let Size { width, height } = sheet.size;
    let rooms = (width / 2) * (height / 2);
    let every_second = |first: usize| {
        (first..height).step_by(2).flat_map(move |y| (first..width).step_by(2).map(move |x| sheet.at((x, y))))
    };
    let has_doors = sheet.size.cells() - sheet.count(b'0') >= 2 * rooms - 1;
    width % 2 == 1
        && height % 2 == 1
        && rooms > 3
        && has_doors
        && every_second(0).all(|code| code == b'0')
        && every_second(1).all(|code| code != b'0')
}

/// The digit that is a wall. A border of 0 is as often open ground, so alone it does not tell.
fn wall_digit(sheet: &Sheet, has_unusual_marks: bool) -> Result<u8, Error> {
    if sheet.border() != Some(b'0') {
        return Ok(1);
    }
    // A maze of 1s in a margin of 0s makes the same lattice, but has a closed ring inside the margin.
    let ring = perimeter(Size::new(sheet.size.width - 2, sheet.size.height - 2));
    let ring_is_broken = ring.filter(|&(x, y)| sheet.at((x + 1, y + 1)) == b'0').count() > 2;
    // A textbook's small maze of 1s can be such a lattice by chance, but then too few doors join its rooms.
    const MAX_ROOMS_BY_CHANCE: usize = 9;
    let rooms = (sheet.size.width / 2) * (sheet.size.height / 2);
    let gaps = perimeter(sheet.size).filter(|&cell| sheet.at(cell) != b'0').count();
    let may_be_chance =
        rooms <= MAX_ROOMS_BY_CHANCE && sheet.size.cells() - sheet.count(b'0') - gaps < 2 * rooms - 1;
    match (is_lattice_of_zeros(sheet), has_unusual_marks) {
        (true, _) if ring_is_broken && !may_be_chance => Ok(0),
        (false, false) => Ok(1),
        _ => Err(error!(Ambiguous, "maze.which-wall")),
    }
}

fn is_number(sheet: &Sheet, code: u8) -> bool {
    code == NUMBER || number(&sheet.alphabet.name(code)).is_some()
}

fn read_digits(source: &Source) -> Result<MarkedGrid, Error> {
    let sheet = source.sheet;
    let strangers = source.strangers(b"01 ");
    // Courses give other digits many meanings, so only 2 and 3, or two in a closed maze, are taken for ends.
    let stand_once = strangers.iter().all(|&code| sheet.count(code) == 1 && code != b'.');
    let are_ends = stand_once
        && (strangers == b"23"
            || strangers.len() == 2 && sheet.border().is_some()
            || !strangers.iter().any(|&code| is_number(sheet, code)));
    if !are_ends {
        sheet.check_none(&strangers, "maze.mixed")?;
    }
    let marks: Vec<u8> = sheet.codes().filter(|code| !b"01 ".contains(code)).collect();
    let ends = assign_ends(sheet, &marks, source.legend)?;
    source.check_filled()?;
    let wall = source.options.wall.map_or_else(|| wall_digit(sheet, !strangers.is_empty()), Ok)?;
    let grid = sheet.grid(|code| u8::from(code != b'0' + wall))?;
    Ok(MarkedGrid::new(
        Map::of(grid),
        ends.grid,
        [message!("maze.matrix", wall = wall)].into_iter().chain(ends.notes),
    ))
}

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    let has_other_digits = sheet.codes().any(|code| !b"01".contains(&code) && is_number(sheet, code));
    let is_drawn_in_zeros = !source.is_table && sheet.has(b" ") && !(sheet.has(b"0") && sheet.has(b"1"));
    let fits =
        !sheet.has(b"#%") && (sheet.has(b"0") || sheet.has(b"1") && !has_other_digits) && !is_drawn_in_zeros;
    // With both ends given, a 2 and a 3 are not needed as marks, and 0 as the wall speaks of costs.
    let options = source.options;
    let is_costs =
        has_other_digits && options.wall == Some(0) && options.from.is_some() && options.to.is_some();
    if (!fits || is_costs) && !source.is_named {
        return Fit::No;
    }
    match read_digits(source) {
        Err(error) if error.code() != ErrorCode::Ambiguous => Fit::Likely(Err(error)),
        result => Fit::Certain(result),
    }
}
