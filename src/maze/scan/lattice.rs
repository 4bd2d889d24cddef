//! Finds the evenly spaced lines that a maze's walls lie on, and reads its rooms from them.

use std::ops::Range;

use super::bounds::{Bounds, Pixel};
use super::ends::End;
use super::mask::{Kind, Mask, Widths, sampling_step, typical_run_length};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;

/// The part of the walls' faces that must lie on the lines. The rest may be specks, or a figure in a room.
const MIN_FIT: f64 = 0.9;
/// How far a face may be from its line, as a part of the distance between lines.
const TOLERANCE: f64 = 0.15;
/// The part of a wall's length at each end that is not looked at, since the next wall may spread into it.
const TRIM: f64 = 0.2;

/// The lines along one axis. Its cells are walls and rooms in turn, beginning and ending with a wall.
#[derive(Clone, Copy, Debug)]
struct Axis {
    rooms: usize,
    /// Where the first room begins, in pixels.
    origin: f64,
    /// From one line to the next.
    pitch: f64,
    wall: f64,
}

/// The edges of the inner walls, as met by sample lines across the maze.
#[derive(Default)]
struct Faces {
    /// Where each wall begins and ends.
    walls: Vec<Range<usize>>,
    /// The same for the outer wall's inner face, on the near side and on the far one.
    near: Vec<usize>,
    far: Vec<usize>,
}

impl Faces {
    /// Records the edges on one line. A wall within `slack` pixels of either end of the line is the outer wall.
    fn add(&mut self, line: &[Kind], slack: usize) {
        let mut place = 0;
        for run in line.chunk_by(|first, second| first == second) {
            let wall = place..place + run.len();
            place = wall.end;
            match (run[0], wall.start <= slack, wall.end + slack >= line.len()) {
                (Kind::Wall, false, false) => self.walls.push(wall),
                (Kind::Wall, true, false) => self.near.push(wall.end),
                (Kind::Wall, false, true) => self.far.push(line.len() - wall.start),
                _ => {}
            }
        }
    }
}

impl Axis {
    /// The fewest lines that the walls lie on, for a maze that covers `span` along the axis.
    fn fit(faces: Faces, span: Range<usize>) -> Option<Self> {
        let near = typical_run_length(faces.near)?;
        let far = typical_run_length(faces.far)?;
        let inside = span.len().checked_sub(near + far)?;
        // Inner walls that are sampled lengthwise seem too thick. The outer wall's thickness is used only then, since
        // it may be thicker than the others.
        let typical_wall = typical_run_length(faces.walls.iter().map(Range::len).collect()).unwrap_or(near);
        let wall = if typical_wall > 2 * near.max(far) + 1 { near } else { typical_wall };
        let mut counts = vec![[0_usize; 2]; span.len() + 1];
        for wall in &faces.walls {
            counts[wall.start][0] += 1;
            counts[wall.end][1] += 1;
        }
        let places = Vec::from_iter(counts.into_iter().enumerate().filter(|(_, count)| *count != [0; 2]));
        let fits = |axis: &Self| {
            // Rounding to whole pixels moves a face by up to one, and the outer wall, which places the lines, by another.
            let tolerance = (TOLERANCE * axis.pitch).max((axis.pitch / 4.0).min(2.0));
            let is_on_line =
                |place: f64| (place - (place / axis.pitch).round() * axis.pitch).abs() <= tolerance;
            let fitting = |&(place, [starts, ends]): &(usize, [usize; 2])| {
                let place = place as f64 - near as f64;
                starts * usize::from(is_on_line(place + axis.wall)) + ends * usize::from(is_on_line(place))
            };
            places.iter().map(fitting).sum::<usize>() as f64 >= MIN_FIT * 2.0 * faces.walls.len() as f64
        };
        let with_rooms = |rooms: usize| Self {
            rooms,
            origin: (span.start + near) as f64,
            pitch: (inside + wall) as f64 / rooms as f64,
            wall: wall as f64,
        };
        (1..=(inside + wall) / (wall + 1)).map(with_rooms).find(fits)
    }

    fn cells(self) -> usize {
        2 * self.rooms + 1
    }

    /// Where a cell begins and ends.
    fn extent(self, cell: usize) -> Range<f64> {
        let room_start = self.origin + (cell / 2) as f64 * self.pitch;
        match cell % 2 {
            0 => room_start - self.wall..room_start,
            _ => room_start..room_start + self.pitch - self.wall,
        }
    }

    fn middle(self, cell: usize) -> f64 {
        let extent = self.extent(cell);
        (extent.start + extent.end) / 2.0
    }

    /// The pixels to sample for a cell: the middle of a room, or a wall widened by the tolerance for misalignment.
    fn probe(self, cell: usize, limit: usize) -> Range<usize> {
        let Range { start, end } = self.extent(cell);
        let room = self.pitch - self.wall;
        let inset = if cell % 2 == 1 { TRIM * room } else { -TOLERANCE * room };
        let first = ((start + inset).round() as usize).min(limit - 1);
        first..((end - inset).round() as usize).clamp(first + 1, limit)
    }

    fn cell_at(self, pixel: usize) -> usize {
        let place = (pixel as f64 + 0.5 - self.origin + self.wall).max(0.0);
        let cell = 2 * (place / self.pitch) as usize + usize::from(place % self.pitch >= self.wall);
        cell.min(self.cells() - 1)
    }
}

/// Where the grid of rooms and walls lies in a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    across: Axis,
    down: Axis,
}

