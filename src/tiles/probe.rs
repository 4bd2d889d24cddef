//! IDA* with the Manhattan distance, for a board of any size. It needs no tables, so an easy board is solved
//! before any would have loaded.

use super::Board;
use crate::base::geometry::{Direction, Size};
use crate::search::{Limit, Meter, Stats};

/// A cell's column and row.
type Point = (i8, i8);

/// What a move in each `Direction` adds to the blank's column and row.
const OFFSETS: [Point; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
/// Expansions between checks of the limits: under a millisecond.
const POLL_EVERY: u64 = 1 << 14;

/// How an iteration of IDA* ends.
enum Ending {
    Found,
    /// No solution is as short as the bound.
    Exhausted,
    OutOfNodes,
}

pub(super) struct Probe {
    size: Size,
    /// The home of the tile on each cell.
    homes: Vec<Point>,
    blank: Point,
    manhattan: u32,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    pub stats: Stats,
}

/// A node on the current path.
#[derive(Clone, Copy)]
struct Frame {
    /// The moves not yet tried, a bit each.
    untried: u8,
    /// How many more moves may take a tile away from home.
    slack: u32,
}

impl Probe {
    /// `start` must reach `goal`.
    pub fn new(start: &Board, goal: &Board) -> Self {
        let size = start.size();
        let cells = goal.cells();
        let point = |cell: usize| (size.locate(cell).0 as i8, size.locate(cell).1 as i8);
        let home_cells = || start.tiles().iter().map(|&tile| usize::from(cells[usize::from(tile)]));
        let gaps = home_cells().enumerate().filter(|&(cell, _)| cell != start.blank());
        let manhattan = gaps.map(|(cell, home)| size.distance(cell, home) as u32).sum();
        let homes = home_cells().map(point).collect();
        let blank = point(start.blank());
        Self { size, homes, blank, manhattan, lower_bound: manhattan, stats: Stats::default() }
    }

    /// A shortest solution, unless `max_nodes` are expanded first.
    pub fn solve(&mut self, max_nodes: u64, meter: &Meter) -> Result<Option<Vec<Direction>>, Limit> {
        while self.stats.expanded < max_nodes {
            if meter.limits.depth.is_some_and(|max| self.lower_bound > max) {
                return Err(Limit::Depth);
            }
            let mut path = Vec::new();
            match self.iteration(&mut path, max_nodes, meter)? {
                Ending::Found => return Ok(Some(path)),
                // Every solution has the parity of the Manhattan distance.
                Ending::Exhausted => self.lower_bound += 2,
                Ending::OutOfNodes => break,
            }
        }
        Ok(None)
    }

    /// An optimistic estimate of the nodes needed to rule out every length below `length`.
    pub fn forecast(&self, length: usize) -> f64 {
        /// How many times more nodes an iteration takes than the last, at best.
        const GROWTH: f64 = 4.0;
        let iterations = length.saturating_sub(self.lower_bound as usize).div_ceil(2);
        self.stats.expanded as f64 * GROWTH.powf(iterations as f64 - 1.0)
    }

    /// Looks for a solution as short as the bound, and leaves it in `path`.
    fn iteration(
        &mut self,
        path: &mut Vec<Direction>,
        max_nodes: u64,
        meter: &Meter,
    ) -> Result<Ending, Limit> {
        let mut homes = self.homes.clone();
        let mut blank = self.blank;
        let mut frames = Vec::new();
        let width = self.size.width;
        let right = self.size.width as i8 - 1;
        let bottom = self.size.height as i8 - 1;
        let cell = |(x, y): Point| y as usize * width + x as usize;
        let open_directions = |(x, y): Point| {
            u8::from(x > 0) | u8::from(y > 0) << 1 | u8::from(x < right) << 2 | u8::from(y < bottom) << 3
        };
        // A move away from home raises f by two.
        let slack = (self.lower_bound - self.manhattan) / 2;
        let mut entered = Some(Frame { untried: open_directions(blank), slack });
        loop {
            if let Some(frame) = entered.take() {
                if path.len() as u32 == self.lower_bound {
                    return Ok(Ending::Found);
                } else if self.stats.expanded >= max_nodes {
                    return Ok(Ending::OutOfNodes);
                }
                meter.tick(self.stats.expanded, POLL_EVERY, f64::from(self.lower_bound))?;
                self.stats.expanded += 1;
                frames.push(frame);
            }
            let Some(frame) = frames.last_mut() else { return Ok(Ending::Exhausted) };
            // The blank either tries a new move, or takes the last one back.
            let going_on = frame.untried != 0;
            let direction = match (going_on, path.last()) {
                (true, _) => frame.untried.trailing_zeros() as usize,
                (false, Some(last)) => last.opposite() as usize,
                (false, None) => return Ok(Ending::Exhausted),
            };
            let (across, down) = OFFSETS[direction % 4];
            let next = (blank.0 + across, blank.1 + down);
            let home = homes[cell(next)];
            if going_on {
                frame.untried &= frame.untried - 1;
                self.stats.generated += 1;
                // The tile goes the other way from the blank, which helps if its home lies that way.
                let helps = across * (next.0 - home.0) + down * (next.1 - home.1) > 0;
                let Some(slack) = frame.slack.checked_sub(u32::from(!helps)) else { continue };
                let reverse = direction ^ 2;
                entered = Some(Frame { untried: open_directions(next) & !(1 << reverse), slack });
                path.push(Direction::ALL[direction % 4]);
            } else {
                frames.pop();
                path.pop();
            }
            homes[cell(blank)] = home;
            blank = next;
        }
    }
}
