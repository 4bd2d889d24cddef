//! Generators that grow one tree until it holds every room.

use super::rooms::Rooms;
use crate::base::geometry::Direction;
use crate::search::Limit;

pub(super) fn backtracker(rooms: &mut Rooms) -> Result<(), Limit> {
    let (mut room, mut trail) = (rooms.random.below(rooms.size.cells()), Vec::new());
    loop {
        if let Some(way) = rooms.pick(room, |rooms, _, next| !rooms.has_door(next)) {
            rooms.memory.make_room(&mut trail, 1, 0)?;
            trail.push(way);
            room = rooms.connect(room, way)?;
        } else if let Some(back) =
            trail.pop().and_then(|way: Direction| rooms.size.neighbour(room, way.opposite()))
        {
            room = back;
        } else {
            return Ok(());
        }
    }
}

pub(super) fn prim(rooms: &mut Rooms) -> Result<(), Limit> {
    let first = rooms.random.below(rooms.size.cells());
    let (mut is_listed, mut edge) = (rooms.memory.filled(rooms.size.cells(), false)?, vec![first as u32]);
    is_listed[first] = true;
    while !edge.is_empty() {
        let room = edge.swap_remove(rooms.random.below(edge.len())) as usize;
        if let Some(way) = rooms.pick(room, |rooms, _, next| next == first || rooms.has_door(next)) {
            rooms.connect(room, way)?;
        }
        rooms.memory.make_room(&mut edge, 4, 0)?;
        let newcomers =
            rooms.size.neighbours(room).filter(|&(_, next)| !std::mem::replace(&mut is_listed[next], true));
        edge.extend(newcomers.map(|(_, next)| next as u32));
    }
    Ok(())
}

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
                (exits[room], room) = (way, next);
            }
            rooms.tick()?;
        }
        let (joined, mut room) = (room, first);
        while room != joined {
            room = rooms.connect(room, exits[room])?;
        }
    }
    Ok(())
}
