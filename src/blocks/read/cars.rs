//! A 6x6 car park, from which the red car must drive out at the right: 36 characters, six rows, or a database's
//! line of `moves board positions`.

use super::source::{Source, Written};
use super::table::{Table, find_empty_cells, flat_cells};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::blocks::layout::{CAR_PARK, EXIT_ROW};
use crate::blocks::{Layout, Piece};
use crate::input::{Cell, Fit, Found, Legend, Row};

/// The 36 cells on a line, without the numbers that a database puts around them.
fn cells_on_line<'a>(row: &Row<'a>) -> Option<Vec<Cell<'a>>> {
    let is_count = |cell: &&Cell| cell.text.parse::<u32>().is_ok();
    let board = row.cells.iter().filter(|cell| row.cells.len() > 3 || !is_count(cell)).copied().collect();
    let cells = flat_cells(&Row { cells: board, ..row.clone() }, CAR_PARK.cells())?;
    cells.iter().all(|cell| cell.text.is_ascii()).then_some(cells)
}

/// Reads `o` as empty and `x` as a wall, unless the cars too have small letters.
fn with_database_marks(mut found: Found<Table>, legend: &Legend) -> Found<Table> {
    let table = &mut found.grid;
    let has_capitals =
        table.labels.iter().any(|label| label.starts_with(|first: char| first.is_ascii_uppercase()));
    if legend.role("o").is_none() && (has_capitals || table.count(".") == 0) {
        table.replace("o", ".");
    }
    if legend.role("x").is_none() && has_capitals && table.count(".") > 0 {
        table.replace("x", "#");
    }
    found
}

/// The row that a piece lies along.
fn lane(piece: &Piece) -> Option<usize> {
    let (_, top, _, bottom) = piece.cells.bounds();
    (top == bottom).then_some(top)
}

fn is_car(piece: &Piece) -> bool {
    let (left, top, right, bottom) = piece.cells.bounds();
    (left == right) != (top == bottom)
}

pub(super) fn is_car_park(layout: &Layout) -> bool {
    layout.size == CAR_PARK && layout.pieces.iter().all(is_car)
}

/// The car that must get out, at the right edge.
pub(super) fn goal(layout: &Layout, legend: &Legend) -> Result<Found<Layout>, Error> {
    let named = |label: &str| layout.pieces.iter().find(|piece| piece.label() == label);
    let faces_exit = |car: &&Piece| lane(car) == Some(EXIT_ROW);
    let usual =
        || ["A", "X", "R", "x", "a", "r"].into_iter().filter_map(named).find(faces_exit).or(named("A"));
    let car = legend.symbol("goal").map_or_else(usual, named).filter(|car| lane(car).is_some());
    let car = car.ok_or_else(|| error!(NeedsGoal, "blocks.no-red-car"))?;
    let (_, _, right, _) = car.cells.bounds();
    let driven = Piece { cells: car.cells.shifted((CAR_PARK.width - 1 - right) as isize), ..car.clone() };
    let note = message!("blocks.red-car", label = car.label());
    Ok(Found::plain(Layout { pieces: vec![driven], ..layout.clone() }).noting([note]))
}

fn read_table(table: Found<Table>, legend: &Legend) -> Result<Found<Written>, Error> {
    let Found { grid: table, notes } = find_empty_cells(with_database_marks(table, legend))?;
    let layout = table.layout()?;
    let written =
        Written { goal: Some(goal(&layout, legend)), empty_mark: table.empty_mark, ..layout.into() };
    Ok(Found { grid: written, notes })
}

pub(super) fn read(source: &Source) -> Fit<Found<Written>> {
    if let [row] = source.rows {
        let Some(cells) = cells_on_line(row) else { return Fit::No };
        return Fit::Certain(read_table(Table::of_cells(CAR_PARK, &cells, source.legend), source.legend));
    }
    // Six rows with a goal of their own are an ordinary grid, whose pieces move freely.
    if source.rows.len() != CAR_PARK.height || (source.has_goal && !source.is_named) {
        return Fit::No;
    }
    let table = Table::of_rows(source.rows.to_vec(), source.legend);
    let Some(table) = table.ok().filter(|table| table.grid.size == CAR_PARK) else { return Fit::No };
    match read_table(table, source.legend) {
        Ok(found) if source.is_named || is_car_park(&found.grid.layout) => Fit::Certain(Ok(found)),
        Ok(_) => Fit::No,
        refusal => Fit::Likely(refusal),
    }
}
