//! The verdict on a student's order of expansions, or on their count.

use super::document::Report;
use crate::base::message::{Message, message};
use crate::base::text::listing;
use crate::lab::{Claim, Grade, Match};

/// The orders of four directions.
const EVERY_ORDER: usize = 24;

impl Report {
    /// Adds the verdict on an order of expansions.
    pub fn grade(mut self, grade: &Grade) -> Self {
        self.heading("grade.title");
        // A maze's cell has a comma of its own.
        let allowed = listing(grade.allowed.iter().map(|state| match state.contains(',') {
            true => format!("({state})"),
            false => state.clone(),
        }));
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
    pub fn claim(mut self, claim: &Claim) -> Self {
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
