//! One board, in rows or as a flat list.

use super::cells::{MIN_CELLS, digit, number, split_dashes, split_runs, tile};
use crate::base::error::{Error, error};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::base::text::excerpt;
use crate::input::{Cell, Dialect, Found, Line, Row, is_title, rectangle, title_words, with_gaps_filled};
use crate::tiles::Goal;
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
    (length >= MIN_CELLS && tiles.len() > length && tiles.chunks(length).all(is_board)).then(|| {
        error!(DuplicateTile, "input.several-boards", count = tiles.len() / length).at(cells[length].place)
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

impl Boards {
    fn read_word(&self, text: &str, line: Line) -> Option<Board> {
        self.read(vec![Row::of(&[Cell { text, place: line.place }])]).ok().map(|found| found.grid)
    }

    fn size_of_list(&self, list: &mut Row) -> Result<Size, Error> {
        let count = list.cells.len();
        let fits = |cells: usize| (count..=count + list.spare).contains(&cells);
        let side =
            [count.isqrt(), count.isqrt() + 1].into_iter().find(|side| *side >= 2 && fits(side * side));
        let size = self.size.or(side.map(|side| Size::new(side, side)));
        let size = size.ok_or_else(|| error!(NeedsSize, "tiles.needs-size", count = count).at(list.place))?;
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
            return Err(error!(UnknownToken, "tiles.unknown-token", token = excerpt(text)).at(*place));
        }

        let size = match &mut rows[..] {
            [list] => self.size_of_list(list)?,
            rows => Size::new(rectangle(rows)?, rows.len()),
        };
        check_size(size).map_err(|error| several_boards(&rows).unwrap_or(error))?;
        if let Some(wanted) = self.size.filter(|&wanted| wanted != size) {
            return Err(error!(SizeMismatch, "tiles.size-differs", size = size, wanted = wanted));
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

    fn is_title(&self, line: Line, below: Option<&Board>) -> bool {
        // `Goal 123804765` and `spiral goal` are short, and still say what the puzzle is.
        let is_goal = |word: &str| {
            let is_whole = |board: Board| below.is_none_or(|below| below.size() == board.size());
            word.parse::<Goal>().is_ok()
                || word.len() > MIN_CELLS && self.read_word(word, line).is_some_and(is_whole)
        };
        is_title(line.text, |word| number(word).is_some()) && !title_words(line.text).any(is_goal)
    }
}
