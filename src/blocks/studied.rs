//! Blocks in the lab.

use super::read::read_puzzle;
use super::{Generator, Metric, Puzzle, Setup};
use crate::base::error::Error;
use crate::base::message::Message;
use crate::lab::Studied;
use crate::solver::Solver;
use crate::solver::{Family, JobError};

impl Studied for Puzzle {
    fn glossary(&self) -> Vec<Message> {
        vec![self.counting(), Message::new("lab.about-blocks")]
    }

    fn usual_runs(&self) -> Vec<&'static str> {
        vec!["bfs", "astar:distance", "astar:blocking", "astar:blocking:weight=5", "greedy:blocking"]
    }

    fn sample_depths(&self) -> Vec<usize> {
        let is_traditional =
            self.rules.start.general().is_some() && self.metric == Metric::Moves && !self.rules.lanes;
        if is_traditional { (10..=80).step_by(10).collect() } else { Vec::new() }
    }

    fn draw_samples(
        &self,
        depth: usize,
        count: usize,
        seed: u64,
        solver: &Solver,
    ) -> Result<Vec<Self>, JobError> {
        let mut generator = Generator::new(seed);
        (0..count).map(|_| generator.layout(Some(depth), solver)).collect()
    }

    fn at(&self, state: &str) -> Result<Self, Error> {
        let setup =
            Setup { goal: Some(self.write_goal()), metric: Some(self.metric), lanes: Some(self.rules.lanes) };
        Ok(read_puzzle(state, &setup)?.puzzle)
    }
}
