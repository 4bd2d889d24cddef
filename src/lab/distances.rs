//! The true distance of every state from the goal, by Dijkstra's search backward. Going backward is what makes
//! it hold for unequal costs and one-way moves.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::base::error::Error;
use crate::search::{
    Cost, CostSum, JobError, Limit, Meter, Progress, Reservation, Task, extend_path, sortable,
};
use crate::solver::Model;

const STATES_PER_POLL: usize = 1024;
/// A hash table is half empty just after it has grown, and holds its old buckets while it does.
const TABLE_OVERHEAD: usize = 3;

/// Which states a backward search covers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// All that can reach the goal.
    Whole,
    /// Those of them that can be reached from the start.
    FromStart,
}

/// The cost of a cheapest path to a goal.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    /// As the problem's own type adds it up.
    pub value: f64,
    /// For comparing.
    pub sum: CostSum,
}

/// Holds a walk over states to the limits.
fn poll(meter: &Meter, done: usize) -> Result<(), Limit> {
    meter.check_nodes(done as u64)?;
    if done.is_multiple_of(STATES_PER_POLL) {
        meter.poll(Progress::open_ended(Task::Positions, done as u64))?;
    }
    Ok(())
}

/// Calls `visit` with each state that can reach a goal and its distance, the nearest first.
pub(super) fn visit_by_distance<M: Model>(
    model: &M,
    meter: &Meter,
    mut visit: impl FnMut(&M::State, Distance) -> Result<(), Error>,
) -> Result<Scope, JobError> {
    let goals = model.goals();
    match goals.first().filter(|goal| model.is_goal(goal) && model.has_predecessors()) {
        Some(_) => {
            let has_layers = model.unit_costs() && model.is_reversible();
            let predecessors = |state: &M::State, edges: &mut Vec<_>| {
                model.predecessors(state, |_, before, cost| edges.push((before, cost)));
            };
            BackwardSearch::new(meter, model.heap_bytes(), has_layers).run(goals, predecessors, visit)?;
            Ok(Scope::Whole)
        }
        None => {
            let graph = ReversedGraph::explore(model, meter)?;
            let goals =
                (0..graph.states.len()).filter(|&index| model.is_goal(&graph.states[index])).collect();
            let predecessors = |&index: &usize, edges: &mut Vec<_>| edges.extend(&graph.predecessors[index]);
            let visit = |&index: &usize, distance| visit(&graph.states[index], distance);
            BackwardSearch::new(meter, 0, false).run(goals, predecessors, visit)?;
            Ok(Scope::FromStart)
        }
    }
}

/// Every state that the start leads to, with the moves into each, for a problem that cannot list those itself.
struct ReversedGraph<M: Model> {
    states: Vec<M::State>,
    predecessors: Vec<Vec<(usize, M::Cost)>>,
    memory: Reservation,
}

impl<M: Model> ReversedGraph<M> {
    fn explore(model: &M, meter: &Meter) -> Result<Self, JobError> {
        // Each state is held twice, and the lists that hold states and edges double as they grow.
        let state_bytes = (TABLE_OVERHEAD + 2) * size_of::<(M::State, Vec<usize>)>() + 2 * model.heap_bytes();
        let edge_bytes = 2 * size_of::<(usize, M::Cost)>();
        let mut graph =
            Self { states: vec![model.start()], predecessors: vec![Vec::new()], memory: meter.reservation() };
        let mut indices = FxHashMap::from_iter([(model.start(), 0)]);
        let mut edges = Vec::new();
        let mut from = 0;
        while let Some(state) = graph.states.get(from) {
            poll(meter, from)?;
            model.successors(state, |_, next, cost| edges.push((next, cost)));
            graph.memory.grow(edges.len() * edge_bytes)?;
            for (next, cost) in edges.drain(..) {
                let to = *indices.entry(next.clone()).or_insert(graph.states.len());
                if to == graph.states.len() {
                    graph.memory.grow(state_bytes)?;
                    graph.states.push(next);
                    graph.predecessors.push(Vec::new());
                }
                graph.predecessors[to].push((from, cost));
            }
            from += 1;
        }
        Ok(graph)
    }
}

struct BackwardSearch<'a, S, C> {
    meter: &'a Meter,
    /// The least distance known for each state.
    best: FxHashMap<S, C>,
    /// OPEN, by distance, and then in the order of arrival. The states at one distance share one error bound.
    open: BTreeMap<u64, (CostSum, Vec<S>)>,
    /// Whether a state's neighbours lie in its own layer or the two beside it, so that older ones can be dropped.
    has_layers: bool,
    state_bytes: usize,
    /// The states that `memory` has room for.
    room: usize,
    memory: Reservation,
}

fn key(distance: impl Cost) -> u64 {
    sortable(distance.to_f64())
}

impl<'a, S: Clone + Eq + Hash, C: Cost> BackwardSearch<'a, S, C> {
    fn new(meter: &'a Meter, heap_bytes: usize, has_layers: bool) -> Self {
        Self {
            meter,
            best: FxHashMap::default(),
            open: BTreeMap::new(),
            has_layers,
            state_bytes: (TABLE_OVERHEAD + 1) * size_of::<(S, C)>() + 2 * heap_bytes,
            room: 0,
            memory: meter.reservation(),
        }
    }

    fn run(
        mut self,
        goals: Vec<S>,
        predecessors: impl Fn(&S, &mut Vec<(S, C)>),
        mut visit: impl FnMut(&S, Distance) -> Result<(), Error>,
    ) -> Result<(), JobError> {
        for goal in goals {
            self.offer(goal, C::ZERO, CostSum::default())?;
        }
        let mut edges = Vec::new();
        let mut visited = 0;
        while let Some((nearest, (sum, layer))) = self.open.pop_first() {
            for state in layer {
                let distance = self.best[&state];
                if key(distance) < nearest {
                    // It has since been reached more cheaply.
                    continue;
                }
                poll(self.meter, visited)?;
                visited += 1;
                visit(&state, Distance { value: distance.to_f64(), sum })?;
                predecessors(&state, &mut edges);
                for (before, cost) in edges.drain(..) {
                    self.offer(before, extend_path(distance, cost).map_err(Error::from)?, sum + cost.into())?;
                }
            }
            if self.has_layers {
                self.best.retain(|_, distance| key(*distance) >= nearest);
            }
        }
        Ok(())
    }

    fn offer(&mut self, state: S, distance: C, sum: CostSum) -> Result<(), Limit> {
        let is_better = self.best.get(&state).is_none_or(|&known| key(distance) < key(known));
        if !is_better || distance.to_f64().is_infinite() {
            return Ok(());
        }
        if self.best.len() == self.room {
            self.room += self.memory.grow_capacity(self.room, self.room + 1, self.state_bytes)?;
        }
        self.best.insert(state.clone(), distance);
        let (layer_sum, layer) = self.open.entry(key(distance)).or_insert((sum, Vec::new()));
        *layer_sum = layer_sum.less_certain(sum);
        layer.push(state);
        Ok(())
    }
}
