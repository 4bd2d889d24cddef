//! A recording as the page takes it: a column for each field, in single precision, which halves its JSON.

use serde::Serialize;

use crate::lab::{RecordedNode, RecordedStep, Recording};
use crate::search::Fate;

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
    fate: Vec<Fate>,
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
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Recording"))]
pub(super) struct RecordingView {
    states: Vec<String>,
    nodes: Nodes,
    steps: Steps,
    /// The nodes of the solution that were recorded.
    path: Vec<u32>,
    /// Whether the search went on after the last step here.
    cut: bool,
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
        }
    }
}

impl From<Recording> for RecordingView {
    fn from(Recording { states, nodes, steps, path, is_cut, .. }: Recording) -> Self {
        Self { states, nodes: Nodes::of(&nodes), steps: Steps::of(&steps), path, cut: is_cut }
    }
}
