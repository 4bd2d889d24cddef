//! OPEN and CLOSED: every state met so far, with the best known path to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::driver::Context;
use super::problem::Edge;
use super::{Algorithm, Child, Cost, Fate, Limit, Node, Problem, Reservation, Strategy};

pub(super) type NodeId = u32;

/// The `entry` of a node that is in CLOSED.
const CLOSED: u32 = u32::MAX;
/// The most that the index takes for a node: half-empty buckets, and the old ones while it grows.
const INDEX_BYTES: usize = 32;

pub(super) struct Record<P: Problem> {
    pub state: P::State,
    pub g: P::Cost,
    pub h: P::Cost,
    pub depth: u32,
    parent: Option<(NodeId, P::Action, P::Cost)>,
    /// The age of its current entry in OPEN. Entries of any other age are stale.
    entry: u32,
}

/// A place in the queue: by priority, then tie-break, then age.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64, u64, u32, NodeId);

pub(super) struct Graph<P: Problem> {
    records: Vec<Record<P>>,
    /// Each node with its hash, so that growing the table need not touch the states.
    index: HashTable<(NodeId, u32)>,
    queue: BinaryHeap<Reverse<Entry>>,
    entries_made: u32,
    pub open: usize,
    strategy: Strategy,
    memory: Reservation,
}

fn hash(state: &impl std::hash::Hash) -> u32 {
    FxBuildHasher.hash_one(state) as u32
}

/// hashbrown reads both ends of a hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<P: Problem> Graph<P> {
    pub fn new(context: &Context<P>, root: P::State) -> Self {
        let mut graph = Self {
            records: Vec::new(),
            index: HashTable::new(),
            queue: BinaryHeap::new(),
            entries_made: 0,
            open: 1,
            strategy: context.strategy,
            memory: context.meter.reservation(),
        };
        let h = context.strategy.estimate(context.problem, &root);
        graph.insert(Record { state: root, g: P::Cost::ZERO, h, depth: 0, parent: None, entry: 0 });
        graph
    }

    pub fn record(&self, id: NodeId) -> &Record<P> {
        &self.records[id as usize]
    }

    pub fn closed(&self) -> usize {
        self.records.len() - self.open
    }

    pub fn find(&self, state: &P::State) -> Option<NodeId> {
        let hash = hash(state);
        let matches = |&(id, known): &(NodeId, u32)| known == hash && self.record(id).state == *state;
        self.index.find(widen(hash), matches).map(|&(id, _)| id)
    }

    /// The best node in OPEN.
    pub fn peek(&mut self) -> Option<NodeId> {
        loop {
            let &Reverse(Entry(_, _, age, id)) = self.queue.peek()?;
            if self.record(id).entry == age {
                return Some(id);
            }
            self.queue.pop();
        }
    }

    /// Moves the best node from OPEN to CLOSED.
    pub fn take(&mut self) -> Option<NodeId> {
        let id = self.peek()?;
        self.queue.pop();
        self.records[id as usize].entry = CLOSED;
        self.open -= 1;
        Some(id)
    }

    /// Lists the children of a node, and makes room for them.
    pub fn generate(
        &mut self,
        context: &Context<P>,
        id: NodeId,
        backward: bool,
        edges: &mut Vec<Edge<P>>,
    ) -> Result<(), Limit> {
        let record = self.record(id);
        let parent = record.parent.as_ref().map(|(parent, ..)| &self.record(*parent).state);
        context.generate(&record.state, parent, backward, edges);

        let more = edges.len();
        if more >= (CLOSED - self.entries_made) as usize {
            return Err(Limit::Memory);
        }
        self.memory.make_room(&mut self.records, more, INDEX_BYTES + context.problem.heap_bytes())?;
        self.index.try_reserve(more, |&(_, hash)| widen(hash)).map_err(|_| Limit::Memory)?;
        let (capacity, length) = (self.queue.capacity(), self.queue.len());
        if length + more > capacity {
            let growth = self.memory.grow_capacity(capacity, length + more, size_of::<Entry>())?;
            self.queue.try_reserve_exact(capacity + growth - length).map_err(|_| Limit::Memory)?;
        }
        Ok(())
    }

    /// Offers a child to OPEN, and gives the node that holds its state. It is described in `watched`.
    pub fn offer(
        &mut self,
        context: &Context<P>,
        parent: NodeId,
        (action, state, cost): Edge<P>,
        watched: Option<&mut Vec<Child<P::State, P::Action>>>,
    ) -> NodeId {
        let (g, depth) = (self.record(parent).g + cost, self.record(parent).depth + 1);
        let found = self.find(&state);
        let known = found.map(|id| self.record(id));
        let h = known.map_or_else(|| self.strategy.estimate(context.problem, &state), |known| known.h);
        let fate = known.map_or(Fate::Added, |known| self.fate_of_duplicate(context, known, g));
        let known_g = known.map(|known| known.g.to_f64());
        let record = Record { state, g, h, depth, parent: Some((parent, action.clone(), cost)), entry: 0 };
        if let Some(children) = watched {
            children.push(Child { action, node: self.describe(&record), fate, known_g });
        }
        self.open += usize::from(matches!(fate, Fate::Added | Fate::Reopened));
        let Some(id) = found else { return self.insert(record) };
        if fate != Fate::Discarded {
            self.records[id as usize] = record;
            self.enqueue(id);
        }
        id
    }

    fn fate_of_duplicate(&self, context: &Context<P>, known: &Record<P>, g: P::Cost) -> Fate {
        // Under a depth limit a shorter path may be the only one that fits, so every algorithm takes it.
        let must_revisit = context.meter.limits.depth.is_some();
        let minds_cost = must_revisit || !matches!(self.strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs);
        match (minds_cost && g < known.g, known.entry == CLOSED) {
            (true, false) => Fate::Updated,
            (true, true) if must_revisit || self.strategy.reopen => Fate::Reopened,
            _ => Fate::Discarded,
        }
    }

    fn insert(&mut self, record: Record<P>) -> NodeId {
        let (id, hash) = (self.records.len() as NodeId, hash(&record.state));
        self.records.push(record);
        self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        self.enqueue(id);
        id
    }

    fn enqueue(&mut self, id: NodeId) {
        let record = &mut self.records[id as usize];
        let f = self.strategy.evaluate(record.g, record.h, record.depth);
        let [priority, tie_break] = self.strategy.priority(f, record.g.to_f64(), record.depth);
        record.entry = self.entries_made;
        self.queue.push(Reverse(Entry(priority, tie_break, record.entry, id)));
        self.entries_made += 1;
    }

    pub fn describe(&self, record: &Record<P>) -> Node<P::State> {
        let &Record { g, h, depth, .. } = record;
        let f = self.strategy.evaluate(g, h, depth);
        Node { state: record.state.clone(), g: g.to_f64(), h: h.to_f64(), f, depth }
    }

    /// The moves between the root and a node, with their costs, starting at the root.
    pub fn path(&self, mut id: NodeId) -> Vec<(P::Action, P::Cost)> {
        let mut path = Vec::new();
        while let Some((parent, action, cost)) = &self.record(id).parent {
            path.push((action.clone(), *cost));
            id = *parent;
        }
        path.reverse();
        path
    }
}
