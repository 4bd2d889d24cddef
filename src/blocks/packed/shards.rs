//! Parallel breadth-first search for layers of millions of positions. It keeps about a byte for each position of the
//! older layers.
//!
//! A code belongs to one shard, by its hash. A layer is made in passes of two steps:
//!
//! ```text
//!   scatter       each core expands some shards of the frontier, and puts the children in a bucket for each shard
//!   deduplicate   each shard drops from its buckets what it holds already, with a hash set that fits in the caches
//! ```
//!
//! Buckets are read in the order of the shards that they came from, so the layers do not depend on the number of
//! cores. Only the last two layers are needed to make the next. Each older one is kept as a [`BloomFilter`], which is
//! enough to reconstruct the path.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::bfs::BATCH;
use super::code::{Bits, UnionTable};
use super::flood_fill::{FloodFillSpace, Scratch};
use super::moves::{NO_MOVE, Node, StateSpace};
use super::sets::{BloomFilter, CodeSet};
use crate::base::bits::members;
use crate::base::cpu::{accelerated, prefetch};
use crate::blocks::rules::PlacementId;
use crate::search::{Limit, Meter, Progress, Reservation, Stats};

const SHARDS: usize = 512;
/// Unless memory is short, a layer takes at most this many passes. More passes need smaller buckets, but each refills
/// every hash set.
const MAX_PASSES: usize = 3;
/// A pass expands at least this many positions, if there are as many.
const MIN_PASS: usize = 1 << 22;
/// The buckets are planned to take at most the memory limit divided by this.
const BUCKETS_DIVISOR: usize = 4;
/// A step is divided into this many tasks for each extra core, so that no core waits long for a slower one. Beyond
/// `MAX_TASKS`, the buckets would be too short to be worth their overhead.
const TASKS_PER_CORE: usize = 7;
const MAX_TASKS: usize = 32;
/// Positions expanded between checks of the limits.
const POLL_EVERY: usize = 1 << 10;
/// How many entries ahead a bucket is prefetched.
const LOOKAHEAD: usize = 6;
/// About one position in this many has a neighbour that is a false positive, so a wrong branch of the trace soon
/// ends.
const FALSE_POSITIVE_ODDS: u64 = 4;

/// A canonical code, and the placement that the move into it took, or `NO_MOVE`.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Entry<const CODE: usize> {
    code: Bits<CODE>,
    taken: PlacementId,
}

struct Shard<const CODE: usize> {
    previous: Vec<Entry<CODE>>,
    frontier: Vec<Entry<CODE>>,
    next: Vec<Entry<CODE>>,
    /// One for each layer that has been made in shards.
    filters: Vec<BloomFilter>,
    goal: Option<Bits<CODE>>,
    memory: Reservation,
}

/// The children that one task generates, by shard.
struct Buckets<const CODE: usize> {
    by_shard: Vec<Vec<Entry<CODE>>>,
    /// The current batch, and its children before they go into the buckets.
    parents: Vec<Node<CODE>>,
    children: Vec<Node<CODE>>,
    memory: Reservation,
}

pub(super) struct Shards<'a, const BOARD: usize, const CODE: usize> {
    space: &'a FloodFillSpace<BOARD, CODE>,
    flag_images: UnionTable<1, CODE>,
    meter: &'a Meter,
    /// The first layers, whole.
    first_layers: &'a [Vec<Bits<CODE>>],
    shards: Vec<Shard<CODE>>,
    /// A hash set for each core, for removing duplicates.
    sets: Vec<CodeSet<CODE>>,
    /// How many layers have been made after `first_layers`.
    sharded_layers: usize,
    pub stats: Stats,
}

/// A code's shard. It takes the middle bits of the hash, since the shard's hash set uses the top ones.
#[inline(always)]
fn shard_of<const CODE: usize>(code: Bits<CODE>) -> usize {
    (code.hashed() >> 32) as usize % SHARDS
}

impl<'a, const BOARD: usize, const CODE: usize> Shards<'a, BOARD, CODE> {
    /// Continues from `first_layers`, which hold no goal. `stats` is the work that they took.
    pub fn new(
        space: &'a FloodFillSpace<BOARD, CODE>,
        first_layers: &'a [Vec<Bits<CODE>>],
        stats: Stats,
        meter: &'a Meter,
    ) -> Self {
        let shards = (0..SHARDS).map(|_| Shard::new(meter)).collect();
        let sets = (0..meter.limits.cores.total).map(|_| CodeSet::new(meter)).collect();
        Self {
            space,
            flag_images: space.flag_images(),
            meter,
            first_layers,
            shards,
            sets,
            sharded_layers: 0,
            stats,
        }
    }

    /// How many layers are complete.
    pub fn layers(&self) -> usize {
        self.first_layers.len() + self.sharded_layers
    }

