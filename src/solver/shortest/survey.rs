//! Finds the moves that lie on shortest solutions, by asking a tuned solver or else by an A* that goes on past the
//! first goal. A tuned solver may drop one of two equally short paths, so it is asked only for distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::routes::{Routes, START, Step};
use crate::base::error::Error;
use crate::search::{
    Cost, Guarantee, JobError, Limit, Limits, Meter, PathCost, Problem, Progress, Reservation, Task, Verdict,
    extend_path, sortable,
};
use crate::solver::{Family, Model, Settings};

const NODES_PER_POLL: u64 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    FirstMoves,
    All,
}

/// The states that have been met, numbered from the start, each with a value.
struct Nodes<S, V> {
    ids: FxHashMap<S, u32>,
    list: Vec<(S, V)>,
    /// What a state takes besides its place in the list.
    extra_bytes: usize,
    memory: Reservation,
}

impl<S: Clone + Eq + Hash, V> Nodes<S, V> {
    fn new(problem: &impl Problem, meter: &Meter) -> Self {
        // A hash table may have up to two and a half slots for each entry.
        let extra_bytes = 2 * problem.heap_bytes() + size_of::<(S, u32)>() * 5 / 2;
        Self { ids: FxHashMap::default(), list: Vec::new(), extra_bytes, memory: meter.reservation() }
    }

    fn add(&mut self, state: S, value: V) -> Result<u32, Limit> {
        self.memory.make_room(&mut self.list, 1, self.extra_bytes)?;
        let id = u32::try_from(self.list.len()).map_err(|_| Limit::Memory)?;
        self.ids.insert(state.clone(), id);
        self.list.push((state, value));
        Ok(id)
    }
}

fn successors<P: Problem>(problem: &P, state: &P::State) -> Vec<(P::State, P::Cost)> {
    let mut found = Vec::new();
    problem.successors(state, |_, next, cost| found.push((next, cost)));
    found
}

pub(super) fn routes<'a, F: Family>(
    puzzle: &'a F,
    model: &F::Model<'a>,
    reach: Reach,
    settings: &Settings,
) -> Result<Routes, JobError> {
    let meter = Meter::start(&settings.limits);
    if puzzle.unsolvable_reason().is_some() {
        return Ok(Routes::new(0, Vec::new(), &[], meter.reservation())?);
    }
    let way_within = |state: &_, parent: Option<&_>, depth| {
        let settings = Settings { limits: Limits { depth, ..meter.remaining() }, ..settings.clone() };
        let parent = parent.map(|parent| model.position(parent));
        let Some(outcome) = puzzle.optimal_path_from(&model.position(state), parent.as_deref(), &settings)
        else {
            return Ok(None);
        };
        match outcome?.verdict {
            Verdict::Solved(way) => {
                Ok(Some(way.moves.into_iter().filter_map(|at| model.state_at(at)).collect()))
            }
            // Only the first question has the caller's own limit on depth.
            Verdict::Stopped(limit, _) if limit != Limit::Depth || depth == meter.limits.depth => {
                Err(limit.into())
            }
            _ => Ok(None),
        }
    };
    match way_within(&model.start(), None, meter.limits.depth)? {
        Some(way) => by_asking(
            model,
            way,
            reach,
            |state, parent, most| way_within(state, Some(parent), Some(most)),
            &meter,
        ),
        None => by_searching(model, &meter),
    }
}

/// `way` is the states of one shortest solution. `way_within` gives those from the child of a state, if it is short
/// enough.
fn by_asking<P: Problem>(
    problem: &P,
    way: Vec<P::State>,
    reach: Reach,
    way_within: impl Fn(&P::State, &P::State, u32) -> Result<Option<Vec<P::State>>, JobError>,
    meter: &Meter,
) -> Result<Routes, JobError> {
    // A state's value is its distance, if it lies on a shortest solution.
    let mut nodes = Nodes::new(problem, meter);
    let learn = |nodes: &mut Nodes<_, _>, first: P::State, way: Vec<P::State>| {
        let distances = (0..=way.len() as u32).rev();
        for (state, distance) in std::iter::once(first).chain(way).zip(distances) {
            if !nodes.ids.contains_key(&state) {
                nodes.add(state, Some(distance))?;
            }
        }
        Ok::<(), Limit>(())
    };
    let length = way.len() as u32;
    learn(&mut nodes, problem.start(), way)?;
    let mut memory = meter.reservation();
    let mut steps = Vec::new();
    let mut layer = vec![START];
    // From far to near, so that a state that is too far once is too far from then on.
    for nearer in (0..length).rev().take(if reach == Reach::All { usize::MAX } else { 1 }) {
        let earlier_steps = steps.len();
        for &from in &layer {
            meter.poll(Progress::counting(Task::Positions, u64::from(length - nearer), u64::from(length)))?;
            for ((next, _), choice) in successors(problem, &nodes.list[from as usize].0).into_iter().zip(0..)
            {
                if !nodes.ids.contains_key(&next) {
                    match way_within(&next, &nodes.list[from as usize].0, nearer)? {
                        Some(way) => learn(&mut nodes, next.clone(), way)?,
                        None => drop(nodes.add(next.clone(), None)?),
                    }
                }
                let to = nodes.ids[&next];
                if nodes.list[to as usize].1 == Some(nearer) {
                    memory.make_room(&mut steps, 1, 0)?;
                    steps.push(Step { from, to, choice });
                }
            }
        }
        layer = steps[earlier_steps..].iter().map(|step| step.to).collect();
        layer.sort_unstable();
        layer.dedup();
    }
    Ok(Routes::new(nodes.list.len(), steps, &layer, memory)?)
}

