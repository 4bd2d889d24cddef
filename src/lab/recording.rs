//! The first expansions of a real search, kept so that they can be shown forwards and backwards.
//!
//! It decides nothing: it writes down each step that the search reports, and when each node joined and left
//! OPEN and CLOSED, so that the lists after any step can be read off.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use serde::Serialize;

use crate::base::error::Error;
use crate::search::{Child, Fate, Meter, Node, Outcome, Reservation, Step, Strategy};
use crate::solver::Solver;
use crate::solver::{Family, Model};

/// The most expansions that a recording holds.
pub(crate) const MOST_STEPS: usize = 200_000;
const NEVER: u32 = u32::MAX;

/// Every node made, a column a field. A state that is reached twice has two nodes.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Nodes {
    /// An index into the recording's states.
    pub state: Vec<u32>,
    /// Null for a root.
    pub parent: Vec<Option<u32>>,
    pub g: Vec<f32>,
    pub h: Vec<f32>,
    pub f: Vec<f32>,
    pub depth: Vec<u32>,
    pub fate: Vec<Fate>,
    pub reason: Vec<&'static str>,
    pub known_g: Vec<Option<f32>>,
    /// After step k a node is in OPEN if made ≤ k < closed_at, and in CLOSED if closed_at ≤ k < gone_at.
    pub made: Vec<u32>,
    pub closed_at: Vec<u32>,
    pub gone_at: Vec<u32>,
    /// Nodes that are in OPEN together leave it in this order.
    pub rank: Vec<u32>,
}

/// Every expansion, a column a field.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Steps {
    pub node: Vec<u32>,
    /// The number of nodes after the step. Its children are the last of them.
    pub nodes_end: Vec<u32>,
    pub open: Vec<u32>,
    pub closed: Vec<u32>,
    pub bound: Vec<Option<f32>>,
    pub backward: Vec<bool>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Recording {
    pub states: Vec<String>,
    pub nodes: Nodes,
    pub steps: Steps,
    /// The nodes of the solution that were recorded.
    pub path: Vec<u32>,
    /// Whether the search went on after the last step here.
    pub cut: bool,
}

/// Why a child met its fate.
fn reason<S, A>(child: &Child<S, A>, bound: Option<f64>) -> &'static str {
    match (child.fate, child.known_g, bound) {
        (Fate::Discarded, None, _) => "over-bound",
        (Fate::Discarded, _, Some(_)) => "on-path",
        (Fate::Discarded, Some(known), _) if child.node.g < known => "stays-closed",
        (Fate::Discarded, ..) => "no-better",
        (fate, ..) => fate.name(),
    }
}

/// A node's place in OPEN: its half of the search, its priority, and its number.
type Key = (bool, [u64; 2], u32);

pub(crate) struct Recorder<S> {
    pub recording: Recording,
    strategy: Strategy,
    most_steps: usize,
    state_numbers: HashMap<S, u32>,
    /// The node that stands for each state, in each half of the search.
    current: HashMap<(u32, bool), u32>,
    keys: Vec<Key>,
    open: BTreeSet<Key>,
    /// The current path of IDA* or IDDFS.
    trail: Vec<u32>,
    memory: Reservation,
}

impl<S: Clone + Eq + Hash> Recorder<S> {
    pub fn new(solver: &Solver, most_steps: usize) -> Self {
        Self {
            recording: Recording::default(),
            strategy: solver.strategy,
            most_steps: most_steps.min(MOST_STEPS),
            state_numbers: HashMap::new(),
            current: HashMap::new(),
            keys: Vec::new(),
            open: BTreeSet::new(),
            trail: Vec::new(),
            memory: Meter::start(&solver.limits).reservation(),
        }
    }

