//! One textbook search, step by step.

use std::ops::ControlFlow;

use serde::{Deserialize, Deserializer, Serialize};

use super::recorder::{PathNode, Recorder, format_action};
use super::{Conventions, Lab, Recording};
use crate::base::error::Error;
use crate::base::figure::Figure;
use crate::base::message::Message;
use crate::search::{Child, CostSum, Cutoff, Limit, Limits, Node, Observer, Outcome, Step};
use crate::solver::{Diagram, Model, Settings, Solvable, textbook};

/// A search and its first steps, with all that a report of it needs. States and actions are in their written
/// form, and `M` is a move of the solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace<M> {
    /// How the search ended, and its counts.
    pub outcome: Outcome<M>,
    /// What those counts depend on.
    pub conventions: Conventions,
    /// The cost of the best solution, where the search or a few seconds of the tuned solver proved it.
    pub optimum: Option<f64>,
    #[serde(deserialize_with = "sound_recording")]
    pub(crate) recording: Recording,
    /// The first states of the solution, and the moves between them.
    pub(crate) stations: Vec<PathNode>,
    pub(crate) written_moves: Vec<String>,
    pub(crate) ends: [Diagram; 2],
    pub(crate) is_refuted: bool,
    pub(crate) glossary: Vec<Message>,
    /// For a family that has pictures.
    pub(crate) puzzle_picture: Option<Figure>,
    pub(crate) solution_picture: Option<Figure>,
}

fn sound_recording<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Recording, D::Error> {
    let recording = Recording::deserialize(deserializer)?;
    if recording.is_sound() { Ok(recording) } else { Err(serde::de::Error::custom("the trace is damaged")) }
}

impl<M> Trace<M> {
    /// The expansions that were recorded, in order.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<String, String>> {
        (0..self.recording.steps.len()).map(|step| self.recording.written_step(step))
    }

    /// Whether the search went on after the last recorded step.
    pub fn is_cut(&self) -> bool {
        self.recording.is_cut
    }

    /// The nodes that were taken and not expanded after this many steps and before the next, in order.
    pub fn passed_over_after(&self, steps: usize) -> Vec<(Node<String>, Cutoff)> {
        let passes = self.recording.passes_before(steps.min(self.recording.steps.len() + 1)).iter();
        passes.map(|pass| (self.recording.written_node(pass.node as usize), pass.cutoff)).collect()
    }

    /// OPEN after this many steps, the next to be taken first. A bidirectional search has two: that of the start's
    /// half, and then that of the goal's. `None` beyond the recorded steps.
    pub fn open_after(&self, steps: usize) -> Option<Vec<Node<String>>> {
        self.list_after(steps, Recording::open_after)
    }

    /// CLOSED after this many steps, the oldest first. `None` beyond the recorded steps.
    pub fn closed_after(&self, steps: usize) -> Option<Vec<Node<String>>> {
        self.list_after(steps, Recording::closed_after)
    }

    /// For a local search, a number of steps and h after them, at up to 512 even intervals over the whole search.
    pub fn heights(&self) -> &[(u64, f64)] {
        &self.recording.heights.points
    }

    /// g + h at one of the solution's states.
    fn f_at(&self, index: usize) -> Option<CostSum> {
        self.stations.get(index).map(|node| CostSum::of_path(node.g, index) + node.h.into())
    }

    /// Whether h falls by at most the cost of the move from this state of the solution. `None` at the last.
    pub(crate) fn is_monotone_at(&self, index: usize) -> Option<bool> {
        Some(!self.f_at(index)?.exceeds(self.f_at(index + 1)?))
    }

    /// Whether g + h is at most the optimum at this state of the solution. `None` if the optimum is not known.
    pub(crate) fn is_within_optimum_at(&self, index: usize) -> Option<bool> {
        let moves = self.outcome.solution()?.moves.len();
        Some(!self.f_at(index)?.exceeds(CostSum::of_path(self.optimum?, moves)))
    }

    fn list_after(&self, steps: usize, list: fn(&Recording, u32) -> Vec<usize>) -> Option<Vec<Node<String>>> {
        let nodes = (steps <= self.recording.steps.len()).then(|| list(&self.recording, steps as u32))?;
        Some(nodes.into_iter().map(|node| self.recording.written_node(node)).collect())
    }
}

/// A step that has just been made. Nothing is written out unless it is asked for.
pub(crate) struct Expansion<'a> {
    pub number: u64,
    /// It ends with this step, unless it is cut.
    pub recording: &'a Recording,
    /// The step with its states written, and apart from it, its children's actions.
    pub written: &'a dyn Fn() -> Step<String, ()>,
    actions: &'a dyn Fn() -> Vec<String>,
    /// The recording's nodes that are in OPEN, in order.
    pub open: &'a dyn Fn() -> Vec<usize>,
}

impl Expansion<'_> {
    fn step(&self) -> Step<String, String> {
        let step = (self.written)();
        let with_action = |(child, action): (&Child<String, ()>, String)| {
            child.with_parts(child.node.state.clone(), action)
        };
        step.with_parts(
            step.node.state.clone(),
            step.children.iter().zip((self.actions)()).map(with_action).collect(),
        )
    }
}

