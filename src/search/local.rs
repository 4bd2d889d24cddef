//! Hill climbing and simulated annealing. Each walks from a state to a neighbour, going by h alone. Since a lower h
//! is better, to climb is to go downhill.
//!
//! A solution must begin at the start, so a restart cannot jump to a random state as it does in optimisation. Hill
//! climbing goes back to the start and makes some random moves, and annealing goes back and heats up again.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::context::{Context, Flow, Halt};
use super::cost::{BadCost, is_cheaper};
use super::frame::Frame;
use super::problem::Edge;
use super::{
    Algorithm, Child, ChildStatus, Cost, Cutoff, Decision, Observer, Parameters, Problem, Reservation, Step,
};
use crate::base::random::Random;

/// What cutting the loops out of the walk takes for each of its nodes.
const INDEX_BYTES: usize = 48;

pub(super) struct Local<P: Problem> {
    /// Every node since the start or the last restart. The last is the current one.
    walk: Vec<Frame<P>>,
    /// The neighbours that this step looks at.
    neighbours: Vec<Frame<P>>,
    parameters: Parameters,
    random: Random,
    is_stuck: bool,
    restarts_made: u32,
    sideways_made: u32,
    random_moves_left: usize,
    first_temperature: f64,
    temperature: f64,
    edges: Vec<Edge<P>>,
    memory: Reservation,
}

/// The mean change of h over the start's moves, so that a usual uphill move is at first made about a third of the time.
fn default_temperature<P: Problem>(context: &Context<P>, root: &Frame<P>) -> Result<f64, BadCost> {
    let mut edges = Vec::new();
    context.generate(&root.state, None, false, &mut edges)?;
    let mut changes = Vec::new();
    for (_, state, _) in edges {
        changes.push((context.estimate(&state)?.to_f64() - root.f).abs());
    }
    changes.retain(|change| change.is_normal());
    Ok(if changes.is_empty() { 1.0 } else { changes.iter().sum::<f64>() / changes.len() as f64 })
}

impl<P: Problem> Local<P> {
    pub fn new(context: &Context<P>) -> Result<Self, BadCost> {
        let root = Frame::root(context)?;
        let parameters = context.strategy.parameters;
        let temperature = match parameters.temperature {
            None if context.strategy.algorithm == Algorithm::Annealing => {
                default_temperature(context, &root)?
            }
            given => given.unwrap_or_default(),
        };
        Ok(Self {
            walk: vec![root],
            neighbours: Vec::new(),
            parameters,
            random: Random::new(parameters.seed),
            is_stuck: false,
            restarts_made: 0,
            sideways_made: 0,
            random_moves_left: 0,
            first_temperature: temperature,
            temperature,
            edges: Vec::new(),
            memory: context.meter.reservation(),
        })
    }

    fn current(&self) -> &Frame<P> {
        self.walk.last().expect("the walk holds the root")
    }

