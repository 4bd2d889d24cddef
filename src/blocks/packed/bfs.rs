//! Breadth-first search, a layer at a time.
//!
//! Moves are reversible, so a position's neighbours lie in its own layer, the previous one or the next. Duplicate
//! detection needs only those three, which keeps the hash set in the processor's cache. Older layers are plain lists,
//! kept to reconstruct the path.

use super::code::Bits;
use super::moves::{MirrorPair, Node, StateSpace};
use super::sets::CodeSet;
use crate::base::bits::members;
use crate::base::cpu::accelerated;
use crate::search::{Limit, Meter, Progress, Reservation, Stats};

/// Positions expanded before their children are looked up together.
pub(super) const BATCH: usize = 64;
/// Where positions have many children, a batch is shortened so that it yields at most about this many.
const CHILDREN_PER_BATCH: usize = 1 << 13;
/// Positions expanded or generated between checks of the limits: about a millisecond.
const WORK_PER_POLL: u64 = 1 << 14;
/// What a layer takes besides its codes. It matters where a long search has few codes in each.
const LAYER_OVERHEAD_BYTES: usize = 64;
/// The set of codes seen has room for at least this many, so that a small search seldom refills it.
const MIN_SEEN: usize = 4096;
/// A set with room for more codes than this is too large for the nearest caches, and worth prefetching.
const PREFETCH_ABOVE: usize = 1 << 14;

pub(super) struct LayeredBfs<'a, M, const CODE: usize> {
    pub space: &'a M,
    pub meter: &'a Meter,
    /// The canonical codes at each depth.
    pub layers: Vec<Vec<Bits<CODE>>>,
    pub stats: Stats,
    pub memory: Reservation,
}

impl<'a, M: StateSpace<CODE>, const CODE: usize> LayeredBfs<'a, M, CODE> {
    pub fn new(space: &'a M, meter: &'a Meter) -> Self {
        Self { space, meter, layers: Vec::new(), stats: Stats::default(), memory: meter.reservation() }
    }

    /// Adds layers, starting from `sources`. Returns true if `stop` held for a layer, and false if the positions ran
    /// out.
    pub fn run(
        &mut self,
        sources: Vec<MirrorPair<CODE>>,
        stop: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Limit> {
        accelerated(
            #[inline(always)]
            || self.add_layers(sources, stop),
        )
    }

    #[inline(always)]
    fn add_layers(
        &mut self,
        sources: Vec<MirrorPair<CODE>>,
        mut stop: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Limit> {
        let mut frontier: Vec<Node<CODE>> = sources.into_iter().map(Node::from).collect();
        let mut next = Vec::new();
        let mut children = Vec::new();
        let mut seen = CodeSet::new(self.meter);
        let mut scratch = self.space.scratch();
        let max_children = self.space.max_children().max(1);
        let max_batch = (CHILDREN_PER_BATCH / max_children).clamp(1, BATCH);
        let mut batch_memory = self.meter.reservation();
        let mut next_poll = 0;
        while !frontier.is_empty() {
            self.record_layer(&frontier)?;
            if stop(self) {
                return Ok(true);
            }
            let mut rest = &frontier[..];
            while !rest.is_empty() {
                let allowed = self.batch_size(max_batch, &mut next_poll)?;
                let (batch, later) = rest.split_at(allowed.min(rest.len()));
                rest = later;
                children.clear();
                batch_memory.make_room(&mut children, batch.len() * max_children, 0)?;
                self.space.push_children(batch, &mut scratch, &mut children);
                self.stats.expanded += batch.len() as u64;
                self.stats.generated += children.len() as u64;
                if seen.room <= children.len() {
                    self.keep_recent(&mut seen, &next, children.len())?;
                }
                self.memory.make_room(&mut next, children.len(), 0)?;
                keep_new(&mut seen, &children, &mut next);
            }
            std::mem::swap(&mut frontier, &mut next);
            next.clear();
        }
        Ok(false)
    }

    #[inline(always)]
    fn record_layer(&mut self, frontier: &[Node<CODE>]) -> Result<(), Limit> {
        self.memory.grow(frontier.len() * size_of::<Bits<CODE>>() + LAYER_OVERHEAD_BYTES)?;
        let mut layer = Vec::new();
        layer.try_reserve_exact(frontier.len()).map_err(|_| Limit::Memory)?;
        layer.extend(frontier.iter().map(|node| node.position.canonical()));
        self.layers.push(layer);
        self.stats.peak_open = self.stats.peak_open.max(frontier.len() as u64);
        Ok(())
    }

    /// How many positions the limits allow in the next batch. The limits are polled once the work done reaches
    /// `next_poll`.
    #[inline(always)]
    fn batch_size(&self, max_batch: usize, next_poll: &mut u64) -> Result<usize, Limit> {
        let expanded = self.stats.expanded;
        self.meter.check_nodes(expanded)?;
        let work = expanded + self.stats.generated;
        if work >= *next_poll {
            *next_poll = work + WORK_PER_POLL;
            self.meter.poll(Progress::searching(expanded, self.layers.len() as f64))?;
        }
        Ok(self.meter.limits.nodes.map_or(max_batch, |max| (max - expanded).min(max_batch as u64) as usize))
    }

    /// Refills `seen` with just the last two layers and the one being made.
    fn keep_recent(&self, seen: &mut CodeSet<CODE>, next: &[Node<CODE>], more: usize) -> Result<(), Limit> {
        let layers = &self.layers[self.layers.len().saturating_sub(2)..];
        let count = layers.iter().map(Vec::len).sum::<usize>() + next.len();
        // A quarter more room postpones the next refill.
        seen.reset((count + count / 4 + more + 1).max(MIN_SEEN))?;
        let newest = next.iter().map(|node| node.position.canonical());
        layers.iter().flatten().copied().chain(newest).for_each(|code| _ = seen.insert(code));
        Ok(())
    }

    /// The path to `end`, which is in the last layer. The start is left out.
    pub fn path_to(&self, end: Bits<CODE>) -> Vec<Bits<CODE>> {
        let mut path = vec![end];
        let mut scratch = self.space.scratch();
        for layer in self.layers.iter().rev().skip(1) {
            let neighbours = self.space.neighbours(path[path.len() - 1], &mut scratch);
            // A one-word Bloom filter rejects nearly every code without a scan of the list.
            let bit_of = |code: &Bits<CODE>| code.hashed() >> 58;
            let filter = neighbours.iter().fold(0u64, |filter, code| filter | 1 << bit_of(code));
            let is_neighbour =
                |code: &&Bits<CODE>| filter >> bit_of(code) & 1 == 1 && neighbours.contains(code);
            path.extend(layer.iter().find(is_neighbour));
        }
        path.pop();
        path.reverse();
        path
    }
}

/// Adds the children that have not been seen to `seen` and to `next`.
#[inline(always)]
fn keep_new<const CODE: usize>(
    seen: &mut CodeSet<CODE>,
    children: &[Node<CODE>],
    next: &mut Vec<Node<CODE>>,
) {
    if seen.room > PREFETCH_ABOVE {
        for child in children {
            seen.prefetch(child.position.canonical());
        }
    }
    for chunk in children.chunks(64) {
        for index in members(seen.mark_new(chunk, |child| child.position.canonical())) {
            next.push(chunk[index as usize]);
        }
    }
}
