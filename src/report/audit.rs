//! An audit, written up: the verdicts, their counterexamples, and h against the true distance.

use super::board;
use super::chart::{self, Scale};
use super::document::{Report, number};
use crate::base::message::message;
use crate::lab::{Audit, Inconsistency, Layer, Overestimate, Presentation};

/// With unequal costs nearly every state has a distance of its own, so longer tables are told in bands.
const MAX_ROWS: usize = 200;

/// Neighbouring layers as one, at the distance of the farthest.
fn merged(layers: &[Layer]) -> Layer {
    let states = layers.iter().map(|layer| layer.states).sum();
    let mut band = Layer { states, ..layers[layers.len() - 1].clone() };
    if layers.len() > 1 {
        band.least_h = layers.iter().map(|layer| layer.least_h).fold(band.least_h, f64::min);
        band.greatest_h = layers.iter().map(|layer| layer.greatest_h).fold(band.greatest_h, f64::max);
        band.mean_h =
            layers.iter().map(|layer| layer.mean_h * layer.states as f64).sum::<f64>() / states as f64;
    }
    band
}

impl Audit {
    /// The findings alone, as `audit --json` prints them.
    pub fn without_presentation(self) -> Self {
        Self { presentation: None, ..self }
    }

    /// The same audit, for a report that cannot show a picture.
    pub fn without_picture(self) -> Self {
        let presentation = self.presentation.map(|shown| Presentation { picture: None, ..shown });
        Self { presentation, ..self }
    }
}

impl Report {
    /// Adds an audit: whether the heuristic is admissible and consistent, with the counterexamples drawn, and a
    /// chart and a table of h against the true distance.
    pub fn audit(mut self, audit: &Audit) -> Self {
        let presentation = audit.presentation.clone().unwrap_or_default();
        let scope = match presentation {
            Presentation { is_from_start: true, .. } => "lab.audited-from-start",
            Presentation { is_of_boards: true, .. } => "lab.audited",
            _ => "lab.audited-states",
        };
        self.heading("lab.audit");
        self.paragraph(&message!(
            scope,
            heuristic = audit.heuristic,
            count = audit.states,
            goal = audit.goal
        ));
        if let Some(picture) = &presentation.picture {
            self.figure("flaws", picture.clone());
            self.paragraph(&message!("lab.flaws-key"));
        }
        self.write_admissibility(audit, &presentation);
        self.write_consistency(audit, &presentation);
        self.write_layers(&audit.distances, presentation.is_of_boards);
        self
    }

    fn write_admissibility(&mut self, audit: &Audit, presentation: &Presentation) {
        let Some(Overestimate { state, h, distance }) = &audit.example else {
            return self.paragraph(&message!("lab.admissible"));
        };
        let key = if presentation.is_of_boards { "lab.overestimates" } else { "lab.overestimates-states" };
        let count = audit.overestimates;
        self.paragraph(&message!(
            key,
            count = count,
            state = state,
            h = number(*h),
            distance = number(*distance)
        ));
        if !audit.overestimated.is_empty() {
            let row = |flaw: &Overestimate| vec![flaw.state.clone(), number(flaw.h), number(flaw.distance)];
            let rows = audit.overestimated.iter().map(row).collect();
            self.table("overestimates", &["lab.state", "h", "lab.distance"], rows);
        } else if let Some([state, goal]) = &presentation.example {
            let boards = [(format!("h = {}", number(*h)), state), (self.say("lab.goal"), goal)];
            self.figure("counterexample", board::boards(&self.say("lab.counterexample"), &boards));
        }
    }

    fn write_consistency(&mut self, audit: &Audit, presentation: &Presentation) {
        let Some(Inconsistency { state, h, child, child_h, cost }) = &audit.inconsistency else {
            let key = match (audit.consistent, presentation.is_of_boards) {
                (true, true) => "lab.consistent",
                (true, false) => "lab.consistent-costs",
                (false, true) => "lab.not-zero",
                (false, false) => "lab.not-zero-costs",
            };
            return self.paragraph(&message!(key));
        };
        let key = if presentation.is_of_boards { "lab.inconsistent" } else { "lab.inconsistent-costs" };
        let [h, next, cost] = [*h, *child_h, *cost].map(number);
        self.paragraph(&message!(key, state = state, h = h, child = child, next = next, cost = cost));
        if !audit.inconsistencies.is_empty() {
            let row = |flaw: &Inconsistency| {
                let [h, cost, next] = [flaw.h, flaw.cost, flaw.child_h].map(number);
                vec![format!("{} → {}", flaw.state, flaw.child), format!("{h} > {cost} + {next}")]
            };
            let rows = audit.inconsistencies.iter().map(row).collect();
            self.table("inconsistencies", &["lab.move", "lab.not-monotone"], rows);
        } else if let Some([state, child]) = &presentation.inconsistency {
            let boards = [(format!("h = {h}"), state), (format!("h = {next}"), child)];
            self.figure("inconsistency", board::boards(&self.say("lab.counterexample"), &boards));
        }
    }

    fn write_layers(&mut self, layers: &[Layer], is_of_boards: bool) {
        let layers_a_band = layers.len().div_ceil(MAX_ROWS).max(1);
        let bands: Vec<Layer> = layers.chunks(layers_a_band).map(merged).collect();
        let series = |key, value: fn(&Layer) -> f64| {
            (self.say(key), bands.iter().map(|band| (band.distance, value(band))).collect())
        };
        let series = [
            series("lab.mean-h", |band| band.mean_h),
            series("lab.distance", |band| band.distance),
            series("lab.greatest-h", |band| band.greatest_h),
            series("lab.least-h", |band| band.least_h),
        ];
        let title = self.say("lab.h-by-distance");
        self.figure("audit", chart::lines(&title, &self.say("lab.distance"), &series, Scale::Linear));

        let row = |band: &Layer| {
            vec![
                number(band.distance),
                band.states.to_string(),
                number(band.least_h),
                format!("{:.2}", band.mean_h),
                number(band.greatest_h),
            ]
        };
        let distance = if layers_a_band > 1 { "lab.distance-up-to" } else { "lab.distance" };
        let count = if is_of_boards { "lab.positions" } else { "lab.states" };
        let headers = [distance, count, "lab.least-h", "lab.mean-h", "lab.greatest-h"];
        self.table("audit", &headers, bands.iter().map(row).collect());
    }
}
