//! What a proof tells of itself: its progress, and its answer.

use super::ledger::{Proof, SavedState};
use super::piece::read_moves;
use crate::base::geometry::Direction;
use crate::search::{Limit, Outcome, Progress, Solution, Verdict};
use crate::tiles::anytime::with_fallback;

impl Proof {
    /// How far it is, and how long the rest should take at the speed at which pieces have been coming back.
    pub fn progress(&self) -> Progress {
        self.progress_with(0)
    }

    /// The same, counting the nodes of pieces that are under way.
    pub(super) fn progress_with(&self, unrecorded: u64) -> Progress {
        let SavedState { bound, scout, spent, stats, forecast, .. } = &self.state;
        let spent = if scout.is_some() { 0 } else { spent + unrecorded };
        let round = Some(forecast.this_round(spent)).filter(|_| forecast.nodes > 0.0);
        let round_left = round.map(|nodes| nodes - spent as f64);
        let later = self.upper_bound().map(|_| forecast.later_rounds(spent, self.rounds_after_this()));
        let seconds = |nodes: f64| {
            self.speed.nodes_per_second.map(|speed| nodes / speed).filter(|time| time.is_finite())
        };
        Progress {
            upper_bound: self.upper_bound().map(f64::from),
            round_share: round.map(|nodes| spent as f64 / nodes),
            round_seconds_left: round_left.and_then(seconds),
            seconds_left: round_left.zip(later).and_then(|(own, later)| seconds(own + later)),
            ..Progress::searching(stats.expanded + unrecorded, f64::from(*bound))
        }
    }

    fn outcome_of(&self, verdict: Verdict<Direction>) -> Outcome<Direction> {
        Outcome::new(verdict, self.lower_bound().into(), "idastar", self.stats())
            .guided_by(self.state.heuristic.clone())
    }

    fn read_solution(&self, letters: &Option<String>, optimal: bool) -> Option<Solution<Direction>> {
        Some(Solution::counted(read_moves(self.puzzle().start(), letters.as_ref()?)?, optimal))
    }

    /// The answer, once it is proved.
    pub fn outcome(&self) -> Option<Outcome<Direction>> {
        match self.read_solution(&self.state.solution, true) {
            Some(solution) => Some(self.outcome_of(Verdict::Solved(solution))),
            None => self.is_finished().then(|| Outcome::refuted("parity")),
        }
    }

    /// The answer if it is proved, and else the bounds so far, as a search that this limit stopped would give them.
    pub fn stopped_by(&self, limit: Limit) -> Outcome<Direction> {
        self.outcome().unwrap_or_else(|| with_fallback(self.unanswered(limit), self.puzzle()))
    }

    pub(super) fn unanswered(&self, limit: Limit) -> Outcome<Direction> {
        self.outcome_of(Verdict::Stopped(limit, self.read_solution(&self.state.aids.best, false)))
    }
}
