//! What the page is told about graphs.

use huarong::graph::{BuiltIn, MAX_DRAWN_EDGES, MAX_DRAWN_NODES, Move, Puzzle, built_in};
use huarong::wording::{error, in_full};
use huarong::{Error, Game, JobError, Language, Solver};
use serde::Serialize;

use super::command::Recipe;
use super::family::{PageFamily, PageGame};
use super::view::{Caption, Choice, Inspection, LevelCard};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GraphDetails {
    /// Null for a graph that is too large to draw.
    drawing: Option<GraphDrawing>,
    /// The most nodes and edges that are drawn.
    most_drawn: [usize; 2],
    /// What was read, in a sentence or two.
    summary: String,
    /// Whether h can be worked out from the nodes' coordinates.
    has_places: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GraphDrawing {
    nodes: Vec<GraphNode>,
    edges: Vec<GraphEdge>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GraphNode {
    name: String,
    /// As text, since it may be infinite. Empty if it was not given.
    h: String,
    x: f64,
    y: f64,
    is_start: bool,
    is_goal: bool,
}

/// Its ends are indices into the nodes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct GraphEdge {
    from: u32,
    to: u32,
    cost: f64,
    is_one_way: bool,
}

fn drawing(puzzle: &Puzzle) -> Option<GraphDrawing> {
    let graph = puzzle.graph();
    let goals = puzzle.goals();
    let node = |(name, [x, y]): (&String, [f64; 2])| GraphNode {
        name: name.clone(),
        h: graph.estimate(name).map(in_full).unwrap_or_default(),
        x,
        y,
        is_start: name == puzzle.start(),
        is_goal: goals.contains(&name.as_str()),
    };
    let edges = graph.edges().iter();
    Some(GraphDrawing {
        nodes: graph.nodes().iter().zip(puzzle.fitted_places()?.0).map(node).collect(),
        edges: edges
            .map(|edge| GraphEdge {
                from: edge.from,
                to: edge.to,
                cost: edge.cost,
                is_one_way: edge.is_one_way,
            })
            .collect(),
    })
}

impl PageFamily for Puzzle {
    type Details = GraphDetails;

    fn inspect(&self, inspection: &mut Inspection, language: Language) -> GraphDetails {
        inspection.text = self.to_string();
        GraphDetails {
            drawing: drawing(self),
            most_drawn: [MAX_DRAWN_NODES, MAX_DRAWN_EDGES],
            summary: self.summary().text(language),
            has_places: self.graph().has_places(),
        }
    }

    fn starting_at_written(&self, state: &str) -> Result<Self, Error> {
        self.graph().query(state, &self.goals())
    }

    fn levels(language: Language) -> Vec<LevelCard> {
        let card = |BuiltIn { name: id, chinese_name, about, size, .. }| {
            let (name, other_name) =
                if language == Language::Chinese { (chinese_name, id) } else { (id, chinese_name) };
            LevelCard {
                id: id.to_owned(),
                name,
                other_name,
                start: name.to_owned(),
                goal: String::new(),
                par: None,
                note: Some(about.text(language)),
                size,
            }
        };
        built_in().into_iter().map(card).collect()
    }

    fn generate(&self, _recipe: &Recipe, _solver: &Solver) -> Result<Self, JobError> {
        Err(error!(Unsupported, "graph.no-generator").into())
    }
}

/// The page studies graphs and does not play them, so it offers no moves.
impl PageGame for Puzzle {
    fn choices(_game: &Game<Self>) -> Vec<Choice> {
        Vec::new()
    }

    fn caption(&self, _before: &String, played: &Move, _language: Language) -> Caption {
        Caption { text: played.to_string(), piece: String::new(), path: Vec::new() }
    }
}
