//! A step of a search as it happens: as a line of JSON, or in words and boards.

use serde::Serialize;

use super::sentences;
use crate::base::message::{Language, Message, message};
use crate::base::number::Number;
use crate::lab::Expansion;
use crate::search::{Algorithm, ChildStatus, Decision, Node, Step};

/// A step that has just been made. Nothing of it is written out unless it is asked for.
pub struct LiveStep<'a>(Expansion<'a>);

/// A step in words. The search tree's nodes have the same names.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Narration {
    /// What happened just before it: nodes were taken and not expanded, RBFS backed up, or a local search restarted.
    pub passes: Vec<Message>,
    /// The bound of the round, if the step begins one.
    pub round: Option<Message>,
    /// The node that is expanded, with its g, h and f.
    pub heading: Message,
    /// The limit on f of RBFS, or the temperature of annealing.
    pub condition: Option<Message>,
    /// The name and the rows of that node and of each child. There are none where the states are names.
    pub boards: Vec<(String, Vec<String>)>,
    /// What became of each child.
    pub children: Vec<ChildNarration>,
    /// Where the halves of a bidirectional search have met, if that is the cheapest meeting so far.
    pub meeting: Option<Message>,
    /// OPEN after the step, as a row of words for each half of the search. A last word counts what is left out.
    /// There is no row if the search keeps no such list.
    pub open: Vec<Vec<String>>,
    /// CLOSED, in the same form.
    pub closed: Vec<Vec<String>>,
}

/// A child of the node that a step expands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ChildNarration {
    /// Its name.
    pub name: String,
    /// Its g, h and f, rounded.
    pub values: [String; 3],
    /// What became of it, and why.
    pub status: Message,
}

#[derive(Serialize)]
struct NodeRecord {
    state: String,
    g: Number,
    h: Number,
    f: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<ChildStatus>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<Decision>,
}

#[derive(Serialize)]
struct StepRecord {
    step: u64,
    node: NodeRecord,
    open: usize,
    closed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Number>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    backward: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    temperature: Option<f64>,
    children: Vec<NodeRecord>,
}

impl NodeRecord {
    fn new(Node { state, g, h, f, .. }: Node<String>) -> Self {
        Self { state, g: Number(g), h: Number(h), f: Number(f), outcome: None, decision: None }
    }
}

impl<'a> LiveStep<'a> {
    pub(crate) fn new(expansion: Expansion<'a>) -> Self {
        Self(expansion)
    }

    /// Its number, from 1.
    pub fn number(&self) -> u64 {
        self.0.number
    }

    /// How many steps have been recorded. Only those can be narrated.
    pub fn recorded_steps(&self) -> u64 {
        self.0.recording.steps.len() as u64
    }

    /// The line that `trace --json` prints.
    pub fn record(&self) -> impl Serialize + use<> {
        let Step { number, node, children, open, closed, bound, backward, temperature } = (self.0.written)();
        let children = children.into_iter().map(|child| NodeRecord {
            outcome: Some(child.fate),
            decision: child.decision,
            ..NodeRecord::new(child.node)
        });
        StepRecord {
            step: number,
            node: NodeRecord::new(node),
            open,
            closed,
            bound: bound.map(Number),
            backward,
            temperature,
            children: children.collect(),
        }
    }

    /// The step in words, unless it comes after those that are recorded.
    pub fn narrate(&self, language: Language) -> Option<Narration> {
        let recording = self.0.recording;
        let index = self.number() as usize - 1;
        let step = recording.steps.get(index)?;
        let taken = step.node as usize;
        let begins_round = index == 0 || recording.steps[index - 1].bound != step.bound;
        let round = step.bound.filter(|_| begins_round && recording.algorithm != Algorithm::Rbfs);
        let [g, h, f] = sentences::rounded(recording.values(taken));
        let key = if step.backward { "trace.take-backward" } else { "trace.take" };
        let drawn = std::iter::once(taken).chain(recording.children(index)).filter(|_| !recording.has_names);
        let child = |node: usize| ChildNarration {
            name: recording.name(node),
            values: sentences::rounded(recording.values(node)),
            status: sentences::explain(recording, node, step),
        };
        let list = |nodes: Vec<usize>| sentences::halves_with_one_count(recording, &nodes, language);
        Some(Narration {
            passes: sentences::before_step(recording, index),
            condition: sentences::step_condition(recording, index),
            round: round.map(|bound| message!("trace.round", bound = Number(bound))),
            heading: message!(key, step = self.number(), name = recording.name(taken), g = g, h = h, f = f),
            boards: drawn.map(|node| (recording.name(node), recording.diagram(node).lines())).collect(),
            children: recording.children(index).map(child).collect(),
            meeting: recording.meeting_in(index).map(|meeting| sentences::meeting(recording, meeting)),
            open: if recording.algorithm.is_local() { Vec::new() } else { list((self.0.open)()) },
            closed: if recording.lacks_closed {
                Vec::new()
            } else {
                list(recording.closed_after(index as u32 + 1))
            },
        })
    }
}
