//! A picture of a maze. Its cells are its pixels, or the rooms and walls of its lattice.

use std::sync::Arc;

use super::marked::{MarkedGrid, Point};
use super::options::read_point;
use crate::base::error::{Error, ErrorCode, error};
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::camera::FileKind;
use crate::maze::grid::Grid;
use crate::maze::scan::{End, Hints, Kind, Lattice, Mask, Original, Scan, Walls};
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

/// The map of a mask's pixels.
pub(crate) fn pixel_map(mask: &Mask, original: Option<Original>) -> Result<Map, Error> {
    let grid = Grid::build(mask.size, |y, row| {
        for (cost, &kind) in row.iter_mut().zip(mask.row(y)) {
            *cost = u8::from(kind == Kind::Floor);
        }
        Ok(())
    })?;
    Ok(Map { original: original.map(Arc::new), ..Map::of(grid) })
}

/// The map of a scanned file's rooms and walls.
pub(crate) fn room_map(scan: &Scan, bytes: &[u8], lattice: &Lattice) -> Result<Map, Error> {
    let grid = Grid::build(lattice.size(), |y, row| {
        for (x, cost) in row.iter_mut().enumerate() {
            *cost = u8::from(scan.is_open(lattice, (x, y))?);
        }
        Ok(())
    })?;
    Ok(Map { original: scan.original(bytes, Some(lattice)).map(Arc::new), ..Map::of(grid) })
}

/// What the map's cells are.
enum Cells {
    Rooms(Lattice),
    /// The pixels of a drawing, which are those of the scan's mask.
    Pixels,
    /// The pixels of a photograph, with the mask laid back on them.
    Projected(Mask),
}

impl Cells {
    fn map(&self, scan: &Scan, bytes: &[u8]) -> Result<Map, Error> {
        match self {
            Self::Rooms(lattice) => room_map(scan, bytes, lattice),
            Self::Pixels => pixel_map(scan.mask(), scan.original(bytes, None)),
            Self::Projected(mask) => {
                let projected = |original| Original { view: None, ends: [None; 2], ..original };
                pixel_map(mask, scan.original(bytes, None).map(projected))
            }
        }
    }

    fn of_end(&self, scan: &Scan, map: &Map, end: End) -> Option<Point> {
        match self {
            Self::Rooms(lattice) => lattice.cell_of(end, |cell| map.cost(cell).is_some()),
            Self::Pixels => Some(end.cell),
            Self::Projected(mask) => mask.nearest_floor(scan.pixel_in_picture(end.cell)),
        }
    }

    fn is_in_margin(&self, scan: &Scan, (x, y): Point) -> bool {
        let mask = match self {
            Self::Rooms(_) => return false,
            Self::Pixels => scan.mask(),
            Self::Projected(mask) => mask,
        };
        x < mask.size.width && y < mask.size.height && mask.at((x, y)) == Kind::Outside
    }
}

/// The refusal of an end that is given in the margin. It names the gap that was probably meant.
fn in_margin((x, y): Point, gaps: &[Point]) -> Option<Error> {
    let (gap_x, gap_y) = gaps.iter().min_by_key(|gap| gap.0.abs_diff(x).saturating_add(gap.1.abs_diff(y)))?;
    Some(error!(OutsideMap, "picture.in-margin", x = x, y = y, gap = format!("{gap_x},{gap_y}")))
}

/// Says what was found in place of the ends, and how to give them.
fn missing_end(scan: &Scan, gaps: &[Point], map: &Map, is_start: bool) -> Error {
    let places = Vec::from_iter(gaps.iter().map(|(x, y)| format!("{x},{y}")));
    let found = match gaps.len() {
        0 if !scan.has_outline() => message!("picture.no-walled-maze"),
        0 => message!("picture.no-gaps"),
        count => message!("picture.gaps", count = count, places = places.join("  ")),
    };
    let (code, key) = if is_start {
        (ErrorCode::NoStart, "picture.no-start")
    } else {
        (ErrorCode::NoGoal, "picture.no-goal")
    };
    let cells = if map.size() == scan.size { "picture.in-pixels" } else { "picture.in-cells" };
    Error::new(code, message!(key).nest("found", found).nest("cells", message!(cells, size = map.size())))
}

