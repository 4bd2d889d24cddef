//! Breadth-first search through layers of millions, on every core, in a byte for each position left behind.
//!
//! A code belongs to one shard, by its hash. A layer is made in passes of two steps:
//!
//! ```text
//!   deal   each core expands some shards of the frontier, and deals the children into a pile for each shard
//!   sift   each shard in turn drops from its piles what it holds already, with a set that fits in the caches
//! ```
//!
//! Piles are read in the order of the shards that they came from, so any number of cores gives the same layers.
//! Only the last two are needed to make the next. An older one is kept as a [`Sieve`], which is enough to trace
//! the way back.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::breadth::BATCH;
use super::code::Bits;
use super::moves::{Arrival, Moves, NO_MOVE};
use super::seen::Seen;
use super::sieve::Sieve;
use super::space::{Scratch, Space};
use super::unions::Unions;
use crate::base::bits::members;
use crate::base::cpu::{accelerated, prefetch};
use crate::blocks::rules::SpotId;
use crate::search::{Limit, Meter, Progress, Reservation, Stats};

const SHARDS: usize = 512;
/// Unless memory is short, a layer takes at most this many passes. Each more makes the piles smaller, and fills every set once more.
const MAX_PASSES: usize = 3;
/// A pass expands at least this many positions, if there are as many.
const MIN_PASS: usize = 1 << 22;
/// The piles are planned to take at most the allowance divided by this.
const PILES_DIVISOR: usize = 4;
/// A step is cut into this many shares for each further core, so that none waits long for a slower one. With more
/// than the most, the piles would each be too short to pay for itself.
const SHARES_PER_CORE: usize = 7;
const MAX_SHARES: usize = 32;
/// Positions expanded between looks at the clock.
const POLL_EVERY: usize = 1 << 10;
/// How many entries ahead a pile is prefetched.
const LOOKAHEAD: usize = 6;
/// A sieve wrongly claims a neighbour of about one position in this many, so a false trail soon ends.
const FALSE_TRAIL_ODDS: u64 = 4;

/// A canonical code, and the spot that the move into it took, or `NO_MOVE`.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
struct Entry<const CODE: usize> {
    code: Bits<CODE>,
    taken: SpotId,
}

struct Shard<const CODE: usize> {
    previous: Vec<Entry<CODE>>,
    frontier: Vec<Entry<CODE>>,
    next: Vec<Entry<CODE>>,
    /// One for each layer that has been made in shards.
    sieves: Vec<Sieve>,
    goal: Option<Bits<CODE>>,
    memory: Reservation,
}

/// The children of one share of a pass, by shard.
struct Piles<const CODE: usize> {
    by_shard: Vec<Vec<Entry<CODE>>>,
    /// The batch in hand, and its children before they are dealt.
    parents: Vec<Arrival<CODE>>,
    children: Vec<Arrival<CODE>>,
    memory: Reservation,
}

pub(super) struct Shards<'a, const BOARD: usize, const CODE: usize> {
    space: &'a Space<BOARD, CODE>,
    flag_images: Unions<1, CODE>,
    meter: &'a Meter,
    /// The first layers, whole.
    listed: &'a [Vec<Bits<CODE>>],
    shards: Vec<Shard<CODE>>,
    /// One for each core to sift with.
    sets: Vec<Seen<CODE>>,
    /// How many layers have been made after the listed ones.
    made: usize,
    pub stats: Stats,
}

/// It uses the middle of the hash, and leaves the top to a shard's set.
#[inline(always)]
fn shard_of<const CODE: usize>(code: Bits<CODE>) -> usize {
    (code.scrambled() >> 32) as usize % SHARDS
}

impl<'a, const BOARD: usize, const CODE: usize> Shards<'a, BOARD, CODE> {
    /// Goes on from the `listed` layers, which hold no goal and took `stats` to make.
    pub fn new(
        space: &'a Space<BOARD, CODE>,
        listed: &'a [Vec<Bits<CODE>>],
        stats: Stats,
        meter: &'a Meter,
    ) -> Self {
        let shards = (0..SHARDS).map(|_| Shard::new(meter)).collect();
        let sets = (0..meter.limits.cores.total).map(|_| Seen::new(meter)).collect();
        Self { space, flag_images: space.flag_images(), meter, listed, shards, sets, made: 0, stats }
    }

    /// How many layers are complete.
    pub fn layers(&self) -> usize {
        self.listed.len() + self.made
    }

