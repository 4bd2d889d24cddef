//! Generators that grow one tree until it holds every room.

use super::rooms::Rooms;
use crate::base::geometry::Direction;
use crate::search::Limit;

/// Walks on into a new room while there is one, and backs up when there is none.
pub(super) fn backtracker(rooms: &mut Rooms) -> Result<(), Limit> {
    let mut room = rooms.random.below(rooms.size.cells());
    let mut trail: Vec<Direction> = Vec::new();
    loop {
        if let Some(way) = rooms.pick(room, |rooms, _, next| !rooms.has_door(next)) {
            rooms.memory.make_room(&mut trail, 1, 0)?;
            trail.push(way);
            room = rooms.connect(room, way)?;
        } else if let Some(way) = trail.pop()
            && let Some(back) = rooms.size.neighbour(room, way.opposite())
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
    let mut edge = vec![first as u32];
    is_listed[first] = true;
    while !edge.is_empty() {
        let room = edge.swap_remove(rooms.random.below(edge.len())) as usize;
        if let Some(way) = rooms.pick(room, |rooms, _, next| next == first || rooms.has_door(next)) {
            rooms.connect(room, way)?;
        }
        rooms.memory.make_room(&mut edge, 4, 0)?;
        for (_, next) in rooms.size.neighbours(room) {
            if !is_listed[next] {
                is_listed[next] = true;
                edge.push(next as u32);
            }
        }
    }
    Ok(())
}

/// Wanders from each room until it meets the tree, and adds the walk without its loops.
pub(super) fn wilson(rooms: &mut Rooms) -> Result<(), Limit> {
    // Any root gives an even draw, and walks find one in the middle soonest.
    let size = rooms.size;
    let root = size.height / 2 * size.width + size.width / 2;
    // Keeping only the last way out of each room erases a walk's loops.
    let mut exits = rooms.memory.filled(size.cells(), Direction::Left)?;
    for first in 0..size.cells() {
        let mut room = first;
        while room != root && !rooms.has_door(room) {
            let way = Direction::ALL[rooms.random.quarter()];
            if let Some(next) = size.neighbour(room, way) {
                exits[room] = way;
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
