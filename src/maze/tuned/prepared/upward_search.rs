//! A query on the contraction hierarchy: an upward search from each end to the core, and a table look-up across it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::{heap_key, split_heap_key};
use super::hierarchy::{Hierarchy, MAX_EXACT_COST, NOT_IN_CORE, offset};
use super::subgoals::NO_SUBGOAL;
use crate::maze::Move;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Reservation, Stats};

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    cost: u32,
    /// The node below, or `NO_SUBGOAL` for one that the end reaches by a segment.
    parent: u32,
}

/// A core node that an upward search has reached, as its index in the table and its cost.
type AccessNode = (u32, u32);

/// The upward search from one end of a query.
pub(super) struct UpwardSearch {
    labels: Vec<Label>,
    /// The nodes that the end reaches by a segment.
    first_nodes: Vec<u32>,
    /// The nodes reached below the core, and in it.
    below: Vec<u32>,
    access_nodes: Vec<u32>,
    columns: Vec<AccessNode>,
    /// Ordered by level, so that each node's cost is final when it is popped.
    queue: BinaryHeap<Reverse<u64>>,
}

impl UpwardSearch {
    pub fn new(hierarchy: &Hierarchy, memory: &mut Reservation) -> Result<Self, Limit> {
        let labels = memory.filled(hierarchy.nodes.len(), Label { cost: UNREACHED, parent: NO_SUBGOAL })?;
        Ok(Self {
            labels,
            first_nodes: Vec::new(),
            below: Vec::new(),
            access_nodes: Vec::new(),
            columns: Vec::new(),
            queue: BinaryHeap::new(),
        })
    }

    #[inline(always)]
    fn relax(&mut self, hierarchy: &Hierarchy, node: u32, label: Label) {
        let known = &mut self.labels[node as usize];
        if label.cost >= known.cost {
            return;
        }
        if std::mem::replace(known, label).cost == UNREACHED {
            let about = hierarchy.nodes[node as usize];
            if about.core == NOT_IN_CORE {
                self.queue.push(heap_key(about.level, node));
            } else {
                self.access_nodes.push(node);
            }
        }
    }

    /// A path may end with a segment from one of the other end's `first_nodes`, which need not be a jump point of this.
    fn run(&mut self, grid: &Grid, hierarchy: &Hierarchy, end: CellId, others: &[u32]) {
        for node in self.below.drain(..).chain(self.access_nodes.drain(..)) {
            self.labels[node as usize].cost = UNREACHED;
        }
        self.first_nodes.clear();
        let Hierarchy { subgoals, jumps, .. } = hierarchy;
        let mut join = |node, offset| {
            self.first_nodes.push(node);
            self.relax(hierarchy, node, Label { cost: subgoals.cost(offset), parent: NO_SUBGOAL });
        };
        if subgoals.number(end) == NO_SUBGOAL {
            jumps.for_each(subgoals, end, &mut join);
            let segments =
                others.iter().map(|&node| (node, offset(grid, end, subgoals.cells[node as usize])));
            segments
                .filter(|&(_, offset)| jumps.is_clear(subgoals, end, offset))
                .for_each(|(node, offset)| join(node, offset));
        } else {
            join(subgoals.number(end), (0, 0));
        }
        while let Some((_, node)) = self.queue.pop().map(split_heap_key) {
            self.below.push(node);
            let cost = self.labels[node as usize].cost;
            let edges = &hierarchy.edges[hierarchy.edges_of(node)];
            // Stall-on-demand: if a higher node gives a cheaper path here, no shortest path goes upward through this
            // node.
            if edges.iter().all(|edge| self.labels[edge.to as usize].cost.saturating_add(edge.cost) >= cost) {
                for edge in edges {
                    self.relax(
                        hierarchy,
                        edge.to,
                        Label { cost: cost.saturating_add(edge.cost), parent: node },
                    );
                }
            }
        }
        self.columns.clear();
        let column = |&node: &u32| (hierarchy.nodes[node as usize].core, self.labels[node as usize].cost);
        self.columns.extend(self.access_nodes.iter().map(column));
    }

    /// Adds the moves from the end up to a node.
    fn push_upward_path(
        &self,
        grid: &Grid,
        hierarchy: &Hierarchy,
        end: CellId,
        node: u32,
        path: &mut Vec<Move>,
    ) {
        match self.labels[node as usize].parent {
            NO_SUBGOAL => push_segment(grid, hierarchy, end, hierarchy.subgoals.cells[node as usize], path),
            parent => {
                self.push_upward_path(grid, hierarchy, end, parent, path);
                path.extend_from_slice(hierarchy.moves_of(hierarchy.edge_between(parent, node)));
            }
        }
    }
}

fn push_segment(grid: &Grid, hierarchy: &Hierarchy, from: CellId, to: CellId, path: &mut Vec<Move>) {
    for (direction, length) in hierarchy.subgoals.runs(offset(grid, from, to)) {
        path.resize(path.len() + length, direction);
    }
}

