//! Finds where a maze ends and its margin begins, and the gaps in its outer wall.

use std::ops::Range;

use super::body::Body;
use super::bounds::{Bounds, Pixel, squared_distance};
use super::distance::{Distances, SIDE};
use super::mask::{Kind, Mask, Widths};
use crate::base::error::Error;
use crate::base::geometry::Size;

/// The radius, in corridors, of a ball that rolls round the maze. A gap may be nearly twice as wide.
const BALL_RADIUS: usize = 2;
/// A patch of floor with at least this area, in squared corridor widths, is part of the maze. A smaller one may be a
/// nook in the outer wall that the ball could not enter.
const MAX_NOOK_AREA: usize = 12;
/// A boundary with more gaps than this is not an outer wall.
const MAX_GAPS: usize = 12;

/// The part of the square around it that a round maze covers: 0.79 for a circle, and 0.65 for a hexagon.
const ROUND_SHARE: Range<f64> = 0.6..0.83;

/// An opening in the outer wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gap {
    /// Halfway between its two sides.
    pub middle: Pixel,
    /// The floor that is nearest to that.
    pub floor: Pixel,
    pub width: usize,
}

pub(super) struct Outline {
    pub bounds: Bounds,
    pub widths: Widths,
    pub is_rectangle: bool,
    /// Whether it has about the proportions of a circle or a hexagon.
    pub is_round: bool,
    /// In reading order.
    pub gaps: Vec<Gap>,
    /// The part of the maze's area that is wall.
    pub wall_share: f64,
}

/// Whether the outermost pixels of `bounds` are wall, but for a few gaps of an ordinary width.
pub(super) fn is_rectangle(mask: &Mask, bounds: Bounds, corridor: usize) -> bool {
    let ring = Vec::from_iter(bounds.ring().map(|pixel| mask.at(pixel)));
    let gaps = || ring.split(|&kind| kind == Kind::Wall).filter(|gap| !gap.is_empty());
    gaps().count() <= MAX_GAPS && gaps().all(|gap| gap.len() <= 2 * BALL_RADIUS * corridor)
}

fn mark_beyond(mask: &mut Mask, bounds: Bounds) {
    for y in 0..mask.size.height {
        let row = mask.row_mut(y);
        if (bounds.top..bounds.bottom).contains(&y) {
            row[..bounds.left].fill(Kind::Outside);
            row[bounds.right..].fill(Kind::Outside);
        } else {
            row.fill(Kind::Outside);
        }
    }
}

/// Marks as outside all that a ball can touch as it rolls round the walls: a morphological closing.
fn close_outline(mask: &mut Mask, bounds: Bounds, corridor: usize) -> Result<(), Error> {
    let radius = (BALL_RADIUS * corridor).min(bounds.shorter_side() / 4).max(1);
    let reach = radius as u16 * SIDE + SIDE - 1;
    // Room for the ball to pass on every side.
    let pad = radius + 2;
    let Size { width, height } = bounds.size();
    let padded = Size::new(width + 2 * pad, height + 2 * pad);
    let is_wall = |(x, y): Pixel| {
        let (x, y) = (x.wrapping_sub(pad), y.wrapping_sub(pad));
        x < width && y < height && mask.at((bounds.left + x, bounds.top + y)) == Kind::Wall
    };
    let from_walls = Distances::new(padded, is_wall)?;
    let mut centres = Mask::new(padded, Kind::Wall)?;
    for pixel in Bounds::whole(padded).pixels().filter(|&pixel| from_walls.at(pixel) > reach) {
        centres.set(pixel, Kind::Floor);
    }
    drop(from_walls);
    centres.fill((0, 0), Kind::Outside);
    let from_centres = Distances::new(padded, |pixel| centres.at(pixel) == Kind::Outside)?;
    for (x, y) in bounds.pixels() {
        if from_centres.at((x - bounds.left + pad, y - bounds.top + pad)) <= reach {
            mask.set((x, y), Kind::Outside);
        }
    }
    Ok(())
}

/// The pixels of the maze that have the margin, or the picture's edge, at one side.
fn rim(mask: &Mask, bounds: Bounds) -> Vec<Pixel> {
    let mut rim = Vec::new();
    for y in bounds.top..bounds.bottom {
        let row = mask.row(y);
        let is_outermost = y == bounds.top || y + 1 == bounds.bottom;
        let [above, below] = if is_outermost { [row; 2] } else { [mask.row(y - 1), mask.row(y + 1)] };
        let is_on_rim = |&x: &usize| {
            let is_outermost = is_outermost || x == bounds.left || x + 1 == bounds.right;
            row[x] != Kind::Outside
                && (is_outermost || [row[x - 1], row[x + 1], above[x], below[x]].contains(&Kind::Outside))
        };
        rim.extend((bounds.left..bounds.right).filter(is_on_rim).map(|x| (x, y)));
    }
    rim
}

/// Gives to the margin the nooks in the outer wall: floor that is open to the outside and leads nowhere.
fn close_nooks(mask: &mut Mask, rim: &[Pixel], corridor: usize) {
    let largest = (MAX_NOOK_AREA * corridor * corridor).min(mask.count(Kind::Floor) / 10);
    for &pixel in rim {
        if mask.at(pixel) == Kind::Floor {
            let is_nook = mask.fill(pixel, Kind::Chosen).area < largest;
            mask.fill(pixel, if is_nook { Kind::Outside } else { Kind::Seen });
        }
    }
    mask.replace(Kind::Seen, Kind::Floor);
}