/// Refuses a photograph in which the route between two of its pixels is in doubt. `found` are the ends that the scan
/// chose, where it did.
fn check_route(
    scan: &Scan,
    projected: &mut Mask,
    pixels: [Point; 2],
    found: [Option<End>; 2],
) -> Result<(), Error> {
    // An end that is on a wall, or beyond the picture, has a refusal of its own.
    let is_floor = |&pixel: &Point| scan.in_mask(pixel).is_some() && projected.at(pixel) == Kind::Floor;
    let ends = [0, 1].map(|end| found[end].or_else(|| scan.end_near(pixels[end])));
    let ([Some(start), Some(goal)], true) = (ends, pixels.iter().all(is_floor)) else { return Ok(()) };
    scan.check_route([start, goal])?;
    if projected.joins(pixels[0], pixels[1]) {
        Ok(())
    } else {
        Err(error!(Unsupported, "picture.too-coarse"))
    }
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<MarkedGrid, Error> {
    let wants_rooms = options.rooms == Some(true);
    let named = [&options.from, &options.to].map(|text| text.as_deref().map(read_point).transpose());
    let given = [named[0].clone()?, named[1].clone()?];
    let walls = named_walls(options)?;
    let given_pixels = if wants_rooms { [None; 2] } else { given };
    let scan = Scan::new(bytes, Hints { walls, corners: options.corners, ends: given_pixels, wants_rooms })?;

    let advise =
        |cause: Error| if wants_rooms { cause.within(message!("picture.without-rooms")) } else { cause };
    let mut cells = if wants_rooms {
        Cells::Rooms(scan.lattice().map_err(advise)?)
    } else {
        scan.projected_mask()?.map_or(Cells::Pixels, Cells::Projected)
    };
    let map = cells.map(&scan, bytes).map_err(advise)?;
    let cell_of = |end: End| cells.of_end(&scan, &map, end);
    let gaps = || Vec::from_iter(scan.ends.gaps.iter().copied().filter_map(cell_of));
    let mut outside = given.into_iter().flatten().filter(|&pixel| cells.is_in_margin(&scan, pixel));
    if let Some(refusal) = outside.find_map(|pixel| in_margin(pixel, &gaps())) {
        return Err(refusal);
    }

    let mut notes: Vec<Message> = scan.notes.clone();
    if walls.is_none() && scan.walls() == Walls::Light {
        notes.push(message!("picture.say-dark"));
    }
    if let Cells::Rooms(lattice) = &cells {
        notes.push(message!("picture.rooms", rooms = lattice.rooms(), size = lattice.size()));
    }

    let mut ends = scan.ends.found;
    let is_needed = given.map(|end| end.is_none() && options.ends_follow != Some(true));
    // The only gap is whichever end is not given.
    if is_needed == [false, true] && ends[1].and_then(cell_of).is_none() && scan.ends.gaps.len() == 1 {
        ends[1] = Some(scan.ends.gaps[0]).filter(|&gap| cell_of(gap) != given[0]);
        notes.push(message!("picture.one-gap"));
    } else if is_needed.contains(&true) {
        notes.extend(scan.ends.note.clone());
    }
    let found = ends.map(|end| end.and_then(cell_of));
    if let Some(missing) = (0..2).find(|&end| is_needed[end] && found[end].is_none()) {
        return Err(missing_end(&scan, &gaps(), &map, missing == 0));
    }

    let chosen = [0, 1].map(|end| ends[end].filter(|_| is_needed[end]));
    if let Cells::Pixels = cells {
        let on_floor = |end: usize| given[end].filter(|&pixel| map.cost(pixel).is_some()).map(End::at);
        if let [Some(start), Some(goal)] = [0, 1].map(|end| chosen[end].or(on_floor(end))) {
            scan.check_stray_marks([start, goal])?;
        }
    }
    if let Cells::Projected(mask) = &mut cells {
        let [start, goal] = [0, 1].map(|end| if is_needed[end] { found[end] } else { given[end] });
        if let Some((start, goal)) = start.zip(goal) {
            check_route(&scan, mask, [start, goal], chosen)?;
            for text in options.earlier_goals.iter().filter(|_| options.visit.is_some()) {
                check_route(&scan, mask, [start, read_point(text)?], [chosen[0], None])?;
            }
        }
    }
    Ok(MarkedGrid::new(map, found.map(Vec::from_iter), notes))
}
