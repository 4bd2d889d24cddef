//! A user's own problem, as a family of one.

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Diagram, Draw, Family, Model, Notate, Settings, textbook};
use crate::base::choice::unknown_choice;
use crate::base::error::{Error, error};
use crate::base::text::{excerpt, printable};
use crate::input::Found;
use crate::input::log::{Log, Mention, Mentions};
use crate::search::{Algorithm, Cost, Guarantee, JobError, Meter, Outcome, Problem};

/// A [`Problem`] that can put itself in words. That is all that a [`Solver`](crate::Solver) and a
/// [`Lab`](crate::lab::Lab) need. `examples/own_problem.rs` has one.
///
/// `Algorithm::Auto` proves its answer: it is A* if the problem's heuristic has a [`Guarantee`], and Dijkstra's
/// search if not. The solver can name two heuristics: the problem's own, and `zero`.
pub trait Describe: Problem {
    /// A state in one short line.
    fn describe_state(&self, state: &Self::State) -> String;

    /// An action in a word or two.
    fn describe_action(&self, action: &Self::Action) -> String;

    /// What is to be reached, such as `Bucharest` or `4 litres in either jug`.
    fn describe_goal(&self) -> String;

    /// A state as a report draws it. By default, its description in a box.
    fn draw(&self, state: &Self::State) -> Diagram {
        Diagram::label(self.describe_state(state))
    }

    /// What results call [`Problem::heuristic`].
    fn heuristic_name(&self) -> String {
        "custom".to_owned()
    }
}

impl<P: Describe> Notate for P {
    type Position = P::State;
    type SolutionMove = P::Action;

    fn format_start(&self) -> String {
        printable(&self.describe_state(&self.start()))
    }

    fn format_goal(&self) -> String {
        printable(&self.describe_goal())
    }

    fn format_solution(&self, actions: &[P::Action]) -> Vec<Cow<'static, str>> {
        actions.iter().map(|action| printable(&self.describe_action(action)).into()).collect()
    }
}

impl<P: Describe> Draw for P {
    fn draw_ends(&self) -> [Diagram; 2] {
        let goal = self.goal().map_or_else(|| Diagram::label(self.describe_goal()), |goal| self.draw(&goal));
        [self.draw(&self.start()), goal]
    }
}

impl<P: Describe> Family for P {
    type Model<'a>
        = OwnModel<'a, P>
    where
        P: 'a;

    const FAMILY: &'static str = "";
    const MOVES_HAVE_DIRECTIONS: bool = false;
    /// Its moves may be slow to make, and its states without end.
    const FEW_SECONDS_OF_NODES: u64 = 200_000;

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<P::Action>, Error> {
        let is_admissible = self.guarantee() >= Guarantee::Admissible;
        let algorithm = if is_admissible { Algorithm::AStar } else { Algorithm::Dijkstra };
        textbook::solve(self, &settings.with_algorithm(algorithm))
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<OwnModel<'_, P>, JobError> {
        let own_name = self.heuristic_name();
        let is_informed = match settings.heuristic.as_deref() {
            None => true,
            Some(name) if name == own_name => true,
            Some("zero") => false,
            Some(other) => return Err(unknown_choice("heuristic", other, &[&own_name, "zero"]).into()),
        };
        Ok(OwnModel { problem: self, is_informed })
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        vec!["bfs", "dijkstra", "astar", "greedy"]
    }
}

pub struct OwnModel<'a, P> {
    problem: &'a P,
    /// False under the heuristic `zero`.
    is_informed: bool,
}

impl<P: Describe> Problem for OwnModel<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(state, visit);
    }

    fn heuristic(&self, state: &P::State) -> P::Cost {
        if self.is_informed { self.problem.heuristic(state) } else { P::Cost::ZERO }
    }

    fn guarantee(&self) -> Guarantee {
        if self.is_informed { self.problem.guarantee() } else { Guarantee::Consistent }
    }

    fn unit_costs(&self) -> bool {
        self.problem.unit_costs()
    }

    fn goal(&self) -> Option<P::State> {
        self.problem.goal()
    }

    fn has_predecessors(&self) -> bool {
        self.problem.has_predecessors()
    }

    fn predecessors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.predecessors(state, visit);
    }

    fn name_rank(&self, state: &P::State) -> Option<u64> {
        self.problem.name_rank(state)
    }

    fn heap_bytes(&self) -> usize {
        self.problem.heap_bytes()
    }
}

impl<P: Describe> Model for OwnModel<'_, P> {
    type Position = P::State;
    type SolutionMove = P::Action;

    fn heuristic_name(&self) -> Cow<'static, str> {
        if self.is_informed { self.problem.heuristic_name().into() } else { "zero".into() }
    }

    fn position<'s>(&self, state: &'s P::State) -> Cow<'s, P::State> {
        Cow::Borrowed(state)
    }

    fn format_state(&self, state: &P::State) -> String {
        printable(&self.problem.describe_state(state))
    }

    fn format_action(&self, _from: &P::State, action: &P::Action) -> String {
        printable(&self.problem.describe_action(action))
    }

    fn draw_state(&self, state: &P::State) -> Diagram {
        self.problem.draw(state)
    }

    /// A line is one state as it is described, apart from spaces, any g, h and f, and a label such as `Expanding`. No state can be made from text, so
    /// each is looked for among the start and the children of those before it.
    fn find_states(&self, log: &Log) -> Result<Mentions<P::State>, Error> {
        let squeezed = |text: &str| String::from_iter(text.split_whitespace());
        let start = self.format_state(&self.start());
        let mut reached = HashMap::from([(squeezed(&start), self.start())]);
        // The first line names the start, after whatever words every line begins with.
        let first = log.lines.iter().map(|line| line.bare.trim()).find(|line| !line.is_empty());
        let label = first.and_then(|line| line.strip_suffix(&start)).unwrap_or_default();
        let mut mentions = Vec::new();
        for (index, line) in log.lines.iter().enumerate().filter(|(_, line)| !line.text.trim().is_empty()) {
            let named = |text: &str| Some((reached.get(&squeezed(text))?.clone(), text.trim_end().len()));
            let unlabelled = || {
                named(line.bare.trim_start().strip_prefix(label)?)
                    .map(|(state, _)| (state, line.bare.trim_end().len()))
            };
            let (state, end) =
                named(&line.text).or_else(|| named(&line.bare)).or_else(unlabelled).ok_or_else(|| {
                    error!(
                        UnknownName,
                        "grade.unreached-state",
                        text = excerpt(line.text.trim()),
                        start = excerpt(&start)
                    )
                    .at(line.place)
                })?;
            self.successors(&state, |_, next, _| {
                drop(reached.insert(squeezed(&self.format_state(&next)), next))
            });
            let begin = line.bare.len() - line.bare.trim_start().len();
            mentions.push(Mention::new(index, begin.min(end)..end, Ok(state)));
        }
        Ok(vec![Found::plain(mentions)])
    }

    fn solution(&self, actions: Vec<P::Action>) -> Vec<P::Action> {
        actions
    }
}
