//! Finds the maze in a picture. `docs/internals/pictures.md` has the method.
//!
//! ```text
//! raster -> survey -> sides -> flatten                    `photograph` makes a drawing of a photograph
//! raster -> tones -> mask -> body -> outline -> ends      `layout` tries dark walls, then light ones
//!                \-> marks ---------------------/
//!                    mask -> axis -> lattice              only for rooms
//!                 lattice -> stray                        only for pixels
//!                    mask -> doubt                        only for a photograph
//! ```

mod axis;
mod body;
mod bounds;
mod coloured;
mod distance;
mod doubt;
mod ends;
mod filter;
mod flatten;
mod lattice;
mod layout;
mod marks;
mod mask;
mod outline;
mod photograph;
mod sides;
mod stray;
mod survey;
mod texture;
mod tones;
mod view;

use self::bounds::Bounds;
pub(crate) use self::bounds::{Pixel, Place, length, middle_of};
pub(crate) use self::distance::{Distances, SIDE};
use self::doubt::Doubt;
pub(crate) use self::ends::{End, Ends};
pub(crate) use self::lattice::Lattice;
use self::layout::Layout;
use self::marks::Marks;
pub(crate) use self::mask::{Kind, Mask};
use self::mask::{MAX_CELL_PIXELS, Widths};
use self::photograph::{Photograph, Search, is_drawn};
pub(crate) use self::tones::Walls;
use self::tones::{Tones, occupancy_mask};
pub(crate) use self::view::View;
use super::palette::terrain_colours;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::camera::{Corners, FileKind, Raster};

/// A picture with a shorter side than this has too few pixels to be a photograph of a maze.
const MIN_PHOTOGRAPH_SIDE: usize = 48;
/// The survey's smoothing can lose walls and corridors that are no wider than this.
const MAX_UNSURVEYED_WIDTH: usize = 8;

/// The picture that a map was read from, kept so that a path can be drawn on it.
pub(crate) struct Original {
    /// The file, which is far smaller than its pixels.
    pub file: Box<[u8]>,
    pub size: Size,
    /// The usual width of a corridor, in the picture's pixels.
    pub corridor: f64,
    /// Where the map's cells are, unless they are the pixels.
    pub lattice: Option<Lattice>,
    /// How those pixels lie in the picture, if they are a straightened copy's.
    pub view: Option<View>,
    pub ends: [Option<End>; 2],
}

/// What is known about a picture before it is scanned.
#[derive(Clone, Copy)]
pub(crate) struct Hints {
    pub walls: Option<Walls>,
    pub corners: Option<Corners>,
    /// The pixels that the user has named as the start and the goal.
    pub ends: [Option<Pixel>; 2],
    pub wants_rooms: bool,
}

/// What a picture shows. Its pixels are those of the mask, which for a photograph is a straightened copy.
pub(crate) struct Scan {
    layout: Layout,
    photograph: Option<Photograph>,
    /// The size of the picture itself.
    pub size: Size,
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
    /// Scans a file, as a drawing or as a photograph.
    pub fn new(bytes: &[u8], hints: Hints) -> Result<Self, Error> {
        let raster = Raster::decode(bytes)?;
        let size = raster.size;
        if let Some(corners) = hints.corners {
            corners.check_within(size)?;
            let found = Self::of_photograph(photograph::search(&raster, hints.walls, Some(corners))?, size);
            return found.map_err(|_| error!(Unsupported, "picture.no-maze-in-corners"));
        }
        let tones = || Tones::of(&raster);
        if FileKind::of(bytes) == Some(FileKind::Netpbm)
            && hints.walls != Some(Walls::Light)
            && let Some(mask) = occupancy_mask(&raster)?
        {
            let notes = vec![message!("picture.unknown-grey")];
            let layout = Layout::of_map(mask, tones()?, Walls::Dark, Marks::default());
            return Ok(Self { layout, photograph: None, size, ends: Ends::default(), notes });
        }
        if size.width.min(size.height) < MIN_PHOTOGRAPH_SIDE {
            return Self::of_drawing(&raster, &tones()?, hints);
        }
        if is_drawn(&raster) {
            return Self::of_drawing(&raster, &tones()?, hints)?.or_straightened(&raster, hints);
        }
        let search = photograph::search(&raster, hints.walls, None)?;
        let has_ends = !hints.ends.contains(&None);
        let is_map = has_ends && hints.walls.is_some();
        let has_sides = !matches!(search, Search::Nothing);
        Self::of_photograph(search, size).or_else(|refusal| {
            // It may yet be a drawing with JPEG's noise on it, if one threshold suits all of it.
            let tones = tones()?;
            if !is_map && !tones.explain(&raster) {
                return Err(refusal);
            }
            let mut scan = Self::of_drawing(&raster, &tones, hints)?;
            let is_open_map = !has_sides && (has_ends || scan.layout.marks.pair().is_some());
            let Widths { corridor, wall } = scan.layout.widths;
            let is_fine_maze =
                corridor.max(wall) <= MAX_UNSURVEYED_WIDTH && scan.has_outline() && scan.has_way(hints);
            if is_map || is_open_map || is_fine_maze { Ok(scan) } else { Err(refusal) }
        })
    }

