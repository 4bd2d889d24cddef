//! A start and its goal with nothing to part them: one above the other, or side by side.

use super::board::Boards;
use super::cells::split_dashes;
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::input::{Cell, Dialect, Fit, Found, Line, Row, names_goal_first, read_grid};
use crate::tiles::Board;

/// Parts rows into those of two boards, if they can be halved that way.
type Cut = for<'a> fn(Vec<Row<'a>>) -> Option<[Vec<Row<'a>>; 2]>;

struct Halves<'a> {
    boards: &'a Boards,
    cut: Cut,
}

fn cut_across(mut rows: Vec<Row>) -> Option<[Vec<Row>; 2]> {
    let lower = rows.split_off(rows.len() / 2);
    (lower.len() == rows.len()).then_some([rows, lower])
}

fn cut_down(mut rows: Vec<Row>) -> Option<[Vec<Row>; 2]> {
    split_dashes(&mut rows);
    let is_arrow = |cell: &Cell| cell.text.ends_with(['>', '→', '⇒']);
    let mut halves = [Vec::new(), Vec::new()];
    for mut row in rows {
        row.cells.retain(|cell| !is_arrow(cell));
        let middle = row.cells.len() / 2;
        // A spreadsheet has an empty column between the two.
        if row.cells.len() % 2 == 1 && row.cells[middle].text.is_empty() {
            row.cells.remove(middle);
        }
        if middle == 0 || row.cells.len() != 2 * middle {
            return None;
        }
        halves[0].push(Row::of(&row.cells[..middle]));
        halves[1].push(Row::of(&row.cells[middle..]));
    }
    Some(halves)
}

impl Dialect for Halves<'_> {
    type Grid = [Board; 2];

    fn read(&self, mut rows: Vec<Row>) -> Result<Found<[Board; 2]>, Error> {
        rows.retain(|row| !row.cells.is_empty());
        let [first, second] = (self.cut)(rows).ok_or_else(|| error!(SizeMismatch, "tiles.no-halves"))?;
        let first = self.boards.read(first)?;
        let second = Boards { size: Some(first.grid.size()) }.read(second)?;
        Ok(first.map(|first| [first, second.grid]).noting(second.notes))
    }

    fn size([first, _]: &[Board; 2]) -> Size {
        first.size()
    }

    fn is_title(&self, line: Line, below: Option<&[Board; 2]>) -> bool {
        self.boards.is_title(line, below.map(|[first, _]| first))
    }
}

fn read(lines: &[Line], halves: &Halves, note: &'static str) -> Fit<Found<(Board, Option<Board>)>> {
    let is_swapped = lines
        .iter()
        .take_while(|line| !line.text.trim().starts_with(char::is_numeric))
        .any(|&line| names_goal_first(line));
    let order =
        |[first, second]: [Board; 2]| if is_swapped { (second, Some(first)) } else { (first, Some(second)) };
    let note = message!(if is_swapped { "note.goal-first" } else { note });
    Fit::Likely(read_grid(lines, halves).map(|found| found.map(order).noting([note])))
}

pub(super) fn read_stacked(lines: &[Line], boards: &Boards) -> Fit<Found<(Board, Option<Board>)>> {
    read(lines, &Halves { boards, cut: cut_across }, "tiles.stacked")
}

pub(super) fn read_side_by_side(lines: &[Line], boards: &Boards) -> Fit<Found<(Board, Option<Board>)>> {
    read(lines, &Halves { boards, cut: cut_down }, "tiles.side-by-side")
}
