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

/// What only a hard board brings about, tried on easy ones or with made-up findings.
#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::base::geometry::Size;
    use crate::cache::Cache;
    use crate::search::{Limit, Limits, Verdict};
    use crate::solver::Solver;
    use crate::tiles::proof::piece::write_moves;
    use crate::tiles::{Generator, Goal, Puzzle};

    #[test]
    fn a_search_from_the_goal_finds_as_short_a_solution_across_checkpoints() {
        let solver = Solver::new().cache(Cache::in_memory());
        for size in [Size::new(4, 3), Size::new(3, 4), Size::new(2, 6)] {
            let goal = Goal::Ordered.board(size).unwrap();
            let mut generator = Generator::new(goal.clone(), 1);
            for _ in 0..6 {
                let puzzle = Puzzle::new(generator.shuffled(), goal.clone()).unwrap();
                let mut proof = Proof::new(puzzle.clone()).unwrap();
                proof.state.aids.guide.is_backward = true;
                while let Some(piece) = proof.take(4_000) {
                    proof.record(piece.run(&solver).unwrap()).unwrap();
                    proof = Proof::resume(puzzle.clone(), proof.checkpoint().as_bytes()).unwrap();
                }
                assert_eq!(proof.outcome().unwrap().lower_bound, solver.solve(&puzzle).unwrap().lower_bound);
            }
        }
    }

    /// Korf and Felner's first board, at the start of a round of about `nodes`.
    fn before_a_round_of(nodes: u64) -> Proof {
        let board = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13 -> blank-first";
        let mut proof = Proof::new(board.parse().unwrap()).unwrap();
        proof.adopt_heuristic(String::new(), 91);
        let mut finding = proof.take(1).unwrap().blank_finding();
        finding.estimate = 91;
        finding.stats.expanded = (nodes as f64 / proof.state.forecast.growth) as u64;
        proof.record(finding).unwrap();
        // This skips the only scout.
        proof.begin_pass(0);
        proof
    }

    fn choose(proof: &mut Proof, piece: &Piece, nodes: f64) {
        let mut finding = piece.blank_finding();
        finding.selection =
            Some(Selection { partitions: Default::default(), nodes, estimate: 93, is_wide: false });
        proof.record(finding).unwrap();
    }

    fn is_backward_choice(piece: &Piece) -> Option<bool> {
        match piece.chore? {
            Chore::Select(choice) => Some(choice.is_backward),
            Chore::Beam => None,
        }
    }

    #[test]
    fn the_search_waits_for_both_choices_and_follows_the_smaller() {
        let mut proof = before_a_round_of(10_000_000);
        let pieces = Vec::from_iter(std::iter::from_fn(|| proof.take(1000)));
        assert_eq!(Vec::from_iter(pieces.iter().map(is_backward_choice)), [None, Some(false), Some(true)]);
        choose(&mut proof, &pieces[1], 2e7);
        assert_eq!(proof.take(1000), None);
        choose(&mut proof, &pieces[2], 1e7);
        assert!(proof.take(1000).unwrap().guide.is_backward);
        assert!(proof.is_waiting_for(&pieces[0]), "the beam runs beside the search");
    }

    #[test]
    fn a_choice_that_would_make_the_search_larger_is_not_followed() {
        let mut proof = before_a_round_of(10_000_000);
        let pieces = Vec::from_iter(std::iter::from_fn(|| proof.take(1000)));
        proof.record(pieces[1].blank_finding()).unwrap();
        choose(&mut proof, &pieces[2], 1e10);
        assert_eq!(proof.take(1000).unwrap().guide, Default::default());
    }

    #[test]
    fn a_round_that_has_begun_keeps_its_direction_and_its_work() {
        let mut proof = before_a_round_of(10_000_000);
        proof.state.waiting = vec![vec!["LU".to_owned()]];
        proof.state.spent = 5;
        let mut proof = Proof::resume(proof.puzzle().clone(), proof.checkpoint().as_bytes()).unwrap();
        let choice = proof.take(1000).unwrap();
        assert_eq!((is_backward_choice(&choice), proof.take(1000)), (Some(false), None));
        choose(&mut proof, &choice, 1e7);
        assert_eq!(proof.take(1000).unwrap().prefixes, ["LU"]);
    }

    #[test]
    fn a_beams_solution_is_optimal_only_once_the_bound_reaches_it() {
        let solver = Solver::new().cache(Cache::in_memory());
        let puzzle: Puzzle = "0 11 10 9/8 7 6 5/4 3 1 2".parse().unwrap();
        let shortest = solver.solve(&puzzle).unwrap().solution().unwrap().moves.clone();
        let length = shortest.len() as u32;
        let run = |best: String, limits: Limits| {
            let mut proof = Proof::new(puzzle.clone()).unwrap();
            proof.state.aids.best = Some(best);
            proof.run(&solver.clone().limits(limits), |_| ControlFlow::Continue(())).unwrap()
        };
        let detour = format!("RL{}", write_moves(&shortest));
        assert_eq!(run(detour, Limits::new()).solution().unwrap().moves.len(), shortest.len());
        assert_eq!(run(write_moves(&shortest), Limits::new()).solution().unwrap().moves, shortest);
        let stopped = run(write_moves(&shortest), Limits::new().max_depth(length - 4));
        assert!(matches!(stopped.verdict, Verdict::Stopped(Limit::Depth, Some(best)) if !best.optimal));
    }

    #[test]
    fn progress_foresees_the_round() {
        let mut proof = before_a_round_of(3_000_000);
        let mut finding = proof.take(1000).unwrap().blank_finding();
        finding.left = vec!["L".to_owned()];
        finding.stats.expanded = 750_000;
        proof.record(finding).unwrap();
        proof.speed.nodes_per_second = Some(1e6);
        let progress = proof.progress();
        assert_eq!(
            (progress.round_share, progress.round_seconds_left, progress.seconds_left),
            (Some(0.25), Some(2.25), None)
        );
    }
}
