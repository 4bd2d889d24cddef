//! The Tower of Hanoi. A state is written as the discs on each peg, from the bottom: `[3 2] [] [1]`.

use super::state_space::Rules;
use crate::base::bits::members;
use crate::base::message::{Language, Message, message};

const PEGS: [char; 3] = ['A', 'B', 'C'];

pub(super) struct Hanoi {
    pub discs: u32,
}

/// A bit for each disc on each peg. The smallest disc has the lowest bit.
type Stacks = [u32; 3];

impl Rules for Hanoi {
    type State = Stacks;

    const IS_REVERSIBLE: bool = true;

    fn about(&self) -> Message {
        message!("classic.rules-hanoi", count = self.discs)
    }

    fn ends(&self) -> [Stacks; 2] {
        let tower = (1 << self.discs) - 1;
        [[tower, 0, 0], [0, 0, tower]]
    }

    fn moves(&self, stacks: Stacks) -> Vec<(Message, Stacks)> {
        // An empty peg's top counts as larger than any disc.
        let tops = stacks.map(u32::trailing_zeros);
        let pairs = (0..PEGS.len()).flat_map(|from| (0..PEGS.len()).map(move |to| (from, to)));
        let carry = |(from, to): (usize, usize)| {
            let mut next = stacks;
            next[from] ^= 1 << tops[from];
            next[to] ^= 1 << tops[from];
            (message!("classic.move-disc", disc = tops[from] + 1, from = PEGS[from], to = PEGS[to]), next)
        };
        pairs.filter(|&(from, to)| tops[from] < tops[to]).map(carry).collect()
    }

    fn name(&self, stacks: Stacks, _language: Language) -> String {
        let peg = |stack: u32| {
            let mut discs = Vec::from_iter(members(u64::from(stack)).map(|disc| (disc + 1).to_string()));
            discs.reverse();
            format!("[{}]", discs.join(" "))
        };
        stacks.map(peg).join(" ")
    }

    /// Each disc that is not on the last peg must move.
    fn estimate(&self, stacks: Stacks) -> Option<u32> {
        Some(self.discs - stacks[2].count_ones())
    }
}
