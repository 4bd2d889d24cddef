//! The moves between codes.

use super::code::{Bits, Counter, Fields};
use crate::bits::members;
use crate::blocks::rules::{Arrangement, SpotId};
use crate::blocks::{Metric, Puzzle};

const NO_SPOT: SpotId = SpotId::MAX;

/// A position's code and its mirror image's. Where the goal has no symmetry they are the same.
#[derive(Clone, Copy)]
pub(super) struct Pair<const CODE: usize>(pub Bits<CODE>, pub Bits<CODE>);

impl<const CODE: usize> Pair<CODE> {
    /// The one code that stands for both.
    #[inline(always)]
    pub fn canonical(self) -> Bits<CODE> {
        // Word by word without a branch: which of the two is lower cannot be predicted.
        let mut is_lower = false;
        for word in 0..CODE {
            let (own, image) = (self.0.0[word], self.1.0[word]);
            is_lower = (own < image) | ((own == image) & is_lower);
        }
        std::hint::select_unpredictable(is_lower, self.0, self.1)
    }

    #[inline(always)]
    fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

/// A position, and the spot that the move into it took. Packed, because whole layers of these are kept.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Arrival<const CODE: usize> {
    pub position: Pair<CODE>,
    taken: SpotId,
}

impl<const CODE: usize> From<Pair<CODE>> for Arrival<CODE> {
    fn from(position: Pair<CODE>) -> Self {
        Self { position, taken: NO_SPOT }
    }
}

#[derive(Clone)]
struct Spot<const BOARD: usize, const CODE: usize> {
    /// The cells that a step in each direction newly covers. All of them, where there is no such step.
    ahead: [Bits<BOARD>; 4],
    cells: Bits<BOARD>,
    pattern: Pair<CODE>,
    next: [SpotId; 4],
    /// The directions that have a step, a bit each.
    ways: u32,
}

pub(super) struct Space<const BOARD: usize, const CODE: usize> {
    spots: Vec<Spot<BOARD, CODE>>,
    flags: Vec<SpotId>,
    flag_mask: Bits<CODE>,
    counters: Vec<Counter>,
    goal: Bits<CODE>,
    goal_mask: Bits<CODE>,
    metric: Metric,
    pieces: usize,
}

/// Working memory for listing moves. A board has at most 256 pieces, and a piece 256 spots.
pub(super) struct Scratch {
    standing: [SpotId; 256],
    trail: [(SpotId, u8); 256],
    /// The number of the flood that last reached each spot.
    flooded: Vec<u64>,
    floods: u64,
}

impl<const BOARD: usize, const CODE: usize> Spot<BOARD, CODE> {
    #[inline(always)]
    fn open_ways(&self, others: Bits<BOARD>) -> u32 {
        (0..4).fold(0, |open, way| open | u32::from((self.ahead[way] & others).is_empty()) << way) & self.ways
    }
}

impl<const BOARD: usize, const CODE: usize> Space<BOARD, CODE> {
    pub fn new(puzzle: &Puzzle, fields: &Fields) -> Self {
        let (rules, mirror) = (&puzzle.rules, puzzle.rules.mirror());
        let pattern =
            |id: SpotId| Bits::at(fields.patterns[usize::from(id)].0, fields.patterns[usize::from(id)].1);
        let packed = |spot: &crate::blocks::rules::Spot| {
            spot.cells.iter().fold(Bits::EMPTY, |bits, cell| bits | Bits::at(rules.start.index_of(cell), 1))
        };
        let cells: Vec<Bits<BOARD>> = rules.spots.iter().map(packed).collect();
        let spots = rules.spots.iter().zip(0..).map(|(spot, id): (_, SpotId)| {
            let own = cells[usize::from(id)];
            Spot {
                ahead: spot.next.map(|next| {
                    next.map_or(Bits([u64::MAX; BOARD]), |next| (cells[usize::from(next)] | own) ^ own)
                }),
                cells: own,
                pattern: Pair(
                    pattern(id),
                    pattern(mirror.as_ref().map_or(id, |images| images[usize::from(id)])),
                ),
                next: spot.next.map(|next| next.unwrap_or(id)),
                ways: (0..4).map(|way| u32::from(spot.next[way].is_some()) << way).sum(),
            }
        });
        let field =
            |id: SpotId| Bits::at(fields.patterns[usize::from(id)].0, fields.patterns[usize::from(id)].2);
        let union = |ids: &[SpotId], bits: &dyn Fn(SpotId) -> Bits<CODE>| {
            ids.iter().fold(Bits::EMPTY, |all, &id| all | bits(id))
        };
        let wanted = rules.wanted.as_deref().unwrap_or_default();
        Self {
            spots: spots.collect(),
            flags: fields.flags.clone(),
            flag_mask: union(&fields.flags, &field),
            counters: fields.counters.clone(),
            goal: union(wanted, &pattern),
            goal_mask: union(wanted, &field),
            metric: puzzle.metric,
            pieces: puzzle.start.len(),
        }
    }

