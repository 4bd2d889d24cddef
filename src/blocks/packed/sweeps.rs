//! The moves of a small layout, all listed beforehand, so that a position's are found without a branch.
//!
//! A *sweep* is a piece's journey between two spots, either way, with the cells that it passes over:
//!
//! ```text
//!   A 1      The sweep from A to 2 passes over A, 1 and 2. It is open when a piece stands on one of its ends,
//!   . 2      and no other piece touches those cells.
//! ```
//!
//! Two sweeps that share no cell give the same position in either order, so they are tried in one order only.
//! That loses nothing: a layer is in the order of its positions' alphabetically first paths, and such a path has
//! no pair that could be swapped to make an earlier one.

use std::hint::select_unpredictable;

use super::breadth::BATCH;
use super::code::Bits;
use super::moves::{Arrival, Moves, NO_MOVE, Pair};
use crate::base::bits::members;
use crate::blocks::rules::{Arrangement, Rules, SpotId};
use crate::blocks::{Metric, Puzzle};

/// A code is one word, with a bit for each spot.
const MAX_SPOTS: usize = 64;
const MAX_CELLS: usize = 64;
const MAX_SWEEPS: usize = 256;
/// The words of the sweeps of a whole batch.
const BATCH_WORDS: usize = BATCH * MAX_SWEEPS / 64;

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    ends: [SpotId; 2],
    cells: u64,
}

/// The cells of each spot, a bit each.
fn cells_of_spots(rules: &Rules) -> Vec<u64> {
    let bit = |cell: u8| 1 << rules.start.index_of(cell);
    rules.spots.iter().map(|spot| spot.cells.iter().map(bit).sum()).collect()
}

impl Sweep {
    /// Every sweep that the empty cells could make room for. `None` if the layout is not small.
    pub fn all(puzzle: &Puzzle) -> Option<Vec<Self>> {
        let rules = &puzzle.rules;
        if rules.spots.len() > MAX_SPOTS || rules.start.size.cells() > MAX_CELLS {
            return None;
        }
        let cells = cells_of_spots(rules);
        let covered: u32 = puzzle.start.iter().map(|&id| cells[usize::from(id)].count_ones()).sum();
        let empty = cells.iter().fold(0, |all, spot| all | spot).count_ones() - covered;
        let mut sweeps = Vec::new();
        // Each journey so far, with the spots that it has stood on and the directions that it may take next.
        let mut journeys: Vec<(Self, u64, u64)> =
            (0..).zip(&cells).map(|(id, &cells)| (Self { ends: [id; 2], cells }, 1 << id, 0b1111)).collect();
        let mut tried = 0;
        while let Some((Self { ends: [from, at], cells: swept }, visited, ways)) = journeys.pop() {
            for way in members(ways) {
                let Some(to) = rules.spot(at).next[way as usize] else { continue };
                let sweep = Self { ends: [from, to], cells: swept | cells[usize::from(to)] };
                if visited >> to & 1 == 1 || (sweep.cells & !cells[usize::from(from)]).count_ones() > empty {
                    continue;
                }
                // Each is met from both its ends.
                tried += 1;
                if tried > 2 * MAX_SWEEPS {
                    return None;
                } else if from < to {
                    sweeps.push(sweep);
                }
                journeys.push((sweep, visited | 1 << to, puzzle.metric.ways_after(way as usize).into()));
            }
        }
        Some(sweeps)
    }

    fn end_bits(self) -> u64 {
        1 << self.ends[0] | 1 << self.ends[1]
    }
}

/// What a piece on one spot does to the sweeps.
#[derive(Clone, Copy)]
struct Influence<const WORDS: usize> {
    ending: Bits<WORDS>,
    blocked: Bits<WORDS>,
}

/// An arrival's last move is its sweep's number.
pub(super) struct Sweeps<const WORDS: usize> {
    patterns: Vec<Pair<1>>,
    influences: [Influence<WORDS>; MAX_SPOTS],
    toggles: [Pair<1>; MAX_SWEEPS],
    /// For each sweep, the earlier ones that share no cell with it.
    swappable: [Bits<WORDS>; MAX_SWEEPS],
    /// Whether a piece's whole journey is one move, so that moving it again leads nowhere new.
    pieces_rest: bool,
    goal: u64,
    count: usize,
}

