//! Checks that the way through a photograph's maze does not depend on a wall that is in doubt.
//!
//! The maze is solved with only its clear walls, which gives the shortest path that any reading could have. If that
//! route is still open with every faint line as a wall, and every crack closed, then all readings agree on it.

use std::collections::VecDeque;

use super::bounds::Pixel;
use super::distance::{Distances, SIDE};
use super::mask::{Kind, Mask};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::filled;

const UNREACHED: u32 = u32::MAX;

/// Why a route cannot be trusted.
pub(super) enum Doubt {
    /// Nothing joins the ends. The pixel is the nearest to the goal that can be reached.
    Blocked(Pixel),
    /// The route crosses a faint line, or squeezes through a crack, at this pixel.
    Wall(Pixel),
}

/// The steps from the nearest of some pixels, by breadth-first search.
struct Flood {
    size: Size,
    steps: Vec<u32>,
}

fn neighbours((x, y): Pixel) -> [Pixel; 4] {
    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
}

impl Flood {
    fn new(size: Size, sources: &[Pixel], most: u32, is_open: &dyn Fn(Pixel) -> bool) -> Result<Self, Error> {
        let mut steps = filled(size.cells(), UNREACHED, size)?;
        sources.iter().for_each(|&(x, y)| steps[y * size.width + x] = 0);
        let mut waiting = VecDeque::from(sources.to_vec());
        while let Some(pixel) = waiting.pop_front() {
            let next = steps[pixel.1 * size.width + pixel.0] + 1;
            for (x, y) in neighbours(pixel) {
                let is_new = x < size.width && y < size.height && steps[y * size.width + x] == UNREACHED;
                if is_new && next <= most && is_open((x, y)) {
                    steps[y * size.width + x] = next;
                    waiting.push_back((x, y));
                }
            }
        }
        Ok(Self { size, steps })
    }

    fn at(&self, (x, y): Pixel) -> u32 {
        if x < self.size.width && y < self.size.height {
            self.steps[y * self.size.width + x]
        } else {
            UNREACHED
        }
    }

    fn reached(&self) -> impl Iterator<Item = Pixel> {
        (0..self.steps.len())
            .filter(|&index| self.steps[index] != UNREACHED)
            .map(|index| self.size.locate(index))
    }

    /// A shortest path from a pixel that was reached back to a source.
    fn path_from(&self, mut pixel: Pixel) -> Vec<Pixel> {
        let mut path = vec![pixel];
        while let Some(next) = neighbours(pixel).into_iter().find(|&next| self.at(next) < self.at(pixel)) {
            path.push(next);
            pixel = next;
        }
        path
    }
}

/// The doubt about the route between two pixels of `mask`'s floor, if there is one. `faint` has as walls all that
/// might be.
pub(super) fn find(
    mask: &Mask,
    faint: &Mask,
    corridor: usize,
    [start, goal]: [Pixel; 2],
) -> Result<Option<Doubt>, Error> {
    let size = mask.size;
    let is_floor = |pixel: Pixel| mask.at(pixel) == Kind::Floor;
    let from_start = Flood::new(size, &[start], UNREACHED, &is_floor)?;
    if from_start.at(goal) == UNREACHED {
        let nearest = from_start.reached().min_by_key(|&(x, y)| x.abs_diff(goal.0) + y.abs_diff(goal.1));
        return Ok(nearest.map(Doubt::Blocked));
    }
    let path = from_start.path_from(goal);
    drop(from_start);

    // The path hugs its walls, so the check may use the whole width of the corridors that it runs through.
    let route = Flood::new(size, &path, corridor as u32 + 2, &is_floor)?;
    let clearances = Distances::new(size, |pixel| faint.at(pixel) == Kind::Wall)?;
    let least = (corridor * usize::from(SIDE) / 7) as u16;
    let is_clear = |pixel: Pixel| route.at(pixel) != UNREACHED && clearances.at(pixel) > least;
    // An end may be right beside a wall.
    let nearest_clear = |end: Pixel| -> Result<Option<Pixel>, Error> {
        let near = Flood::new(size, &[end], corridor as u32, &is_floor)?;
        Ok(near.reached().filter(|&pixel| is_clear(pixel)).min_by_key(|&pixel| near.at(pixel)))
    };
    let Some(first) = nearest_clear(start)? else { return Ok(Some(Doubt::Wall(start))) };
    let Some(last) = nearest_clear(goal)? else { return Ok(Some(Doubt::Wall(goal))) };
    let clear = Flood::new(size, &[first], UNREACHED, &is_clear)?;
    if clear.at(last) != UNREACHED {
        return Ok(None);
    }
    // The path runs back from the goal, so its first pixel near the clear part is where that ends.
    let near_clear = Flood::new(size, &Vec::from_iter(clear.reached()), corridor as u32 / 2, &is_floor)?;
    let place = path.into_iter().find(|&pixel| near_clear.at(pixel) != UNREACHED);
    Ok(Some(Doubt::Wall(place.unwrap_or(start))))
}
