//! Reads the maze in a photograph, by way of an upright and evenly lit copy.

use super::bounds::{Bounds, Pixel, middle_of};
use super::flatten::Flattened;
use super::layout::Layout;
use super::mask::{Kind, Mask, are_regular, sampling_step};
use super::survey::{Candidate, Fit, Survey};
use super::tones::{Tones, Walls};
use super::view::{View, map_row};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::tone;
use crate::camera::{Corners, Raster};

/// In the copy, what is darker than the first is a wall, and what is darker than the second may be one.
const WALL_TONE: u8 = 140;
const FAINT_TONE: u8 = 195;

/// The walls' tone and the share of Otsu's threshold that the survey tries, in turn.
const PASSES: [(Walls, f64); 4] =
    [(Walls::Dark, 0.75), (Walls::Dark, 0.33), (Walls::Light, 0.75), (Walls::Light, 0.33)];

/// How the copy that a maze was read from stands to its photograph.
pub(super) struct Photograph {
    pub view: View,
    /// The walls of the copy, with all that might be one.
    pub faint: Mask,
    /// The tone that the walls have in the photograph.
    pub walls: Walls,
}

/// What the search for a maze came to.
pub(super) enum Search {
    Found(Box<(Layout, Photograph)>),
    /// Something with four sides was seen, with a corner that is not in the picture.
    CutOff,
    /// Something with four sides was seen here, which is no maze with a whole outer wall.
    Unreadable(Pixel),
    Nothing,
}

/// Whether a picture was made by a program: its plain areas have only a few tones, with no noise or shading.
pub(super) fn is_drawn(raster: &Raster) -> bool {
    const RUN: usize = 6;
    const FEW: usize = 6;
    let (mut all, mut plain) = ([0; 256], [0; 256]);
    for y in (0..raster.size.height).step_by(sampling_step(raster.size.height)) {
        let tones = Vec::from_iter(raster.row(y).map(tone));
        for run in tones.chunks(RUN) {
            all[usize::from(run[0])] += 1;
            plain[usize::from(run[0])] += usize::from(run.iter().all(|other| other.abs_diff(run[0]) <= 1));
        }
    }
    let total = |counts: &[usize]| counts.iter().sum::<usize>();
    let commonest = |mut counts: [usize; 256]| total(counts.select_nth_unstable(255 - FEW).2);
    let has_few_tones = 100 * commonest(all) >= 95 * total(&all);
    has_few_tones || 5 * total(&plain) >= total(&all) && 100 * commonest(plain) >= 90 * total(&plain)
}

/// Removes the specks of noise from the faint walls.
fn despeckle(faint: &mut Mask, corridor: usize) {
    faint.each_region(Kind::Wall, |faint, speck| {
        if 3 * speck.bounds.longer_side() < corridor {
            faint.fill(speck.seed, Kind::Floor);
        }
    });
    faint.replace(Kind::Seen, Kind::Wall);
}

/// Adds to the faint walls whatever a mark covers beyond its own corridor, since its colour may hide a wall there.
fn doubt_under_marks(faint: &mut Mask, copy: &Raster, layout: &Layout) {
    let corridor = layout.widths.corridor;
    for mark in [layout.marks.red, layout.marks.green].into_iter().flatten() {
        let own = Bounds::of_pixel(mark).grown((corridor + layout.widths.wall / 2) / 2, copy.size);
        for pixel in own.grown(corridor, copy.size).pixels() {
            let is_within = layout.mask.at(mark) == Kind::Floor && layout.mask.at(pixel) == Kind::Floor;
            if is_within && !own.holds(pixel) && layout.tones.mark(copy.colour(pixel)).is_some() {
                faint.set(pixel, Kind::Wall);
            }
        }
    }
}

fn read(raster: &Raster, candidate: &Candidate, walls: Walls) -> Result<Option<(Layout, Photograph)>, Error> {
    let Some(Flattened { raster: copy, view }) = Flattened::new(raster, candidate, walls)? else {
        return Ok(None);
    };
    let tones = Tones::of(&copy)?.split_at(WALL_TONE);
    let Some(layout) = Layout::enclosed(&copy, &tones, Walls::Dark)? else { return Ok(None) };
    let Some(outline) = layout.likely_outline() else { return Ok(None) };
    // A part of the maze that happens to be enclosed is not the maze.
    let is_whole = outline.bounds.size().cells() as f64 >= 0.6 * view.extent.0 * view.extent.1;
    let [spaces, _] = layout.mask.runs(outline.bounds);
    // A gap much wider than a corridor is a stretch of outer wall that was lost.
    let pitch = layout.widths.corridor + layout.widths.wall;
    // The outermost rooms of a round maze are its widest.
    let widest = if outline.is_round { 4 * pitch } else { 5 * pitch / 2 };
    let is_breached = outline.gaps.iter().any(|gap| gap.width > widest);
    if !is_whole || is_breached || !are_regular(&spaces, layout.widths.corridor) {
        return Ok(None);
    }
    let mut faint = layout.tones.split_at(FAINT_TONE).mask(&copy, Walls::Dark, true)?;
    despeckle(&mut faint, layout.widths.corridor);
    doubt_under_marks(&mut faint, &copy, &layout);
    Ok(Some((layout, Photograph { view, faint, walls })))
}

