//! OPEN and CLOSED: every state met so far, with the best known path to it. Tree search looks no state up, so
//! it holds a node for each path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::context::{Context, Halt, Path};
use super::cost::{BadCost, add_checked_move, is_cheaper};
use super::problem::Edge;
use super::{Algorithm, Child, ChildStatus, Cost, Limit, Node, Problem, Reservation, Strategy};

pub(super) type NodeId = u32;
pub(super) const ROOT: NodeId = 0;

/// The `entry` of a node that is in CLOSED.
const CLOSED: u32 = u32::MAX;
/// The `entry` of a node that is in neither list, since it fell outside the beam.
const FORGOTTEN: u32 = CLOSED - 1;
/// The most that the index takes for a node: half-empty buckets, and the old ones while it grows.
const INDEX_BYTES: usize = 32;

pub(super) struct StoredNode<P: Problem> {
    pub state: P::State,
    pub g: P::Cost,
    pub h: P::Cost,
    pub depth: u32,
    /// The root is its own parent.
    parent: NodeId,
    reached_by: Option<(P::Action, P::Cost)>,
    /// The age of its current entry in OPEN. Entries of any other age are stale.
    entry: u32,
}

/// A place in OPEN. The least is taken first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    priority: u64,
    tie_break: u64,
    age: u32,
    node: NodeId,
}

pub(super) struct OpenClosed<P: Problem> {
    nodes: Vec<StoredNode<P>>,
    /// Each node with its hash, so that growing the table need not touch the states.
    index: HashTable<(NodeId, u32)>,
    queue: BinaryHeap<Reverse<Entry>>,
    entries_made: u32,
    open: usize,
    forgotten: usize,
    strategy: Strategy,
    memory: Reservation,
}

fn hash(state: &impl std::hash::Hash) -> u32 {
    FxBuildHasher.hash_one(state) as u32
}

