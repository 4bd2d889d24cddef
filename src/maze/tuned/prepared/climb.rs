//! A query on the hierarchy: from each end up to the core, and across that by its table.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contraction::{keyed, unkeyed};
use super::hierarchy::{Hierarchy, LONGEST_EXACT, NOT_IN_CORE, offset};
use super::subgoals::NO_SUBGOAL;
use crate::maze::Move;
use crate::maze::grid::{CellId, Grid};
use crate::search::{Limit, Reservation, Stats};

const FAR: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Label {
    cost: u32,
    /// The node below, or `NO_SUBGOAL` for one in direct reach of the end.
    parent: u32,
}

/// A node of the core that an end has reached: its place in the table, and its cost.
type Entrance = (u32, u32);

/// What one end has reached.
pub(super) struct Climb {
    labels: Vec<Label>,
    /// The nodes reached below the core, and in it.
    below: Vec<u32>,
    entrances: Vec<u32>,
    columns: Vec<Entrance>,
    /// By level, so that each node is final when its turn comes.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Climb {
    pub fn new(hierarchy: &Hierarchy, memory: &mut Reservation) -> Result<Self, Limit> {
        let labels = memory.filled(hierarchy.nodes.len(), Label { cost: FAR, parent: NO_SUBGOAL })?;
        Ok(Self {
            labels,
            below: Vec::new(),
            entrances: Vec::new(),
            columns: Vec::new(),
            queue: BinaryHeap::new(),
        })
    }

    #[inline(always)]
    fn offer(&mut self, hierarchy: &Hierarchy, node: u32, label: Label) {
        let known = &mut self.labels[node as usize];
        if label.cost >= known.cost {
            return;
        }
        if std::mem::replace(known, label).cost == FAR {
            let about = hierarchy.nodes[node as usize];
            if about.core == NOT_IN_CORE {
                self.queue.push(keyed(about.level, node));
            } else {
                self.entrances.push(node);
            }
        }
    }

    fn run(&mut self, hierarchy: &Hierarchy, end: CellId) {
        for node in self.below.drain(..).chain(self.entrances.drain(..)) {
            self.labels[node as usize].cost = FAR;
        }
        let subgoals = &hierarchy.subgoals;
        match subgoals.number(end) {
            NO_SUBGOAL => subgoals.in_reach(end, |node, offset| {
                self.offer(hierarchy, node, Label { cost: subgoals.cost(offset), parent: NO_SUBGOAL });
            }),
            node => self.offer(hierarchy, node, Label { cost: 0, parent: NO_SUBGOAL }),
        }
        while let Some((_, node)) = self.queue.pop().map(unkeyed) {
            self.below.push(node);
            let cost = self.labels[node as usize].cost;
            let edges = &hierarchy.edges[hierarchy.edges_of(node)];
            // If there is a cheaper way here from above, no shortest path climbs through this node.
            if edges.iter().all(|edge| self.labels[edge.to as usize].cost.saturating_add(edge.cost) >= cost) {
                for edge in edges {
                    self.offer(
                        hierarchy,
                        edge.to,
                        Label { cost: cost.saturating_add(edge.cost), parent: node },
                    );
                }
            }
        }
        self.columns.clear();
        let column = |&node: &u32| (hierarchy.nodes[node as usize].core, self.labels[node as usize].cost);
        self.columns.extend(self.entrances.iter().map(column));
    }

    /// Adds the moves from the end up to a node.
    fn write_way_up(&self, grid: &Grid, hierarchy: &Hierarchy, end: CellId, node: u32, path: &mut Vec<Move>) {
        match self.labels[node as usize].parent {
            NO_SUBGOAL => write_stretch(grid, hierarchy, end, hierarchy.subgoals.cells[node as usize], path),
            parent => {
                self.write_way_up(grid, hierarchy, end, parent, path);
                path.extend_from_slice(hierarchy.moves_of(hierarchy.edge_between(parent, node)));
            }
        }
    }
}

fn write_stretch(grid: &Grid, hierarchy: &Hierarchy, from: CellId, to: CellId, path: &mut Vec<Move>) {
    for (way, length) in hierarchy.subgoals.runs(offset(grid, from, to)) {
        path.resize(path.len() + length, way);
    }
}

