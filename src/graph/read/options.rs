//! What is said about a graph besides its text.

use serde::{Deserialize, Serialize};

use crate::base::choice::choice_enum;
use crate::base::error::Error;
use crate::input::Columns;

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
        /// GraphML.
        GraphMl = "graphml",
        /// The form of the DIMACS challenges.
        Dimacs = "dimacs",
        /// A test case of Berkeley's search project.
        Berkeley = "berkeley",
    }
}

/// What is said about a graph besides its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GraphSetup", optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The start, in place of any that the file has.
    pub from: Option<String>,
    /// The goal, in place of any that the file has.
    pub to: Option<Vec<String>>,
    /// Whether an edge without an arrow leads one way.
    pub directed: Option<bool>,
    /// The only form to try.
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    pub format: Option<Format>,
    /// The WHATWG label of the text's encoding.
    pub encoding: Option<String>,
    /// The headers of a table, as in `from=A,to=B,cost=km`.
    pub columns: Option<String>,
    /// What a matrix has for no edge.
    pub no_edge: Option<String>,
    /// Whether names that differ only in case are two nodes.
    pub case_sensitive: Option<bool>,
    /// The text of a file of h.
    pub estimates: Option<String>,
    /// Whether any node will do for an end that is not named: the start alone, or the goal too.
    pub any_start: Option<bool>,
    pub(crate) any_goal: Option<bool>,
    /// Whether only the graph is wanted. Any nodes then do for its ends, and no note says which.
    #[cfg_attr(test, ts(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ignores_ends: Option<bool>,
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

    /// Says which column or key is `from`, `to` and `cost`, as in `from=a,to=b,cost=minutes`. With `cost=none`, each
    /// edge costs 1.
    pub fn columns(self, columns: &str) -> Self {
        let columns = self.columns.iter().map(String::as_str).chain([columns]).collect::<Vec<_>>().join(",");
        Self { columns: Some(columns), ..self }
    }

    /// Takes this column, key or attribute for the cost of an edge.
    pub fn cost(self, name: &str) -> Self {
        self.columns(&format!("cost={name}"))
    }

    /// Says what a matrix writes for no edge, such as `9999`. A 0 is then an edge that costs nothing.
    pub fn no_edge(self, value: &str) -> Self {
        Self { no_edge: Some(value.to_owned()), ..self }
    }

    /// Takes names that differ only in case for two nodes. Otherwise they are refused, unless both are listed as nodes.
    pub fn case_sensitive(self, case_sensitive: bool) -> Self {
        Self { case_sensitive: Some(case_sensitive), ..self }
    }

    /// Takes h from this text, which has a node and its value on each line, in place of the graph's own.
    pub fn estimates(self, text: &str) -> Self {
        Self { estimates: Some(text.to_owned()), ..self }
    }

    pub(super) fn named_columns(&self) -> Result<Columns, Error> {
        Columns::parse(self.columns.as_deref(), &["from", "to", "cost"])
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
