//! Fits four sides to the outer wall of a maze that is seen at an angle.

use super::bounds::{Bounds, Place, length};
use super::mask::{Kind, Mask};
use super::view::{Quadrilateral, UNIT_SQUARE};
use crate::camera::{Corners, Homography};

/// The places along a side at which the outer wall is looked for.
const SAMPLES: usize = 48;
/// How far to either side of a first guess the wall is looked for, as a share of the maze.
const REACH: f64 = 0.2;
/// The share of a side that must be wall. The rest may be gaps, or be hidden by a caption.
const MIN_SUPPORT: f64 = 0.55;
/// A lens or a curled page bows a side by less than this share of the maze. A circle's quarter bows by 0.2.
const MAX_BOW: f64 = 0.06;

/// Twice the area of a triangle, which is positive if it goes clockwise.
fn area(first: Place, second: Place, third: Place) -> f64 {
    (second.0 - first.0) * (third.1 - first.1) - (second.1 - first.1) * (third.0 - first.0)
}

fn best_by(points: &[Place], score: &dyn Fn(Place) -> f64) -> Place {
    points.iter().fold(points[0], |best, &point| if score(point) > score(best) { point } else { best })
}

/// The four of these points that enclose the most, clockwise.
fn largest_quadrilateral(points: &[Place]) -> [Place; 4] {
    let grown_from = |(across, down): Place| {
        let directions = [(across, down), (-down, across), (-across, -down), (down, -across)];
        let mut corners = directions.map(|(across, down)| best_by(points, &|(x, y)| x * across + y * down));
        for corner in (0..12).map(|step| step % 4) {
            let (before, after) = (corners[(corner + 3) % 4], corners[(corner + 1) % 4]);
            corners[corner] = best_by(points, &|point| area(before, point, after));
        }
        corners
    };
    let enclosed = |[a, b, c, d]: [Place; 4]| area(a, b, c) + area(a, c, d);
    let (square, diamond) = (grown_from((-1.0, -1.0)), grown_from((0.0, -1.0)));
    if enclosed(square) >= enclosed(diamond) { square } else { diamond }
}

/// The parabola that most of the offsets lie on, as its values at both ends and its bow. Trying triples of samples
/// ignores gaps and captions, which would pull a least-squares fit aside.
fn fit_parabola(offsets: &[f64; SAMPLES], tolerance: f64) -> Option<[f64; 3]> {
    let along = |sample: usize| (sample as f64 + 0.5) / SAMPLES as f64;
    let third = |which: usize| (which * SAMPLES / 3..(which + 1) * SAMPLES / 3).step_by(2);
    let mut best = (f64::MAX, 0, [0.0; 3]);
    for first in third(0) {
        for middle in third(1) {
            for last in third(2) {
                let slope =
                    |from: usize, to: usize| (offsets[to] - offsets[from]) / (along(to) - along(from));
                let opening = slope(first, middle);
                let curvature = (slope(middle, last) - opening) / (along(last) - along(first));
                let at = |t: f64| {
                    offsets[first] + (t - along(first)) * (opening + (t - along(middle)) * curvature)
                };
                let (mut loss, mut support) = (0.0, 0);
                for (sample, offset) in offsets.iter().enumerate() {
                    let error = (offset - at(along(sample))).abs();
                    loss += error.min(tolerance);
                    support += usize::from(error < tolerance);
                }
                if loss < best.0 && curvature.abs() <= 4.0 * MAX_BOW {
                    best = (loss, support, [at(0.0), at(1.0), -curvature / 4.0]);
                }
            }
        }
    }
    (best.1 as f64 >= MIN_SUPPORT * SAMPLES as f64).then_some(best.2)
}

/// Moves each side of a guess onto the outermost `Chosen` pixels.
fn refine(mask: &Mask, guess: Quadrilateral) -> Option<Quadrilateral> {
    Corners::new(guess.corners).ok()?;
    let homography = Homography::from_unit_square(guess.corners);
    let (width, height) = guess.extent();
    let mut fits = [[0.0; 3]; 4];
    for (side, fit) in fits.iter_mut().enumerate() {
        let is_level = side < 2;
        let (edge, inwards) = if side % 2 == 0 { (0.0, 1.0) } else { (1.0, -1.0) };
        let depth = if is_level { height } else { width };
        let offsets = std::array::from_fn(|sample| {
            let along = (sample as f64 + 0.5) / SAMPLES as f64;
            let is_wall = |offset: &f64| {
                let unit = if is_level { (along, edge + offset) } else { (edge + offset, along) };
                mask.under(homography.apply(unit)) == Kind::Chosen
            };
            // Half a pixel a step, so as not to slip through a thin slanting wall.
            let steps = 0..(4.0 * REACH * depth) as usize;
            steps
                .map(|step| inwards * (step as f64 / (2.0 * depth) - REACH))
                .find(is_wall)
                .unwrap_or(f64::NAN)
        });
        *fit = fit_parabola(&offsets, 1.5 / depth + 0.004)?;
    }
    let corners = UNIT_SQUARE.map(|(u, v)| {
        let (column, row) = (u as usize, v as usize);
        homography.apply((u + fits[2 + column][row], v + fits[row][column]))
    });
    Corners::new(corners).ok()?;
    Some(Quadrilateral { corners, bows: fits.map(|[_, _, bow]| bow) })
}

/// The sides of the `Chosen` pixels within `bounds`, or `None` if they have another shape. The top is the side that
/// runs most nearly along `rightwards`.
pub(super) fn fit(mask: &Mask, bounds: Bounds, rightwards: Place) -> Option<Quadrilateral> {
    let mut points = Vec::new();
    for y in bounds.top..bounds.bottom {
        let is_chosen = |&kind: &Kind| kind == Kind::Chosen;
        let ends = [mask.row(y).iter().position(is_chosen), mask.row(y).iter().rposition(is_chosen)];
        points.extend(ends.into_iter().flatten().map(|x| (x as f64 + 0.5, y as f64 + 0.5)));
    }
    let rough = refine(mask, Quadrilateral::straight(largest_quadrilateral(&points)))?;
    let turned = |by: usize| [0, 1, 2, 3].map(|corner| rough.corners[(corner + by) % 4]);
    let alignment = |[a, b, c, d]: [Place; 4]| {
        let along = (b.0 - a.0 + c.0 - d.0, b.1 - a.1 + c.1 - d.1);
        (along.0 * rightwards.0 + along.1 * rightwards.1) / length((0.0, 0.0), along)
    };
    let upright =
        (0..4).map(turned).max_by(|&first, &second| alignment(first).total_cmp(&alignment(second)))?;
    refine(mask, Quadrilateral::straight(upright))
}
