//! Reads a maze's rooms and walls from the lines that the walls lie on.

use std::ops::Range;

use super::axis::{Axis, Faces};
use super::bounds::{Bounds, Pixel};
use super::ends::End;
use super::mask::{Kind, Mask, Widths, sampling_step};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;

/// Where the grid of rooms and walls lies in a picture.
#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    across: Axis,
    down: Axis,
}

impl Lattice {
    pub(super) fn find(mask: &Mask, bounds: Bounds, widths: Widths, may_drift: bool) -> Result<Self, Error> {
        let slack = (widths.wall / 2).max(widths.corridor / 4);
        let mut vertical = Faces::default();
        for y in (bounds.top..bounds.bottom).step_by(sampling_step(bounds.size().height)) {
            vertical.add(&mask.row(y)[bounds.left..bounds.right], slack);
        }
        let mut horizontal = Faces::default();
        for x in (bounds.left..bounds.right).step_by(sampling_step(bounds.size().width)) {
            horizontal.add(&Vec::from_iter((bounds.top..bounds.bottom).map(|y| mask.at((x, y)))), slack);
        }
        let axes = Axis::fit(vertical, bounds.left..bounds.right, may_drift).zip(Axis::fit(
            horizontal,
            bounds.top..bounds.bottom,
            may_drift,
        ));
        let (across, down) = axes.ok_or_else(|| error!(Unsupported, "picture.no-lattice"))?;
        Ok(Self { across, down })
    }

    pub fn rooms(&self) -> Size {
        Size::new(self.across.rooms(), self.down.rooms())
    }

    /// The size of the grid of rooms and walls.
    pub fn size(&self) -> Size {
        Size::new(self.across.cells(), self.down.cells())
    }

    /// The width of a room in pixels, or its height if that is less.
    pub fn room_width(&self) -> f64 {
        self.across.room().min(self.down.room())
    }

    /// The middle of a cell, in pixels from the picture's top left corner.
    pub fn middle(&self, (x, y): Pixel) -> (f64, f64) {
        (self.across.middle(x), self.down.middle(y))
    }

    pub(super) fn cell_at(&self, (x, y): Pixel) -> Pixel {
        (self.across.cell_at(x), self.down.cell_at(y))
    }

