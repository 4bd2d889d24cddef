//! Mazes for the solver and the lab.

use std::borrow::Cow;
use std::path::PathBuf;

use super::model::{MazeModel, check_heuristic};
use super::options::{FAMILY, JUMP_POINTS};
use super::read::ReadOptions;
use super::{Diagonals, Map, Move, Puzzle, tuned};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::search::{JobError, Meter, Outcome};
use crate::solver::{Family, FamilyOption, Notate, Readable, Reading, Settings, Solver};

impl Notate for Puzzle {
    type Position = (usize, usize);
    type SolutionMove = Move;

    fn format_start(&self) -> String {
        self.map.write_cell(self.start)
    }

    fn format_goal(&self) -> String {
        Vec::from_iter(self.goals.cells().iter().map(|&goal| self.map.write_cell(goal))).join(" ")
    }

    fn format_solution(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|played| played.name().into()).collect()
    }

    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        let goals = (self.goals.cells().len() > 1).then(|| ("goals", self.visits().name()));
        [("diagonals", self.map.rule.name())]
            .into_iter()
            .chain(goals)
            .chain(self.map.cells.map(|cells| ("cells", cells.name())))
            .map(|(key, name)| (key.into(), name.into()))
            .chain(self.map.grid.own_diagonal.map(|cost| ("diagonal_cost".into(), cost.into())))
            .collect()
    }

    fn notation_key(&self) -> Vec<Message> {
        let diagonals = Message::new(match self.map.rule {
            Diagonals::Never => "lab.diagonals-never",
            Diagonals::Clear => "lab.diagonals-clear",
            Diagonals::OneSide => "lab.diagonals-corner",
            Diagonals::Always => "lab.diagonals-always",
        });
        let mut key = vec![
            message!("lab.two-sentences")
                .nest("first", self.map.notation().legend())
                .nest("second", diagonals),
        ];
        key.extend(self.map.grid.own_diagonal.map(|cost| message!("maze.about-diagonal-cost", cost = cost)));
        key.extend(self.goals.is_tour().then(|| message!("maze.about-tour")));
        key
    }

    fn identity(&self) -> String {
        self.to_string()
    }
}

impl Family for Puzzle {
    type Model<'a> = MazeModel<'a>;

    const FAMILY: &'static str = FAMILY;
    const SWITCHES: &'static [FamilyOption] = &[JUMP_POINTS];

    fn caveat(&self, settings: &Settings) -> Option<Message> {
        let heuristic = check_heuristic(settings, self.map.rule).ok()?.sole_term()?;
        let misleads = settings.strategy.algorithm.uses_heuristic()
            && heuristic.overestimates(self.map.rule, self.map.grid.diagonal());
        misleads.then(|| message!("maze.overestimates", heuristic = heuristic.name()))
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        let Map { grid, precomputed, rule, .. } = &self.map;
        tuned::solve(grid, precomputed, self.start, &self.goals, *rule, settings)
    }

    fn model(&self, settings: &Settings, tables: Option<&Meter>) -> Result<MazeModel<'_>, JobError> {
        MazeModel::new(self, settings, tables)
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        let mut runs = vec!["bfs", "dijkstra", "astar:chebyshev", "astar:euclidean"];
        if self.map.rule != Diagonals::Never {
            runs.push("astar:octile");
        }
        runs.push("astar:manhattan");
        runs.extend(self.goals.is_tour().then_some("astar:spanning-tree"));
        runs.push("greedy");
        runs
    }
}

impl Readable for Puzzle {
    type ReadOptions = ReadOptions;

    const MAX_BYTES: usize = super::grid::MAX_FILE_BYTES;

    fn with_encoding(options: ReadOptions, label: &str) -> ReadOptions {
        options.encoding(label)
    }

    fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading<Self>, Error> {
        Self::read(bytes, options)
    }

    fn named_file(bytes: &[u8]) -> Option<PathBuf> {
        super::read::ros_picture(bytes)
    }

    fn with_named_file(options: ReadOptions, content: Vec<u8>) -> ReadOptions {
        ReadOptions { named_file: Some(content.into()), ..options }
    }

    fn read_assigned(
        shared: Option<&[u8]>,
        start: Option<&str>,
        goal: Option<&str>,
        mut options: ReadOptions,
    ) -> Result<Reading<Self>, Error> {
        options.from = start.filter(|_| shared.is_some()).map(str::to_owned).or(options.from);
        options.to = goal.map(str::to_owned).or(options.to);
        Self::read(shared.or(start.map(str::as_bytes)).unwrap_or_default(), &options)
    }

    fn check_options(_options: &ReadOptions, solver: &Solver) -> Result<(), Error> {
        check_heuristic(&solver.settings, Diagonals::Never).map(drop)
    }
}
