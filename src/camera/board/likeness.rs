//! Uses the cells that look exactly alike, which a network that sees only its neighbourhood cannot compare.

use super::area::Area;
use super::pyramid::Pyramid;
use crate::base::geometry::Size;

/// The part of a cell that is left out at each side, where a border or a neighbour may show.
const INSET: f64 = 0.22;
const SAMPLES: Size = Size::new(5, 5);
/// Two cells look alike if their samples differ by less than this on average, out of 255.
const MAX_DIFFERENCE: f32 = 3.0;
/// Log odds beyond this are a clear verdict.
const CLEAR_ODDS: f32 = 4.0;
/// The log odds against a cell's being empty when more cells look like it than a board has empty.
const CROWD_ODDS: f32 = 4.0;

fn middle_of(pyramid: &Pyramid, area: &Area, cell: usize) -> Vec<f32> {
    let (x, y) = area.size.locate(cell);
    let window = [x as f64 + INSET, y as f64 + INSET, 1.0 - 2.0 * INSET, 1.0 - 2.0 * INSET];
    pyramid.cut(&area.plane(), window, SAMPLES).values
}

fn are_alike(first: &[f32], second: &[f32]) -> bool {
    let total: f32 = first.iter().zip(second).map(|(own, other)| (own - other).abs()).sum();
    total < MAX_DIFFERENCE * first.len() as f32
}

/// Whether the colour runs unchanged from one cell into the one to its right, or the one below.
pub(super) fn is_seamless(pyramid: &Pyramid, area: &Area, cell: usize, is_across: bool) -> bool {
    const LENGTH: f64 = 0.6;
    const BREADTH: f64 = 0.3;
    const STEPS: usize = 30;
    let (x, y) = area.size.locate(cell);
    let (along, beside) = (1.0 - LENGTH / 2.0, 0.5 - BREADTH / 2.0);
    let (window, samples) = match is_across {
        true => ([x as f64 + along, y as f64 + beside, LENGTH, BREADTH], Size::new(STEPS, STEPS / 2)),
        false => ([x as f64 + beside, y as f64 + along, BREADTH, LENGTH], Size::new(STEPS / 2, STEPS)),
    };
    let strip = pyramid.cut(&area.plane(), window, samples);
    let means = strip.means();
    strip.values.iter().zip(means.iter().cycle()).all(|(value, mean)| (value - mean).abs() < MAX_DIFFERENCE)
}

/// The log odds that each cell is empty, once look-alikes have pooled theirs.
pub(super) fn pooled(
    pyramid: &Pyramid,
    area: &Area,
    is_empty: &[f32],
    usual_empty: Option<usize>,
) -> Vec<f32> {
    let middles = Vec::from_iter((0..is_empty.len()).map(|cell| middle_of(pyramid, area, cell)));
    let pool = |(middle, &own): (&Vec<f32>, &f32)| {
        let alike = middles.iter().zip(is_empty).filter(|(other, _)| are_alike(middle, other));
        let group = Vec::from_iter(alike.map(|(_, &odds)| odds));
        let has_empty = group.iter().any(|&odds| odds > CLEAR_ODDS);
        // Where pieces have the colour of the floor, only their outlines tell them from it.
        if has_empty && group.iter().any(|&odds| odds < -CLEAR_ODDS) {
            return own;
        }
        let mean = group.iter().sum::<f32>() / group.len() as f32;
        let is_crowd = !has_empty && usual_empty.is_some_and(|usual| group.len() > usual);
        own.midpoint(mean) - if is_crowd { CROWD_ODDS } else { 0.0 }
    };
    middles.iter().zip(is_empty).map(pool).collect()
}
