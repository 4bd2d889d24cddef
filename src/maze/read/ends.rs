//! The ends of a maze that does not mark them: its corners, or the gaps in its border.

use super::marked::Point;
use super::sheet::perimeter;
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::maze::grid::Grid;

pub(super) fn is_walled_in(grid: &Grid) -> bool {
    grid.size.width.min(grid.size.height) > 2 && perimeter(grid.size).all(|cell| grid.cost_at(cell).is_none())
}

/// Opposite corners, inside the border if that is all wall.
fn corners(grid: &Grid) -> [Point; 2] {
    let border = usize::from(is_walled_in(grid));
    [(border, border), (grid.size.width - 1 - border, grid.size.height - 1 - border)]
}

/// The stretches of open cells in a border that is mostly wall.
fn gaps(grid: &Grid) -> Vec<Vec<Point>> {
    let is_open = |cell: &Point| grid.cost_at(*cell).is_some();
    let mut border: Vec<Point> = perimeter(grid.size).collect();
    if grid.size.width.min(grid.size.height) < 3
        || border.iter().filter(|cell| is_open(cell)).count() * 3 > border.len()
    {
        return Vec::new();
    }
    let first_wall = border.iter().position(|cell| !is_open(cell)).unwrap_or(0);
    border.rotate_left(first_wall);
    border.split(|cell| !is_open(cell)).filter(|gap| !gap.is_empty()).map(<[Point]>::to_vec).collect()
}

/// A gap's corner if it goes round one, and else its middle.
fn door(gap: &[Point], Size { width, height }: Size) -> Point {
    let is_corner = |&&(x, y): &&Point| (x == 0 || x == width - 1) && (y == 0 || y == height - 1);
    *gap.iter().find(is_corner).unwrap_or(&gap[gap.len() / 2])
}

/// Fills in the `ends` that are missing, if the grid shows them, and says how. A matrix may run from corner to corner.
pub(super) fn complete(ends: &mut [Vec<Point>; 2], grid: &Grid, is_matrix: bool) -> Option<Message> {
    let missing: Vec<usize> = (0..2).filter(|&end| ends[end].is_empty()).collect();
    if missing.is_empty() {
        return None;
    }
    let corners = corners(grid);
    let has_open_corners = missing.iter().all(|&end| grid.cost_at(corners[end]).is_some());
    let is_unmarked = |gap: &Vec<Point>| ends.iter().flatten().all(|end| !gap.contains(end));
    let mut doors: Vec<Point> =
        gaps(grid).into_iter().filter(is_unmarked).map(|gap| door(&gap, grid.size)).collect();
    // One enters at the top or the left.
    doors.sort_by_key(|&(x, y)| (x.min(y) > 0, y, x));
    let (cells, key) = if doors.len() == missing.len() && !(is_matrix && has_open_corners) {
        (doors, "maze.ends-at-gaps")
    } else if is_matrix {
        (missing.iter().map(|&end| corners[end]).collect(), "maze.ends-at-corners")
    } else {
        return None;
    };
    for (end, cell) in missing.iter().zip(cells) {
        ends[*end].push(cell);
    }
    Some(message!(key, count = missing.len()))
}
