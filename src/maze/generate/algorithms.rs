//! The algorithms that carve a maze: three that grow one spanning tree, two that merge many trees, and recursive
//! division. None uses recursion.

use super::rooms::Rooms;
use crate::base::geometry::{Direction, Size};
use crate::search::Limit;

/// Walks on into a new room while there is one, and backs up when there is none.
pub(super) fn backtracker(rooms: &mut Rooms) -> Result<(), Limit> {
    let mut room = rooms.random.below(rooms.size.cells());
    let mut stack: Vec<Direction> = Vec::new();
    loop {
        if let Some(direction) = rooms.pick(room, |rooms, _, next| !rooms.has_door(next)) {
            rooms.memory.make_room(&mut stack, 1, 0)?;
            stack.push(direction);
            room = rooms.connect(room, direction)?;
        } else if let Some(direction) = stack.pop()
            && let Some(back) = rooms.size.neighbour(room, direction.opposite())
        {
            room = back;
        } else {
            return Ok(());
        }
    }
}

/// Joins a random room from the tree's edge to a random neighbour in the tree.
pub(super) fn prim(rooms: &mut Rooms) -> Result<(), Limit> {
    let first = rooms.random.below(rooms.size.cells());
    let mut is_listed = rooms.memory.filled(rooms.size.cells(), false)?;
    let mut frontier = vec![first as u32];
    is_listed[first] = true;
    while !frontier.is_empty() {
        let room = frontier.swap_remove(rooms.random.below(frontier.len())) as usize;
        if let Some(direction) = rooms.pick(room, |rooms, _, next| next == first || rooms.has_door(next)) {
            rooms.connect(room, direction)?;
        }
        rooms.memory.make_room(&mut frontier, 4, 0)?;
        for (_, next) in rooms.size.neighbours(room) {
            if !is_listed[next] {
                is_listed[next] = true;
                frontier.push(next as u32);
            }
        }
    }
    Ok(())
}

/// Wilson's algorithm: walks at random from each room until it meets the tree, and adds the loop-erased walk.
pub(super) fn wilson(rooms: &mut Rooms) -> Result<(), Limit> {
    // Any root gives a uniform spanning tree, and random walks find one in the middle soonest.
    let size = rooms.size;
    let root = size.height / 2 * size.width + size.width / 2;
    // Keeping only the last exit from each room erases a walk's loops.
    let mut exits = rooms.memory.filled(size.cells(), Direction::Left)?;
    for first in 0..size.cells() {
        let mut room = first;
        while room != root && !rooms.has_door(room) {
            let direction = Direction::ALL[rooms.random.quarter()];
            if let Some(next) = size.neighbour(room, direction) {
                exits[room] = direction;
                room = next;
            }
            rooms.tick()?;
        }
        let joined = room;
        room = first;
        while room != joined {
            room = rooms.connect(room, exits[room])?;
        }
    }
    Ok(())
}

/// Disjoint sets, as each member's parent. A root is its own parent.
struct UnionFind(Vec<u32>);

impl UnionFind {
    fn reset(&mut self) {
        for (parent, member) in self.0.iter_mut().zip(0..) {
            *parent = member;
        }
    }

    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] as usize != member {
            self.0[member] = self.0[self.0[member] as usize];
            member = self.0[member] as usize;
        }
        member
    }

    /// Merges two sets. False if they were one set already.
    fn union(&mut self, first: usize, second: usize) -> bool {
        let first = self.find(first);
        let second = self.find(second);
        self.0[first.max(second)] = first.min(second) as u32;
        first != second
    }
}

/// Takes the walls in random order, and opens each that parts two trees.
pub(super) fn kruskal(rooms: &mut Rooms) -> Result<(), Limit> {
    let size = rooms.size;
    let mut sets = UnionFind(rooms.numbers(size.cells())?);
    // Each room has two walls of its own: the right and the lower.
    let mut walls = rooms.numbers(2 * size.cells())?;
    while !walls.is_empty() {
        let wall = walls.swap_remove(rooms.random.below(walls.len())) as usize;
        let room = wall / 2;
        let direction = [Direction::Right, Direction::Down][wall % 2];
        if size.neighbour(room, direction).is_some_and(|next| sets.union(room, next)) {
            rooms.connect(room, direction)?;
        }
        rooms.tick()?;
    }
    Ok(())
}

/// Works down a row at a time, knowing only which rooms of that row are joined already.
pub(super) fn eller(rooms: &mut Rooms) -> Result<(), Limit> {
    let Size { width, height } = rooms.size;
    let mut row = UnionFind(vec![0; width]);
    let mut below = UnionFind(vec![0; width]);
    row.reset();
    for y in 0..height {
        let is_last = y + 1 == height;
        for x in 1..width {
            if (is_last || rooms.flip_coin()) && row.union(x - 1, x) {
                rooms.connect(y * width + x, Direction::Left)?;
            }
        }
        if is_last {
            break;
        }
        // Every set needs a door downward. If chance has given it none, its last room gets one.
        let mut last_of = vec![0; width];
        for x in 0..width {
            last_of[row.find(x)] = x;
        }
        let mut first_door_down = vec![None; width];
        below.reset();
        for x in 0..width {
            let set = row.find(x);
            let by_chance = rooms.random.quarter() == 0;
            let is_last_chance = first_door_down[set].is_none() && last_of[set] == x;
            if by_chance || is_last_chance {
                rooms.connect(y * width + x, Direction::Down)?;
                below.union(*first_door_down[set].get_or_insert(x), x);
            }
        }
        std::mem::swap(&mut row, &mut below);
    }
    Ok(())
}

/// Splits each chamber in two across its longer side, with one door between the halves.
pub(super) fn divide(rooms: &mut Rooms) -> Result<(), Limit> {
    let stride = rooms.size.width;
    let mut chambers = vec![(0, rooms.size.width, rooms.size.height)];
    while let Some((corner, width, height)) = chambers.pop() {
        if width * height == 1 {
            continue;
        }
        let wall_is_vertical = width > height || (width == height && rooms.flip_coin());
        if wall_is_vertical {
            let left = 1 + rooms.random.below(width - 1);
            let door = rooms.random.below(height);
            rooms.connect(corner + door * stride + left, Direction::Left)?;
            chambers.extend([(corner, left, height), (corner + left, width - left, height)]);
        } else {
            let top = 1 + rooms.random.below(height - 1);
            let door = rooms.random.below(width);
            rooms.connect(corner + top * stride + door, Direction::Up)?;
            chambers.extend([(corner, width, top), (corner + top * stride, width, height - top)]);
        }
    }
    Ok(())
}
