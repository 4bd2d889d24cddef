//! Walls drawn as lines between posts. Each room, wall and post becomes one cell.
//!
//! ```text
//!   +--+--+        #####
//!   |S    |   ->   #S..#
//!   +--+  +        ###.#
//! ```

use super::marked::{MarkedGrid, Point};
use super::marks::{Mark, assign};
use super::titles::Expected;
use crate::base::error::{Error, Place, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::input::{Fit, Legend, Line, skipped_title};
use crate::maze::Map;
use crate::maze::grid::{Grid, WALL};

const POST: u8 = b'+';
const ACROSS: u8 = b'-';
const DOWN: u8 = b'|';

/// A line in ASCII, with `+` for every kind of post and `-` for every stroke across.
fn plain(text: &str, post: char) -> Vec<u8> {
    let byte = |character: char| match character {
        '─' | '━' | '═' | '=' | '_' => ACROSS,
        '\u{2500}'..='\u{257f}' => POST,
        _ if character == post => POST,
        _ => u8::try_from(character).ok().filter(u8::is_ascii).unwrap_or(b'?'),
    };
    text.trim_end().chars().map(byte).collect()
}

/// Whether a line could be the top or the bottom of a maze, with a mark in its gap at most.
fn is_outer_wall(line: &[u8]) -> bool {
    let marks = line.iter().filter(|byte| !b"+-| ".contains(byte)).count();
    line.contains(&POST) && line.contains(&ACROSS) && marks <= 2
}

fn greatest_common_divisor(first: usize, second: usize) -> usize {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

/// Evenly spaced posts along one axis.
#[derive(Clone, Copy)]
struct Posts {
    first: usize,
    pitch: usize,
    rooms: usize,
}

impl Posts {
    /// The widest spacing that has a post at each of `places`, if that leaves room between them.
    fn through(places: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let first = places.clone().min()?;
        let pitch = places.clone().map(|place| place - first).fold(0, greatest_common_divisor);
        (pitch > 1).then(|| Self { first, pitch, rooms: (places.max().unwrap_or(first) - first) / pitch })
    }

    fn cells(self) -> usize {
        2 * self.rooms + 1
    }

    /// The characters that a cell is drawn in.
    fn span(self, cell: usize) -> std::ops::Range<usize> {
        let post = self.first + cell / 2 * self.pitch;
        if cell.is_multiple_of(2) { post..post + 1 } else { post + 1..post + self.pitch }
    }
}

struct Drawing<'a> {
    lines: &'a [Line<'a>],
    rows: Vec<Vec<u8>>,
    across: Posts,
    down: Posts,
}

impl<'a> Drawing<'a> {
    fn find(lines: &'a [Line<'a>], post: char) -> Option<Self> {
        if !is_outer_wall(&plain(lines.last()?.text, post)) {
            return None;
        }
        let lines = &lines[lines.iter().position(|line| is_outer_wall(&plain(line.text, post)))?..];
        let rows: Vec<Vec<u8>> = lines.iter().map(|line| plain(line.text, post)).collect();
        // A table with ruled cells holds these.
        if rows.iter().flatten().any(|byte| b"#%.01".contains(byte)) {
            return None;
        }
        let uprights = rows.iter().flat_map(|row| (0..row.len()).filter(|&x| matches!(row[x], POST | DOWN)));
        let across = Posts::through(uprights)?;
        let down = Posts::through(
            (0..rows.len()).filter(|&y| rows[y].contains(&POST) || rows[y].contains(&ACROSS)),
        )?;
        Some(Self { lines, rows, across, down })
    }

    fn characters(&self, (x, y): Point) -> impl Iterator<Item = (u8, Point)> {
        let row = move |line: usize| {
            let at =
                move |column: usize| (self.rows[line].get(column).copied().unwrap_or(b' '), (column, line));
            self.across.span(x).map(at)
        };
        self.down.span(y).flat_map(row)
    }

    fn place(&self, (column, line): Point) -> Place {
        Place { column: column + 1, ..self.lines[line].place }
    }

    /// The grid, and the marks in it with where each was first written.
    fn trace(&self) -> Result<(Grid, Vec<Mark>, Vec<Place>), Error> {
        let mut marks: Vec<Mark> = Vec::new();
        let mut places = Vec::new();
        let grid = Grid::build(Size::new(self.across.cells(), self.down.cells()), |y, row| {
            for (x, cost) in row.iter_mut().enumerate() {
                let is_stroke = |byte: u8| matches!(byte, POST | ACROSS | DOWN);
                let is_wall = self.characters((x, y)).any(|(byte, _)| is_stroke(byte));
                *cost = if is_wall { WALL } else { 1 };
                for (byte, written) in self.characters((x, y)).filter(|&(byte, _)| !is_stroke(byte)) {
                    let name = String::from(char::from(byte));
                    match marks.iter_mut().find(|mark| mark.name == name) {
                        _ if is_wall => {
                            return Err(error!(UnknownToken, "maze.broken-wall").at(self.place(written)));
                        }
                        _ if byte == b' ' => {}
                        Some(mark) if mark.cells.ends_with(&[(x, y)]) => {}
                        Some(mark) => mark.cells.push((x, y)),
                        None => {
                            marks.push(Mark { name, cells: vec![(x, y)] });
                            places.push(self.place(written));
                        }
                    }
                }
            }
            Ok(())
        })?;
        Ok((grid, marks, places))
    }

    /// Whether some wall is left out. A table has every rule whole.
    fn has_door(&self) -> bool {
        let is_door =
            |cell: Point| self.characters(cell).all(|(byte, _)| !matches!(byte, POST | ACROSS | DOWN));
        (0..self.down.cells()).any(|y| ((y + 1) % 2..self.across.cells()).step_by(2).any(|x| is_door((x, y))))
    }
}

/// Reads a drawing whose posts are this character, or are those of box drawing.
pub(super) fn read(lines: &[Line], post: char, legend: &Legend) -> Fit<MarkedGrid> {
    let Some(drawing) = Drawing::find(lines, post).filter(Drawing::has_door) else { return Fit::No };
    let above = lines[..lines.len() - drawing.lines.len()].iter().filter(|line| !line.is_blank());
    if let Some(row) = above.clone().find(|line| line.text.contains('|')) {
        return Fit::Certain(Err(error!(UnknownToken, "maze.no-top-wall").at(row.place)));
    }
    if let Err(error) = Expected::new(drawing.lines, false, legend)
        .check_no_settings(&lines[..lines.len() - drawing.lines.len()])
    {
        return Fit::Certain(Err(error));
    }
    Fit::Certain(drawing.trace().and_then(|(grid, marks, places)| {
        let unknown = |index: usize| {
            error!(UnknownToken, "maze.unknown-mark", token = marks[index].name).at(places[index])
        };
        let ends = assign(&marks, legend).map_err(unknown)?;
        let titles = above.copied().map(skipped_title);
        Ok(MarkedGrid::new(
            Map::of(grid),
            ends.grid,
            titles.chain([message!("maze.lines")]).chain(ends.notes),
        ))
    }))
}
