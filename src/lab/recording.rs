//! The first expansions of a real search, kept so that they can be shown forwards and backwards.

use std::collections::HashMap;

use serde::Serialize;

use crate::error::Error;
use crate::puzzle::{Family, Model};
use crate::search::{Fate, Node, Observer, Outcome, Reservation, Step};
use crate::solver::Solver;

/// The most expansions that a recording holds.
pub(crate) const MOST_STEPS: usize = 200_000;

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
    pub fate: Vec<Fate>,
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
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Recording {
    pub states: Vec<String>,
    pub nodes: Nodes,
    pub steps: Steps,
    /// Whether the search went on after the last step here.
    pub cut: bool,
}

struct Recorder {
    recording: Recording,
    most_steps: usize,
    state_numbers: HashMap<String, u32>,
    /// The node that stands for each state, in each half of the search.
    current: HashMap<(u32, bool), u32>,
    memory: Reservation,
}

impl Recorder {
    fn state_number(&mut self, text: String) -> u32 {
        let states = &mut self.recording.states;
        *self.state_numbers.entry(text).or_insert_with_key(|text| {
            states.push(text.clone());
            states.len() as u32 - 1
        })
    }

    fn add<S>(&mut self, state: u32, node: &Node<S>, parent: Option<u32>, fate: Fate, backward: bool) -> u32 {
        let nodes = &mut self.recording.nodes;
        let number = nodes.state.len() as u32;
        nodes.state.push(state);
        nodes.parent.push(parent);
        nodes.g.push(node.g as f32);
        nodes.h.push(node.h as f32);
        nodes.f.push(node.f as f32);
        nodes.fate.push(fate);
        if fate != Fate::Discarded {
            self.current.insert((state, backward), number);
        }
        number
    }
}

impl<M: Model> Observer<M> for (&M, &mut Recorder) {
    fn expanded(&mut self, step: Step<M::State, M::Action>) {
        const BYTES_A_NODE: usize = 200;
        let (model, recorder) = self;
        if recorder.recording.cut {
            return;
        }
        let text = model.write_state(&step.node.state);
        // The states are held twice here, and once more in the JSON.
        let bytes = (step.children.len() + 1) * (BYTES_A_NODE + 3 * text.len());
        if recorder.recording.steps.node.len() >= recorder.most_steps || recorder.memory.grow(bytes).is_err()
        {
            recorder.recording.cut = true;
            return;
        }
        let state = recorder.state_number(text);
        let known = recorder.current.get(&(state, step.backward)).copied().filter(|_| step.node.depth > 0);
        let taken =
            known.unwrap_or_else(|| recorder.add(state, &step.node, None, Fate::Added, step.backward));
        for child in &step.children {
            let state = recorder.state_number(model.write_state(&child.node.state));
            recorder.add(state, &child.node, Some(taken), child.fate, step.backward);
        }
        let Recording { nodes, steps, .. } = &mut recorder.recording;
        steps.node.push(taken);
        steps.nodes_end.push(nodes.state.len() as u32);
        steps.open.push(step.open as u32);
        steps.closed.push(step.closed as u32);
    }
}

impl Recording {
    /// Runs the solver's textbook search, recording up to `most_steps` of it.
    pub fn of<F: Family>(
        puzzle: &F,
        solver: &Solver,
        most_steps: usize,
    ) -> Result<(Outcome<F::Step>, Self), Error> {
        let mut recorder = Recorder {
            recording: Self::default(),
            most_steps: most_steps.min(MOST_STEPS),
            state_numbers: HashMap::new(),
            current: HashMap::new(),
            memory: crate::search::Meter::start(&solver.limits).reservation(),
        };
        let outcome = solver.search(puzzle, |model, search| search.watch(&mut (model, &mut recorder)))?;
        Ok((outcome, recorder.recording))
    }
}
