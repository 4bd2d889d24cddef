//! Blocks for the solver and the lab.

use std::borrow::Cow;

use super::model::BlockModel;
use super::read::ReadOptions;
use super::{Generator, Layout, Level, Metric, Move, Puzzle, notation, packed};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::search::{Algorithm, JobError, Meter, Outcome};
use crate::solver::{Diagram, Draw, Family, Notate, Readable, Reading, Settings, Solver, repeat, textbook};

impl Puzzle {
    /// With `keeps_table`, every position is solved at once, for the questions that follow.
    pub(super) fn solve_packed(
        &self,
        settings: &Settings,
        keeps_table: bool,
    ) -> Result<Outcome<Move>, Error> {
        if let Some(argument) = self.unsolvable_reason() {
            return Ok(Outcome::refuted(argument));
        }
        match packed::solve(self, settings, keeps_table) {
            Some(outcome) => Ok(outcome),
            None => textbook::solve(self, &settings.with_algorithm(Algorithm::Bfs)),
        }
    }
}

impl Puzzle {
    /// Each piece's label, and what it is called. Traditional pieces have their names from the story.
    pub fn piece_names(&self, language: crate::base::message::Language) -> Vec<(&str, String)> {
        let start = &self.rules.start;
        start
            .pieces()
            .iter()
            .map(super::Piece::label)
            .zip(super::notation::piece_names(start, language))
            .collect()
    }

    /// Whether it shows, with no search, that a piece can never get to its place in the goal.
    pub fn is_out_of_reach(&self) -> bool {
        self.unsolvable_reason().is_some()
    }
}

impl Notate for Puzzle {
    type Position = Layout;
    type SolutionMove = Move;

    fn format_start(&self) -> String {
        self.rules.write(&self.rules.layout(&self.start))
    }

    fn format_goal(&self) -> String {
        self.rules.write(&self.rules.goal)
    }

    fn format_solution(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|played| played.to_string().into()).collect()
    }

    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::from_iter([
            ("metric".into(), self.metric.name().into()),
            ("lanes".into(), self.has_lanes().into()),
        ])
    }

    fn notation_key(&self) -> Vec<Message> {
        let name = |level: &Level| {
            message!("lab.level", chinese_name = level.chinese_name(), latin_name = level.latin_name())
        };
        let mut entries = Vec::from_iter(Level::of(self).map(name));
        entries.push(Message::new("lab.blocks-key"));
        entries.extend(notation::role_legend(&self.rules.start));
        entries.extend(self.has_lanes().then(|| Message::new("blocks.in-lanes")));
        entries.extend([self.counting(), Message::new("lab.about-blocks")]);
        entries
    }
}

impl Draw for Puzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        [self.rules.diagram(&self.start()), self.rules.diagram(&self.rules.goal)]
    }
}

impl Family for Puzzle {
    type Model<'a> = BlockModel<'a>;

    const FAMILY: &'static str = "family.blocks";

    fn unsolvable_reason(&self) -> Option<&'static str> {
        self.rules.goal_placements.is_none().then_some("reach")
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        self.solve_packed(settings, false)
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<BlockModel<'_>, JobError> {
        Ok(BlockModel::new(self, settings)?)
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        vec!["bfs", "astar:distance", "astar:blocking", "astar:blocking:weight=5", "greedy:blocking"]
    }

    fn sample_depths(&self) -> Vec<usize> {
        let is_traditional =
            self.rules.start.general().is_some() && self.metric == Metric::Moves && !self.rules.lanes;
        if is_traditional { (10..=80).step_by(10).collect() } else { Vec::new() }
    }

    fn draw_samples(
        &self,
        depth: usize,
        count: usize,
        seed: u64,
        settings: &Settings,
    ) -> Result<Vec<Self>, JobError> {
        let mut generator = Generator::new(seed);
        repeat(settings, count, |solver| generator.layout(Some(depth), solver))
    }
}

impl Readable for Puzzle {
    type ReadOptions = ReadOptions;

    fn max_file_bytes(beginning: &[u8]) -> usize {
        crate::camera::board::max_file_bytes(beginning, Self::MAX_BYTES)
    }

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
        options.goal = goal.map(str::to_owned).or(options.goal);
        match start {
            Some(start) => Self::read(start.as_bytes(), &options.encoding("utf-8")),
            None => Self::read(shared.unwrap_or_default(), &options),
        }
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        super::model::check_heuristic(&solver.settings).map(drop)
    }
}
