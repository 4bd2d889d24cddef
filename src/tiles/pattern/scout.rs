//! Scouts: short rounds that try the likeliest paths before IDA* tries them all.
//!
//! A path's slack is how many of its moves may go uphill. Solutions tend to spend it evenly, while most of
//! the tree spends it at once, so a scout withholds some and hands it back with depth. No shorter solution
//! exists by then, so whatever a scout finds is optimal; only a full round raises the bound.

/// All the slack is back by this share of the solution's length.
const REFUNDED_BY: f64 = 0.75;
/// A round smaller than this is not worth scouting the next one for.
const MIN_NODES: u64 = 300;
/// Roughly how many times more nodes a scout takes for each move of slack that it starts with.
const GROWTH: u64 = 3;

/// Which paths a round follows, and for how long.
pub(in crate::tiles) struct Effort {
    /// The slack that the root does not get.
    pub withheld: u32,
    /// The slack that a node gets back from its parent, by the parent's depth.
    pub refunds: Vec<u8>,
    pub nodes: u64,
}

impl Effort {
    pub fn full(length: u32) -> Self {
        Self { withheld: 0, refunds: vec![0; length as usize], nodes: u64::MAX }
    }

    /// That of a scout whose root has `slack`, of which some is withheld.
    pub fn scouting(length: u32, slack: u32, withheld: u32) -> Self {
        let mut effort = Self { withheld, ..Self::full(length) };
        for refund in 1..=withheld {
            let depth = f64::from(refund * length) * REFUNDED_BY / f64::from(slack);
            effort.refunds[depth as usize] += 1;
        }
        effort
    }
}

/// The scouts for one bound, each wider than the last. Together they cost no more than the round before.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Scouts {
    length: u32,
    slack: u32,
    withheld: u32,
    nodes: u64,
}

impl Scouts {
    pub fn new(length: u32, estimate: u32, last_round: u64) -> Self {
        let slack = (length - estimate) / 2;
        let withheld = if last_round < MIN_NODES { 0 } else { slack };
        Self { length, slack, withheld, nodes: last_round }
    }

    /// The next scout, if one is likely to finish, given the nodes that the last one took.
    pub fn after(&mut self, spent: u64) -> Option<Effort> {
        self.nodes = self.nodes.saturating_sub(spent);
        if self.withheld == 0 || GROWTH * spent > self.nodes {
            return None;
        }
        let effort = Effort { nodes: self.nodes, ..Effort::scouting(self.length, self.slack, self.withheld) };
        self.withheld -= 1;
        Some(effort)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scout_gets_back_exactly_what_was_withheld() {
        for (length, estimate) in [(3, 1), (52, 40), (130, 100), (301, 21)] {
            let mut scouts = Scouts::new(length, estimate, 1_000);
            let mut count = 0;
            while let Some(effort) = scouts.after(0) {
                assert_eq!(
                    effort.refunds.iter().map(|&refund| u32::from(refund)).sum::<u32>(),
                    effort.withheld
                );
                count += 1;
            }
            assert_eq!(count, (length - estimate) / 2);
        }
    }
}
