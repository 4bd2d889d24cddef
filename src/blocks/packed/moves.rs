//! What a search needs of a layout: its positions as codes, and the moves between them.

use std::hint::select_unpredictable;

use super::code::Bits;
use crate::blocks::rules::{Arrangement, SpotId};

/// The last move of a position that a search starts from.
pub(super) const NO_MOVE: u16 = u16::MAX;

/// A position's code and its mirror image's. Where the goal has no symmetry they are the same.
#[derive(Clone, Copy)]
pub(super) struct Pair<const CODE: usize> {
    pub own: Bits<CODE>,
    pub image: Bits<CODE>,
}

impl<const CODE: usize> Pair<CODE> {
    pub const EMPTY: Self = Self { own: Bits::EMPTY, image: Bits::EMPTY };

    /// The one code that stands for both.
    #[inline(always)]
    pub fn canonical(self) -> Bits<CODE> {
        // Word by word without a branch: which of the two is lower cannot be predicted.
        let mut is_lower = false;
        for word in 0..CODE {
            let own = self.own.0[word];
            let image = self.image.0[word];
            is_lower = (own < image) | ((own == image) & is_lower);
        }
        select_unpredictable(is_lower, self.own, self.image)
    }

    #[inline(always)]
    pub fn toggled(self, other: Self) -> Self {
        Self { own: self.own ^ other.own, image: self.image ^ other.image }
    }
}

/// A position, and how it was reached. Packed, because whole layers of these are kept.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Arrival<const CODE: usize> {
    pub position: Pair<CODE>,
    /// What its [`Moves`] wants to remember of the last move.
    pub last: u16,
}

impl<const CODE: usize> From<Pair<CODE>> for Arrival<CODE> {
    fn from(position: Pair<CODE>) -> Self {
        Self { position, last: NO_MOVE }
    }
}

pub(super) trait Moves<const CODE: usize> {
    /// Working memory for listing moves.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// No position has more moves than this.
    fn most_children(&self) -> usize;

    fn encode(&self, arrangement: &[SpotId]) -> Pair<CODE>;

    /// The spots of a code, in no particular order.
    fn decode(&self, code: Bits<CODE>) -> Arrangement;

    fn is_goal(&self, code: Bits<CODE>) -> bool;

    /// Calls `visit` with each position one move away, and the spots left and taken.
    fn expand(
        &self,
        position: Pair<CODE>,
        scratch: &mut Self::Scratch,
        visit: impl FnMut(Pair<CODE>, SpotId, SpotId),
    );

    /// Adds the children of some positions of a layer, in order, but for those that are known not to be new.
    fn push_onward(
        &self,
        batch: &[Arrival<CODE>],
        scratch: &mut Self::Scratch,
        onward: &mut Vec<Arrival<CODE>>,
    );

    /// The canonical codes one move from a code.
    fn neighbours(&self, code: Bits<CODE>, scratch: &mut Self::Scratch) -> Vec<Bits<CODE>> {
        let mut neighbours = Vec::new();
        self.expand(self.encode(&self.decode(code)), scratch, |next, _, _| neighbours.push(next.canonical()));
        neighbours
    }

    /// The spots left and taken along a chain of canonical codes, played from the real start.
    fn hops(&self, start: &[SpotId], chain: &[Bits<CODE>]) -> Vec<(SpotId, SpotId)> {
        let mut position = self.encode(start);
        let mut scratch = self.scratch();
        let mut hops = Vec::with_capacity(chain.len());
        for &wanted in chain {
            let mut found = None;
            self.expand(position, &mut scratch, |next, from, to| {
                if found.is_none() && next.canonical() == wanted {
                    found = Some((next, from, to));
                }
            });
            let (next, from, to) = found.expect("each code of a chain is a move from the last");
            hops.push((from, to));
            position = next;
        }
        hops
    }
}
