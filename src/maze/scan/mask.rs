//! What each pixel is, and the connected regions that pixels form.

use super::bounds::{Bounds, Pixel, Place, squared_distance};
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::camera::raster::filled;

/// With corridors no wider than this, a picture is a grid: each pixel was meant as a cell.
pub(super) const MAX_CELL_PIXELS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Floor,
    Wall,
    /// The margin, and whatever is written in it.
    Outside,
    /// `Seen` and `Chosen` are temporary marks, used while regions are classified.
    Seen,
    Chosen,
}

#[derive(Clone)]
pub(crate) struct Mask {
    pub size: Size,
    pub kinds: Vec<Kind>,
}

/// Pixels of one kind that touch. Floor joins only at sides, as a path does, and the rest at corners too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region {
    pub seed: Pixel,
    pub bounds: Bounds,
    pub area: usize,
    /// The sides of its pixels that face something else.
    pub perimeter: usize,
    pub has_hole: bool,
}

/// The usual widths of a maze's corridors and walls, in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Widths {
    pub corridor: usize,
    pub wall: usize,
}

impl Widths {
    pub(super) fn are_cells(self) -> bool {
        self.corridor.max(self.wall) <= MAX_CELL_PIXELS
    }
}

/// The typical width of a corridor or wall, from the lengths of runs along sample lines. About half of the runs are
/// crossings and the rest run lengthwise, so the 33rd percentile is a crossing, and is above any stray specks.
pub(super) fn typical_run_length(mut lengths: Vec<usize>) -> Option<usize> {
    let third = lengths.len() / 3;
    (!lengths.is_empty()).then(|| *lengths.select_nth_unstable(third).1)
}

/// Whether many runs are about the typical length, as those across a maze's corridors or walls are. The runs in wood
/// grain, foliage or lettering have every length.
pub(super) fn are_regular(lengths: &[usize], typical: usize) -> bool {
    let usual =
        lengths.iter().filter(|&&length| 3 * length >= 2 * typical && 2 * length <= 3 * typical).count();
    // Short runs have few lengths to choose from.
    let least_percent = if typical <= 2 * MAX_CELL_PIXELS { 45 } else { 33 };
    100 * usual >= least_percent * lengths.len()
}

/// A step that samples about this many of `count` lines. It is odd, so as not to meet only walls or only rooms.
pub(super) fn sampling_step(count: usize) -> usize {
    const SAMPLED_LINES: usize = 200;
    (count / SAMPLED_LINES) | 1
}

impl Mask {
    pub(super) fn new(size: Size, kind: Kind) -> Result<Self, Error> {
        Ok(Self { size, kinds: filled(size.cells(), kind, size)? })
    }

    #[inline(always)]
    pub fn at(&self, (x, y): Pixel) -> Kind {
        self.kinds[y * self.size.width + x]
    }

    /// The kind of the pixel that holds a place, which may be beyond the picture.
    #[inline(always)]
    pub(super) fn under(&self, (x, y): Place) -> Kind {
        // Through `u32`, which processors convert to far faster than to `usize`.
        let pixel = (x as u32 as usize, y as u32 as usize);
        let is_within = x >= 0.0 && y >= 0.0 && pixel.0 < self.size.width && pixel.1 < self.size.height;
        if is_within { self.at(pixel) } else { Kind::Outside }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, (x, y): Pixel, kind: Kind) {
        self.kinds[y * self.size.width + x] = kind;
    }

    pub fn row(&self, y: usize) -> &[Kind] {
        &self.kinds[y * self.size.width..][..self.size.width]
    }

    pub(super) fn row_mut(&mut self, y: usize) -> &mut [Kind] {
        &mut self.kinds[y * self.size.width..][..self.size.width]
    }

    pub(super) fn replace(&mut self, from: Kind, to: Kind) {
        self.kinds.iter_mut().for_each(|kind| *kind = if *kind == from { to } else { *kind });
    }

    pub(super) fn count(&self, wanted: Kind) -> usize {
        self.kinds.iter().filter(|&&kind| kind == wanted).count()
    }

