//! Notices a pen line or a figure that bars the shortest route through a maze's rooms.
//!
//! Pixel by pixel, such a mark is a wall like any other. The lattice knows where walls can stand, so it finds the
//! route without the mark, and the pixels along that route must then be connected.

use super::bounds::{Bounds, Pixel};
use super::ends::End;
use super::lattice::Lattice;
use super::mask::{Kind, Mask};
use crate::base::geometry::Size;

/// A lattice that leaves more than this part of its cells in doubt may not be the maze's.
const MAX_DOUBTFUL_SHARE: f64 = 0.05;

/// The cells of a shortest route through those that are open, from the start.
fn route(size: Size, is_open: &[bool], [start, goal]: [usize; 2]) -> Option<Vec<usize>> {
    let mut next = vec![None; size.cells()];
    next[goal] = Some(goal);
    let mut waiting = std::collections::VecDeque::from([goal]);
    while let Some(cell) = waiting.pop_front() {
        for (_, neighbour) in size.neighbours(cell) {
            if is_open[neighbour] && next[neighbour].is_none() {
                next[neighbour] = Some(cell);
                waiting.push_back(neighbour);
            }
        }
    }
    next[start]?;
    Some(std::iter::successors(Some(start), |&cell| next[cell].filter(|_| cell != goal)).collect())
}

/// A pixel near the mark that bars the route between two ends, if one does.
pub(super) fn find(mask: &Mask, lattice: &Lattice, ends: [End; 2]) -> Option<Pixel> {
    let size = lattice.size();
    let index = |(x, y): Pixel| y * size.width + x;
    let readings = Vec::from_iter(Bounds::whole(size).pixels().map(|cell| lattice.is_open(mask, None, cell)));
    if readings.iter().filter(|reading| reading.is_none()).count() as f64
        > MAX_DOUBTFUL_SHARE * size.cells() as f64
    {
        return None;
    }
    let is_open = Vec::from_iter(readings.iter().map(|reading| reading.unwrap_or(true)));
    let cell_of = |end: End| lattice.cell_of(end, |cell| is_open[index(cell)]).map(index);
    let route = route(size, &is_open, [cell_of(ends[0])?, cell_of(ends[1])?])?;
    let mut steps = vec![None; size.cells()];
    route.iter().enumerate().for_each(|(step, &cell)| steps[cell] = Some(step));

    // A mark may divide the first cell lengthwise, so the flood begins in all of it.
    let step_of =
        |pixel: Pixel| steps[index(lattice.cell_at(pixel))].filter(|_| mask.at(pixel) == Kind::Floor);
    let reach = 2 * lattice.room_width() as usize;
    let around_start =
        Bounds::of_pixel(lattice.pixel_of(size.locate(route[0]), mask.size)).grown(reach, mask.size);
    let mut waiting =
        Vec::from_iter(around_start.pixels().filter(|&pixel| step_of(pixel).is_some_and(|step| step < 2)));
    let mut is_reached = vec![false; mask.size.cells()];
    let mut farthest = 0;
    while let Some((x, y)) = waiting.pop() {
        let own = y * mask.size.width + x;
        if let Some(step) = step_of((x, y)).filter(|_| !is_reached[own]) {
            is_reached[own] = true;
            farthest = farthest.max(step);
            waiting.extend(mask.size.neighbours(own).map(|(_, neighbour)| mask.size.locate(neighbour)));
        }
    }
    // The last cell may be a gap in a thin wall, which holds no whole pixel.
    (farthest + 2 < route.len()).then(|| lattice.pixel_of(size.locate(route[farthest]), mask.size))
}
