//! The lines of an answer.

use std::sync::Arc;

use huarong::jobs::Study;
use huarong::lab::{Estimate, Exercise};
use huarong::report::{Block, Number, Playback, Record};
use huarong::search::Progress;
use serde::Serialize;

use super::view::{Advice, Caption, Inspection, Joining, LevelCard, PositionView, ReviewView, StageView};

/// One line of an answer: any number of `progress`, then `done` or `failed`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EngineEvent"))]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    Progress(Progress),
    Done(Box<Reply>),
    Failed(Box<Record>),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Reply {
    Inspection(Inspection),
    Levels(Vec<LevelCard>),
    Position(PositionView),
    Captions(Vec<Arc<Caption>>),
    Plan(Box<Plan>),
    Advice(Option<Advice>),
    Stage(Option<Box<StageView>>),
    Review(ReviewView),
    Study(Box<Study>),
    Document(Vec<Block>),
    Estimate(Estimate),
    Exercise(Box<Exercise>),
    Picture(Box<PictureView>),
    Field(FieldView),
    Record(Box<Record>),
    Census(CensusView),
    Text(String),
}

/// Each cell's cost to go and its next move, in reading order. Both are null where there is no way.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FieldView {
    pub distances: Vec<Option<Number>>,
    pub next: Vec<Option<&'static str>>,
    pub farthest: f64,
}

/// What a picture shows. Places are in pixels from its top left corner.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PictureView {
    /// Whether each pixel is meant as a cell. Such a picture is read as any file is, and has no line here.
    pub is_grid: bool,
    pub has_light_walls: bool,
    /// The corners of the maze, clockwise from the top left, if it has an outer wall.
    pub corners: Option<[(f32, f32); 4]>,
    /// The start and the goal, where they were found or tapped.
    pub ends: [Option<(f32, f32)>; 2],
    /// The path down the middle of the corridors. It is empty if there is none, or an end is missing.
    pub line: Vec<(f32, f32)>,
    pub line_width: f32,
    pub notes: Vec<String>,
    /// The puzzle to play, if the walls lie on a lattice.
    pub rooms: Option<RoomsView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct RoomsView {
    pub text: String,
    /// The cells of the start and the goal.
    pub ends: [Option<String>; 2],
}

/// A search's report, and its first steps if they were asked for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Plan {
    pub report: Record,
    pub recording: Option<Playback>,
    /// What the first move does to the last one played. Only `continue` looks for that.
    pub joining: Option<Joining>,
}

/// The positions of a layout, by their distance from the goal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CensusView {
    pub positions: u64,
    pub at_distance: Vec<u64>,
    pub hardest: Option<String>,
}
