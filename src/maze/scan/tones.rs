//! Tells walls from floor by colour.

use std::ops::Range;

use super::bounds::{Bounds, Pixel};
use super::mask::{Kind, Mask, sampling_step};
use crate::base::error::Error;
use crate::camera::raster::{Colour, Raster, difference, tone};
use crate::maze::palette::terrain_colours;

/// Colours this close are one colour under JPEG's noise.
const SAME_COLOUR: u8 = 28;
/// Two tones that differ by less are not a wall and a floor.
const MIN_CONTRAST: u8 = 20;
/// A picture with no more tones than this has no smoothed edges.
const MAX_FLAT_TONES: usize = 4;
/// In a black-and-white picture with no smoothed edges, what is darker than this is wall.
const MID_GREY: u8 = 128;
/// Each side of the picture is divided into this many tiles. The histogram weights each tile by the detail in it.
const TILES: usize = 12;

/// The paints that a wall may have besides its own tone: red, green, and any other strong colour.
pub(super) const PAINTS: usize = 3;

/// Which of a picture's two tones its walls have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Walls {
    Dark,
    Light,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hue {
    Red,
    Green,
}

impl Hue {
    /// The hue of a colour that could be a mark's. Dim ones are left out, as JPEG tints the walls beside a mark.
    #[inline(always)]
    pub fn of(colour: Colour) -> Option<Self> {
        let [red, green, blue] = colour.map(i32::from);
        if red >= 110 && red - green.max(blue) >= 60 && 8 * green < 5 * red {
            Some(Self::Red)
        } else if green >= 90 && green - red >= 50 && green - blue >= 25 {
            Some(Self::Green)
        } else {
            None
        }
    }

    /// Whether a colour could be this hue, thinned by smoothing.
    pub fn tints(self, colour: Colour) -> bool {
        let [red, green, blue] = colour.map(i32::from);
        match self {
            // Brown and beige have much more green than blue.
            Self::Red => red - green.max(blue) >= 15.max(2 * (green - blue)),
            Self::Green => green - red.max(blue) >= 12,
        }
    }
}

/// For each tone, the weight of its pixels and the weighted sums of their channels.
#[derive(Clone)]
struct Histogram([[f64; 4]; 256]);

/// The mean colour of some pixels, and their weight.
#[derive(Clone, Copy)]
struct Class {
    colour: Colour,
    weight: f64,
}

impl Histogram {
    fn add(&mut self, colour: Colour, weight: f64) {
        let bin = &mut self.0[usize::from(tone(colour))];
        bin[3] += weight;
        for (sum, sample) in bin.iter_mut().zip(colour) {
            *sum += weight * f64::from(sample);
        }
    }

    fn merge(&mut self, other: &Self) {
        for (own, theirs) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *own += theirs;
        }
    }

    fn class(&self, tones: Range<usize>) -> Class {
        let sum = |part: usize| self.0[tones.clone()].iter().map(|bin| bin[part]).sum::<f64>();
        let weight = sum(3);
        Class { colour: [0, 1, 2].map(|channel| (sum(channel) / weight).round() as u8), weight }
    }

    /// Otsu's method: the dark and the light class that have the greatest variance between them.
    fn otsu_classes(&self) -> [Class; 2] {
        let variance = |[dark, light]: &[Class; 2]| {
            dark.weight
                * light.weight
                * (f64::from(tone(light.colour)) - f64::from(tone(dark.colour))).powi(2)
        };
        let splits = (1..256).map(|first_light| [self.class(0..first_light), self.class(first_light..256)]);
        splits.max_by(|first, second| variance(first).total_cmp(&variance(second))).expect("there are 255")
    }
}

