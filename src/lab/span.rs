//! The fewest and the most nodes that any tie-break expands, where f never falls along a path.
//!
//! Every node whose f is below the last f is then expanded, whatever the ties. Of those whose f equals it, a search
//! must expand one chain that leads to its end, and may expand any of the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::base::error::Error;
use crate::search::{
    Algorithm, Cost, CostSum, GoalTest, Guarantee, JobError, Meter, Strategy, extend_path, sortable,
};
use crate::solver::{Model, Settings};

const NODES_PER_POLL: u64 = 1024;
const NODE_BYTES: usize = 240;

/// Whether the search takes its nodes in the order of an f that never falls.
pub(super) fn applies(model: &impl Model, settings: &Settings) -> bool {
    let Strategy { algorithm, weight, .. } = settings.strategy;
    let is_monotone = match algorithm.or_astar() {
        Algorithm::Bfs | Algorithm::Dijkstra => true,
        Algorithm::AStar => weight <= 1.0 && model.guarantee() == Guarantee::Consistent,
        _ => false,
    };
    is_monotone && settings.limits.depth.is_none() && !settings.strategy.tree_search
}

/// The values of f that have been met, each under its key. One stands for all that tie with it.
#[derive(Default)]
struct Levels(BTreeMap<u64, CostSum>);

impl Levels {
    /// A key that sorts as f does, and that values which tie share.
    fn key(&mut self, f: CostSum) -> u64 {
        match self.0.range(..=sortable(f.upper())).next_back() {
            Some((&key, level)) if level.ties_with(f) => key,
            _ => {
                let key = sortable(f.lower());
                self.0.insert(key, f);
                key
            }
        }
    }
}

/// A node's f as a key, and then how many nodes of that same f come before it on its best chain.
type Label = (u64, u64);

pub(super) fn expansions<M: Model>(
    model: &M,
    strategy: Strategy,
    meter: &Meter,
) -> Result<RangeInclusive<u64>, JobError> {
    let mut levels = Levels::default();
    let mut key = |state: &M::State, g, depth| {
        let h = if strategy.algorithm.uses_heuristic() { model.heuristic(state) } else { M::Cost::ZERO };
        levels.key(strategy.evaluate_sum(g, h, depth))
    };
    let start = model.start();
    let first: Label = (key(&start, CostSum::default(), 0), 0);
    let mut labels = FxHashMap::from_iter([(start.clone(), first)]);
    let mut nodes = vec![(start, CostSum::default(), 0)];
    let mut open = BinaryHeap::from([Reverse((first, 0))]);
    let mut memory = meter.reservation();
    let mut edges = Vec::new();
    // The nodes so far that cannot end the search, and those of them whose f is below the present one.
    let (mut expanded, mut below) = (0, 0);
    let mut present_f = first.0;
    let mut ending: Option<(u64, u64)> = None;
    while let Some(Reverse((label @ (f, chain), index))) = open.pop() {
        let (state, g, depth) = nodes[index].clone();
        if labels[&state] < label {
            continue;
        } else if f > present_f && ending.is_some() {
            break;
        } else if f > present_f {
            (present_f, below) = (f, expanded);
        }
        meter.tick(expanded, NODES_PER_POLL, 0.0)?;
        edges.clear();
        model.successors(&state, |_, next, cost| edges.push((next, cost)));
        let makes_goal =
            strategy.goal_test == GoalTest::Generate && edges.iter().any(|(next, _)| model.is_goal(next));
        if model.is_goal(&state) || makes_goal {
            let own = u64::from(!model.is_goal(&state));
            ending.get_or_insert((below + chain + own, own));
            continue;
        }
        expanded += 1;
        for (next, cost) in edges.drain(..) {
            let next_g = g + extend_path(M::Cost::ZERO, cost).map_err(Error::from)?.into();
            let next_f = key(&next, next_g, depth + 1);
            let label = if next_f > f { (next_f, 0) } else { (f, chain + 1) };
            if labels.get(&next).is_none_or(|&known| label < known) {
                memory.grow(NODE_BYTES + 2 * model.heap_bytes())?;
                labels.insert(next.clone(), label);
                open.push(Reverse((label, nodes.len())));
                nodes.push((next, next_g, depth + 1));
            }
        }
    }
    Ok(ending.map_or(expanded..=expanded, |(least, own)| least..=expanded + own))
}
