//! Holds one job to its limits. This is the seam for the clock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::{Limit, Limits, Progress, Reservation, Stats};

const REPORT_EVERY_MILLISECONDS: u64 = 100;

pub struct Meter {
    pub(crate) limits: Limits,
    began: Instant,
    /// Time spent on tables, which counts towards the timeout but not in the statistics.
    untimed_nanoseconds: AtomicU64,
    reported_at_milliseconds: AtomicU64,
}

impl Meter {
    pub fn start(limits: &Limits) -> Self {
        Self {
            limits: limits.clone(),
            began: Instant::now(),
            untimed_nanoseconds: AtomicU64::new(0),
            reported_at_milliseconds: AtomicU64::new(0),
        }
    }

    /// Fails once no more nodes may be expanded. Cheap enough for every node.
    #[inline]
    pub fn check_nodes(&self, expanded: u64) -> Result<(), Limit> {
        if self.limits.nodes.is_some_and(|most| expanded >= most) { Err(Limit::Nodes) } else { Ok(()) }
    }

    /// Fails on cancellation or timeout, and passes on `progress` when a report is due. It reads the clock.
    pub fn poll(&self, progress: Progress) -> Result<(), Limit> {
        if self.limits.cancel.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        let elapsed = self.began.elapsed();
        if self.limits.time.is_some_and(|most| elapsed >= most) {
            return Err(Limit::Time);
        }
        self.report_at(elapsed, progress);
        Ok(())
    }

    /// Passes on `progress` when a report is due.
    pub(crate) fn report(&self, progress: Progress) {
        if self.limits.listener.is_some() {
            self.report_at(self.began.elapsed(), progress);
        }
    }

    fn report_at(&self, elapsed: Duration, progress: Progress) {
        let Some(listener) = &self.limits.listener else { return };
        let now = elapsed.as_millis() as u64;
        let due = |last: u64| (now >= last + REPORT_EVERY_MILLISECONDS).then_some(now);
        if self.reported_at_milliseconds.fetch_update(Relaxed, Relaxed, due).is_ok() {
            listener(progress);
        }
    }

    /// Both checks, for a solver that counts nodes one by one and reads the clock every `period` of them.
    #[inline]
    pub fn tick(&self, expanded: u64, period: u64, lower_bound: f64) -> Result<(), Limit> {
        self.check_nodes(expanded)?;
        if expanded.is_multiple_of(period) {
            self.poll(Progress::searching(expanded, lower_bound))?;
        }
        Ok(())
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub(crate) fn reservation(&self) -> Reservation {
        Reservation::empty(&self.limits.memory)
    }

    /// Takes over memory that an earlier job reserved, perhaps under other limits.
    pub(crate) fn adopt(&self, reservation: &mut Reservation) -> Result<(), Limit> {
        reservation.move_to(&self.limits.memory)
    }

    /// Runs `work` without counting its time as search time.
    pub fn untimed<T>(&self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        // Stored anew and not added to, so that untimed work inside untimed work counts once.
        let before = self.untimed_nanoseconds.load(Relaxed);
        let result = work();
        self.untimed_nanoseconds.store(before + began.elapsed().as_nanos() as u64, Relaxed);
        result
    }

    /// `stats` with the search time so far.
    pub fn timed(&self, stats: Stats) -> Stats {
        let elapsed = self.began.elapsed().as_nanos() as u64;
        let searching = elapsed.saturating_sub(self.untimed_nanoseconds.load(Relaxed));
        Stats { seconds: searching as f64 / 1e9, ..stats }
    }

    /// The limits for a job inside this one: the same, with the time that is left.
    pub fn remaining(&self) -> Limits {
        self.limits.after(self.began.elapsed())
    }
}