    /// Writes a step down, unless the recording is full.
    pub fn record<M: Model<State = S>>(&mut self, model: &M, step: &Step<S, M::Action>) {
        // A node's columns, its place in the maps, and its text here and again in JSON.
        let node_bytes = 400 + model.heap_bytes() + 2 * self.recording.states.first().map_or(0, String::len);
        self.recording.cut = self.recording.cut
            || self.recording.steps.node.len() >= self.most_steps
            || self.memory.grow((step.children.len() + 1) * node_bytes).is_err();
        if self.recording.cut {
            return;
        }
        let number = step.number as u32;
        let taken = match self.node_of(&step.node.state, step.backward).filter(|_| step.node.depth > 0) {
            Some(known) => known,
            None => self.add(
                model,
                &step.node,
                None,
                if step.bound.is_some() && number > 1 { number } else { 0 },
                step.backward,
            ),
        };
        self.close(taken, step.bound.is_some(), number);
        for child in &step.children {
            let older = self
                .node_of(&child.node.state, step.backward)
                .filter(|_| matches!(child.fate, Fate::Updated | Fate::Reopened));
            older.into_iter().for_each(|older| self.remove(older, number));
            let kept =
                self.node_of(&child.node.state, step.backward).filter(|_| child.fate == Fate::Discarded);
            let node = self.add(model, &child.node, Some(taken), number, step.backward);
            let nodes = &mut self.recording.nodes;
            (nodes.fate[node as usize], nodes.reason[node as usize]) =
                (child.fate, reason(child, step.bound));
            nodes.known_g[node as usize] = child.known_g.map(|g| g as f32);
            if child.fate == Fate::Discarded {
                self.current.extend(kept.map(|kept| ((nodes.state[kept as usize], step.backward), kept)));
                self.remove(node, number);
            }
        }
        let Recording { nodes, steps, .. } = &mut self.recording;
        steps.node.push(taken);
        steps.nodes_end.push(nodes.state.len() as u32);
        steps.open.push(step.open as u32);
        steps.closed.push(step.closed as u32);
        steps.bound.push(step.bound.map(|bound| bound as f32));
        steps.backward.push(step.backward);
    }

    fn node_of(&self, state: &S, backward: bool) -> Option<u32> {
        self.current.get(&(*self.state_numbers.get(state)?, backward)).copied()
    }

    fn add(
        &mut self,
        model: &impl Model<State = S>,
        node: &Node<S>,
        parent: Option<u32>,
        made: u32,
        backward: bool,
    ) -> u32 {
        let Recording { states, nodes, .. } = &mut self.recording;
        let state = *self.state_numbers.entry(node.state.clone()).or_insert_with(|| {
            states.push(model.write_state(&node.state));
            states.len() as u32 - 1
        });
        let number = nodes.state.len() as u32;
        nodes.state.push(state);
        nodes.parent.push(parent);
        nodes.g.push(node.g as f32);
        nodes.h.push(node.h as f32);
        nodes.f.push(node.f as f32);
        nodes.depth.push(node.depth);
        nodes.fate.push(Fate::Added);
        nodes.reason.push(Fate::Added.name());
        nodes.known_g.push(None);
        nodes.made.push(made);
        nodes.closed_at.push(NEVER);
        nodes.gone_at.push(NEVER);
        self.keys.push((backward, self.strategy.priority(node.f, node.g, node.depth), number));
        self.open.insert(self.keys[number as usize]);
        self.current.insert((state, backward), number);
        number
    }

    /// Takes a node out of both lists.
    fn remove(&mut self, node: u32, step: u32) {
        let nodes = &mut self.recording.nodes;
        self.open.remove(&self.keys[node as usize]);
        (nodes.closed_at[node as usize], nodes.gone_at[node as usize]) =
            (nodes.closed_at[node as usize].min(step), step);
    }

    /// Moves a node to CLOSED. Any ahead of it in OPEN were taken too, and found too deep to expand.
    fn close(&mut self, taken: u32, is_deepening: bool, step: u32) {
        let (key, depth) = (self.keys[taken as usize], self.recording.nodes.depth[taken as usize]);
        let ahead: Vec<Key> = self.open.range((key.0, [0; 2], 0)..=key).copied().collect();
        for passed in ahead {
            self.open.remove(&passed);
            self.recording.nodes.closed_at[passed.2 as usize] = step;
            if is_deepening && passed != key {
                self.remove(passed.2, step);
            }
        }
        if is_deepening {
            self.trail
                .split_off((depth as usize).min(self.trail.len()))
                .into_iter()
                .for_each(|left| self.remove(left, step));
            self.trail.push(taken);
        }
    }

