//! Decides when a proof's chores are done, and acts on what they find.

use super::chores::{Choice, Chore, Guide};
use super::ledger::{Proof, SavedState};
use super::piece::{Finding, Piece};
use crate::tiles::pattern::{Catalogue, Selection};

/// A board of at most this many cells is solved sooner without chores.
const MAX_EASY_CELLS: usize = 16;
/// A sample may make a round out to be this many times its true size.
const SAMPLING_ERROR: f64 = 1.3;

impl Proof {
    pub(super) fn next_chore(&mut self) -> Option<(Chore, u64)> {
        let size = self.puzzle().start().size();
        if size.cells() <= MAX_EASY_CELLS {
            return None;
        }
        // The first beam may make partitions needless. Later ones are large, and wait for the memory of the samples.
        let awaits_first_beam = self.agenda.is_beam_due && self.state.aids.best.is_none();
        if !awaits_first_beam && std::mem::take(&mut self.agenda.is_selection_due) && Catalogue::serves(size)
        {
            self.plan_selection();
        }
        if !self.is_selecting() && std::mem::take(&mut self.agenda.is_beam_due) {
            let beam = self.state.aids.next_beam(&self.state.forecast);
            return beam.map(|nodes| (Chore::Beam, nodes)).or_else(|| self.next_chore());
        }
        // A machine has the memory for only one widened catalogue at a time.
        let is_wide =
            |piece: &Piece| matches!(piece.chore, Some(Chore::Select(Choice { is_wide: true, .. })));
        if self.out.values().any(is_wide) { None } else { self.agenda.waiting.pop() }
    }

    /// Plans a choice of partitions for this round and the next, in each direction that the search may take.
    fn plan_selection(&mut self) {
        let SavedState { bound, forecast, aids, .. } = &self.state;
        let rounds_ahead = self.rounds_after_this().min(1);
        let nodes_ahead = forecast.nodes + forecast.later_rounds(0, rounds_ahead);
        let Some(choice) = aids.next_choice(forecast, bound + 2 * rounds_ahead, nodes_ahead) else { return };
        let turned =
            Some(Choice { is_backward: !choice.is_backward, ..choice }).filter(|_| !self.has_begun_round());
        let choices = turned.into_iter().chain([choice]);
        self.agenda.waiting.extend(choices.map(|choice| (Chore::Select(choice), nodes_ahead as u64)));
    }

    /// Whether turning the search round would lose work.
    fn has_begun_round(&self) -> bool {
        self.state.scout.is_none() && self.state.spent > 0
    }

    /// Whether the search must wait, because its guide may be about to change.
    pub(super) fn is_selecting(&self) -> bool {
        let waiting = self.agenda.waiting.iter().map(|(chore, _)| *chore);
        let mut chores = waiting.chain(self.out.values().filter_map(|piece| piece.chore));
        chores.any(|chore| matches!(chore, Chore::Select(_)))
    }

    pub(super) fn record_beam(&mut self, finding: Finding) {
        let aids = &mut self.state.aids;
        aids.beam_nodes = aids.beam_nodes.max(finding.stats.expanded);
        aids.offer(finding.solution);
        self.speed.restart();
    }

    pub(super) fn record_choice(&mut self, choice: Choice, selection: Option<Selection>) {
        let offers = self.agenda.selected.into_iter().chain(selection.map(|selection| (selection, choice)));
        self.agenda.selected = offers.min_by(|own, other| own.0.nodes.total_cmp(&other.0.nodes));
        if !self.is_selecting() {
            self.follow_selection();
        }
    }

    /// Changes to the best partitions that came back.
    fn follow_selection(&mut self) {
        self.speed.restart();
        let Some((Selection { partitions, nodes, estimate, is_wide }, choice)) = self.agenda.selected.take()
        else {
            return;
        };
        self.state.aids.sample_width = choice.width;
        self.state.aids.is_wide = is_wide;
        // The better direction may have run out of time or memory, leaving only the worse one to offer.
        let forecast =
            self.state.forecast.of_other_tree(nodes, choice.length.saturating_sub(self.state.bound) / 2);
        if forecast.nodes > SAMPLING_ERROR * self.state.forecast.nodes {
            return;
        }
        self.state.forecast = forecast;
        self.state.aids.guide = Guide { is_backward: choice.is_backward, partitions: Some(partitions) };
        if !self.has_begun_round() {
            self.begin_scouting(estimate);
        }
    }
}
