//! Moving AI's `.map`: a header with the size, then a character a cell.

use super::marked::MarkedGrid;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::input::{Fit, Line};
use crate::maze::grid::{Grid, check_size};
use crate::maze::{Diagonals, Map};

/// Ground and swamp.
const LAND: [char; 3] = ['.', 'G', 'S'];
/// It can be crossed, but not entered from land.
const WATER: char = 'W';
/// Out of bounds, and trees.
const BLOCKED: [char; 3] = ['@', 'O', 'T'];

pub(super) fn read(lines: &[Line]) -> Fit<MarkedGrid> {
    match lines {
        [first, rest @ ..] if first.text.split_whitespace().eq(["type", "octile"]) => {
            Fit::Certain(read_map(rest))
        }
        _ => Fit::No,
    }
}

fn check_letters(row: &Line) -> Result<(), Error> {
    let is_unknown = |cell: char| !LAND.contains(&cell) && cell != WATER && !BLOCKED.contains(&cell);
    match row.text.trim_end().match_indices(is_unknown).next() {
        Some((offset, cell)) => {
            Err(error!(UnknownToken, "maze.map-letter", token = cell).at(row.after(offset).place))
        }
        None => Ok(()),
    }
}

fn read_map(lines: &[Line]) -> Result<MarkedGrid, Error> {
    let mut lines = lines.iter().copied().filter(|line| !line.is_blank());
    let mut size = Size::new(0, 0);
    for line in lines.by_ref().take_while(|line| line.text.trim() != "map") {
        let number = |digits: &str| {
            digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            ["width", digits] if number(digits).is_some() => size.width = number(digits).unwrap_or(0),
            ["height", digits] if number(digits).is_some() => size.height = number(digits).unwrap_or(0),
            _ => {
                return Err(error!(UnknownToken, "maze.map-header", text = excerpt(line.text)).at(line.place));
            }
        }
    }
    check_size(size)?;
    // The rows are checked first, so that a header cannot ask for memory that the file does not back.
    let rows: Vec<Line> = lines.take(size.height + 1).collect();
    if let Some((row, number)) =
        rows.iter().zip(1..).find(|(row, _)| row.text.trim_end().chars().count() != size.width)
    {
        let count = row.text.trim_end().chars().count();
        return Err(
            error!(RaggedRows, "maze.map-row", row = number, count = count, size = size).at(row.place)
        );
    } else if rows.len() != size.height {
        return Err(error!(
            SizeMismatch,
            if rows.len() < size.height { "maze.map-short" } else { "maze.map-long" },
            size = size
        ));
    }
    rows.iter().try_for_each(check_letters)?;
    let build = |is_open: fn(char) -> bool| {
        Grid::build(size, |y, row| {
            for (cost, cell) in row.iter_mut().zip(rows[y].text.chars()) {
                *cost = u8::from(is_open(cell));
            }
            Ok(())
        })
    };
    let mut grid = build(|cell| LAND.contains(&cell))?;
    if rows.iter().any(|row| row.text.contains(WATER)) {
        grid = build(|cell| !BLOCKED.contains(&cell))?.with_land(grid);
    }
    Ok(MarkedGrid::new(Map::of(grid).diagonals(Diagonals::Clear), Default::default(), []))
}
