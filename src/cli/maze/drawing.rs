//! A maze in characters.

use std::collections::HashMap;

use console::style;

use crate::base::geometry::Size;
use crate::maze::Puzzle;

/// A taller maze is drawn only on request.
const MAX_DRAWN_ROWS: usize = 120;

/// The maze with `marks` on their cells: two columns a cell if that fits, since characters are tall.
pub(super) fn draw_marked(maze: &Puzzle, marks: &HashMap<(usize, usize), char>, width: usize) -> Vec<String> {
    let is_wide = 2 * maze.size().width <= width;
    let draw_cell = |cell: (usize, usize)| {
        let id = maze.map.grid.id(cell);
        let symbol = match (marks.get(&cell), maze.map().cost(cell).map(|_| maze.map.grid.shade(id))) {
            (Some('@'), _) => style('@').bold().yellow(),
            _ if cell == maze.start() => style('S').bold().red(),
            _ if maze.goals.index_of(id).is_some() => style('G').bold().green(),
            (Some(&mark), _) => style(mark).bold().yellow(),
            (_, None) => return if is_wide { "##" } else { "#" }.to_owned(),
            _ if maze.map.grid.is_water(id) => style('~').blue(),
            (_, Some(1)) => style(' '),
            (_, Some(cost)) => style(char::from(b'0' + cost)).dim(),
        };
        format!("{symbol}{}", if is_wide { " " } else { "" })
    };
    (0..maze.size().height).map(|y| (0..maze.size().width).map(|x| draw_cell((x, y))).collect()).collect()
}

pub(super) fn fits(size: Size, width: usize) -> bool {
    size.width <= width && size.height <= MAX_DRAWN_ROWS
}
