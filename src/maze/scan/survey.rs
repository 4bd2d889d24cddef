//! Looks for the maze in a small copy of a photograph.

use super::body::{is_bare_frame, largest_pieces};
use super::bounds::{Bounds, Place, middle_of};
use super::distance::{Distances, SIDE};
use super::filter::{closing, reduced, smooth};
use super::mask::{Kind, MAX_CELL_PIXELS, Mask, Region, are_regular};
use super::sides;
use super::tones::Walls;
use super::view::Quadrilateral;
use crate::base::error::Error;
use crate::camera::raster::tone;
use crate::camera::{Corners, Homography, Raster};

/// The copy has at most about this many pixels.
const MAX_PIXELS: f64 = 1.1e6;
/// No wall is thicker than twice this share of the picture's shorter side.
const PAPER_RADIUS: f64 = 0.07;
/// Added to the paper's tone before dividing by it, so that the noise of a dark table does not pass for ink.
const DARK_NOISE: u32 = 32;
/// Ink is at least this much darker than its paper, out of 255.
const MIN_INK: u8 = 10;
/// The largest pieces of ink that are tried as a maze.
const MAX_SEEDS: usize = 8;
/// A piece whose perimeter is this many times less than the largest one's is a letter, or a part of the maze.
const MAX_SEED_RATIO: usize = 12;
/// Each candidate takes a reading to rule out, and a picture with no maze should be refused quickly.
const MAX_CANDIDATES: usize = 3;
/// How far a maze may reach past the corners that a user gave, as a share of its size.
const CORNER_SLACK: f64 = 0.05;

/// Where a candidate's shape comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fit {
    /// It follows the four sides of an outer wall.
    Sides,
    /// It is the user's corners.
    Given,
    /// It is only an upright box, as round a circular maze.
    Box,
}

/// Something that may be a maze. Lengths are in the photograph's pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub shape: Quadrilateral,
    pub fit: Fit,
    pub corridor: f64,
    pub wall: f64,
}

pub(super) struct Survey {
    /// The tones of the copy.
    grey: Raster,
    factor: usize,
    corners: Option<Corners>,
}

/// Otsu's threshold for a histogram.
fn otsu(counts: &[f64; 256]) -> usize {
    let mut total = (0.0, 0.0);
    for (value, count) in counts.iter().enumerate() {
        total = (total.0 + count, total.1 + count * value as f64);
    }
    let mut below = (0.0, 0.0);
    let mut best = (0.0, 0);
    for (value, count) in counts.iter().enumerate() {
        below = (below.0 + count, below.1 + count * value as f64);
        let variance = (total.1 * below.0 - below.1 * total.0).powi(2) / (below.0 * (total.0 - below.0));
        if variance.is_finite() && variance > best.0 {
            best = (variance, value);
        }
    }
    best.1
}

/// A piece's mean thickness.
fn thickness(piece: &Region) -> f64 {
    2.0 * piece.area as f64 / piece.perimeter as f64
}

/// The connected pieces of ink that are `Chosen` as one maze's walls.
#[derive(Clone, Copy)]
struct Gathering {
    main: Region,
    corridor: usize,
    bounds: Bounds,
    perimeter: usize,
}

impl Gathering {
    /// Adds each long piece that faces the others across a corridor: a path from gap to gap cuts a maze's walls in
    /// two. Returns whether there was any.
    fn extend(&mut self, mask: &mut Mask, pieces: &[Region], takes_bare_lines: bool) -> Result<bool, Error> {
        let Self { main, corridor, perimeter: before, .. } = *self;
        let reach = 3 * corridor / 2 + 1;
        let distances = Distances::new(mask.size, |pixel| mask.at(pixel) == Kind::Chosen)?;
        for piece in pieces {
            let is_frame = is_bare_frame(piece) && piece.bounds.contains(main.bounds);
            let is_bare = piece.perimeter < piece.bounds.perimeter() * 21 / 20 + corridor;
            let is_like_wall = piece.bounds.longer_side() >= 3 * corridor
                && thickness(piece) < 3.0 * thickness(&main)
                && (takes_bare_lines || !is_bare);
            let is_near = self.bounds.grown(reach, mask.size).overlaps(piece.bounds);
            if mask.at(piece.seed) != Kind::Seen || is_frame || !is_like_wall || !is_near {
                continue;
            }
            mask.fill(piece.seed, Kind::Wall);
            let is_facing =
                |&pixel: &_| mask.at(pixel) == Kind::Wall && usize::from(distances.at(pixel) / SIDE) <= reach;
            let facing = piece.bounds.pixels().filter(is_facing).count() as f64 / thickness(piece);
            let belongs = facing >= (2 * corridor).max(piece.bounds.longer_side() / 3) as f64;
            mask.fill(piece.seed, if belongs { Kind::Chosen } else { Kind::Seen });
            if belongs {
                self.bounds = self.bounds.union(piece.bounds);
                self.perimeter += piece.perimeter;
            }
        }
        Ok(self.perimeter > before)
    }

    /// Whether it has more wall than an empty box, and room for a few corridors.
    fn is_like_maze(&self) -> bool {
        10 * self.perimeter > 21 * self.bounds.perimeter() && self.bounds.shorter_side() > 2 * self.corridor
    }
}

impl Survey {
    pub fn new(raster: &Raster, corners: Option<Corners>) -> Result<Self, Error> {
        let factor = (raster.size.cells() as f64 / MAX_PIXELS).sqrt().ceil() as usize;
        let small = reduced(raster, factor)?;
        let mut grey = Raster::blank(small.size, 1)?;
        for (sample, pixel) in grey.samples.iter_mut().zip(Bounds::whole(small.size).pixels()) {
            *sample = tone(small.colour(pixel));
        }
        // Shrinking has evened out the noise of a larger picture.
        if factor == 1 {
            smooth(&mut grey);
        }
        Ok(Self { grey, factor, corners })
    }

