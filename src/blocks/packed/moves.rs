//! What a search needs of a layout: its positions as codes, and the moves between them.

use std::hint::select_unpredictable;

use super::code::Bits;
use crate::blocks::rules::{Arrangement, PlacementId};

/// The last move of a position that a search starts from.
pub(super) const NO_MOVE: u16 = u16::MAX;

/// A position's code and its mirror image's. Where the goal has no symmetry they are the same.
#[derive(Clone, Copy)]
pub(super) struct MirrorPair<const CODE: usize> {
    pub own: Bits<CODE>,
    pub mirror_image: Bits<CODE>,
}

impl<const CODE: usize> MirrorPair<CODE> {
    pub const EMPTY: Self = Self { own: Bits::EMPTY, mirror_image: Bits::EMPTY };

    /// The lower of the two codes, which represents both.
    #[inline(always)]
    pub fn canonical(self) -> Bits<CODE> {
        // Word by word without a branch: which of the two is lower cannot be predicted.
        let mut is_lower = false;
        for word in 0..CODE {
            let own = self.own.0[word];
            let mirror_image = self.mirror_image.0[word];
            is_lower = (own < mirror_image) | ((own == mirror_image) & is_lower);
        }
        select_unpredictable(is_lower, self.own, self.mirror_image)
    }

    #[inline(always)]
    pub fn toggled(self, other: Self) -> Self {
        Self { own: self.own ^ other.own, mirror_image: self.mirror_image ^ other.mirror_image }
    }
}

/// A position, and how it was reached. Packed, because whole layers of these are kept.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Node<const CODE: usize> {
    pub position: MirrorPair<CODE>,
    /// The last move, in whatever form the [`StateSpace`] uses for pruning.
    pub last: u16,
}

impl<const CODE: usize> From<MirrorPair<CODE>> for Node<CODE> {
    fn from(position: MirrorPair<CODE>) -> Self {
        Self { position, last: NO_MOVE }
    }
}

pub(super) trait StateSpace<const CODE: usize> {
    /// Working memory for listing moves.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// No position has more moves than this.
    fn max_children(&self) -> usize;

    fn encode(&self, arrangement: &[PlacementId]) -> MirrorPair<CODE>;

    /// The placements of a code, in no particular order.
    fn decode(&self, code: Bits<CODE>) -> Arrangement;

    fn is_goal(&self, code: Bits<CODE>) -> bool;

    /// Calls `visit` with each position one move away, and the placements left and taken.
    fn expand(
        &self,
        position: MirrorPair<CODE>,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(MirrorPair<CODE>, PlacementId, PlacementId),
    );

    /// Appends the children of a batch of nodes, in order, leaving out those that are known to be duplicates.
    fn push_children(
        &self,
        batch: &[Node<CODE>],
        scratch: &mut Self::Scratch,
        children: &mut Vec<Node<CODE>>,
    );

    /// The canonical codes one move from a code.
    fn neighbours(&self, code: Bits<CODE>, scratch: &mut Self::Scratch) -> Vec<Bits<CODE>> {
        let mut neighbours = Vec::new();
        self.expand(self.encode(&self.decode(code)), scratch, |next, _, _| neighbours.push(next.canonical()));
        neighbours
    }

    /// The placements left and taken along a path of canonical codes, played from the real start.
    fn hops(&self, start: &[PlacementId], path: &[Bits<CODE>]) -> Vec<(PlacementId, PlacementId)> {
        let mut position = self.encode(start);
        let mut scratch = self.scratch();
        let mut hops = Vec::with_capacity(path.len());
        for &wanted in path {
            let mut found = None;
            self.expand(position, &mut scratch, |next, from, to| {
                if found.is_none() && next.canonical() == wanted {
                    found = Some((next, from, to));
                }
            });
            let (next, from, to) = found.expect("each code of a path is a move from the last");
            hops.push((from, to));
            position = next;
        }
        hops
    }
}