impl<const WORDS: usize> Sweeps<WORDS> {
    pub fn new(puzzle: &Puzzle, sweeps: &[Sweep]) -> Self {
        let rules = &puzzle.rules;
        let mirror = rules.mirror();
        let image = |id: usize| mirror.as_ref().map_or(id, |images| usize::from(images[id]));
        let patterns: Vec<_> = (0..rules.spots.len())
            .map(|id| Pair { own: Bits([1 << id]), image: Bits([1 << image(id)]) })
            .collect();

        let mut influences = [Influence { ending: Bits::EMPTY, blocked: Bits::EMPTY }; MAX_SPOTS];
        let mut toggles = [Pair::EMPTY; MAX_SWEEPS];
        let mut swappable = [Bits::EMPTY; MAX_SWEEPS];
        let mut passing = [Bits::EMPTY; MAX_CELLS];
        let over = |passing: &[Bits<WORDS>], cells: u64| {
            members(cells).fold(Bits::EMPTY, |all, cell| all | passing[cell as usize])
        };
        let mut earlier = Bits::EMPTY;
        for (number, sweep) in sweeps.iter().enumerate() {
            let bit = Bits::at(number, 1);
            swappable[number] = earlier.without(over(&passing, sweep.cells));
            earlier = earlier | bit;
            for cell in members(sweep.cells) {
                passing[cell as usize] = passing[cell as usize] | bit;
            }
            for end in members(sweep.end_bits()).map(|end| end as usize) {
                influences[end].ending = influences[end].ending | bit;
                toggles[number] = toggles[number].toggled(patterns[end]);
            }
        }
        for (influence, cells) in influences.iter_mut().zip(cells_of_spots(rules)) {
            influence.blocked = over(&passing, cells).without(influence.ending);
        }
        Self {
            patterns,
            influences,
            toggles,
            swappable,
            pieces_rest: puzzle.metric == Metric::Moves,
            goal: rules.wanted.iter().flatten().map(|id| 1 << id).sum(),
            count: sweeps.len(),
        }
    }

    #[inline(always)]
    fn open(&self, code: Bits<1>) -> Bits<WORDS> {
        let mut ending = Bits::EMPTY;
        let mut blocked = Bits::EMPTY;
        for spot in members(code.0[0]) {
            let influence = &self.influences[spot as usize % MAX_SPOTS];
            // Pieces on both ends of a sweep cancel out.
            ending = ending ^ influence.ending;
            blocked = blocked | influence.blocked;
        }
        ending.without(blocked)
    }

    /// The sweeps from an arrival that may lead somewhere new.
    #[inline(always)]
    fn onward(&self, Arrival { position, last }: Arrival<1>) -> Bits<WORDS> {
        let open = self.open(position.own);
        if last == NO_MOVE {
            return open;
        }
        let last = usize::from(last) % MAX_SWEEPS;
        let taken = (position.own & self.toggles[last].own).0[0].trailing_zeros() as usize;
        let again = if self.pieces_rest { self.influences[taken % MAX_SPOTS].ending } else { Bits::EMPTY };
        open.without(self.swappable[last] | again)
    }
}

/// Some of the sweeps from one position of a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    sweeps: u64,
    /// Among all the words of the batch.
    place: usize,
}

impl<const WORDS: usize> Moves<1> for Sweeps<WORDS> {
    type Scratch = Box<[Word; BATCH_WORDS + 1]>;

    fn scratch(&self) -> Self::Scratch {
        Box::new([Word::default(); BATCH_WORDS + 1])
    }

    fn most_children(&self) -> usize {
        self.count
    }

    fn encode(&self, arrangement: &[SpotId]) -> Pair<1> {
        arrangement.iter().fold(Pair::EMPTY, |pair, &id| pair.toggled(self.patterns[usize::from(id)]))
    }

    fn decode(&self, code: Bits<1>) -> Arrangement {
        members(code.0[0]).map(|spot| spot as SpotId).collect()
    }

    #[inline(always)]
    fn is_goal(&self, code: Bits<1>) -> bool {
        code.0[0] & self.goal == self.goal
    }

    fn expand(
        &self,
        position: Pair<1>,
        _: &mut Self::Scratch,
        mut visit: impl FnMut(Pair<1>, SpotId, SpotId),
    ) {
        for (word, sweeps) in self.open(position.own).0.into_iter().enumerate() {
            for bit in members(sweeps) {
                let toggle = self.toggles[64 * word + bit as usize];
                let next = position.toggled(toggle);
                let end_in = |code: Bits<1>| (code & toggle.own).0[0].trailing_zeros() as SpotId;
                visit(next, end_in(position.own), end_in(next.own));
            }
        }
    }

    /// How many moves a position has cannot be predicted, so the whole batch's are listed and then read in one loop.
    #[inline(always)]
    fn push_onward(&self, batch: &[Arrival<1>], listing: &mut Self::Scratch, onward: &mut Vec<Arrival<1>>) {
        let mut sets = [[0; WORDS]; BATCH];
        for (set, &arrival) in sets.iter_mut().zip(batch) {
            *set = self.onward(arrival).0;
        }
        let words = sets[..batch.len()].as_flattened();
        // Every word is listed, but only one with a sweep is counted, so the next overwrites the others.
        let mut listed = 0;
        for (&sweeps, place) in words.iter().zip(0..) {
            listing[listed] = Word { sweeps, place };
            listed += usize::from(sweeps != 0);
        }
        let children: u32 = words.iter().map(|sweeps| sweeps.count_ones()).sum();
        let mut at = 0;
        let mut sweeps = listing[0].sweeps;
        let older = onward.len();
        onward.resize(older + children as usize, Pair::EMPTY.into());
        for child in &mut onward[older..] {
            let place = listing[at].place;
            let last = 64 * (place % WORDS) + sweeps.trailing_zeros() as usize;
            let rest = sweeps & (sweeps - 1);
            sweeps = select_unpredictable(rest == 0, listing[at + 1].sweeps, rest);
            at += usize::from(rest == 0);
            let position = batch[place / WORDS].position.toggled(self.toggles[last % MAX_SWEEPS]);
            *child = Arrival { position, last: last as u16 };
        }
    }
}
