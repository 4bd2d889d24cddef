//! Makes an upright, evenly lit copy of the maze in a photograph: black walls on white, as if it had been scanned.

use super::bounds::{Bounds, Pixel};
use super::distance::{Distances, SIDE};
use super::filter::{closing, invert, reduced, smooth};
use super::survey::{Candidate, Fit};
use super::tones::{Hue, Walls};
use super::view::{View, map_row};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::tone;
use crate::camera::{Colour, Raster};

/// The pixels from wall to wall that the copy aims at, and the fewest that survive smoothing.
const PITCH: f64 = 26.0;
const MIN_PITCH: f64 = 14.0;
/// The maze has no more pixels than this in the copy, however many walls it has.
const MAX_PIXELS: f64 = 3e6;
/// How far from the maze a mark is kept, in corridors.
const MARK_REACH: f64 = 2.0;
/// Walls are at least this much darker than their paper, out of 255.
const MIN_CONTRAST: u8 = 12;
/// A sample this light is clipped: the camera recorded no detail there.
const CLIPPED: u8 = 252;
/// The tone that glare is given, which is too light for a wall and too dark for floor.
const GLARE: u8 = 170;

pub(super) struct Flattened {
    pub raster: Raster,
    pub view: View,
}

/// Resamples the maze bilinearly. What lies beyond the photograph gets the tone `blank`.
fn straighten(source: &Raster, factor: usize, view: &View, blank: u8) -> Result<Raster, Error> {
    let Raster { size: Size { width, height }, channels, .. } = *source;
    let mut copy = Raster::blank(view.size(), channels)?;
    let mut places = vec![(0.0, 0.0); copy.size.width];
    // In 256ths of a pixel, from the middle of the first one.
    let units = 256.0 / factor as f64;
    for (y, row) in copy.samples.chunks_mut(places.len() * channels).enumerate() {
        map_row(&mut places, (0, y), &|place| {
            let (x, y) = view.in_photograph(place);
            (x * units - 128.0, y * units - 128.0)
        });
        for (pixel, &(x, y)) in row.chunks_mut(channels).zip(&places) {
            let (left, top) = (x as usize >> 8, y as usize >> 8);
            if x.min(y) < -128.0 || left >= width || top >= height {
                pixel.fill(blank);
                continue;
            }
            let (across, down) = (x as u32 & 255, y as u32 & 255);
            let right = if left + 1 < width { channels } else { 0 };
            let below = if top + 1 < height { width * channels } else { 0 };
            for (channel, sample) in pixel.iter_mut().enumerate() {
                let first = (top * width + left) * channels + channel;
                let at = |offset: usize| u32::from(source.samples[first + offset]);
                let upper = at(0) * (256 - across) + at(right) * across;
                let lower = at(below) * (256 - across) + at(below + right) * across;
                *sample = ((upper * (256 - down) + lower * down + (1 << 15)) >> 16) as u8;
            }
        }
    }
    Ok(copy)
}

/// The value that this many hundredths of the values are below.
fn percentile(values: &[u8], hundredths: usize) -> u8 {
    let mut counts = [0; 256];
    values.iter().for_each(|&value| counts[usize::from(value)] += 1);
    let mut below = 0;
    let is_past = |count: &usize| {
        below += count;
        100 * below > hundredths * values.len()
    };
    counts.iter().position(is_past).unwrap_or(0) as u8
}

