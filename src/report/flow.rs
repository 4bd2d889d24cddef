//! An algorithm's flow chart.

use crate::base::figure::{Colour, Figure, Font, Item, Point, Shape, Stroke, text, text_width};
use crate::base::message::{Language, Message};
use crate::search::{Algorithm, GoalTest, Strategy};

const MIDDLE: f64 = 215.0;
const HALF_WIDTH: f64 = 175.0;
const HALF_DIAMOND: f64 = 130.0;
const EXIT_MIDDLE: f64 = 505.0;
const HALF_EXIT: f64 = 95.0;
const GAP: f64 = 18.0;
const STROKE: Stroke = Stroke::new(Colour::INK, 1.0);

/// Each holds the keys of its words.
enum Symbol {
    Action(&'static str),
    /// A question, and where a yes leads.
    Decision(&'static str, &'static str),
}

fn local_symbols(strategy: Strategy) -> Vec<Symbol> {
    use Symbol::{Action, Decision};
    let goal = Decision("flow.goal", "flow.solved");
    let stuck = if strategy.parameters.restarts > 0 { "flow.restart" } else { "flow.give-up" };
    if strategy.algorithm == Algorithm::Annealing {
        let [start, draw, accept, cool] =
            ["flow.start-hot", "flow.random-neighbour", "flow.accept", "flow.cool"].map(Action);
        return vec![start, goal, Decision("flow.frozen", stuck), draw, accept, cool];
    }
    let question = if strategy.parameters.sideways > 0 { "flow.no-way-on" } else { "flow.not-lower" };
    vec![
        Action("flow.start-local"),
        goal,
        Action("flow.lowest"),
        Decision(question, stuck),
        Action("flow.move"),
    ]
}

/// The first symbol is done once, and the rest are the loop.
fn symbols(strategy: Strategy) -> Vec<Symbol> {
    use Symbol::{Action, Decision};
    let algorithm = strategy.algorithm;
    if algorithm.is_local() {
        return local_symbols(strategy);
    }
    let take = Action(match algorithm {
        Algorithm::IdaStar | Algorithm::Iddfs => "flow.pop",
        Algorithm::Rbfs => "flow.take-child",
        Algorithm::Beam => "flow.take-beam",
        _ if strategy.tree_search => "flow.take-from-tree",
        Algorithm::Bfs => "flow.take-shallowest",
        Algorithm::Dfs => "flow.take-deepest",
        Algorithm::Dijkstra | Algorithm::Bidirectional => "flow.take-least-g",
        Algorithm::Greedy => "flow.take-least-h",
        _ => "flow.take-least-f",
    });
    let mut symbols = match algorithm {
        Algorithm::Bidirectional => vec![
            Action("flow.start-both"),
            Decision("flow.met", "flow.solved"),
            Decision("flow.either-empty", "flow.failed"),
            take,
        ],
        _ if algorithm.is_deepening() => vec![
            Action("flow.start-bound"),
            Decision("flow.nothing-left", "flow.failed"),
            Action("flow.round"),
            take,
        ],
        Algorithm::Rbfs => vec![
            Action("flow.start-recursive"),
            Action("flow.back-up"),
            Decision("flow.start-fails", "flow.failed"),
            take,
        ],
        Algorithm::Beam => {
            vec![Action("flow.start"), Action("flow.prune"), Decision("flow.empty", "flow.give-up"), take]
        }
        _ => vec![Action("flow.start"), Decision("flow.empty", "flow.failed"), take],
    };
    let goal_test = (algorithm != Algorithm::Bidirectional).then_some(strategy.goal_test);
    symbols.extend((goal_test == Some(GoalTest::Expand)).then_some(Decision("flow.goal", "flow.solved")));
    symbols.push(Action("flow.expand"));
    symbols.extend(
        (goal_test == Some(GoalTest::Generate)).then_some(Decision("flow.goal-child", "flow.solved")),
    );
    symbols.push(Action(match algorithm {
        Algorithm::IdaStar | Algorithm::Iddfs if strategy.tree_search => "flow.push-all",
        Algorithm::IdaStar | Algorithm::Iddfs => "flow.push",
        Algorithm::Rbfs => "flow.inherit",
        _ if strategy.tree_search => "flow.add-all",
        Algorithm::Bfs | Algorithm::Dfs => "flow.add-new",
        _ => "flow.add",
    }));
    symbols
}

/// A line through the points, with a head at the last. Its last stretch runs down or right.
fn arrow(points: &[Point]) -> [Item; 2] {
    let [x, y] = points[points.len() - 1];
    let runs_down = points[points.len() - 2][0] == x;
    let head = if runs_down {
        vec![[x, y], [x - 3.5, y - 7.0], [x + 3.5, y - 7.0]]
    } else {
        vec![[x, y], [x - 7.0, y - 3.5], [x - 7.0, y + 3.5]]
    };
    [Shape::Polyline(points.to_vec()).stroked(STROKE), Shape::Polygon(head).filled(Colour::INK)]
}

fn boxed(middle: f64, top: f64, half_width: f64, words: &str) -> [Item; 2] {
    let half_width = half_width.max(text_width(words) * 0.42 + 6.0);
    let frame = Shape::rect([middle - half_width, top], [2.0 * half_width, 24.0]);
    [frame.stroked(STROKE), text([middle, top + 16.0], Font::PLAIN, words)]
}

pub(super) fn flow_chart(strategy: Strategy, language: Language) -> Figure {
    let say = |key| Message::new(key).text(language);
    let mut items = Vec::new();
    let mut top = 4.0;
    let mut loop_top = None;
    let symbols = symbols(strategy);
    for (index, symbol) in symbols.iter().enumerate() {
        match *symbol {
            Symbol::Action(words) => {
                items.extend(boxed(MIDDLE, top, HALF_WIDTH, &say(words)));
                top += 24.0;
            }
            Symbol::Decision(question, exit) => {
                let (left, right, level, bottom) =
                    (MIDDLE - HALF_DIAMOND, MIDDLE + HALF_DIAMOND, top + 20.0, top + 40.0);
                let corners = vec![[MIDDLE, top], [right, level], [MIDDLE, bottom], [left, level]];
                items.push(Shape::Polygon(corners).stroked(STROKE));
                items.push(text([MIDDLE, level + 4.0], Font::PLAIN, &say(question)));
                items.extend(arrow(&[[right, level], [EXIT_MIDDLE - HALF_EXIT, level]]));
                items.extend(boxed(EXIT_MIDDLE, level - 12.0, HALF_EXIT, &say(exit)));
                items.push(text([right + 24.0, level - 4.0], Font::PLAIN, &say("lab.answer-yes")));
                items.push(text([MIDDLE + 18.0, bottom + 11.0], Font::PLAIN, &say("lab.answer-no")));
                top = bottom;
            }
        }
        let loop_top = *loop_top.get_or_insert(top + GAP / 3.0);
        items.extend(if index + 1 < symbols.len() {
            arrow(&[[MIDDLE, top], [MIDDLE, top + GAP]])
        } else {
            let turn = top + 10.0;
            arrow(&[[MIDDLE, top], [MIDDLE, turn], [8.0, turn], [8.0, loop_top], [MIDDLE, loop_top]])
        });
        top += GAP;
    }
    Figure::new(&say("report.flow-chart"), [EXIT_MIDDLE + HALF_EXIT + 4.0, top], items)
}
