//! The exact distance of every position connected to a start, for hints and reviews without a search.

use rustc_hash::FxHashMap;

use super::breadth::Breadth;
use super::code::Bits;
use super::moves::Moves;
use super::space::Space;
use crate::blocks::Puzzle;
use crate::blocks::rules::SpotId;
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Reservation, Solution, Stats, Verdict};

/// Sets larger than this take too long to map for the sake of a hint, and are searched instead.
const MAX_POSITIONS: u64 = 1 << 20;

pub(super) struct Atlas<const CODE: usize> {
    /// Empty if the goal cannot be reached.
    distances: FxHashMap<Bits<CODE>, u32>,
    positions: u64,
    _memory: Reservation,
}

impl<const CODE: usize> Atlas<CODE> {
    /// Finds every position, then spreads back from the goals among them. `None` if there are too many.
    pub fn new<const BOARD: usize>(
        space: &Space<BOARD, CODE>,
        start: &[SpotId],
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut outward = Breadth::new(space, meter);
        let is_too_large =
            outward.spread(vec![space.encode(start)], |search| search.stats.expanded > MAX_POSITIONS)?;
        if is_too_large {
            return Ok(None);
        }
        let goals = outward.layers.iter().flatten().filter(|&&code| space.is_goal(code));
        let mut back = Breadth::new(space, meter);
        back.spread(goals.map(|&code| space.encode(&space.decode(code))).collect(), |_| false)?;

        let count = back.stats.expanded as usize;
        let mut memory = meter.reservation();
        // A hash table may have up to two and a half slots for each entry.
        memory.grow(count * size_of::<(Bits<CODE>, u32)>() * 5 / 2)?;
        let mut distances = FxHashMap::default();
        distances.try_reserve(count).map_err(|_| Limit::Memory)?;
        for (layer, distance) in back.layers.iter().zip(0..) {
            distances.extend(layer.iter().map(|&code| (code, distance)));
        }
        Ok(Some(Self { distances, positions: outward.stats.expanded, _memory: memory }))
    }

    pub fn at(&self, distance: usize) -> impl Iterator<Item = Bits<CODE>> {
        self.distances.iter().filter(move |&(_, &known)| known as usize == distance).map(|(&code, _)| code)
    }
}

/// A shortest chain of codes, read from the puzzle's atlas; `None` where a search must answer instead.
pub(super) fn advise<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    space: &Space<BOARD, CODE>,
    cache: &Cache,
    meter: &Meter,
) -> Option<Outcome<Bits<CODE>>> {
    // Every position of a game is connected to the one that its rules were made from.
    let rules = &puzzle.rules;
    let name = format!(
        "atlas {} {} {} {}",
        rules.write(&rules.start),
        rules.write(&rules.goal),
        puzzle.metric,
        rules.lanes
    );
    let atlas = cache.share(&name, meter, || Atlas::new(space, &rules.origin, meter)).ok()?;
    let Atlas { distances, positions, .. } = Option::as_ref(&atlas)?;

    let mut position = space.encode(&puzzle.start);
    let Some(&distance) = distances.get(&position.canonical()) else {
        let stats = Stats { expanded: *positions, ..Stats::default() };
        return Some(Outcome::new(Verdict::Unsolvable, 0.0, "table", stats));
    };
    let mut scratch = space.scratch();
    let mut chain = Vec::new();
    for nearer in (0..distance).rev() {
        space.expand(position, &mut scratch, |next, _, _| {
            if distances.get(&next.canonical()) == Some(&nearer) {
                position = next;
            }
        });
        chain.push(position.canonical());
    }
    let fits = meter.limits.depth.is_none_or(|most| distance <= most);
    let verdict = if fits { Verdict::Solved(Solution::counted(chain, true)) } else { Limit::Depth.into() };
    Some(Outcome::new(verdict, f64::from(distance), "table", Stats::default()))
}
