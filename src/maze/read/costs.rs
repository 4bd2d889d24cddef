//! A matrix of the cost of entering each cell.

use super::alphabet::{NUMBER, number};
use super::marked::MarkedGrid;
use super::source::{END_LETTERS, Source};
use crate::base::error::Error;
use crate::base::message::message;
use crate::input::Fit;
use crate::maze::Map;

/// The cost that each symbol stands for, if it is a number or a mark.
fn values(source: &Source) -> [Option<f64>; 256] {
    std::array::from_fn(|code| match code as u8 {
        code if END_LETTERS.concat().contains(&code) => Some(1.0),
        NUMBER => Some(f64::NAN),
        code => number(&source.sheet.alphabet.name(code)),
    })
}

fn read_values(source: &Source, values: &[Option<f64>; 256]) -> Result<MarkedGrid, Error> {
    let sheet = source.sheet;
    source.check_filled()?;
    let strangers: Vec<u8> = sheet.codes().filter(|&code| values[usize::from(code)].is_none()).collect();
    sheet.check_none(&strangers, "maze.not-a-cost")?;
    let mut costs = Vec::with_capacity(sheet.size.cells());
    for row in &sheet.rows {
        let mut numbers = row.numbers.iter().copied();
        let cost = |&code: &u8| if code == NUMBER { numbers.next() } else { values[usize::from(code)] };
        costs.extend(row.cells[..sheet.size.width].iter().map(cost).map(|cost| cost.unwrap_or(f64::NAN)));
    }
    let notes = (!source.is_named).then(|| message!("maze.costs"));
    Ok(MarkedGrid::new(Map::from_costs(sheet.size, &costs)?, source.marks(END_LETTERS), notes))
}

pub(super) fn read(source: &Source) -> Fit<MarkedGrid> {
    let sheet = source.sheet;
    let values = values(source);
    let others = source.strangers(b"01");
    let is_numbers = !others.is_empty() && others.iter().all(|&code| values[usize::from(code)].is_some());
    // Among other numbers, a 0 may be a wall or the cheapest floor.
    let has_plain_walls = source.options.wall.map_or(!sheet.has(b"0"), |wall| wall == 0 || !sheet.has(b"01"));
    if source.is_named || is_numbers && has_plain_walls {
        Fit::Certain(read_values(source, &values))
    } else {
        Fit::No
    }
}
