//! A maze without loops, in which a path needs no search.
//!
//! Each tree is cut into chains that follow the larger branch at every fork. A chain's cells get consecutive places,
//! so a path is a few runs of one array: leaving a chain at least doubles the size of the branch.

use smallvec::SmallVec;

use super::regions::POLL_EVERY;
use crate::maze::grid::{CellId, Grid, WALL};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Progress, Reservation, Task};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Chain {
    /// The place of its top cell, and of the cell that it hangs from.
    top: u32,
    above: u32,
}

pub(super) struct Forest {
    /// By cell. A cell's place is after those of all the cells above it.
    places: Vec<u32>,
    /// By place.
    chains: Vec<Chain>,
    /// By place: the move down into the cell.
    moves: Vec<Move>,
}

/// A cell, and how it was reached from the root.
#[derive(Clone, Copy)]
struct Visit {
    cell: CellId,
    /// The index of the visit before it, which for a root is its own.
    parent: u32,
    way: Move,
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
            visits.push(Visit { cell: root as CellId, parent: done as u32, way: Move::Down });
        }
        while let Some(&Visit { cell, .. }) = visits.get(done) {
            if done % POLL_EVERY == 0 {
                meter.poll(Progress::counting(Task::Table, done as u64, visits.capacity() as u64))?;
            }
            for &way in Move::ALL {
                if let Some(next) = grid.step(cell, way, rule).filter(|&next| seen[next as usize] == UNSEEN) {
                    seen[next as usize] = 0;
                    visits.push(Visit { cell: next, parent: done as u32, way });
                }
            }
            done += 1;
        }
    }
    Ok(visits)
}

impl Forest {
    pub fn new(grid: &Grid, rule: Diagonals, meter: &Meter, memory: &mut Reservation) -> Result<Self, Limit> {
        let mut passing = meter.reservation();
        let mut places = memory.filled(grid.costs.len(), UNSEEN)?;
        let visits = visits(grid, rule, &mut places, meter, &mut passing)?;

        // Upwards: the size of each branch, and the length of the chain that goes down from each cell.
        let mut sizes = passing.filled(visits.len(), 1u32)?;
        let mut lengths = passing.filled(visits.len(), 1u32)?;
        let mut largest = passing.filled(visits.len(), UNSEEN)?;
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

        // Downwards: a cell goes on with its parent's chain, or begins one in the next free places.
        let mut chains = memory.filled(visits.len(), Chain::default())?;
        let mut moves = memory.filled(visits.len(), Move::Down)?;
        let mut free = 0;
        for (index, visit) in visits.iter().enumerate() {
            let above = places[visits[visit.parent as usize].cell as usize];
            let (place, chain) = if largest[visit.parent as usize] == index as u32 {
                (above + 1, chains[above as usize])
            } else {
                free += lengths[index];
                (free - lengths[index], Chain { top: free - lengths[index], above })
            };
            places[visit.cell as usize] = place;
            chains[place as usize] = chain;
            moves[place as usize] = visit.way;
        }
        Ok(Self { places, chains, moves })
    }

    /// The only path between two cells of one tree.
    pub fn path(&self, start: CellId, goal: CellId) -> Vec<Move> {
        let mut ends = [start, goal].map(|cell| self.places[cell as usize] as usize);
        let mut runs: [SmallVec<[&[Move]; 32]>; 2] = Default::default();
        loop {
            let [first, second] = ends.map(|place| self.chains[place]);
            if first.top == second.top {
                break;
            }
            let (side, chain) = if first.top > second.top { (0, first) } else { (1, second) };
            runs[side].push(&self.moves[chain.top as usize..=ends[side]]);
            ends[side] = chain.above as usize;
        }
        let lower = usize::from(ends[1] > ends[0]);
        runs[lower].push(&self.moves[ends[1 - lower] + 1..ends[lower] + 1]);

        let mut path = Vec::with_capacity(runs.iter().flatten().map(|run| run.len()).sum());
        runs[0].iter().for_each(|run| Move::extend_backwards(&mut path, run));
        runs[1].iter().rev().for_each(|run| path.extend_from_slice(run));
        path
    }
}
