//! Geisberger's contraction hierarchy, stopped while a core is left. The least important nodes are contracted one at
//! a time, and a shortcut is added wherever removing one would break a shortest path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// The most nodes that a witness search may settle. A lower limit is still correct, but adds needless shortcuts, and
/// those slow the rest of the contraction.
const WITNESS_NODES: usize = 200;
/// The same where the shortcuts are only counted, which is done many times for each node.
const ESTIMATING_NODES: usize = 5;
pub(super) const DIRECT: u32 = u32::MAX;

/// One end of an edge.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: u32,
    pub cost: u32,
    /// The node that a shortcut stands for, or [`DIRECT`].
    pub via: u32,
}

pub(super) struct Contraction {
    /// Each node's links. A contracted node keeps those that it had then, which all lead to nodes that were
    /// contracted later or never.
    pub links: Vec<Vec<Link>>,
    /// The contracted nodes, in order.
    pub order: Vec<u32>,
    /// Each node's level, which is above those of its neighbours that were contracted before it.
    pub levels: Vec<u32>,
    contracted_neighbours: Vec<u32>,
    distances: Vec<u32>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
    /// The shortcuts that contracting the last examined node would add, each with the node that it leaves.
    shortcuts: Vec<(u32, Link)>,
}

/// A cost and a node, ordered by the cost.
pub(super) fn heap_key(cost: u32, node: u32) -> Reverse<u64> {
    Reverse(u64::from(cost) << 32 | u64::from(node))
}

pub(super) fn split_heap_key(Reverse(key): Reverse<u64>) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

impl Contraction {
    /// Contracts all but `core` nodes.
    pub fn new(
        links: Vec<Vec<Link>>,
        core: usize,
        meter: &Meter,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        let nodes = links.len();
        let mut graph = Self {
            links,
            order: Vec::new(),
            levels: memory.filled(nodes, 0)?,
            contracted_neighbours: memory.filled(nodes, 0)?,
            distances: memory.filled(nodes, u32::MAX)?,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            shortcuts: Vec::new(),
        };
        let wanted = nodes.saturating_sub(core);
        // Priorities are updated lazily: each starts at 0, and is recomputed when its node is popped.
        let mut queue: BinaryHeap<Reverse<u64>> = (0..nodes as u32).map(|node| heap_key(0, node)).collect();
        while graph.order.len() < wanted
            && let Some((_, node)) = queue.pop().map(split_heap_key)
        {
            meter.poll(Progress::counting(Task::Table, graph.order.len() as u64, wanted as u64))?;
            let key = heap_key(graph.priority(node), node);
            if queue.peek().is_some_and(|&next| next > key) {
                queue.push(key);
            } else {
                graph.list_shortcuts(node, WITNESS_NODES);
                // Each shortcut is two links, in vectors that may be half empty.
                memory.grow(graph.shortcuts.len() * 4 * size_of::<Link>())?;
                graph.contract(node);
            }
        }
        Ok(graph)
    }

    /// Finds the distances from `source` that avoid a node, up to `max` or until `nodes` are settled.
    fn witness_search(&mut self, source: u32, avoided: u32, max: u32, nodes: usize) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = u32::MAX);
        self.heap.clear();
        self.distances[source as usize] = 0;
        self.touched.push(source);
        self.heap.push(heap_key(0, source));
        for _ in 0..nodes {
            let Some((distance, node)) = self.heap.pop().map(split_heap_key) else { break };
            if distance > self.distances[node as usize] {
                continue;
            }
            for link in &self.links[node as usize] {
                let further = distance.saturating_add(link.cost);
                let known = &mut self.distances[link.to as usize];
                if further < *known && further <= max && link.to != avoided {
                    self.touched.extend((*known == u32::MAX).then_some(link.to));
                    *known = further;
                    self.heap.push(heap_key(further, link.to));
                }
            }
        }
    }

    /// Lists the shortcuts that contracting a node would need.
    fn list_shortcuts(&mut self, node: u32, witness_nodes: usize) {
        let links = std::mem::take(&mut self.links[node as usize]);
        self.shortcuts.clear();
        for (index, from) in links.iter().enumerate() {
            let others = &links[index + 1..];
            let Some(farthest) = others.iter().map(|link| link.cost).max() else { break };
            self.witness_search(from.to, node, from.cost.saturating_add(farthest), witness_nodes);
            for other in others {
                let cost = from.cost.saturating_add(other.cost);
                if self.distances[other.to as usize] > cost || cost == u32::MAX {
                    self.shortcuts.push((from.to, Link { to: other.to, cost, via: node }));
                }
            }
        }
        self.links[node as usize] = links;
    }

    /// A node with a lower priority is contracted sooner.
    fn priority(&mut self, node: u32) -> u32 {
        self.list_shortcuts(node, ESTIMATING_NODES);
        // The first term keeps the graph sparse, and the other two spread the core evenly over the map.
        let growth = 64 * self.shortcuts.len() / self.links[node as usize].len().max(1);
        1 + growth as u32 + 16 * self.levels[node as usize] + 2 * self.contracted_neighbours[node as usize]
    }

    fn add(&mut self, from: u32, link: Link) {
        let links = &mut self.links[from as usize];
        match links.iter_mut().find(|known| known.to == link.to) {
            Some(known) if link.cost < known.cost => *known = link,
            Some(_) => {}
            None => links.push(link),
        }
    }

    /// Contracts a node, which must be the last one given to `list_shortcuts`.
    fn contract(&mut self, node: u32) {
        for index in 0..self.links[node as usize].len() {
            let neighbour = self.links[node as usize][index].to as usize;
            self.links[neighbour].retain(|link| link.to != node);
            self.contracted_neighbours[neighbour] += 1;
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node as usize] + 1);
        }
        while let Some((from, link)) = self.shortcuts.pop() {
            self.add(from, link);
            self.add(link.to, Link { to: from, ..link });
        }
        self.order.push(node);
    }
}
