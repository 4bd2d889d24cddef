//! The sentences about a search that documents and the terminal share.

use super::document::number;
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::base::number::{Number, told_apart};
use crate::lab::{Conventions, Meeting, Pass, Reason, RecordedStep, Recording};
use crate::search::{Algorithm, CostSum, Cutoff, GoalTest, Node, Parameters, Strategy, Ties};

/// Where a list is cut, so that a table of steps can still be printed and read.
pub(super) const MAX_LISTED_NODES: usize = 24;

pub(crate) fn conventions(conventions: &Conventions) -> Message {
    let strategy = conventions.strategy;
    let order = match conventions.order {
        Some(order) => message!("lab.order-letters", letters = order.map(Direction::letter).concat()),
        None => message!("lab.order-given"),
    };
    let test = match strategy.goal_test {
        GoalTest::Expand if strategy.algorithm.is_local() => "lab.test-stand",
        GoalTest::Expand => "lab.test-expand",
        GoalTest::Generate => "lab.test-generate",
    };
    let algorithm = strategy.algorithm;
    let ties = match strategy.ties {
        _ if matches!(algorithm, Algorithm::Rbfs | Algorithm::Beam) => "lab.ties-fifo",
        Ties::Deep => "lab.ties-deep",
        Ties::Fifo => "lab.ties-fifo",
        Ties::Lifo => "lab.ties-lifo",
        Ties::Name => "lab.ties-name",
    };
    // Under a depth limit a shorter path may be the only one that fits.
    let reopens = strategy.reopens() || conventions.max_depth.is_some();
    let reopen = if reopens { "lab.reopen-yes" } else { "lab.reopen-no" };
    let mut others = conventions.clauses.clone();
    others.extend(strategy.pushes_again(conventions.max_depth).then(|| message!("lab.pushes-again")));
    others.extend(conventions.max_depth.map(|depth| message!("lab.depth-limit", count = depth)));
    let key = match algorithm {
        _ if algorithm.is_local() => "lab.conventions-local",
        _ if strategy.tree_search => "lab.conventions-tree",
        Algorithm::Rbfs => "lab.conventions-rbfs",
        _ => "lab.conventions-line",
    };
    let sentence = message!(key, weight = strategy.weight)
        .nest("order", order)
        .nest("test", Message::new(test))
        .nest("reopen", Message::new(reopen))
        .nest("ties", Message::new(ties))
        .nest_all("others", others);
    match parameters(strategy) {
        Some(parameters) => message!("lab.two-sentences").nest("first", parameters).nest("second", sentence),
        None => sentence,
    }
}

/// What steers a search that may give up.
pub(crate) fn parameters(strategy: Strategy) -> Option<Message> {
    let Parameters { width, sideways, restarts, temperature, cooling, seed } = strategy.parameters;
    let restarting = |key| match restarts {
        0 => message!("lab.no-restarts"),
        _ => message!(key, count = restarts, most = Parameters::MAX_RANDOM_MOVES),
    };
    match strategy.algorithm {
        Algorithm::Beam => Some(message!("lab.about-beam", count = width)),
        Algorithm::HillClimbing => Some(
            message!("lab.about-hill-climbing", count = sideways, seed = seed)
                .nest("restarts", restarting("lab.restarts-at-random")),
        ),
        Algorithm::Annealing => {
            let first = match temperature {
                Some(temperature) => message!("report.plain", text = temperature),
                None => message!("lab.default-temperature"),
            };
            let sentence = message!(
                "lab.about-annealing",
                cooling = cooling,
                factor = Parameters::FREEZING_FACTOR,
                seed = seed
            );
            Some(sentence.nest("temperature", first).nest("restarts", restarting("lab.restarts-hot")))
        }
        _ => None,
    }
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
        Algorithm::Greedy | Algorithm::HillClimbing | Algorithm::Annealing => message!("lab.f-h"),
        _ if strategy.weight == 1.0 => message!("lab.f-sum"),
        _ => message!("lab.f-weighted", weight = strategy.weight),
    }
}

/// What happens between one expansion and the next, which is counted from 0: nodes are passed over, RBFS backs up,
/// or a local search restarts.
pub(crate) fn before_step(recording: &Recording, step: usize) -> Vec<Message> {
    let mut sentences = passes(recording, recording.passes_before(step));
    sentences.extend(recording.backups_before(step).map(|node| {
        let f = recording.values(node).f;
        let key = if f.is_finite() { "lab.why-backed-up" } else { "lab.why-dead-end" };
        message!(key, name = recording.name(node), f = Number(f))
    }));
    if step < recording.steps.len() && recording.restarts_at(step) {
        sentences.push(message!("lab.restart"));
    }
    sentences
}

/// The same between the last expansion and the end, if that was recorded.
pub(crate) fn before_end(recording: &Recording) -> Vec<Message> {
    if recording.is_cut { Vec::new() } else { before_step(recording, recording.steps.len()) }
}

/// The limit under which RBFS makes a step, or the temperature at which annealing does.
pub(crate) fn step_condition(recording: &Recording, step: usize) -> Option<Message> {
    let RecordedStep { bound, temperature, .. } = recording.steps[step];
    if recording.algorithm == Algorithm::Rbfs {
        return Some(message!("lab.f-limit", bound = Number(bound.unwrap_or(f64::INFINITY))));
    }
    temperature.map(|temperature| message!("lab.temperature", temperature = Number(temperature)))
}

/// The nodes that were taken and not expanded, with a sentence for each run of them that has one cause.
fn passes(recording: &Recording, passes: &[Pass]) -> Vec<Message> {
    let explain = |run: &[Pass]| {
        let key = match run[0].cutoff {
            Cutoff::TooDeep => "lab.passed-too-deep",
            Cutoff::TooFar => "lab.passed-too-far",
            Cutoff::AtBound => "lab.passed-at-bound",
            Cutoff::OutsideBeam => "lab.passed-outside-beam",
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

/// Why a child of this step met its fate.
pub(crate) fn explain(recording: &Recording, child: usize, step: &RecordedStep) -> Message {
    let recorded = &recording.nodes[child];
    let key = match recorded.reason {
        Reason::Added | Reason::BackedUp => "lab.why-added",
        Reason::PushedAgain => "lab.why-pushed-again",
        Reason::Downhill => "lab.why-downhill",
        Reason::Sideways => "lab.why-sideways",
        Reason::Uphill => "lab.why-uphill",
        Reason::Random => "lab.why-random",
        Reason::NotChosen => "lab.why-not-chosen",
        Reason::NotLower => "lab.why-not-lower",
        Reason::Refused => "lab.why-refused",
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
    let [f, bound] = told_apart(recorded.node.f, step.bound.unwrap_or_default());
    let rise = recorded.node.h - recording.values(step.node as usize).h;
    let chance = step.temperature.map_or(0.0, |temperature| (-rise / temperature).exp());
    message!(key, g = g, f = f, known = known, bound = bound, rise = Number(rise), chance = Number(chance))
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
