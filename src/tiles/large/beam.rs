//! Beam search: breadth first, keeping only the most promising positions of each depth. Its width follows
//! the budget, so that it ends about when that does.

use super::budget::Share;
use super::layers::Layers;
use super::score::{FITTED, Scorer};
use crate::base::geometry::Direction;
use crate::search::Limit;
use crate::tiles::Board;

/// The first width, and the least: enough to get round a small obstacle when the budget is all but gone.
const NARROWEST: usize = 8;
/// The most that the width is multiplied by from one layer to the next, while the cost of a node is learnt.
const MAX_WIDENING: usize = 4;
/// A beam takes at most about this much memory.
const MAX_BYTES: usize = 768 << 20;
/// No beam is planned for more moves than this for each cell.
const MAX_MOVES_PER_CELL: usize = 40;
/// A beam has stalled once it has gone this many times the board's width plus height without a better score.
const MAX_FRUITLESS_DRAWS: usize = 4;

/// Where a node is, with its score. The order of the fields makes the least the best, and then the earliest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Mark {
    score: i32,
    depth: usize,
    place: usize,
}

/// Moves to the goal, or else to the best position met, and which of the two. `expected` is a guess at how
/// many the goal will take.
pub(super) fn search(
    start: &Board,
    goal: &Board,
    variant: usize,
    expected: usize,
    share: &mut Share,
) -> Result<(Vec<Direction>, bool), Limit> {
    if share.is_overdrawn() || start == goal {
        return Ok((Vec::new(), start == goal));
    }
    let size = start.size();
    let meter = share.budget.meter;
    let homes = goal.cells();
    let tiles: Vec<u8> = start.tiles().iter().map(|&tile| homes[usize::from(tile)] as u8).collect();
    let scorer = Scorer::new(&FITTED, size, goal.blank(), variant);
    let mut layers = Layers::new(&scorer, &tiles, meter.reservation());

    // Every core has a beam, and lists grow by a quarter at a time, so each plans for half of its part.
    let bytes = MAX_BYTES.min(meter.limits.memory.total / meter.limits.cores.total / 2);
    let widest = bytes / layers.bytes_per_node(expected.clamp(1, MAX_MOVES_PER_CELL * size.cells()));
    let mut width = NARROWEST;
    let patience = MAX_FRUITLESS_DRAWS * (size.width + size.height);
    let first_score = layers.nodes()[0].score;
    let mut best = Mark { score: first_score, depth: 0, place: 0 };
    while !share.is_overdrawn() && !layers.nodes().is_empty() && layers.depth() < best.depth + patience {
        let expanded = layers.nodes().len();
        let generated = match layers.advance(width) {
            Ok(generated) => generated,
            // With no room to begin, another attempt would fare no better.
            Err(limit) if expanded == 1 && best.depth == 0 => return Err(limit),
            Err(_) => break,
        };
        let affordable = share.charge(expanded, generated)?;
        let depth = layers.depth();
        if let Some(place) = layers.goal() {
            return Ok((layers.moves_to(depth, place), true));
        }
        let marks =
            layers.nodes().iter().enumerate().map(|(place, node)| Mark { score: node.score, depth, place });
        best = marks.fold(best, Ord::min);

        let to_go = layers_to_go(depth, expected, patience, first_score, best.score.max(0));
        width = ((affordable / to_go) as usize).min(MAX_WIDENING * width).min(widest).max(NARROWEST);
    }
    Ok((layers.moves_to(best.depth, best.place), false))
}

/// A guess at how many more layers there will be. It is what is `expected`, kept near to what the pace so far
/// suggests.
fn layers_to_go(depth: usize, expected: usize, patience: usize, first_score: i32, best_score: i32) -> f64 {
    /// The score falls ever more slowly, so the rest may take this many times longer than the pace says.
    const SLOWING: f64 = 4.0;
    /// Keeps the last layers from taking all that is left, in case they are not the last.
    const SPARE_LAYERS: f64 = 6.0;
    let gained = (first_score - best_score).max(1);
    let by_pace = depth as f64 * f64::from(best_score) / f64::from(gained);
    let most = SLOWING * by_pace + 2.0 * patience as f64;
    let fewest = by_pace.min(patience as f64);
    (expected.saturating_sub(depth) as f64).min(most).max(fewest) + SPARE_LAYERS
}
