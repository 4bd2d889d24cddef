//! Breadth-first search, a layer at a time.
//!
//! Moves can be taken back, so a neighbour of one layer lies in it, the one before or the one after. Only
//! those need to be in the set of codes seen, which then stays in the processor's cache; older layers are
//! bare lists, kept to trace the way back.

use super::code::Bits;
use super::seen::Seen;
use super::space::{Arrival, Pair, Space};
use crate::base::cpu::accelerated;
use crate::blocks::rules::SpotId;
use crate::search::{Limit, Meter, Outcome, Progress, Solution, Stats, Verdict};

/// Positions expanded before their children are looked up together.
const BATCH: usize = 64;
const BATCHES_A_POLL: u64 = 64;

pub(super) struct Breadth<'a, const BOARD: usize, const CODE: usize> {
    space: &'a Space<BOARD, CODE>,
    meter: &'a Meter,
    /// The canonical codes at each depth.
    pub layers: Vec<Vec<Bits<CODE>>>,
    pub stats: Stats,
    pub memory: crate::search::Reservation,
}

impl<'a, const BOARD: usize, const CODE: usize> Breadth<'a, BOARD, CODE> {
    pub fn new(space: &'a Space<BOARD, CODE>, meter: &'a Meter) -> Self {
        Self { space, meter, layers: Vec::new(), stats: Stats::default(), memory: meter.reservation() }
    }

    /// Adds layers outward from `sources` until `stop` holds for one, giving true, or none is left.
    pub fn spread(
        &mut self,
        sources: Vec<Pair<CODE>>,
        mut stop: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Limit> {
        let mut frontier: Vec<Arrival<CODE>> = sources.into_iter().map(Arrival::from).collect();
        let (mut next, mut children) = (Vec::new(), Vec::new());
        let (mut seen, mut scratch, mut batches) = (Seen::new(self.meter), self.space.scratch(), 0u64);
        while !frontier.is_empty() {
            self.memory.grow(frontier.len() * size_of::<Bits<CODE>>() + 64)?;
            let mut layer = Vec::new();
            layer.try_reserve_exact(frontier.len()).map_err(|_| Limit::Memory)?;
            layer.extend(frontier.iter().map(|arrival| arrival.position.canonical()));
            self.layers.push(layer);
            self.stats.peak_open = self.stats.peak_open.max(frontier.len() as u64);
            if stop(self) {
                return Ok(true);
            }
            let mut rest = &frontier[..];
            while !rest.is_empty() {
                self.meter.check_nodes(self.stats.expanded)?;
                if batches.is_multiple_of(BATCHES_A_POLL) {
                    self.meter.poll(Progress::searching(self.stats.expanded, self.layers.len() as f64))?;
                }
                let allowed = self
                    .meter
                    .limits
                    .nodes
                    .map_or(BATCH, |most| (most - self.stats.expanded).min(BATCH as u64) as usize);
                let batch;
                (batch, rest) = rest.split_at(allowed.min(rest.len()));
                children.clear();
                accelerated(
                    #[inline(always)]
                    || {
                        for &arrival in batch {
                            self.space.push_onward(arrival, &mut scratch, &mut children);
                        }
                    },
                );
                (self.stats.expanded, batches) = (self.stats.expanded + batch.len() as u64, batches + 1);
                self.stats.generated += children.len() as u64;
                if seen.room <= children.len() {
                    self.keep_recent(&mut seen, &next, children.len())?;
                }
                self.memory.make_room(&mut next, children.len(), 0)?;
                keep_new(&mut seen, &mut children);
                next.extend_from_slice(&children);
            }
            std::mem::swap(&mut frontier, &mut next);
            next.clear();
        }
        Ok(false)
    }

    /// Refills `seen` with just the last two layers and the one being made.
    fn keep_recent(&self, seen: &mut Seen<CODE>, next: &[Arrival<CODE>], more: usize) -> Result<(), Limit> {
        let layers = &self.layers[self.layers.len().saturating_sub(2)..];
        let count = layers.iter().map(Vec::len).sum::<usize>() + next.len();
        seen.reset((count + count / 4 + more + 1).max(4096))?;
        for code in
            layers.iter().flatten().copied().chain(next.iter().map(|arrival| arrival.position.canonical()))
        {
            seen.insert(code);
        }
        Ok(())
    }

    /// The codes from the first layer, left out, to `end` in the last.
    fn chain_to(&self, end: Bits<CODE>) -> Vec<Bits<CODE>> {
        let (mut chain, mut scratch, mut neighbours) = (vec![end], self.space.scratch(), Vec::new());
        for layer in self.layers.iter().rev().skip(1) {
            neighbours.clear();
            let position = self.space.encode(&self.space.decode(chain[chain.len() - 1]));
            self.space.expand(position, &mut scratch, |next, _, _| neighbours.push(next.canonical()));
            // One word of hashes turns away nearly every code without a look at the list.
            let filter = neighbours.iter().fold(0u64, |filter, code| filter | 1 << (code.scrambled() >> 58));
            chain.extend(
                layer
                    .iter()
                    .find(|code| filter >> (code.scrambled() >> 58) & 1 == 1 && neighbours.contains(code)),
            );
        }
        chain.pop();
        chain.reverse();
        chain
    }
}

#[inline(always)]
fn keep_new<const CODE: usize>(seen: &mut Seen<CODE>, children: &mut Vec<Arrival<CODE>>) {
    if seen.room > 1 << 14 {
        children.iter().for_each(|child| seen.prefetch(child.position.canonical()));
    }
    let mut kept = 0;
    for index in 0..children.len() {
        let child = children[index];
        children[kept] = child;
        kept += usize::from(seen.insert(child.position.canonical()));
    }
    children.truncate(kept);
}

/// A shortest chain of codes to the goal.
pub(super) fn solve<const BOARD: usize, const CODE: usize>(
    space: &Space<BOARD, CODE>,
    start: &[SpotId],
    meter: &Meter,
) -> Outcome<Bits<CODE>> {
    let (mut search, mut goal) = (Breadth::new(space, meter), None);
    let stopped = search.spread(vec![space.encode(start)], |search| {
        goal = search.layers.last().into_iter().flatten().copied().find(|&code| space.is_goal(code));
        goal.is_some() || meter.limits.depth.is_some_and(|most| search.layers.len() > most as usize)
    });
    let verdict = match (stopped, goal) {
        (_, Some(goal)) => Verdict::Solved(Solution::counted(search.chain_to(goal), true)),
        (Ok(true), None) => Limit::Depth.into(),
        (Ok(false), None) => Verdict::Unsolvable,
        (Err(limit), None) => limit.into(),
    };
    Outcome::new(verdict, search.layers.len() as f64, "packed-bfs", search.stats)
}
