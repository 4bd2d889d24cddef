//! A rectangle of labels, in which `.` is every empty cell and `#` every wall.

use crate::base::error::{Error, Place, error};
use crate::base::geometry::Size;
use crate::base::message::{Message, message};
use crate::blocks::layout::{CLASSIC, Layout, check_size, plain_label};
use crate::input::{Cell, Found, Legend, Row, rectangle, with_gaps_filled};

/// What other programs write for an empty cell. Each is also a fair label, so it counts only where nothing else does.
const EMPTY_MARKS: [&str; 5] = ["@", "-", "*", "x", "-1"];

#[derive(Clone)]
pub(super) struct Table {
    pub size: Size,
    pub labels: Vec<String>,
    places: Vec<Place>,
    pub empty_mark: Option<&'static str>,
}

/// The cells of a lone row, if it has this many, apart or run together.
pub(super) fn flat_cells<'a>(row: &Row<'a>, count: usize) -> Option<Vec<Cell<'a>>> {
    let mut row = row.clone();
    if row.cells.len() == 1 {
        row.split_characters();
    }
    (row.cells.len() == count).then_some(row.cells)
}

/// The rows of a 4x5 layout that is written on one line. Its 2x2 tells it from a word of 20 letters.
fn unflatten<'a>(row: &Row<'a>) -> Option<Vec<Row<'a>>> {
    let cells = flat_cells(row, CLASSIC.cells())?;
    let width = CLASSIC.width;
    let begins_square =
        |at: usize| [1, width, width + 1].iter().all(|step| cells[at + step].text == cells[at].text);
    let has_square = (0..cells.len() - width).filter(|at| at % width < width - 1).any(begins_square);
    has_square.then(|| cells.chunks(width).map(Row::of).collect())
}

/// Whether a cell is written as an empty one is, by us or by another program.
fn may_be_empty_mark(cell: &Cell) -> bool {
    !cell.text.is_empty()
        && (plain_label(cell.text) == "." || cell.text == "o" || EMPTY_MARKS.contains(&cell.text))
}

/// Gives each cell its place in a row.
fn arrange(rows: &mut Vec<Row>) -> Option<Message> {
    if let [row] = &mut rows[..] {
        if let Some(unflattened) = unflatten(row) {
            *rows = unflattened;
            return Some(message!("blocks.flat"));
        }
        // A lone row has no other to show its width, so several commas at its end are empty cells.
        if row.cells.len() > 1 && row.spare > 1 {
            row.fill_to(usize::MAX);
        }
    }
    if let Some(filled) = with_gaps_filled(rows)
        && !filled.iter().flat_map(|row| &row.cells).any(may_be_empty_mark)
    {
        *rows = filled;
        return Some(message!("blocks.gaps"));
    }
    if rows.iter().all(|row| row.cells.len() <= 1) {
        rows.iter_mut().for_each(Row::split_characters);
    }
    None
}

impl Table {
    pub fn of_rows(mut rows: Vec<Row>, legend: &Legend) -> Result<Found<Self>, Error> {
        let note = arrange(&mut rows);
        let size = Size::new(rectangle(&mut rows)?, rows.len());
        check_size(size)?;
        let cells: Vec<Cell> = rows.into_iter().flat_map(|row| row.cells).collect();
        Ok(Self::of_cells(size, &cells, legend).noting(note))
    }

    pub fn of_cells(size: Size, cells: &[Cell], legend: &Legend) -> Found<Self> {
        // Where the legend names another empty cell, 0 is a piece. Written so, it would read back as empty.
        let zero_is_piece =
            legend.symbol("empty").is_some() && legend.role("0").is_none_or(|role| role == "goal");
        let is_unused = |letter: &String| cells.iter().all(|cell| cell.text != letter);
        let zero = ('O'..='Z').map(String::from).find(is_unused).filter(|_| zero_is_piece);
        let label = |cell: &Cell| match (legend.role(cell.text), &zero) {
            (Some("empty"), _) => ".".to_owned(),
            (Some("wall"), _) => "#".to_owned(),
            (_, Some(letter)) if cell.text == "0" => letter.clone(),
            _ => plain_label(cell.text).to_owned(),
        };
        let labels = cells.iter().map(label).collect();
        let table =
            Self { size, labels, places: cells.iter().map(|cell| cell.place).collect(), empty_mark: None };
        let renamed = zero.filter(|letter| table.count(letter) > 0);
        Found::plain(table).noting(renamed.map(|letter| message!("blocks.zero-renamed", label = letter)))
    }

    pub fn count(&self, label: &str) -> usize {
        self.labels.iter().filter(|known| *known == label).count()
    }

    pub fn place_of(&self, label: &str) -> Option<Place> {
        self.labels.iter().position(|known| known == label).map(|index| self.places[index])
    }

    pub fn replace(&mut self, label: &str, other: &str) {
        for known in self.labels.iter_mut().filter(|known| *known == label) {
            other.clone_into(known);
        }
    }

    /// The cells of each label as one piece.
    pub fn layout(&self) -> Result<Layout, Error> {
        Layout::gather(self.size, self.labels.iter().map(String::as_str), |index| Some(self.places[index]))
    }
}

/// Takes another program's mark for the empty cells, if the table has no others.
pub(super) fn find_empty_cells(mut found: Found<Table>) -> Result<Found<Table>, Error> {
    let table = &mut found.grid;
    if table.count(".") > 0 {
        return Ok(found);
    }
    let mut marks: Vec<&str> = EMPTY_MARKS.into_iter().filter(|mark| table.count(mark) > 0).collect();
    if marks.len() > 1 && table.size == CLASSIC {
        // Four of one mark are the 2x2.
        marks.retain(|mark| table.count(mark) != 4);
    }
    match marks[..] {
        [] => Ok(found),
        [mark] => {
            table.replace(mark, ".");
            table.empty_mark = Some(mark);
            Ok(found.noting([message!("blocks.empty-mark", mark = mark)]))
        }
        [first, second, ..] => {
            Err(error!(Ambiguous, "blocks.two-empty-marks", first = first, second = second)
                .at_known(table.place_of(second)))
        }
    }
}
