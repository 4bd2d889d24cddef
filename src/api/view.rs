//! What the page is told. It holds no rules, so these say all that it needs to draw and to move.

use std::borrow::Cow;

use serde::Serialize;

use super::{Number, Report};
use crate::base::geometry::Direction;
use crate::base::message::{Language, Message, message};
use crate::lab::{Block, Estimate, Recording};
use crate::search::Progress;

/// One line of an answer: any number of `progress`, then `done` or `failed`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineEvent"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Event {
    Progress(Progress),
    Done(Box<Reply>),
    Failed(Box<Report>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(crate) enum Reply {
    Inspection(Inspection),
    Levels(Vec<LevelCard>),
    Position(Position),
    Captions(Vec<Caption>),
    Plan(Box<Plan>),
    Critique(Critique),
    Study(Box<super::lab::StudyView>),
    Document(Vec<Block>),
    Estimate(Estimate),
    Text(String),
}

/// A puzzle as the engine read it.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Inspection {
    /// A text that reads back as this puzzle, given `goal` beside it where the family takes one.
    pub text: String,
    pub start: String,
    pub goal: String,
    pub notes: Vec<String>,
    /// Null where only a search can tell.
    pub reachable: Option<bool>,
    pub explanation: Option<String>,
    /// The goals that have names, at this size.
    pub goals: Vec<Variant>,
    /// Solvable puzzles near an unsolvable one.
    pub repairs: Vec<Variant>,
    pub pieces: Vec<PieceName>,
    pub lanes: bool,
    pub diagonals: crate::maze::Diagonals,
}

/// What a labelled piece is called, and what is carved on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PieceName {
    pub label: String,
    pub name: String,
    pub carving: String,
}

/// A built-in puzzle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Level"))]
pub(crate) struct LevelCard {
    pub id: String,
    pub name: &'static str,
    pub other_name: &'static str,
    pub start: String,
    pub goal: String,
    /// Null if it cannot be solved.
    pub par: Option<u32>,
    pub note: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Variant {
    pub label: String,
    pub start: String,
    pub goal: String,
}

/// Where some moves lead.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Position {
    pub state: String,
    pub solved: bool,
    pub cost: Number,
    pub last: Option<Caption>,
    pub choices: Vec<Choice>,
}

/// Something that a player can do with one gesture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Choice {
    pub piece: String,
    /// The cell that the gesture points at, in reading order.
    pub cell: usize,
    /// The way of its first step.
    pub direction: Direction,
    pub steps: usize,
    /// Whether `moves` replace the last move rather than follow it.
    pub amends: bool,
    pub moves: Vec<Cow<'static, str>>,
}

/// A move in words, with the piece that it moves and each step that the piece takes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Caption {
    pub text: String,
    pub piece: String,
    pub path: Vec<Direction>,
}

/// A search's report, and its first steps if they were asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Plan {
    pub report: Report,
    pub recording: Option<Recording>,
}

/// A game beside the best way from its start.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Critique {
    pub played: Vec<Caption>,
    pub best: Vec<Caption>,
    /// Null where the goal is out of reach.
    #[cfg_attr(test, ts(type = "Array<number | null>"))]
    pub distances: Vec<Number>,
    pub exact: bool,
    pub mistakes: Vec<Slip>,
}

/// A wasted move, with the state that it was played in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Slip {
    pub number: usize,
    pub state: String,
    pub better: Option<Caption>,
}

impl Caption {
    /// `7 left`, or `关羽 向下、向左` for a path that turns.
    pub fn new(piece: String, name: &str, path: Vec<Direction>, language: Language) -> Self {
        let leg = |run: &[Direction]| {
            let way = Message::new(["way.left", "way.up", "way.right", "way.down"][run[0] as usize]);
            if run.len() == 1 { way } else { message!("way.several", count = run.len()).nest("way", way) }
        };
        let legs = path.chunk_by(|first, second| first == second).map(|run| leg(run).text(language));
        let ways = legs.collect::<Vec<_>>().join(&message!("way.then").text(language));
        Self { text: format!("{name} {ways}").trim_start().to_owned(), piece, path }
    }
}
