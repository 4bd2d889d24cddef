//! Each algorithm in a textbook's words, with the phase of a step that each line stands for.

use serde::Serialize;

use crate::base::message::{Language, Message, message};
use crate::search::{Algorithm, GoalTest};
use crate::solver::Solver;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CodeLine {
    text: String,
    indent: u8,
    phase: &'static str,
}

pub(crate) fn pseudocode(solver: &Solver, language: Language) -> Vec<CodeLine> {
    let (strategy, algorithm, has_depth) =
        (solver.strategy, solver.strategy.algorithm, solver.limits.depth.is_some());
    let is_deepening = matches!(algorithm, Algorithm::IdaStar | Algorithm::Iddfs);
    let (meets, minds_cost) = (
        algorithm == Algorithm::Bidirectional,
        !is_deepening && (has_depth || !matches!(algorithm, Algorithm::Bfs | Algorithm::Dfs)),
    );
    let tests_early = strategy.goal_test == GoalTest::Generate && !meets;
    let order = Message::new(match algorithm {
        Algorithm::Bfs => "code.shallowest",
        Algorithm::Dfs | Algorithm::IdaStar | Algorithm::Iddfs => "code.deepest",
        Algorithm::Dijkstra | Algorithm::Bidirectional => "code.least-g",
        Algorithm::Greedy => "code.least-h",
        _ => "code.least-f",
    });
    let start = if is_deepening {
        "code.start-bound"
    } else if meets {
        "code.start-both"
    } else {
        "code.start"
    };
    let lines = [
        (true, 0, "start", message!(start)),
        (true, 0, "", message!("code.loop")),
        (true, 1, "empty", message!(if is_deepening { "code.nothing-over" } else { "code.empty" })),
        (is_deepening, 1, "round", message!("code.round")),
        (meets, 1, "goal", message!("code.met")),
        (
            true,
            1,
            "take",
            message!(if is_deepening { "code.take-onto-path" } else { "code.take" }).nest("order", order),
        ),
        (!tests_early && !meets, 1, "goal", message!("code.goal")),
        (has_depth || algorithm == Algorithm::Iddfs, 1, "", message!("code.too-deep")),
        (true, 1, "expand", message!("code.expand")),
        (tests_early, 2, "goal", message!("code.goal-child")),
        (is_deepening, 2, "on-path", message!("code.on-path")),
        (is_deepening, 2, "over-bound", message!("code.over-bound")),
        (true, 2, "added", message!(if is_deepening { "code.push" } else { "code.added" })),
        (minds_cost, 2, "updated", message!("code.updated")),
        (minds_cost && (strategy.reopen || has_depth), 2, "reopened", message!("code.reopened")),
        (
            !(is_deepening || has_depth || minds_cost && strategy.reopen),
            2,
            "stays-closed",
            message!("code.stays-closed"),
        ),
        (!is_deepening, 2, "no-better", message!("code.no-better")),
    ];
    let kept = lines.into_iter().filter(|line| line.0);
    kept.map(|(_, indent, phase, line)| CodeLine { text: line.text(language), indent, phase }).collect()
}