impl Lattice {
    pub(super) fn find(mask: &Mask, bounds: Bounds, widths: Widths) -> Result<Self, Error> {
        let slack = (widths.wall / 2).max(widths.corridor / 4);
        let mut vertical = Faces::default();
        for y in (bounds.top..bounds.bottom).step_by(sampling_step(bounds.size().height)) {
            vertical.add(&mask.row(y)[bounds.left..bounds.right], slack);
        }
        let mut horizontal = Faces::default();
        for x in (bounds.left..bounds.right).step_by(sampling_step(bounds.size().width)) {
            horizontal.add(&Vec::from_iter((bounds.top..bounds.bottom).map(|y| mask.at((x, y)))), slack);
        }
        let axes = Axis::fit(vertical, bounds.left..bounds.right)
            .zip(Axis::fit(horizontal, bounds.top..bounds.bottom));
        let (across, down) = axes.ok_or_else(|| error!(Unsupported, "picture.no-lattice"))?;
        Ok(Self { across, down })
    }

    pub fn rooms(&self) -> Size {
        Size::new(self.across.rooms, self.down.rooms)
    }

    /// The size of the grid of rooms and walls.
    pub fn size(&self) -> Size {
        Size::new(self.across.cells(), self.down.cells())
    }

    /// The width of a room in pixels, or its height if that is less.
    pub fn room_width(&self) -> f64 {
        (self.across.pitch - self.across.wall).min(self.down.pitch - self.down.wall)
    }

    /// The middle of a cell, in pixels from the picture's top left corner.
    pub fn middle(&self, (x, y): Pixel) -> (f64, f64) {
        (self.across.middle(x), self.down.middle(y))
    }

    /// The open cell that holds an end, or else the nearest of those around it. A gap is never a room.
    pub fn cell_of(&self, end: End, is_open: impl Fn(Pixel) -> bool) -> Option<Pixel> {
        let pixel = end.middle;
        let is_open = |(x, y): Pixel| is_open((x, y)) && !(end.is_gap && x % 2 == 1 && y % 2 == 1);
        let (x, y) = (self.across.cell_at(pixel.0), self.down.cell_at(pixel.1));
        if is_open((x, y)) {
            return Some((x, y));
        }
        let distance = |&cell: &Pixel| {
            let (x, y) = self.middle(cell);
            (x - pixel.0 as f64).hypot(y - pixel.1 as f64)
        };
        let around = Bounds { left: x, top: y, right: x + 1, bottom: y + 1 }.grown(2, self.size());
        around.pixels().filter(|&cell| is_open(cell)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn probe(&self, (x, y): Pixel, picture: Size) -> Bounds {
        let columns = self.across.probe(x, picture.width);
        let rows = self.down.probe(y, picture.height);
        Bounds { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
    }

    /// Whether a cell is open. A wall that is only partly there is an error, so that nothing is guessed.
    pub fn is_open(&self, mask: &Mask, (x, y): Pixel) -> Result<bool, Error> {
        let probe = self.probe((x, y), mask.size);
        let columns = probe.left..probe.right;
        let rows = probe.top..probe.bottom;
        let is_wall = |pixel: Pixel| mask.at(pixel) == Kind::Wall;
        let (covered, whole) = match (x % 2, y % 2) {
            (0, 0) => return Ok(false),
            (0, _) => {
                (rows.clone().filter(|&y| columns.clone().any(|x| is_wall((x, y)))).count(), rows.len())
            }
            (_, 0) => {
                (columns.clone().filter(|&x| rows.clone().any(|y| is_wall((x, y)))).count(), columns.len())
            }
            _ => (probe.pixels().filter(|&pixel| is_wall(pixel)).count(), probe.size().cells()),
        };
        let is_room = x % 2 == 1 && y % 2 == 1;
        // A room may hold a letter or a figure, but no wall may cross it.
        let is_clear = if is_room {
            2 * covered < whole && !self.is_crossed(mask, (x, y))
        } else {
            4 * covered <= whole
        };
        if is_clear {
            Ok(self.is_inside(mask, (x, y)))
        } else if 4 * covered >= 3 * whole {
            Ok(false)
        } else {
            let (x, y) = probe.middle();
            Err(error!(Unsupported, "picture.off-lattice", x = x, y = y))
        }
    }

    /// Whether an unbroken line of wall runs right across a room, or down it.
    fn is_crossed(&self, mask: &Mask, (x, y): Pixel) -> bool {
        let whole = |axis: Axis, cell: usize, limit: usize| {
            let Range { start, end } = axis.extent(cell);
            start.round() as usize..(end.round() as usize).min(limit)
        };
        let is_wall = |pixel: Pixel| mask.at(pixel) == Kind::Wall;
        let Size { width, height } = mask.size;
        self.down
            .probe(y, height)
            .any(|row| whole(self.across, x, width).all(|column| is_wall((column, row))))
            || self
                .across
                .probe(x, width)
                .any(|column| whole(self.down, y, height).all(|row| is_wall((column, row))))
    }

    /// Whether a cell is a room of the maze or beside one, and not in the margin of a maze with a shaped outline.
    fn is_inside(&self, mask: &Mask, (x, y): Pixel) -> bool {
        let rooms = |cell: usize, axis: Axis| [cell.saturating_sub(1) | 1, (cell | 1).min(axis.cells() - 2)];
        // A little of the margin may reach in at a gap.
        let is_in_maze = |room: Pixel| {
            let probe = self.probe(room, mask.size);
            10 * probe.pixels().filter(|&pixel| mask.at(pixel) == Kind::Outside).count()
                <= probe.size().cells()
        };
        rooms(x, self.across).into_iter().zip(rooms(y, self.down)).any(is_in_maze)
    }
}
