//! Move generation for a small layout. Every possible move is listed in advance, so a position's moves are found
//! without a branch.
//!
//! A *sweep* is a piece's move between two placements, in either direction, with the cells that it passes over:
//!
//! ```text
//!   A 1      The sweep from A to 2 passes over A, 1 and 2. It is open when a piece stands on one of its ends,
//!   . 2      and no other piece touches those cells.
//! ```
//!
//! Two sweeps that share no cell commute, so they are tried in one order only. No position is lost: each layer is
//! sorted by its positions' lexicographically first paths, and such a path has no adjacent pair that could be swapped
//! to give an earlier one.

use std::hint::select_unpredictable;

use super::bfs::BATCH;
use super::code::Bits;
use super::moves::{MirrorPair, NO_MOVE, Node, StateSpace};
use crate::base::bits::members;
use crate::blocks::rules::{Arrangement, PlacementId, Rules};
use crate::blocks::{Metric, Puzzle};

/// A code is one word, with a bit for each placement.
const MAX_PLACEMENTS: usize = 64;
const MAX_CELLS: usize = 64;
const MAX_SWEEPS: usize = 256;
/// The words of the sweeps of a whole batch.
const BATCH_WORDS: usize = BATCH * MAX_SWEEPS / 64;

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    ends: [PlacementId; 2],
    cells: u64,
}

/// The cells of each placement, a bit each.
fn cells_of_placements(rules: &Rules) -> Vec<u64> {
    let bit = |cell: u8| 1 << rules.start.index_of(cell);
    rules.placements.iter().map(|placement| placement.cells.iter().map(bit).sum()).collect()
}

impl Sweep {
    /// Every sweep that the empty cells could make room for. `None` if the layout is not small.
    pub fn all(puzzle: &Puzzle) -> Option<Vec<Self>> {
        let rules = &puzzle.rules;
        if rules.placements.len() > MAX_PLACEMENTS || rules.start.size.cells() > MAX_CELLS {
            return None;
        }
        let cells = cells_of_placements(rules);
        let covered: u32 = puzzle.start.iter().map(|&id| cells[usize::from(id)].count_ones()).sum();
        let empty = cells.iter().fold(0, |all, placement| all | placement).count_ones() - covered;
        let mut sweeps = Vec::new();
        // Each partial walk, with the placements that it has visited and the directions that it may take next.
        let mut walks: Vec<(Self, u64, u64)> =
            (0..).zip(&cells).map(|(id, &cells)| (Self { ends: [id; 2], cells }, 1 << id, 0b1111)).collect();
        let mut tried = 0;
        while let Some((Self { ends: [from, at], cells: swept }, visited, directions)) = walks.pop() {
            for direction in members(directions) {
                let Some(to) = rules.placement(at).next[direction as usize] else { continue };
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
                walks.push((
                    sweep,
                    visited | 1 << to,
                    puzzle.metric.directions_after(direction as usize).into(),
                ));
            }
        }
        Some(sweeps)
    }

    fn end_bits(self) -> u64 {
        1 << self.ends[0] | 1 << self.ends[1]
    }
}

/// The sweeps that end on one placement, and those that a piece there blocks.
#[derive(Clone, Copy)]
struct SweepMasks<const WORDS: usize> {
    ending: Bits<WORDS>,
    blocked: Bits<WORDS>,
}

/// A node's `last` is the number of its last sweep.
pub(super) struct SweepSpace<const WORDS: usize> {
    patterns: Vec<MirrorPair<1>>,
    sweep_masks: [SweepMasks<WORDS>; MAX_PLACEMENTS],
    toggles: [MirrorPair<1>; MAX_SWEEPS],
    /// For each sweep, the earlier ones that share no cell with it.
    commuting: [Bits<WORDS>; MAX_SWEEPS],
    /// Whether any path of one piece is one move, so that moving the same piece twice running gives nothing new.
    skips_last_piece: bool,
    goal: u64,
    count: usize,
}

impl<const WORDS: usize> SweepSpace<WORDS> {
    pub fn new(puzzle: &Puzzle, sweeps: &[Sweep]) -> Self {
        let rules = &puzzle.rules;
        let mirror = rules.mirror();
        let mirror_image = |id: usize| mirror.as_ref().map_or(id, |images| usize::from(images[id]));
        let patterns: Vec<_> = (0..rules.placements.len())
            .map(|id| MirrorPair { own: Bits([1 << id]), mirror_image: Bits([1 << mirror_image(id)]) })
            .collect();

        let mut sweep_masks = [SweepMasks { ending: Bits::EMPTY, blocked: Bits::EMPTY }; MAX_PLACEMENTS];
        let mut toggles = [MirrorPair::EMPTY; MAX_SWEEPS];
        let mut commuting = [Bits::EMPTY; MAX_SWEEPS];
        let mut passing = [Bits::EMPTY; MAX_CELLS];
        let over = |passing: &[Bits<WORDS>], cells: u64| {
            members(cells).fold(Bits::EMPTY, |all, cell| all | passing[cell as usize])
        };
        let mut earlier = Bits::EMPTY;
        for (number, sweep) in sweeps.iter().enumerate() {
            let bit = Bits::at(number, 1);
            commuting[number] = earlier.without(over(&passing, sweep.cells));
            earlier = earlier | bit;
            for cell in members(sweep.cells) {
                passing[cell as usize] = passing[cell as usize] | bit;
            }
            for end in members(sweep.end_bits()).map(|end| end as usize) {
                sweep_masks[end].ending = sweep_masks[end].ending | bit;
                toggles[number] = toggles[number].toggled(patterns[end]);
            }
        }
        for (masks, cells) in sweep_masks.iter_mut().zip(cells_of_placements(rules)) {
            masks.blocked = over(&passing, cells).without(masks.ending);
        }
        Self {
            patterns,
            sweep_masks,
            toggles,
            commuting,
            skips_last_piece: puzzle.metric == Metric::Moves,
            goal: rules.goal_placements.iter().flatten().map(|id| 1 << id).sum(),
            count: sweeps.len(),
        }
    }

