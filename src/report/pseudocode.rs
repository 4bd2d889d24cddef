//! Each algorithm in a textbook's words, with the phase of a step that each line stands for.

use serde::Serialize;

use super::sentences;
use crate::base::message::{Language, Message, message};
use crate::lab::Conventions;
use crate::search::{Algorithm, GoalTest, Parameters, Strategy};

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
            Algorithm::Beam => "code.shallowest-least-f",
            _ => "code.least-f",
        })
        .nest("formula", sentences::formula(conventions.strategy));
        let goal_test = (algorithm != Algorithm::Bidirectional).then_some(conventions.strategy.goal_test);
        self.add(1, "take", message!(take).nest("order", order));
        if algorithm == Algorithm::Beam {
            self.add(
                1,
                "outside-beam",
                message!("code.outside-beam", count = conventions.strategy.parameters.width),
            );
        }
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
        self.add(
            1,
            "expand",
            message!(if conventions.strategy.tree_search { "code.expand-all" } else { "code.expand" }),
        );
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
        self.test_for_cycle(conventions);
        self.add(2, "over-bound", message!("code.over-bound"));
        self.add(2, "added", message!("code.push"));
    }

    fn test_for_cycle(&mut self, conventions: &Conventions) {
        if !conventions.strategy.tree_search {
            self.add(2, "on-path", message!("code.on-path"));
        }
    }

    fn recursive(&mut self, conventions: &Conventions) {
        self.add(0, "start", message!("code.start-recursive"));
        self.add(0, "", message!("code.loop"));
        self.add(1, "backed-up", message!("code.back-up"));
        self.add(1, "empty", message!("code.start-fails"));
        self.take_and_expand("code.take-child", conventions);
        self.test_for_cycle(conventions);
        self.add(
            2,
            "added",
            message!("code.inherit").nest("formula", sentences::formula(conventions.strategy)),
        );
    }

    fn local(&mut self, conventions: &Conventions) {
        let Strategy { algorithm, parameters, goal_test, .. } = conventions.strategy;
        let is_annealing = algorithm == Algorithm::Annealing;
        self.add(0, "start", message!(if is_annealing { "code.start-hot" } else { "code.start-local" }));
        self.add(0, "", message!("code.loop"));
        self.add(1, "take", message!("code.current"));
        if goal_test == GoalTest::Expand {
            self.add(1, "goal", message!("code.goal-walk"));
        }
        if let Some(limit) = conventions.max_depth {
            self.add(1, "too-deep", message!("code.walk-too-deep", limit = limit));
        }
        if is_annealing {
            self.add(1, "expand", message!("code.random-neighbour"));
        } else {
            self.add(1, "expand", message!("code.neighbours"));
        }
        if goal_test == GoalTest::Generate {
            self.add(1, "goal", message!("code.goal-neighbour"));
        }
        if is_annealing {
            self.add(1, "downhill", message!("code.downhill"));
            self.add(1, "sideways", message!("code.level"));
            self.add(1, "uphill", message!("code.uphill"));
            self.add(1, "refused", message!("code.stay"));
            self.add(
                1,
                "cool",
                message!("code.cool", cooling = parameters.cooling, factor = Parameters::FREEZING_FACTOR),
            );
        } else {
            if parameters.restarts > 0 {
                self.add(1, "random", message!("code.random-move"));
            }
            self.add(1, "downhill", message!("code.downhill"));
            if parameters.sideways > 0 {
                self.add(1, "sideways", message!("code.sideways", count = parameters.sideways));
            }
            self.add(1, "not-lower", message!("code.local-minimum"));
        }
        if parameters.restarts > 0 {
            self.add(1, "round", message!("code.restart", count = parameters.restarts));
        }
        self.add(1, "empty", message!("code.give-up"));
    }

    fn best_first(&mut self, conventions: &Conventions) {
        let strategy = conventions.strategy;
        let has_two_halves = strategy.algorithm == Algorithm::Bidirectional;
        let must_revisit = conventions.max_depth.is_some();
        let updates = must_revisit || !matches!(strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs);
        let reopens = must_revisit || updates && strategy.reopens();
        self.add(0, "start", message!(if has_two_halves { "code.start-both" } else { "code.start" }));
        self.add(0, "", message!("code.loop"));
        if has_two_halves {
            self.add(1, "goal", message!("code.met"));
            self.add(1, "empty", message!("code.either-empty"));
            if let Some(limit) = conventions.max_depth {
                self.add(1, "apart", message!("code.apart", limit = limit));
            }
        } else {
            self.add(
                1,
                "empty",
                message!(if strategy.algorithm.may_give_up() { "code.empty-beam" } else { "code.empty" }),
            );
        }
        if strategy.tree_search {
            self.take_and_expand("code.take-from-tree", conventions);
            self.add(2, "added", message!("code.add-always"));
            return;
        }
        self.take_and_expand("code.take", conventions);
        self.add(2, "added", message!("code.added"));
        if strategy.pushes_again(conventions.max_depth) {
            self.add(2, "pushed-again", message!("code.push-again"));
        }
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
        Algorithm::Rbfs => listing.recursive(conventions),
        Algorithm::HillClimbing | Algorithm::Annealing => listing.local(conventions),
        _ => listing.best_first(conventions),
    }
    listing.lines
}
