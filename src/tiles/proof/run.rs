//! Runs a proof's pieces on this machine's threads.
//!
//! A thread is started whenever a piece is waiting and a core is spare, and ends when no piece is waiting. So a small
//! search stays on its caller's thread, and the searches of a batch share the cores.

use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};

use super::chores::Chore;
use super::ledger::Proof;
use super::piece::{Finding, Piece, write_moves};
use super::searcher::{Pace, Searcher};
use crate::base::error::{Error, error};
use crate::base::geometry::Direction;
use crate::search::{Cores, JobError, Limit, Meter, Outcome, Progress, Stats, Verdict};
use crate::solver::{Settings, Solver};
use crate::tiles::Puzzle;
use crate::tiles::anytime::with_fallback;

/// A piece is not divided for a spare core until it has proved this large, since that takes a moment too.
const MIN_SHARED_NODES: u64 = 1 << 15;

/// Is told of each piece that is recorded, and may break to cancel.
type AfterEach<'a> = &'a mut (dyn FnMut(&Proof) -> ControlFlow<()> + Send);

struct Run<'a> {
    searcher: &'a Searcher<'a>,
    meter: &'a Meter,
    /// If so, a choice of partitions pays in later runs, whatever this one's limit on nodes.
    may_be_resumed: bool,
    shared: Mutex<Shared<'a>>,
}

struct Shared<'a> {
    proof: &'a mut Proof,
    after_each: Option<AfterEach<'a>>,
    stop: Option<JobError>,
    /// The count of nodes at which the run must stop.
    max_expanded: u64,
    /// The nodes of the pieces that are under way.
    unrecorded: u64,
}

impl Shared<'_> {
    /// How many more nodes may be expanded. `None` once the run is over.
    fn allowance(&mut self, meter: &Meter) -> Option<u64> {
        let nodes = self.max_expanded.saturating_sub(self.proof.stats().expanded + self.unrecorded);
        if self.stop.is_some() {
            return None;
        } else if meter.limits.depth.is_some_and(|max| self.proof.lower_bound() > max) {
            self.stop = Some(Limit::Depth.into());
        } else if self.proof.state.solution.is_some() {
            return None;
        } else if nodes == 0 {
            self.stop = Some(Limit::Nodes.into());
        } else if let Err(limit) = meter.poll(self.proof.progress_with(self.unrecorded)) {
            self.stop = Some(limit.into());
        }
        self.stop.is_none().then_some(nodes)
    }

    fn record(&mut self, piece: &Piece, result: Result<Finding, JobError>) {
        let result = result.and_then(|finding| {
            if !self.proof.is_waiting_for(piece) {
                // Its work was in vain, but it was done.
                self.proof.count(finding.stats);
            }
            Ok(self.proof.record(finding)?)
        });
        if let Err(error) = result {
            self.proof.give_back(piece);
            self.stop.get_or_insert(error);
        } else if self.after_each.as_mut().is_some_and(|after_each| after_each(self.proof).is_break()) {
            self.stop.get_or_insert(Limit::Cancelled.into());
        }
    }
}

impl<'a> Run<'a> {
    fn lock(&self) -> MutexGuard<'_, Shared<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> Option<Piece> {
        let mut shared = self.lock();
        let Some(allowed) = shared.allowance(self.meter) else {
            self.searcher.beam_cancel.cancel();
            return None;
        };
        let piece = shared.proof.take_exactly(Proof::DEFAULT_NODES)?;
        let outlasts_limit = self.may_be_resumed && matches!(piece.chore, Some(Chore::Select(_)));
        Some(if outlasts_limit { piece } else { Piece { nodes: piece.nodes.min(allowed), ..piece } })
    }

    /// Does this piece and then others, until none is waiting.
    fn work<'scope>(&'scope self, first: Option<Piece>, scope: &'scope Scope<'scope, '_>) {
        let mut next = first;
        while let Some(piece) = next {
            while let Some(core) = self.meter.limits.cores.claim()
                && let Some(other) = self.take()
            {
                let copy = other.clone();
                if !Cores::spawn(scope, core, move || self.work(Some(other), scope)) {
                    self.lock().proof.give_back(&copy);
                    break;
                }
            }
            self.run_piece(&piece);
            next = self.take();
        }
    }

    fn run_piece(&self, piece: &Piece) {
        let mut counted = 0;
        let pace = |expanded: u64| {
            let mut shared = self.lock();
            shared.unrecorded += expanded - counted;
            counted = expanded;
            match shared.allowance(self.meter).filter(|_| shared.proof.is_waiting_for(piece)) {
                Some(nodes) if expanded >= MIN_SHARED_NODES && self.meter.limits.cores.has_spare() => {
                    Pace::Share(nodes)
                }
                Some(nodes) => Pace::Continue(nodes),
                None => Pace::Stop,
            }
        };
        let progress = {
            let proof = &self.lock().proof;
            Progress::searching(proof.stats().expanded, proof.lower_bound().into())
        };
        let result = self.searcher.run(piece, progress, pace);
        let mut shared = self.lock();
        shared.unrecorded -= counted;
        shared.record(piece, result);
    }
}

