//! A heuristic that is a closure, put in place of a puzzle's own.

use std::borrow::Cow;
use std::fmt;
use std::ops::Add;
use std::sync::Arc;

use super::{Diagram, Draw, Family, FamilyOption, Flaws, Model, Notate, Settings, Solvable};
use crate::base::error::Error;
use crate::base::figure::Figure;
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{Cost, Guarantee, JobError, Meter, Outcome, Problem};

/// Your own estimate of the cost from a position `S` to the goal. A search that uses it proves nothing unless
/// you [`vouch`](Self::vouch) for it, and an [audit](crate::lab::Lab::audit) tells whether you can.
///
/// `S` is a [`tiles::Board`](crate::tiles::Board), a [`blocks::Layout`](crate::blocks::Layout), a maze's
/// `(column, row)`, the name of a graph's node, or the state of your own problem.
///
/// ```
/// use huarong::lab::Heuristic;
/// use huarong::search::Guarantee;
/// use huarong::{Solver, tiles};
///
/// let puzzle: tiles::Puzzle = "413726580".parse()?;
/// let misplaced = Heuristic::new("mine", |board: &tiles::Board| {
///     board.tiles().iter().zip(1..).filter(|&(&tile, home)| tile != 0 && tile != home).count() as f64
/// });
/// assert!(!Solver::new().solve(&misplaced.guide(&puzzle))?.solution().unwrap().optimal);
///
/// let vouched = misplaced.vouch(Guarantee::Consistent);
/// assert!(Solver::new().solve(&vouched.guide(&puzzle))?.solution().unwrap().optimal);
/// # Ok::<(), huarong::Error>(())
/// ```
pub struct Heuristic<S> {
    name: String,
    estimate: Estimate<S>,
    /// Whether `estimate` looks at the goals that are left, which take time to list.
    takes_goals: bool,
    guarantee: Guarantee,
}

type Estimate<S> = Arc<dyn Fn(&S, &[S]) -> f64 + Send + Sync>;

impl<S> Heuristic<S> {
    /// A heuristic that results call `name`.
    pub fn new(name: &str, estimate: impl Fn(&S) -> f64 + Send + Sync + 'static) -> Self {
        Self { takes_goals: false, ..Self::with_goals(name, move |position, _| estimate(position)) }
    }

    /// A heuristic that is also given the goals that are left. On a maze's tour those are the cells that are yet to be
    /// visited. At a goal there are none, and there are none for blocks, whose goal is no whole position.
    pub fn with_goals(name: &str, estimate: impl Fn(&S, &[S]) -> f64 + Send + Sync + 'static) -> Self {
        Self {
            name: name.to_owned(),
            estimate: Arc::new(estimate),
            takes_goals: true,
            guarantee: Guarantee::None,
        }
    }

    /// Promises this of it. `optimal` and `lower_bound` then rest on your word.
    pub fn vouch(self, guarantee: Guarantee) -> Self {
        Self { guarantee, ..self }
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The puzzle under this heuristic, in place of any that the solver names. `Algorithm::Auto` then means A*.
    pub fn guide<'a, P: Solvable<Position = S>>(&'a self, puzzle: &'a P) -> Guided<'a, P> {
        Guided { puzzle, heuristic: self }
    }
}

impl<S> Clone for Heuristic<S> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), estimate: Arc::clone(&self.estimate), ..*self }
    }
}

impl<S> fmt::Debug for Heuristic<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Heuristic");
        fields.field("name", &self.name).field("guarantee", &self.guarantee).finish_non_exhaustive()
    }
}

/// A puzzle under a [`Heuristic`], to hand to a [`Solver`](crate::Solver) or a [`Lab`](crate::lab::Lab).
pub struct Guided<'a, P: Solvable> {
    puzzle: &'a P,
    heuristic: &'a Heuristic<P::Position>,
}

// A default here would silently drop something of the puzzle.
#[deny(clippy::missing_trait_methods)]
impl<P: Family> Notate for Guided<'_, P> {
    type Position = P::Position;
    type SolutionMove = P::SolutionMove;

    fn format_start(&self) -> String {
        self.puzzle.format_start()
    }

    fn format_goal(&self) -> String {
        self.puzzle.format_goal()
    }

    fn format_solution(&self, moves: &[P::SolutionMove]) -> Vec<Cow<'static, str>> {
        self.puzzle.format_solution(moves)
    }

    fn format_move(&self, next: &P::SolutionMove) -> String {
        self.puzzle.format_move(next)
    }

    fn name_actions(&self, moves: &[P::SolutionMove]) -> Option<Vec<String>> {
        self.puzzle.name_actions(moves)
    }

    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        self.puzzle.rule_facts()
    }

    fn notation_key(&self) -> Vec<Message> {
        self.puzzle.notation_key()
    }

    fn identity(&self) -> String {
        self.puzzle.identity()
    }

    fn glossary(&self) -> Vec<Message> {
        self.puzzle.glossary()
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Family> Draw for Guided<'_, P> {
    fn draw_ends(&self) -> [Diagram; 2] {
        self.puzzle.draw_ends()
    }

    fn illustrate(&self, moves: &[P::SolutionMove]) -> Option<Figure> {
        self.puzzle.illustrate(moves)
    }

    fn illustrate_for_print(&self, moves: &[P::SolutionMove]) -> Option<Figure> {
        self.puzzle.illustrate_for_print(moves)
    }

    fn illustrate_moving(&self, moves: &[P::SolutionMove]) -> Option<Figure> {
        self.puzzle.illustrate_moving(moves)
    }

    fn illustrate_flaws(&self, flaws: &Flaws) -> Option<Figure> {
        self.puzzle.illustrate_flaws(flaws)
    }
}

