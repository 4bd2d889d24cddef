//! A* a cell at a time, for maps whose cells differ in cost.

use super::frontier::Frontier;
use super::query::Query;
use super::tally::{Found, Tally};
use crate::maze::{Diagonals, Move};
use crate::search::Limit;

pub(super) fn search(query: &Query, frontier: &mut Frontier, tally: &mut Tally) -> Result<Found, Limit> {
    let grid = query.grid;
    let directions = if query.rule == Diagonals::Never { 4 } else { 8 };
    let moves = &Move::ALL[..directions];
    frontier.begin(query);
    while let Some((id, node)) = frontier.take(tally)? {
        let (x, y) = node.point();
        for &way in moves {
            if let Some(next) = grid.step(grid.beside(0, (x, y)), way, query.rule) {
                let g = node.g + way.length() * u64::from(grid.cost(next));
                let (across, down) = way.offset();
                frontier.offer((x + across, y + down), g, id, None);
            }
        }
    }
    Ok(frontier.finish())
}
