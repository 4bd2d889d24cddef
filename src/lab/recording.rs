//! The first expansions of a real search, kept so that they can be shown forwards and backwards.
//!
//! Each node notes when it joined and left OPEN and CLOSED, so that the lists after any step can be read off.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::heights::Heights;
use crate::base::named::named_enum;
use crate::search::{Algorithm, Child, ChildStatus, Cutoff, Decision, Node, Step};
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
        PushedAgain = "pushed-again",
        /// RBFS has put it back in OPEN. It is no child of the step that it is written down with.
        BackedUp = "backed-up",
        Downhill = "downhill",
        Sideways = "sideways",
        Uphill = "uphill",
        Random = "random",
        NotChosen = "not-chosen",
        NotLower = "not-lower",
        Refused = "refused",
    }
}

const DECISIONS: [(Decision, Reason); 7] = [
    (Decision::Downhill, Reason::Downhill),
    (Decision::Sideways, Reason::Sideways),
    (Decision::Uphill, Reason::Uphill),
    (Decision::Random, Reason::Random),
    (Decision::NotChosen, Reason::NotChosen),
    (Decision::NotLower, Reason::NotLower),
    (Decision::Refused, Reason::Refused),
];

impl Reason {
    pub fn of_decision(decision: Option<Decision>) -> Option<Self> {
        DECISIONS.iter().find(|&&(known, _)| Some(known) == decision).map(|&(_, reason)| reason)
    }

    fn decision(self) -> Option<Decision> {
        DECISIONS.iter().find(|&&(_, reason)| reason == self).map(|&(decision, _)| decision)
    }

    pub fn fate(self) -> ChildStatus {
        match self {
            Self::Added | Self::BackedUp => ChildStatus::Added,
            Self::Downhill | Self::Sideways | Self::Uphill | Self::Random => ChildStatus::Added,
            Self::NotChosen | Self::NotLower | Self::Refused => ChildStatus::Discarded,
            Self::Updated | Self::PushedAgain => ChildStatus::Updated,
            Self::Reopened => ChildStatus::Reopened,
            Self::NoBetter | Self::StaysClosed | Self::OverBound | Self::OnPath => ChildStatus::Discarded,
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
    /// Whether it is in the half of a bidirectional search that starts at the goal.
    #[serde(default)]
    pub backward: bool,
}

/// A node that was taken from OPEN and not expanded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pass {
    /// The number of the step that it opens, which is one more than the last if the search ended first.
    pub step: u32,
    pub node: u32,
    pub cutoff: Cutoff,
}

/// A state that both halves of a bidirectional search have reached, on the cheapest path so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Meeting {
    /// The number of the step that found it.
    pub step: u32,
    pub node: u32,
    pub cost: f64,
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub temperature: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recording {
    #[serde(default)]
    pub algorithm: Algorithm,
    /// Whether the search keeps neither CLOSED nor a path.
    #[serde(default)]
    pub lacks_closed: bool,
    /// For a local search, h over all of it, the steps that were not recorded too.
    #[serde(default)]
    pub heights: Heights,
    /// Each way that a state was written. Equal states may differ in how their pieces are labelled.
    pub states: Vec<String>,
    /// The number in the name of each, which equal states share.
    #[serde(default)]
    pub names: Vec<u32>,
    /// Whether a state as written is a name, as a graph's node is, and so needs no other.
    #[serde(default)]
    pub has_names: bool,
    /// Those of the first states, which are all that is ever drawn.
    pub diagrams: Vec<Diagram>,
    pub actions: Vec<String>,
    pub nodes: Vec<RecordedNode>,
    pub steps: Vec<RecordedStep>,
    #[serde(default)]
    pub passes: Vec<Pass>,
    #[serde(default)]
    pub meetings: Vec<Meeting>,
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
        let is_child = |node: &RecordedNode| node.parent.is_some() && node.reason != Reason::BackedUp;
        (self.nodes_after(step)..self.nodes_after(step + 1)).filter(move |&node| is_child(&self.nodes[node]))
    }

    /// The nodes that RBFS backs up just before a step, counted from 0. Those before its end come after the last.
    pub fn backups_before(&self, step: usize) -> impl Iterator<Item = usize> {
        let end = self.steps.get(step).map_or(self.nodes.len(), |step| step.nodes_end as usize);
        (self.nodes_after(step)..end).filter(|&node| self.nodes[node].reason == Reason::BackedUp)
    }

    /// Whether a step, counted from 0, is the first of a local search after a restart.
    pub fn restarts_at(&self, step: usize) -> bool {
        let taken = &self.nodes[self.steps[step].node as usize];
        self.algorithm.is_local() && taken.parent.is_none() && taken.made as usize == step + 1
    }

    /// The nodes that a step, counted from 0, takes before the one that it expands.
    pub fn passes_before(&self, step: usize) -> &[Pass] {
        let first = self.passes.partition_point(|pass| pass.step as usize <= step);
        let count = self.passes[first..].partition_point(|pass| pass.step as usize == step + 1);
        &self.passes[first..first + count]
    }

    /// The meeting found by a step, counted from 0.
    pub fn meeting_in(&self, step: usize) -> Option<&Meeting> {
        self.meetings.iter().find(|meeting| meeting.step as usize == step + 1)
    }

    pub fn has_two_halves(&self) -> bool {
        self.nodes.get(1).is_some_and(|second| second.backward)
    }

    /// The nodes in OPEN after `steps` steps, in order, and those of the goal's half last.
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
        closed.sort_by_key(|&node| (self.nodes[node].closed_at, self.nodes[node].rank));
        closed
    }

    fn made_by(&self, steps: u32) -> impl Iterator<Item = usize> {
        // The first roots are there from the start, but are written down with the first step.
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
        if self.has_names {
            return self.state(node).to_owned();
        }
        let state = self.values(node).state;
        format!("S{}", self.names.get(state as usize).unwrap_or(&state))
    }

    pub fn written_node(&self, node: usize) -> Node<String> {
        self.values(node).with_state(self.state(node).to_owned())
    }

    /// A step, counted from 0, as the search reported it.
    pub fn written_step(&self, step: usize) -> Step<String, String> {
        let &RecordedStep { node, open, closed, bound, backward, temperature, .. } = &self.steps[step];
        let written_child = |child: usize| {
            let &RecordedNode { action, reason, known_g, .. } = &self.nodes[child];
            let action = action.map(|action| self.actions[action as usize].clone()).unwrap_or_default();
            Child {
                action,
                node: self.written_node(child),
                fate: reason.fate(),
                known_g,
                decision: reason.decision(),
            }
        };
        Step {
            number: step as u64 + 1,
            node: self.written_node(node as usize),
            children: self.children(step).map(written_child).collect(),
            open: open as usize,
            closed: closed as usize,
            bound,
            backward,
            temperature,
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
        let passed = self.passes.iter().map(|pass| pass.node);
        let mut named = passed.chain(self.meetings.iter().map(|meeting| meeting.node));
        named.all(|node| (node as usize) < self.nodes.len())
            && self.nodes.iter().enumerate().all(is_sound_node)
            && self.steps.iter().enumerate().all(is_sound_step)
    }
}
