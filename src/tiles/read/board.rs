//! One board, in rows or as a flat list.

use super::cells::{FEWEST_CELLS, digit, number, split_dashes, split_runs, tile};
use crate::base::error::{Error, refuse};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Row, rectangle, with_gaps_filled};
use crate::tiles::board::{Board, Tiles, check_size, out_of_range};

/// Reads boards, of the size given if one is.
pub(super) struct Boards {
    pub size: Option<Size>,
}

/// Refuses cells that are several whole boards: a goal with no gap before it, or a batch read as one puzzle.
fn several_boards(rows: &[Row]) -> Option<Error> {
    let cells: Vec<&Cell> = rows.iter().flat_map(|row| &row.cells).collect();
    let tiles: Vec<usize> =
        cells.iter().map(|cell| Some(digit(cell.text)? as usize)).collect::<Option<_>>()?;
    let length = tiles.iter().max()?.saturating_add(1);
    let is_board = |board: &[usize]| {
        let mut sorted = board.to_vec();
        sorted.sort_unstable();
        sorted.into_iter().eq(0..length)
    };
    (length >= FEWEST_CELLS && tiles.len() > length && tiles.chunks(length).all(is_board)).then(|| {
        refuse!(DuplicateTile, "input.several-boards", count = tiles.len() / length).at(cells[length].place)
    })
}

/// Takes the one gap in aligned columns for the blank, if the board has no other.
fn fill_gap(rows: &mut Vec<Row>) -> Option<Message> {
    let filled = with_gaps_filled(rows)?;
    let size = Size::new(filled[0].cells.len(), filled.len());
    let cells = || filled.iter().flat_map(|row| &row.cells);
    let is_blank =
        |cell: &&Cell| number(cell.text).is_some_and(|tile| tile == 0.0 || tile == size.cells() as f64);
    if cells().filter(is_blank).count() > 1 {
        return None;
    }
    let (x, y) = size.locate(cells().position(|cell| cell.text.is_empty())?);
    *rows = filled;
    Some(message!("tiles.gap", row = y + 1, column = x + 1))
}

/// Whether a line is digits and blanks run together or joined by dashes, about as many as a row or a board has.
fn may_be_tiles(row: &Row, size: Size) -> bool {
    let [Cell { text, .. }] = row.cells[..] else { return false };
    let cells: Vec<&str> = if text.matches('-').count() > 1 {
        text.split('-').collect()
    } else {
        text.matches(|_| true).collect()
    };
    let numbers = cells.iter().filter(|cell| cell.bytes().all(|byte| byte.is_ascii_digit())).count();
    // A date such as 2020-01-31 has a number that no board has.
    let is_tile = |cell: &&str| digit(cell).is_some_and(|tile| tile <= size.cells().max(16) as f64);
    let is_near = |count: usize| cells.len().abs_diff(count) <= 1;
    numbers * 2 > cells.len() && cells.iter().all(is_tile) && (is_near(size.width) || is_near(size.cells()))
}

impl Boards {
    fn size_of_list(&self, list: &mut Row) -> Result<Size, Error> {
        let count = list.cells.len();
        let fits = |cells: usize| (count..=count + list.spare).contains(&cells);
        let side =
            [count.isqrt(), count.isqrt() + 1].into_iter().find(|side| *side >= 2 && fits(side * side));
        let size = self.size.or(side.map(|side| Size::new(side, side)));
        let size =
            size.ok_or_else(|| refuse!(NeedsSize, "tiles.needs-size", count = count).at(list.place))?;
        check_size(size)?;
        list.fill_to(size.cells());
        Ok(size)
    }
}

impl Dialect for Boards {
    type Grid = Board;

    fn read(&self, mut rows: Vec<Row>) -> Result<Found<Board>, Error> {
        rows.retain(|row| !row.cells.is_empty());
        // A board has one blank, so a column of empty cells is a spreadsheet's margin.
        let margin =
            rows.iter().map(|row| row.cells.iter().take_while(|cell| cell.text.is_empty()).count()).min();
        if let (Some(margin @ 1..), 2..) = (margin, rows.len()) {
            rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
        }
        split_dashes(&mut rows);
        let gap = fill_gap(&mut rows);
        let words: Vec<Cell> =
            if rows.len() == 1 && rows[0].cells.len() == 1 { rows[0].cells.clone() } else { Vec::new() };
        split_runs(&mut rows);

        let count: usize = rows.iter().map(|row| row.cells.len()).sum();
        let is_hex = (10..=16).contains(&count)
            && rows.iter().flat_map(|row| &row.cells).all(|cell| cell.text.chars().count() <= 1);
        let value = |cell: &Cell| tile(cell.text, count, is_hex);
        if let Some(cell) = rows.iter().flat_map(|row| &row.cells).find(|cell| value(cell).is_none()) {
            let word = words
                .first()
                .filter(|word| word.text.chars().filter(char::is_ascii_digit).count() * 2 < count);
            let Cell { text, place } = word.unwrap_or(cell);
            return Err(refuse!(UnknownToken, "tiles.unknown-token", token = excerpt(text)).at(*place));
        }

        let size = match &mut rows[..] {
            [list] => self.size_of_list(list)?,
            rows => Size::new(rectangle(rows)?, rows.len()),
        };
        check_size(size).map_err(|error| several_boards(&rows).unwrap_or(error))?;
        if let Some(wanted) = self.size.filter(|&wanted| wanted != size) {
            return Err(refuse!(SizeMismatch, "tiles.size-differs", size = size, wanted = wanted));
        }

        let cells = || rows.iter().flat_map(|row| &row.cells);
        let mut tiles: Tiles = cells().map(|cell| value(cell).unwrap_or(0.0) as u16).collect();
        if let Some(cell) = tiles.iter().position(|&tile| tile == u16::MAX).and_then(|cell| cells().nth(cell))
        {
            return Err(out_of_range(&excerpt(cell.text), size).at(cell.place));
        }
        if !tiles.contains(&0) {
            tiles.iter_mut().filter(|tile| usize::from(**tile) == size.cells()).for_each(|tile| *tile = 0);
        }
        let board = Board::checked(size, tiles, |cell| cells().nth(cell).map(|cell| cell.place))
            .map_err(|error| several_boards(&rows).unwrap_or(error))?;
        Ok(Found::plain(board).noting(gap))
    }

    fn size(board: &Board) -> Size {
        board.size()
    }

    fn is_title(&self, row: &Row, below: Option<&Board>) -> bool {
        let words = || row.cells.iter().filter(|cell| !cell.text.is_empty());
        let is_run = |cell: &Cell| {
            cell.text.chars().filter(char::is_ascii_digit).count() * 2 > cell.text.chars().count()
        };
        let numbers = words().filter(|cell| number(cell.text).is_some() || is_run(cell)).count();
        // A line of the board's width that is mostly numbers is a row with a slip in it.
        let is_slip =
            numbers * 2 > words().count() && below.is_none_or(|board| board.size().width == row.cells.len());
        let is_size = words().count() == 1
            && words().all(|cell| cell.text.contains('x') && cell.text.parse::<Size>().is_ok());
        let has_word = words().any(|cell| number(cell.text).is_none());
        is_size || (has_word && !is_slip && !below.is_some_and(|board| may_be_tiles(row, board.size())))
    }
}
