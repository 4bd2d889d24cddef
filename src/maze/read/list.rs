//! A list of cells: a search's expansions, or a path.

use crate::base::error::{Place, refuse};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{StateList, bare_lines};
use crate::maze::Puzzle;
use crate::maze::grid::CellId;

type Point = (usize, usize);

/// Whether the pairs can only be row and then column, as most programs print them.
fn is_row_first(points: &[(Point, Place)], puzzle: &Puzzle) -> bool {
    let misfits = |turn: fn(Point) -> Point| {
        let off_floor = points.iter().filter(|(point, _)| puzzle.map.cost(turn(*point)).is_none()).count();
        let begins_elsewhere = points.first().is_some_and(|(point, _)| turn(*point) != puzzle.start());
        (off_floor, begins_elsewhere)
    };
    misfits(|(x, y)| (y, x)) < misfits(|point| point)
}

pub(in crate::maze) fn read_cells(text: &str, puzzle: &Puzzle) -> StateList<CellId> {
    let mut list = StateList::new();
    let mut points = Vec::new();
    for (line, place) in bare_lines(text) {
        let digits = line.split(|next: char| !next.is_ascii_digit()).filter(|digits| !digits.is_empty());
        let numbers: Vec<usize> = digits.map(|digits| digits.parse().unwrap_or(usize::MAX)).collect();
        let is_title = numbers.len() <= 1 && line.contains(char::is_alphabetic);
        if numbers.len() % 2 == 1 && !is_title {
            list.fault = Some(refuse!(UnknownToken, "maze.not-a-cell", text = excerpt(&line)).at(place));
            break;
        }
        points.extend(numbers.chunks_exact(2).map(|pair| ((pair[0], pair[1]), place)));
    }
    let is_turned = is_row_first(&points, puzzle);
    list.notes.extend(is_turned.then(|| message!("maze.row-first")));
    for ((first, second), place) in points {
        let (x, y) = if is_turned { (second, first) } else { (first, second) };
        if puzzle.map.cost((x, y)).is_none() {
            return list.ending_in(refuse!(OnWall, "maze.not-floor", x = first, y = second).at(place));
        }
        list.states.push(puzzle.map.grid.id((x, y)));
    }
    list
}