    #[inline(always)]
    fn open(&self, code: Bits<1>) -> Bits<WORDS> {
        let mut ending = Bits::EMPTY;
        let mut blocked = Bits::EMPTY;
        for placement in members(code.0[0]) {
            let masks = &self.sweep_masks[placement as usize % MAX_PLACEMENTS];
            // Pieces on both ends of a sweep cancel out.
            ending = ending ^ masks.ending;
            blocked = blocked | masks.blocked;
        }
        ending.without(blocked)
    }

    /// The open sweeps of a node, without those that can only give duplicates.
    #[inline(always)]
    fn useful_sweeps(&self, Node { position, last }: Node<1>) -> Bits<WORDS> {
        let open = self.open(position.own);
        if last == NO_MOVE {
            return open;
        }
        let last = usize::from(last) % MAX_SWEEPS;
        let taken = (position.own & self.toggles[last].own).0[0].trailing_zeros() as usize;
        let again =
            if self.skips_last_piece { self.sweep_masks[taken % MAX_PLACEMENTS].ending } else { Bits::EMPTY };
        open.without(self.commuting[last] | again)
    }
}

/// One word of the set of sweeps of one position in a batch.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    sweeps: u64,
    /// Its index among all the words of the batch.
    index: usize,
}

impl<const WORDS: usize> StateSpace<1> for SweepSpace<WORDS> {
    type Scratch = Box<[Word; BATCH_WORDS + 1]>;

    fn scratch(&self) -> Self::Scratch {
        Box::new([Word::default(); BATCH_WORDS + 1])
    }

    fn max_children(&self) -> usize {
        self.count
    }

    fn encode(&self, arrangement: &[PlacementId]) -> MirrorPair<1> {
        arrangement.iter().fold(MirrorPair::EMPTY, |pair, &id| pair.toggled(self.patterns[usize::from(id)]))
    }

    fn decode(&self, code: Bits<1>) -> Arrangement {
        members(code.0[0]).map(|placement| placement as PlacementId).collect()
    }

    #[inline(always)]
    fn is_goal(&self, code: Bits<1>) -> bool {
        code.0[0] & self.goal == self.goal
    }

    fn expand(
        &self,
        position: MirrorPair<1>,
        _: &mut Self::Scratch,
        mut visit: impl FnMut(MirrorPair<1>, PlacementId, PlacementId),
    ) {
        for (word, sweeps) in self.open(position.own).0.into_iter().enumerate() {
            for bit in members(sweeps) {
                let toggle = self.toggles[64 * word + bit as usize];
                let next = position.toggled(toggle);
                let end_in = |code: Bits<1>| (code & toggle.own).0[0].trailing_zeros() as PlacementId;
                visit(next, end_in(position.own), end_in(next.own));
            }
        }
    }

    /// The number of moves in a position is unpredictable, so those of the whole batch are listed first and then
    /// played in one loop.
    #[inline(always)]
    fn push_children(&self, batch: &[Node<1>], listing: &mut Self::Scratch, children: &mut Vec<Node<1>>) {
        let mut sets = [[0; WORDS]; BATCH];
        for (set, &node) in sets.iter_mut().zip(batch) {
            *set = self.useful_sweeps(node).0;
        }
        let words = sets[..batch.len()].as_flattened();
        // Every word is written, but the count advances only past a non-zero one. That filters without a branch.
        let mut listed = 0;
        for (&sweeps, index) in words.iter().zip(0..) {
            listing[listed] = Word { sweeps, index };
            listed += usize::from(sweeps != 0);
        }
        let child_count: u32 = words.iter().map(|sweeps| sweeps.count_ones()).sum();
        let mut at = 0;
        let mut sweeps = listing[0].sweeps;
        let older = children.len();
        children.resize(older + child_count as usize, MirrorPair::EMPTY.into());
        for child in &mut children[older..] {
            let index = listing[at].index;
            let last = 64 * (index % WORDS) + sweeps.trailing_zeros() as usize;
            let rest = sweeps & (sweeps - 1);
            sweeps = select_unpredictable(rest == 0, listing[at + 1].sweeps, rest);
            at += usize::from(rest == 0);
            let position = batch[index / WORDS].position.toggled(self.toggles[last % MAX_SWEEPS]);
            *child = Node { position, last: last as u16 };
        }
    }
}
