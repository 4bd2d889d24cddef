//! Decides what is wall, floor and margin: which tone the walls have, and whether they enclose a maze.

use super::bounds::{Bounds, Pixel};
use super::coloured::wall_paints;
use super::marks::Marks;
use super::mask::{Kind, MAX_CELL_PIXELS, Mask, Widths};
use super::outline::{Outline, is_rectangle};
use super::texture;
use super::tones::{Tones, Walls};
use crate::base::error::Error;
use crate::camera::raster::{Raster, tone};

/// Walls as thick as their corridors cover a little over half of a maze.
const MAX_WALL_SHARE: f64 = 0.65;
/// A tone that covers less of the maze than this is the thinner one, and so is probably the walls.
const THIN_SHARE: f64 = 0.42;
/// Corridors that are mistaken for walls seem to have a gap wherever a real wall meets the outer one.
const MAX_LIKELY_GAPS: usize = 4;
/// How far, in corridors, a mark such as an arrow may stand from the maze.
const MARK_REACH: usize = 4;

pub(super) struct Layout {
    pub mask: Mask,
    pub tones: Tones,
    pub walls: Walls,
    pub widths: Widths,
    /// `None` for a map that no outer wall encloses.
    pub outline: Option<Outline>,
    pub marks: Marks,
    /// Whether the walls had a texture, which has been filled in.
    pub has_texture: bool,
}

/// The first pixel of a row's floor and the middle one, if it is all in one stretch.
pub(super) fn only_gap(mask: &Mask, y: usize) -> Option<[Pixel; 2]> {
    let row = mask.row(y);
    let first = row.iter().position(|&kind| kind == Kind::Floor)?;
    let last = row.iter().rposition(|&kind| kind == Kind::Floor)?;
    let is_one = row[first..=last].iter().all(|&kind| kind == Kind::Floor);
    let is_margin = row.len() > MAX_CELL_PIXELS + 1 && !row.contains(&Kind::Wall);
    (is_one && !is_margin).then_some([(first, y), ((first + last) / 2, y)])
}

fn has_top_and_bottom_gaps(mask: &Mask) -> bool {
    only_gap(mask, 0).is_some() && only_gap(mask, mask.size.height - 1).is_some()
}

/// Whether the walls plainly reach the picture's edges, so that there is no margin to look for.
fn fills_picture(mask: &Mask, widths: Widths) -> bool {
    let whole = Bounds::whole(mask.size);
    let has_wall = |x: usize| (0..whole.bottom).any(|y| mask.at((x, y)) == Kind::Wall);
    if !has_wall(0) || !has_wall(whole.right - 1) {
        return false;
    }
    if widths.corridor > MAX_CELL_PIXELS {
        return has_top_and_bottom_gaps(mask) && is_rectangle(mask, whole, widths.corridor);
    }
    let edge_walls = whole.ring().filter(|&pixel| mask.at(pixel) == Kind::Wall).count();
    has_top_and_bottom_gaps(mask) || 3 * edge_walls >= 2 * whole.perimeter()
}

impl Layout {
    /// The whole picture as a map, with no margin.
    pub fn open(raster: &Raster, tones: &Tones, walls: Walls) -> Result<Self, Error> {
        let whole = Bounds::whole(raster.size);
        let mut marks = Marks::find(raster, tones, whole)?;
        // Without a pair of marks, what is red or green on a map is an obstacle like any other.
        if marks.pair().is_none() {
            marks = Marks::default();
        }
        let mask = tones.mask(raster, walls, marks.has_colour)?;
        Ok(Self::of_map(mask, *tones, walls, marks))
    }

    pub fn of_map(mask: Mask, tones: Tones, walls: Walls, marks: Marks) -> Self {
        let widths = mask.widths(Bounds::whole(mask.size));
        Self { mask, tones, walls, widths, outline: None, marks, has_texture: false }
    }

    /// The maze that walls of this tone enclose, if they do.
    pub fn enclosed(raster: &Raster, tones: &Tones, walls: Walls) -> Result<Option<Self>, Error> {
        let mut mask = tones.mask(raster, walls, true)?;
        let paints =
            if raster.channels > 1 { wall_paints(raster, tones, walls, &mask) } else { Default::default() };
        let tones = &tones.with_wall_paints(paints);
        if paints.contains(&true) {
            mask = tones.mask(raster, walls, true)?;
        }
        let has_texture = walls == Walls::Light && texture::fill(&mut mask)?;
        let widths = mask.widths(Bounds::whole(raster.size));
        let outline = if fills_picture(&mask, widths) {
            Some(Outline::of_whole(&mut mask, widths))
        } else {
            Outline::find(&mut mask)?
        };
        let Some(outline) = outline else { return Ok(None) };
        let widths = outline.widths;
        let marks =
            Marks::find(raster, tones, outline.bounds.grown(MARK_REACH * widths.corridor, raster.size))?;
        Ok(Some(Self { mask, tones: *tones, walls, widths, outline: Some(outline), marks, has_texture }))
    }

