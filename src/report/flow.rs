//! An algorithm's flow chart.

use crate::base::message::{Language, Message};
use crate::base::svg::{document, text, text_width};
use crate::search::{Algorithm, GoalTest, Strategy};

const MIDDLE: f64 = 215.0;
const HALF_WIDTH: f64 = 175.0;
const HALF_DIAMOND: f64 = 130.0;
const EXIT_MIDDLE: f64 = 505.0;
const HALF_EXIT: f64 = 95.0;
const GAP: f64 = 18.0;
const STROKE: &str = "stroke=\"#222222\"";

/// Each holds the keys of its words.
enum Shape {
    Action(&'static str),
    /// A question, and where a yes leads.
    Decision(&'static str, &'static str),
}

/// The first shape is done once, and the rest are the loop.
fn shapes(strategy: Strategy) -> Vec<Shape> {
    use Shape::{Action, Decision};
    let algorithm = strategy.algorithm;
    let take = Action(match algorithm {
        Algorithm::Bfs => "flow.take-shallowest",
        Algorithm::Dfs => "flow.take-deepest",
        Algorithm::IdaStar | Algorithm::Iddfs => "flow.pop",
        Algorithm::Dijkstra | Algorithm::Bidirectional => "flow.take-least-g",
        Algorithm::Greedy => "flow.take-least-h",
        _ => "flow.take-least-f",
    });
    let mut shapes = match algorithm {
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
        _ => vec![Action("flow.start"), Decision("flow.empty", "flow.failed"), take],
    };
    let goal_test = (algorithm != Algorithm::Bidirectional).then_some(strategy.goal_test);
    shapes.extend((goal_test == Some(GoalTest::Expand)).then_some(Decision("flow.goal", "flow.solved")));
    shapes.push(Action("flow.expand"));
    shapes.extend(
        (goal_test == Some(GoalTest::Generate)).then_some(Decision("flow.goal-child", "flow.solved")),
    );
    shapes.push(Action(match algorithm {
        Algorithm::IdaStar | Algorithm::Iddfs => "flow.push",
        Algorithm::Bfs | Algorithm::Dfs => "flow.add-new",
        _ => "flow.add",
    }));
    shapes
}

/// A line through the points, with a head at the last. Its last stretch runs down or right.
fn arrow(points: &[(f64, f64)]) -> String {
    let write = |points: &[(f64, f64)]| points.iter().map(|(x, y)| format!("{x},{y} ")).collect::<String>();
    let (x, y) = points[points.len() - 1];
    let runs_down = points[points.len() - 2].0 == x;
    let head = if runs_down {
        [(x, y), (x - 3.5, y - 7.0), (x + 3.5, y - 7.0)]
    } else {
        [(x, y), (x - 7.0, y - 3.5), (x - 7.0, y + 3.5)]
    };
    format!(
        "<polyline points=\"{}\" fill=\"none\" {STROKE}/><polygon points=\"{}\" fill=\"#222222\"/>",
        write(points),
        write(&head)
    )
}

fn boxed(middle: f64, top: f64, half_width: f64, words: &str) -> String {
    let half_width = half_width.max(text_width(words) * 0.42 + 6.0);
    let (left, width) = (middle - half_width, 2.0 * half_width);
    format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"24\" fill=\"none\" {STROKE}/>")
        + &text(middle, top + 16.0, "", words)
}

pub(super) fn flow_chart(strategy: Strategy, language: Language) -> String {
    let say = |key| Message::new(key).text(language);
    let mut body = String::new();
    let mut top = 4.0;
    let mut loop_top = None;
    let shapes = shapes(strategy);
    for (index, shape) in shapes.iter().enumerate() {
        match *shape {
            Shape::Action(words) => {
                body += &boxed(MIDDLE, top, HALF_WIDTH, &say(words));
                top += 24.0;
            }
            Shape::Decision(question, exit) => {
                let (left, right, level, bottom) =
                    (MIDDLE - HALF_DIAMOND, MIDDLE + HALF_DIAMOND, top + 20.0, top + 40.0);
                let corners = format!("{MIDDLE},{top} {right},{level} {MIDDLE},{bottom} {left},{level}");
                body += &format!("<polygon points=\"{corners}\" fill=\"none\" {STROKE}/>");
                body += &text(MIDDLE, level + 4.0, "", &say(question));
                body += &arrow(&[(right, level), (EXIT_MIDDLE - HALF_EXIT, level)]);
                body += &boxed(EXIT_MIDDLE, level - 12.0, HALF_EXIT, &say(exit));
                body += &text(right + 24.0, level - 4.0, "", &say("lab.answer-yes"));
                body += &text(MIDDLE + 18.0, bottom + 11.0, "", &say("lab.answer-no"));
                top = bottom;
            }
        }
        let loop_top = *loop_top.get_or_insert(top + GAP / 3.0);
        body += &if index + 1 < shapes.len() {
            arrow(&[(MIDDLE, top), (MIDDLE, top + GAP)])
        } else {
            arrow(&[
                (MIDDLE, top),
                (MIDDLE, top + 10.0),
                (8.0, top + 10.0),
                (8.0, loop_top),
                (MIDDLE, loop_top),
            ])
        };
        top += GAP;
    }
    document((EXIT_MIDDLE + HALF_EXIT + 4.0, top), &say("report.flow-chart"), &body)
}
