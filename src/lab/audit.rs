//! Tries a heuristic on every state that can reach the goal.

use serde::{Deserialize, Serialize};

use super::Lab;
use super::distances::{Distance, Scope, visit_by_distance};
use crate::base::error::{Error, error};
use crate::base::figure::Figure;
use crate::base::number::AsNumber;
use crate::search::{BadCost, Cost, CostSum, JobError, Meter, Problem};
use crate::solver::{Diagram, Flaws, Model, Solvable, textbook};

/// The most flaws of each kind that are listed.
const MAX_LISTED: usize = 1000;

/// What a heuristic was found to be, over every state that can reach the goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Audit {
    /// The heuristic's name.
    pub heuristic: String,
    /// The goal, as written.
    pub goal: String,
    /// How many states were tried.
    pub states: usize,
    /// On how many of them h is above the true distance.
    pub overestimates: usize,
    /// Whether it never overestimates.
    pub admissible: bool,
    /// Whether it is 0 at a goal, and no move lowers it by more than the move's cost.
    pub consistent: bool,
    /// The overestimate nearest the goal.
    pub example: Option<Overestimate>,
    /// The move nearest the goal that lowers h by more than it costs.
    pub inconsistency: Option<Inconsistency>,
    /// For a graph, each node that overestimates, the nearest first and 1,000 at most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overestimated: Vec<Overestimate>,
    /// For a graph, each edge that is inconsistent, and 1,000 at most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inconsistencies: Vec<Inconsistency>,
    /// h at each true distance, the nearest first.
    pub distances: Vec<Layer>,
    /// The command line leaves this out of its JSON.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) presentation: Option<Presentation>,
}

/// A state whose h is above its distance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overestimate {
    /// The state, as written.
    pub state: String,
    /// Its h.
    #[serde(with = "AsNumber")]
    pub h: f64,
    /// Its true distance.
    #[serde(with = "AsNumber")]
    pub distance: f64,
}

/// A move that lowers h by more than it costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inconsistency {
    /// The state that it starts from, as written.
    pub state: String,
    /// That state's h.
    #[serde(with = "AsNumber")]
    pub h: f64,
    /// The state that it leads to.
    pub child: String,
    /// That state's h.
    #[serde(with = "AsNumber")]
    pub child_h: f64,
    /// What the move costs.
    #[serde(with = "AsNumber")]
    pub cost: f64,
}

/// The states at one distance from the goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// Their true distance.
    #[serde(with = "AsNumber")]
    pub distance: f64,
    /// How many they are.
    pub states: usize,
    /// Their least h.
    #[serde(with = "AsNumber")]
    pub least_h: f64,
    /// Their mean h.
    #[serde(deserialize_with = "AsNumber::deserialize")]
    pub mean_h: f64,
    /// Their greatest h.
    #[serde(with = "AsNumber")]
    pub greatest_h: f64,
}

/// What a report needs besides the findings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presentation {
    /// The state, then the goal.
    pub example: Option<[Diagram; 2]>,
    /// The state, then its child.
    pub inconsistency: Option<[Diagram; 2]>,
    /// Whether only the states that the start leads to were tried.
    pub is_from_start: bool,
    /// Whether states are boards, and every move costs 1.
    pub is_of_boards: bool,
    /// The puzzle with each flaw marked.
    #[serde(default)]
    pub picture: Option<Figure>,
}

struct Auditor<'a, M: Model> {
    model: &'a M,
    goal: Diagram,
    /// Whether every flaw is wanted, and not only the first of each kind.
    lists_flaws: bool,
    /// Each `mean_h` is a sum until the end.
    audit: Audit,
    /// The distance of the last layer.
    farthest: CostSum,
    presentation: Presentation,
}