    /// The outline, if it has few enough gaps and thin enough walls to be a maze's.
    pub fn likely_outline(&self) -> Option<&Outline> {
        let is_likely = |outline: &&Outline| {
            outline.gaps.len() <= MAX_LIKELY_GAPS && outline.wall_share <= MAX_WALL_SHARE
        };
        self.outline.as_ref().filter(is_likely)
    }

    /// Whether there is no need to try the other tone for the walls.
    fn is_convincing(&self) -> bool {
        let is_whole =
            self.outline.as_ref().is_some_and(|outline| outline.bounds == Bounds::whole(self.mask.size));
        // Thin light walls look like the corridors of a grid too, but with far thicker walls between them.
        let has_both_gaps = has_top_and_bottom_gaps(&self.mask);
        let is_grid =
            is_whole && (self.widths.are_cells() || self.widths.corridor <= MAX_CELL_PIXELS && has_both_gaps);
        let is_maze = |outline: &Outline| outline.gaps.len() == 2 || outline.wall_share < THIN_SHARE;
        is_grid || self.likely_outline().is_some_and(is_maze)
    }

    /// Whether the outer wall is a rectangle that has two gaps, or that has none and encloses a way between the marks.
    fn is_textbook(&mut self) -> bool {
        let gaps =
            self.outline.as_ref().filter(|outline| outline.is_rectangle).map(|outline| outline.gaps.len());
        match (gaps, self.marks.pair()) {
            (Some(0), Some([start, goal])) => self.mask.joins(start, goal),
            _ => gaps == Some(2),
        }
    }

    /// Whether these light walls make a better maze than the dark ones do.
    fn is_better_than(&self, dark: Option<&Self>) -> bool {
        let Some(outline) = self.likely_outline() else { return false };
        let has_ground_around = outline.bounds.left.min(outline.bounds.top) > 2 * self.widths.wall;
        let has_its_ends = match self.marks.pair() {
            Some(_) => outline.gaps.is_empty() && has_ground_around,
            None => outline.gaps.len() == 2 || outline.gaps.len() == 1 && outline.is_round,
        };
        let dark_has_few_gaps = dark
            .and_then(|dark| dark.outline.as_ref())
            .is_some_and(|dark| dark.gaps.len() <= MAX_LIKELY_GAPS);
        let is_only_maze = !dark_has_few_gaps && self.widths.corridor > MAX_CELL_PIXELS;
        outline.wall_share < THIN_SHARE || has_its_ends || is_only_maze
    }

    /// Walls are taken to be dark, unless `walls` says otherwise or only light ones make a maze. The `given` pixels
    /// are known to be floor.
    pub fn find(
        raster: &Raster,
        tones: &Tones,
        walls: Option<Walls>,
        given: &[Pixel],
    ) -> Result<Self, Error> {
        let is_light = |&(x, y): &Pixel| {
            x < raster.size.width
                && y < raster.size.height
                && tone(raster.colour((x, y))) >= tones.threshold(Walls::Dark)
        };
        let has_light_floor = !given.is_empty() && given.iter().all(is_light);
        let known = walls.or(has_light_floor.then_some(Walls::Dark));
        let usual = known.unwrap_or(Walls::Dark);
        let mut first = Self::enclosed(raster, tones, usual)?;
        let is_convincing = first.as_ref().is_some_and(Self::is_convincing);
        let is_textbook = first.as_mut().is_some_and(Self::is_textbook);
        if known.is_none()
            && !(is_convincing && is_textbook)
            && let Some(mut light) = Self::enclosed(raster, tones, Walls::Light)?
        {
            // Dark corridors can pass for walls, with the texture of the real walls as further ones.
            let is_game = light.has_texture && light.is_textbook() && !is_textbook;
            if is_game || !is_convincing && light.is_better_than(first.as_ref()) {
                return Ok(light);
            }
        }
        first.map_or_else(|| Self::open(raster, tones, usual), Ok)
    }
}
