//! Writes down each step that a search reports. It decides nothing.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::recording::{Meeting, NEVER, Pass, Reason, RecordedNode, RecordedStep, Recording};
use crate::base::number::AsNumber;
use crate::search::{Algorithm, Child, ChildStatus, Cost, Cutoff, Meter, Node, Reservation, Step, Strategy};
use crate::solver::{Diagram, Model, Settings};

/// The most expansions that a recording holds.
const MAX_STEPS: usize = 200_000;
/// Enough steps for any document or drawing of the tree.
pub(crate) const DRAWN_STEPS: usize = 2000;
/// The most moves of a solution that a report shows one by one.
const MAX_SHOWN_MOVES: usize = 120;
/// A node, its entries in the maps here, and its columns in JSON.
const NODE_BYTES: usize = 400;

/// A state on the solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PathNode {
    pub diagram: Diagram,
    #[serde(with = "AsNumber")]
    pub g: f64,
    #[serde(with = "AsNumber")]
    pub h: f64,
}

/// A node's place in OPEN.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    backward: bool,
    priority: [u64; 2],
    pub node: u32,
}

impl Place {
    /// Ahead of every node in one half of a search.
    fn front(backward: bool) -> Self {
        Self { backward, priority: [0; 2], node: 0 }
    }
}

pub(super) struct Recorder<'a, M: Model> {
    pub model: &'a M,
    pub recording: Recording,
    pub open: BTreeSet<Place>,
    stations: Vec<PathNode>,
    strategy: Strategy,
    most_steps: usize,
    /// Each state as it was first written, as an index into the recording's states.
    first_forms: HashMap<M::State, u32>,
    /// States that were written again with other labels.
    other_forms: HashMap<(u32, String), u32>,
    action_numbers: HashMap<String, u32>,
    /// The node that stands for each name, in each half of the search.
    current: HashMap<(u32, bool), u32>,
    /// Each node's.
    places: Vec<Place>,
    /// The current path of IDA*, IDDFS or RBFS.
    trail: Vec<u32>,
    /// The node that a local search stands on. There is none just after a restart.
    walker: Option<u32>,
    /// The meeting that the step about to be reported has found, and its cost.
    meeting: Option<(M::State, f64)>,
    memory: Reservation,
}

fn reason<S, A>(child: &Child<S, A>, algorithm: Algorithm) -> Reason {
    match (child.fate, child.known_g) {
        (ChildStatus::Added, _) => Reason::Added,
        (ChildStatus::Updated, Some(known)) if algorithm == Algorithm::Dfs && child.node.g >= known => {
            Reason::PushedAgain
        }
        (ChildStatus::Updated, _) => Reason::Updated,
        (ChildStatus::Reopened, _) => Reason::Reopened,
        (ChildStatus::Discarded, None) => Reason::OverBound,
        (ChildStatus::Discarded, Some(_)) if algorithm.keeps_path() => Reason::OnPath,
        (ChildStatus::Discarded, Some(known)) if child.node.g < known => Reason::StaysClosed,
        (ChildStatus::Discarded, Some(_)) => Reason::NoBetter,
    }
}

/// A child's action in words. In the backward half of a search it leads from the child.
pub(super) fn format_action<M: Model>(
    model: &M,
    step: &Step<M::State, M::Action>,
    child: &Child<M::State, M::Action>,
) -> String {
    let from = if step.backward { &child.node } else { &step.node };
    model.format_action(&from.state, &child.action)
}

impl<'a, M: Model> Recorder<'a, M> {
    pub fn new(model: &'a M, settings: &Settings, most_steps: usize) -> Self {
        Self {
            model,
            recording: Recording {
                algorithm: settings.strategy.algorithm.or_astar(),
                lacks_closed: !settings.strategy.has_closed(),
                has_names: model.named_states().is_some(),
                ..Recording::default()
            },
            open: BTreeSet::new(),
            stations: Vec::new(),
            strategy: settings.strategy,
            most_steps: most_steps.min(MAX_STEPS),
            first_forms: HashMap::new(),
            other_forms: HashMap::new(),
            meeting: None,
            action_numbers: HashMap::new(),
            current: HashMap::new(),
            places: Vec::new(),
            trail: Vec::new(),
            walker: None,
            memory: Meter::start(&settings.limits).reservation(),
        }
    }