    /// The pixel of floor that is nearest to a place, if there is any.
    pub fn nearest_floor(&self, (x, y): Pixel) -> Option<Pixel> {
        let nearest_in_row = |row: usize| {
            let (before, after) = self.row(row).split_at(x.min(self.size.width));
            let left = before.iter().rposition(|&kind| kind == Kind::Floor);
            let right = after.iter().position(|&kind| kind == Kind::Floor).map(|along| before.len() + along);
            left.into_iter().chain(right).map(move |column| (column, row))
        };
        let candidates = (0..self.size.height).flat_map(nearest_in_row);
        candidates.min_by_key(|&pixel| squared_distance(pixel, (x, y)))
    }

    /// Flood-fills the region at `seed` with another kind. No pixel that touches the region may have that kind yet.
    pub(super) fn fill(&mut self, seed: Pixel, to: Kind) -> Region {
        let from = self.at(seed);
        let reach = usize::from(from != Kind::Floor);
        let Size { width, height } = self.size;
        let bounds = Bounds { left: seed.0, top: seed.1, right: seed.0 + 1, bottom: seed.1 + 1 };
        let mut region = Region { seed, bounds, area: 0, perimeter: 0, has_hole: false };
        let mut runs = 0;
        let mut contacts = 0;
        let mut waiting = vec![(seed.0 as u32, seed.1 as u32)];
        while let Some((x, y)) = waiting.pop().map(|(x, y)| (x as usize, y as usize)) {
            let row = self.row_mut(y);
            if row[x] != from {
                continue;
            }
            let left = row[..x].iter().rposition(|&kind| kind != from).map_or(0, |before| before + 1);
            let right = row[x..].iter().position(|&kind| kind != from).map_or(width, |along| x + along);
            row[left..right].fill(to);
            runs += 1;
            region.area += right - left;
            region.perimeter += 2 + 2 * (right - left);
            region.bounds = region.bounds.union(Bounds { left, top: y, right, bottom: y + 1 });
            for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&next| next < height) {
                let row = self.row(next);
                region.perimeter -=
                    row[left..right].iter().filter(|&&kind| kind == from || kind == to).count();
                let mut column = left.saturating_sub(reach);
                for run in row[column..(right + reach).min(width)].chunk_by(|first, second| first == second) {
                    if run[0] == from {
                        contacts += 1;
                        waiting.push((column as u32, next as u32));
                    }
                    column += run.len();
                }
            }
        }
        // Runs that enclose nothing form a tree, which has one contact fewer than it has runs.
        region.has_hole = contacts >= runs;
        region
    }

    /// Turns each region of one kind into `Seen`, and then shows it to `visit`.
    pub(super) fn each_region(&mut self, wanted: Kind, mut visit: impl FnMut(&mut Self, Region)) {
        let mut next = 0;
        while let Some(along) = self.kinds[next..].iter().position(|&kind| kind == wanted) {
            next += along;
            let region = self.fill((next % self.size.width, next / self.size.width), Kind::Seen);
            visit(self, region);
        }
    }

    /// Whether floor joins two pixels.
    pub fn joins(&mut self, from: Pixel, to: Pixel) -> bool {
        if self.at(from) != Kind::Floor {
            return false;
        }
        self.fill(from, Kind::Seen);
        let is_joined = self.at(to) == Kind::Seen;
        self.replace(Kind::Seen, Kind::Floor);
        is_joined
    }

    /// The lengths of the runs of floor, and of wall, along some rows and columns, apart from those at the ends.
    pub(super) fn runs(&self, bounds: Bounds) -> [Vec<usize>; 2] {
        let mut corridors = Vec::new();
        let mut walls = Vec::new();
        let mut measure = |line: &[Kind]| {
            let mut runs = line.chunk_by(|&first, &second| (first == Kind::Floor) == (second == Kind::Floor));
            runs.next();
            runs.next_back();
            for run in runs {
                if run[0] == Kind::Floor { &mut corridors } else { &mut walls }.push(run.len());
            }
        };
        for y in (bounds.top..bounds.bottom).step_by(sampling_step(bounds.size().height)) {
            measure(&self.row(y)[bounds.left..bounds.right]);
        }
        for x in (bounds.left..bounds.right).step_by(sampling_step(bounds.size().width)) {
            measure(&Vec::from_iter((bounds.top..bounds.bottom).map(|y| self.at((x, y)))));
        }
        [corridors, walls]
    }

    pub(super) fn widths(&self, bounds: Bounds) -> Widths {
        let [corridors, walls] = self.runs(bounds);
        Widths {
            corridor: typical_run_length(corridors).unwrap_or(1),
            wall: typical_run_length(walls).unwrap_or(1),
        }
    }
}
