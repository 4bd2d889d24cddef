//! Tries a heuristic on every position that can reach the goal.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::document::{Block, Writer, number};
use super::{Studied, chart, svg};
use crate::api::Number;
use crate::base::error::refuse;
use crate::base::message::{Language, message};
use crate::search::{Algorithm, Cost, Meter, Problem, Progress, Task};
use crate::solver::Solver;
use crate::solver::{JobError, Model};

const ROUNDING: f64 = 1e-9;

/// A position whose h is above its distance.
#[derive(Serialize)]
struct Overestimate {
    state: String,
    h: Number,
    distance: usize,
}

/// A move that lowers h by more than it costs.
#[derive(Serialize)]
struct Drop {
    state: String,
    h: Number,
    child: String,
    child_h: Number,
}

#[derive(Serialize)]
struct Layer {
    distance: usize,
    states: usize,
    least_h: Number,
    mean_h: f64,
    greatest_h: Number,
}

#[derive(Default, Serialize)]
pub(crate) struct Audit {
    heuristic: String,
    goal: String,
    states: usize,
    overestimates: usize,
    admissible: bool,
    consistent: bool,
    example: Option<Overestimate>,
    inconsistency: Option<Drop>,
    distances: Vec<Layer>,
}

impl Audit {
    /// Goes outward from the goal a layer at a time, so the first fault found is the nearest.
    pub fn of<P: Studied>(puzzle: &P, solver: &Solver) -> Result<Self, JobError> {
        puzzle.check_auditable()?;
        let (meter, at_goal) = (Meter::start(&solver.limits), puzzle.at(&puzzle.write_goal())?);
        let model = at_goal.model(&solver.clone().algorithm(Algorithm::AStar), &meter)?;
        if !model.unit_costs() {
            return Err(refuse!(Unsupported, "lab.no-audit").into());
        }
        let mut audit = Self {
            heuristic: model.heuristic_name().into_owned(),
            goal: puzzle.write_goal(),
            ..Self::default()
        };
        let (mut layer, mut earlier) = (vec![model.start()], FxHashSet::default());
        while !layer.is_empty() {
            let mut memory = meter.reservation();
            memory.grow(8 * layer.len() * (size_of_val(&layer[0]) + model.heap_bytes()))?;
            let (distance, mut next, mut estimates) = (audit.distances.len(), Vec::new(), Vec::new());
            earlier.extend(layer.iter().cloned());
            for state in &layer {
                meter.check_nodes(audit.states as u64)?;
                if audit.states.is_multiple_of(1024) {
                    meter.poll(Progress {
                        task: Task::Positions,
                        done: audit.states as u64,
                        total: None,
                        lower_bound: None,
                    })?;
                }
                estimates.push(audit.examine(&model, state, distance));
                model.predecessors(state, |_, before, _| {
                    next.extend(earlier.insert(before.clone()).then_some(before))
                });
            }
            let (least, greatest) = (
                estimates.iter().copied().fold(f64::INFINITY, f64::min),
                estimates.iter().copied().fold(0.0, f64::max),
            );
            let mean_h = estimates.iter().sum::<f64>() / layer.len() as f64;
            audit.distances.push(Layer {
                distance,
                states: layer.len(),
                least_h: Number(least),
                mean_h,
                greatest_h: Number(greatest),
            });
            // Moves can be taken back, so older layers are never met again.
            earlier = std::mem::replace(&mut layer, next).into_iter().collect();
        }
        audit.admissible = audit.example.is_none();
        // A consistent heuristic is also zero at the goal.
        audit.consistent = audit.inconsistency.is_none() && audit.admissible;
        Ok(audit)
    }

    fn examine<M: Model>(&mut self, model: &M, state: &M::State, distance: usize) -> f64 {
        let h = model.heuristic(state).to_f64();
        self.states += 1;
        if h > distance as f64 + ROUNDING {
            self.overestimates += 1;
            self.example.get_or_insert_with(|| Overestimate {
                state: model.write_state(state),
                h: Number(h),
                distance,
            });
        }
        model.successors(state, |_, child, cost| {
            if self.inconsistency.is_none()
                && let child_h = model.heuristic(&child).to_f64()
                && h > cost.to_f64() + child_h + ROUNDING
            {
                self.inconsistency = Some(Drop {
                    state: model.write_state(state),
                    h: Number(h),
                    child: model.write_state(&child),
                    child_h: Number(child_h),
                });
            }
        });
        h
    }

    pub fn document(&self, language: Language) -> Vec<Block> {
        let (mut writer, captioned) =
            (Writer::new(language), |h: Number, state: &String| (format!("h = {h}"), state.clone()));
        writer.heading("lab.audit");
        writer.paragraph(&message!(
            "lab.audited",
            heuristic = self.heuristic,
            count = self.states,
            goal = self.goal
        ));
        match &self.example {
            Some(Overestimate { state, h, distance }) => {
                writer.paragraph(&message!(
                    "lab.overestimates",
                    count = self.overestimates,
                    state = state,
                    h = h,
                    distance = distance
                ));
                let boards = [captioned(*h, state), (writer.say("lab.goal"), self.goal.clone())];
                writer.figure("counterexample", svg::boards(&writer.say("lab.counterexample"), &boards));
            }
            None => writer.paragraph(&message!("lab.admissible")),
        }
        match &self.inconsistency {
            Some(Drop { state, h, child, child_h }) => {
                writer.paragraph(&message!(
                    "lab.inconsistent",
                    state = state,
                    h = h,
                    child = child,
                    next = child_h
                ));
                writer.figure(
                    "inconsistency",
                    svg::boards(
                        &writer.say("lab.counterexample"),
                        &[captioned(*h, state), captioned(*child_h, child)],
                    ),
                );
            }
            None => {
                writer.paragraph(&message!(if self.consistent { "lab.consistent" } else { "lab.not-zero" }))
            }
        }
        let series = |key, value: fn(&Layer) -> f64| {
            (
                writer.say(key),
                self.distances.iter().map(|layer| (layer.distance as f64, value(layer))).collect(),
            )
        };
        let series = [
            series("lab.mean-h", |layer| layer.mean_h),
            series("lab.distance", |layer| layer.distance as f64),
            series("lab.greatest-h", |layer| layer.greatest_h.0),
            series("lab.least-h", |layer| layer.least_h.0),
        ];
        writer.figure(
            "audit",
            chart::lines(&writer.say("lab.h-by-distance"), &writer.say("lab.distance"), &series, false),
        );
        let row = |layer: &Layer| {
            vec![
                layer.distance.to_string(),
                layer.states.to_string(),
                number(layer.least_h.0),
                format!("{:.2}", layer.mean_h),
                number(layer.greatest_h.0),
            ]
        };
        writer.table(
            "audit",
            &["lab.distance", "lab.positions", "lab.least-h", "lab.mean-h", "lab.greatest-h"],
            self.distances.iter().map(row).collect(),
        );
        writer.blocks
    }
}