    /// Writes a step down, unless the recording is full.
    pub fn record(&mut self, step: &Step<M::State, M::Action>) {
        if self.strategy.algorithm.is_local() {
            self.note_heights(step);
        }
        if self.recording.is_cut || !self.make_room(step.children.len() + 1) {
            self.recording.is_cut = true;
            return;
        }
        let number = step.number as u32;
        let Some(taken) = self.take(&step.node, step.backward) else { return };
        for child in &step.children {
            self.record_child(step, child, taken);
        }
        if let Some((state, cost)) = self.meeting.take() {
            let node = self.node_of(&state, step.backward).expect("a child has the meeting's state");
            self.recording.meetings.push(Meeting { step: number, node, cost });
        }
        self.recording.steps.push(RecordedStep {
            node: taken,
            nodes_end: self.recording.nodes.len() as u32,
            open: step.open as u32,
            closed: step.closed as u32,
            bound: step.bound,
            backward: step.backward,
            temperature: step.temperature,
        });
    }

    fn note_heights(&mut self, step: &Step<M::State, M::Action>) {
        if step.number == 1 {
            self.recording.heights.note(0, step.node.h);
        }
        let moved_to = step.children.iter().find(|child| child.fate == ChildStatus::Added);
        self.recording.heights.note(step.number, moved_to.map_or(step.node.h, |child| child.node.h));
    }

    /// Writes down that RBFS has forgotten the children of the last node on its path, which returns to OPEN.
    pub fn record_backup(&mut self, node: &Node<M::State>) {
        if self.recording.is_cut {
            return;
        }
        let Some(old) = self.trail.pop() else { return };
        let step = self.next_step();
        // OPEN has the deepest nodes first.
        while let Some(&Place { node: child, .. }) = self.open.first()
            && self.recording.values(child as usize).depth > node.depth
        {
            self.remove(child, step);
        }
        self.remove(old, step);
        let RecordedNode { parent, action, .. } = self.recording.nodes[old as usize];
        let new = self.add(node, step, false);
        let recorded = &mut self.recording.nodes[new as usize];
        recorded.parent = parent;
        recorded.action = action;
        recorded.reason = Reason::BackedUp;
    }

    /// Has the next node that a local search takes be a new root.
    pub fn note_restart(&mut self) {
        if let Some(left) = self.walker.take()
            && !self.recording.is_cut
            && self.open.contains(&self.places[left as usize])
        {
            self.remove(left, self.next_step());
        }
    }

    /// Writes down a node that was taken and not expanded.
    pub fn record_pass(&mut self, node: &Node<M::State>, cutoff: Cutoff) {
        if self.recording.is_cut {
            return;
        }
        let Some(node) = self.take(node, false) else { return };
        let step = self.next_step();
        self.recording.passes.push(Pass { step, node, cutoff });
        if cutoff == Cutoff::OutsideBeam {
            self.remove(node, step);
        }
    }

    /// Keeps a meeting until its step is written down.
    pub fn note_meeting(&mut self, state: &M::State, cost: f64) {
        self.meeting = Some((state.clone(), cost));
    }

    fn next_step(&self) -> u32 {
        self.recording.steps.len() as u32 + 1
    }

    fn make_room(&mut self, nodes: usize) -> bool {
        // A state's text is held here, and again as a diagram or in JSON.
        let text_bytes = 2 * self.recording.states.first().map_or(0, String::len);
        let bytes = nodes * (NODE_BYTES + self.model.heap_bytes() + text_bytes);
        self.recording.steps.len() < self.most_steps && self.memory.grow(bytes).is_ok()
    }