impl Proof {
    /// Runs pieces on the solver's threads until the proof is finished or a limit is met. `after_each` is told of
    /// each piece, so that it can save a [`checkpoint`](Self::checkpoint), and may break to cancel. A limit on
    /// nodes counts from this call.
    ///
    /// # Errors
    /// `unsupported` if the solver asks for a textbook search.
    pub fn run(
        &mut self,
        solver: &Solver,
        mut after_each: impl FnMut(&Self) -> ControlFlow<()> + Send,
    ) -> Result<Outcome<Direction>, Error> {
        let settings = &solver.settings;
        if crate::solver::textbook::is_asked_for::<Puzzle>(settings) {
            return Err(error!(Unsupported, "proof.only-auto"));
        }
        let meter = Meter::start(&settings.limits);
        let max_expanded = self.stats().expanded.saturating_add(meter.limits.nodes.unwrap_or(u64::MAX));
        let outcome =
            with_fallback(self.finish(settings, &meter, max_expanded, Some(&mut after_each))?, self.puzzle());
        let Verdict::Stopped(limit, Some(best)) = &outcome.verdict else { return Ok(outcome) };
        // The solution that is offered may be better than the proof's own, and even as short as its bound.
        self.state.aids.offer(Some(write_moves(&best.moves)));
        self.conclude();
        Ok(self.outcome().filter(|_| *limit != Limit::Depth).unwrap_or(outcome))
    }

    /// A plain search of a solvable board of up to 25 cells, after a probe that proved `bound` with the work of `stats`.
    /// The caller may name a `forbidden` cell, if no solution within the depth limit begins by moving the blank there.
    pub(in crate::tiles) fn solve(
        puzzle: Puzzle,
        heuristic: &str,
        (bound, stats): (u32, Stats),
        forbidden: Option<usize>,
        settings: &Settings,
        meter: &Meter,
    ) -> Outcome<Direction> {
        let mut proof = Self::new(puzzle).expect("the board has tables");
        if let Some(forbidden) = forbidden {
            let start = proof.puzzle().start();
            let allowed = start.size().neighbours(start.blank()).filter(|&(_, cell)| cell != forbidden);
            proof.first_prefixes = allowed.map(|(direction, _)| direction.letter().to_owned()).collect();
        }
        proof.begin_pass(0);
        proof.count(stats);
        proof.adopt_heuristic(heuristic.to_owned(), bound);
        let max_expanded = meter.limits.nodes.unwrap_or(u64::MAX);
        let outcome = proof.finish(settings, meter, max_expanded, None);
        let outcome = outcome.expect("its own pieces are sound");
        Outcome { stats: meter.timed(outcome.stats), ..outcome }
    }

    fn finish(
        &mut self,
        settings: &Settings,
        meter: &Meter,
        max_expanded: u64,
        after_each: Option<AfterEach>,
    ) -> Result<Outcome<Direction>, Error> {
        let puzzle = self.puzzle().clone();
        if !puzzle.start().reaches(puzzle.goal()) {
            return Ok(Outcome::refuted("parity"));
        }
        let searcher = Searcher::new(&puzzle, settings, meter);
        for piece in self.out.clone().values() {
            self.give_back(piece);
        }
        // The tables come first, while every core is free to build them.
        if !self.is_finished() && meter.limits.depth.is_none_or(|max| self.lower_bound() <= max) {
            match searcher.start(self.state.aids.guide) {
                Ok(start) => {
                    let (name, estimate) = start.heuristic();
                    self.adopt_heuristic(name.to_owned(), estimate);
                }
                Err(limit) => return Ok(self.unanswered(limit)),
            }
        }
        self.max_length = meter.limits.depth;
        self.speed.restart();

        let may_be_resumed = after_each.is_some();
        let after_each = after_each.map(|after_each| after_each as AfterEach);
        let shared = Shared { proof: self, after_each, stop: None, max_expanded, unrecorded: 0 };
        let run = Run { searcher: &searcher, meter, may_be_resumed, shared: Mutex::new(shared) };
        thread::scope(|scope| {
            run.work(run.take(), scope);
            // This thread only waits from here on, so the others may use its core.
            meter.limits.cores.lend()
        });
        let stop = run.lock().stop.take();
        match stop {
            Some(JobError::Refused(error)) => Err(error),
            Some(JobError::Stopped(Limit::Depth)) => Ok(self.unanswered(Limit::Depth)),
            Some(JobError::Stopped(limit)) => Ok(self.outcome().unwrap_or_else(|| self.unanswered(limit))),
            None => Ok(self.outcome().expect("pieces run out only when it is finished")),
        }
    }
}