    /// OPEN as it stands, in order.
    #[cfg(feature = "cli")]
    pub fn open(&self) -> impl ExactSizeIterator<Item = u32> {
        self.open.iter().map(|&(.., node)| node)
    }

    /// Ranks the nodes, and marks those on the solution.
    pub fn finish<M: Model<State = S>>(mut self, model: &M, actions: &[M::Action]) -> Recording {
        let mut states = vec![model.start()];
        for action in actions.iter().take(MOST_STEPS) {
            model.successors(&states[states.len() - 1].clone(), |taken, next, _| {
                states.extend((taken == *action).then_some(next))
            });
        }
        let on_path = states
            .iter()
            .flat_map(|state| [false, true].map(|backward| self.node_of(state, backward)))
            .flatten();
        self.recording.path = on_path
            .filter(|&node| {
                !actions.is_empty() && self.recording.nodes.fate[node as usize] != Fate::Discarded
            })
            .collect();
        self.keys.sort_unstable();
        self.recording.nodes.rank = vec![0; self.keys.len()];
        self.keys
            .iter()
            .zip(0..)
            .for_each(|(&(.., node), rank)| self.recording.nodes.rank[node as usize] = rank);
        self.recording
    }
}

impl Recording {
    /// Runs the solver's textbook search, recording up to `most_steps` of it.
    pub fn of<F: Family>(
        puzzle: &F,
        solver: &Solver,
        most_steps: usize,
    ) -> Result<(Outcome<F::Step>, Self), Error> {
        let mut recording = Self::default();
        let outcome = solver.search(puzzle, |model, search| {
            let mut recorder = Recorder::new(solver, most_steps);
            let outcome = search.watch(&mut |step| recorder.record(model, &step));
            recording = recorder.finish(model, outcome.solution().map_or(&[], |solution| &solution.moves));
            outcome
        })?;
        Ok((outcome, recording))
    }

    /// The children made by a step, counted from 0.
    pub fn children(&self, step: usize) -> impl Iterator<Item = usize> {
        let first = step.checked_sub(1).map_or(0, |before| self.steps.nodes_end[before]);
        (first as usize..self.steps.nodes_end[step] as usize)
            .filter(|&node| self.nodes.parent[node].is_some())
    }

    /// The nodes in OPEN after `steps` steps, in order.
    pub fn open_after(&self, steps: u32) -> Vec<usize> {
        let mut open: Vec<usize> =
            self.made_by(steps).filter(|&node| steps < self.nodes.closed_at[node]).collect();
        open.sort_by_key(|&node| self.nodes.rank[node]);
        open
    }

    /// The nodes in CLOSED after `steps` steps, the oldest first.
    pub fn closed_after(&self, steps: u32) -> Vec<usize> {
        let is_closed =
            |&node: &usize| (self.nodes.closed_at[node]..self.nodes.gone_at[node]).contains(&steps);
        let mut closed: Vec<usize> = self.made_by(steps).filter(is_closed).collect();
        closed.sort_by_key(|&node| self.nodes.closed_at[node]);
        closed
    }

    fn made_by(&self, steps: u32) -> impl Iterator<Item = usize> {
        // The goal's half of a bidirectional search is there from the start, but is written down a step later.
        let end =
            self.steps.nodes_end.get(steps as usize).map_or(self.nodes.state.len(), |&end| end as usize);
        (0..end).filter(move |&node| self.nodes.made[node] <= steps)
    }

    pub fn state(&self, node: usize) -> &str {
        &self.states[self.nodes.state[node] as usize]
    }

    /// `S3`: nodes of one state have one name.
    pub fn name(&self, node: usize) -> String {
        format!("S{}", self.nodes.state[node])
    }
}