    fn of_drawing(raster: &Raster, tones: &Tones, hints: Hints) -> Result<Self, Error> {
        let given = Vec::from_iter(hints.ends.into_iter().flatten());
        let mut layout = Layout::find(raster, tones, hints.walls, &given)?;
        // With fewer than two gaps, going round the outside cannot be a short cut. An end in the margin then means
        // that this is a floor plan, whose outside is walkable.
        let is_outside = |&pixel: &Pixel| {
            Bounds::whole(raster.size).holds(pixel) && layout.mask.at(pixel) == Kind::Outside
        };
        if given.iter().any(is_outside)
            && layout.outline.as_ref().is_some_and(|outline| outline.gaps.len() < 2)
        {
            layout = Layout::open(raster, tones, layout.walls)?;
        }
        let notes = notes_on(&layout, raster, tones);
        Ok(Self { ends: Ends::find(&layout), notes, layout, photograph: None, size: raster.size })
    }

    fn of_photograph(search: Search, size: Size) -> Result<Self, Error> {
        let (layout, photograph) = match search {
            Search::Found(found) => *found,
            Search::CutOff => return Err(error!(Unsupported, "picture.cut-off")),
            Search::Unreadable((x, y)) => {
                return Err(error!(Unsupported, "picture.no-outer-wall", x = x, y = y));
            }
            Search::Nothing => return Err(error!(Unsupported, "picture.no-maze")),
        };
        let mut scan =
            Self { ends: Ends::find(&layout), notes: Vec::new(), layout, photograph: Some(photograph), size };
        let corners = scan.corners().map(|corners| corners.to_string()).unwrap_or_default();
        scan.notes.push(message!("picture.straightened", corners = corners));
        if scan.walls() == Walls::Light {
            scan.notes.push(message!("picture.light-walls"));
        }
        if scan.layout.marks.has_colour && scan.layout.marks.pair().is_none() {
            scan.notes.push(message!("picture.colour-is-floor"));
        }
        Ok(scan)
    }

    /// This scan of a drawing, unless it is wanting and the picture reads better as a photograph. A screenshot may
    /// need cropping, and a scan may be askew.
    fn or_straightened(mut self, raster: &Raster, hints: Hints) -> Result<Self, Error> {
        let has_rooms = |scan: &Self| hints.wants_rooms && scan.has_rooms();
        let has_outline = self.layout.outline.is_some();
        if self.is_grid() && (has_outline || !hints.ends.contains(&None)) {
            return Ok(self);
        }
        let has_way = has_outline && self.has_way(hints);
        let had_rooms = has_rooms(&self);
        if has_way && had_rooms == hints.wants_rooms {
            return Ok(self);
        }
        // An end that is given has settled which tone is floor.
        let walls = hints.walls.or((hints.ends != [None; 2]).then_some(self.walls()));
        let Ok(mut other) = Self::of_photograph(photograph::search(raster, walls, None)?, self.size) else {
            return Ok(self);
        };
        let is_better = (other.has_way(hints), has_rooms(&other)) > (has_way, had_rooms);
        Ok(if is_better { other } else { self })
    }

    /// Whether both ends are known, and floor joins them.
    fn has_way(&mut self, hints: Hints) -> bool {
        let end = |end: usize| match hints.ends[end] {
            Some(pixel) => self.in_mask(pixel),
            None => self.ends.found[end].map(|end| end.cell),
        };
        end(0).zip(end(1)).is_some_and(|(start, goal)| self.layout.mask.joins(start, goal))
    }

    fn has_rooms(&self) -> bool {
        self.lattice().is_ok_and(|lattice| {
            Bounds::whole(lattice.size()).pixels().all(|cell| self.is_open(&lattice, cell).is_ok())
        })
    }

    pub fn mask(&self) -> &Mask {
        &self.layout.mask
    }

    /// The mask in the picture's own pixels, if those are not the mask's.
    pub fn projected_mask(&self) -> Result<Option<Mask>, Error> {
        self.photograph.as_ref().map(|photograph| photograph.project(self.mask(), self.size)).transpose()
    }

    fn view(&self) -> Option<View> {
        self.photograph.as_ref().map(|photograph| photograph.view)
    }

    /// Where the middle of one of the mask's pixels is in the picture.
    pub fn place_in_picture(&self, pixel: Pixel) -> Place {
        self.view().map_or(middle_of(pixel), |view| view.in_photograph(middle_of(pixel)))
    }

    pub fn pixel_in_picture(&self, pixel: Pixel) -> Pixel {
        let (x, y) = self.place_in_picture(pixel);
        (x as usize, y as usize)
    }

