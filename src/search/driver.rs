//! Starts the chosen algorithm, and steps it to its end.

use std::ops::ControlFlow;

use super::best_first::BestFirst;
use super::bidirectional::Bidirectional;
use super::context::{Context, Halt};
use super::cost::BadCost;
use super::deepening::Deepening;
use super::local::Local;
use super::recursive::Recursive;
use super::{
    Algorithm, Cost, Limit, Limits, Meter, Observer, Outcome, Problem, Stats, Strategy, Ties, Verdict,
};
use crate::base::error::{Error, error};

enum Stage<P: Problem> {
    BestFirst(BestFirst<P>),
    Deepening(Deepening<P>),
    Bidirectional(Bidirectional<P>),
    Recursive(Recursive<P>),
    Local(Box<Local<P>>),
    Ended(Outcome<P::Action>),
    Failed(BadCost),
}

/// A textbook search in progress.
///
/// It fails with `bad-cost` on meeting a move whose cost is negative or NaN, a path that overflows its cost
/// type, or an h that is NaN.
pub struct Search<'a, P: Problem> {
    context: Context<'a, P>,
    stage: Stage<P>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search that has expanded nothing yet.
    ///
    /// # Errors
    /// `bad-option` for a weight or a parameter that is out of range. `unsupported` for a depth limit without
    /// [`Problem::unit_costs`], for ties by name without [`Problem::name_rank`], and for
    /// bidirectional search without [`Problem::goal`] and [`Problem::predecessors`].
    pub fn new(problem: &'a P, mut strategy: Strategy, limits: &Limits) -> Result<Self, Error> {
        strategy.validate()?;
        if limits.depth.is_some() && !problem.unit_costs() {
            return Err(error!(Unsupported, "search.depth-needs-unit-costs"));
        }
        strategy.algorithm = strategy.algorithm.or_astar();
        if strategy.ties == Ties::Name && problem.name_rank(&problem.start()).is_none() {
            return Err(error!(Unsupported, "search.no-names"));
        }
        let mut context = Context {
            problem,
            strategy,
            meter: Meter::start(limits),
            stats: Stats { peak_open: 1, ..Stats::default() },
            lower_bound: 0.0,
            has_cut_off: false,
            next_poll: 0,
        };
        if context.is_admissible() {
            context.lower_bound = context.estimate(&problem.start())?.to_f64();
        }
        let stage = match strategy.algorithm {
            Algorithm::IdaStar | Algorithm::Iddfs => Stage::Deepening(Deepening::new(&context)?),
            Algorithm::Rbfs => Stage::Recursive(Recursive::new(&context)?),
            Algorithm::HillClimbing | Algorithm::Annealing => Stage::Local(Box::new(Local::new(&context)?)),
            Algorithm::Bidirectional => {
                let goal = problem.goal().ok_or_else(|| error!(Unsupported, "search.needs-whole-goal"))?;
                if !problem.has_predecessors() {
                    return Err(error!(Unsupported, "search.needs-predecessors"));
                }
                Stage::Bidirectional(Bidirectional::new(&context, goal)?)
            }
            _ => Stage::BestFirst(BestFirst::new(&context)?),
        };
        Ok(Self { context, stage })
    }

    /// Expands one node and tells `observer`. Gives the outcome once the search has ended.
    ///
    /// # Errors
    /// `bad-cost`.
    pub fn try_step(&mut self, observer: &mut impl Observer<P>) -> Result<Option<Outcome<P::Action>>, Error> {
        let flow = match &mut self.stage {
            Stage::BestFirst(search) => search.step(&mut self.context, observer),
            Stage::Deepening(search) => search.step(&mut self.context, observer),
            Stage::Bidirectional(search) => search.step(&mut self.context, observer),
            Stage::Recursive(search) => search.step(&mut self.context, observer),
            Stage::Local(search) => search.step(&mut self.context, observer),
            Stage::Ended(outcome) => return Ok(Some(outcome.clone())),
            Stage::Failed(fault) => Err(Halt::BadCost(*fault)),
        };
        let verdict = match flow {
            Ok(ControlFlow::Continue(())) => return Ok(None),
            Ok(ControlFlow::Break(verdict)) => verdict,
            Err(Halt::Limit(limit)) => limit.into(),
            Err(Halt::BadCost(fault)) => {
                self.context.lower_bound = 0.0;
                self.stage = Stage::Failed(fault);
                return Err(fault.into());
            }
        };
        let outcome = self.outcome(verdict);
        self.stage = Stage::Ended(outcome.clone());
        Ok(Some(outcome))
    }

    /// Runs to the end, telling `observer` of every expansion.
    ///
    /// # Errors
    /// `bad-cost`.
    pub fn try_watch(mut self, observer: &mut impl Observer<P>) -> Result<Outcome<P::Action>, Error> {
        loop {
            if let Some(outcome) = self.try_step(observer)? {
                return Ok(outcome);
            }
        }
    }

    /// Runs to the end.
    ///
    /// # Errors
    /// `bad-cost`.
    pub fn try_run(self) -> Result<Outcome<P::Action>, Error> {
        self.try_watch(&mut ())
    }

    /// As [`try_watch`](Self::try_watch), for a problem whose costs are known to be sound.
    ///
    /// # Panics
    /// On a bad cost.
    pub fn watch(self, observer: &mut impl Observer<P>) -> Outcome<P::Action> {
        self.try_watch(observer).expect("the problem's costs are sound")
    }

    /// The outcome if the search goes no further.
    pub(crate) fn stopped(&self, limit: Limit) -> Outcome<P::Action> {
        self.outcome(limit.into())
    }

    fn outcome(&self, verdict: Verdict<P::Action>) -> Outcome<P::Action> {
        let Context { strategy, meter, stats, lower_bound, .. } = &self.context;
        let outcome = Outcome::new(verdict, *lower_bound, strategy.algorithm.name(), meter.timed(*stats));
        if strategy.algorithm.uses_heuristic() { outcome.guided_by("custom") } else { outcome }
    }
}