    /// The open cell that holds an end, or else the nearest of those around it. A gap is never a room.
    pub fn cell_of(&self, end: End, is_open: impl Fn(Pixel) -> bool) -> Option<Pixel> {
        let pixel = end.middle;
        let is_open = |(x, y): Pixel| is_open((x, y)) && !(end.is_gap && x % 2 == 1 && y % 2 == 1);
        let (x, y) = self.cell_at(pixel);
        if is_open((x, y)) {
            return Some((x, y));
        }
        let distance = |&cell: &Pixel| {
            let (x, y) = self.middle(cell);
            (x - pixel.0 as f64).hypot(y - pixel.1 as f64)
        };
        let around = Bounds::of_pixel((x, y)).grown(2, self.size());
        around.pixels().filter(|&cell| is_open(cell)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn probe(&self, (x, y): Pixel, picture: Size) -> Bounds {
        let columns = self.across.probe(x, picture.width);
        let rows = self.down.probe(y, picture.height);
        Bounds { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// How many of a cell's pixels are wall, and how many it has. A wall's cell counts them along its length.
    fn coverage(&self, mask: &Mask, (x, y): Pixel) -> (usize, usize) {
        let probe = self.probe((x, y), mask.size);
        let columns = probe.left..probe.right;
        let rows = probe.top..probe.bottom;
        let is_wall = |pixel: Pixel| mask.at(pixel) == Kind::Wall;
        match (x % 2, y % 2) {
            (0, _) => {
                (rows.clone().filter(|&y| columns.clone().any(|x| is_wall((x, y)))).count(), rows.len())
            }
            (_, 0) => {
                (columns.clone().filter(|&x| rows.clone().any(|y| is_wall((x, y)))).count(), columns.len())
            }
            _ => (probe.pixels().filter(|&pixel| is_wall(pixel)).count(), probe.size().cells()),
        }
    }

    /// Whether a cell is open, or `None` for a wall that is only partly there, so that nothing is guessed. `faint` has
    /// as walls all that might be.
    pub(super) fn is_open(&self, mask: &Mask, faint: Option<&Mask>, (x, y): Pixel) -> Option<bool> {
        if x % 2 == 0 && y % 2 == 0 {
            return Some(false);
        }
        let (covered, whole) = self.coverage(mask, (x, y));
        let (faintly, _) = faint.map_or((covered, whole), |faint| self.coverage(faint, (x, y)));
        let is_room = x % 2 == 1 && y % 2 == 1;
        // A room may hold a letter or a figure, but no wall may cross it.
        let is_clear = if is_room {
            2 * covered < whole && !self.is_crossed(mask, (x, y))
        } else {
            4 * covered <= whole && 2 * faintly <= whole
        };
        if is_clear {
            return Some(self.is_inside(mask, (x, y)));
        }
        // A wall that fades for part of its length is still one, if it never breaks off.
        let is_unbroken = !is_room && faintly == whole && 2 * covered >= whole;
        // The rim of a mark or of a shadow can leave a line that is far too thin for a wall.
        let is_hairline = faint.is_some() && !is_room && {
            let thickness = if x % 2 == 0 { self.across.wall } else { self.down.wall };
            let area =
                self.probe((x, y), mask.size).pixels().filter(|&pixel| mask.at(pixel) == Kind::Wall).count();
            (area as f64) < 0.4 * thickness * whole as f64
        };
        ((4 * covered >= 3 * whole || is_unbroken) && !is_hairline).then_some(false)
    }

    /// Draws on `faint` the whole of each wall that is not clearly absent, so that no path slips through a break in
    /// one. It does nothing if the lattice leaves too much in doubt to be this maze's.
    pub(super) fn mark_doubts(&self, mask: &Mask, faint: &mut Mask) {
        let walls = Bounds::whole(self.size()).pixels().filter(|(x, y)| x % 2 != y % 2);
        let readings = Vec::from_iter(walls.map(|cell| (cell, self.is_open(mask, Some(faint), cell))));
        if 5 * readings.iter().filter(|(_, is_open)| is_open.is_none()).count() > readings.len() {
            return;
        }
        for ((x, y), is_open) in readings {
            // From the middle of one post to the middle of the other.
            let from = self.pixel_of((x - x % 2, y - y % 2), mask.size);
            let to = self.pixel_of((x + x % 2, y + y % 2), mask.size);
            if is_open != Some(true) {
                Bounds::of_pixel(from)
                    .union(Bounds::of_pixel(to))
                    .pixels()
                    .for_each(|pixel| faint.set(pixel, Kind::Wall));
            }
        }
    }

    /// The pixel in the middle of a cell.
    pub(super) fn pixel_of(&self, cell: Pixel, picture: Size) -> Pixel {
        self.probe(cell, picture).middle()
    }

    /// Whether an unbroken line of wall runs right across a room, or down it.
    fn is_crossed(&self, mask: &Mask, (x, y): Pixel) -> bool {
        let whole = |axis: &Axis, cell: usize, limit: usize| {
            let Range { start, end } = axis.extent(cell);
            start.round() as usize..(end.round() as usize).min(limit)
        };
        let is_wall = |pixel: Pixel| mask.at(pixel) == Kind::Wall;
        let Size { width, height } = mask.size;
        self.down
            .probe(y, height)
            .any(|row| whole(&self.across, x, width).all(|column| is_wall((column, row))))
            || self
                .across
                .probe(x, width)
                .any(|column| whole(&self.down, y, height).all(|row| is_wall((column, row))))
    }

    /// Whether a cell is a room of the maze or beside one, and not in the margin of a maze with a shaped outline.
    fn is_inside(&self, mask: &Mask, (x, y): Pixel) -> bool {
        let rooms = |cell: usize, axis: &Axis| [cell.saturating_sub(1) | 1, (cell | 1).min(axis.cells() - 2)];
        // A little of the margin may reach in at a gap.
        let is_in_maze = |room: Pixel| {
            let probe = self.probe(room, mask.size);
            10 * probe.pixels().filter(|&pixel| mask.at(pixel) == Kind::Outside).count()
                <= probe.size().cells()
        };
        rooms(x, &self.across).into_iter().zip(rooms(y, &self.down)).any(is_in_maze)
    }
}
