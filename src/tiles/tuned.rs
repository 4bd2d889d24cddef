//! The solver behind `auto`: parity, then one table, a quick probe or pattern databases, as the board needs.

use super::Puzzle;
use super::pattern::{Database, Lookup, MOST_CELLS, Plan};
use super::probe::Probe;
use crate::error::{Error, refuse};
use crate::geometry::{Direction, Size};
use crate::search::{Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Solver;

/// About 10 ms of search: what a board may take before it is worth loading tables for.
const PROBE_NODES: u64 = 250_000;

/// Whether every board of this size is solved optimally in moments. Long strips are not.
pub(super) fn is_always_proved(size: Size) -> bool {
    size.cells() <= 16 && size.width.max(size.height) <= 6
}

pub(super) fn solve(puzzle: &Puzzle, solver: &Solver) -> Result<Outcome<Direction>, Error> {
    let (start, goal, size) = (puzzle.start(), puzzle.goal(), puzzle.start().size());
    let meter = Meter::start(&solver.limits);
    if !start.reaches(goal) {
        return Ok(Outcome::new(Verdict::Unsolvable, 0.0, "parity", meter.timed(Stats::default())));
    }
    if !(is_always_proved(size) || solver.insist_on_proof && size.cells() <= MOST_CELLS) {
        return Err(refuse!(Unsupported, "tiles.too-large-for-auto", size = size));
    }
    let plan = Plan::new(size, goal.blank());
    if let Some(database) = Database::ready(plan, &solver.cache) {
        return Ok(Lookup::new(database, plan, goal).solve(start, 0, Stats::default(), &meter));
    }

    let mut probe = Probe::new(start, goal);
    let verdict = match probe.solve(if plan.is_exact() { 0 } else { PROBE_NODES }, &meter) {
        Ok(Some(moves)) => Verdict::Solved(Solution::counted(moves, true)),
        Ok(None) => match Database::load(plan, true, &solver.cache, &meter) {
            Ok(database) => {
                return Ok(Lookup::new(database, plan, goal).solve(
                    start,
                    probe.lower_bound,
                    probe.stats,
                    &meter,
                ));
            }
            Err(limit) => limit.into(),
        },
        Err(limit) => limit.into(),
    };
    Ok(Outcome::new(verdict, f64::from(probe.lower_bound), "idastar", meter.timed(probe.stats))
        .guided_by("manhattan"))
}
