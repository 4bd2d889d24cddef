//! A recording as a viewer takes it: a column for each field, in single precision, which halves its JSON.

use serde::Serialize;

use super::layout::Layout;
use crate::lab::{RecordedNode, RecordedStep, Recording};
use crate::search::ChildStatus;

/// The numbers of steps that get a layout of their own. In the finished tree their nodes lie far apart.
const EARLY_STEPS: [usize; 5] = [4, 16, 64, 256, 1024];

/// Every node made. A state that is reached twice has two nodes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Nodes {
    /// An index into the recording's states.
    state: Vec<u32>,
    /// Null for a root.
    parent: Vec<Option<u32>>,
    g: Vec<f32>,
    h: Vec<f32>,
    f: Vec<f32>,
    depth: Vec<u32>,
    fate: Vec<ChildStatus>,
    reason: Vec<&'static str>,
    known_g: Vec<Option<f32>>,
    /// After step k a node is in OPEN if made ≤ k < closed_at, and in CLOSED if closed_at ≤ k < gone_at.
    made: Vec<u32>,
    closed_at: Vec<u32>,
    gone_at: Vec<u32>,
    /// Nodes that are in OPEN together leave it in this order.
    rank: Vec<u32>,
}

/// Every expansion.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Steps {
    node: Vec<u32>,
    /// The number of nodes after the step. Its children are the last of them.
    nodes_end: Vec<u32>,
    open: Vec<u32>,
    closed: Vec<u32>,
    bound: Vec<Option<f32>>,
    backward: Vec<bool>,
    /// Empty unless the search is annealing.
    temperature: Vec<f32>,
}

/// The first steps of a search, for a viewer that plays them forwards and backwards. It is made to be serialised.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Recording"))]
pub struct Playback {
    states: Vec<String>,
    nodes: Nodes,
    steps: Steps,
    /// The nodes of the solution that were recorded.
    path: Vec<u32>,
    /// Whether the search went on after the last step here.
    cut: bool,
}

/// What the Lab needs beyond the recording, to account for every change in the lists.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RecordingNotes"))]
pub(crate) struct Notes {
    /// The number in the name of each of the recording's states. Those that differ only in labels share one.
    names: Vec<u32>,
    /// Whether the states are names, and so need no other.
    has_names: bool,
    /// Whether the search keeps CLOSED, or its path in place of that.
    has_closed: bool,
    /// Whether each node is in the goal's half. Empty unless the search has two halves.
    backward: Vec<bool>,
    /// The step, the node and the cause, for each node that a step took before the one that it expanded.
    passes: Vec<(u32, u32, &'static str)>,
    /// The step, the node and the cost, for each meeting of the halves that was the cheapest so far.
    meetings: Vec<(u32, u32, f32)>,
}

impl Notes {
    pub fn of(recording: &Recording) -> Self {
        let halved = if recording.has_two_halves() { &recording.nodes[..] } else { &[] };
        Self {
            names: recording.names.clone(),
            has_names: recording.has_names,
            has_closed: !recording.lacks_closed,
            backward: column(halved, |row| row.backward),
            passes: column(&recording.passes, |pass| (pass.step, pass.node, pass.cutoff.name())),
            meetings: column(&recording.meetings, |met| (met.step, met.node, met.cost as f32)),
        }
    }
}

/// The tree as it stood after some number of steps.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PartialTreeLayout {
    steps: usize,
    columns: Vec<Option<f32>>,
}

impl PartialTreeLayout {
    /// Those that are much smaller than the finished tree.
    pub fn all(recording: &Recording) -> Vec<Self> {
        let early = EARLY_STEPS.into_iter().filter(|steps| 2 * steps <= recording.steps.len());
        early.map(|steps| Self { steps, columns: Layout::new(recording, steps).columns }).collect()
    }
}

fn column<R, T>(rows: &[R], field: fn(&R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

impl Nodes {
    fn of(rows: &[RecordedNode]) -> Self {
        Self {
            state: column(rows, |row| row.node.state),
            parent: column(rows, |row| row.parent),
            g: column(rows, |row| row.node.g as f32),
            h: column(rows, |row| row.node.h as f32),
            f: column(rows, |row| row.node.f as f32),
            depth: column(rows, |row| row.node.depth),
            fate: column(rows, |row| row.reason.fate()),
            reason: column(rows, |row| row.reason.name()),
            known_g: column(rows, |row| row.known_g.map(|g| g as f32)),
            made: column(rows, |row| row.made),
            closed_at: column(rows, |row| row.closed_at),
            gone_at: column(rows, |row| row.gone_at),
            rank: column(rows, |row| row.rank),
        }
    }
}

impl Steps {
    fn of(rows: &[RecordedStep]) -> Self {
        Self {
            node: column(rows, |row| row.node),
            nodes_end: column(rows, |row| row.nodes_end),
            open: column(rows, |row| row.open),
            closed: column(rows, |row| row.closed),
            bound: column(rows, |row| row.bound.map(|bound| bound as f32)),
            backward: column(rows, |row| row.backward),
            temperature: rows.iter().filter_map(|row| Some(row.temperature? as f32)).collect(),
        }
    }
}

impl Playback {
    pub(crate) fn new(Recording { states, nodes, steps, path, is_cut, .. }: Recording) -> Self {
        Self { states, nodes: Nodes::of(&nodes), steps: Steps::of(&steps), path, cut: is_cut }
    }
}
