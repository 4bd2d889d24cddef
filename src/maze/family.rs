//! Mazes for the solver and the lab.

use std::borrow::Cow;

use super::model::{MazeModel, check_heuristic};
use super::{Diagonals, Map, Move, Picture, Puzzle, tuned};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::search::{Algorithm, JobError, Meter, Outcome};
use crate::solver::{Diagram, Family, Settings};

/// A larger map would make a report too heavy to open.
const MOST_PICTURED_CELLS: usize = 170_000;

impl Family for Puzzle {
    type Position = (usize, usize);
    type SolutionMove = Move;
    type Model<'a> = MazeModel<'a>;

    const FAMILY: &'static str = "family.maze";
    const OWN_ALGORITHMS: &'static [Algorithm] = &[Algorithm::Jps];

    fn write_start(&self) -> String {
        self.map.grid.write_cell(self.start)
    }

    fn write_goal(&self) -> String {
        Vec::from_iter(self.goals.cells().iter().map(|&goal| self.map.grid.write_cell(goal))).join(" ")
    }

    fn write_solution(&self, moves: &[Move]) -> Vec<Cow<'static, str>> {
        moves.iter().map(|played| played.name().into()).collect()
    }

    fn draw_ends(&self) -> [Diagram; 2] {
        [Diagram::label(self.write_start()), Diagram::label(self.write_goal())]
    }

    fn caveat(&self, settings: &Settings) -> Option<Message> {
        let heuristic = check_heuristic(settings, self.map.rule).ok()?.sole_term()?;
        let misleads = settings.strategy.algorithm.uses_heuristic() && heuristic.overestimates(self.map.rule);
        misleads.then(|| message!("maze.overestimates"))
    }

    fn rule_facts(&self) -> serde_json::Map<String, serde_json::Value> {
        let goals = (self.goals.cells().len() > 1).then(|| ("goals", self.visits().name()));
        [("diagonals", self.map.rule.name())]
            .into_iter()
            .chain(goals)
            .map(|(key, name)| (key.into(), name.into()))
            .collect()
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Move>, Error> {
        let Map { grid, precomputed, rule, .. } = &self.map;
        tuned::solve(grid, precomputed, self.start, &self.goals, *rule, settings)
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<MazeModel<'_>, JobError> {
        Ok(MazeModel::new(self, settings)?)
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        let mut runs = vec!["bfs", "dijkstra", "astar:chebyshev", "astar:euclidean"];
        if self.map.rule != Diagonals::Never {
            runs.push("astar:octile");
        }
        runs.extend(["astar:manhattan", "greedy"]);
        runs
    }

    fn identity(&self) -> String {
        self.to_string()
    }

    fn notation_key(&self) -> Vec<Message> {
        let diagonals = Message::new(match self.map.rule {
            Diagonals::Never => "lab.diagonals-never",
            Diagonals::Clear => "lab.diagonals-clear",
            Diagonals::OneSide => "lab.diagonals-corner",
            Diagonals::Always => "lab.diagonals-always",
        });
        vec![message!("lab.about-maze").nest("diagonals", diagonals)]
    }

    fn illustrate_for_print(&self, moves: &[Move]) -> Option<String> {
        if self.map.grid.has_terrain() || self.size().cells() > MOST_PICTURED_CELLS {
            return self.illustrate(moves);
        }
        Some(Picture::new(self, moves).ok()?.in_black_and_white())
    }

    fn illustrate_moving(&self, moves: &[Move]) -> Option<String> {
        (self.size().cells() <= MOST_PICTURED_CELLS)
            .then(|| Some(Picture::new(self, moves).ok()?.animated()))?
    }

    fn illustrate(&self, moves: &[Move]) -> Option<String> {
        if self.size().cells() > MOST_PICTURED_CELLS {
            return None;
        }
        let mut svg = Vec::new();
        Picture::new(self, moves).ok()?.write_svg(&mut svg).ok()?;
        String::from_utf8(svg).ok()
    }
}
