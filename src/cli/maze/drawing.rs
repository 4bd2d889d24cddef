//! A maze in characters, or in a picture file.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Instant;

use console::style;
use huarong::jobs::file_ending;
use huarong::maze::{Move, PictureFile, Puzzle};
use huarong::search::Limits;
use huarong::{JobError, Size};

use crate::cli::source::FILES;

pub(super) const PICTURE_ENDINGS: &[&str] = &["png", "svg"];
/// A taller maze is drawn only on request.
const MAX_DRAWN_ROWS: usize = 120;

/// The maze with `marks` on their cells: two columns a cell if that fits, since characters are tall.
pub(super) fn draw_marked(maze: &Puzzle, marks: &HashMap<(usize, usize), char>, width: usize) -> Vec<String> {
    let is_wide = 2 * maze.size().width <= width;
    let goals: HashSet<_> = maze.goals().into_iter().collect();
    let draw_cell = |cell: (usize, usize)| {
        let symbol = match (marks.get(&cell), maze.map().shade(cell)) {
            (Some('@'), _) => style('@').bold().yellow(),
            _ if cell == maze.start() => style('S').bold().red(),
            _ if goals.contains(&cell) => style('G').bold().green(),
            (Some(&mark), _) => style(mark).bold().yellow(),
            (_, None) => return if is_wide { "##" } else { "#" }.to_owned(),
            _ if maze.map().is_water(cell) => style('~').blue(),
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

pub(super) fn save_picture(
    maze: &Puzzle,
    moves: &[Move],
    path: &Path,
    limits: &Limits,
) -> Result<(), JobError> {
    let began = Instant::now();
    let picture = PictureFile::new(maze, moves, file_ending(path, PICTURE_ENDINGS)?.parse()?, limits)?;
    FILES.write(path, &limits.after(began.elapsed()), |out| picture.write(out))
}
