//! Graphs for the solver and the lab.

use std::borrow::Cow;

use super::model::GraphModel;
use super::picture::{Marks, draw};
use super::{Move, Puzzle};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::search::{Algorithm, Guarantee, JobError, Meter, Outcome, Problem};
use crate::solver::{Diagram, Family, Flaws, Settings, textbook};

impl Puzzle {
    /// The graph as SVG, with these moves marked. `None` if it has more than 150 nodes or 600 edges.
    pub fn to_svg(&self, moves: &[Move]) -> Option<String> {
        let edges = moves.iter().map(|played| [played.from(), played.to()]).collect();
        draw(self, &Marks { edges, ..Marks::default() })
    }
}

impl Family for Puzzle {
    type Position = String;
    type SolutionMove = Move;
    type Model<'a> = GraphModel<'a>;

    const FAMILY: &'static str = "family.graph";
    const MOVES_HAVE_DIRECTIONS: bool = false;

    fn write_start(&self) -> String {
        self.start().to_owned()
    }

    fn write_goal(&self) -> String {
        self.goals().join(", ")
    }

    fn write_solution(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|played| played.to().to_owned().into()).collect()
    }

    fn draw_ends(&self) -> [Diagram; 2] {
        [Diagram::label(self.write_start()), Diagram::label(self.write_goal())]
    }

    fn caveat(&self, settings: &Settings) -> Option<Message> {
        let algorithm = settings.strategy.algorithm;
        if settings.is_plain_auto() || !algorithm.uses_heuristic() || algorithm == Algorithm::Greedy {
            return None;
        }
        match GraphModel::new(self, settings).ok()?.guarantee() {
            Guarantee::None => Some(message!("graph.overestimates")),
            Guarantee::Admissible if !settings.strategy.reopen => Some(message!("graph.needs-reopening")),
            _ => None,
        }
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        if settings.limits.depth.is_some() {
            return textbook::solve(self, &settings.with_algorithm(Algorithm::Dijkstra));
        }
        Ok(self.solve_by_arrays(&Meter::start(&settings.limits)))
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<GraphModel<'_>, JobError> {
        Ok(GraphModel::new(self, settings)?)
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        let informed: &[&str] = if self.graph.has_estimates() { &["greedy", "astar"] } else { &[] };
        [&["bfs", "dfs", "dijkstra"], informed].concat()
    }

    fn notation_key(&self) -> Vec<Message> {
        vec![message!("lab.about-graph")]
    }

    fn illustrate(&self, moves: &[Move]) -> Option<String> {
        self.to_svg(moves)
    }

    fn illustrate_flaws(&self, flaws: &Flaws) -> Option<String> {
        let estimates = Some(flaws.estimates.iter().map(|&(_, h)| h).collect());
        let (nodes, edges) = (flaws.overestimated.clone(), flaws.inconsistent.clone());
        draw(self, &Marks { nodes, edges, are_flaws: true, estimates })
    }
}
