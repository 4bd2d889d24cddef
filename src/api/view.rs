//! What the page is told. It holds no rules, so these say all that it needs to draw and to move.

use std::borrow::Cow;
use std::sync::Arc;

use huarong::play::Join;
use huarong::report::Number;
use huarong::wording::message;
use huarong::{Direction, Language, Message};
use serde::Serialize;

/// A puzzle as the engine read it.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Inspection {
    /// A text that reads back as this puzzle, given `goal` beside it where the family takes one.
    pub text: String,
    pub start: String,
    pub goal: String,
    pub notes: Vec<String>,
    /// Null where only a search can tell.
    pub reachable: Option<bool>,
    pub explanation: Option<String>,
    /// The family's own keys.
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    pub details: serde_json::Map<String, serde_json::Value>,
}

/// A built-in puzzle.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Level"))]
pub(super) struct LevelCard {
    pub id: String,
    pub name: &'static str,
    pub other_name: &'static str,
    pub start: String,
    pub goal: String,
    /// Null if it cannot be solved.
    pub par: Option<u32>,
    pub note: Option<String>,
    /// The numbers that it has by default, if others can follow its name after a colon.
    pub size: Option<&'static str>,
}

/// Where some moves lead.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Position"))]
pub(super) struct PositionView {
    pub state: String,
    pub solved: bool,
    pub cost: Number,
    pub last: Option<Caption>,
    pub choices: Vec<Choice>,
    /// The whole game as it is counted, if any moves were pushed.
    pub moves: Option<Vec<Cow<'static, str>>>,
}

/// What a move does to the one before it, where it does not count as a move of its own.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Joining {
    GoesOn,
    TakesBack,
}

/// The next move of a way to the goal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Advice {
    pub next: Caption,
    pub joining: Option<Joining>,
    /// The moves to the goal, `next` too unless it joins.
    pub left: usize,
}

/// What the coach is after just now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Stage"))]
pub(super) struct StageView {
    pub aim: String,
    pub reasons: Vec<String>,
    /// The pieces that the aim is about, each with its cell. With none, the aim is the whole of `end`.
    pub targets: Vec<(String, usize)>,
    pub finished: Vec<usize>,
    pub end: String,
    /// Its `left` counts to the end of the stage.
    pub advice: Advice,
}

/// Something that a player can do with one gesture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Choice {
    pub piece: String,
    /// The cell that the gesture points at, in reading order.
    pub cell: usize,
    /// The way that it begins.
    pub direction: Direction,
    /// How many cells long it is.
    pub steps: usize,
    /// Whether `moves` replace the last move rather than follow it.
    pub amends: bool,
    pub moves: Vec<Cow<'static, str>>,
}

/// A move in words, with the piece that it moves and the way that the piece takes, a cell at a time.
#[derive(PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Caption {
    pub text: String,
    pub piece: String,
    pub path: Vec<Direction>,
}

/// A game beside the best way from its start.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub(super) struct ReviewView {
    pub played: Vec<Arc<Caption>>,
    pub best: Vec<Arc<Caption>>,
    /// Null where the goal is out of reach.
    #[cfg_attr(test, ts(type = "Array<number | null>"))]
    pub distances: Vec<Number>,
    pub exact: bool,
    pub mistakes: Vec<MistakeView>,
}

/// A wasted move, with the state that it was played in.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Mistake"))]
pub(super) struct MistakeView {
    pub number: usize,
    pub state: String,
    pub better: Option<Caption>,
}

impl Joining {
    pub fn of<M>(join: &Join<M>) -> Option<Self> {
        match join {
            Join::Separate => None,
            Join::Merged(_) => Some(Self::GoesOn),
            Join::Cancelled => Some(Self::TakesBack),
        }
    }
}

impl Caption {
    /// `7 left`, or `关羽 向下、向左` for a path that turns.
    pub fn new(piece: String, name: &str, path: Vec<Direction>, language: Language) -> Self {
        let leg = |run: &[Direction]| {
            let direction = Message::new(["way.left", "way.up", "way.right", "way.down"][run[0] as usize]);
            if run.len() == 1 {
                direction
            } else {
                message!("way.several", count = run.len()).nest("way", direction)
            }
        };
        let legs = path.chunk_by(|first, second| first == second).map(|run| leg(run).text(language));
        let legs = legs.collect::<Vec<_>>().join(&message!("way.then").text(language));
        Self { text: format!("{name} {legs}").trim_start().to_owned(), piece, path }
    }
}
