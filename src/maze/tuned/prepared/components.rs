//! The connected components of a map, and paths without a search where every component is a tree.
//!
//! Each tree is divided into heavy paths, which follow the larger subtree at every fork (heavy-light decomposition).
//! The cells of a heavy path are consecutive in one array, so any path is a few slices of it: each step up from one
//! heavy path to the next at least doubles the subtree's size.

use smallvec::SmallVec;

use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// Cells between checks of the limits.
const POLL_EVERY: usize = 1 << 14;

/// The connected components of a map, so that an unreachable goal is known at once.
pub(super) struct Components {
    /// Each open cell's component, numbered from 1.
    numbers: Vec<u32>,
    /// Whether every component is a tree.
    pub is_forest: bool,
}

impl Components {
    pub fn new(grid: &Grid, rule: Diagonals, meter: &Meter, memory: &mut Reservation) -> Result<Self, Limit> {
        let mut numbers = memory.filled(grid.costs.len(), 0u32)?;
        let mut unvisited: Vec<CellId> = Vec::new();
        let mut temporary = meter.reservation();
        let mut components = 0;
        let mut cells = 0;
        let mut exits = 0;
        for first in 0..numbers.len() {
            if grid.costs[first] == WALL || numbers[first] != 0 {
                continue;
            }
            components += 1;
            numbers[first] = components;
            unvisited.push(first as CellId);
            while let Some(cell) = unvisited.pop() {
                if cells % POLL_EVERY == 0 {
                    meter.poll(Progress::open_ended(Task::Table, cells as u64))?;
                }
                cells += 1;
                temporary.make_room(&mut unvisited, Move::ALL.len(), 0)?;
                for next in Move::ALL.iter().filter_map(|&direction| grid.step(cell, direction, rule)) {
                    exits += 1;
                    if std::mem::replace(&mut numbers[next as usize], components) == 0 {
                        unvisited.push(next);
                    }
                }
            }
        }
        // A tree has one edge fewer than it has nodes, and each edge is two exits.
        Ok(Self { numbers, is_forest: exits / 2 + components as usize == cells })
    }

    pub fn are_connected(&self, first: CellId, second: CellId) -> bool {
        self.numbers[first as usize] == self.numbers[second as usize]
    }
}

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct HeavyPath {
    /// The places of its top cell and of that cell's parent.
    top: u32,
    above: u32,
}

pub(super) struct Forest {
    /// Each cell's place in the arrays below, which is after those of all its ancestors.
    places: Vec<u32>,
    /// By place.
    heavy_paths: Vec<HeavyPath>,
    /// By place: the move down into the cell.
    moves: Vec<Move>,
}

/// A cell, and how it was reached from the root.
#[derive(Clone, Copy)]
struct Visit {
    cell: CellId,
    /// The index of the visit before it, which for a root is its own.
    parent: u32,
    direction: Move,
}

/// Every open cell, each after its parent.
fn visits(
    grid: &Grid,
    rule: Diagonals,
    seen: &mut [u32],
    meter: &Meter,
    memory: &mut Reservation,
) -> Result<Vec<Visit>, Limit> {
    let mut visits: Vec<Visit> = Vec::new();
    memory.make_room(&mut visits, grid.costs.iter().filter(|&&cost| cost != WALL).count(), 0)?;
    let mut done = 0;
    for root in 0..seen.len() {
        if grid.costs[root] != WALL && seen[root] == UNSEEN {
            seen[root] = 0;
            visits.push(Visit { cell: root as CellId, parent: done as u32, direction: Move::Down });
        }
        while let Some(&Visit { cell, .. }) = visits.get(done) {
            if done % POLL_EVERY == 0 {
                meter.poll(Progress::counting(Task::Table, done as u64, visits.capacity() as u64))?;
            }
            for &direction in Move::ALL {
                if let Some(next) =
                    grid.step(cell, direction, rule).filter(|&next| seen[next as usize] == UNSEEN)
                {
                    seen[next as usize] = 0;
                    visits.push(Visit { cell: next, parent: done as u32, direction });
                }
            }
            done += 1;
        }
    }
    Ok(visits)
}

impl Forest {
    pub fn new(grid: &Grid, rule: Diagonals, meter: &Meter, memory: &mut Reservation) -> Result<Self, Limit> {
        let mut temporary = meter.reservation();
        let mut places = memory.filled(grid.costs.len(), UNSEEN)?;
        let visits = visits(grid, rule, &mut places, meter, &mut temporary)?;

        // From the leaves up: the size of each subtree, and the length of the heavy path that goes down from each
        // cell.
        let mut sizes = temporary.filled(visits.len(), 1u32)?;
        let mut lengths = temporary.filled(visits.len(), 1u32)?;
        let mut largest = temporary.filled(visits.len(), UNSEEN)?;
        for (index, visit) in
            visits.iter().enumerate().rev().filter(|(index, visit)| visit.parent as usize != *index)
        {
            let parent = visit.parent as usize;
            sizes[parent] += sizes[index];
            if largest[parent] == UNSEEN || sizes[index] > sizes[largest[parent] as usize] {
                largest[parent] = index as u32;
                lengths[parent] = lengths[index] + 1;
            }
        }

        // From the roots down: a cell continues its parent's heavy path, or begins a new one at the next free place.
        let mut heavy_paths = memory.filled(visits.len(), HeavyPath::default())?;
        let mut moves = memory.filled(visits.len(), Move::Down)?;
        let mut free = 0;
        for (index, visit) in visits.iter().enumerate() {
            let above = places[visits[visit.parent as usize].cell as usize];
            let (place, heavy_path) = if largest[visit.parent as usize] == index as u32 {
                (above + 1, heavy_paths[above as usize])
            } else {
                free += lengths[index];
                (free - lengths[index], HeavyPath { top: free - lengths[index], above })
            };
            places[visit.cell as usize] = place;
            heavy_paths[place as usize] = heavy_path;
            moves[place as usize] = visit.direction;
        }
        Ok(Self { places, heavy_paths, moves })
    }

    /// The only path between two cells of one tree.
    pub fn path(&self, start: CellId, goal: CellId) -> Vec<Move> {
        let mut ends = [start, goal].map(|cell| self.places[cell as usize] as usize);
        let mut runs: [SmallVec<[&[Move]; 32]>; 2] = Default::default();
        loop {
            let [first, second] = ends.map(|place| self.heavy_paths[place]);
            if first.top == second.top {
                break;
            }
            let (side, heavy_path) = if first.top > second.top { (0, first) } else { (1, second) };
            runs[side].push(&self.moves[heavy_path.top as usize..=ends[side]]);
            ends[side] = heavy_path.above as usize;
        }
        let lower = usize::from(ends[1] > ends[0]);
        runs[lower].push(&self.moves[ends[1 - lower] + 1..ends[lower] + 1]);

        let mut path = Vec::with_capacity(runs.iter().flatten().map(|run| run.len()).sum());
        runs[0].iter().for_each(|run| Move::extend_backwards(&mut path, run));
        runs[1].iter().rev().for_each(|run| path.extend_from_slice(run));
        path
    }
}