/// The cheapest path from any of `columns` to one row's node: its cost, and the column that it starts at.
#[inline(always)]
fn cheapest_to(
    hierarchy: &Hierarchy,
    columns: &[AccessNode],
    (row, last_part): AccessNode,
) -> (u64, AccessNode) {
    let distances = hierarchy.distances_to(row);
    // The index is packed into the low bits, so that the minimum is found without a branch.
    let through = |(index, &(column, first_part)): (usize, &AccessNode)| {
        (u64::from(first_part) + u64::from(distances[column as usize])) << 16 | index as u64
    };
    let least = columns.iter().enumerate().map(through).min().expect("there is a column");
    ((least >> 16) + u64::from(last_part), columns[usize::from(least as u16)])
}

/// Drops the access nodes of one end that no path of cost `max` or less can use. The other end is `near` from
/// `pivot`, so by the triangle inequality its distance to a node is at least the pivot's distance minus `near`.
fn prune_access_nodes(
    hierarchy: &Hierarchy,
    columns: &mut Vec<AccessNode>,
    (pivot, near): AccessNode,
    max: u64,
) {
    let distances = hierarchy.distances_to(pivot);
    columns.retain(|&(column, cost)| {
        u64::from(cost) + u64::from(distances[column as usize]) <= max + u64::from(near)
    });
}

/// The cheapest path through the core: its cost, and the access node of each end.
fn meeting_in_core(
    hierarchy: &Hierarchy,
    [forward, backward]: &mut [UpwardSearch; 2],
) -> Option<(u64, [u32; 2])> {
    let nearest = |search: &UpwardSearch| search.columns.iter().copied().min_by_key(|&(_, cost)| cost);
    let pivots = [nearest(forward)?, nearest(backward)?];
    // Find an upper bound first: take the best access node for reaching the goal's pivot, and then the best path from
    // that node to the goal.
    let (_, entry) = cheapest_to(hierarchy, &forward.columns, pivots[1]);
    let (max, _) = cheapest_to(hierarchy, &backward.columns, entry);
    prune_access_nodes(hierarchy, &mut forward.columns, pivots[1], max);
    prune_access_nodes(hierarchy, &mut backward.columns, pivots[0], max);
    let through = |&exit: &AccessNode| {
        let (cost, entry) = cheapest_to(hierarchy, &forward.columns, exit);
        (cost, [entry, exit].map(|(place, _)| hierarchy.core[place as usize]))
    };
    backward.columns.iter().filter(|_| !forward.columns.is_empty()).map(through).min()
}

/// The cheapest path that joins the two searches: its cost, and the top node of each.
fn meeting(hierarchy: &Hierarchy, searches: &mut [UpwardSearch; 2]) -> Option<(u64, [u32; 2])> {
    let in_core = meeting_in_core(hierarchy, searches);
    let through = |&node: &u32| {
        (searches.iter().map(|search| u64::from(search.labels[node as usize].cost)).sum(), [node; 2])
    };
    searches[0].below.iter().map(through).chain(in_core).min()
}

/// A shortest path between two connected cells. `None` if it is too long for 32-bit costs to compare exactly.
pub(super) fn path(
    grid: &Grid,
    hierarchy: &Hierarchy,
    searches: &mut [UpwardSearch; 2],
    [start, goal]: [CellId; 2],
    stats: &mut Stats,
) -> Option<Vec<Move>> {
    hierarchy.jumps.prefetch(&hierarchy.subgoals, goal);
    let mut path = Vec::new();
    if hierarchy.jumps.is_clear(&hierarchy.subgoals, start, offset(grid, start, goal)) {
        push_segment(grid, hierarchy, start, goal, &mut path);
        return Some(path);
    }
    let [forward, backward] = searches;
    forward.run(grid, hierarchy, start, &[]);
    backward.run(grid, hierarchy, goal, &forward.first_nodes);
    stats.expanded = searches.iter().map(|search| search.below.len() as u64).sum();
    stats.generated =
        stats.expanded + searches.iter().map(|search| search.access_nodes.len() as u64).sum::<u64>();
    let (cost, [entry, exit]) = meeting(hierarchy, searches)?;
    if cost > u64::from(MAX_EXACT_COST) {
        return None;
    }
    path.reserve((cost / u64::from(hierarchy.subgoals.cost((1, 0)))) as usize);
    searches[0].push_upward_path(grid, hierarchy, start, entry, &mut path);
    if entry != exit {
        hierarchy.cross_core(entry, exit, &mut path);
    }
    let last_part = path.len();
    searches[1].push_upward_path(grid, hierarchy, goal, exit, &mut path);
    path[last_part..].reverse();
    path[last_part..].iter_mut().for_each(|direction| *direction = direction.opposite());
    Some(path)
}
