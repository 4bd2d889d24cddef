//! The solver behind `auto`: parity, then one table, a quick probe, pattern databases or a beam, as the board
//! needs.

use std::time::Duration;

use super::large::{Budget, Improver};
use super::pattern::{Database, Lookup, MOST_CELLS, Plan};
use super::probe::Probe;
use super::{Board, Puzzle};
use crate::base::geometry::{Direction, Size};
use crate::search::{Limit, Limits, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Settings;

/// About 10 ms of search: what a board may take before it is worth loading tables for.
const PROBE_NODES: u64 = 250_000;
const USUAL_TIME: Duration = Duration::from_secs(1);
/// The beam's budget where a rough answer will do: for each position of a review, or to fall back on.
const ROUGH_NODES: u64 = 200_000;
/// The most of a budget that the probe gets, when a proof looks within its reach.
const PROBE_SHARE: f64 = 0.6;

/// Whether every board of this size is solved optimally in moments. Long strips are not.
pub(super) fn is_always_proved(size: Size) -> bool {
    size.cells() <= 16 && size.width.max(size.height) <= 6
}

pub(super) fn solve(puzzle: &Puzzle, settings: &Settings) -> Outcome<Direction> {
    let (start, goal, meter) = (puzzle.start(), puzzle.goal(), Meter::start(&settings.limits));
    if !start.reaches(goal) {
        Outcome::new(Verdict::Unsolvable, 0.0, "parity", meter.timed(Stats::default()))
    } else if is_always_proved(start.size()) {
        prove(start, goal, settings, &meter)
    } else if settings.insist_on_proof {
        let mut outcome = prove(start, goal, settings, &meter);
        if let Verdict::Stopped(_, best) = &mut outcome.verdict {
            let unlimited = Meter::start(&Limits::new().threads(1));
            let rough = shorten(start, goal, &Budget::new(&unlimited, Some(5 * ROUGH_NODES)));
            *best = rough.solution().cloned();
        }
        outcome
    } else {
        let nodes = settings.limits.nodes.or(settings.accepts_rough_answer.then_some(ROUGH_NODES));
        let time = settings.limits.time.or(nodes.is_none().then_some(USUAL_TIME));
        shorten(start, goal, &Budget::new(&Meter::start(&Limits { time, ..settings.limits.clone() }), nodes))
    }
}

/// A shortest solution, however long that takes.
fn prove(start: &Board, goal: &Board, settings: &Settings, meter: &Meter) -> Outcome<Direction> {
    let plan = Plan::new(start.size(), goal.blank());
    if let Some(database) = Database::ready(plan, settings) {
        return Lookup::new(database, plan, goal).solve(start, 0, Stats::default(), meter);
    }
    let mut probe = Probe::new(start, goal);
    let nodes = match start.size().cells() {
        _ if plan.is_exact() => 0,
        ..=16 => PROBE_NODES,
        // These tables take seconds to build, so more is tried without them.
        17..=MOST_CELLS => 20 * PROBE_NODES,
        _ => u64::MAX,
    };
    let verdict = match probe.solve(nodes, meter) {
        Ok(Some(moves)) => Verdict::Solved(Solution::counted(moves, true)),
        Ok(None) => match Database::for_solving(plan, settings, meter) {
            Ok(database) => {
                return Lookup::new(database, plan, goal).solve(start, probe.lower_bound, probe.stats, meter);
            }
            Err(limit) => limit.into(),
        },
        Err(limit) => limit.into(),
    };
    Outcome::new(verdict, f64::from(probe.lower_bound), "idastar", meter.timed(probe.stats))
        .guided_by("manhattan")
}

/// The best solution that the budget buys.
fn shorten(start: &Board, goal: &Board, budget: &Budget) -> Outcome<Direction> {
    let (meter, mut probe, mut improver) =
        (budget.meter, Probe::new(start, goal), Improver::new(start, goal));
    let deepest = meter.limits.depth.map_or(usize::MAX, |most| most as usize);
    let (mut proved, mut stop, mut probed) = (None, None, 0.0);
    let mut probing = PROBE_NODES.min(budget.nodes().map_or(u64::MAX, |nodes| nodes / 8));
    // A short round first, since the long one plans its width by the length that is known.
    let mut until = 0.08;
    while budget.spent() < 0.93 && stop.is_none() && improver.length() > probe.lower_bound as usize {
        let (before, began) = (probe.stats, budget.spent());
        let result = probe.solve(before.expanded + probing, meter);
        budget.count(probe.stats.expanded - before.expanded, probe.stats.generated - before.generated);
        probed += budget.spent() - began;
        match result {
            Ok(None) => stop = improver.improve(budget, until, probe.lower_bound).err(),
            Ok(found) => {
                proved = found;
                break;
            }
            Err(limit) => stop = Some(limit),
        }
        let offered = probe.stats.expanded as f64 / probed * (PROBE_SHARE - probed).min(0.9 - budget.spent());
        let is_in_reach = probe.forecast(improver.length().min(deepest.saturating_add(1))) < offered;
        (probing, until) = (if is_in_reach { offered as u64 } else { 0 }, 0.97);
    }

    let (algorithm, heuristic) = if proved.is_some() { ("idastar", "manhattan") } else { ("beam", "strain") };
    let moves = proved.unwrap_or_else(|| improver.into_moves());
    let (length, lower_bound) = (moves.len(), probe.lower_bound as usize);
    let solution = Solution::counted(moves, length == lower_bound);
    let verdict = match stop {
        Some(Limit::Cancelled) => Verdict::Stopped(Limit::Cancelled, Some(solution)),
        _ if length <= deepest => Verdict::Solved(solution),
        _ if lower_bound > deepest => Verdict::Stopped(Limit::Depth, Some(solution)),
        _ => Verdict::Stopped(
            stop.unwrap_or(if budget.nodes().is_some() { Limit::Nodes } else { Limit::Time }),
            Some(solution),
        ),
    };
    Outcome::new(verdict, lower_bound as f64, algorithm, meter.timed(budget.stats())).guided_by(heuristic)
}
