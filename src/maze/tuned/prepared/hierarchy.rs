//! The subgoal graph of a map, contracted to a core, with a table of the distances within the core.

use std::collections::BinaryHeap;
use std::ops::Range;

use smallvec::SmallVec;

use super::contraction::{Contraction, DIRECT, Link, heap_key, split_heap_key};
use super::direct_reach::DirectReach;
use super::jumps::Jumps;
use super::subgoals::{Offset, Subgoals};
use crate::base::cpu::prefetch;
use crate::cache::Words;
use crate::maze::grid::{CellId, Grid};
use crate::maze::{Diagonals, Move};
use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// Costs in 32 bits. As in `length.rs`, the ratio is so near √2 that paths compare as their real costs do, here
/// while they have fewer diagonals than `STRAIGHT`.
const STRAIGHT: u32 = 33_461;
const DIAGONAL: u32 = 47_321;
const _: () = assert!((DIAGONAL as u64).pow(2) + 1 == 2 * (STRAIGHT as u64).pow(2));
/// A cost up to this has too few diagonals to compare wrongly.
pub(super) const MAX_EXACT_COST: u32 = (STRAIGHT - 1) * DIAGONAL;
/// More would take minutes to contract.
const MAX_SUBGOALS: usize = 400_000;
pub(super) const NOT_IN_CORE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    first_edge: u32,
    pub level: u32,
    /// Its row and column in the table.
    pub core: u32,
}

/// From a node to one that is higher, or from one of the core to another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub cost: u32,
}

pub(super) struct Hierarchy {
    pub subgoals: Subgoals,
    pub jumps: Jumps,
    /// A sentinel at the end marks where the last node's edges stop.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The moves of all the edges, and where each edge's lie.
    moves: Vec<Move>,
    spans: Vec<[u32; 2]>,
    /// The node of each row.
    pub core: Vec<u32>,
    /// Indexed by the target's row and the source's column: the distance, and which of the source's edges begins the
    /// path.
    distances: Words,
    first_edges: Words,
}

impl Subgoals {
    /// The cost of a segment between two cells in direct reach.
    #[inline(always)]
    pub(super) fn cost(&self, (across, down): Offset) -> u32 {
        let (across, down) = (across.unsigned_abs(), down.unsigned_abs());
        if self.has_diagonals {
            across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
        } else {
            across + down
        }
    }
}

pub(super) fn offset(grid: &Grid, from: CellId, to: CellId) -> Offset {
    let (from, to) = (grid.locate(from), grid.locate(to));
    (to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32)
}

fn direct_links(
    grid: &Grid,
    rule: Diagonals,
    subgoals: &Subgoals,
    meter: &Meter,
    memory: &mut Reservation,
) -> Result<Vec<Vec<Link>>, Limit> {
    let reach = DirectReach::new(grid, rule, subgoals, memory)?;
    let mut all = memory.filled(subgoals.cells.len(), Vec::new())?;
    for (number, (&cell, links)) in subgoals.cells.iter().zip(&mut all).enumerate() {
        meter.poll(Progress::counting(Task::Table, number as u64, subgoals.cells.len() as u64))?;
        reach.for_each(subgoals, cell, |to, offset| {
            links.push(Link { to, cost: subgoals.cost(offset), via: DIRECT })
        });
        memory.grow(links.capacity() * size_of::<Link>())?;
    }
    Ok(all)
}

impl Hierarchy {
    /// For a map of equal costs under `Never` or `Clear`, unless it has too many corners.
    pub fn new(
        grid: &Grid,
        rule: Diagonals,
        max_in_core: usize,
        meter: &Meter,
        memory: &mut Reservation,
    ) -> Result<Option<Self>, Limit> {
        let Some(subgoals) = Subgoals::new(grid, rule, MAX_SUBGOALS, memory)? else { return Ok(None) };
        let mut temporary = meter.reservation();
        let graph = Contraction::new(
            direct_links(grid, rule, &subgoals, meter, &mut temporary)?,
            max_in_core,
            meter,
            &mut temporary,
        )?;

        let mut nodes = memory.filled(graph.links.len() + 1, Node { first_edge: 0, level: 0, core: 0 })?;
        graph.order.iter().for_each(|&node| nodes[node as usize].core = NOT_IN_CORE);
        let mut core = Vec::new();
        let mut edges = Vec::new();
        memory.make_room(&mut edges, graph.links.iter().map(Vec::len).sum(), size_of::<[u32; 2]>())?;
        for (number, links) in graph.links.iter().enumerate() {
            nodes[number].level = graph.levels[number];
            if nodes[number].core != NOT_IN_CORE {
                nodes[number].core = core.len() as u32;
                core.push(number as u32);
            }
            edges.extend(links.iter().map(|link| Edge { to: link.to, cost: link.cost }));
            nodes[number + 1].first_edge = edges.len() as u32;
        }
        let entries = core.len().pow(2);
        let mut hierarchy = Self {
            jumps: Jumps::new(grid, rule, &subgoals, memory)?,
            subgoals,
            nodes,
            moves: Vec::new(),
            spans: vec![[0; 2]; edges.len()],
            edges,
            distances: Words::zeroed(entries.div_ceil(2), meter)?,
            first_edges: Words::zeroed(entries.div_ceil(4), meter)?,
            core,
        };
        hierarchy.unpack_edges(grid, &graph, memory)?;
        drop((graph, temporary));
        hierarchy.fill_table(meter)?;
        Ok(Some(hierarchy))
    }

