//! Graphs as the textbook searches see them.

use std::borrow::Cow;

use super::adjacency::NodeId;
use super::length::Length;
use super::{Move, Puzzle, read};
use crate::base::choice::choice_enum;
use crate::base::error::{Error, error};
use crate::base::message::Message;
use crate::base::text::excerpt;
use crate::input::log::{Log, Mentions};
use crate::search::{CostSum, Guarantee, Problem};
use crate::solver::{Diagram, Formula, Model, Settings};

choice_enum! {
    pub(crate) enum Heuristic as "heuristic" {
        /// The values that came with the graph.
        Given = "h",
        Zero = "zero",
        /// The straight line between the places of a node and of the nearest goal.
        Euclidean = "euclidean",
        Manhattan = "manhattan",
    }
}

impl Heuristic {
    fn needs_places(self) -> bool {
        matches!(self, Self::Euclidean | Self::Manhattan)
    }

    /// Its value at a node, which must have a place if it needs one.
    fn at(self, puzzle: &Puzzle, node: usize) -> f64 {
        let given = puzzle.graph.given();
        let to_nearest_goal = |length: fn(f64, f64) -> f64| {
            let [x, y] = given.places[node].unwrap_or_default();
            let goals = puzzle.goals.iter().filter_map(|&goal| given.places[goal as usize]);
            goals.map(|[goal_x, goal_y]| length(x - goal_x, y - goal_y)).fold(f64::INFINITY, f64::min)
        };
        match self {
            Self::Given => given.estimates[node].unwrap_or(0.0),
            Self::Zero => 0.0,
            Self::Euclidean => to_nearest_goal(f64::hypot),
            Self::Manhattan => to_nearest_goal(|across, down| across.abs() + down.abs()),
        }
    }

    fn definition(self) -> Message {
        Message::new(match self {
            Self::Given => "define.given",
            Self::Zero => "define.zero",
            Self::Euclidean => "define.graph-euclidean",
            Self::Manhattan => "define.graph-manhattan",
        })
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
        if let Some(term) = heuristic.terms().into_iter().find(|term| term.needs_places())
            && let Some(node) = graph.given().places.iter().position(Option::is_none)
        {
            return Err(error!(
                Unsupported,
                "graph.needs-places",
                heuristic = term,
                name = excerpt(&graph.nodes()[node])
            ));
        }
        let estimate = |node: usize| {
            let h = heuristic.evaluate_cost(|term| term.at(puzzle, node));
            // `3*h` should be as exact as h is.
            graph.scale().units(if heuristic.sole_term().is_some() {
                h
            } else {
                CostSum::from(h).to_decimal()
            })
        };
        let estimates: Vec<f64> = (0..graph.nodes().len()).map(estimate).collect();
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

    fn format_action(&self, &from: &NodeId, &to: &NodeId) -> String {
        let graph = &self.puzzle.graph;
        graph.action(from, to).unwrap_or(graph.name(to)).to_owned()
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
        self.heuristic.terms().into_iter().map(Heuristic::definition).collect()
    }
}
