//! The cheapest tour of every goal: Dijkstra's algorithm gives the costs between them, and the Held–Karp dynamic
//! program gives the order.

use super::dijkstra::BackwardSearch;
use super::query::{Counters, FoundPath};
use crate::base::bits::members;
use crate::maze::Diagonals;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Progress};

/// Sets between checks of the limits.
const POLL_EVERY: usize = 1 << 10;

/// The cost from each goal, and last from the start, to each goal.
fn costs_between(
    search: &mut BackwardSearch,
    grid: &Grid,
    rule: Diagonals,
    ends: &[CellId],
    counters: &mut Counters,
) -> Result<Vec<Vec<f64>>, Limit> {
    let mut columns = Vec::new();
    for &goal in &ends[..ends.len() - 1] {
        let mut left = ends.len();
        let is_last_end = |cell: CellId| {
            left -= ends.iter().filter(|&&end| end == cell).count();
            left == 0
        };
        // The lower bound of a search between two goals does not hold for the tour.
        search
            .dijkstra(grid, rule, &[goal], is_last_end, counters)
            .inspect_err(|_| counters.lower_bound = 0.0)?;
        columns.push(ends.iter().map(|&end| search.cost_to_go(end)).collect::<Vec<f64>>());
    }
    Ok((0..ends.len()).map(|from| columns.iter().map(|column| column[from]).collect()).collect())
}

/// The goals in their best order, if there is a path through them all.
fn best_order(between: &[Vec<f64>], counters: &mut Counters) -> Result<Option<Vec<usize>>, Limit> {
    let goals = between.len() - 1;
    let everything = (1 << goals) - 1;
    // For each set of goals that is left, and each goal to stand on, the cost of visiting that set.
    let mut memory = counters.meter.reservation();
    let mut to_go = memory.filled((everything + 1) * goals, 0.0)?;
    let best_next = |to_go: &[f64], from: usize, left: usize| {
        let choices = members(left as u64).map(|next| next as usize);
        let cost = |next: usize| (between[from][next] + to_go[(left ^ 1 << next) * goals + next], next);
        choices
            .map(cost)
            .fold((f64::INFINITY, 0), |best, choice| if choice.0 < best.0 { choice } else { best })
    };
    for left in 1..everything {
        if left % POLL_EVERY == 0 {
            counters.meter.poll(Progress::searching(counters.stats.expanded, counters.lower_bound))?;
        }
        for from in (0..goals).filter(|from| left >> from & 1 == 0) {
            to_go[left * goals + from] = best_next(&to_go, from, left).0;
        }
    }
    let mut order = Vec::new();
    let mut left = everything;
    while left != 0 {
        let (cost, next) = best_next(&to_go, order.last().copied().unwrap_or(goals), left);
        if cost == f64::INFINITY {
            return Ok(None);
        }
        order.push(next);
        left ^= 1 << next;
    }
    Ok(Some(order))
}

pub(super) fn search(
    search: &mut BackwardSearch,
    grid: &Grid,
    rule: Diagonals,
    start: CellId,
    goals: &[CellId],
    counters: &mut Counters,
) -> Result<FoundPath, Limit> {
    let between = costs_between(search, grid, rule, &[goals, &[start]].concat(), counters)?;
    let farthest = between[goals.len()].iter().copied().fold(0.0, f64::max);
    if farthest == f64::INFINITY {
        return Ok(None);
    }
    counters.lower_bound = farthest;
    let Some(order) = best_order(&between, counters)? else { return Ok(None) };
    let mut moves = Vec::new();
    let mut here = start;
    for goal in order.into_iter().map(|index| goals[index]) {
        search
            .dijkstra(grid, rule, &[goal], |cell| cell == here, counters)
            .inspect_err(|_| counters.lower_bound = farthest)?;
        moves.extend(search.path(grid, here).into_iter().flat_map(|(leg, _)| leg));
        here = goal;
    }
    let cost = grid.path_cost(start, &moves);
    Ok(Some((moves, cost)))
}
