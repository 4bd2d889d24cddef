//! A* a cell at a time, for maps whose cells differ in cost.

use super::frontier::Frontier;
use super::query::Query;
use super::{Found, Tally};
use crate::maze::{Diagonals, Move};
use crate::search::Limit;

pub(super) fn search(query: &Query, frontier: &mut Frontier, tally: &mut Tally) -> Result<Found, Limit> {
    let (grid, moves) = (query.grid, &Move::ALL[..if query.rule == Diagonals::Never { 4 } else { 8 }]);
    frontier.begin(query);
    while let Some((id, node)) = frontier.take(tally)? {
        let (x, y) = node.point();
        for &step in moves {
            if let Some(next) = grid.step(grid.beside(0, (x, y)), step, query.rule) {
                let g = node.g + step.length() * u64::from(grid.cost(next));
                frontier.offer((x + step.offset().0, y + step.offset().1), g, id, None);
            }
        }
    }
    Ok(frontier.finish())
}
