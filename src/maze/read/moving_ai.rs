//! Moving AI's `.map`: a header with the size, then a character a cell.

use super::marked::MarkedGrid;
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::text::excerpt;
use crate::input::{Line, Text};
use crate::maze::grid::{Grid, check_size};
use crate::maze::{Diagonals, Map};

pub(super) fn read(text: &Text) -> Result<MarkedGrid, Error> {
    let mut lines = text.lines().filter(|line| !line.is_blank()).skip(1);
    let mut size = Size::new(0, 0);
    for line in lines.by_ref().take_while(|line| line.text.trim() != "map") {
        let number = |digits: &str| {
            digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| digits.parse().unwrap_or(usize::MAX))
        };
        match line.text.split_whitespace().collect::<Vec<_>>()[..] {
            ["width", digits] if number(digits).is_some() => size.width = number(digits).unwrap_or(0),
            ["height", digits] if number(digits).is_some() => size.height = number(digits).unwrap_or(0),
            _ => {
                return Err(
                    refuse!(UnknownToken, "maze.map-header", text = excerpt(line.text)).at(line.place)
                );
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
            refuse!(RaggedRows, "maze.map-row", row = number, count = count, size = size).at(row.place)
        );
    } else if rows.len() != size.height {
        return Err(refuse!(
            SizeMismatch,
            if rows.len() < size.height { "maze.map-short" } else { "maze.map-long" },
            size = size
        ));
    }
    let grid = Grid::build(size, |y, row| {
        for (cost, cell) in row.iter_mut().zip(rows[y].text.chars()) {
            *cost = u8::from(matches!(cell, '.' | 'G' | 'S'));
        }
        Ok(())
    })?;
    Ok(MarkedGrid {
        map: Map::of(grid).diagonals(Diagonals::Clear),
        ends: Default::default(),
        notes: Vec::new(),
    })
}
