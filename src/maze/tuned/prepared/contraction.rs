//! Takes the least useful nodes out of a graph, one at a time, and adds a shortcut wherever that breaks a shortest
//! path: Geisberger's contraction hierarchy, stopped while a core is left.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::{Limit, Meter, Progress, Reservation, Task};

/// The nodes that a search for another way round may settle. Fewer only add shortcuts that are not needed.
const WITNESS_NODES: usize = 60;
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
    /// For a node that was taken out, its links at that time, all to nodes that stayed longer.
    pub links: Vec<Vec<Link>>,
    /// The nodes that were taken out, in order.
    pub order: Vec<u32>,
    /// Each node's is above those of its neighbours that were taken out before it.
    pub levels: Vec<u32>,
    lost_neighbours: Vec<u32>,
    distances: Vec<u32>,
    touched: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
    /// What taking out the node last looked at would add: a link, and where it begins.
    shortcuts: Vec<(u32, Link)>,
}

/// A cost and a node, ordered by the cost.
pub(super) fn keyed(cost: u32, node: u32) -> Reverse<u64> {
    Reverse(u64::from(cost) << 32 | u64::from(node))
}

pub(super) fn unkeyed(Reverse(key): Reverse<u64>) -> (u32, u32) {
    ((key >> 32) as u32, key as u32)
}

impl Contraction {
    /// Takes out all but `core` nodes.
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
            lost_neighbours: memory.filled(nodes, 0)?,
            distances: memory.filled(nodes, u32::MAX)?,
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            shortcuts: Vec::new(),
        };
        let wanted = nodes.saturating_sub(core);
        // Each begins too low, and is put right when it first comes up.
        let mut queue: BinaryHeap<Reverse<u64>> = (0..nodes as u32).map(|node| keyed(0, node)).collect();
        while graph.order.len() < wanted
            && let Some((_, node)) = queue.pop().map(unkeyed)
        {
            meter.poll(Progress::counting(Task::Table, graph.order.len() as u64, wanted as u64))?;
            let key = keyed(graph.importance(node), node);
            if queue.peek().is_some_and(|&next| next > key) {
                queue.push(key);
            } else {
                graph.list_shortcuts(node, WITNESS_NODES);
                // Two links, in vectors that may be half empty.
                memory.grow(graph.shortcuts.len() * 4 * size_of::<Link>())?;
                graph.take_out(node);
            }
        }
        Ok(graph)
    }

    /// Finds the distances from `source` that avoid a node, up to `most` or until `nodes` are settled.
    fn look_around(&mut self, source: u32, avoided: u32, most: u32, nodes: usize) {
        self.touched.drain(..).for_each(|node| self.distances[node as usize] = u32::MAX);
        self.heap.clear();
        self.distances[source as usize] = 0;
        self.touched.push(source);
        self.heap.push(keyed(0, source));
        for _ in 0..nodes {
            let Some((distance, node)) = self.heap.pop().map(unkeyed) else { break };
            if distance > self.distances[node as usize] {
                continue;
            }
            for link in &self.links[node as usize] {
                let further = distance.saturating_add(link.cost);
                let known = &mut self.distances[link.to as usize];
                if further < *known && further <= most && link.to != avoided {
                    self.touched.extend((*known == u32::MAX).then_some(link.to));
                    *known = further;
                    self.heap.push(keyed(further, link.to));
                }
            }
        }
    }

    /// Lists the shortcuts that taking out a node would need.
    fn list_shortcuts(&mut self, node: u32, witness_nodes: usize) {
        let links = std::mem::take(&mut self.links[node as usize]);
        self.shortcuts.clear();
        for (index, from) in links.iter().enumerate() {
            let others = &links[index + 1..];
            let Some(farthest) = others.iter().map(|link| link.cost).max() else { break };
            self.look_around(from.to, node, from.cost.saturating_add(farthest), witness_nodes);
            for other in others {
                let cost = from.cost.saturating_add(other.cost);
                if self.distances[other.to as usize] > cost || cost == u32::MAX {
                    self.shortcuts.push((from.to, Link { to: other.to, cost, via: node }));
                }
            }
        }
        self.links[node as usize] = links;
    }

    /// How long a node should stay.
    fn importance(&mut self, node: u32) -> u32 {
        self.list_shortcuts(node, ESTIMATING_NODES);
        // Few shortcuts for each link keep the graph thin, and the other two terms spread the core evenly.
        let growth = 64 * self.shortcuts.len() / self.links[node as usize].len().max(1);
        1 + growth as u32 + 16 * self.levels[node as usize] + 2 * self.lost_neighbours[node as usize]
    }

    fn add(&mut self, from: u32, link: Link) {
        let links = &mut self.links[from as usize];
        match links.iter_mut().find(|known| known.to == link.to) {
            Some(known) if link.cost < known.cost => *known = link,
            Some(_) => {}
            None => links.push(link),
        }
    }

    /// Takes out the node whose shortcuts were last listed.
    fn take_out(&mut self, node: u32) {
        for index in 0..self.links[node as usize].len() {
            let neighbour = self.links[node as usize][index].to as usize;
            self.links[neighbour].retain(|link| link.to != node);
            self.lost_neighbours[neighbour] += 1;
            self.levels[neighbour] = self.levels[neighbour].max(self.levels[node as usize] + 1);
        }
        while let Some((from, link)) = self.shortcuts.pop() {
            self.add(from, link);
            self.add(link.to, Link { to: from, ..link });
        }
        self.order.push(node);
    }
}