/// The dominant colour of the picture's border, if it has one. The border is a few pixels deep, since its outermost
/// pixels may be a thin wall.
fn edge_colour(raster: &Raster) -> Option<Colour> {
    const DEPTH: usize = 4;
    let Bounds { right, bottom, .. } = Bounds::whole(raster.size);
    let inset = |by: usize| Bounds { left: by, top: by, right: right - by, bottom: bottom - by };
    let depths = 0..DEPTH.min(right.min(bottom).div_ceil(2));
    let mut ring = Vec::from_iter(depths.flat_map(|by| inset(by).ring()).map(|pixel| raster.colour(pixel)));
    let half = ring.len() / 2;
    let median = *ring.select_nth_unstable_by_key(half, |&colour| tone(colour)).1;
    let alike = ring.iter().filter(|&&colour| difference(colour, median) <= SAME_COLOUR).count();
    (alike > half).then_some(median)
}

/// The tones of the red pixels, the green ones and the rest. Margins and plain areas count for little.
fn histograms(raster: &Raster, edge: Option<Colour>) -> [Histogram; 3] {
    /// A smaller step from one pixel to the next is noise.
    const MIN_STEP: u8 = 4;
    let size = raster.size;
    let rows = || (0..size.height).step_by(sampling_step(size.height));
    let tile = |(x, y): Pixel| y * TILES / size.height * TILES + x * TILES / size.width;
    let mut detail = [1.0; TILES * TILES];
    // A tile of a small picture is too few pixels to judge by.
    for y in rows().filter(|_| size.width.min(size.height) >= TILES * TILES) {
        for x in 1..size.width {
            let step = difference(raster.colour((x - 1, y)), raster.colour((x, y)));
            detail[tile((x, y))] += if step >= MIN_STEP { f64::from(step) } else { 0.0 };
        }
    }
    let mut histograms = std::array::from_fn(|_| Histogram([[0.0; 4]; 256]));
    for y in rows() {
        let is_content =
            |&x: &usize| edge.is_none_or(|edge| difference(raster.colour((x, y)), edge) > SAME_COLOUR);
        let Some(first) = (0..size.width).find(is_content) else { continue };
        for x in first..=(0..size.width).rfind(is_content).unwrap_or(first) {
            let colour = raster.colour((x, y));
            histograms[Hue::of(colour).map_or(2, |hue| hue as usize)].add(colour, detail[tile((x, y))]);
        }
    }
    histograms
}

/// The two colours that a maze is drawn in.
#[derive(Clone, Copy)]
pub(super) struct Tones {
    dark: Colour,
    light: Colour,
    /// The darkest tone that is light, where that does not depend on which are the walls.
    fixed_threshold: Option<u8>,
    /// The colour of a margin that is neither of the two.
    margin: Option<Colour>,
    /// Whether red, and whether green, is free to be a mark: the maze itself is not drawn in it.
    is_free: [bool; 2],
    /// The paints that are walls, whatever their tone.
    wall_paints: [bool; PAINTS],
}

impl Tones {
    pub fn of(raster: &Raster) -> Result<Self, Error> {
        let edge = edge_colour(raster);
        let [red, green, mut all] = histograms(raster, edge);
        let [dark, light] = all.otsu_classes();
        let [lesser, greater] = if dark.weight < light.weight { [dark, light] } else { [light, dark] };
        let is_faint = tone(light.colour).abs_diff(tone(dark.colour)) < 2 * MIN_CONTRAST;
        let is_free = [(Hue::Red, red), (Hue::Green, green)].map(|(hue, histogram)| {
            let weight = histogram.class(0..256).weight;
            // The pixels that remain without this hue may be only its own anti-aliased edges.
            let rest_is_fringe = is_faint || hue.tints(greater.colour);
            let draws_the_maze =
                hue.tints(lesser.colour) || weight > lesser.weight * if rest_is_fringe { 0.5 } else { 4.0 };
            if draws_the_maze {
                all.merge(&histogram);
            }
            !draws_the_maze
        });
        let classes = all.otsu_classes();
        // Anti-aliased edges pull each class's mean towards the other, so only the half that is farther from the
        // other is used.
        let [dark, light] = classes.map(|class| usize::from(tone(class.colour)));
        let far_halves = [all.class(0..(dark + 2).min(256)), all.class(light.saturating_sub(1)..256)];
        let [dark, light] = far_halves.map(|class| class.colour);
        let has_both = classes.iter().all(|class| class.weight > 0.0)
            && tone(light).saturating_sub(tone(dark)) >= MIN_CONTRAST;
        let [dark, light] = if has_both { [dark, light] } else { [[0; 3], [u8::MAX; 3]] };
        let is_flat = all.0.iter().filter(|bin| bin[3] > 0.0).count() <= MAX_FLAT_TONES;
        let is_black_and_white = tone(dark) < 64 && tone(light) >= 192;
        let is_third = |&edge: &Colour| difference(edge, dark).min(difference(edge, light)) > SAME_COLOUR;
        let mut tones = Self {
            dark,
            light,
            fixed_threshold: is_black_and_white.then_some(MID_GREY),
            margin: edge.filter(is_third).filter(|_| has_both),
            is_free,
            wall_paints: [false; PAINTS],
        };
        // Where each pixel is a cell, a grey one is no smoothed edge.
        if is_black_and_white && !is_flat {
            let widths = tones.mask(raster, Walls::Dark, true)?.widths(Bounds::whole(raster.size));
            tones.fixed_threshold = widths.are_cells().then_some(MID_GREY);
        }
        Ok(tones)
    }