    pub fn scratch(&self) -> Scratch {
        Scratch { standing: [0; 256], trail: [(0, 0); 256], flooded: vec![0; self.spots.len()], floods: 0 }
    }

    pub fn encode(&self, arrangement: &[SpotId]) -> Pair<CODE> {
        arrangement.iter().fold(Pair(Bits::EMPTY, Bits::EMPTY), |pair, &id| {
            pair.toggled(self.spots[usize::from(id)].pattern)
        })
    }

    #[inline(always)]
    fn for_each_piece(&self, code: Bits<CODE>, mut visit: impl FnMut(SpotId)) {
        for (word, &flags) in (code & self.flag_mask).0.iter().enumerate() {
            members(flags).for_each(|bit| visit(self.flags[64 * word + bit as usize]));
        }
        for &Counter { offset, mask, first_spot } in &self.counters {
            visit(first_spot + (code.0[offset / 64 % CODE] >> (offset % 64) & mask) as SpotId - 1);
        }
    }

    /// The spots of a code, in no particular order.
    pub fn decode(&self, code: Bits<CODE>) -> Arrangement {
        let mut spots = Arrangement::new();
        self.for_each_piece(code, |spot| spots.push(spot));
        spots
    }

    #[inline(always)]
    pub fn is_goal(&self, code: Bits<CODE>) -> bool {
        code & self.goal_mask == self.goal
    }

    /// Calls `visit` with each position one move away, and the spots left and taken.
    #[inline(always)]
    pub fn expand(
        &self,
        position: Pair<CODE>,
        scratch: &mut Scratch,
        visit: impl FnMut(Pair<CODE>, SpotId, SpotId),
    ) {
        self.expand_without(position, NO_SPOT, scratch, visit);
    }

    /// Adds the positions that may be a move farther on. Where a piece's whole journey is one move, moving the
    /// last piece again leads only to positions that were one move from the parent.
    #[inline(always)]
    pub fn push_onward(
        &self,
        arrival: Arrival<CODE>,
        scratch: &mut Scratch,
        onward: &mut Vec<Arrival<CODE>>,
    ) {
        let resting = if self.metric == Metric::Moves { arrival.taken } else { NO_SPOT };
        self.expand_without(arrival.position, resting, scratch, |position, _, taken| {
            onward.push(Arrival { position, taken })
        });
    }

    #[inline(always)]
    fn expand_without(
        &self,
        position: Pair<CODE>,
        resting: SpotId,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Pair<CODE>, SpotId, SpotId),
    ) {
        let Scratch { standing, trail, flooded, floods } = scratch;
        let (mut occupied, mut count) = (Bits::EMPTY, 0);
        self.for_each_piece(position.0, |id| {
            occupied = occupied | self.spots[usize::from(id)].cells;
            standing[count % 256] = id;
            count += 1;
        });
        for pieces in standing[..self.pieces].chunks(64) {
            // Most pieces are stuck. Marking the others without a branch spares a misprediction for each.
            let mut movers = 0u64;
            for &id in pieces.iter().rev() {
                let is_free = self.spots[usize::from(id)].open_ways(occupied) != 0;
                movers = movers << 1 | u64::from(is_free & (id != resting));
            }
            for mover in members(movers) {
                let from = pieces[mover as usize];
                let origin = &self.spots[usize::from(from)];
                let (others, lifted) = (occupied ^ origin.cells, position.toggled(origin.pattern));
                *floods += 1;
                flooded[usize::from(from)] = *floods;
                let (mut at, mut open, mut waiting) = (origin, origin.open_ways(occupied), 0);
                loop {
                    let way = open.trailing_zeros() as usize % 4;
                    open &= open - 1;
                    let to = at.next[way];
                    if std::mem::replace(&mut flooded[usize::from(to)], *floods) != *floods {
                        let reached = &self.spots[usize::from(to)];
                        visit(lifted.toggled(reached.pattern), from, to);
                        let onward = reached.open_ways(others)
                            & match self.metric {
                                Metric::Moves => !(1 << (way ^ 2)),
                                Metric::Slides => 1 << way,
                                Metric::Steps => 0,
                            };
                        trail[waiting % 256] = (to, onward as u8);
                        waiting += usize::from(onward != 0);
                    }
                    if open == 0 {
                        let Some(last) = waiting.checked_sub(1) else { break };
                        let (id, ways) = trail[last % 256];
                        (at, open, waiting) = (&self.spots[usize::from(id)], u32::from(ways), last);
                    }
                }
            }
        }
    }

    /// The spots left and taken along a chain of canonical codes, played from the real start.
    pub fn hops(&self, start: &[SpotId], chain: &[Bits<CODE>]) -> Vec<(SpotId, SpotId)> {
        let (mut position, mut scratch) = (self.encode(start), self.scratch());
        let hop = |&wanted: &Bits<CODE>| {
            let mut found = None;
            self.expand(position, &mut scratch, |next, from, to| {
                found = found.or((next.canonical() == wanted).then_some((next, (from, to))));
            });
            let (next, hop) = found.expect("each code of a chain is a move from the last");
            position = next;
            hop
        };
        chain.iter().map(hop).collect()
    }
}