/// Why a candidate with four sides gave no maze.
fn failure_of(candidate: &Candidate, is_cut_off: bool) -> Search {
    let [(left, top), _, (right, bottom), _] = candidate.shape.corners;
    let middle = (left.midpoint(right) as usize, top.midpoint(bottom) as usize);
    if is_cut_off { Search::CutOff } else { Search::Unreadable(middle) }
}

fn is_cut_off(candidate: &Candidate, size: Size) -> bool {
    let slack = candidate.wall + candidate.corridor / 2.0;
    let is_beyond = |place: f64, side: usize| place < -slack || place > side as f64 + slack;
    candidate.shape.corners.iter().any(|&(x, y)| is_beyond(x, size.width) || is_beyond(y, size.height))
}

/// Looks for a maze with dark walls, and then for one with light walls, unless `walls` says which.
pub(super) fn search(
    raster: &Raster,
    walls: Option<Walls>,
    corners: Option<Corners>,
) -> Result<Search, Error> {
    /// Something smaller than this share of the picture may be only a button or an emblem, so the search goes on.
    const SURE_SHARE: f64 = 0.06;
    let survey = Survey::new(raster, corners)?;
    let mut best = Search::Nothing;
    // The area of the best maze so far, and whether it has more gaps than two ends need.
    let (mut best_area, mut has_many_gaps) = (0.0, false);
    for (tried, share) in PASSES.into_iter().filter(|&(tried, _)| walls.is_none_or(|known| known == tried)) {
        for candidate in survey.candidates(tried, share)? {
            let (width, height) = candidate.shape.extent();
            // A rule beside the maze adds two gaps, and then the next candidate is the same maze without it.
            let is_larger = width * height > 1.5 * best_area;
            let may_be_trimmed = has_many_gaps && width * height > 0.6 * best_area;
            let is_cut_off = corners.is_none() && is_cut_off(&candidate, raster.size);
            let is_worth_reading = !is_cut_off && (is_larger || may_be_trimmed);
            if is_worth_reading && let Some((layout, photograph)) = read(raster, &candidate, tried)? {
                let gaps = layout.outline.as_ref().map_or(0, |outline| outline.gaps.len());
                if is_larger || gaps <= 2 {
                    (best_area, has_many_gaps) = (width * height, gaps > 2);
                    best = Search::Found(Box::new((layout, photograph)));
                }
            } else if candidate.fit == Fit::Sides && matches!(best, Search::Nothing) {
                best = failure_of(&candidate, is_cut_off);
            }
        }
        if best_area > if corners.is_some() { 0.0 } else { SURE_SHARE * raster.size.cells() as f64 } {
            break;
        }
    }
    Ok(best)
}

impl Photograph {
    /// The copy's mask, laid back on a photograph of this size.
    pub fn project(&self, mask: &Mask, size: Size) -> Result<Mask, Error> {
        let mut projected = Mask::new(size, Kind::Outside)?;
        let rim = Bounds::whole(mask.size).ring().map(|pixel| self.view.in_photograph(middle_of(pixel)));
        let dot = |(x, y): (f64, f64)| Bounds::of_pixel((x as usize, y as usize));
        let bounds = rim.map(dot).reduce(Bounds::union).unwrap_or(Bounds::whole(size)).grown(0, size);
        let mut places = vec![(0.0, 0.0); bounds.right.saturating_sub(bounds.left)];
        for y in bounds.top..bounds.bottom {
            map_row(&mut places, (bounds.left, y), &|place| self.view.in_copy(place));
            for (kind, &place) in projected.row_mut(y).iter_mut().skip(bounds.left).zip(&places) {
                *kind = mask.under(place);
            }
        }
        // Where the copy is the finer of the two, sampling alone could leave a hole in a thin wall.
        let mut places = vec![(0.0, 0.0); mask.size.width];
        for y in 0..mask.size.height {
            map_row(&mut places, (0, y), &|place| self.view.in_photograph(place));
            for (&kind, &place) in mask.row(y).iter().zip(&places) {
                if kind == Kind::Wall && projected.under(place) == Kind::Floor {
                    projected.set((place.0 as usize, place.1 as usize), Kind::Wall);
                }
            }
        }
        Ok(projected)
    }
}
