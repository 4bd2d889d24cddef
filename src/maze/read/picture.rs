//! A picture of a maze. Its cells are its pixels, or the rooms and walls of its lattice.

use std::sync::Arc;

use super::marked::{MarkedGrid, Point};
use super::options::read_point;
use crate::base::error::{Error, ErrorCode, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::camera::FileKind;
use crate::maze::grid::Grid;
use crate::maze::scan::{End, Kind, Lattice, Scan, Walls};
use crate::maze::{Map, ReadOptions};

pub(super) fn fits(bytes: &[u8]) -> bool {
    FileKind::of(bytes).is_some()
}

/// The tone that the legend gives to the walls, if there is one.
pub(crate) fn named_walls(options: &ReadOptions) -> Result<Option<Walls>, Error> {
    match options.legend.as_deref().map(str::trim) {
        None => Ok(None),
        Some("wall=dark") => Ok(Some(Walls::Dark)),
        Some("wall=light") => Ok(Some(Walls::Light)),
        Some(other) => Err(error!(BadOption, "picture.bad-legend", text = excerpt(other))),
    }
}

/// The map of a scanned file: the cells of `lattice`, or else its pixels.
pub(crate) fn scanned_map(scan: &Scan, bytes: &[u8], lattice: Option<Lattice>) -> Result<Map, Error> {
    let mask = scan.mask();
    let grid = match lattice {
        Some(lattice) => Grid::build(lattice.size(), |y, row| {
            for (x, cost) in row.iter_mut().enumerate() {
                *cost = u8::from(lattice.is_open(mask, (x, y))?);
            }
            Ok(())
        }),
        None => Grid::build(mask.size, |y, row| {
            for (cost, &kind) in row.iter_mut().zip(mask.row(y)) {
                *cost = u8::from(kind == Kind::Floor);
            }
            Ok(())
        }),
    }?;
    Ok(Map { original: scan.original(bytes, lattice).map(Arc::new), ..Map::of(grid) })
}

/// Refuses an end that is given in the margin, and names the gap that was probably meant.
fn check_inside(scan: &Scan, (x, y): Point) -> Result<(), Error> {
    let gaps = scan.ends.gaps.iter().map(|gap| gap.cell);
    match gaps.min_by_key(|gap| gap.0.abs_diff(x).saturating_add(gap.1.abs_diff(y))) {
        Some((gap_x, gap_y)) if scan.is_in_margin((x, y)) => {
            Err(error!(OutsideMap, "picture.in-margin", x = x, y = y, gap = format!("{gap_x},{gap_y}")))
        }
        _ => Ok(()),
    }
}

/// Says what was found in place of the ends, and how to give them.
fn missing_end(scan: &Scan, gaps: &[Point], map: &Map, is_start: bool) -> Error {
    let places = Vec::from_iter(gaps.iter().map(|(x, y)| format!("{x},{y}")));
    let found = match gaps.len() {
        0 => message!("picture.no-gaps"),
        count => message!("picture.gaps", count = count, places = places.join("  ")),
    };
    let (code, key) = if is_start {
        (ErrorCode::NoStart, "picture.no-start")
    } else {
        (ErrorCode::NoGoal, "picture.no-goal")
    };
    let cells = if map.size() == scan.mask().size { "picture.in-pixels" } else { "picture.in-cells" };
    Error::new(code, message!(key).nest("found", found).nest("cells", message!(cells, size = map.size())))
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let wants_rooms = options.rooms == Some(true);
    let named = [&options.from, &options.to].map(|text| text.as_deref().map(read_point).transpose());
    let given = [named[0].clone()?, named[1].clone()?];
    let given_pixels = Vec::from_iter(given.into_iter().flatten().filter(|_| !wants_rooms));
    let walls = named_walls(options)?;
    let scan = Scan::new(bytes, walls, &given_pixels)?;
    given_pixels.iter().try_for_each(|&pixel| check_inside(&scan, pixel))?;

    let advise = |cause: Error| cause.within(message!("picture.without-rooms"));
    let lattice = wants_rooms.then(|| scan.lattice()).transpose().map_err(advise)?;
    let map = scanned_map(&scan, bytes, lattice)
        .map_err(|cause| if wants_rooms { advise(cause) } else { cause })?;
    let cell_of = |end: End| match lattice {
        Some(lattice) => lattice.cell_of(end, |cell| map.cost(cell).is_some()),
        None => Some(end.cell),
    };
    let mut found = scan.ends.found.map(|end| end.and_then(cell_of));
    let mut notes: Vec<Message> = scan.notes.clone();
    if walls.is_none() && scan.walls() == Walls::Light {
        notes.push(message!("picture.say-dark"));
    }
    notes.extend(
        lattice.map(|lattice| message!("picture.rooms", rooms = lattice.rooms(), size = lattice.size())),
    );

    let is_needed = given.map(|end| end.is_none() && options.ends_follow != Some(true));
    // The only gap is whichever end is not given.
    if is_needed == [false, true] && found[1].is_none() && scan.ends.gaps.len() == 1 {
        found[1] = cell_of(scan.ends.gaps[0]).filter(|&gap| Some(gap) != given[0]);
        notes.push(message!("picture.one-gap"));
    } else if is_needed.contains(&true) {
        notes.extend(scan.ends.note.clone());
    }
    if let Some(missing) = (0..2).find(|&end| is_needed[end] && found[end].is_none()) {
        let gaps = Vec::from_iter(scan.ends.gaps.iter().copied().filter_map(cell_of));
        return Err(missing_end(&scan, &gaps, &map, missing == 0));
    }
    Ok(MarkedGrid::new(map, found.map(Vec::from_iter), notes))
}