/// Whether a square of floor with this side has a corner on the pixel.
fn has_floor_beside(mask: &Mask, (x, y): Pixel, side: usize) -> bool {
    let is_floor =
        |(x, y): Pixel| x < mask.size.width && y < mask.size.height && mask.at((x, y)) == Kind::Floor;
    let is_square = |(across, down): (isize, isize)| {
        let steps = (0..side as isize).flat_map(|row| (0..side as isize).map(move |column| (column, row)));
        steps
            .map(|(column, row)| (x.wrapping_add_signed(column * across), y.wrapping_add_signed(row * down)))
            .all(is_floor)
    };
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(is_square)
}

/// The stretches of floor on the rim. `None` if there are too many.
fn gaps(mask: &mut Mask, rim: &[Pixel], corridor: usize) -> Option<Vec<Gap>> {
    let open: Vec<Pixel> = rim.iter().copied().filter(|&pixel| mask.at(pixel) == Kind::Floor).collect();
    open.iter().for_each(|&pixel| mask.set(pixel, Kind::Chosen));
    let mut stretches = Vec::new();
    for &pixel in &open {
        if mask.at(pixel) == Kind::Chosen {
            stretches.push(mask.fill(pixel, Kind::Seen).bounds);
        }
    }
    open.iter().for_each(|&pixel| mask.set(pixel, Kind::Floor));
    // A stretch with no room behind it is only a flaw in the wall's edge.
    let is_roomy = |pixel: Pixel| has_floor_beside(mask, pixel, corridor.div_ceil(4));
    stretches.retain(|stretch| stretch.pixels().any(is_roomy));
    if stretches.len() > MAX_GAPS {
        return None;
    }
    let gap = |stretch: &Bounds| {
        // A sliver along a wall's ragged edge may run on from a gap.
        let roomy =
            stretch.pixels().filter(|&pixel| is_roomy(pixel)).map(Bounds::of_pixel).reduce(Bounds::union)?;
        let has_sliver = 2 * stretch.longer_side() > 3 * roomy.longer_side();
        let middle = if has_sliver { roomy.middle() } else { stretch.middle() };
        let floor = *open.iter().min_by_key(|&&pixel| squared_distance(pixel, middle))?;
        Some(Gap { middle, floor, width: roomy.longer_side() })
    };
    stretches.iter().map(gap).collect()
}

impl Outline {
    /// That of a maze which fills its picture.
    pub fn of_whole(mask: &mut Mask, widths: Widths) -> Self {
        let bounds = Bounds::whole(mask.size);
        let mut ring: Vec<Pixel> = bounds.ring().collect();
        ring.sort_by_key(|&(x, y)| (y, x));
        let gaps = gaps(mask, &ring, widths.corridor).unwrap_or_default();
        let wall_share = mask.count(Kind::Wall) as f64 / mask.size.cells() as f64;
        Self { bounds, widths, is_rectangle: true, is_round: false, gaps, wall_share }
    }

    /// Marks the margin as outside. `None` if no outer wall encloses a maze, and the mask must then be discarded.
    pub fn find(mask: &mut Mask) -> Result<Option<Self>, Error> {
        let Some(Body { bounds, widths, perimeter, erased }) = Body::isolate(mask) else { return Ok(None) };
        // The perimeter of an empty box, inside and outside, is twice that of its bounds. On an open map, the largest
        // obstacle is a small part of all the walls, so most would have been erased.
        let has_inner_walls = 10 * perimeter > 21 * bounds.perimeter();
        if !has_inner_walls || erased > 2 * perimeter {
            return Ok(None);
        }
        mark_beyond(mask, bounds);
        // A few bumps on a thin outer wall put the bounds a pixel outside it, which leaves a whole side open.
        let open_edge = bounds.ring().filter(|&pixel| mask.at(pixel) != Kind::Wall).count();
        let is_rectangle = 4 * open_edge <= bounds.perimeter() && is_rectangle(mask, bounds, widths.corridor);
        if !is_rectangle {
            close_outline(mask, bounds, widths.corridor)?;
        }
        let rim = rim(mask, bounds);
        if !is_rectangle {
            close_nooks(mask, &rim, widths.corridor);
        }
        let open = rim.iter().filter(|&&pixel| mask.at(pixel) == Kind::Floor).count();
        let is_enclosed = 4 * open <= rim.len();
        let Some(gaps) = gaps(mask, &rim, widths.corridor).filter(|_| is_enclosed) else { return Ok(None) };
        let walls = mask.count(Kind::Wall);
        let area = (walls + mask.count(Kind::Floor)) as f64;
        let has_corners_cut = area < ROUND_SHARE.end * bounds.size().cells() as f64;
        let is_round = has_corners_cut && ROUND_SHARE.contains(&(area / bounds.longer_side().pow(2) as f64));
        let wall_share = walls as f64 / area;
        Ok(Some(Self { bounds, widths, is_rectangle, is_round, gaps, wall_share }))
    }
}