    fn record_child(
        &mut self,
        step: &Step<M::State, M::Action>,
        child: &Child<M::State, M::Action>,
        parent: u32,
    ) {
        let number = step.number as u32;
        let older = self.node_of(&child.node.state, step.backward);
        let action = self.number_action(format_action(self.model, step, child));
        let node = self.add(&child.node, number, step.backward);
        let recorded = &mut self.recording.nodes[node as usize];
        recorded.parent = Some(parent);
        recorded.action = Some(action);
        recorded.reason =
            Reason::of_decision(child.decision).unwrap_or_else(|| reason(child, self.strategy.algorithm));
        recorded.known_g = child.known_g;
        let name = self.recording.names[recorded.node.state as usize];
        match (child.fate, older) {
            (ChildStatus::Updated | ChildStatus::Reopened, Some(older)) => self.remove(older, number),
            (ChildStatus::Discarded, Some(older)) => {
                self.current.insert((name, step.backward), older);
                self.remove(node, number);
            }
            (ChildStatus::Discarded, None) => self.remove(node, number),
            _ if child.decision.is_some() => self.walker = Some(node),
            _ => {}
        }
    }

    fn number_action(&mut self, action: String) -> u32 {
        let actions = &mut self.recording.actions;
        *self.action_numbers.entry(action).or_insert_with_key(|action| {
            actions.push(action.clone());
            actions.len() as u32 - 1
        })
    }

    /// Its index in the recording's states, labelled as it is here.
    fn number_state(&mut self, state: &M::State) -> u32 {
        let text = self.model.format_state(state);
        let new = self.recording.states.len() as u32;
        let new_name = self.first_forms.len() as u32;
        let first = *self.first_forms.entry(state.clone()).or_insert(new);
        let form = if first == new || self.recording.states[first as usize] == text {
            first
        } else {
            *self.other_forms.entry((first, text.clone())).or_insert(new)
        };
        if form == new {
            let Recording { states, names, diagrams, steps, .. } = &mut self.recording;
            states.push(text);
            names.push(names.get(first as usize).copied().unwrap_or(new_name));
            if steps.len() < DRAWN_STEPS {
                diagrams.push(self.model.draw_state(state));
            }
        }
        form
    }

    fn name_of(&self, state: &M::State) -> Option<u32> {
        Some(self.recording.names[*self.first_forms.get(state)? as usize])
    }

    fn node_of(&self, state: &M::State, backward: bool) -> Option<u32> {
        self.current.get(&(self.name_of(state)?, backward)).copied()
    }

    /// Moves the node that the search has taken to CLOSED. If a user's states have changed, so that it cannot be found,
    /// the recording ends.
    fn take(&mut self, node: &Node<M::State>, backward: bool) -> Option<u32> {
        let step = self.next_step();
        let algorithm = self.strategy.algorithm;
        let begins_again = algorithm.is_deepening() || algorithm.is_local() && self.walker.is_none();
        if self.recording.nodes.is_empty() {
            self.add_first_roots(node);
        } else if begins_again && node.depth == 0 {
            self.add(node, step, false);
        }
        // Annealing takes one node again and again until it accepts a move.
        let Some(taken) = self.walker.or_else(|| self.find_in_open(node, backward)) else {
            self.recording.is_cut = true;
            return None;
        };
        self.open.remove(&self.places[taken as usize]);
        self.recording.nodes[taken as usize].closed_at = step;
        if self.recording.lacks_closed {
            self.remove(taken, step);
        }
        if algorithm.is_local() {
            self.walker = Some(taken);
        } else if algorithm.keeps_path() {
            for left in self.trail.split_off(node.depth as usize) {
                self.remove(left, step);
            }
            self.trail.push(taken);
        }
        Some(taken)
    }

    fn add_first_roots(&mut self, start: &Node<M::State>) {
        self.add(start, 0, false);
        if self.strategy.algorithm == Algorithm::Bidirectional
            && let Some(goal) = self.model.goal()
        {
            self.add(&start.with_state(goal), 0, true);
        }
    }

    /// The node that the search has taken. A stack may hold one state several times, so its depth counts too.
    fn find_in_open(&mut self, node: &Node<M::State>, backward: bool) -> Option<u32> {
        let name = self.name_of(&node.state)?;
        let is_taken = |place: &&Place| {
            let values = self.recording.values(place.node as usize);
            self.recording.names[values.state as usize] == name && values.depth == node.depth
        };
        let taken = self.open.range(Place::front(backward)..).find(is_taken)?.node;
        self.current.insert((name, backward), taken);
        Some(taken)
    }

