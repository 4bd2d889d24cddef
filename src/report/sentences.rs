//! The sentences about a search that documents and the terminal share.

use super::document::number;
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::base::number::{Number, told_apart};
use crate::lab::{Conventions, Meeting, Pass, Reason, Recording};
use crate::search::{Algorithm, CostSum, Cutoff, GoalTest, Node, Strategy, Ties};

/// Where a list is cut, so that a table of steps can still be printed and read.
pub(super) const MAX_LISTED_NODES: usize = 24;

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
        Ties::Lifo => "lab.ties-lifo",
        Ties::Name => "lab.ties-name",
    };
    // Under a depth limit a shorter path may be the only one that fits.
    let reopens = strategy.reopen || conventions.max_depth.is_some();
    let reopen = if reopens { "lab.reopen-yes" } else { "lab.reopen-no" };
    let mut others = conventions.clauses.clone();
    others.extend(conventions.max_depth.map(|depth| message!("lab.depth-limit", count = depth)));
    message!("lab.conventions-line", weight = strategy.weight)
        .nest("order", order)
        .nest("test", Message::new(test))
        .nest("reopen", Message::new(reopen))
        .nest("ties", Message::new(ties))
        .nest_all("others", others)
}

/// A node's g, h and f as they are shown. Where f is g + h, h takes up the rounding, so that they still add up.
pub(crate) fn rounded(node: &Node<u32>) -> [String; 3] {
    let shown = |value: f64| number(value).parse().unwrap_or(value);
    let is_sum = (CostSum::from(node.g) + node.h.into()).ties_with(node.f.into());
    let h = if is_sum { shown(node.f) - shown(node.g) } else { node.h };
    [node.g, h, node.f].map(number)
}

/// What f is, such as `f = g + 2·h`.
pub(crate) fn formula(strategy: Strategy) -> Message {
    match strategy.algorithm {
        Algorithm::Bfs | Algorithm::Dfs | Algorithm::Iddfs => message!("lab.f-depth"),
        Algorithm::Dijkstra | Algorithm::Bidirectional => message!("lab.f-g"),
        Algorithm::Greedy => message!("lab.f-h"),
        _ if strategy.weight == 1.0 => message!("lab.f-sum"),
        _ => message!("lab.f-weighted", weight = strategy.weight),
    }
}

/// The nodes that were taken and not expanded, with a sentence for each run of them that has one cause.
pub(crate) fn passes(recording: &Recording, passes: &[Pass]) -> Vec<Message> {
    let explain = |run: &[Pass]| {
        let key = match run[0].cutoff {
            Cutoff::TooDeep => "lab.passed-too-deep",
            Cutoff::TooFar => "lab.passed-too-far",
            Cutoff::AtBound => "lab.passed-at-bound",
        };
        let nodes: Vec<usize> = run.iter().map(|pass| pass.node as usize).collect();
        message!(key, nodes = list(recording, &nodes).join(" "), depth = recording.values(nodes[0]).depth)
    };
    passes.chunk_by(|first, second| first.cutoff == second.cutoff).map(explain).collect()
}

pub(crate) fn meeting(recording: &Recording, meeting: &Meeting) -> Message {
    message!("lab.meeting", name = recording.name(meeting.node as usize), cost = Number(meeting.cost))
}

/// The nodes of each half of a bidirectional search, with its title. Any other search has one half, and no title.
fn split_halves(
    recording: &Recording,
    nodes: &[usize],
    language: Language,
) -> Vec<(Option<String>, Vec<usize>)> {
    if !recording.has_two_halves() {
        return vec![(None, nodes.to_vec())];
    }
    let half = |(key, backward): (&'static str, bool)| {
        let own = nodes.iter().copied().filter(|&node| recording.nodes[node].backward == backward);
        (Some(Message::new(key).text(language)), own.collect())
    };
    [("lab.from-start", false), ("lab.from-goal", true)].map(half).into()
}

/// OPEN or CLOSED as one list, or as a list for each half of a bidirectional search, each after its title.
pub(crate) fn halves(recording: &Recording, nodes: &[usize], language: Language) -> Vec<Vec<String>> {
    let halves = split_halves(recording, nodes, language).into_iter();
    halves.map(|(title, own)| title.into_iter().chain(list(recording, &own)).collect()).collect()
}

/// As `halves`, with one count at the very end of all that is left out, which is where scripts look for it.
pub(super) fn halves_with_one_count(
    recording: &Recording,
    nodes: &[usize],
    language: Language,
) -> Vec<Vec<String>> {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut left_out = nodes.len();
    for (title, mut own) in split_halves(recording, nodes, language) {
        own.truncate(MAX_LISTED_NODES);
        left_out -= own.len();
        rows.push(title.into_iter().chain(list(recording, &own)).collect());
    }
    if let Some(last) = rows.last_mut().filter(|_| left_out > 0) {
        last.push(format!("…+{left_out}"));
    }
    rows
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
    let known = recorded.known_g.unwrap_or_default();
    // A path that is no better may differ by rounding alone.
    let compared = if recorded.reason == Reason::NoBetter { known } else { recorded.node.g };
    let [g, known] = told_apart(compared, known);
    let [f, bound] = told_apart(recorded.node.f, bound.unwrap_or_default());
    message!(key, g = g, f = f, known = known, bound = bound)
}

/// `S3(5) S1(7) …+30`: the first nodes of a list, each with its f.
pub(crate) fn list(recording: &Recording, nodes: &[usize]) -> Vec<String> {
    let named = |&node: &usize| format!("{}({})", recording.name(node), Number(recording.values(node).f));
    let mut words: Vec<String> = nodes.iter().take(MAX_LISTED_NODES).map(named).collect();
    if nodes.len() > MAX_LISTED_NODES {
        words.push(format!("…+{}", nodes.len() - MAX_LISTED_NODES));
    }
    words
}
