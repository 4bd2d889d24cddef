//! Generators that merge many trees into one.

use super::rooms::Rooms;
use crate::base::geometry::{Direction, Size};
use crate::search::Limit;

/// Disjoint sets: each member's parent, with a root its own.
struct Sets(Vec<u32>);

impl Sets {
    fn reset(&mut self) {
        self.0.iter_mut().zip(0..).for_each(|(parent, member)| *parent = member);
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
        let (first, second) = (self.root(first), self.root(second));
        self.0[first.max(second)] = first.min(second) as u32;
        first != second
    }
}

pub(super) fn kruskal(rooms: &mut Rooms) -> Result<(), Limit> {
    let size = rooms.size;
    let (mut sets, mut walls) =
        (Sets(rooms.memory.filled(size.cells(), 0)?), rooms.memory.filled(2 * size.cells(), 0u32)?);
    sets.reset();
    walls.iter_mut().zip(0..).for_each(|(wall, number)| *wall = number);
    while !walls.is_empty() {
        let wall = walls.swap_remove(rooms.random.below(walls.len())) as usize;
        let (room, way) = (wall / 2, [Direction::Right, Direction::Down][wall % 2]);
        if size.neighbour(room, way).is_some_and(|next| sets.join(room, next)) {
            rooms.connect(room, way)?;
        }
        rooms.tick()?;
    }
    Ok(())
}

pub(super) fn eller(rooms: &mut Rooms) -> Result<(), Limit> {
    let Size { width, height } = rooms.size;
    let (mut row, mut below) = (Sets(vec![0; width]), Sets(vec![0; width]));
    row.reset();
    for y in 0..height {
        let is_last = y + 1 == height;
        for x in 1..width {
            if (is_last || rooms.random.quarter() < 2) && row.join(x - 1, x) {
                rooms.connect(y * width + x, Direction::Left)?;
            }
        }
        // Every set must go on downward: by chance, or else through its last room.
        let (mut last_of, mut way_down) = (vec![0; width], vec![None; width]);
        (0..width).for_each(|x| last_of[row.root(x)] = x);
        below.reset();
        for x in (0..width).filter(|_| !is_last) {
            let set = row.root(x);
            if rooms.random.quarter() == 0 || way_down[set].is_none() && last_of[set] == x {
                rooms.connect(y * width + x, Direction::Down)?;
                below.join(*way_down[set].get_or_insert(x), x);
            }
        }
        std::mem::swap(&mut row, &mut below);
    }
    Ok(())
}