impl<M: Model> Auditor<'_, M> {
    fn examine(&mut self, state: &M::State, distance: Distance) -> Result<(), Error> {
        let h = self.model.heuristic(state).to_f64();
        if h.is_nan() {
            return Err(BadCost::EstimateIsNan.into());
        }
        self.count(h, distance);
        if CostSum::from(h).exceeds(distance.sum) {
            self.note_overestimate(state, h, distance.value);
        }
        if h != 0.0 && self.model.is_goal(state) {
            self.audit.consistent = false;
        }
        if self.audit.inconsistency.is_none() && !self.lists_flaws {
            self.check_moves(state, h);
        }
        Ok(())
    }

    fn count(&mut self, h: f64, distance: Distance) {
        self.audit.states += 1;
        match self.audit.distances.last_mut() {
            Some(layer) if !distance.sum.exceeds(self.farthest) => {
                layer.states += 1;
                layer.least_h = layer.least_h.min(h);
                layer.mean_h += h;
                layer.greatest_h = layer.greatest_h.max(h);
            }
            _ => {
                self.farthest = distance.sum;
                let distance = distance.value;
                self.audit.distances.push(Layer {
                    distance,
                    states: 1,
                    least_h: h,
                    mean_h: h,
                    greatest_h: h,
                });
            }
        }
    }

    fn note_overestimate(&mut self, state: &M::State, h: f64, distance: f64) {
        self.audit.overestimates += 1;
        self.audit.admissible = false;
        self.audit.consistent = false;
        let flaw = || Overestimate { state: self.model.format_state(state), h, distance };
        if self.lists_flaws && self.audit.overestimated.len() < MAX_LISTED {
            self.audit.overestimated.push(flaw());
        }
        if self.audit.example.is_none() {
            self.audit.example = Some(flaw());
            self.presentation.example = Some([self.model.draw_state(state), self.goal.clone()]);
        }
    }

    fn check_moves(&mut self, state: &M::State, h: f64) {
        let model = self.model;
        model.successors(state, |_, child, cost| {
            let cost = cost.to_f64();
            let child_h = model.heuristic(&child).to_f64();
            if !CostSum::from(h).exceeds(CostSum::from(cost) + child_h.into()) {
                return;
            }
            let [state_name, child_name] = [state, &child].map(|state| model.format_state(state));
            let flaw = Inconsistency { state: state_name, h, child: child_name, child_h, cost };
            if self.lists_flaws && self.audit.inconsistencies.len() < MAX_LISTED {
                self.audit.inconsistencies.push(flaw.clone());
            }
            if self.audit.inconsistency.is_none() {
                self.presentation.inconsistency = Some([model.draw_state(state), model.draw_state(&child)]);
                self.audit.consistent = false;
                self.audit.inconsistency = Some(flaw);
            }
        });
    }
}

impl<P: Solvable> Lab<'_, P> {
    /// Holds the heuristic against the true distance of every state that can reach the goal.
    ///
    /// A problem that names its [goal](crate::search::Problem::goal) and lists
    /// [predecessors](crate::search::Problem::predecessors) is searched backward from there, whatever its start.
    /// Any other is explored from its start first, and the findings hold for the states that this leads to.
    ///
    /// # Errors
    /// `too-large` for a board of more than ten tiles' cells, `unsupported` if the start leads to no goal,
    /// `bad-cost`, or the limit that was reached. A problem without end stops only at a limit.
    pub fn audit(&self) -> Result<Audit, JobError> {
        self.puzzle.check_auditable()?;
        let meter = Meter::start(&self.settings.limits);
        let model = textbook::model(self.puzzle, self.settings, Some(&meter))?;
        let [start, goal] = self.puzzle.draw_ends();
        let audit = Audit {
            heuristic: model.heuristic_name().into_owned(),
            goal: self.puzzle.format_goal(),
            states: 0,
            overestimates: 0,
            admissible: true,
            consistent: true,
            example: None,
            inconsistency: None,
            overestimated: Vec::new(),
            inconsistencies: Vec::new(),
            distances: Vec::new(),
            presentation: None,
        };
        let lists_flaws = model.named_states().is_some();
        let presentation = Presentation::default();
        let mut auditor =
            Auditor { model: &model, goal, lists_flaws, audit, farthest: CostSum::default(), presentation };
        let scope = visit_by_distance(&model, &meter, |state, distance| auditor.examine(state, distance))?;
        // A dead end has no distance, but a search can still be misled there.
        let mut estimates = Vec::new();
        for state in model.named_states().into_iter().flatten() {
            let h = model.heuristic(&state).to_f64();
            auditor.check_moves(&state, h);
            estimates.push((model.format_state(&state), h));
        }

        let Auditor { mut audit, mut presentation, .. } = auditor;
        if audit.states == 0 {
            return Err(error!(Unsupported, "lab.nothing-to-audit").into());
        }
        for layer in &mut audit.distances {
            layer.mean_h /= layer.states as f64;
        }
        presentation.is_from_start = scope == Scope::FromStart;
        presentation.is_of_boards = model.unit_costs() && start.rows().len() > 1;
        presentation.picture = self.puzzle.illustrate_flaws(&Flaws {
            estimates: &estimates,
            overestimated: audit.overestimated.iter().map(|flaw| &flaw.state[..]).collect(),
            inconsistent: audit.inconsistencies.iter().map(|flaw| [&flaw.state[..], &flaw.child]).collect(),
        });
        Ok(Audit { presentation: Some(presentation), ..audit })
    }
}
