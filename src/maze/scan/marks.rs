//! Finds the red and the green mark.

use std::cmp::Reverse;

use super::bounds::{Bounds, Pixel, squared_distance};
use super::distance::Distances;
use super::mask::{Kind, Mask, Region};
use super::tones::{Hue, Tones};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::{Colour, Raster, difference};
use crate::maze::palette::{GOAL_COLOUR, START_COLOUR};

/// A mark must have this many times the area of the next largest region of its colour. Otherwise it is ambiguous.
const MIN_AREA_RATIO: usize = 4;
/// How far a screenshot or JPEG may shift the colour of our own dots.
const MAX_COLOUR_SHIFT: u8 = 24;

#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub red: Option<Pixel>,
    pub green: Option<Pixel>,
    /// Whether they are the dots that we draw, of which the red one is the start.
    pub are_ours: bool,
    /// Whether anything at all has a mark's colour.
    pub has_colour: bool,
}

/// The pixel where a region is thickest, with ties going to the one nearest its middle. This finds a dot even when a
/// line leads from it.
fn thickest_pixel(mask: &Mask, region: &Region) -> Result<Option<Pixel>, Error> {
    let Bounds { left, top, .. } = region.bounds;
    let Size { width, height } = region.bounds.size();
    let is_beyond = |(x, y): Pixel| {
        let (x, y) = (x.wrapping_sub(1), y.wrapping_sub(1));
        x >= width || y >= height || mask.at((left + x, top + y)) != Kind::Chosen
    };
    let depths = Distances::new(Size::new(width + 2, height + 2), is_beyond)?;
    let middle = region.bounds.middle();
    let rank =
        |&(x, y): &Pixel| (depths.at((x - left + 1, y - top + 1)), Reverse(squared_distance((x, y), middle)));
    Ok(region.bounds.pixels().max_by_key(rank))
}

/// The one mark within `bounds` whose colours pass a test.
fn only_mark(
    raster: &Raster,
    bounds: Bounds,
    is_marked: impl Fn(Colour) -> bool,
) -> Result<Option<Pixel>, Error> {
    let mut mask = Mask::new(raster.size, Kind::Floor)?;
    bounds
        .pixels()
        .filter(|&pixel| is_marked(raster.colour(pixel)))
        .for_each(|pixel| mask.set(pixel, Kind::Wall));
    let mut largest: Option<Region> = None;
    let mut second_area = 0;
    mask.each_region(Kind::Wall, |_, region| {
        let largest_area = largest.map_or(0, |largest| largest.area);
        // A coloured margin or frame goes round the maze.
        if region.bounds == bounds {
            return;
        }
        second_area = second_area.max(region.area.min(largest_area));
        if region.area > largest_area {
            largest = Some(region);
        }
    });
    let Some(mark) = largest.filter(|mark| mark.area >= MIN_AREA_RATIO * second_area) else {
        return Ok(None);
    };
    mask.fill(mark.seed, Kind::Chosen);
    thickest_pixel(&mask, &mark)
}

impl Marks {
    pub fn find(raster: &Raster, tones: &Tones, bounds: Bounds) -> Result<Self, Error> {
        let mut has_hue = [false; 2];
        let mut has_dot = [false; 2];
        for y in (bounds.top..bounds.bottom).filter(|_| raster.channels > 1) {
            for colour in raster.row(y).take(bounds.right).skip(bounds.left) {
                if let Some(hue) = tones.mark(colour) {
                    has_hue[hue as usize] = true;
                    has_dot[hue as usize] |= colour == START_COLOUR || colour == GOAL_COLOUR;
                }
            }
        }
        if has_dot == [true; 2] {
            let red = only_mark(raster, bounds, |colour| colour == START_COLOUR)?;
            let green = only_mark(raster, bounds, |colour| colour == GOAL_COLOUR)?;
            let is_dot = |mark: Option<Pixel>| mark.is_some_and(|mark| is_whole_dot(raster, tones, mark));
            if is_dot(red) && is_dot(green) {
                return Ok(Self { red, green, are_ours: true, has_colour: true });
            }
        }
        let find = |hue: Hue| match has_hue[hue as usize] {
            true => only_mark(raster, bounds, |colour| tones.mark(colour) == Some(hue)),
            false => Ok(None),
        };
        let red = find(Hue::Red)?;
        let green = find(Hue::Green)?;
        let is_like = |mark: Option<Pixel>, ours| {
            mark.is_some_and(|at| difference(raster.colour(at), ours) <= MAX_COLOUR_SHIFT)
        };
        let are_ours = is_like(red, START_COLOUR) && is_like(green, GOAL_COLOUR);
        Ok(Self { red, green, are_ours, has_colour: has_hue.contains(&true) })
    }

    /// The start and the goal, if there is a mark of each colour.
    pub fn pair(&self) -> Option<[Pixel; 2]> {
        let (red, green) = self.red.zip(self.green)?;
        Some(if self.are_ours { [red, green] } else { [green, red] })
    }
}

/// Whether a pixel's neighbours are its own colour, or clearly another. Noise can hit on a dot's colour by
/// chance, but then its neighbours are only near it.
fn is_whole_dot(raster: &Raster, tones: &Tones, (x, y): Pixel) -> bool {
    let own = raster.colour((x, y));
    let around = Bounds::of_pixel((x, y)).grown(1, raster.size);
    let is_noise = |colour: Colour| {
        tones.mark(colour).is_some() && (1..=MAX_COLOUR_SHIFT).contains(&difference(colour, own))
    };
    !around.pixels().any(|pixel| is_noise(raster.colour(pixel)))
}
