//! Anytime search: the shortest solution that can be found within a budget. An IDA* probe and a beam search take
//! turns.

use super::large::{AnytimeSolver, Budget};
use super::probe::Probe;
use super::{Board, Puzzle};
use crate::base::geometry::{Direction, Size};
use crate::search::{Limit, Limits, Meter, Outcome, Solution, Verdict};

/// About 10 ms of search: what a board may take before it is worth loading tables for.
pub(super) const PROBE_NODES: u64 = 250_000;
/// The beam's budget where a rough answer will do, as for each position of a review.
pub(super) const ROUGH_NODES: u64 = 70_000;
/// The beam's budget for the answer that is offered when a proof is stopped.
const FALLBACK_NODES: u64 = 5 * ROUGH_NODES;

// How `shorten` spends its budget, from 0 to 1. Later probes run only if a proof looks within reach.
//
//   | probe | short beam | probe ........... | long beam ................. |   |
//   0                   0.08                                             0.97  1

/// The first probe only catches easy boards, so it gets at most one node in this many.
const FIRST_PROBE_DIVISOR: u64 = 8;
/// A short beam comes first, since a long one plans its width by the length that is known.
const SHORT_BEAM_ENDS: f64 = 0.08;
/// The most of the budget that all the probes together get.
const PROBE_SHARE: f64 = 0.6;
/// A probe ends by here, so that a beam can still follow one that fails.
const PROBE_ENDS: f64 = 0.9;
/// After this, too little is left for another beam to do better.
const LAST_ROUND_BEGINS: f64 = 0.93;
/// A beam's plan is only a guess, so it leaves a margin.
const LONG_BEAM_ENDS: f64 = 0.97;

/// Whether every board of this size is solved optimally in moments. Long strips are not.
pub(super) fn is_always_proved(size: Size) -> bool {
    size.cells() <= 16 && size.width.max(size.height) <= 6
}

/// Gives a proof of a larger board that was stopped a quick solution to offer, unless its own beam found a better one.
pub(super) fn with_fallback(mut outcome: Outcome<Direction>, puzzle: &Puzzle) -> Outcome<Direction> {
    if let Verdict::Stopped(_, best) = &mut outcome.verdict
        && !is_always_proved(puzzle.start().size())
    {
        let unlimited = Meter::start(&Limits::new().threads(1));
        let quick = shorten(puzzle.start(), puzzle.goal(), &Budget::new(&unlimited, Some(FALLBACK_NODES)));
        *best =
            best.take().into_iter().chain(quick.solution().cloned()).min_by_key(|found| found.moves.len());
    }
    outcome
}

/// The best solution that the budget buys. The probe raises the lower bound and the beam shortens the
/// solution, by turns, until they meet or the budget is spent.
pub(super) fn shorten(start: &Board, goal: &Board, budget: &Budget) -> Outcome<Direction> {
    let mut probe = Probe::new(start, goal);
    let mut beam = AnytimeSolver::new(start, goal);
    let result = alternate(&mut probe, &mut beam, budget);
    let stop = result.as_ref().err().copied();
    let (moves, algorithm, heuristic) = match result {
        Ok(Some(shortest)) => (shortest, "idastar", "manhattan"),
        _ => (beam.into_moves(), "beam", "strain"),
    };
    let verdict = judge(moves, probe.lower_bound as usize, stop, budget);
    let stats = budget.meter.timed(budget.stats());
    Outcome::new(verdict, f64::from(probe.lower_bound), algorithm, stats).guided_by(heuristic)
}

/// Runs the probe and the beam by turns. Gives a shortest solution if the probe finds one.
fn alternate(
    probe: &mut Probe,
    beam: &mut AnytimeSolver,
    budget: &Budget,
) -> Result<Option<Vec<Direction>>, Limit> {
    let mut probe_nodes =
        budget.nodes().map_or(PROBE_NODES, |nodes| PROBE_NODES.min(nodes / FIRST_PROBE_DIVISOR));
    let mut spent_probing = 0.0;
    let mut beam_ends = SHORT_BEAM_ENDS;
    while budget.spent() < LAST_ROUND_BEGINS && beam.length() > probe.lower_bound as usize {
        let spent_before = budget.spent();
        if let Some(shortest) = run_probe(probe, probe_nodes, budget)? {
            return Ok(Some(shortest));
        }
        spent_probing += budget.spent() - spent_before;

        beam.improve(budget, beam_ends, probe.lower_bound)?;
        beam_ends = LONG_BEAM_ENDS;
        probe_nodes = next_probe_nodes(probe, spent_probing, beam.length(), budget);
    }
    Ok(None)
}

/// Lets the probe expand `nodes` more, and charges them to the budget.
fn run_probe(probe: &mut Probe, nodes: u64, budget: &Budget) -> Result<Option<Vec<Direction>>, Limit> {
    let before = probe.stats;
    let result = probe.solve(before.expanded + nodes, budget.meter);
    budget.count(probe.stats.expanded - before.expanded, probe.stats.generated - before.generated);
    result
}

/// All the nodes that the probe can still afford, or none if a proof looks out of their reach.
fn next_probe_nodes(probe: &Probe, spent_probing: f64, best_length: usize, budget: &Budget) -> u64 {
    let nodes_per_budget = probe.stats.expanded as f64 / spent_probing;
    let share_left = (PROBE_SHARE - spent_probing).min(PROBE_ENDS - budget.spent());
    let affordable = nodes_per_budget * share_left;
    // Lengths beyond the depth limit need not be ruled out.
    let length_to_prove = best_length.min(max_moves(budget).saturating_add(1));
    if probe.forecast(length_to_prove) < affordable { affordable as u64 } else { 0 }
}

fn max_moves(budget: &Budget) -> usize {
    budget.meter.limits.depth.map_or(usize::MAX, |max| max as usize)
}

/// The verdict of `shorten`. Spending the whole budget is its normal end, so that counts as a stop only if the
/// solution exceeds the depth limit.
fn judge(
    moves: Vec<Direction>,
    lower_bound: usize,
    stop: Option<Limit>,
    budget: &Budget,
) -> Verdict<Direction> {
    let length = moves.len();
    let solution = Solution::counted(moves, length == lower_bound);
    let limit = match stop {
        Some(Limit::Cancelled) => Limit::Cancelled,
        _ if length <= max_moves(budget) => return Verdict::Solved(solution),
        _ if lower_bound > max_moves(budget) => Limit::Depth,
        Some(limit) => limit,
        None if budget.nodes().is_some() => Limit::Nodes,
        None => Limit::Time,
    };
    Verdict::Stopped(limit, Some(solution))
}
