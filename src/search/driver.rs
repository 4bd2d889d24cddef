//! Starts the chosen algorithm, steps it, and words its end.

use super::best_first::BestFirst;
use super::bidirectional::Bidirectional;
use super::deepening::Deepening;
use super::problem::Edge;
use super::{
    Algorithm, Cost, Guarantee, Limit, Limits, Meter, Observer, Outcome, Problem, Solution, Stats, Strategy,
    Verdict,
};
use crate::base::error::{Error, refuse};

/// What every algorithm works with.
pub(super) struct Context<'a, P: Problem> {
    pub problem: &'a P,
    pub strategy: Strategy,
    pub meter: Meter,
    pub stats: Stats,
    pub lower_bound: f64,
    /// Whether the depth limit has hidden part of the graph.
    pub cut_off: bool,
}

/// An algorithm's last word, or `Ok` to go on.
pub(super) type Flow<P> = Result<(), Verdict<<P as Problem>::Action>>;

impl<M> From<Limit> for Verdict<M> {
    fn from(limit: Limit) -> Self {
        Self::Stopped(limit, None)
    }
}

impl<P: Problem> Context<'_, P> {
    /// Counts one more expansion, if the limits allow it.
    pub fn begin_expansion(&mut self) -> Result<(), Limit> {
        self.meter.tick(self.stats.expanded, 64, self.lower_bound)?;
        self.stats.expanded += 1;
        Ok(())
    }

    pub fn note_open(&mut self, open: usize) {
        self.stats.peak_open = self.stats.peak_open.max(open as u64);
    }

    /// Records that a node with this f is the best left.
    pub fn note_least_f(&mut self, f: f64) {
        if f > self.lower_bound && self.strategy.bounds_optimum(self.problem) {
            self.lower_bound = f;
        }
    }

    /// Whether a node that is no goal is too deep to lead to one within the depth limit.
    pub fn cuts_off(&mut self, depth: u32, h: P::Cost) -> bool {
        let too_deep = self.meter.limits.depth.is_some_and(|most| {
            let still_to_go =
                if self.problem.guarantee() >= Guarantee::Admissible { h.to_f64() } else { 0.0 };
            f64::from(depth) + still_to_go.max(1.0) > f64::from(most)
        });
        self.cut_off |= too_deep;
        too_deep
    }

    /// Lists the moves from `state`, or those to it, without the one straight back to `parent`.
    pub fn generate(
        &self,
        state: &P::State,
        parent: Option<&P::State>,
        backward: bool,
        edges: &mut Vec<Edge<P>>,
    ) {
        let keep = |action, next, cost| {
            if Some(&next) != parent {
                edges.push((action, next, cost));
            }
        };
        if backward { self.problem.predecessors(state, keep) } else { self.problem.successors(state, keep) }
    }

    pub fn solved(&self, path: Vec<(P::Action, P::Cost)>) -> Verdict<P::Action> {
        let cost = path.iter().fold(P::Cost::ZERO, |sum, (_, cost)| sum + *cost).to_f64();
        let optimal = path.is_empty() || self.strategy.proves_optimum(self.problem);
        Verdict::Solved(Solution {
            moves: path.into_iter().map(|(action, _)| action).collect(),
            cost,
            optimal,
        })
    }

    /// The verdict when no node is left to try.
    pub fn exhausted(&mut self) -> Verdict<P::Action> {
        match self.meter.limits.depth {
            Some(most) if self.cut_off => {
                self.lower_bound = self.lower_bound.max(f64::from(most) + 1.0);
                Limit::Depth.into()
            }
            _ => Verdict::Unsolvable,
        }
    }
}

enum Engine<P: Problem> {
    BestFirst(BestFirst<P>),
    Deepening(Deepening<P>),
    Bidirectional(Bidirectional<P>),
    Ended(Outcome<P::Action>),
}

/// A textbook search in progress.
pub struct Search<'a, P: Problem> {
    context: Context<'a, P>,
    engine: Engine<P>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search that has expanded nothing yet.
    ///
    /// # Errors
    /// `bad-option` for a weight that is negative or not a number. `unsupported` for a depth limit without
    /// [`Problem::unit_costs`], and for bidirectional search without [`Problem::goal`].
    pub fn new(problem: &'a P, mut strategy: Strategy, limits: &Limits) -> Result<Self, Error> {
        strategy.validate()?;
        if limits.depth.is_some() && !problem.unit_costs() {
            return Err(refuse!(Unsupported, "search.depth-needs-unit-costs"));
        }
        if strategy.algorithm == Algorithm::Auto {
            strategy.algorithm = Algorithm::AStar;
        }
        let admissible = problem.guarantee() >= Guarantee::Admissible;
        let lower_bound =
            if admissible { strategy.estimate(problem, &problem.start()).to_f64() } else { 0.0 };
        let (meter, stats) = (Meter::start(limits), Stats { peak_open: 1, ..Stats::default() });
        let context = Context { problem, strategy, meter, stats, lower_bound, cut_off: false };
        let engine = match strategy.algorithm {
            Algorithm::IdaStar | Algorithm::Iddfs => Engine::Deepening(Deepening::new(&context)),
            Algorithm::Jps => return Err(refuse!(Unsupported, "search.jps")),
            Algorithm::Bidirectional => {
                let goal = problem.goal().ok_or_else(|| refuse!(Unsupported, "search.needs-whole-goal"))?;
                Engine::Bidirectional(Bidirectional::new(&context, goal))
            }
            _ => Engine::BestFirst(BestFirst::new(&context)),
        };
        Ok(Self { context, engine })
    }

    /// Expands one node and tells `observer`. Gives the outcome once the search has ended.
    pub fn step(&mut self, observer: &mut impl Observer<P>) -> Option<Outcome<P::Action>> {
        let context = &mut self.context;
        let flow = match &mut self.engine {
            Engine::BestFirst(engine) => engine.step(context, observer),
            Engine::Deepening(engine) => engine.step(context, observer),
            Engine::Bidirectional(engine) => engine.step(context, observer),
            Engine::Ended(outcome) => return Some(outcome.clone()),
        };
        let (verdict, algorithm) = (flow.err()?, context.strategy.algorithm);
        let outcome =
            Outcome::new(verdict, context.lower_bound, algorithm.name(), context.meter.timed(context.stats));
        let outcome = if algorithm.uses_heuristic() { outcome.guided_by("custom") } else { outcome };
        self.engine = Engine::Ended(outcome.clone());
        Some(outcome)
    }

    /// Runs to the end, telling `observer` of every expansion.
    pub fn watch(mut self, observer: &mut impl Observer<P>) -> Outcome<P::Action> {
        loop {
            if let Some(outcome) = self.step(observer) {
                return outcome;
            }
        }
    }

    /// Runs to the end.
    pub fn run(self) -> Outcome<P::Action> {
        self.watch(&mut ())
    }
}