/// The distances from where a lamp's reflection has burnt the maze out, if it has. Glare is a patch of clipped pixels
/// that is a small part of the maze, or hardly reaches its margin, or is too wide for a corridor. Other clipped pixels
/// are just white paper.
fn glare(copy: &Raster, maze: Bounds, pitch: f64, fit: Fit) -> Result<Option<Distances>, Error> {
    let tones = Vec::from_iter(maze.pixels().map(|pixel| tone(copy.colour(pixel))));
    if !tones.iter().any(|&tone| tone >= CLIPPED) {
        return Ok(None);
    }
    let is_clipped = |pixel: Pixel| maze.holds(pixel) && tone(copy.colour(pixel)) >= CLIPPED;
    let is_white = |hundredths: usize| percentile(&tones, hundredths) >= CLIPPED - 8;
    let rim = maze.grown((0.3 * pitch) as usize + 2, copy.size);
    let white_rim = rim.ring().filter(|&pixel| tone(copy.colour(pixel)) >= CLIPPED - 8).count();
    let is_paper_white = is_white(88) && 5 * white_rim >= rim.perimeter();
    let least_radius = match (is_paper_white, is_white(40) || fit == Fit::Box) {
        (false, _) => 0.15 * pitch,
        (true, false) => pitch,
        (true, true) => return Ok(None),
    };
    let depths = Distances::new(copy.size, |pixel| !is_clipped(pixel))?;
    let cores = Distances::new(copy.size, |pixel| f64::from(depths.at(pixel) / SIDE) > least_radius)?;
    let is_glare =
        |pixel: Pixel| is_clipped(pixel) && f64::from(cores.at(pixel) / SIDE) <= 2.0 * least_radius;
    Distances::new(copy.size, is_glare).map(Some)
}

/// Replaces each sample by how far it is from the paper behind it. Dividing by the paper takes out the light.
fn subtract_paper(copy: &mut Raster, radius: usize, walls: Walls) -> Result<(), Error> {
    if walls == Walls::Light {
        invert(copy);
    }
    let paper = closing(copy, radius)?;
    // A dark ground tells little about the light, so light walls are left to their local contrast.
    let gains: [u32; 256] = std::array::from_fn(|paper| match walls {
        Walls::Dark => (255 << 8) / (paper as u32).max(16),
        Walls::Light => 1 << 8,
    });
    for (sample, &paper) in copy.samples.iter_mut().zip(&paper.samples) {
        *sample = ((u32::from(paper - *sample) * gains[usize::from(paper)]) >> 8) as u8;
    }
    Ok(())
}

/// How much ink a pixel has. The deepest channel counts extra, so that a yellow wall is not lost.
#[inline(always)]
fn strength(depth: Colour) -> u8 {
    tone(depth).midpoint(depth[0].max(depth[1]).max(depth[2]))
}

/// The strengths of the floor and of the walls in each square of the maze. Focus and sheen vary across a page.
struct Levels {
    maze: Bounds,
    side: usize,
    squares: Size,
    levels: Vec<[u8; 2]>,
}

impl Levels {
    /// `None` if nothing stands out from the paper.
    fn measure(depths: &Raster, maze: Bounds, side: usize) -> Option<Self> {
        let squares = Size::new((maze.size().width / side).max(1), (maze.size().height / side).max(1));
        let mut values = Vec::new();
        let (mut floors, mut walls) = (Vec::new(), Vec::new());
        for (column, row) in Bounds::whole(squares).pixels() {
            let (left, top) = (maze.left + column * side, maze.top + row * side);
            let square = Bounds { left, top, right: left + side, bottom: top + side }.grown(0, depths.size);
            values.clear();
            values.extend(square.pixels().map(|pixel| strength(depths.colour(pixel))));
            floors.push(percentile(&values, 20));
            walls.push(percentile(&values, 98));
        }
        let usual = percentile(&walls, 60);
        if usual < percentile(&floors, 50).saturating_add(MIN_CONTRAST) {
            return None;
        }
        // A median over the neighbours, so that a heavy outer wall or a dot does not set the level.
        let mut level = |(x, y): Pixel| {
            let around = Bounds::of_pixel((x, y)).grown(2, squares);
            [(&floors, 0), (&walls, usual / 3)].map(|(own, least)| {
                values.clear();
                values.extend(around.pixels().map(|(x, y)| own[y * squares.width + x]));
                // A square of blank paper beside a round maze says nothing about its walls.
                values.retain(|&value| value >= least);
                if values.is_empty() { usual } else { percentile(&values, 40) }
            })
        };
        let levels = Bounds::whole(squares).pixels().map(&mut level).collect();
        Some(Self { maze, side, squares, levels })
    }