    pub fn step<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        loop {
            let node = self.current();
            if context.problem.is_goal(&node.state) {
                return self.solved(context, observer);
            }
            if !self.is_stuck {
                if !context.cuts_off(node.depth, node.h) {
                    return self.expand(context, observer);
                }
                if O::WATCHING {
                    observer.passed_over(
                        node.describe(),
                        Cutoff::by_limit(node.depth, context.meter.limits.depth),
                    );
                }
            }
            // No restart helps where the search cannot leave the start.
            if self.restarts_made == self.parameters.restarts || context.stats.generated == 0 {
                return context.exhausted();
            }
            self.restart();
            observer.restarted();
        }
    }

    fn restart(&mut self) {
        self.walk.truncate(1);
        self.is_stuck = false;
        self.restarts_made += 1;
        self.sideways_made = 0;
        self.random_moves_left = 1 + self.random.below(Parameters::MAX_RANDOM_MOVES);
        self.temperature = self.first_temperature;
    }

    fn expand<O: Observer<P>>(&mut self, context: &mut Context<P>, observer: &mut O) -> Flow<P> {
        context.begin_expansion()?;
        self.memory.make_room(&mut self.walk, 1, INDEX_BYTES + context.problem.heap_bytes())?;
        let is_annealing = context.strategy.algorithm == Algorithm::Annealing;
        let temperature = is_annealing.then_some(self.temperature);
        let goal = self.make_neighbours(context, is_annealing || self.random_moves_left > 0)?;
        let chosen = match goal {
            Some(index) => Some((index, self.slope_to(index))),
            None if is_annealing => self.anneal(),
            None => self.climb(),
        };

        if O::WATCHING {
            let refusal = match chosen {
                Some(_) => Decision::NotChosen,
                None if is_annealing => Decision::Refused,
                None => Decision::NotLower,
            };
            let describe = |(index, neighbour): (usize, &Frame<P>)| {
                let decision =
                    chosen.filter(|&(own, _)| own == index).map_or(refusal, |(_, decision)| decision);
                let fate = if decision.is_move() { ChildStatus::Added } else { ChildStatus::Discarded };
                Child {
                    decision: Some(decision),
                    ..Child::new(neighbour.action(), neighbour.describe(), fate, None)
                }
            };
            let children = self.neighbours.iter().enumerate().map(describe).collect();
            let sizes = [usize::from(chosen.is_some()), 0];
            let step = Step::new(context.stats.expanded, self.current().describe(), children, sizes);
            observer.expanded(Step { temperature, ..step });
        }
        if let Some((index, _)) = chosen {
            self.walk.push(self.neighbours.swap_remove(index));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Makes every neighbour, or a random one alone. Gives the index of one that ends the search as it is made.
    fn make_neighbours(
        &mut self,
        context: &mut Context<P>,
        is_one_at_random: bool,
    ) -> Result<Option<usize>, Halt> {
        let node = self.walk.last().expect("the walk holds the root");
        context.generate(&node.state, None, false, &mut self.edges)?;
        if is_one_at_random && !self.edges.is_empty() {
            let drawn = self.random.below(self.edges.len());
            self.edges.swap(0, drawn);
            self.edges.truncate(1);
        }
        self.neighbours.clear();
        for edge in self.edges.drain(..) {
            context.stats.generated += 1;
            let is_end = context.ends_on_making(&edge.1);
            self.neighbours.push(node.child(context, edge)?);
            if is_end {
                return Ok(Some(self.neighbours.len() - 1));
            }
        }
        Ok(None)
    }

    fn slope_to(&self, index: usize) -> Decision {
        let (here, there) = (self.current().f, self.neighbours[index].f);
        if is_cheaper(there, here) {
            Decision::Downhill
        } else if is_cheaper(here, there) {
            Decision::Uphill
        } else {
            Decision::Sideways
        }
    }

    /// The first of the lowest neighbours, or a random one on a plateau, where the first would lead round in circles.
    fn climb(&mut self) -> Option<(usize, Decision)> {
        let indices = 0..self.neighbours.len();
        let lowest = indices
            .clone()
            .min_by(|&one, &other| self.neighbours[one].f.total_cmp(&self.neighbours[other].f));
        match lowest.map(|index| (index, self.slope_to(index))) {
            Some((index, _)) if self.random_moves_left > 0 => {
                self.random_moves_left -= 1;
                Some((index, Decision::Random))
            }
            Some((index, Decision::Downhill)) => {
                self.sideways_made = 0;
                Some((index, Decision::Downhill))
            }
            Some((_, Decision::Sideways)) if self.sideways_made < self.parameters.sideways => {
                self.sideways_made += 1;
                let level =
                    Vec::from_iter(indices.filter(|&index| self.slope_to(index) == Decision::Sideways));
                Some((*self.random.pick(&level), Decision::Sideways))
            }
            _ => {
                self.is_stuck = true;
                None
            }
        }
    }

    /// Accepts the one neighbour by the Metropolis rule, and cools.
    fn anneal(&mut self) -> Option<(usize, Decision)> {
        let Some(neighbour) = self.neighbours.first() else {
            self.is_stuck = true;
            return None;
        };
        let chance = ((self.current().f - neighbour.f) / self.temperature).exp();
        let slope = self.slope_to(0);
        let is_accepted = slope != Decision::Uphill || self.random.fraction() < chance;
        self.temperature *= self.parameters.cooling;
        self.is_stuck = self.temperature * Parameters::FREEZING_FACTOR < self.first_temperature;
        is_accepted.then_some((0, slope))
    }

    /// Ends the search with the walk, less its loops.
    fn solved<O: Observer<P>>(&self, context: &Context<P>, observer: &mut O) -> Flow<P> {
        let last_visits: FxHashMap<&P::State, usize> =
            self.walk.iter().enumerate().map(|(index, frame)| (&frame.state, index)).collect();
        // Each state is left by the move that left it last.
        let next = |&index: &usize| {
            let last_visit = last_visits.get(&self.walk[index].state).map_or(index, |&last| last.max(index));
            Some(last_visit + 1).filter(|&next| next < self.walk.len())
        };
        let kept = std::iter::successors(Some(0), next).map(|index| &self.walk[index]);
        context.solved(Frame::path(kept), observer)
    }
}
