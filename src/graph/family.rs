//! Graphs for the solver and the lab.

use std::borrow::Cow;

use super::model::GraphModel;
use super::read::ReadOptions;
use super::{Move, Puzzle};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::search::{Algorithm, Guarantee, JobError, Meter, Outcome, Problem};
use crate::solver::{Family, Notate, Readable, Reading, Settings, Solver, textbook};

impl Notate for Puzzle {
    type Position = String;
    type SolutionMove = Move;

    fn format_start(&self) -> String {
        self.start().to_owned()
    }

    fn format_goal(&self) -> String {
        self.goals().join(", ")
    }

    fn format_solution(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|played| played.to().to_owned().into()).collect()
    }

    fn name_actions(&self, moves: &[Move]) -> Option<Vec<String>> {
        let given = self.graph.given();
        let name = |played: &Move| {
            let action = self.graph.action(given.id(played.from())?, given.id(played.to())?);
            action.map(str::to_owned)
        };
        let names = moves.iter().map(|played| name(played).unwrap_or_else(|| played.to().to_owned()));
        (!given.actions.is_empty()).then(|| names.collect())
    }

    fn notation_key(&self) -> Vec<Message> {
        vec![self.graph.given().about.clone().unwrap_or_else(|| message!("lab.about-graph"))]
    }
}

impl Family for Puzzle {
    type Model<'a> = GraphModel<'a>;

    const FAMILY: &'static str = "family.graph";
    const MOVES_HAVE_DIRECTIONS: bool = false;

    fn caveat(&self, settings: &Settings) -> Option<Message> {
        let algorithm = settings.strategy.algorithm;
        if settings.is_plain_auto() || !algorithm.uses_weight() || algorithm.may_give_up() {
            return None;
        }
        let model = GraphModel::new(self, settings).ok()?;
        match model.guarantee() {
            Guarantee::None => Some(message!("graph.overestimates")),
            Guarantee::Admissible
                if !settings.strategy.proves_optimum(&model) && !settings.strategy.reopen =>
            {
                Some(message!("graph.needs-reopening"))
            }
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
}

impl Readable for Puzzle {
    type ReadOptions = ReadOptions;

    const MAX_BYTES: usize = 128 << 20;

    fn with_encoding(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }

    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        options.from = start.filter(|_| shared.is_some()).map(str::to_owned).or(options.from);
        options.to = goal.map(|goal| vec![goal.to_owned()]).or(options.to);
        Self::read(shared.or(start.map(str::as_bytes)).unwrap_or_default(), &options)
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        super::model::check_heuristic(&solver.settings).map(drop)
    }
}