    /// The same for a picture that has been made black on white, with walls that are darker than `threshold`.
    pub fn split_at(self, threshold: u8) -> Self {
        Self { dark: [0; 3], light: [u8::MAX; 3], fixed_threshold: Some(threshold), margin: None, ..self }
    }

    /// The same with walls in these paints too, which then make no marks.
    pub fn with_wall_paints(self, wall_paints: [bool; PAINTS]) -> Self {
        Self { is_free: [0, 1].map(|hue| self.is_free[hue] && !wall_paints[hue]), wall_paints, ..self }
    }

    /// Which paint a colour is, if it stands out from the floor.
    #[inline(always)]
    pub fn paint(&self, colour: Colour, walls: Walls) -> Option<usize> {
        /// Paler colours are those of graph paper and shading.
        const STRONG: u8 = 130;
        let from_floor = difference(colour, if walls == Walls::Dark { self.light } else { self.dark });
        match Hue::of(colour) {
            Some(hue) => (from_floor > 2 * SAME_COLOUR).then_some(hue as usize),
            None => {
                let is_strong = from_floor >= STRONG && difference(colour, [tone(colour); 3]) >= STRONG / 2;
                is_strong.then_some(PAINTS - 1)
            }
        }
    }

    /// Whether nearly all of a picture is close to one of the two tones, as an evenly lit drawing is.
    pub fn explain(&self, raster: &Raster) -> bool {
        /// Paper in and out of shadow makes two tones as well, but closer ones.
        const MIN_RANGE: u8 = 170;
        let [dark, light] = [self.dark, self.light].map(tone);
        let rows = (0..raster.size.height).step_by(sampling_step(raster.size.height));
        let tones = Vec::from_iter(rows.flat_map(|y| raster.row(y)).map(tone));
        let is_close = |own: &&u8| own.abs_diff(dark).min(own.abs_diff(light)) <= (light - dark) / 8;
        light - dark >= MIN_RANGE && 4 * tones.iter().filter(is_close).count() >= 3 * tones.len()
    }

    /// Whether edges may blend walls into floor.
    pub fn are_smoothed(&self) -> bool {
        self.fixed_threshold.is_none()
    }

    /// Whether a colour is the smoothed edge of a mark or a path on a light floor.
    fn is_marks_fringe(&self, colour: Colour) -> bool {
        let is_light = tone(colour) >= tone(self.dark).midpoint(tone(self.light));
        is_light && [Hue::Red, Hue::Green].iter().any(|&hue| self.is_free[hue as usize] && hue.tints(colour))
    }

    /// The hue of a colour that is a mark's, or a drawn path's.
    #[inline(always)]
    pub fn mark(&self, colour: Colour) -> Option<Hue> {
        Hue::of(colour).filter(|&hue| self.is_free[hue as usize])
    }

