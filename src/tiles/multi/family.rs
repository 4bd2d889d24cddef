//! Pushes for the solver and the lab.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::model::PushModel;
use super::puzzle::{MultiPuzzle, Push};
use super::tuned;
use crate::base::error::Error;
use crate::base::message::Message;
use crate::play::Rules;
use crate::search::{JobError, Meter, Outcome};
use crate::solver::{Diagram, Draw, Family, Notate, Settings};
use crate::tiles::{Board, Puzzle};

impl Notate for MultiPuzzle {
    type Position = Board;
    type SolutionMove = Push;

    fn format_start(&self) -> String {
        self.single.format_start()
    }

    fn format_goal(&self) -> String {
        self.single.format_goal()
    }

    fn format_solution(&self, moves: &[Push]) -> Vec<Cow<'static, str>> {
        self.write_moves(moves)
    }

    fn rule_facts(&self) -> Map<String, Value> {
        self.single.rule_facts().into_iter().chain([("metric".into(), "multi".into())]).collect()
    }

    fn notation_key(&self) -> Vec<Message> {
        [self.single.notation_key(), vec![Message::new("tiles.counting-multi")]].concat()
    }

    fn glossary(&self) -> Vec<Message> {
        [vec![self.single.parity_argument()], self.notation_key()].concat()
    }
}

impl Draw for MultiPuzzle {
    fn draw_ends(&self) -> [Diagram; 2] {
        self.single.draw_ends()
    }
}

impl Family for MultiPuzzle {
    type Model<'a> = PushModel<'a>;

    const FAMILY: &'static str = Puzzle::FAMILY;

    fn unsolvable_reason(&self) -> Option<&'static str> {
        self.single.unsolvable_reason()
    }

    fn unsolvable_facts(&self) -> Map<String, Value> {
        self.single.unsolvable_facts()
    }

    fn solve_tuned(&self, settings: &Settings) -> Result<Outcome<Push>, Error> {
        tuned::solve(self, settings)
    }

    fn model(&self, settings: &Settings, _tables: Option<&Meter>) -> Result<PushModel<'_>, JobError> {
        Ok(PushModel::new(self, settings)?)
    }

    fn usual_runs(&self, _settings: &Settings) -> Vec<&'static str> {
        vec!["astar:zero", "astar:manhattan"]
    }

    fn check_auditable(&self) -> Result<(), Error> {
        self.single.check_auditable()
    }

    fn optimal_path_from(
        &self,
        from: &Board,
        _farther: Option<&Board>,
        settings: &Settings,
    ) -> Option<Result<Outcome<Board>, Error>> {
        let outcome = tuned::prove(&self.starting_at(from.clone()), settings);
        let mut board = from.clone();
        let after = |push: Push| {
            push.play(&mut board);
            board.clone()
        };
        Some(outcome.map(|outcome| outcome.map_moves(|moves| moves.into_iter().map(after).collect())))
    }
}
