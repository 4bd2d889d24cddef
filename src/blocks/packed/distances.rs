//! The exact distance of every position that is connected to a start: as a table, which answers hints and reviews
//! without a search, and as counts for a census.

use rustc_hash::FxHashMap;

use super::bfs::LayeredBfs;
use super::code::{Bits, Fields};
use super::flood_fill::FloodFillSpace;
use super::moves::StateSpace;
use crate::blocks::Puzzle;
use crate::blocks::rules::{Arrangement, PlacementId};
use crate::cache::Cache;
use crate::search::{Limit, Meter, Outcome, Reservation, Solution, Stats, Verdict};

/// With more positions than this, a table takes too long to build for a hint, and a search is run instead.
const MAX_POSITIONS: u64 = 1 << 20;

pub(super) struct DistanceTable<const CODE: usize> {
    /// Empty if the goal cannot be reached.
    distances: FxHashMap<Bits<CODE>, u32>,
    positions: u64,
    _memory: Reservation,
}

impl<const CODE: usize> DistanceTable<CODE> {
    /// Enumerates the positions, then runs breadth-first search backward from the goals among them. `None` if there
    /// are too many.
    pub fn new<const BOARD: usize>(
        space: &FloodFillSpace<BOARD, CODE>,
        start: &[PlacementId],
        meter: &Meter,
    ) -> Result<Option<Self>, Limit> {
        let mut forward = LayeredBfs::new(space, meter);
        let is_too_large =
            forward.run(vec![space.encode(start)], |search| search.stats.expanded > MAX_POSITIONS)?;
        if is_too_large {
            return Ok(None);
        }
        let goals = forward.layers.iter().flatten().filter(|&&code| space.is_goal(code));
        let mut back = LayeredBfs::new(space, meter);
        back.run(goals.map(|&code| space.encode(&space.decode(code))).collect(), |_| false)?;

        let count = back.stats.expanded as usize;
        let mut memory = meter.reservation();
        // A hash table may have up to two and a half slots for each entry.
        memory.grow(count * size_of::<(Bits<CODE>, u32)>() * 5 / 2)?;
        let mut distances = FxHashMap::default();
        distances.try_reserve(count).map_err(|_| Limit::Memory)?;
        for (layer, distance) in back.layers.iter().zip(0..) {
            distances.extend(layer.iter().map(|&code| (code, distance)));
        }
        Ok(Some(Self { distances, positions: forward.stats.expanded, _memory: memory }))
    }

    pub fn at(&self, distance: usize) -> impl Iterator<Item = Bits<CODE>> {
        self.distances.iter().filter(move |&(_, &known)| known as usize == distance).map(|(&code, _)| code)
    }
}

/// A shortest path of codes, read from the puzzle's distance table. `None` if there is no table, so that a search is
/// needed.
pub(super) fn look_up_path<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    space: &FloodFillSpace<BOARD, CODE>,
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
    let table = cache.share(&name, meter, || DistanceTable::new(space, &rules.origin, meter)).ok()?;
    let DistanceTable { distances, positions, .. } = Option::as_ref(&table)?;

    let mut position = space.encode(&puzzle.start);
    let Some(&distance) = distances.get(&position.canonical()) else {
        let stats = Stats { expanded: *positions, ..Stats::default() };
        return Some(Outcome::new(Verdict::Unsolvable, 0.0, "table", stats));
    };
    let mut scratch = space.scratch();
    let mut path = Vec::new();
    for nearer in (0..distance).rev() {
        space.expand(position, &mut scratch, |next, _, _| {
            if distances.get(&next.canonical()) == Some(&nearer) {
                position = next;
            }
        });
        path.push(position.canonical());
    }
    let fits = meter.limits.depth.is_none_or(|max| distance <= max);
    let verdict = if fits { Verdict::Solved(Solution::counted(path, true)) } else { Limit::Depth.into() };
    Some(Outcome::new(verdict, f64::from(distance), "table", Stats::default()))
}

#[derive(Default)]
pub(in crate::blocks) struct PositionCounts {
    pub positions: u64,
    pub at_distance: Vec<u64>,
    /// The placements of a position at the last of those distances, in any order.
    pub farthest: Option<Arrangement>,
}

/// Counts the positions that are connected to the start, by their distance from the goal.
pub(super) fn count<const BOARD: usize, const CODE: usize>(
    puzzle: &Puzzle,
    fields: &Fields,
    meter: &Meter,
) -> Result<PositionCounts, Limit> {
    let mut memory = meter.reservation();
    memory.grow(FloodFillSpace::<BOARD, CODE>::bytes(&puzzle.rules, fields))?;
    let space = FloodFillSpace::<BOARD, CODE>::unmirrored(puzzle, fields);
    let mut forward = LayeredBfs::new(&space, meter);
    forward.run(vec![space.encode(&puzzle.start)], |_| false)?;
    let positions = forward.stats.expanded;
    let mut goals = Vec::new();
    let has_goal = puzzle.rules.goal_placements.is_some();
    for &code in forward.layers.iter().flatten().filter(|&&code| has_goal && space.is_goal(code)) {
        memory.make_room(&mut goals, 1, 0)?;
        goals.push(space.encode(&space.decode(code)));
    }
    drop(forward);

    let mut back = LayeredBfs::new(&space, meter);
    back.run(goals, |_| false)?;
    Ok(PositionCounts {
        positions,
        at_distance: back.layers.iter().map(|layer| layer.len() as u64).collect(),
        farthest: back.layers.last().map(|layer| space.decode(layer[0])),
    })
}
