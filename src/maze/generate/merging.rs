//! Generators that merge many trees into one.

use super::rooms::Rooms;
use crate::base::geometry::{Direction, Size};
use crate::search::Limit;

/// Disjoint sets: each member's parent, with a root its own.
struct Sets(Vec<u32>);

impl Sets {
    fn reset(&mut self) {
        for (parent, member) in self.0.iter_mut().zip(0..) {
            *parent = member;
        }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// False if they were one set already.
    fn join(&mut self, first: usize, second: usize) -> bool {
        let first = self.root(first);
        let second = self.root(second);
        self.0[first.max(second)] = first.min(second) as u32;
        first != second
    }
}

/// Takes the walls in random order, and opens each that parts two trees.
pub(super) fn kruskal(rooms: &mut Rooms) -> Result<(), Limit> {
    let size = rooms.size;
    let mut sets = Sets(rooms.numbers(size.cells())?);
    // Each room has two walls of its own: the right and the lower.
    let mut walls = rooms.numbers(2 * size.cells())?;
    while !walls.is_empty() {
        let wall = walls.swap_remove(rooms.random.below(walls.len())) as usize;
        let room = wall / 2;
        let way = [Direction::Right, Direction::Down][wall % 2];
        if size.neighbour(room, way).is_some_and(|next| sets.join(room, next)) {
            rooms.connect(room, way)?;
        }
        rooms.tick()?;
    }
    Ok(())
}

/// Works down a row at a time, knowing only which rooms of that row are joined already.
pub(super) fn eller(rooms: &mut Rooms) -> Result<(), Limit> {
    let Size { width, height } = rooms.size;
    let mut row = Sets(vec![0; width]);
    let mut below = Sets(vec![0; width]);
    row.reset();
    for y in 0..height {
        let is_last = y + 1 == height;
        for x in 1..width {
            if (is_last || rooms.toss()) && row.join(x - 1, x) {
                rooms.connect(y * width + x, Direction::Left)?;
            }
        }
        if is_last {
            break;
        }
        // Every set must go on downward: by chance, or else through its last room.
        let mut last_of = vec![0; width];
        for x in 0..width {
            last_of[row.root(x)] = x;
        }
        let mut way_down = vec![None; width];
        below.reset();
        for x in 0..width {
            let set = row.root(x);
            let by_chance = rooms.random.quarter() == 0;
            let is_last_chance = way_down[set].is_none() && last_of[set] == x;
            if by_chance || is_last_chance {
                rooms.connect(y * width + x, Direction::Down)?;
                below.join(*way_down[set].get_or_insert(x), x);
            }
        }
        std::mem::swap(&mut row, &mut below);
    }
    Ok(())
}
