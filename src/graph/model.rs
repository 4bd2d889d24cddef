//! Graphs as the textbook searches see them.

use std::borrow::Cow;

use super::adjacency::NodeId;
use super::length::Length;
use super::{Move, Puzzle, read};
use crate::base::choice::choice_enum;
use crate::base::error::Error;
use crate::base::message::Message;
use crate::input::log::{Log, Mentions};
use crate::search::{CostSum, Guarantee, Problem};
use crate::solver::{Diagram, Formula, Model, Settings};

choice_enum! {
    pub(crate) enum Heuristic as "heuristic" {
        /// The values that came with the graph.
        Given = "h",
        Zero = "zero",
    }
}

/// The heuristic that the settings name, or the graph's own.
pub(crate) fn check_heuristic(settings: &Settings) -> Result<Formula<Heuristic>, Error> {
    let names: Vec<_> = Heuristic::ALL.iter().map(|&term| (term.name(), term)).collect();
    Formula::parse(settings.heuristic.as_deref().unwrap_or(Heuristic::Given.name()), &names)
}

pub struct GraphModel<'a> {
    puzzle: &'a Puzzle,
    heuristic: Formula<Heuristic>,
    /// Each node's h, in the graph's units.
    estimates: Vec<f64>,
    guarantee: Guarantee,
    has_unit_costs: bool,
}

impl<'a> GraphModel<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, settings: &Settings) -> Result<Self, Error> {
        let graph = &puzzle.graph;
        let heuristic = check_heuristic(settings)?;
        let estimate = |given: &Option<f64>| {
            let value = |term| if term == Heuristic::Given { given.unwrap_or(0.0) } else { 0.0 };
            let h = heuristic.evaluate_cost(value);
            // `3*h` should be as exact as h is.
            graph.scale().units(if heuristic.sole_term().is_some() {
                h
            } else {
                CostSum::from(h).to_decimal()
            })
        };
        let estimates: Vec<f64> = graph.given().estimates.iter().map(estimate).collect();
        let has_unit_costs = graph.forward().all().all(|(_, link)| graph.value(link.units) == 1.0);
        Ok(Self { puzzle, heuristic, guarantee: puzzle.guarantee_of(&estimates), estimates, has_unit_costs })
    }

    fn length(&self, units: f64) -> Length {
        self.puzzle.graph.scale().length(units)
    }
}

impl Problem for GraphModel<'_> {
    type State = NodeId;
    /// The node that it leads to.
    type Action = NodeId;
    type Cost = Length;

    fn start(&self) -> NodeId {
        self.puzzle.start
    }

    fn is_goal(&self, &node: &NodeId) -> bool {
        self.puzzle.has_goal(node)
    }

    fn successors(&self, &node: &NodeId, mut visit: impl FnMut(NodeId, NodeId, Length)) {
        for link in self.puzzle.graph.forward().of(node) {
            visit(link.node, link.node, self.length(link.units));
        }
    }

    fn heuristic(&self, &node: &NodeId) -> Length {
        self.length(self.estimates[node as usize])
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    fn goal(&self) -> Option<NodeId> {
        if let [only] = self.puzzle.goals[..] { Some(only) } else { None }
    }

    fn has_predecessors(&self) -> bool {
        true
    }

    fn predecessors(&self, &node: &NodeId, mut visit: impl FnMut(NodeId, NodeId, Length)) {
        for link in self.puzzle.graph.backward().of(node) {
            visit(node, link.node, self.length(link.units));
        }
    }

    fn name_rank(&self, &node: &NodeId) -> Option<u64> {
        Some(self.puzzle.graph.name_rank(node).into())
    }
}

impl Model for GraphModel<'_> {
    type Position = String;
    type SolutionMove = Move;

    fn heuristic_name(&self) -> Cow<'static, str> {
        self.heuristic.text()
    }

    fn position<'s>(&self, node: &'s NodeId) -> Cow<'s, String> {
        Cow::Owned(self.format_state(node))
    }

    fn format_state(&self, &node: &NodeId) -> String {
        self.puzzle.graph.name(node).to_owned()
    }

    fn format_action(&self, _from: &NodeId, to: &NodeId) -> String {
        self.format_state(to)
    }

    fn draw_state(&self, &node: &NodeId) -> Diagram {
        Diagram::label(self.puzzle.graph.name(node))
    }

    fn solution(&self, nodes: Vec<NodeId>) -> Vec<Move> {
        self.puzzle.moves_through(&nodes)
    }

    fn goals(&self) -> Vec<NodeId> {
        self.puzzle.goals.clone()
    }

    fn named_states(&self) -> Option<impl Iterator<Item = NodeId>> {
        Some(0..self.estimates.len() as NodeId)
    }

    fn find_states(&self, log: &Log) -> Result<Mentions<NodeId>, Error> {
        read::find_nodes(log, self.puzzle)
    }

    fn definitions(&self) -> Vec<Message> {
        let key = |term| if term == Heuristic::Given { "define.given" } else { "define.zero" };
        self.heuristic.terms().into_iter().map(|term| Message::new(key(term))).collect()
    }
}