    #[inline(always)]
    pub fn edges_of(&self, node: u32) -> Range<usize> {
        self.nodes[node as usize].first_edge as usize..self.nodes[node as usize + 1].first_edge as usize
    }

    pub fn edge_between(&self, from: u32, to: u32) -> usize {
        self.edges_of(from).find(|&edge| self.edges[edge].to == to).expect("an edge is asked for by its ends")
    }

    #[inline(always)]
    pub fn moves_of(&self, edge: usize) -> &[Move] {
        let [first, end] = self.spans[edge];
        &self.moves[first as usize..end as usize]
    }

    /// Stores each edge's moves, so that a query has nothing to unpack. Edges are taken in contraction order, so a
    /// shortcut's two halves are done before it.
    fn unpack_edges(
        &mut self,
        grid: &Grid,
        graph: &Contraction,
        memory: &mut Reservation,
    ) -> Result<(), Limit> {
        let mut moves = Vec::new();
        for &node in graph.order.iter().chain(&self.core) {
            for (edge, link) in self.edges_of(node).zip(&graph.links[node as usize]) {
                moves.clear();
                if link.via == DIRECT {
                    let [from, to] = [node, link.to].map(|end| self.subgoals.cells[end as usize]);
                    for (direction, length) in self.subgoals.runs(offset(grid, from, to)) {
                        moves.resize(moves.len() + length, direction);
                    }
                } else {
                    Move::extend_backwards(&mut moves, self.moves_of(self.edge_between(link.via, node)));
                    moves.extend_from_slice(self.moves_of(self.edge_between(link.via, link.to)));
                }
                memory.make_room(&mut self.moves, moves.len(), 0)?;
                let end = u32::try_from(self.moves.len() + moves.len()).map_err(|_| Limit::Memory)?;
                self.spans[edge] = [self.moves.len() as u32, end];
                self.moves.extend_from_slice(&moves);
            }
        }
        Ok(())
    }

    /// Dijkstra's algorithm from each node of the core.
    fn fill_table(&mut self, meter: &Meter) -> Result<(), Limit> {
        let size = self.core.len();
        // Each edge as the column that it leads to, its cost, and which edge of that node leads back.
        let describe = |&node: &u32| {
            let each = self.edges[self.edges_of(node)].iter().map(|edge| {
                let back = self.edge_between(edge.to, node) - self.edges_of(edge.to).start;
                (self.nodes[edge.to as usize].core as u16, back as u16, edge.cost)
            });
            each.collect::<Vec<_>>()
        };
        let edges: Vec<Vec<(u16, u16, u32)>> = self.core.iter().map(describe).collect();
        let distances: &mut [u32] = bytemuck::cast_slice_mut(&mut self.distances);
        let first_edges: &mut [u16] = bytemuck::cast_slice_mut(&mut self.first_edges);
        let mut heap = BinaryHeap::new();
        for target in 0..size {
            meter.poll(Progress::counting(Task::Table, (target * size) as u64, (size * size) as u64))?;
            let distances = &mut distances[target * size..][..size];
            let first_edges = &mut first_edges[target * size..][..size];
            distances.fill(u32::MAX);
            distances[target] = 0;
            heap.push(heap_key(0, target as u32));
            while let Some((distance, column)) = heap.pop().map(split_heap_key) {
                if distance > distances[column as usize] {
                    continue;
                }
                for &(next, back, cost) in &edges[column as usize] {
                    let further = distance.saturating_add(cost);
                    if further < distances[usize::from(next)] {
                        distances[usize::from(next)] = further;
                        first_edges[usize::from(next)] = back;
                        heap.push(heap_key(further, next.into()));
                    }
                }
            }
        }
        Ok(())
    }

    /// The distance to one node of the core from each.
    #[inline(always)]
    pub fn distances_to(&self, row: u32) -> &[u32] {
        &bytemuck::cast_slice(&self.distances)[row as usize * self.core.len()..][..self.core.len()]
    }

    /// Adds the moves from one node of the core to another.
    pub fn cross_core(&self, mut node: u32, target: u32, path: &mut Vec<Move>) {
        let row = self.nodes[target as usize].core as usize;
        let first_edges: &[u16] = &bytemuck::cast_slice(&self.first_edges)[row * self.core.len()..];
        // The edges are listed before their moves are copied, so that the waits for memory overlap.
        let mut edges = SmallVec::<[usize; 64]>::new();
        while node != target {
            let Node { first_edge, core, .. } = self.nodes[node as usize];
            let edge = first_edge as usize + usize::from(first_edges[core as usize]);
            prefetch(&self.spans, edge);
            edges.push(edge);
            node = self.edges[edge].to;
        }
        edges.iter().for_each(|&edge| prefetch(&self.moves, self.spans[edge][0] as usize));
        edges.iter().for_each(|&edge| path.extend_from_slice(self.moves_of(edge)));
    }
}