    /// The darkest tone that counts as light. It lies nearer to the floor's, since a thin wall that falls between
    /// two pixels is only half as strong in each.
    pub fn threshold(&self, walls: Walls) -> u8 {
        let [dark, light] = [self.dark, self.light].map(|colour| u16::from(tone(colour)));
        let eighths = if walls == Walls::Dark { 5 } else { 3 };
        self.fixed_threshold.unwrap_or((dark + (light - dark) * eighths / 8) as u8)
    }

    /// Walls and floor. A margin of a third colour is floor, and so are marks if `has_marks`.
    pub fn mask(&self, raster: &Raster, walls: Walls, has_marks: bool) -> Result<Mask, Error> {
        let threshold = self.threshold(walls);
        let terrain = terrain_colours();
        let has_paints = self.wall_paints.contains(&true);
        let mut mask = Mask::new(raster.size, Kind::Floor)?;
        for y in 0..raster.size.height {
            let opaque = raster.opaque.get(y).cloned().unwrap_or(0..raster.size.width);
            for (x, kind) in opaque.clone().zip(&mut mask.row_mut(y)[opaque]) {
                let colour = raster.colour((x, y));
                let has_walls_tone = (tone(colour) < threshold) == (walls == Walls::Dark);
                let is_on_floor = || {
                    has_marks && self.mark(colour).is_some()
                        || walls == Walls::Dark
                            && (terrain.contains(&colour) || has_marks && self.is_marks_fringe(colour))
                };
                let is_painted =
                    has_paints && self.paint(colour, walls).is_some_and(|paint| self.wall_paints[paint]);
                if is_painted || has_walls_tone && !is_on_floor() {
                    *kind = Kind::Wall;
                }
            }
        }
        if let Some(margin) =
            self.margin.filter(|&margin| (tone(margin) < threshold) == (walls == Walls::Dark))
        {
            let wall = if walls == Walls::Dark { self.dark } else { self.light };
            clear_margin(&mut mask, raster, margin, wall);
        }
        Ok(mask)
    }
}

/// Clears a margin that is as dark, or as light, as the walls, and would close their gaps. It goes straight in
/// from each side: a flood could run along the smoothed edges of the walls.
fn clear_margin(mask: &mut Mask, raster: &Raster, margin: Colour, wall: Colour) {
    /// The pixels over which the margin blends into what it borders.
    const FRINGE: usize = 3;
    let mut clear = |line: &mut dyn Iterator<Item = Pixel>| {
        let mut fringe = 0;
        for pixel in line {
            let colour = raster.colour(pixel);
            fringe += usize::from(fringe > 0 || difference(colour, margin) > SAME_COLOUR);
            let from_wall = difference(colour, wall);
            let is_wall = from_wall < difference(colour, margin)
                || from_wall.saturating_add(SAME_COLOUR) < difference(margin, wall);
            if fringe > FRINGE || is_wall {
                break;
            }
            mask.set(pixel, Kind::Floor);
        }
    };
    let size = raster.size;
    for y in 0..size.height {
        clear(&mut (0..size.width).map(|x| (x, y)));
        clear(&mut (0..size.width).rev().map(|x| (x, y)));
    }
    for x in 0..size.width {
        clear(&mut (0..size.height).map(|y| (x, y)));
        clear(&mut (0..size.height).rev().map(|y| (x, y)));
    }
}

/// A robot's map as ROS saves it: black is occupied, white is free, and one grey is unknown. `None` if the
/// picture's commonest grey is not that one.
pub(super) fn occupancy_mask(raster: &Raster) -> Result<Option<Mask>, Error> {
    const UNKNOWN: u8 = 205;
    const GREYS: Range<u8> = 50..250;
    let count = |wanted: &dyn Fn(&u8) -> bool| raster.samples.iter().filter(|sample| wanted(sample)).count();
    if raster.channels != 1 || 2 * count(&|&grey| grey == UNKNOWN) <= count(&|grey| GREYS.contains(grey)) {
        return Ok(None);
    }
    let mut mask = Mask::new(raster.size, Kind::Floor)?;
    for (kind, &grey) in mask.kinds.iter_mut().zip(&raster.samples) {
        *kind = if grey > UNKNOWN { Kind::Floor } else { Kind::Wall };
    }
    Ok(Some(mask))
}
