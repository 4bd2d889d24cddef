//! What is said about a graph besides its text.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;

choice_enum! {
    /// A form of file. The manual's page on graphs shows each by example.
    pub enum Format as "format" {
        /// A built-in graph's name.
        Name = "name",
        /// An edge a line, as text or CSV.
        Edges = "edges",
        /// An adjacency matrix.
        Matrix = "matrix",
        /// JSON, or Python's dictionaries.
        Json = "json",
        /// Graphviz's language.
        Graphviz = "dot",
        /// A test case of Berkeley's search project.
        Berkeley = "berkeley",
    }
}

/// What is said about a graph besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GraphSetup", optional_fields))]
#[serde(default)]
pub struct ReadOptions {
    pub(crate) from: Option<String>,
    pub(crate) to: Option<Vec<String>>,
    pub(crate) directed: Option<bool>,
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub(crate) format: Option<Format>,
    pub(crate) encoding: Option<String>,
    /// Whether any node will do for an end that is not named: the start alone, or the goal too.
    pub(crate) any_start: Option<bool>,
    pub(crate) any_goal: Option<bool>,
}

impl ReadOptions {
    /// No options: the text says everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts at this node, whatever the text says.
    pub fn from(self, node: &str) -> Self {
        Self { from: Some(node.to_owned()), ..self }
    }

    /// Adds this node to the goals, which replace those of the text.
    pub fn to(mut self, node: &str) -> Self {
        self.to.get_or_insert_default().push(node.to_owned());
        self
    }

    /// Has an edge that is written without an arrow lead one way only.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed: Some(directed), ..self }
    }

    /// Takes any node for a start that is not named, as an audit can.
    pub fn any_start(self, any_start: bool) -> Self {
        Self { any_start: Some(any_start), ..self }
    }

    /// Reads this form, and tries no other.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Decodes text by this WHATWG label, such as `utf-16le` or `big5`.
    pub fn encoding(self, label: &str) -> Self {
        Self { encoding: Some(label.to_owned()), ..self }
    }
}
