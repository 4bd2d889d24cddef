//! Scouts: incomplete iterations that try the likeliest paths before IDA* tries them all, as in limited discrepancy
//! search.
//!
//! A path's slack is the number of its moves that may raise the estimate. Solutions tend to use their slack evenly,
//! while most of the tree uses it early, so a scout withholds some at the root and returns it with depth. Shorter
//! solutions have already been ruled out, so whatever a scout finds is optimal. Only a full iteration raises the
//! bound.

/// All the slack is back by this share of the solution's length.
const REFUNDED_BY: f64 = 0.75;
/// With a budget of fewer nodes than this, there are no scouts.
const MIN_NODES: u64 = 300;
/// Roughly how many times more nodes a scout takes for each move of slack that it starts with.
const GROWTH: u64 = 3;

/// The slack that a node gets back at each depth, for a scout whose root has `slack`, of which some is `withheld`.
pub(super) fn refunds(length: u32, slack: u32, withheld: u32) -> Vec<u8> {
    let mut refunds = vec![0; length as usize + 1];
    for refund in 1..=withheld {
        let depth = f64::from(refund * length) * REFUNDED_BY / f64::from(slack);
        refunds[depth as usize] += 1;
    }
    refunds
}

/// The scouts for one bound, each wider than the last, which share a budget of nodes.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Scouts {
    withheld: u32,
    nodes: u64,
}

impl Scouts {
    pub fn new(length: u32, estimate: u32, nodes: u64) -> Self {
        let slack = length.saturating_sub(estimate) / 2;
        Self { withheld: if nodes < MIN_NODES { 0 } else { slack }, nodes }
    }

    /// The next scout, if one is likely to finish, given the nodes that the last one took: the slack that it
    /// withholds, and the nodes after which it is given up.
    pub fn after(&mut self, spent: u64) -> Option<(u32, u64)> {
        self.nodes = self.nodes.saturating_sub(spent);
        if self.withheld == 0 || GROWTH * spent > self.nodes {
            return None;
        }
        self.withheld -= 1;
        Some((self.withheld + 1, self.nodes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scout_gets_back_exactly_what_was_withheld() {
        for (length, estimate) in [(3, 1), (52, 40), (130, 100), (301, 21)] {
            let slack = (length - estimate) / 2;
            let mut scouts = Scouts::new(length, estimate, 1_000);
            let mut count = 0;
            while let Some((withheld, _)) = scouts.after(0) {
                let before_the_goal = &refunds(length, slack, withheld)[..length as usize];
                assert_eq!(before_the_goal.iter().map(|&refund| u32::from(refund)).sum::<u32>(), withheld);
                count += 1;
            }
            assert_eq!(count, slack);
        }
    }
}
