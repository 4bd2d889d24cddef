//! Many queries on one map.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Map, Move};
use crate::search::{JobError, Limit, Limits, Meter, Outcome, Progress, Task, in_order};
use crate::solver::Solver;

/// A query on a small map takes about a microsecond, so a thread takes many at a time: as many as this has maps.
const CELLS_PER_SHARE: usize = 1 << 22;
/// On a map up to this size, threads that shared anything would spend their time in handing it to and fro.
const MAX_COPIED_CELLS: usize = 1 << 14;
/// So that the threads end together, each has about this many turns at least.
const MIN_TURNS: usize = 32;

/// Solving many queries at once.
impl Solver {
    /// Finds a path for each start and goal, on all the solver's threads, and gives the outcomes in order. The limits
    /// on depth, nodes and time hold for each.
    ///
    /// # Errors
    /// The first query that is refused, as one with an end on a wall is; or a cancellation.
    pub fn solve_paths(
        &self,
        map: &Map,
        ends: &[[(usize, usize); 2]],
    ) -> Result<Vec<Outcome<Move>>, JobError> {
        let mut solver = self.clone();
        // A break must not throw the caller's switch, which other jobs may share.
        solver.settings.limits.cancel = self.settings.limits.cancel.child();
        let limits = &solver.settings.limits;
        let meter = Meter::start(&Limits { time: None, ..limits.clone() });
        let cells = map.size().cells();
        let share = (ends.len() / (limits.thread_count() * MIN_TURNS)).min(CELLS_PER_SHARE / cells).max(1);
        let is_copied = cells <= MAX_COPIED_CELLS && !map.precomputed.is_prepared(map.rule);
        let solve_share = |ends: &[[(usize, usize); 2]]| {
            let mut map = map.clone();
            if is_copied {
                Arc::make_mut(&mut map.grid);
                map.precomputed = Arc::default();
            }
            // Each search clones these, so each thread has its own. A single query reports no progress.
            let mut solver = solver.clone();
            solver.settings.limits.cancel = limits.cancel.child();
            solver.settings.limits.listener = None;
            let outcomes = ends.iter().map(|&[start, goal]| solver.solve(&map.query(start, goal)?));
            (outcomes.collect::<Result<Vec<_>, _>>(), 0)
        };
        let mut outcomes = Vec::with_capacity(ends.len());
        let mut refusal = None;
        in_order(limits, ends.chunks(share), solve_share, |solved| {
            meter.report(Progress::counting(Task::Positions, outcomes.len() as u64, ends.len() as u64));
            refusal = solved.map(|solved| outcomes.extend(solved)).err();
            if refusal.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        match refusal {
            Some(error) => Err(error.into()),
            None if limits.is_cancelled() => Err(Limit::Cancelled.into()),
            None => Ok(outcomes),
        }
    }
}