    /// A shortest chain from a code of the last listed layer to the goal, both included, if there is one.
    pub fn seek(&mut self) -> Result<Option<Vec<Bits<CODE>>>, Limit> {
        self.take_listed()?;
        let new_piles = |_| Piles {
            by_shard: vec![Vec::new(); SHARDS],
            parents: Vec::new(),
            children: Vec::new(),
            memory: self.meter.reservation(),
        };
        let shares = (1 + SHARES_PER_CORE * (self.meter.limits.cores.total - 1)).min(MAX_SHARES);
        let mut piles: Vec<_> = (0..shares).map(new_piles).collect();
        loop {
            self.make_layer(&mut piles)?;
            if self.width() == 0 {
                return Ok(None);
            }
            self.made += 1;
            self.stats.peak_open = self.stats.peak_open.max(self.width() as u64);
            if let Some(goal) = self.shards.iter().find_map(|shard| shard.goal) {
                return Ok(Some(self.trace_back(goal)));
            } else if self.meter.limits.depth.is_some_and(|most| self.layers() > most as usize) {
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
        let for_memory = bytes.div_ceil(self.meter.limits.memory.total / PILES_DIVISOR);
        (self.width() / MIN_PASS).clamp(1, MAX_PASSES).max(for_memory)
    }

    fn take_listed(&mut self) -> Result<(), Limit> {
        for layer in &self.listed[self.listed.len().saturating_sub(2)..] {
            for &code in layer {
                let shard = &mut self.shards[shard_of(code)];
                shard.memory.make_room(&mut shard.next, 1, 0)?;
                shard.next.push(Entry { code, taken: NO_MOVE });
            }
            self.shards.iter_mut().for_each(Shard::advance);
        }
        Ok(())
    }

    fn make_layer(&mut self, piles: &mut [Piles<CODE>]) -> Result<(), Limit> {
        let Self { space, meter, .. } = *self;
        let width = self.width();
        // Part of a layer would prove nothing, so none is begun that the limit would cut short.
        meter.check_nodes(self.stats.expanded + width as u64 - 1)?;
        let generated_before = self.stats.generated;
        let shards_a_pass = SHARDS.div_ceil(self.passes());
        for first in (0..SHARDS).step_by(shards_a_pass) {
            self.deal(first..(first + shards_a_pass).min(SHARDS), piles)?;
            self.sift(piles)?;
        }
        let neighbours = 1 + (self.stats.generated - generated_before) / width as u64;
        meter.limits.cores.try_for_each(self.shards.iter_mut(), |shard| {
            shard.advance();
            let codes = shard.frontier.iter().map(|entry| entry.code);
            shard.goal = codes.clone().find(|&code| space.is_goal(code));
            shard.sieves.push(Sieve::new(codes, FALSE_TRAIL_ODDS * neighbours, &mut shard.memory)?);
            Ok(())
        })
    }

    /// Fills the piles with the children of some shards' frontiers.
    fn deal(&mut self, numbers: std::ops::Range<usize>, piles: &mut [Piles<CODE>]) -> Result<(), Limit> {
        piles.iter_mut().flat_map(|piles| &mut piles.by_shard).for_each(Vec::clear);
        let expanded = AtomicU64::new(self.stats.expanded);
        let shares = self.shards[numbers.clone()].chunks(numbers.len().div_ceil(piles.len()));
        let result = self.meter.limits.cores.try_for_each(shares.zip(&mut *piles), |(shards, piles)| {
            let mut scratch = self.space.scratch();
            for slice in shards.iter().flat_map(|shard| shard.frontier.chunks(POLL_EVERY)) {
                let before = expanded.fetch_add(slice.len() as u64, Relaxed);
                self.meter.poll(Progress::searching(before, self.layers() as f64))?;
                accelerated(
                    #[inline(always)]
                    || {
                        for batch in slice.chunks(BATCH) {
                            piles.add_children(batch, self.space, &self.flag_images, &mut scratch)?;
                        }
                        Ok(())
                    },
                )?;
            }
            Ok(())
        });
        self.stats.expanded = expanded.into_inner();
        self.stats.generated +=
            piles.iter().flat_map(|piles| &piles.by_shard).map(Vec::len).sum::<usize>() as u64;
        result
    }

    /// Adds what is new in the piles to each shard's next layer.
    fn sift(&mut self, piles: &[Piles<CODE>]) -> Result<(), Limit> {
        let meter = self.meter;
        let progress = Progress::searching(self.stats.expanded, self.layers() as f64);
        let shards = Mutex::new(self.shards.iter_mut().enumerate());
        let next_shard = || shards.lock().unwrap_or_else(PoisonError::into_inner).next();
        meter.limits.cores.try_for_each(self.sets.iter_mut(), |seen| {
            while let Some((number, shard)) = next_shard() {
                meter.poll(progress)?;
                let own: Vec<&[Entry<CODE>]> =
                    piles.iter().map(|piles| &piles.by_shard[number][..]).collect();
                accelerated(
                    #[inline(always)]
                    || shard.add_new(&own, seen),
                )?;
            }
            Ok(())
        })
    }

    /// Searches depth first from the goal, through what the sieves claim. A false claim only costs a detour:
    /// a chain that reaches the listed layer in this many moves is a shortest one.
    fn trace_back(&self, goal: Bits<CODE>) -> Vec<Bits<CODE>> {
        let mut scratch = self.space.scratch();
        let last_listed = &self.listed[self.listed.len() - 1];
        let mut chain = Vec::new();
        let mut untried = vec![(goal, 0)];
        while chain.len() <= self.made {
            let (code, moves_back) = untried.pop().expect("a sieve claims all that it was given");
            chain.truncate(moves_back);
            chain.push(code);
            let Some(depth) = self.made.checked_sub(chain.len()) else { break };
            let is_nearer = |code: &Bits<CODE>| match depth {
                0 => last_listed.contains(code),
                _ => self.shards[shard_of(*code)].sieves[depth - 1].may_hold(*code),
            };
            let nearer = self.space.neighbours(code, &mut scratch).into_iter().filter(is_nearer);
            untried.extend(nearer.map(|code| (code, chain.len())));
        }
        chain.reverse();
        chain
    }
}

impl<const CODE: usize> Piles<CODE> {
    #[inline(always)]
    fn add_children<const BOARD: usize>(
        &mut self,
        batch: &[Entry<CODE>],
        space: &Space<BOARD, CODE>,
        flag_images: &Unions<1, CODE>,
        scratch: &mut Scratch,
    ) -> Result<(), Limit> {
        // Each step is a loop of its own, so that the processor can overlap its turns.
        self.parents.clear();
        for &Entry { code, taken } in batch {
            self.parents.push(Arrival { position: space.paired(code, flag_images), last: taken });
        }
        self.children.clear();
        self.memory.make_room(&mut self.children, batch.len() * space.most_children(), 0)?;
        space.push_onward(&self.parents, scratch, &mut self.children);
        for &child in &self.children {
            let (code, taken) = space.upright(child);
            let pile = &mut self.by_shard[shard_of(code)];
            // There are too many piles for the processor to foresee where each is written next.
            prefetch(pile, pile.len() + LOOKAHEAD);
            self.memory.make_room(pile, 1, 0)?;
            pile.push(Entry { code, taken });
        }
        Ok(())
    }
}

impl<const CODE: usize> Shard<CODE> {
    fn new(meter: &Meter) -> Self {
        let [previous, frontier, next] = Default::default();
        Self { previous, frontier, next, sieves: Vec::new(), goal: None, memory: meter.reservation() }
    }

    /// The next layer becomes the frontier, and the oldest gives its room to the one after.
    fn advance(&mut self) {
        std::mem::swap(&mut self.previous, &mut self.frontier);
        std::mem::swap(&mut self.frontier, &mut self.next);
        self.next.clear();
    }

    /// Adds to the next layer those children that are in none of the three.
    #[inline(always)]
    fn add_new(&mut self, piles: &[&[Entry<CODE>]], seen: &mut Seen<CODE>) -> Result<(), Limit> {
        let known = [&self.previous[..], &self.frontier, &self.next];
        // Twice the room that it could need keeps probes short.
        seen.reset(2 * known.iter().chain(piles).map(|entries| entries.len()).sum::<usize>() + 1)?;
        for entries in known {
            insert_each(seen, entries, |_, _| Ok(()))?;
        }
        for pile in piles {
            insert_each(seen, pile, |children, new| {
                self.memory.make_room(&mut self.next, children.len(), 0)?;
                self.next.extend(members(new).map(|place| children[place as usize]));
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// Hands `visit` the entries a few at a time, with a mark for each that was new to `seen`.
#[inline(always)]
fn insert_each<const CODE: usize>(
    seen: &mut Seen<CODE>,
    entries: &[Entry<CODE>],
    mut visit: impl FnMut(&[Entry<CODE>], u64) -> Result<(), Limit>,
) -> Result<(), Limit> {
    for chunk in entries.chunks(64) {
        chunk.iter().for_each(|entry| seen.prefetch(entry.code));
        visit(chunk, seen.mark_new(chunk, |entry| entry.code))?;
    }
    Ok(())
}
