//! What a text says of a graph, before the options have their say.

use super::ReadOptions;
use super::fields::is_among;
use super::vocabulary::{GOAL, START};
use crate::base::error::{Error, refuse};
use crate::base::message::{Message, message};
use crate::base::text::{excerpt, listing};
use crate::graph::builder::bad_cost;
use crate::graph::{Builder, Puzzle};

const USUAL_STARTS: [&str; 5] = ["S", "s", "Start", "start", "起点"];
const USUAL_GOALS: [&str; 5] = ["G", "g", "Goal", "goal", "终点"];

#[derive(Default)]
pub(super) struct Draft {
    pub builder: Builder,
    pub start: Option<String>,
    pub goals: Vec<String>,
    pub notes: Vec<Message>,
    /// Whether the edges so far had costs.
    has_costs: Option<bool>,
    /// A key under which some edge has a number.
    numeric_key: Option<String>,
}

/// A number as people write it. `None` for words such as `NaN`, and for `1,000`, which may be either of two.
pub(super) fn number(text: &str) -> Option<f64> {
    if text.split_once(',').is_some_and(|(before, after)| after.len() == 3 && before != "0") {
        return None;
    }
    let plain = if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() };
    if text == "∞" { Some(f64::INFINITY) } else { plain.ok().filter(|value: &f64| !value.is_nan()) }
}

impl Draft {
    /// Adds an edge. One without a cost costs 1, unless others have costs: then it has lost its own.
    pub fn add_edge(&mut self, ends: [&str; 2], cost: Option<&str>, is_one_way: bool) -> Result<(), Error> {
        let value = cost.map_or(Ok(1.0), |text| number(text).ok_or_else(|| bad_cost(ends, text)))?;
        if *self.has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
            let key = if cost.is_some() { "graph.late-cost" } else { "graph.missing-cost" };
            return Err(refuse!(BadCost, key, from = excerpt(ends[0]), to = excerpt(ends[1])));
        }
        self.builder.add_edge(ends, value, is_one_way)
    }

    /// Takes an edge's keys and values. If no edge turns out to have a cost, a number among them is mentioned.
    pub fn note_unused<'a>(&mut self, mut attributes: impl Iterator<Item = (&'a str, &'a str)>) {
        let may_be_cost = |&(key, value): &(&str, &str)| {
            number(value).is_some() && ![START, GOAL, &["id", "key"]].iter().any(|names| is_among(key, names))
        };
        self.numeric_key = self.numeric_key.take().or_else(|| Some(excerpt(attributes.find(may_be_cost)?.0)));
    }

    pub fn add_estimate(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let not_a_number = || refuse!(BadCost, "graph.bad-h", name = excerpt(name), value = excerpt(text));
        let h = number(text).ok_or_else(not_a_number)?;
        let node = self.builder.find(name)?;
        if self.builder.estimates[node as usize].is_some_and(|known| known != h) {
            return Err(refuse!(Ambiguous, "graph.two-h", name = excerpt(name)));
        }
        self.builder.estimate(name, h).map(drop)
    }

    /// The node with one of the usual names for an end, or the first node if any will do.
    fn usual_end(&mut self, usual: [&str; 5], note: &'static str, takes_any: Option<bool>) -> Option<String> {
        let named = usual.into_iter().find(|name| self.builder.id(name).is_some());
        let name =
            named.or(self.builder.names.first().map(String::as_str).filter(|_| takes_any == Some(true)))?;
        self.notes.push(message!(note, name = name));
        Some(name.to_owned())
    }

    fn note_gaps(&mut self) {
        let Builder { names, estimates, .. } = &self.builder;
        let without_h =
            names.iter().zip(estimates).filter(|(_, h)| h.is_none()).map(|(name, _)| excerpt(name));
        if estimates.contains(&None) && estimates.iter().any(Option::is_some) {
            self.notes.push(message!("graph.no-h", names = listing(without_h)));
        }
        if self.has_costs == Some(false) {
            self.notes.push(message!("graph.unit-costs"));
            self.notes.extend(self.numeric_key.iter().map(|key| message!("graph.unused-key", key = key)));
        }
    }

    pub fn finish(mut self, options: &ReadOptions) -> Result<(Puzzle, Vec<Message>), Error> {
        self.note_gaps();
        let start = (options.from.clone().or(self.start.take()))
            .or_else(|| self.usual_end(USUAL_STARTS, "graph.took-start", options.any_start));
        let mut goals =
            options.to.clone().filter(|goals| !goals.is_empty()).unwrap_or(std::mem::take(&mut self.goals));
        if goals.is_empty() {
            goals.extend(self.usual_end(USUAL_GOALS, "graph.took-goal", options.any_goal));
        }
        let graph = self.builder.build()?;
        self.notes.extend(graph.forward().had_parallels.then(|| message!("graph.parallel")));
        let start = start.ok_or_else(|| refuse!(NoStart, "graph.no-start"))?;
        Ok((graph.query(&start, &goals)?, self.notes))
    }
}
