//! Moves a path into the middle of its corridors.
//!
//! A shortest path over pixels hugs every corner. It is treated as an elastic band: the walls push it away, and its
//! own tension keeps it smooth. No point moves out of sight of its neighbours, so it keeps to the same corridors.

use crate::maze::grid::{Grid, WALL};
use crate::maze::scan::{Distances, Pixel, Place, SIDE, length, middle_of};
use crate::search::{JobError, Meter, Progress, Task};

/// The band has a point this often, in corridors.
const SPACING: f64 = 1.0 / 6.0;
/// Walls further than this, in corridors, do not push. It is over a half, since corridors vary.
const REACH: f64 = 0.6;
/// Enough for a point to cross half a corridor and settle.
const ROUNDS: usize = 40;
/// A point is left out of the finished line if that moves it by less than this, in pixels.
const FLATNESS: f64 = 0.25;

pub(super) fn between(from: Place, to: Place, share: f64) -> Place {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}

/// How far a place is from the nearest point of a straight stroke.
pub(super) fn distance_to_stroke(place: Place, from: Place, to: Place) -> f64 {
    let along = (place.0 - from.0) * (to.0 - from.0) + (place.1 - from.1) * (to.1 - from.1);
    let squared = (to.0 - from.0).powi(2) + (to.1 - from.1).powi(2);
    let share = if squared > 0.0 { (along / squared).clamp(0.0, 1.0) } else { 0.0 };
    length(place, between(from, to, share))
}

/// How far each place is from a wall.
struct Clearance(Distances);

impl Clearance {
    /// In pixels, blended from the four around a place.
    fn at(&self, (x, y): Place) -> f64 {
        // Counted from one pixel further out, so that truncating rounds down.
        let (x, y) = (x + 0.5, y + 0.5);
        let (right, below) = (x as usize, y as usize);
        let (across, down) = (x - right as f64, y - below as f64);
        let in_row = |y: usize| {
            let value = |x: usize| f64::from(self.0.at((x, y)));
            value(right.wrapping_sub(1)) * (1.0 - across) + value(right) * across
        };
        (in_row(below.wrapping_sub(1)) * (1.0 - down) + in_row(below) * down) / f64::from(SIDE)
    }

    /// Whether a straight stroke meets no wall.
    fn sees(&self, from: Place, to: Place) -> bool {
        let under = |(x, y): Place| if x < 0.0 || y < 0.0 { 0 } else { self.0.at((x as usize, y as usize)) };
        let length = length(from, to);
        // Most strokes are far shorter than the way to any wall.
        if f64::from(under(from) / SIDE) * 0.9 > length + 1.5 {
            return true;
        }
        let steps = (2.0 * length) as usize + 1;
        (0..=steps).all(|step| under(between(from, to, step as f64 / steps as f64)) > 0)
    }

    /// A place moved a little further from the walls, unless it is `reach` from them already.
    fn pushed(&self, (x, y): Place, spacing: f64, reach: f64) -> Place {
        let own = self.at((x, y));
        // Looking further than the nearest wall could see the corridor behind it.
        let span = spacing.min(own).max(0.5);
        let strength = ((reach - own) / spacing).clamp(0.0, 1.0) / 4.0;
        let across = self.at((x + span, y)) - self.at((x - span, y));
        let down = self.at((x, y + span)) - self.at((x, y - span));
        (x + strength * across, y + strength * down)
    }
}

/// Points about `spacing` apart on the same line, each of which sees the next.
fn respace(line: &[Place], spacing: f64, clearance: &Clearance) -> Vec<Place> {
    let mut spaced = vec![line[0]];
    for (index, &point) in line.iter().enumerate().skip(1) {
        let last = spaced[spaced.len() - 1];
        let can_skip = |&next: &Place| length(last, next) <= 1.2 * spacing && clearance.sees(last, next);
        if line.get(index + 1).is_some_and(can_skip) {
            continue;
        }
        if length(last, point) > 2.0 * spacing {
            spaced.push(between(last, point, 0.5));
        }
        spaced.push(point);
    }
    spaced
}

/// The line without the points that lie on its straight stretches.
pub(super) fn simplify(line: &[Place]) -> Vec<Place> {
    /// Bounds the work on a long straight.
    const MAX_SKIPPED: usize = 32;
    let mut kept = vec![line[0]];
    let mut anchor = 0;
    for next in 2..line.len() {
        let strays = |&point: &Place| distance_to_stroke(point, line[anchor], line[next]) > FLATNESS;
        if next - anchor > MAX_SKIPPED || line[anchor + 1..next].iter().any(strays) {
            anchor = next - 1;
            kept.push(line[anchor]);
        }
    }
    kept.extend(line[1..].last());
    kept
}

/// The line down the middle of the corridors that `path` runs through. It ends on `ends` if they are in sight.
pub(super) fn centre_line(
    grid: &Grid,
    path: &[Pixel],
    ends: [Pixel; 2],
    corridor: f64,
    meter: &Meter,
) -> Result<Vec<Place>, JobError> {
    let mut memory = meter.reservation();
    memory.grow(grid.size.cells() * size_of::<u16>() + 3 * path.len() * size_of::<Place>())?;
    let clearance = Clearance(Distances::new(grid.size, |pixel| grid.cost(grid.id(pixel)) == WALL)?);
    let mut line = Vec::from_iter(path.iter().copied().map(middle_of));
    let [first, last] = ends.map(middle_of);
    if clearance.sees(first, line[0]) {
        line.insert(0, first);
    }
    if clearance.sees(line[line.len() - 1], last) {
        line.push(last);
    }
    let spacing = (SPACING * corridor).max(1.0);
    for _ in 0..ROUNDS {
        meter.poll(Progress::open_ended(Task::Positions, 0))?;
        line = respace(&line, spacing, &clearance);
        for index in 1..line.len().saturating_sub(1) {
            let (before, after) = (line[index - 1], line[index + 1]);
            let taut = between(line[index], between(before, after, 0.5), 0.5);
            let moved = clearance.pushed(taut, spacing, REACH * corridor + 0.5);
            if clearance.sees(moved, before) && clearance.sees(moved, after) {
                line[index] = moved;
            }
        }
    }
    Ok(simplify(&line))
}