    /// A shortest path from a code of the last of `first_layers` to the goal, with both ends, if there is one.
    pub fn find_goal(&mut self) -> Result<Option<Vec<Bits<CODE>>>, Limit> {
        self.take_first_layers()?;
        let new_buckets = |_| Buckets {
            by_shard: vec![Vec::new(); SHARDS],
            parents: Vec::new(),
            children: Vec::new(),
            memory: self.meter.reservation(),
        };
        let tasks = (1 + TASKS_PER_CORE * (self.meter.limits.cores.total - 1)).min(MAX_TASKS);
        let mut buckets: Vec<_> = (0..tasks).map(new_buckets).collect();
        loop {
            self.make_layer(&mut buckets)?;
            if self.width() == 0 {
                return Ok(None);
            }
            self.sharded_layers += 1;
            self.stats.peak_open = self.stats.peak_open.max(self.width() as u64);
            if let Some(goal) = self.shards.iter().find_map(|shard| shard.goal) {
                return Ok(Some(self.trace_back(goal)));
            } else if self.meter.limits.depth.is_some_and(|max| self.layers() > max as usize) {
                return Err(Limit::Depth);
            }
        }
    }

    fn width(&self) -> usize {
        self.shards.iter().map(|shard| shard.frontier.len()).sum()
    }

    /// How many passes the next layer takes.
    fn passes(&self) -> usize {
        let neighbours = self.stats.generated.div_ceil(self.stats.expanded.max(1)) as usize;
        let bytes = self.width() * neighbours * size_of::<Entry<CODE>>();
        let for_memory = bytes.div_ceil(self.meter.limits.memory.total / BUCKETS_DIVISOR);
        (self.width() / MIN_PASS).clamp(1, MAX_PASSES).max(for_memory)
    }

    fn take_first_layers(&mut self) -> Result<(), Limit> {
        for layer in &self.first_layers[self.first_layers.len().saturating_sub(2)..] {
            for &code in layer {
                let shard = &mut self.shards[shard_of(code)];
                shard.memory.make_room(&mut shard.next, 1, 0)?;
                shard.next.push(Entry { code, taken: NO_MOVE });
            }
            self.shards.iter_mut().for_each(Shard::advance);
        }
        Ok(())
    }

    fn make_layer(&mut self, buckets: &mut [Buckets<CODE>]) -> Result<(), Limit> {
        let Self { space, meter, .. } = *self;
        let width = self.width();
        // An incomplete layer would prove nothing, so a layer is not begun if the node limit would cut it short.
        meter.check_nodes(self.stats.expanded + width as u64 - 1)?;
        let generated_before = self.stats.generated;
        let shards_per_pass = SHARDS.div_ceil(self.passes());
        for first in (0..SHARDS).step_by(shards_per_pass) {
            self.scatter(first..(first + shards_per_pass).min(SHARDS), buckets)?;
            self.deduplicate(buckets)?;
        }
        let neighbours = 1 + (self.stats.generated - generated_before) / width as u64;
        meter.limits.cores.try_for_each(self.shards.iter_mut(), |shard| {
            shard.advance();
            let codes = shard.frontier.iter().map(|entry| entry.code);
            shard.goal = codes.clone().find(|&code| space.is_goal(code));
            shard.filters.push(BloomFilter::new(codes, FALSE_POSITIVE_ODDS * neighbours, &mut shard.memory)?);
            Ok(())
        })
    }

    /// Fills the buckets with the children of some shards' frontiers.
    fn scatter(
        &mut self,
        numbers: std::ops::Range<usize>,
        buckets: &mut [Buckets<CODE>],
    ) -> Result<(), Limit> {
        buckets.iter_mut().flat_map(|buckets| &mut buckets.by_shard).for_each(Vec::clear);
        let expanded = AtomicU64::new(self.stats.expanded);
        let tasks = self.shards[numbers.clone()].chunks(numbers.len().div_ceil(buckets.len()));
        let result = self.meter.limits.cores.try_for_each(tasks.zip(&mut *buckets), |(shards, buckets)| {
            let mut scratch = self.space.scratch();
            for slice in shards.iter().flat_map(|shard| shard.frontier.chunks(POLL_EVERY)) {
                let before = expanded.fetch_add(slice.len() as u64, Relaxed);
                self.meter.poll(Progress::searching(before, self.layers() as f64))?;
                accelerated(
                    #[inline(always)]
                    || {
                        for batch in slice.chunks(BATCH) {
                            buckets.add_children(batch, self.space, &self.flag_images, &mut scratch)?;
                        }
                        Ok(())
                    },
                )?;
            }
            Ok(())
        });
        self.stats.expanded = expanded.into_inner();
        self.stats.generated +=
            buckets.iter().flat_map(|buckets| &buckets.by_shard).map(Vec::len).sum::<usize>() as u64;
        result
    }

