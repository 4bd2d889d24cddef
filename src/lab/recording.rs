//! The first expansions of a real search, kept so that they can be shown forwards and backwards.
//!
//! Each node notes when it joined and left OPEN and CLOSED, so that the lists after any step can be read off.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::base::named::named_enum;
use crate::search::{Child, Fate, Node, Step};
use crate::solver::Diagram;

/// The step at which something that has not happened happens.
pub(super) const NEVER: u32 = u32::MAX;

named_enum! {
    /// Why a child met its fate.
    pub(crate) enum Reason {
        Added = "added",
        Updated = "updated",
        Reopened = "reopened",
        NoBetter = "no-better",
        StaysClosed = "stays-closed",
        OverBound = "over-bound",
        OnPath = "on-path",
    }
}

impl Reason {
    pub fn fate(self) -> Fate {
        match self {
            Self::Added => Fate::Added,
            Self::Updated => Fate::Updated,
            Self::Reopened => Fate::Reopened,
            Self::NoBetter | Self::StaysClosed | Self::OverBound | Self::OnPath => Fate::Discarded,
        }
    }
}

/// A node that was made. A state that is reached twice has two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedNode {
    /// Its state is an index into the recording's states.
    pub node: Node<u32>,
    /// `None` for a root.
    pub parent: Option<u32>,
    /// An index into the recording's actions.
    pub action: Option<u32>,
    pub reason: Reason,
    pub known_g: Option<f64>,
    /// After step k it is in OPEN if `made` ≤ k < `closed_at`, and in CLOSED if `closed_at` ≤ k < `gone_at`.
    pub made: u32,
    pub closed_at: u32,
    pub gone_at: u32,
    /// Nodes that are in OPEN together leave it in this order.
    pub rank: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedStep {
    /// The node that was expanded.
    pub node: u32,
    /// The number of nodes after the step. Its children are the last of them.
    pub nodes_end: u32,
    pub open: u32,
    pub closed: u32,
    pub bound: Option<f64>,
    pub backward: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    pub states: Vec<String>,
    /// Those of the first states, which are all that is ever drawn.
    pub diagrams: Vec<Diagram>,
    pub actions: Vec<String>,
    pub nodes: Vec<RecordedNode>,
    pub steps: Vec<RecordedStep>,
    /// The nodes of the solution that were recorded.
    pub path: Vec<u32>,
    /// Whether the search went on after the last step here.
    pub is_cut: bool,
}

impl Recording {
    /// The number of nodes after `steps` steps.
    pub fn nodes_after(&self, steps: usize) -> usize {
        steps.checked_sub(1).map_or(0, |last| self.steps[last].nodes_end as usize)
    }

    /// The children made by a step, counted from 0.
    pub fn children(&self, step: usize) -> impl Iterator<Item = usize> {
        // A root is written down with the step that expands it.
        (self.nodes_after(step)..self.nodes_after(step + 1)).filter(|&node| self.nodes[node].parent.is_some())
    }

    /// The nodes in OPEN after `steps` steps, in order.
    pub fn open_after(&self, steps: u32) -> Vec<usize> {
        let mut open: Vec<usize> =
            self.made_by(steps).filter(|&node| steps < self.nodes[node].closed_at).collect();
        open.sort_by_key(|&node| self.nodes[node].rank);
        open
    }

    /// The nodes in CLOSED after `steps` steps, the oldest first.
    pub fn closed_after(&self, steps: u32) -> Vec<usize> {
        let is_closed =
            |&node: &usize| (self.nodes[node].closed_at..self.nodes[node].gone_at).contains(&steps);
        let mut closed: Vec<usize> = self.made_by(steps).filter(is_closed).collect();
        closed.sort_by_key(|&node| self.nodes[node].closed_at);
        closed
    }

    fn made_by(&self, steps: u32) -> impl Iterator<Item = usize> {
        // The goal's half of a bidirectional search is there from the start, but is written down a step later.
        let end = self.steps.get(steps as usize).map_or(self.nodes.len(), |next| next.nodes_end as usize);
        (0..end).filter(move |&node| self.nodes[node].made <= steps)
    }

    pub fn values(&self, node: usize) -> &Node<u32> {
        &self.nodes[node].node
    }

    pub fn state(&self, node: usize) -> &str {
        &self.states[self.values(node).state as usize]
    }

    pub fn diagram(&self, node: usize) -> Cow<'_, Diagram> {
        let kept = self.diagrams.get(self.values(node).state as usize);
        kept.map_or_else(|| Cow::Owned(Diagram::label(self.state(node))), Cow::Borrowed)
    }

    /// `S3`: nodes of one state have one name.
    pub fn name(&self, node: usize) -> String {
        format!("S{}", self.values(node).state)
    }

    pub fn written_node(&self, node: usize) -> Node<String> {
        self.values(node).with_state(self.state(node).to_owned())
    }

    /// A step, counted from 0, as the search reported it.
    pub fn written_step(&self, step: usize) -> Step<String, String> {
        let &RecordedStep { node, open, closed, bound, backward, .. } = &self.steps[step];
        let written_child = |child: usize| {
            let &RecordedNode { action, reason, known_g, .. } = &self.nodes[child];
            let action = action.map(|action| self.actions[action as usize].clone()).unwrap_or_default();
            Child { action, node: self.written_node(child), fate: reason.fate(), known_g }
        };
        Step {
            number: step as u64 + 1,
            node: self.written_node(node as usize),
            children: self.children(step).map(written_child).collect(),
            open: open as usize,
            closed: closed as usize,
            bound,
            backward,
        }
    }

    /// Whether its indices are in range and its nodes make a tree, as one that is read back may not.
    pub fn is_sound(&self) -> bool {
        let is_sound_node = |(index, recorded): (usize, &RecordedNode)| {
            let depth = match recorded.parent {
                None => Some(0),
                Some(parent) => self.nodes[..index].get(parent as usize).map(|parent| parent.node.depth + 1),
            };
            depth == Some(recorded.node.depth)
                && (recorded.node.state as usize) < self.states.len()
                && recorded.action.is_none_or(|action| (action as usize) < self.actions.len())
        };
        let is_sound_step = |(index, step): (usize, &RecordedStep)| {
            step.node < step.nodes_end
                && (self.nodes_after(index)..=self.nodes.len()).contains(&(step.nodes_end as usize))
                && self.children(index).all(|child| self.nodes[child].parent == Some(step.node))
        };
        self.nodes.iter().enumerate().all(is_sound_node) && self.steps.iter().enumerate().all(is_sound_step)
    }
}
