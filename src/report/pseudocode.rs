//! Each algorithm in a textbook's words, with the phase of a step that each line stands for.

use serde::Serialize;

use super::sentences;
use crate::base::message::{Language, Message, message};
use crate::lab::Conventions;
use crate::search::{Algorithm, GoalTest};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CodeLine {
    text: String,
    indent: u8,
    phase: &'static str,
}

impl CodeLine {
    pub(super) fn indented(&self) -> String {
        "    ".repeat(self.indent.into()) + &self.text
    }
}

struct Listing {
    language: Language,
    lines: Vec<CodeLine>,
}

impl Listing {
    fn add(&mut self, indent: u8, phase: &'static str, line: Message) {
        self.lines.push(CodeLine { text: line.text(self.language), indent, phase });
    }

    /// From taking a node to making its children. `take` is the key of the line that takes it.
    fn take_and_expand(&mut self, take: &'static str, conventions: &Conventions) {
        let algorithm = conventions.strategy.algorithm;
        let order = message!(match algorithm {
            Algorithm::Bfs => "code.shallowest",
            Algorithm::Dfs | Algorithm::IdaStar | Algorithm::Iddfs => "code.deepest",
            Algorithm::Dijkstra => "code.least-g",
            Algorithm::Bidirectional => "code.least-g-of-both",
            Algorithm::Greedy => "code.least-h",
            _ => "code.least-f",
        })
        .nest("formula", sentences::formula(conventions.strategy));
        let goal_test = (algorithm != Algorithm::Bidirectional).then_some(conventions.strategy.goal_test);
        self.add(1, "take", message!(take).nest("order", order));
        if goal_test == Some(GoalTest::Expand) {
            self.add(1, "goal", message!("code.goal"));
        }
        if let Some(limit) = conventions.max_depth.filter(|_| algorithm != Algorithm::Bidirectional) {
            self.add(1, "too-deep", message!("code.too-deep", limit = limit));
            if algorithm.uses_heuristic() {
                self.add(1, "too-far", message!("code.too-far", limit = limit));
            }
        }
        if algorithm == Algorithm::Iddfs {
            self.add(1, "at-bound", message!("code.at-bound"));
        }
        self.add(1, "expand", message!("code.expand"));
        if goal_test == Some(GoalTest::Generate) {
            self.add(2, "goal", message!("code.goal-child"));
        }
    }

    fn deepening(&mut self, conventions: &Conventions) {
        self.add(
            0,
            "start",
            message!("code.start-bound").nest("formula", sentences::formula(conventions.strategy)),
        );
        self.add(0, "", message!("code.loop"));
        self.add(1, "empty", message!("code.nothing-over"));
        self.add(1, "round", message!("code.round"));
        self.take_and_expand("code.take-onto-path", conventions);
        self.add(2, "on-path", message!("code.on-path"));
        self.add(2, "over-bound", message!("code.over-bound"));
        self.add(2, "added", message!("code.push"));
    }

    fn best_first(&mut self, conventions: &Conventions) {
        let strategy = conventions.strategy;
        let has_two_halves = strategy.algorithm == Algorithm::Bidirectional;
        let must_revisit = conventions.max_depth.is_some();
        let updates = must_revisit || !matches!(strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs);
        let reopens = must_revisit || updates && strategy.reopen;
        self.add(0, "start", message!(if has_two_halves { "code.start-both" } else { "code.start" }));
        self.add(0, "", message!("code.loop"));
        if has_two_halves {
            self.add(1, "goal", message!("code.met"));
            self.add(1, "empty", message!("code.either-empty"));
            if let Some(limit) = conventions.max_depth {
                self.add(1, "apart", message!("code.apart", limit = limit));
            }
        } else {
            self.add(1, "empty", message!("code.empty"));
        }
        self.take_and_expand("code.take", conventions);
        self.add(2, "added", message!("code.added"));
        if updates {
            self.add(2, "updated", message!("code.updated"));
        }
        if reopens {
            self.add(2, "reopened", message!("code.reopened"));
        } else {
            self.add(2, "stays-closed", message!("code.stays-closed"));
        }
        self.add(2, "no-better", message!("code.no-better"));
        if has_two_halves {
            self.add(1, "meet", message!("code.meet"));
        }
    }
}

pub(crate) fn pseudocode(conventions: &Conventions, language: Language) -> Vec<CodeLine> {
    let mut listing = Listing { language, lines: Vec::new() };
    match conventions.strategy.algorithm {
        Algorithm::IdaStar | Algorithm::Iddfs => listing.deepening(conventions),
        _ => listing.best_first(conventions),
    }
    listing.lines
}