struct Watcher<'a, M: Model, F> {
    recorder: Recorder<'a, M>,
    listener: F,
    flow: ControlFlow<()>,
}

fn write_step<M: Model>(model: &M, step: &Step<M::State, M::Action>) -> Step<String, ()> {
    let children =
        step.children.iter().map(|child| child.with_parts(model.format_state(&child.node.state), ()));
    step.with_parts(model.format_state(&step.node.state), children.collect())
}

impl<M: Model, F: FnMut(Expansion) -> ControlFlow<()>> Observer<M> for Watcher<'_, M, F> {
    fn expanded(&mut self, step: Step<M::State, M::Action>) {
        self.recorder.record(&step);
        let recorder = &self.recorder;
        self.flow = (self.listener)(Expansion {
            number: step.number,
            recording: &recorder.recording,
            written: &|| write_step(recorder.model, &step),
            actions: &|| {
                step.children.iter().map(|child| format_action(recorder.model, &step, child)).collect()
            },
            open: &|| recorder.open.iter().map(|place| place.node as usize).collect(),
        });
    }

    fn passed_over(&mut self, node: Node<M::State>, cutoff: Cutoff) {
        self.recorder.record_pass(&node, cutoff);
    }

    fn met(&mut self, state: &M::State, cost: f64) {
        self.recorder.note_meeting(state, cost);
    }

    fn backed_up(&mut self, node: Node<M::State>) {
        self.recorder.record_backup(&node);
    }

    fn restarted(&mut self) {
        self.recorder.note_restart();
    }

    fn solved(&mut self, path: &[(&M::State, f64)]) {
        self.recorder.record_solution(path);
    }
}

impl<P: Solvable> Lab<'_, P> {
    /// Runs the solver's textbook search, which is A* unless it names another, and records its first steps.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn trace(&self) -> Result<Trace<P::SolutionMove>, Error> {
        Ok(self.complete(self.record(&mut |_| ControlFlow::Continue(()))?))
    }

    /// As [`trace`](Self::trace), and tells `listener` of every step as it is made, recorded or not. A break
    /// cancels the search.
    ///
    /// # Errors
    /// As for [`Solver::solve`](crate::Solver::solve).
    pub fn watch(
        &self,
        mut listener: impl FnMut(Step<String, String>) -> ControlFlow<()>,
    ) -> Result<Trace<P::SolutionMove>, Error> {
        Ok(self.complete(self.record(&mut |expansion| listener(expansion.step()))?))
    }

    /// A trace without the parts that only a report needs.
    pub(crate) fn record(
        &self,
        listener: &mut dyn FnMut(Expansion) -> ControlFlow<()>,
    ) -> Result<Trace<P::SolutionMove>, Error> {
        let mut recording = Recording::default();
        let mut stations = Vec::new();
        let outcome = textbook::search(self.puzzle, self.settings, |model, mut search| {
            let recorder = Recorder::new(model, self.settings, self.recorded_steps);
            let mut watcher = Watcher { recorder, listener, flow: ControlFlow::Continue(()) };
            let outcome = loop {
                match search.try_step(&mut watcher)? {
                    Some(outcome) => break outcome,
                    None if watcher.flow.is_break() => break search.stopped(Limit::Cancelled),
                    None => {}
                }
            };
            (recording, stations) = watcher.recorder.finish();
            Ok(outcome)
        })?;
        Ok(Trace {
            optimum: proved_cost(&outcome),
            outcome,
            conventions: Conventions::of::<P>(self.settings),
            recording,
            stations,
            written_moves: Vec::new(),
            ends: self.puzzle.draw_ends(),
            is_refuted: self.puzzle.unsolvable_reason().is_some(),
            glossary: Vec::new(),
            puzzle_picture: None,
            solution_picture: None,
        })
    }

    /// Adds the parts that only a report needs.
    pub(crate) fn complete(&self, mut trace: Trace<P::SolutionMove>) -> Trace<P::SolutionMove> {
        trace.glossary = self.puzzle.glossary();
        trace.glossary.extend(
            self.definitions(&self.settings.with_algorithm(self.settings.strategy.algorithm.or_astar())),
        );
        trace.puzzle_picture = self.puzzle.illustrate(&[]);
        if let Some(solution) = trace.outcome.solution() {
            let shown = &solution.moves[..trace.stations.len() - 1];
            let moves = || self.puzzle.format_solution(shown).into_iter().map(String::from).collect();
            trace.written_moves = self.puzzle.name_actions(shown).unwrap_or_else(moves);
            trace.solution_picture = self.puzzle.illustrate(&solution.moves);
            // A report holds h against the optimum.
            if trace.optimum.is_none() && self.settings.strategy.algorithm.uses_heuristic() {
                trace.optimum = self.find_optimum();
            }
        }
        trace
    }

    fn find_optimum(&self) -> Option<f64> {
        let limits =
            Limits { depth: None, nodes: Some(P::FEW_SECONDS_OF_NODES), ..self.settings.limits.clone() };
        proved_cost(&self.puzzle.solve_tuned(&Settings::new(limits, self.settings.cache.clone())).ok()?)
    }
}

fn proved_cost<M>(outcome: &Outcome<M>) -> Option<f64> {
    outcome.solution().filter(|solution| solution.optimal).map(|solution| solution.cost)
}
