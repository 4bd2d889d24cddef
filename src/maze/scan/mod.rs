//! Finds the maze in a picture. `docs/internals/pictures.md` has the method.
//!
//! ```text
//! raster -> tones -> mask -> body -> outline -> ends      `layout` tries dark walls, then light ones
//!                \-> marks ---------------------/
//!                    mask -> lattice                      only for rooms
//! ```

mod body;
mod bounds;
mod distance;
mod ends;
mod lattice;
mod layout;
mod marks;
mod mask;
mod outline;
mod tones;

use self::bounds::Bounds;
pub(crate) use self::bounds::Pixel;
pub(crate) use self::distance::{Distances, SIDE};
pub(crate) use self::ends::{End, Ends};
pub(crate) use self::lattice::Lattice;
use self::layout::Layout;
use self::marks::Marks;
use self::mask::MAX_CELL_PIXELS;
pub(crate) use self::mask::{Kind, Mask};
pub(crate) use self::tones::Walls;
use self::tones::{Tones, occupancy_mask};
use super::palette::terrain_colours;
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::camera::{FileKind, Raster};

/// The picture that a map was read from, kept so that a path can be drawn on it.
pub(crate) struct Original {
    /// The file, which is far smaller than its pixels.
    pub file: Box<[u8]>,
    pub size: Size,
    /// The usual width of a corridor, in pixels.
    pub corridor: f64,
    /// Where the map's cells are, unless they are the pixels.
    pub lattice: Option<Lattice>,
    pub ends: [Option<End>; 2],
}

/// What a picture shows.
pub(crate) struct Scan {
    layout: Layout,
    pub ends: Ends,
    /// What was assumed, apart from the ends.
    pub notes: Vec<Message>,
}

fn notes_on(layout: &Layout, raster: &Raster, tones: &Tones) -> Vec<Message> {
    let whole = Bounds::whole(raster.size);
    let has_margin =
        layout.outline.as_ref().is_some_and(|outline| outline.bounds != whole || !outline.is_rectangle);
    let has_open_edge =
        layout.outline.is_none() && whole.ring().any(|pixel| layout.mask.at(pixel) == Kind::Floor);
    let has_faint_walls =
        tones.are_smoothed() && layout.widths.wall == 1 && layout.widths.corridor > MAX_CELL_PIXELS;
    let terrain = terrain_colours();
    let has_terrain =
        layout.marks.are_ours && whole.pixels().any(|pixel| terrain.contains(&raster.colour(pixel)));
    let assumptions = [
        (layout.walls == Walls::Light, "picture.light-walls"),
        (has_margin, "picture.margin"),
        (has_open_edge && layout.widths.corridor > MAX_CELL_PIXELS, "picture.no-outline"),
        (layout.marks.has_colour && layout.marks.pair().is_none(), "picture.colour-is-floor"),
        (has_faint_walls, "picture.thin-walls"),
        (has_terrain, "picture.no-costs"),
    ];
    assumptions.into_iter().filter(|&(is_made, _)| is_made).map(|(_, key)| message!(key)).collect()
}

impl Scan {
    /// Scans a file. `given` are pixels that the user has named as ends.
    pub fn new(bytes: &[u8], walls: Option<Walls>, given: &[Pixel]) -> Result<Self, Error> {
        let raster = Raster::decode(bytes)?;
        if FileKind::of(bytes) == Some(FileKind::Netpbm)
            && walls != Some(Walls::Light)
            && let Some(mask) = occupancy_mask(&raster)?
        {
            let widths = mask.widths(Bounds::whole(mask.size));
            let layout = Layout { mask, walls: Walls::Dark, widths, outline: None, marks: Marks::default() };
            return Ok(Self { layout, ends: Ends::default(), notes: vec![message!("picture.unknown-grey")] });
        }
        let tones = Tones::of(&raster)?;
        let mut layout = Layout::find(&raster, &tones, walls, given)?;
        // With fewer than two gaps, going round the outside cannot be a short cut. An end in the margin then means
        // that this is a floor plan, whose outside is walkable.
        let has_end_outside = given.iter().any(|&pixel| is_outside(&layout.mask, pixel));
        if has_end_outside && layout.outline.as_ref().is_some_and(|outline| outline.gaps.len() < 2) {
            layout = Layout::open(&raster, &tones, layout.walls)?;
        }
        Ok(Self { ends: Ends::find(&layout), notes: notes_on(&layout, &raster, &tones), layout })
    }

    pub fn mask(&self) -> &Mask {
        &self.layout.mask
    }

    pub fn walls(&self) -> Walls {
        self.layout.walls
    }

    pub fn is_in_margin(&self, pixel: Pixel) -> bool {
        is_outside(self.mask(), pixel)
    }

    /// Whether each pixel was meant as a cell, so that there is no room in a corridor to draw in.
    pub fn is_grid(&self) -> bool {
        self.layout.widths.corridor <= MAX_CELL_PIXELS
    }

    pub fn lattice(&self) -> Result<Lattice, Error> {
        let Layout { mask, outline, widths, .. } = &self.layout;
        let bounds = outline.as_ref().map_or(Bounds::whole(mask.size), |outline| outline.bounds);
        Lattice::find(mask, bounds, *widths)
    }

    /// What a map keeps of the scanned file. `None` for a grid of one pixel a cell, which looks better redrawn.
    pub fn original(&self, bytes: &[u8], lattice: Option<Lattice>) -> Option<Original> {
        (!self.is_grid()).then(|| Original {
            file: bytes.into(),
            size: self.mask().size,
            corridor: lattice.map_or(self.layout.widths.corridor as f64, |lattice| lattice.room_width()),
            lattice,
            ends: self.ends.found,
        })
    }
}

fn is_outside(mask: &Mask, (x, y): Pixel) -> bool {
    x < mask.size.width && y < mask.size.height && mask.at((x, y)) == Kind::Outside
}
