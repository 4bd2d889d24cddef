//! Beam search: breadth-first search that keeps only the best-scoring positions of each depth. The width adapts so
//! that the search ends at about the same time as its budget.

use super::budget::BudgetShare;
use super::layers::Layers;
use super::score::{FITTED, Scorer};
use crate::base::geometry::Direction;
use crate::search::Limit;
use crate::tiles::Board;

/// The initial and minimum width. It is enough to get past a small obstacle when the budget is nearly spent.
const MIN_WIDTH: usize = 8;
/// The width grows by at most this factor per layer, since the cost of a node is still being measured.
const MAX_WIDENING: usize = 4;
/// A beam takes at most about this much memory.
const MAX_BYTES: usize = 768 << 20;
/// No beam is planned for more moves than this for each cell.
const MAX_MOVES_PER_CELL: usize = 40;
/// A beam has stalled once its best score has not improved for this many times (board width + height) layers.
const STALL_FACTOR: usize = 4;

/// A node's score and location. The derived order puts the best score first, and then the earliest node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ScoredNode {
    score: i32,
    depth: usize,
    index: usize,
}

/// Returns the moves to the goal and true, or else the moves to the best position met and false. `expected` is an
/// estimate of the solution's length.
pub(super) fn search(
    start: &Board,
    goal: &Board,
    variant: usize,
    expected: usize,
    share: &mut BudgetShare,
) -> Result<(Vec<Direction>, bool), Limit> {
    if share.is_exhausted() || start == goal {
        return Ok((Vec::new(), start == goal));
    }
    let size = start.size();
    let meter = share.budget.meter;
    let homes = goal.cells();
    let tiles: Vec<u8> = start.tiles().iter().map(|&tile| homes[usize::from(tile)] as u8).collect();
    let scorer = Scorer::new(&FITTED, size, goal.blank(), variant);
    let mut layers = Layers::new(&scorer, &tiles, meter.reservation());

    // Every core runs a beam, and vectors grow by a quarter at a time, so each beam plans for half of its share of
    // memory.
    let bytes = MAX_BYTES.min(meter.limits.memory.total / meter.limits.cores.total / 2);
    let max_width = bytes / layers.bytes_per_node(expected.clamp(1, MAX_MOVES_PER_CELL * size.cells()));
    let mut width = MIN_WIDTH;
    let patience = STALL_FACTOR * (size.width + size.height);
    let first_score = layers.nodes()[0].score;
    let mut best = ScoredNode { score: first_score, depth: 0, index: 0 };
    while !share.is_exhausted() && !layers.nodes().is_empty() && layers.depth() < best.depth + patience {
        let expanded = layers.nodes().len();
        let generated = match layers.advance(width) {
            Ok(generated) => generated,
            // If there is no memory even for the first layer, another attempt would fail too.
            Err(limit) if expanded == 1 && best.depth == 0 => return Err(limit),
            Err(_) => break,
        };
        let affordable = share.charge(expanded, generated)?;
        let depth = layers.depth();
        if let Some(index) = layers.goal() {
            return Ok((layers.moves_to(depth, index), true));
        }
        let marks = layers.nodes().iter().enumerate().map(|(index, node)| ScoredNode {
            score: node.score,
            depth,
            index,
        });
        best = marks.fold(best, Ord::min);

        let to_go = layers_to_go(depth, expected, patience, first_score, best.score.max(0));
        width = ((affordable / to_go) as usize).min(MAX_WIDENING * width).min(max_width).max(MIN_WIDTH);
    }
    Ok((layers.moves_to(best.depth, best.index), false))
}

/// Estimates the layers that remain: what `expected` implies, clamped to a range around what the score's rate of
/// decrease suggests.
fn layers_to_go(depth: usize, expected: usize, patience: usize, first_score: i32, best_score: i32) -> f64 {
    /// The score falls ever more slowly, so the rest may take this many times longer than the pace says.
    const SLOWING: f64 = 4.0;
    /// A reserve, so that the budget is not used up if the estimate is too low.
    const SPARE_LAYERS: f64 = 6.0;
    let gained = (first_score - best_score).max(1);
    let by_pace = depth as f64 * f64::from(best_score) / f64::from(gained);
    let ceiling = SLOWING * by_pace + 2.0 * patience as f64;
    let floor = by_pace.min(patience as f64);
    (expected.saturating_sub(depth) as f64).min(ceiling).max(floor) + SPARE_LAYERS
}
