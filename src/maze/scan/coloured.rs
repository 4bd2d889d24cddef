//! Tells walls that are drawn in colour from marks and from a drawn path.
//!
//! A coloured wall is as thin as the others, and stands a corridor away from the next one. A path runs down the middle
//! of a corridor, so it is half as far from the walls.

use super::bounds::Pixel;
use super::mask::{Kind, MAX_CELL_PIXELS, Mask, sampling_step, typical_run_length};
use super::tones::{PAINTS, Tones, Walls};
use crate::camera::Raster;

/// Something other than floor that a sample line crosses.
struct Stroke {
    /// The paint that most of it has, or `None` for a plain wall.
    paint: Option<usize>,
    width: usize,
    /// The floor between it and the stroke before, and the one after. It is `usize::MAX` if there is none.
    spaces: [usize; 2],
    /// The pixels from its sample line to the next.
    step: usize,
    follows_plain_wall: bool,
}

fn add_strokes(strokes: &mut Vec<Stroke>, line: &[(Kind, Option<usize>)], step: usize) {
    let is_floor = |pixel: &(Kind, Option<usize>)| *pixel == (Kind::Floor, None);
    let first = strokes.len();
    let mut space = 0;
    for run in line.chunk_by(|one, other| is_floor(one) == is_floor(other)) {
        if is_floor(&run[0]) {
            space = run.len();
            continue;
        }
        let covers =
            |&paint: &usize| 2 * run.iter().filter(|pixel| pixel.1 == Some(paint)).count() >= run.len();
        let paint = (0..PAINTS).find(covers);
        let mut stroke =
            Stroke { paint, width: run.len(), spaces: [usize::MAX; 2], step, follows_plain_wall: false };
        if let Some(before) = strokes[first..].last_mut() {
            before.spaces[1] = space;
            stroke.spaces[0] = space;
            stroke.follows_plain_wall = before.paint.is_none();
        }
        strokes.push(stroke);
    }
}

/// For each paint that `mask` has as floor, whether it draws walls.
pub(super) fn wall_paints(raster: &Raster, tones: &Tones, walls: Walls, mask: &Mask) -> [bool; PAINTS] {
    let size = raster.size;
    let sample = |pixel: Pixel| match mask.at(pixel) {
        Kind::Floor => (Kind::Floor, tones.paint(raster.colour(pixel), walls)),
        kind => (kind, None),
    };
    let mut strokes = Vec::new();
    for (lines, length, is_row) in [(size.height, size.width, true), (size.width, size.height, false)] {
        let step = sampling_step(lines);
        for line in (0..lines).step_by(step) {
            let pixels = (0..length).map(|along| sample(if is_row { (along, line) } else { (line, along) }));
            add_strokes(&mut strokes, &Vec::from_iter(pixels), step);
        }
    }
    let plain = || strokes.iter().filter(|stroke| stroke.paint.is_none() && stroke.follows_plain_wall);
    let corridor = typical_run_length(plain().map(|stroke| stroke.spaces[0]).collect()).unwrap_or(0);
    let wall = typical_run_length(plain().map(|stroke| stroke.width).collect()).unwrap_or(0);
    // The lengths of line that lie as walls do, and as a path does.
    let mut lengths = [[0; 2]; PAINTS];
    for stroke in strokes.iter().filter(|stroke| stroke.width <= 2 * wall + 2) {
        let space = stroke.spaces[0].min(stroke.spaces[1]);
        if let Some(paint) = stroke.paint.filter(|_| space <= 4 * corridor / 3) {
            lengths[paint][usize::from(10 * space < 7 * corridor)] += stroke.step;
        }
    }
    let least = (2 * corridor / 3).max(4 * wall);
    lengths.map(|[as_wall, as_path]| corridor > MAX_CELL_PIXELS && as_wall >= least && as_wall > as_path)
}
