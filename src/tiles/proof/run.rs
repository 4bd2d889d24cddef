//! Runs a proof's pieces on this machine's threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::ledger::Proof;
use super::piece::{Finding, Piece};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Cores, JobError, Limit, Limits, Meter, Outcome, Progress};
use crate::solver::{Settings, Solver};
use crate::tiles::pattern::{Database, Plan};

/// How long a thread waits before it asks for a piece again.
const RETRY_DELAY: Duration = Duration::from_micros(200);

struct Run<'a, F> {
    proof: &'a mut Proof,
    after_each: F,
    stop: Option<JobError>,
    expanded_before: u64,
}

impl<F: FnMut(&Proof) -> ControlFlow<()>> Run<'_, F> {
    /// The next piece, if one is ready. It breaks when there will be no more.
    fn take(&mut self, meter: &Meter) -> ControlFlow<(), Option<Piece>> {
        let bound = self.proof.lower_bound();
        let total = self.proof.stats().expanded;
        let expanded = total - self.expanded_before;
        let is_too_deep = meter.limits.depth.is_some_and(|max| bound > max);
        let checked =
            meter.check_nodes(expanded).and_then(|()| meter.poll(Progress::searching(total, bound.into())));
        if let Some(limit) = is_too_deep.then_some(Limit::Depth).or(checked.err()) {
            self.stop.get_or_insert(limit.into());
        }
        if self.stop.is_some() || self.proof.is_finished() {
            return ControlFlow::Break(());
        }
        let allowed = meter.limits.nodes.map_or(u64::MAX, |max| max - expanded);
        ControlFlow::Continue(self.proof.take(Proof::DEFAULT_NODES.min(allowed)))
    }

    fn finish(&mut self, piece: &Piece, result: Result<Finding, JobError>) {
        if let Err(error) = result.and_then(|finding| Ok(self.proof.record(finding)?)) {
            self.proof.give_back(piece);
            self.stop.get_or_insert(error);
        } else if (self.after_each)(self.proof).is_break() {
            self.stop.get_or_insert(Limit::Cancelled.into());
        }
    }
}

impl Proof {
    /// Runs pieces on the solver's threads until the proof is finished or a limit is met. `after_each` is told of
    /// each piece, so that it can save a [`checkpoint`](Self::checkpoint), and may break to cancel. A limit on
    /// nodes counts from this call, and is looked at between pieces.
    ///
    /// # Errors
    /// `unsupported` if the solver asks for a textbook search.
    pub fn run(
        &mut self,
        solver: &Solver,
        after_each: impl FnMut(&Self) -> ControlFlow<()> + Send,
    ) -> Result<Outcome<Direction>, Error> {
        let settings = &solver.settings;
        if crate::solver::textbook::is_asked_for::<crate::tiles::Puzzle>(settings) {
            return Err(error!(Unsupported, "proof.only-auto"));
        }
        let meter = Meter::start(&settings.limits);
        let plan = Plan::new(self.puzzle().start().size(), self.puzzle().goal().blank());
        // The tables come first, while every core is free to build them. Holding them keeps them in memory.
        let _tables = match (!self.is_finished()).then(|| Database::for_solving(plan, settings, &meter)) {
            Some(Err(limit)) => return Ok(self.stopped_by(limit)),
            tables => tables,
        };
        std::mem::take(&mut self.out).into_values().for_each(|piece| self.state.waiting.push(piece.prefixes));

        let expanded_before = self.stats().expanded;
        let run = Mutex::new(Run { proof: self, after_each, stop: None, expanded_before });
        let lock = || run.lock().unwrap_or_else(PoisonError::into_inner);
        let pieces = std::iter::from_fn(|| {
            loop {
                if let Some(piece) = lock().take(&meter).continue_value()? {
                    return Some(piece);
                }
                std::thread::sleep(RETRY_DELAY);
            }
        });
        let Ok(()) = settings.limits.cores.try_for_each(pieces, |piece| {
            let limits = Limits {
                depth: None,
                nodes: None,
                listener: None,
                cores: Cores::new(1),
                ..meter.remaining()
            };
            let result = piece.run(&Solver { settings: Settings { limits, ..settings.clone() } });
            lock().finish(&piece, result);
            Ok::<(), std::convert::Infallible>(())
        });
        let stop = lock().stop.take();
        match stop {
            Some(JobError::Refused(error)) => Err(error),
            Some(JobError::Stopped(Limit::Depth)) => Ok(self.unanswered(Limit::Depth)),
            Some(JobError::Stopped(limit)) => Ok(self.stopped_by(limit)),
            None => Ok(self.outcome().expect("pieces run out only when it is finished")),
        }
    }
}
