//! The graph of the moves that lie on some shortest solution.

use std::collections::VecDeque;

use crate::search::{Limit, Reservation};

pub(super) const START: u32 = 0;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
    /// Its index among the successors of its state.
    pub choice: u32,
}

pub(super) struct Routes {
    /// In the order of the nodes that they leave.
    steps: Vec<Step>,
    /// The fewest steps from each node to a goal.
    nearest: Vec<u32>,
    _memory: Reservation,
}

impl Routes {
    /// Keeps the steps from which a goal can be reached. Each must be on a cheapest path from the start.
    pub fn new(
        nodes: usize,
        mut steps: Vec<Step>,
        goals: &[u32],
        mut memory: Reservation,
    ) -> Result<Self, Limit> {
        let mut nearest = memory.filled(nodes.max(1), UNREACHED)?;
        // Two edges between the same two nodes are written alike, and so make one solution.
        steps.sort_unstable_by_key(|step| (step.to, step.from, step.choice));
        steps.dedup_by_key(|step| (step.to, step.from));
        let mut queue = VecDeque::from_iter(goals.iter().copied());
        for &goal in goals {
            nearest[goal as usize] = 0;
        }
        while let Some(node) = queue.pop_front() {
            let first = steps.partition_point(|step| step.to < node);
            for step in steps[first..].iter().take_while(|step| step.to == node) {
                if nearest[step.from as usize] == UNREACHED {
                    nearest[step.from as usize] = nearest[node as usize] + 1;
                    queue.push_back(step.from);
                }
            }
        }
        steps.retain(|step| nearest[step.to as usize] != UNREACHED);
        steps.sort_unstable_by_key(|step| (step.from, step.choice));
        Ok(Self { steps, nearest, _memory: memory })
    }

    pub fn nodes(&self) -> usize {
        self.nearest.len()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn steps_from(&self, node: u32) -> &[Step] {
        let first = self.steps.partition_point(|step| step.from < node);
        let count = self.steps[first..].iter().take_while(|step| step.from == node).count();
        &self.steps[first..first + count]
    }

    pub fn is_goal(&self, node: u32) -> bool {
        self.nearest[node as usize] == 0
    }

    pub fn fewest_steps(&self, node: u32) -> usize {
        self.nearest[node as usize] as usize
    }
}