    /// The corners that were given, in the copy.
    fn given_shape(&self) -> Option<Quadrilateral> {
        self.corners.map(|corners| Quadrilateral::straight(corners.points()).scaled(1.0 / self.factor as f64))
    }

    /// How much darker, or lighter, each pixel is than the paper round it, and Otsu's threshold for that.
    fn ink(&self, walls: Walls) -> Result<(Raster, usize), Error> {
        let size = self.grey.size;
        let mut depths = Raster::blank(size, 1)?;
        for (depth, &sample) in depths.samples.iter_mut().zip(&self.grey.samples) {
            *depth = if walls == Walls::Dark { sample } else { !sample };
        }
        let paper = closing(&depths, (PAPER_RADIUS * size.width.min(size.height) as f64) as usize + 1)?;
        let to_unit = self.given_shape().map(|shape| Homography::from_unit_square(shape.corners).inverse());
        let is_wanted = |(u, v): Place| (u - 0.5).abs().max((v - 0.5).abs()) <= 0.5 + CORNER_SLACK;
        let mut counts = [0.0; 256];
        let pixels = Bounds::whole(size).pixels();
        for ((depth, &paper), pixel) in depths.samples.iter_mut().zip(&paper.samples).zip(pixels) {
            let light = if walls == Walls::Dark { u32::from(paper) + DARK_NOISE } else { 255 };
            let is_inside = to_unit.is_none_or(|to_unit| is_wanted(to_unit.apply(middle_of(pixel))));
            *depth = if is_inside { (u32::from(paper - *depth) * 255 / light) as u8 } else { 0 };
            counts[usize::from(*depth)] += f64::from(u8::from(is_inside));
        }
        Ok((depths, otsu(&counts)))
    }

    /// What may be a maze among the walls of `mask`. The given corners come last, whatever they hold.
    fn candidates_in(&self, mut mask: Mask) -> Result<Vec<Candidate>, Error> {
        const MAX_ROUNDS: usize = 3;
        let pieces = largest_pieces(&mut mask);
        let factor = self.factor as f64;
        let given = self.given_shape();
        let rightwards = given.map_or((1.0, 0.0), |Quadrilateral { corners: [left, right, ..], .. }| {
            (right.0 - left.0, right.1 - left.1)
        });
        let mut candidates = Vec::new();
        let mut as_given = None;
        let longest = pieces.first().map_or(0, |piece| piece.perimeter);
        let seeds = pieces
            .iter()
            .filter(|piece| !is_bare_frame(piece) && MAX_SEED_RATIO * piece.perimeter >= longest);
        for &main in seeds.take(MAX_SEEDS) {
            // It was gathered into an earlier candidate.
            if mask.at(main.seed) != Kind::Seen {
                continue;
            }
            let widths = mask.widths(main.bounds);
            let (corridor, wall) = (widths.corridor as f64 * factor, widths.wall as f64 * factor);
            let candidate =
                |shape: Quadrilateral, fit| Candidate { shape: shape.scaled(factor), fit, corridor, wall };
            as_given = as_given.or(given.map(|shape| candidate(shape, Fit::Given)));
            let [spaces, _] = mask.runs(main.bounds);
            let has_corridors = widths.corridor > MAX_CELL_PIXELS && are_regular(&spaces, widths.corridor);
            if candidates.len() >= 2 * MAX_CANDIDATES || !has_corridors {
                continue;
            }
            let first = candidates.len();
            mask.fill(main.seed, Kind::Chosen);
            let mut walls =
                Gathering { main, corridor: widths.corridor, bounds: main.bounds, perimeter: main.perimeter };
            // A line with no branches may be the outer wall, or only a rule under a heading, so both are tried.
            // The larger goes first, since a maze without one of its outer walls can still look whole.
            for takes_bare_lines in [false, true] {
                let mut rounds = 0;
                while rounds < MAX_ROUNDS && walls.extend(&mut mask, &pieces, takes_bare_lines)? {
                    rounds += 1;
                }
                let is_new = rounds > 0 || !takes_bare_lines;
                if is_new && walls.is_like_maze() {
                    candidates.insert(
                        first,
                        match sides::fit(&mask, walls.bounds, rightwards) {
                            Some(shape) => candidate(shape, Fit::Sides),
                            None => candidate(Quadrilateral::straight(walls.bounds.corners()), Fit::Box),
                        },
                    );
                }
            }
            mask.replace(Kind::Chosen, Kind::Outside);
        }
        candidates.extend(as_given);
        Ok(candidates)
    }

    /// What may be a maze with walls of this tone, the likeliest first. Thin walls are fainter than a heading or the
    /// table's edge, so the threshold is only `share` of Otsu's.
    pub fn candidates(&self, walls: Walls, share: f64) -> Result<Vec<Candidate>, Error> {
        let (depths, otsu) = self.ink(walls)?;
        let threshold = ((share * otsu as f64) as u8).max(MIN_INK);
        let mut mask = Mask::new(depths.size, Kind::Floor)?;
        for (kind, &depth) in mask.kinds.iter_mut().zip(&depths.samples) {
            *kind = if depth > threshold { Kind::Wall } else { Kind::Floor };
        }
        let found = self.candidates_in(mask)?;
        let mut best = Vec::new();
        for (fit, most) in [(Fit::Sides, 2), (Fit::Given, 1), (Fit::Box, 2)] {
            best.extend(found.iter().filter(|candidate| candidate.fit == fit).take(most));
        }
        best.truncate(MAX_CANDIDATES);
        Ok(best)
    }
}