    /// Puts a node in OPEN, as a root until it is given a parent.
    fn add(&mut self, node: &Node<M::State>, made: u32, backward: bool) -> u32 {
        let state = self.number_state(&node.state);
        let number = self.recording.nodes.len() as u32;
        self.recording.nodes.push(RecordedNode {
            node: node.with_state(state),
            parent: None,
            action: None,
            reason: Reason::Added,
            known_g: None,
            made,
            closed_at: NEVER,
            gone_at: NEVER,
            rank: 0,
            backward,
        });
        let name_rank = || self.model.name_rank(&node.state);
        let priority = self.strategy.priority((node.f, node.g, node.depth), number, name_rank);
        let place = Place { backward, priority, node: number };
        self.places.push(place);
        self.open.insert(place);
        self.current.insert((self.recording.names[state as usize], backward), number);
        number
    }

    /// Takes a node out of both lists.
    fn remove(&mut self, node: u32, step: u32) {
        self.open.remove(&self.places[node as usize]);
        let recorded = &mut self.recording.nodes[node as usize];
        recorded.closed_at = recorded.closed_at.min(step);
        recorded.gone_at = step;
    }

    /// Marks the nodes of the solution, and keeps its first states.
    pub fn record_solution(&mut self, path: &[(&M::State, f64)]) {
        self.recording.path = if self.strategy.algorithm.is_local() {
            self.last_walk()
        } else if self.strategy.tree_search || self.strategy.algorithm == Algorithm::Rbfs {
            self.branch_through(path)
        } else {
            self.nodes_of(path)
        };

        let mut shown = self.model.start();
        for (index, &(state, g)) in path.iter().take(MAX_SHOWN_MOVES + 1).enumerate() {
            if index > 0 {
                shown = self.as_successor(&shown, state);
            }
            let h = if self.strategy.algorithm.uses_heuristic() {
                self.model.heuristic(state).to_f64()
            } else {
                0.0
            };
            self.stations.push(PathNode { diagram: self.model.draw_state(&shown), g, h });
        }
    }

    fn is_kept(&self, node: u32) -> bool {
        self.recording.nodes[node as usize].reason.fate() != ChildStatus::Discarded
    }

    /// The nodes that stand for these states, in a search that has one for each state.
    fn nodes_of(&self, path: &[(&M::State, f64)]) -> Vec<u32> {
        let halves =
            |&(state, _): &(&M::State, f64)| [false, true].map(|backward| self.node_of(state, backward));
        path.iter().flat_map(halves).flatten().filter(|&node| self.is_kept(node)).collect()
    }

    /// The latest branch of the tree that runs through these states, as far as it was recorded.
    fn branch_through(&self, path: &[(&M::State, f64)]) -> Vec<u32> {
        let Recording { nodes, names, .. } = &self.recording;
        let kept = nodes.iter().zip(0..).filter(|&(_, node)| self.is_kept(node));
        let latest: HashMap<(Option<u32>, u32), u32> = kept
            .map(|(recorded, node)| ((recorded.parent, names[recorded.node.state as usize]), node))
            .collect();
        let mut parent = None;
        let descend = |&(state, _): &(&M::State, f64)| {
            parent = latest.get(&(parent, self.name_of(state)?)).copied();
            parent
        };
        path.iter().map_while(descend).collect()
    }

    /// The nodes of a local search since its last restart, loops and all, if they were all recorded.
    fn last_walk(&self) -> Vec<u32> {
        let end = self.walker.filter(|_| !self.recording.is_cut);
        let mut walk =
            Vec::from_iter(std::iter::successors(end, |&node| self.recording.nodes[node as usize].parent));
        walk.reverse();
        walk
    }

    /// `next` as a move from `state` makes it. Equal states may differ in how they are labelled.
    fn as_successor(&self, state: &M::State, next: &M::State) -> M::State {
        let mut found = None;
        self.model.successors(state, |_, successor, _| {
            if successor == *next {
                found = Some(successor);
            }
        });
        found.unwrap_or_else(|| next.clone())
    }

    pub fn finish(mut self) -> (Recording, Vec<PathNode>) {
        self.places.sort_unstable();
        for (place, rank) in self.places.iter().zip(0..) {
            self.recording.nodes[place.node as usize].rank = rank;
        }
        (self.recording, self.stations)
    }
}