    /// Adds what is new in the buckets to each shard's next layer.
    fn deduplicate(&mut self, buckets: &[Buckets<CODE>]) -> Result<(), Limit> {
        let meter = self.meter;
        let progress = Progress::searching(self.stats.expanded, self.layers() as f64);
        let shards = Mutex::new(self.shards.iter_mut().enumerate());
        let next_shard = || shards.lock().unwrap_or_else(PoisonError::into_inner).next();
        meter.limits.cores.try_for_each(self.sets.iter_mut(), |seen| {
            while let Some((number, shard)) = next_shard() {
                meter.poll(progress)?;
                let own: Vec<&[Entry<CODE>]> =
                    buckets.iter().map(|buckets| &buckets.by_shard[number][..]).collect();
                accelerated(
                    #[inline(always)]
                    || shard.add_new(&own, seen),
                )?;
            }
            Ok(())
        })
    }

    /// Reconstructs the path by depth-first search from the goal, through the codes that each layer's filter may
    /// contain. A false positive only causes backtracking: any path that reaches `first_layers` in this many moves is
    /// a shortest one.
    fn trace_back(&self, goal: Bits<CODE>) -> Vec<Bits<CODE>> {
        let mut scratch = self.space.scratch();
        let last_whole_layer = &self.first_layers[self.first_layers.len() - 1];
        let mut path = Vec::new();
        let mut untried = vec![(goal, 0)];
        while path.len() <= self.sharded_layers {
            let (code, moves_back) = untried.pop().expect("a Bloom filter has no false negatives");
            path.truncate(moves_back);
            path.push(code);
            let Some(depth) = self.sharded_layers.checked_sub(path.len()) else { break };
            let is_nearer = |code: &Bits<CODE>| match depth {
                0 => last_whole_layer.contains(code),
                _ => self.shards[shard_of(*code)].filters[depth - 1].may_contain(*code),
            };
            let nearer = self.space.neighbours(code, &mut scratch).into_iter().filter(is_nearer);
            untried.extend(nearer.map(|code| (code, path.len())));
        }
        path.reverse();
        path
    }
}

impl<const CODE: usize> Buckets<CODE> {
    #[inline(always)]
    fn add_children<const BOARD: usize>(
        &mut self,
        batch: &[Entry<CODE>],
        space: &FloodFillSpace<BOARD, CODE>,
        flag_images: &UnionTable<1, CODE>,
        scratch: &mut Scratch,
    ) -> Result<(), Limit> {
        // Each step has its own loop, so that the processor can overlap the iterations.
        self.parents.clear();
        for &Entry { code, taken } in batch {
            self.parents.push(Node { position: space.with_mirror_image(code, flag_images), last: taken });
        }
        self.children.clear();
        self.memory.make_room(&mut self.children, batch.len() * space.max_children(), 0)?;
        space.push_children(&self.parents, scratch, &mut self.children);
        for &child in &self.children {
            let (code, taken) = space.canonical_node(child);
            let bucket = &mut self.by_shard[shard_of(code)];
            // There are too many buckets for the hardware prefetcher to follow.
            prefetch(bucket, bucket.len() + LOOKAHEAD);
            self.memory.make_room(bucket, 1, 0)?;
            bucket.push(Entry { code, taken });
        }
        Ok(())
    }
}

impl<const CODE: usize> Shard<CODE> {
    fn new(meter: &Meter) -> Self {
        let [previous, frontier, next] = Default::default();
        Self { previous, frontier, next, filters: Vec::new(), goal: None, memory: meter.reservation() }
    }

    /// The next layer becomes the frontier, and the oldest layer's memory is reused for the new next one.
    fn advance(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.frontier);
        std::mem::swap(&mut self.frontier, &mut self.next);
        self.next.clear();
    }

    /// Adds to the next layer the children that are not in it, the frontier or the previous layer.
    #[inline(always)]
    fn add_new(&mut self, buckets: &[&[Entry<CODE>]], seen: &mut CodeSet<CODE>) -> Result<(), Limit> {
        let known = [&self.previous[..], &self.frontier, &self.next];
        // Twice the room that it could need keeps probes short.
        seen.reset(2 * known.iter().chain(buckets).map(|entries| entries.len()).sum::<usize>() + 1)?;
        for entries in known {
            insert_each(seen, entries, |_, _| Ok(()))?;
        }
        for bucket in buckets {
            insert_each(seen, bucket, |children, new| {
                self.memory.make_room(&mut self.next, children.len(), 0)?;
                self.next.extend(members(new).map(|index| children[index as usize]));
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Inserts the entries into `seen` in chunks, and calls `visit` with each chunk and a mask of its new entries.
#[inline(always)]
fn insert_each<const CODE: usize>(
    seen: &mut CodeSet<CODE>,
    entries: &[Entry<CODE>],
    mut visit: impl FnMut(&[Entry<CODE>], u64) -> Result<(), Limit>,
) -> Result<(), Limit> {
    for chunk in entries.chunks(64) {
        chunk.iter().for_each(|entry| seen.prefetch(entry.code));
        visit(chunk, seen.mark_new(chunk, |entry| entry.code))?;
    }
    Ok(())
}