    /// The mask's pixel that is nearest to one of the picture's.
    fn nearest_in_mask(&self, pixel: Pixel) -> Pixel {
        let Some(view) = self.view() else { return pixel };
        let (x, y) = view.in_copy(middle_of(pixel));
        ((x as usize).min(self.mask().size.width - 1), (y as usize).min(self.mask().size.height - 1))
    }

    /// The same, or `None` for a pixel that is beyond the picture.
    pub fn in_mask(&self, pixel: Pixel) -> Option<Pixel> {
        Bounds::whole(self.size).holds(pixel).then(|| self.nearest_in_mask(pixel))
    }

    /// An end on the floor that is nearest to one of the picture's pixels.
    pub fn end_near(&self, pixel: Pixel) -> Option<End> {
        self.mask().nearest_floor(self.nearest_in_mask(pixel)).map(End::at)
    }

    /// The corners of the maze in the picture, to the nearest pixel. Those of a round maze are a box's.
    pub fn corners(&self) -> Option<Corners> {
        let points = match self.view() {
            Some(view) => view.shape.corners,
            None => self.layout.outline.as_ref()?.bounds.corners(),
        };
        // Adding zero turns -0 into 0.
        Corners::new(points.map(|(x, y)| (x.round() + 0.0, y.round() + 0.0))).ok()
    }

    pub fn walls(&self) -> Walls {
        self.photograph.as_ref().map_or(self.layout.walls, |photograph| photograph.walls)
    }

    pub fn has_outline(&self) -> bool {
        self.layout.outline.is_some()
    }

    /// Whether each pixel was meant as a cell, so that there is no room in a corridor to draw in.
    pub fn is_grid(&self) -> bool {
        self.photograph.is_none() && self.layout.widths.corridor <= MAX_CELL_PIXELS
    }

    pub fn lattice(&self) -> Result<Lattice, Error> {
        let Layout { mask, outline, widths, .. } = &self.layout;
        let bounds = outline.as_ref().map_or(Bounds::whole(mask.size), |outline| outline.bounds);
        Lattice::find(mask, bounds, *widths, self.photograph.is_some())
    }

    /// Whether a cell of the lattice is open. A wall that is in doubt is an error.
    pub fn is_open(&self, lattice: &Lattice, cell: Pixel) -> Result<bool, Error> {
        let faint = self.photograph.as_ref().map(|photograph| &photograph.faint);
        lattice.is_open(self.mask(), faint, cell).ok_or_else(|| {
            let (x, y) = self.pixel_in_picture(lattice.pixel_of(cell, self.mask().size));
            error!(Unsupported, "picture.off-lattice", x = x, y = y)
        })
    }

    /// Refuses a picture in which something that is no wall bars the shortest route between two ends.
    pub fn check_stray_marks(&self, ends: [End; 2]) -> Result<(), Error> {
        let lattice = (self.has_outline() && !self.is_grid()).then(|| self.lattice().ok()).flatten();
        let Some(pixel) = lattice.and_then(|lattice| stray::find(self.mask(), &lattice, ends)) else {
            return Ok(());
        };
        let (x, y) = self.pixel_in_picture(pixel);
        Err(error!(Ambiguous, "picture.stray-mark", x = x, y = y))
    }

    /// Refuses a photograph in which the route between two ends depends on a wall that is in doubt. So is one with no
    /// route, since a crease or a stray mark is likelier than a printed maze that cannot be solved.
    pub fn check_route(&self, ends: [End; 2]) -> Result<(), Error> {
        let Some(Photograph { faint, .. }) = &self.photograph else { return self.check_stray_marks(ends) };
        let mut faint = faint.clone();
        if let Ok(lattice) = self.lattice() {
            lattice.mark_doubts(self.mask(), &mut faint);
        }
        let doubt = match ends.iter().find(|end| end.is_gap && faint.at(end.middle) == Kind::Wall) {
            Some(gap) => Some(Doubt::Wall(gap.middle)),
            None => doubt::find(self.mask(), &faint, self.layout.widths.corridor, ends.map(|end| end.cell))?,
        };
        let (key, pixel) = match doubt {
            Some(Doubt::Wall(pixel)) => ("picture.wall-in-doubt", pixel),
            Some(Doubt::Blocked(pixel)) => ("picture.blocked", pixel),
            None => return self.check_stray_marks(ends),
        };
        let (x, y) = self.pixel_in_picture(pixel);
        Err(error!(Ambiguous, key, x = x, y = y))
    }

    /// What a map of the mask, or of a lattice on it, keeps of the scanned file. `None` for a grid of one pixel a
    /// cell, which looks better redrawn.
    pub fn original(&self, bytes: &[u8], lattice: Option<&Lattice>) -> Option<Original> {
        let corridor = lattice.map_or(self.layout.widths.corridor as f64, Lattice::room_width);
        (!self.is_grid()).then(|| Original {
            file: bytes.into(),
            size: self.size,
            corridor: corridor * self.view().map_or(1.0, |view| view.scale),
            lattice: lattice.cloned(),
            view: self.view(),
            ends: self.ends.found,
        })
    }
}
