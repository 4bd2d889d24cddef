//! Recursive division, with a list of chambers in place of recursion.

use super::rooms::Rooms;
use crate::base::geometry::Direction;
use crate::search::Limit;

/// Splits each chamber in two across its longer side, with one door between the halves.
pub(super) fn divide(rooms: &mut Rooms) -> Result<(), Limit> {
    let stride = rooms.size.width;
    let mut chambers = vec![(0, rooms.size.width, rooms.size.height)];
    while let Some((corner, width, height)) = chambers.pop() {
        if width * height == 1 {
            continue;
        }
        let wall_is_upright = width > height || (width == height && rooms.toss());
        if wall_is_upright {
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