/// The cheapest known path to a state.
#[derive(Clone, Copy)]
struct Label<C> {
    /// In the problem's own type, which may overflow.
    g: C,
    cost: PathCost,
    is_taken: bool,
}

/// Expands every state whose f is at most the optimum, then keeps the moves that lose nothing.
fn by_searching<P: Problem>(problem: &P, meter: &Meter) -> Result<Routes, JobError> {
    // Only a consistent h gives each state its least g when it is first expanded.
    let is_guided = problem.guarantee() == Guarantee::Consistent;
    let f = |state: &P::State, cost: PathCost| {
        if is_guided { cost.sum + problem.heuristic(state).into() } else { cost.sum }
    };
    // A state whose f is infinite leads to no goal.
    let entry = |state: &P::State, cost: PathCost, id: u32| {
        let f = f(state, cost);
        f.value().is_finite().then(|| Reverse((f.parts().map(sortable), id)))
    };
    let mut nodes = Nodes::new(problem, meter);
    nodes.add(problem.start(), Label { g: P::Cost::ZERO, cost: PathCost::ZERO, is_taken: false })?;
    let mut open = BinaryHeap::from_iter(entry(&problem.start(), PathCost::ZERO, START));
    let mut open_memory = meter.reservation();
    let mut optimum: Option<PathCost> = None;
    let mut lower_bound = 0.0;
    let (mut goals, mut expanded) = (Vec::new(), Vec::new());
    while let Some(Reverse((_, id))) = open.pop() {
        let (state, label) = &mut nodes.list[id as usize];
        let Label { g, cost, is_taken } = *label;
        if is_taken {
            continue;
        } else if optimum.is_some_and(|optimum| f(state, cost).exceeds(optimum.sum)) {
            break;
        }
        label.is_taken = true;
        if problem.is_goal(state) {
            if optimum.is_none_or(|optimum| optimum.exceeds(cost)) {
                optimum = Some(cost);
            }
            goals.push(id);
            continue;
        }
        if (expanded.len() as u64).is_multiple_of(NODES_PER_POLL) {
            lower_bound = f(state, cost).value();
        }
        meter.tick(expanded.len() as u64, NODES_PER_POLL, lower_bound)?;
        open_memory.make_room(&mut expanded, 1, 0)?;
        expanded.push(id);
        for (next, move_cost) in successors(problem, state) {
            let g = extend_path(g, move_cost).map_err(Error::from)?;
            let child = Label { g, cost: cost.extended(move_cost), is_taken: false };
            let id = match nodes.ids.get(&next) {
                Some(&known) if !nodes.list[known as usize].1.cost.exceeds(child.cost) => continue,
                Some(&known) => known,
                None => nodes.add(next.clone(), child)?,
            };
            nodes.list[id as usize].1 = child;
            if open.len() == open.capacity() {
                open_memory.grow(open.len() * size_of::<([u64; 2], u32)>())?;
            }
            open.extend(entry(&next, child.cost, id));
        }
    }
    if let Some(optimum) = optimum {
        lower_bound = optimum.sum.value();
        goals.retain(|&goal| !nodes.list[goal as usize].1.cost.exceeds(optimum));
    }

    let mut memory = meter.reservation();
    let mut steps = Vec::new();
    for (&from, done) in expanded.iter().zip(0..) {
        meter.tick(done, NODES_PER_POLL, lower_bound)?;
        let (state, label) = &nodes.list[from as usize];
        for ((next, move_cost), choice) in successors(problem, state).into_iter().zip(0..) {
            let to = nodes.ids[&next];
            let best = &nodes.list[to as usize].1;
            if best.is_taken && !label.cost.extended(move_cost).exceeds(best.cost) {
                memory.make_room(&mut steps, 1, 0)?;
                steps.push(Step { from, to, choice });
            }
        }
    }
    let routes = Routes::new(nodes.list.len(), steps, &goals, memory)?;
    let is_too_deep = |most: u32| !goals.is_empty() && routes.fewest_steps(START) > most as usize;
    if meter.limits.depth.is_some_and(is_too_deep) { Err(Limit::Depth.into()) } else { Ok(routes) }
}
