//! What the symbols of a maze mean: our own, Pacman's, or those of a 0/1 matrix.

use std::borrow::Cow;

use super::marked::{MarkedGrid, Point};
use crate::base::error::{Error, Place, refuse};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::maze::Map;
use crate::maze::grid::{Grid, WALL};

pub(super) struct Symbols<'a> {
    pub cells: Cow<'a, [u8]>,
    pub place: Place,
}

impl Symbols<'_> {
    /// How many empty cells it begins with.
    pub fn indent(&self) -> usize {
        self.cells.len() - self.cells.trim_ascii_start().len()
    }
}

pub(super) fn is_symbol(byte: u8) -> bool {
    matches!(byte, b'#' | b'.' | b' ' | b'0'..=b'9' | b'S' | b'G' | b'A' | b'B' | b'E' | b'%' | b'P')
}

/// The first two cells that hold one of `marks`.
fn find(rows: &[Symbols], marks: &[u8]) -> Vec<Point> {
    let marked = rows.iter().enumerate().filter(|(_, row)| marks.iter().any(|mark| row.cells.contains(mark)));
    let cells = marked.flat_map(|(y, row)| {
        (0..row.cells.len()).filter(|&x| marks.contains(&row.cells[x])).map(move |x| (x, y))
    });
    cells.take(2).collect()
}

fn has(rows: &[Symbols], marks: &[u8]) -> bool {
    !find(rows, marks).is_empty()
}

/// Opposite corners, inside the border if that is all wall.
fn corners(grid: &Grid) -> [Point; 2] {
    let Size { width, height } = grid.size;
    let is_walled = |y: usize| {
        let row = grid.row(y);
        if y == 0 || y == height - 1 {
            row.iter().all(|&cost| cost == WALL)
        } else {
            row[0] == WALL && row[width - 1] == WALL
        }
    };
    let has_inside = width.min(height) > 2;
    let border = usize::from(has_inside && (0..height).all(is_walled));
    [(border, border), (width - 1 - border, height - 1 - border)]
}

fn measure(rows: &[Symbols], may_be_short: bool) -> Result<Size, Error> {
    let drawn = |row: &Symbols| row.cells.trim_ascii_end().len();
    let width = rows.iter().map(drawn).max().unwrap_or(0);
    if may_be_short || rows.iter().all(|row| row.cells.len() >= width) {
        return Ok(Size::new(width, rows.len()));
    }
    let mut widths: Vec<usize> = rows.iter().map(drawn).collect();
    let usual = *widths.select_nth_unstable(rows.len() / 2).1;
    let (row, number) = rows.iter().zip(1..).find(|(row, _)| drawn(row) != usual).unwrap_or((&rows[0], 1));
    Err(refuse!(RaggedRows, "input.ragged", row = number, count = drawn(row), usual = usual).at(row.place))
}

/// Drops the empty columns beside a table of 0 and 1. Any other empty cell could mean either, so is refused.
pub(super) fn trim_matrix(rows: &mut [Symbols]) -> Result<(), Error> {
    let is_matrix = has(rows, b"01") && !has(rows, b"#%");
    if !is_matrix {
        return Ok(());
    }
    let left = rows.iter().map(Symbols::indent).min().unwrap_or(0);
    let right = rows.iter().map(|row| row.cells.trim_ascii_end().len()).max().unwrap_or(0);
    for row in rows.iter_mut() {
        row.cells.to_mut().truncate(right);
        row.cells.to_mut().drain(..left);
    }
    match find(rows, b" ").first() {
        Some(&(x, y)) => Err(refuse!(UnknownToken, "maze.empty-cell", x = x, y = y).at(rows[y].place)),
        None => Ok(()),
    }
}

/// `wall` is the digit that is a wall in a matrix.
pub(super) fn interpret(rows: &[Symbols], wall: u8) -> Result<MarkedGrid, Error> {
    let is_pacman = has(rows, b"%");
    let is_matrix = !is_pacman && has(rows, b"01");
    let (strangers, starts, goals): (&[u8], &[u8], &[u8]) = match (is_pacman, is_matrix) {
        (true, _) => (b"", b"P", b"."),
        // Courses give 2 and up many meanings in a matrix, so none is guessed.
        (_, true) if has(rows, b"#") => (b"01", b"", b""),
        (_, true) => (b".P23456789", b"SA", b"GBE"),
        _ => (b"P", b"SA", b"GBE"),
    };
    if let Some(&(x, y)) = find(rows, strangers).first() {
        let key = if is_matrix { "maze.mixed" } else { "maze.unknown-token" };
        return Err(refuse!(UnknownToken, key, token = char::from(rows[y].cells[x]))
            .at(Place { column: x + 1, ..rows[y].place }));
    }
    let cost_of = |symbol: u8| match symbol {
        _ if is_pacman => u8::from(symbol != b'%'),
        b'0' | b'1' => u8::from(symbol != b'0' + wall),
        b'2'..=b'9' => symbol - b'0',
        _ => u8::from(symbol != b'#'),
    };
    let costs: [u8; 256] = std::array::from_fn(|symbol| cost_of(symbol as u8));
    // Where spaces are the floor, an editor may have trimmed them from the ends of rows.
    let may_be_short = is_pacman || (!is_matrix && !has(rows, b"."));
    let grid = Grid::build(measure(rows, may_be_short)?, |y, row| {
        row.fill(1);
        for (cost, &symbol) in row.iter_mut().zip(&*rows[y].cells) {
            *cost = costs[usize::from(symbol)];
        }
        Ok(())
    })?;
    let mut ends = [find(rows, starts), find(rows, goals)];
    let mut notes = Vec::new();
    if is_matrix {
        notes.push(message!("maze.matrix", wall = wall));
        for (marked, corner) in ends.iter_mut().zip(corners(&grid)) {
            if marked.is_empty() {
                marked.push(corner);
            }
        }
    }
    Ok(MarkedGrid { map: Map::of(grid), ends, notes })
}