    /// The floor's strength at a pixel, and the gain that makes the walls there black.
    fn at(&self, (x, y): Pixel) -> (f32, f32) {
        let column = (x.saturating_sub(self.maze.left) / self.side).min(self.squares.width - 1);
        let row = (y.saturating_sub(self.maze.top) / self.side).min(self.squares.height - 1);
        let [floor, wall] = self.levels[row * self.squares.width + column];
        (f32::from(floor), 255.0 / f32::from(wall.saturating_sub(floor).max(MIN_CONTRAST)))
    }
}

/// The colour on white paper of a pixel that is red or green, and not just a wall with a colour cast.
#[inline(always)]
fn tint(depth: Colour, gain: f32, walls: Walls) -> Option<Colour> {
    let least = depth[0].min(depth[1]).min(depth[2]);
    let most = depth[0].max(depth[1]).max(depth[2]);
    let chroma = f32::from(most - least);
    if chroma < 0.75 * f32::from(least) || chroma * gain < 32.0 || chroma < 14.0 {
        return None;
    }
    // The gain stops short of clipping, which would change the hue.
    let gain = gain.min(230.0 / f32::from(most));
    let colour = depth.map(|own| {
        let absorbed = if walls == Walls::Dark { own } else { most - own + least };
        255 - (f32::from(absorbed) * gain) as u8
    });
    (Hue::Red.tints(colour) || Hue::Green.tints(colour)).then_some(colour)
}

impl Flattened {
    /// `None` if nothing there stands out from the paper.
    pub fn new(photograph: &Raster, candidate: &Candidate, walls: Walls) -> Result<Option<Self>, Error> {
        let pitch = candidate.corridor + candidate.wall;
        let (width, height) = candidate.shape.extent();
        let with_margin = |side: f64| side + 6.0 * pitch;
        let least_scale = (with_margin(width) * with_margin(height) / MAX_PIXELS).sqrt();
        let factor = (pitch / PITCH).round().max(least_scale.ceil());
        let scale = factor.min(pitch / MIN_PITCH).max(least_scale);
        let radius = (0.6 * pitch).max(1.2 * candidate.wall) / scale;
        let mark_reach = MARK_REACH * candidate.corridor / scale;
        let view = View::new(candidate.shape, scale, (mark_reach + radius).ceil());

        let factor = factor as usize;
        let small = (factor > 1).then(|| reduced(photograph, factor)).transpose()?;
        let blank = if walls == Walls::Dark { CLIPPED - 1 } else { 0 };
        let mut raster = straighten(small.as_ref().unwrap_or(photograph), factor, &view, blank)?;
        smooth(&mut raster);
        let size = raster.size;
        let margin = view.margin as usize;
        let maze =
            Bounds { left: margin, top: margin, right: size.width - margin, bottom: size.height - margin };
        let glare =
            if walls == Walls::Dark { glare(&raster, maze, pitch / scale, candidate.fit)? } else { None };
        subtract_paper(&mut raster, radius as usize + 1, walls)?;
        let Some(levels) = Levels::measure(&raster, maze, (1.3 * pitch / scale) as usize + 1) else {
            return Ok(None);
        };

        // The outer wall may stray a little from its fitted side. What lies further out is a caption or the table.
        let slack = (0.5 * candidate.corridor).min(0.03 * width.max(height));
        let inked = maze.grown((slack / scale) as usize + 2, size);
        let marked = maze.grown(mark_reach as usize, size);
        let glare_reach = (0.6 * pitch / scale) as u16 * SIDE;
        let channels = raster.channels;
        for (index, pixel) in Bounds::whole(size).pixels().enumerate() {
            let depth = raster.colour(pixel);
            let (floor, gain) = levels.at(pixel);
            let colour = match tint(depth, gain, walls) {
                Some(colour) if marked.holds(pixel) => colour,
                _ if inked.holds(pixel) => [255 - ((f32::from(strength(depth)) - floor) * gain) as u8; 3],
                _ => [255; 3],
            };
            // Walls have faded for some way round the patch itself.
            let is_in_glare = glare.as_ref().is_some_and(|glare| glare.at(pixel) <= glare_reach);
            let colour = if is_in_glare && tone(colour) > GLARE { [GLARE; 3] } else { colour };
            for (sample, value) in raster.samples[index * channels..][..channels].iter_mut().zip(colour) {
                *sample = value;
            }
        }
        Ok(Some(Self { raster, view }))
    }
}
