//! The verdict on a student's order of expansions, or on their count.

use super::document::Report;
use crate::base::message::{Message, message};
use crate::base::text::listing;
use crate::lab::{CountCheck, Grade, Match};

/// The orders of four directions.
const EVERY_ORDER: usize = 24;
const SHOWN_STATES: usize = 12;

/// A maze's cell has a comma of its own.
fn in_list(state: &str) -> String {
    if state.contains(',') { format!("({state})") } else { state.to_owned() }
}

impl Report {
    /// Adds the verdict on an order of expansions.
    pub fn grade(mut self, grade: &Grade) -> Self {
        self.heading("grade.title");
        let allowed = listing(grade.allowed.iter().map(|state| in_list(state)));
        if let [.., last] = &grade.expansions[..] {
            let count = grade.expansions.len();
            // A long list is shown up to its wrong step, which is what the student must find in the output.
            let end = grade.step.map_or(SHOWN_STATES, |step| step.max(SHOWN_STATES)).min(count);
            let start = end.saturating_sub(SHOWN_STATES);
            let numbered =
                (start..end).map(|index| format!("{}. {}", index + 1, in_list(&grade.expansions[index])));
            let before = (start > 0).then(|| "…".to_owned());
            let after = (end < count).then(|| format!("… {count}. {}", in_list(last)));
            let states = Vec::from_iter(before.into_iter().chain(numbered).chain(after)).join("; ");
            self.paragraph(&message!("grade.understood", count = count, states = states));
        }
        match grade.step.zip(grade.reason.clone()) {
            Some((step, reason)) => {
                self.paragraph(&message!("grade.wrong", step = step).nest("reason", reason))
            }
            None if grade.finished => self.paragraph(&message!("grade.right", count = grade.expanded)),
            None => self.paragraph(&message!("grade.unfinished", count = grade.expanded)),
        }
        if !grade.allowed.is_empty() {
            self.paragraph(&message!("grade.allowed", states = allowed));
        }
        for note in &grade.notes {
            self.paragraph(&message!("grade.note").nest("note", note.clone()));
        }
        self
    }

    /// Adds the verdict on a number of expansions, with the conventions that give it.
    pub fn claim(mut self, claim: &CountCheck) -> Self {
        self.heading("grade.title");
        let key = match (claim.possible, claim.possible_with_goal) {
            (Some(true), _) => "claim.possible",
            (_, Some(true)) => "claim.possible-with-goal",
            (Some(false), Some(false)) => "claim.impossible",
            _ => "claim.unknown",
        };
        self.paragraph(&message!(key, count = claim.expanded));
        if let Some((least, most)) = claim.least.zip(claim.most) {
            self.paragraph(&message!(
                if least == most { "claim.only" } else { "claim.span" },
                least = least,
                most = most
            ));
        }
        if claim.conventions.is_empty() {
            self.paragraph(&message!("claim.no-convention"));
            return self;
        }
        let row = |Match { options, orders, counts_goal }: &Match| {
            let orders = match orders.len() {
                0 | EVERY_ORDER => Message::new("claim.any-order").text(self.language),
                _ => orders.join(" "),
            };
            vec![options.clone(), self.yes_or_no(*counts_goal), orders]
        };
        let rows = claim.conventions.iter().map(row).collect();
        self.table("conventions", &["claim.conventions", "claim.counts-goal", "--order"], rows);
        self
    }
}
