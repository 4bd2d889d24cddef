//! The solver behind `auto`: parity, then one table, a quick probe, pattern databases or a beam, as the board
//! needs.

use std::sync::Arc;
use std::time::Duration;

use super::anytime::{PROBE_NODES, ROUGH_NODES, is_always_proved, shorten, with_fallback};
use super::large::Budget;
use super::pattern::{Database, MAX_CELLS, Plan};
use super::probe::Probe;
use super::{Board, Proof, Puzzle};
use crate::base::geometry::Direction;
use crate::search::{Limit, Meter, Outcome, Solution, Stats, Verdict};
use crate::solver::Settings;

/// The tables for more than 16 cells take seconds to build, so more is tried without them.
const LONG_PROBE_NODES: u64 = 20 * PROBE_NODES;
/// The budget for a large board when no limit is given.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

pub(super) fn solve(puzzle: &Puzzle, settings: &Settings) -> Outcome<Direction> {
    let start = puzzle.start();
    let goal = puzzle.goal();
    let meter = Meter::start(&settings.limits);
    if !start.reaches(goal) {
        Outcome::new(Verdict::Unsolvable, 0.0, "parity", meter.timed(Stats::default()))
    } else if is_always_proved(start.size()) {
        prove(start, goal, None, settings, &meter)
    } else if settings.insist_on_proof {
        with_fallback(prove(start, goal, None, settings, &meter), puzzle)
    } else {
        let mut nodes = settings.limits.nodes;
        if nodes.is_none() && settings.accepts_rough_answer {
            nodes = Some(ROUGH_NODES);
        }
        let mut limits = settings.limits.clone();
        if nodes.is_none() && limits.time.is_none() {
            limits.time = Some(DEFAULT_TIME);
        }
        shorten(start, goal, &Budget::new(&Meter::start(&limits), nodes))
    }
}

/// A shortest solution, however long that takes. The caller may name a `forbidden` cell, if no solution within the
/// depth limit begins by moving the blank there.
pub(super) fn prove(
    start: &Board,
    goal: &Board,
    forbidden: Option<usize>,
    settings: &Settings,
    meter: &Meter,
) -> Outcome<Direction> {
    let plan = Plan::new(start.size(), goal.blank());
    let with_tables = |database: Arc<Database>, so_far| {
        if database.is_exact() {
            return read_out(database.walk(plan, start, goal), &database, meter);
        }
        let puzzle = Puzzle::new(start.clone(), goal.clone()).expect("the boards are of one size");
        Proof::solve(puzzle, &database.name, so_far, forbidden, settings, meter)
    };
    if let Some(database) = Database::ready(plan, settings) {
        return with_tables(database, (0, Stats::default()));
    }
    let mut probe = Probe::new(start, goal);
    let nodes = match start.size().cells() {
        _ if plan.is_exact() => 0,
        ..=16 => PROBE_NODES,
        17..=MAX_CELLS => LONG_PROBE_NODES,
        _ => u64::MAX,
    };
    let verdict = match probe.solve(nodes, meter) {
        Ok(Some(moves)) => Verdict::Solved(Solution::counted(moves, true)),
        Ok(None) => match Database::for_solving(plan, settings, meter) {
            Ok(database) => return with_tables(database, (probe.lower_bound, probe.stats)),
            Err(limit) => limit.into(),
        },
        Err(limit) => limit.into(),
    };
    Outcome::new(verdict, f64::from(probe.lower_bound), "idastar", meter.timed(probe.stats))
        .guided_by("manhattan")
}

/// The outcome for a solution that an exact table gave.
fn read_out(moves: Vec<Direction>, database: &Database, meter: &Meter) -> Outcome<Direction> {
    let length = moves.len() as u32;
    let is_too_long = meter.limits.depth.is_some_and(|max| length > max);
    let verdict =
        if is_too_long { Limit::Depth.into() } else { Verdict::Solved(Solution::counted(moves, true)) };
    Outcome::new(verdict, length.into(), "table", meter.timed(Stats::default()))
        .guided_by(database.name.clone())
}