/// The cheapest way from any of `columns` to one row: its cost, and that column.
#[inline(always)]
fn cheapest_to(hierarchy: &Hierarchy, columns: &[Entrance], (row, last_part): Entrance) -> (u64, Entrance) {
    let distances = hierarchy.distances_to(row);
    // The index rides in the low bits, so that the least is found with no branch.
    let through = |(index, &(column, first_part)): (usize, &Entrance)| {
        (u64::from(first_part) + u64::from(distances[column as usize])) << 16 | index as u64
    };
    let least = columns.iter().enumerate().map(through).min().expect("there is a column");
    ((least >> 16) + u64::from(last_part), columns[usize::from(least as u16)])
}

/// Drops the entrances of one end that no path of `most` or less can use. The other end is within `near` of
/// `pivot`, so by the triangle inequality it is no nearer to an entrance than the pivot is, less that.
fn drop_hopeless(hierarchy: &Hierarchy, columns: &mut Vec<Entrance>, (pivot, near): Entrance, most: u64) {
    let distances = hierarchy.distances_to(pivot);
    columns.retain(|&(column, cost)| {
        u64::from(cost) + u64::from(distances[column as usize]) <= most + u64::from(near)
    });
}

/// The cheapest way through the core: its cost, and the node where each end enters.
fn meeting_in_core(hierarchy: &Hierarchy, [forward, backward]: &mut [Climb; 2]) -> Option<(u64, [u32; 2])> {
    let nearest = |climb: &Climb| climb.columns.iter().copied().min_by_key(|&(_, cost)| cost);
    let pivots = [nearest(forward)?, nearest(backward)?];
    // A good path first: the best way to the goal's pivot, and then the best way on from where that enters.
    let (_, entry) = cheapest_to(hierarchy, &forward.columns, pivots[1]);
    let (most, _) = cheapest_to(hierarchy, &backward.columns, entry);
    drop_hopeless(hierarchy, &mut forward.columns, pivots[1], most);
    drop_hopeless(hierarchy, &mut backward.columns, pivots[0], most);
    let through = |&exit: &Entrance| {
        let (cost, entry) = cheapest_to(hierarchy, &forward.columns, exit);
        (cost, [entry, exit].map(|(place, _)| hierarchy.core[place as usize]))
    };
    backward.columns.iter().filter(|_| !forward.columns.is_empty()).map(through).min()
}

/// The cheapest way between the climbs: its cost, and the top node of each.
fn meeting(hierarchy: &Hierarchy, climbs: &mut [Climb; 2]) -> Option<(u64, [u32; 2])> {
    let in_core = meeting_in_core(hierarchy, climbs);
    let through = |&node: &u32| {
        (climbs.iter().map(|climb| u64::from(climb.labels[node as usize].cost)).sum(), [node; 2])
    };
    climbs[0].below.iter().map(through).chain(in_core).min()
}

/// A shortest path between two cells of one region, unless it is too long for the table to prove.
pub(super) fn path(
    grid: &Grid,
    hierarchy: &Hierarchy,
    climbs: &mut [Climb; 2],
    [start, goal]: [CellId; 2],
    stats: &mut Stats,
) -> Option<Vec<Move>> {
    let mut path = Vec::new();
    if hierarchy.subgoals.is_clear(start, offset(grid, start, goal)) {
        write_stretch(grid, hierarchy, start, goal, &mut path);
        return Some(path);
    }
    climbs[0].run(hierarchy, start);
    climbs[1].run(hierarchy, goal);
    stats.expanded = climbs.iter().map(|climb| climb.below.len() as u64).sum();
    stats.generated = stats.expanded + climbs.iter().map(|climb| climb.entrances.len() as u64).sum::<u64>();
    let (cost, [entry, exit]) = meeting(hierarchy, climbs)?;
    if cost > u64::from(LONGEST_EXACT) {
        return None;
    }
    path.reserve((cost / u64::from(hierarchy.subgoals.cost((1, 0)))) as usize);
    climbs[0].write_way_up(grid, hierarchy, start, entry, &mut path);
    if entry != exit {
        hierarchy.cross_core(entry, exit, &mut path);
    }
    let last_part = path.len();
    climbs[1].write_way_up(grid, hierarchy, goal, exit, &mut path);
    path[last_part..].reverse();
    path[last_part..].iter_mut().for_each(|way| *way = way.opposite());
    Some(path)
}
