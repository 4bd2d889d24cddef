//! Finds the moves that lie on shortest solutions, by asking a tuned solver or else by an A* that goes on past the
//! first goal. A tuned solver may drop one of two equally short paths, so it is asked only for distances.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::routes::{Routes, START, Step};
use crate::base::error::Error;
use crate::search::{
    Cost, Guarantee, JobError, Limit, Limits, Meter, Problem, Progress, Reservation, Task, Verdict,
    extend_path,
};
use crate::solver::{Family, Model, Settings};

/// Sums that are not whole, and differ by less than this share, are equal but for the order of adding.
const ROUNDING: f64 = 1e-12;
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

fn exceeds(cost: f64, other: f64) -> bool {
    let are_whole = cost.fract() == 0.0 && other.fract() == 0.0;
    cost > other && (are_whole || cost - other > ROUNDING * other)
}

/// Expands every state whose f is at most the optimum, then keeps the moves that lose nothing.
fn by_searching<P: Problem>(problem: &P, meter: &Meter) -> Result<Routes, JobError> {
    // Only a consistent h gives each state its least g when it is first expanded.
    let is_guided = problem.guarantee() == Guarantee::Consistent;
    let entry = |state: &P::State, g: P::Cost, id: u32| {
        let h = if is_guided { problem.heuristic(state).to_f64() } else { 0.0 };
        // The bits of numbers that are not negative are in the numbers' order.
        Reverse(((g.to_f64() + h).max(0.0).to_bits(), id))
    };
    // A state's value is its g, and whether it has been taken from OPEN.
    let mut nodes = Nodes::new(problem, meter);
    nodes.add(problem.start(), (P::Cost::ZERO, false))?;
    let mut open = BinaryHeap::from([entry(&problem.start(), P::Cost::ZERO, START)]);
    let mut open_memory = meter.reservation();
    let mut optimum = f64::INFINITY;
    let (mut goals, mut expanded) = (Vec::new(), Vec::new());
    while let Some(Reverse((f, id))) = open.pop()
        && let f = f64::from_bits(f)
        && f.is_finite()
        && !exceeds(f, optimum)
    {
        let (state, (g, is_taken)) = &mut nodes.list[id as usize];
        let g = *g;
        if std::mem::replace(is_taken, true) {
            continue;
        } else if problem.is_goal(state) {
            optimum = optimum.min(g.to_f64());
            goals.push(id);
            continue;
        }
        meter.tick(expanded.len() as u64, NODES_PER_POLL, f)?;
        open_memory.make_room(&mut expanded, 1, 0)?;
        expanded.push(id);
        for (next, cost) in successors(problem, state) {
            let g = extend_path(g, cost).map_err(Error::from)?;
            let id = match nodes.ids.get(&next) {
                Some(&known) if !exceeds(nodes.list[known as usize].1.0.to_f64(), g.to_f64()) => continue,
                Some(&known) => known,
                None => nodes.add(next.clone(), (g, false))?,
            };
            nodes.list[id as usize].1.0 = g;
            if open.len() == open.capacity() {
                open_memory.grow(open.len() * size_of::<(u64, u32)>())?;
            }
            open.push(entry(&next, g, id));
        }
    }

    let mut memory = meter.reservation();
    let mut steps = Vec::new();
    for (&from, done) in expanded.iter().zip(0..) {
        meter.tick(done, NODES_PER_POLL, optimum)?;
        let (state, (g, _)) = &nodes.list[from as usize];
        for ((next, cost), choice) in successors(problem, state).into_iter().zip(0..) {
            let to = nodes.ids[&next];
            let (least, is_taken) = nodes.list[to as usize].1;
            if is_taken && !exceeds((*g + cost).to_f64(), least.to_f64()) {
                memory.make_room(&mut steps, 1, 0)?;
                steps.push(Step { from, to, choice });
            }
        }
    }
    let routes = Routes::new(nodes.list.len(), steps, &goals, memory)?;
    let is_too_deep = |most: u32| !goals.is_empty() && routes.fewest_steps(START) > most as usize;
    if meter.limits.depth.is_some_and(is_too_deep) { Err(Limit::Depth.into()) } else { Ok(routes) }
}