impl<P: Family> Family for Guided<'_, P> {
    type Model<'a>
        = GuidedModel<'a, P::Model<'a>>
    where
        Self: 'a;

    const FAMILY: &'static str = P::FAMILY;
    const SWITCHES: &'static [FamilyOption] = &[];
    const MOVES_HAVE_DIRECTIONS: bool = P::MOVES_HAVE_DIRECTIONS;
    const IS_GUIDED: bool = true;
    const FEW_SECONDS_OF_NODES: u64 = P::FEW_SECONDS_OF_NODES;

    fn unsolvable_reason(&self) -> Option<&'static str> {
        self.puzzle.unsolvable_reason()
    }

    fn unsolvable_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        self.puzzle.unsolvable_facts()
    }

    /// Only a report asks, for the true optimum.
    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<P::SolutionMove>, Error> {
        self.puzzle.solve_tuned(settings)
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<Self::Model<'_>, JobError> {
        Ok(GuidedModel { model: self.puzzle.model(settings, None)?, heuristic: self.heuristic })
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        vec!["dijkstra", "astar", "greedy"]
    }

    fn check_auditable(&self) -> Result<(), Error> {
        self.puzzle.check_auditable()
    }
}

/// A cost in the problem's own type plus a closure's estimate. Paths have only the first part, so they still
/// compare exactly.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct MixedCost<C> {
    exact: C,
    estimate: f64,
}

impl<C: Cost> MixedCost<C> {
    fn exact(exact: C) -> Self {
        Self { exact, estimate: 0.0 }
    }
}

impl<C: Cost> Add for MixedCost<C> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { exact: self.exact + other.exact, estimate: self.estimate + other.estimate }
    }
}

impl<C: Cost> Cost for MixedCost<C> {
    const ZERO: Self = Self { exact: C::ZERO, estimate: 0.0 };

    fn to_f64(self) -> f64 {
        self.exact.to_f64() + self.estimate
    }

    fn try_add_cost(self, other: Self) -> Option<Self> {
        Some(Self { exact: self.exact.try_add_cost(other.exact)?, estimate: self.estimate + other.estimate })
    }

    fn may_be_rounded(self) -> bool {
        self.exact.may_be_rounded()
    }
}

pub struct GuidedModel<'a, M: Model> {
    model: M,
    heuristic: &'a Heuristic<M::Position>,
}

impl<M: Model> Problem for GuidedModel<'_, M> {
    type State = M::State;
    type Action = M::Action;
    type Cost = MixedCost<M::Cost>;

    fn start(&self) -> M::State {
        self.model.start()
    }

    fn is_goal(&self, state: &M::State) -> bool {
        self.model.is_goal(state)
    }

    fn successors(&self, state: &M::State, mut visit: impl FnMut(M::Action, M::State, Self::Cost)) {
        self.model.successors(state, |action, next, cost| visit(action, next, MixedCost::exact(cost)));
    }

    fn heuristic(&self, state: &M::State) -> Self::Cost {
        let goals = if self.heuristic.takes_goals { self.model.goals_left(state) } else { Vec::new() };
        MixedCost {
            exact: M::Cost::ZERO,
            estimate: (self.heuristic.estimate)(&self.model.position(state), &goals),
        }
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee
    }

    fn unit_costs(&self) -> bool {
        self.model.unit_costs()
    }

    fn goal(&self) -> Option<M::State> {
        self.model.goal()
    }

    fn has_predecessors(&self) -> bool {
        self.model.has_predecessors()
    }

    fn predecessors(&self, state: &M::State, mut visit: impl FnMut(M::Action, M::State, Self::Cost)) {
        self.model.predecessors(state, |action, before, cost| visit(action, before, MixedCost::exact(cost)));
    }

    fn name_rank(&self, state: &M::State) -> Option<u64> {
        self.model.name_rank(state)
    }

    fn heap_bytes(&self) -> usize {
        self.model.heap_bytes()
    }
}

impl<M: Model> Model for GuidedModel<'_, M> {
    type Position = M::Position;
    type SolutionMove = M::SolutionMove;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.name.clone().into()
    }

    fn position<'s>(&self, state: &'s M::State) -> Cow<'s, M::Position> {
        self.model.position(state)
    }

    fn format_state(&self, state: &M::State) -> String {
        self.model.format_state(state)
    }

    fn format_action(&self, from: &M::State, action: &M::Action) -> String {
        self.model.format_action(from, action)
    }

    fn draw_state(&self, state: &M::State) -> Diagram {
        self.model.draw_state(state)
    }

    fn solution(&self, actions: Vec<M::Action>) -> Vec<M::SolutionMove> {
        self.model.solution(actions)
    }

    fn is_reversible(&self) -> bool {
        self.model.is_reversible()
    }

    fn goals(&self) -> Vec<M::State> {
        self.model.goals()
    }

    fn named_states(&self) -> Option<impl Iterator<Item = M::State>> {
        self.model.named_states()
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<M::State>, Error> {
        self.model.find_states(log)
    }
}
