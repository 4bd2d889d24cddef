//! Finds the lines that a maze's walls lie on, along one axis.

use std::ops::Range;

use super::mask::{Kind, typical_run_length};

/// The part of the walls' faces that must lie on the lines. The rest may be specks, or a figure in a room.
const MIN_FIT: f64 = 0.9;
/// How far a face may be from its line, as a part of the distance between lines.
const TOLERANCE: f64 = 0.15;
/// The part of a wall's length at each end that is not looked at, since the next wall may spread into it.
const TRIM: f64 = 0.2;

/// The lines along one axis. Its cells are walls and rooms in turn, beginning and ending with a wall.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    /// Where each line of wall ends, in pixels.
    lines: Vec<f64>,
    pub wall: f64,
}

/// The edges of the inner walls, as met by sample lines across the maze.
#[derive(Default)]
pub(super) struct Faces {
    /// Where each wall begins and ends.
    walls: Vec<Range<usize>>,
    /// The same for the outer wall's inner face, on the near side and on the far one.
    near: Vec<usize>,
    far: Vec<usize>,
}

impl Faces {
    /// Records the edges on one line. A wall within `slack` pixels of either end of the line is the outer wall.
    pub fn add(&mut self, line: &[Kind], slack: usize) {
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

/// The fewest evenly spaced rooms whose lines the walls lie on. The first room begins at `near`, and the far outer
/// wall ends `length` after that.
fn even_lines(walls: &[Range<usize>], near: usize, length: usize, wall: usize) -> Option<Vec<f64>> {
    let mut counts = vec![[0_usize; 2]; walls.iter().map(|wall| wall.end + 1).max().unwrap_or(0)];
    for wall in walls {
        counts[wall.start][0] += 1;
        counts[wall.end][1] += 1;
    }
    let places = Vec::from_iter(counts.into_iter().enumerate().filter(|(_, count)| *count != [0; 2]));
    let fits = |&rooms: &usize| {
        let pitch = length as f64 / rooms as f64;
        // Rounding to whole pixels moves a face by up to one, and the outer wall, which places the lines, by another.
        let tolerance = (TOLERANCE * pitch).max((pitch / 4.0).min(2.0));
        let is_on_line = |place: f64| (place - (place / pitch).round() * pitch).abs() <= tolerance;
        let fitting = |&(place, [starts, ends]): &(usize, [usize; 2])| {
            let place = place as f64 - near as f64;
            starts * usize::from(is_on_line(place + wall as f64)) + ends * usize::from(is_on_line(place))
        };
        places.iter().map(fitting).sum::<usize>() as f64 >= MIN_FIT * 2.0 * walls.len() as f64
    };
    let rooms = (1..=length / (wall + 1)).find(fits)?;
    Some((0..=rooms).map(|line| near as f64 + (line * length) as f64 / rooms as f64).collect())
}

/// The same for lines whose spacing drifts, as it does on a curled page. Each peak in the walls' profile is a line.
fn drifting_lines(walls: &[Range<usize>], near: usize, length: usize, wall: usize) -> Option<Vec<f64>> {
    /// How far the spacing may be from its usual value.
    const MAX_DRIFT: f64 = 0.3;
    let mut profile = vec![0; near + length + 1];
    let spread = wall / 4 + 1;
    for crossing in walls.iter().filter(|crossing| crossing.len() <= 2 * wall + 1) {
        let middle = (crossing.start + crossing.end) / 2;
        let around = profile.iter_mut().take(middle + spread + 1).skip(middle.saturating_sub(spread));
        around.for_each(|count| *count += 1);
    }
    let least = profile.iter().max()? / 10;
    // Each peak's place and weight. Nothing outweighs the outer wall.
    let mut found = vec![(near as f64, usize::MAX)];
    let mut place = 0;
    for run in profile.chunk_by(|&one, &other| (one > least) == (other > least)) {
        if run[0] > least {
            let weight = run.iter().sum();
            let moment: usize = run.iter().enumerate().map(|(index, count)| index * count).sum();
            found.push((place as f64 + moment as f64 / weight as f64 + wall as f64 / 2.0, weight));
        }
        place += run.len();
    }
    found.push(((near + length) as f64, usize::MAX));
    let spacings = found.windows(2).map(|pair| (pair[1].0 - pair[0].0).round() as usize);
    let mut spacings = Vec::from_iter(spacings.filter(|&spacing| spacing > wall + 1));
    let median = spacings.len().checked_sub(1)? / 2;
    let pitch = *spacings.select_nth_unstable(median).1 as f64;
    // A lesser peak close to a greater one is a ragged edge or a stray mark.
    let is_line = |&&(place, weight): &&(f64, usize)| {
        !found.iter().any(|&(other, greater)| greater > weight && (other - place).abs() < 0.6 * pitch)
    };
    let peaks = Vec::from_iter(found.iter().filter(is_line).map(|&(place, _)| place));
    let mut lines = vec![peaks[0]];
    for pair in peaks.windows(2) {
        // A line may have no wall on it.
        let space = pair[1] - pair[0];
        let rooms = (space / pitch).round();
        if rooms < 1.0 || (space / pitch - rooms).abs() > MAX_DRIFT {
            return None;
        }
        lines.extend((1..=rooms as usize).map(|room| pair[0] + space * room as f64 / rooms));
    }
    Some(lines)
}

impl Axis {
    /// The lines that the walls lie on, for a maze that covers `span` along the axis.
    pub fn fit(faces: Faces, span: Range<usize>, may_drift: bool) -> Option<Self> {
        let near = typical_run_length(faces.near)?;
        let far = typical_run_length(faces.far)?;
        let inside = span.len().checked_sub(near + far)?;
        // Inner walls that are sampled lengthwise seem too thick. The outer wall's thickness is used only then, since
        // it may be thicker than the others.
        let typical_wall = typical_run_length(faces.walls.iter().map(Range::len).collect()).unwrap_or(near);
        let wall = if typical_wall > 2 * near.max(far) + 1 { near } else { typical_wall };
        // Even lines that are close enough together fit any walls, so a photograph must not fall back on them.
        let find_lines = if may_drift { drifting_lines } else { even_lines };
        let mut lines = find_lines(&faces.walls, near, inside + wall, wall)?;
        lines.iter_mut().for_each(|line| *line += span.start as f64);
        Some(Self { lines, wall: wall as f64 })
    }

    pub fn rooms(&self) -> usize {
        self.lines.len() - 1
    }

    pub fn cells(&self) -> usize {
        2 * self.rooms() + 1
    }

    /// The mean width of a room.
    pub fn room(&self) -> f64 {
        (self.lines[self.rooms()] - self.lines[0]) / self.rooms() as f64 - self.wall
    }

    /// Where a cell begins and ends.
    pub fn extent(&self, cell: usize) -> Range<f64> {
        let line = self.lines[cell / 2];
        match cell % 2 {
            0 => line - self.wall..line,
            _ => line..self.lines[cell / 2 + 1] - self.wall,
        }
    }

    pub fn middle(&self, cell: usize) -> f64 {
        let extent = self.extent(cell);
        (extent.start + extent.end) / 2.0
    }

    /// The pixels to sample for a cell: the middle of a room, or a wall widened by the tolerance for misalignment.
    pub fn probe(&self, cell: usize, limit: usize) -> Range<usize> {
        let Range { start, end } = self.extent(cell);
        let room = self.room();
        let inset = if cell % 2 == 1 { TRIM * room } else { -TOLERANCE * room };
        let first = ((start + inset).round() as usize).min(limit - 1);
        first..((end - inset).round() as usize).clamp(first + 1, limit)
    }

    pub fn cell_at(&self, pixel: usize) -> usize {
        let last = self.cells() - 1;
        (0..last).find(|&cell| pixel as f64 + 0.5 < self.extent(cell).end).unwrap_or(last)
    }
}
