//! The sentences about a search that documents and the terminal share.

use crate::base::geometry::Direction;
use crate::base::message::{Message, message};
use crate::base::number::Number;
use crate::lab::{Conventions, Reason, Recording};
use crate::search::{GoalTest, Ties};

/// Where a list is cut, so that a table of steps can still be printed and read.
pub(super) const MOST_LISTED_NODES: usize = 24;

pub(crate) fn conventions(conventions: &Conventions) -> Message {
    let strategy = conventions.strategy;
    let order = match conventions.order {
        Some(order) => message!("lab.order-letters", letters = order.map(Direction::letter).concat()),
        None => message!("lab.order-given"),
    };
    let test = match strategy.goal_test {
        GoalTest::Expand => "lab.test-expand",
        GoalTest::Generate => "lab.test-generate",
    };
    let ties = match strategy.ties {
        Ties::Deep => "lab.ties-deep",
        Ties::Fifo => "lab.ties-fifo",
    };
    let reopen = if strategy.reopen { "lab.reopen-yes" } else { "lab.reopen-no" };
    message!("lab.conventions-line", weight = strategy.weight)
        .nest("order", order)
        .nest("test", Message::new(test))
        .nest("reopen", Message::new(reopen))
        .nest("ties", Message::new(ties))
        .nest_all("others", conventions.clauses.clone())
}

/// Why a child met its fate, in the round with this bound.
pub(crate) fn explain(recording: &Recording, child: usize, bound: Option<f64>) -> Message {
    let recorded = &recording.nodes[child];
    let key = match recorded.reason {
        Reason::Added => "lab.why-added",
        Reason::Updated => "lab.why-updated",
        Reason::Reopened => "lab.why-reopened",
        Reason::NoBetter => "lab.why-no-better",
        Reason::StaysClosed => "lab.why-stays-closed",
        Reason::OverBound => "lab.why-over-bound",
        Reason::OnPath => "lab.why-on-path",
    };
    message!(
        key,
        g = Number(recorded.node.g),
        f = Number(recorded.node.f),
        known = Number(recorded.known_g.unwrap_or_default()),
        bound = Number(bound.unwrap_or_default())
    )
}

/// `S3(5) S1(7) …+30`: the first nodes of a list, each with its f.
pub(crate) fn list(recording: &Recording, nodes: &[usize]) -> Vec<String> {
    let named = |&node: &usize| format!("{}({})", recording.name(node), Number(recording.values(node).f));
    let mut words: Vec<String> = nodes.iter().take(MOST_LISTED_NODES).map(named).collect();
    if nodes.len() > MOST_LISTED_NODES {
        words.push(format!("…+{}", nodes.len() - MOST_LISTED_NODES));
    }
    words
}
