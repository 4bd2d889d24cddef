//! Scouts: incomplete iterations that try the likeliest paths before IDA* tries them all, as in limited discrepancy
//! search.
//!
//! A path's slack is the number of its moves that may raise the estimate. Solutions tend to use their slack evenly,
//! while most of the tree uses it early, so a scout withholds some at the root and returns it with depth. Shorter
//! solutions have already been ruled out, so whatever a scout finds is optimal. Only a full iteration raises the
//! bound.

/// All the slack is back by this share of the solution's length.
const REFUNDED_BY: f64 = 0.75;
/// After an iteration with fewer nodes than this, the next one gets no scouts.
const MIN_NODES: u64 = 300;
/// Roughly how many times more nodes a scout takes for each move of slack that it starts with.
const GROWTH: u64 = 3;

/// Which paths an iteration follows, and for how long.
pub(in crate::tiles) struct IterationPlan {
    /// The slack that the root does not get.
    pub withheld: u32,
    /// The slack that a node gets back from its parent, by the parent's depth.
    pub refunds: Vec<u8>,
    pub nodes: u64,
}

impl IterationPlan {
    pub fn full(length: u32) -> Self {
        Self { withheld: 0, refunds: vec![0; length as usize], nodes: u64::MAX }
    }

    /// The plan of a scout whose root has `slack`, of which some is withheld.
    pub fn scouting(length: u32, slack: u32, withheld: u32) -> Self {
        let mut plan = Self { withheld, ..Self::full(length) };
        for refund in 1..=withheld {
            let depth = f64::from(refund * length) * REFUNDED_BY / f64::from(slack);
            plan.refunds[depth as usize] += 1;
        }
        plan
    }
}

/// The scouts for one bound, each wider than the last. Together they cost no more than the iteration before.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct Scouts {
    length: u32,
    slack: u32,
    withheld: u32,
    nodes: u64,
}

impl Scouts {
    pub fn new(length: u32, estimate: u32, last_iteration: u64) -> Self {
        let slack = (length - estimate) / 2;
        let withheld = if last_iteration < MIN_NODES { 0 } else { slack };
        Self { length, slack, withheld, nodes: last_iteration }
    }

    /// The next scout, if one is likely to finish, given the nodes that the last one took.
    pub fn after(&mut self, spent: u64) -> Option<IterationPlan> {
        self.nodes = self.nodes.saturating_sub(spent);
        if self.withheld == 0 || GROWTH * spent > self.nodes {
            return None;
        }
        let plan = IterationPlan {
            nodes: self.nodes,
            ..IterationPlan::scouting(self.length, self.slack, self.withheld)
        };
        self.withheld -= 1;
        Some(plan)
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
            while let Some(plan) = scouts.after(0) {
                assert_eq!(plan.refunds.iter().map(|&refund| u32::from(refund)).sum::<u32>(), plan.withheld);
                count += 1;
            }
            assert_eq!(count, (length - estimate) / 2);
        }
    }
}