/// hashbrown reads both ends of a hash.
pub(crate) fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<P: Problem> OpenClosed<P> {
    /// OPEN holds the root, and CLOSED is empty.
    pub fn new(context: &Context<P>, root: P::State) -> Result<Self, BadCost> {
        let mut lists = Self {
            nodes: Vec::new(),
            index: HashTable::new(),
            queue: BinaryHeap::new(),
            entries_made: 0,
            open: 1,
            forgotten: 0,
            strategy: context.strategy,
            memory: context.meter.reservation(),
        };
        let h = context.estimate(&root)?;
        let g = P::Cost::ZERO;
        let root = StoredNode { state: root, g, h, depth: 0, parent: ROOT, reached_by: None, entry: 0 };
        lists.insert(context.problem, root);
        Ok(lists)
    }

    pub fn node(&self, id: NodeId) -> &StoredNode<P> {
        &self.nodes[id as usize]
    }

    /// The size of OPEN.
    pub fn open(&self) -> usize {
        self.open
    }

    /// The size of CLOSED.
    pub fn closed(&self) -> usize {
        if self.strategy.tree_search { 0 } else { self.nodes.len() - self.open - self.forgotten }
    }

    pub fn find(&self, state: &P::State) -> Option<NodeId> {
        let hash = hash(state);
        let matches = |&(id, known): &(NodeId, u32)| known == hash && self.node(id).state == *state;
        self.index.find(widen(hash), matches).map(|&(id, _)| id)
    }

    /// The best node in OPEN, once the stale entries ahead of it are dropped.
    fn best(&mut self) -> Option<NodeId> {
        loop {
            let &Reverse(Entry { age, node, .. }) = self.queue.peek()?;
            if self.node(node).entry == age {
                return Some(node);
            }
            self.queue.pop();
        }
    }

    /// The g of the best node in OPEN, or infinity if there is none.
    pub fn best_g(&mut self) -> f64 {
        self.best().map_or(f64::INFINITY, |id| self.node(id).g.to_f64())
    }

    /// Moves the best node from OPEN to CLOSED.
    pub fn close_best(&mut self) -> Option<NodeId> {
        let id = self.best()?;
        self.queue.pop();
        self.nodes[id as usize].entry = CLOSED;
        self.open -= 1;
        Some(id)
    }

    /// Takes a node that has no children out of CLOSED, so that its state is new when it is met again.
    pub fn forget(&mut self, id: NodeId) {
        self.nodes[id as usize].entry = FORGOTTEN;
        self.forgotten += 1;
    }

    /// Lists the children of a node, and makes room for them.
    pub fn generate(
        &mut self,
        context: &Context<P>,
        id: NodeId,
        backward: bool,
        edges: &mut Vec<Edge<P>>,
    ) -> Result<(), Halt> {
        let node = self.node(id);
        let parent = node.reached_by.is_some().then(|| &self.node(node.parent).state);
        context.generate(&node.state, parent, backward, edges)?;
        Ok(self.make_room(edges.len(), context.problem.heap_bytes())?)
    }

    fn make_room(&mut self, more: usize, heap_bytes: usize) -> Result<(), Limit> {
        let ages_left = FORGOTTEN - self.entries_made;
        if more >= ages_left as usize {
            return Err(Limit::Memory);
        }
        self.memory.make_room(&mut self.nodes, more, INDEX_BYTES + heap_bytes)?;
        self.index.try_reserve(more, |&(_, hash)| widen(hash)).map_err(|_| Limit::Memory)?;
        let capacity = self.queue.capacity();
        let length = self.queue.len();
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
    ) -> Result<NodeId, BadCost> {
        let g = add_checked_move(self.node(parent).g, cost)?;
        let depth = self.node(parent).depth + 1;
        let found = self.find(&state);
        let known = found.map(|id| self.node(id)).filter(|known| known.entry != FORGOTTEN);
        let (h, fate) = match known {
            Some(known) => (known.h, self.fate_of_duplicate(context, known, g)),
            None => (context.estimate(&state)?, ChildStatus::Added),
        };
        let child =
            StoredNode { state, g, h, depth, parent, reached_by: Some((action.clone(), cost)), entry: 0 };
        if let Some(children) = watched {
            let known_g = known.map(|known| known.g.to_f64());
            children.push(Child::new(action, self.describe(&child), fate, known_g));
        }
        if matches!(fate, ChildStatus::Added | ChildStatus::Reopened) {
            self.open += 1;
        }
        let Some(id) = found else { return Ok(self.insert(context.problem, child)) };
        if fate != ChildStatus::Discarded {
            self.forgotten -= usize::from(fate == ChildStatus::Added);
            self.nodes[id as usize] = child;
            self.enqueue(context.problem, id);
        }
        Ok(id)
    }

    fn fate_of_duplicate(&self, context: &Context<P>, known: &StoredNode<P>, g: P::Cost) -> ChildStatus {
        // Under a depth limit a shorter path may be the only one that fits, so every algorithm takes it.
        let must_revisit = context.meter.limits.depth.is_some();
        let minds_cost = must_revisit || !matches!(self.strategy.algorithm, Algorithm::Bfs | Algorithm::Dfs);
        let is_better = minds_cost
            && g < known.g
            && (!known.g.may_be_rounded() || is_cheaper(g.to_f64(), known.g.to_f64()));
        let is_open = known.entry != CLOSED;
        if is_open && (is_better || self.strategy.pushes_again(context.meter.limits.depth)) {
            ChildStatus::Updated
        } else if is_better && (must_revisit || self.strategy.reopens()) {
            ChildStatus::Reopened
        } else {
            ChildStatus::Discarded
        }
    }

    fn insert(&mut self, problem: &P, node: StoredNode<P>) -> NodeId {
        let id = self.nodes.len() as NodeId;
        let hash = hash(&node.state);
        self.nodes.push(node);
        if !self.strategy.tree_search {
            self.index.insert_unique(widen(hash), (id, hash), |&(_, hash)| widen(hash));
        }
        self.enqueue(problem, id);
        id
    }

    fn enqueue(&mut self, problem: &P, id: NodeId) {
        let node = &mut self.nodes[id as usize];
        let f = self.strategy.evaluate(node.g, node.h, node.depth);
        node.entry = self.entries_made;
        let values = (f, node.g.to_f64(), node.depth);
        let [priority, tie_break] =
            self.strategy.priority(values, node.entry, || problem.name_rank(&node.state));
        self.queue.push(Reverse(Entry { priority, tie_break, age: node.entry, node: id }));
        self.entries_made += 1;
    }

    pub fn describe(&self, node: &StoredNode<P>) -> Node<P::State> {
        let &StoredNode { g, h, depth, .. } = node;
        let f = self.strategy.evaluate(g, h, depth);
        Node { state: node.state.clone(), g: g.to_f64(), h: h.to_f64(), f, depth }
    }

    /// The way from the root to a node.
    pub fn path_to(&self, id: NodeId) -> Path<'_, P> {
        let mut node = self.node(id);
        let mut path = Path::<P> { states: vec![&node.state], actions: Vec::new() };
        while let Some(action) = &node.reached_by {
            node = self.node(node.parent);
            path.actions.push(action);
            path.states.push(&node.state);
        }
        path.states.reverse();
        path.actions.reverse();
        path
    }
}
