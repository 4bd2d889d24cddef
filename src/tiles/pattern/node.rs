//! A node of IDA* over a pattern database.

use super::placing::{MAX_PARTITIONS, MAX_PATTERNS};
use super::pruner::Transition;
use super::table::Placement;
use crate::base::geometry::Direction;

/// A node records this many of its moves. The rest of a longer solution is found by searching again.
pub(in crate::tiles) const RECORDED_MOVES: usize = 64;
const MOVES_PER_WORD: usize = 16;
const PATH_WORDS: usize = RECORDED_MOVES / MOVES_PER_WORD;
/// A slot for each pattern of each partition.
pub(super) const SLOTS: usize = MAX_PARTITIONS * MAX_PATTERNS;

/// For each partition, how many more moves may raise its estimate before f exceeds the bound.
///
/// Each has a field of ten bits, which holds one more than its slack. So a field is zero once the bound is exceeded.
#[derive(Clone, Copy, Default)]
pub(super) struct Slack(u32);

impl Slack {
    const BITS: u32 = 10;
    /// For a partition that the database does not have. It is never the least, and has room for every refund.
    pub const AMPLE: u32 = 1 << (Self::BITS - 1);

    pub fn new(moves: [u32; MAX_PARTITIONS]) -> Self {
        Self(
            (0..MAX_PARTITIONS)
                .map(|partition| (moves[partition] + 1) * Self::one_move(partition as u32))
                .sum(),
        )
    }

    /// What a move that raises one partition's estimate takes from the slack.
    #[inline(always)]
    pub fn one_move(partition: u32) -> u32 {
        1 << (Self::BITS * partition)
    }

    #[inline(always)]
    pub fn less(self, taken: u32) -> Self {
        Self(self.0 - taken)
    }

    /// With `moves` more for every partition.
    #[inline(always)]
    pub fn more(self, moves: u32) -> Self {
        Self(self.0 + moves * (0..MAX_PARTITIONS as u32).map(Self::one_move).sum::<u32>())
    }

    /// The least field, and the partition that has it. That one is the likeliest to prune a child.
    #[inline(always)]
    pub fn tightest(self) -> (u32, u32) {
        // With the partition in its low bits, one minimum finds both.
        let field = |partition: u32| self.0 >> (Self::BITS * partition) & ((1 << Self::BITS) - 1);
        let key = |partition: u32| field(partition) << 2 | partition;
        let least = (1..MAX_PARTITIONS as u32).fold(key(0), |least, partition| least.min(key(partition)));
        (least >> 2, least & 3)
    }

    #[inline(always)]
    pub fn is_within_bound(self) -> bool {
        self.tightest().0 > 0
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node {
    pub placements: [Placement; SLOTS],
    /// For each cell, two bits for each partition: the pattern that the cell's tile belongs to.
    pub owners: [u8; 32],
    /// Two bits for each move, the first one lowest. The moves that are not recorded go into a last, spare word.
    path: [u32; PATH_WORDS + 1],
    pub slack: Slack,
    pub pruner_state: u32,
    pub g: u32,
}

impl Node {
    /// One with no moves behind it, and the blank on this cell.
    pub fn root(blank: u32) -> Self {
        Self {
            placements: [Placement::default(); SLOTS],
            owners: [0; 32],
            path: [0; PATH_WORDS + 1],
            slack: Slack(0),
            pruner_state: blank,
            g: 0,
        }
    }

    /// The same position, with its moves counted and recorded from here on.
    pub fn rebased(self) -> Self {
        Self { path: [0; PATH_WORDS + 1], g: 0, ..self }
    }

    /// Makes a copy of `parent` its child, in all but the placements and the slack.
    #[inline(always)]
    pub fn follow(&mut self, parent: &Self, transition: Transition) {
        let word = PATH_WORDS.min(parent.g as usize / MOVES_PER_WORD);
        self.path[word] = parent.path[word] | transition.direction().wrapping_shl(2 * parent.g);
        self.owners[transition.from() as usize] = parent.owners[transition.to() as usize];
        self.pruner_state = transition.next();
        self.g = parent.g + 1;
    }

    /// The moves that it records, on the tables' board.
    pub fn recorded_moves(&self) -> impl Iterator<Item = Direction> {
        (0..RECORDED_MOVES.min(self.g as usize)).map(|depth| {
            let word = self.path[depth / MOVES_PER_WORD];
            Direction::ALL[(word >> (2 * (depth % MOVES_PER_WORD))) as usize & 3]
        })
    }

    /// Orders nodes by their number of recorded moves, and is equal for those whose recorded moves are.
    pub fn prefix_key(&self) -> impl Ord + use<> {
        let words: [u32; PATH_WORDS] = std::array::from_fn(|word| self.path[word]);
        (RECORDED_MOVES.min(self.g as usize), words)
    }
}

/// The slot of a tile's pattern in one partition, given the tile's byte of [`Node::owners`].
#[inline(always)]
pub(super) const fn slot_of(owners: u8, partition: usize) -> usize {
    MAX_PATTERNS * partition + (owners >> (2 * partition) & 3) as usize
}
