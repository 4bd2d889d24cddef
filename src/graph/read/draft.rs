//! What a text says of a graph, and the checks that every form shares.

use rustc_hash::FxHashSet;

use super::ReadOptions;
use super::vocabulary::{GOAL, START, is_among};
use crate::base::error::{Error, error};
use crate::base::message::{Message, message};
use crate::base::text::{excerpt, listing};
use crate::graph::adjacency::NodeId;
use crate::graph::builder::bad_cost;
use crate::graph::{Builder, Puzzle};
use crate::input::{
    Columns, Line, Text, claimed_size, is_date, is_numbering, is_quantity, is_title, read_number,
    skipped_title, title_words,
};
use crate::solver::NamedSearch;

const DEFAULT_STARTS: [&str; 5] = ["S", "s", "Start", "start", "起点"];
const DEFAULT_GOALS: [&str; 5] = ["G", "g", "Goal", "goal", "终点"];
/// A title may end in one of these. Any other number may be a cost.
const YEARS: std::ops::Range<f64> = 1990.0..2100.0;

pub(super) struct Draft {
    pub options: ReadOptions,
    pub columns: Columns,
    pub builder: Builder,
    pub start: Option<String>,
    pub goals: Vec<String>,
    pub notes: Vec<Message>,
    pub search: Option<NamedSearch>,
    /// Whether the edges so far had costs.
    has_costs: Option<bool>,
    /// The nodes that the text lists as nodes, and does not only mention in edges.
    pub declared: FxHashSet<NodeId>,
}

/// The cost that an edge is written with.
fn read_cost(ends: [&str; 2], text: &str) -> Result<f64, Error> {
    read_number(text).ok_or_else(|| bad_cost(ends, text))
}

/// Whether the word after this one only tells one graph from another.
fn is_label(word: &str) -> bool {
    is_numbering(word) || word.eq_ignore_ascii_case("graph")
}

pub(super) fn not_an_edge(line: Line) -> Error {
    error!(UnknownToken, "graph.not-an-edge", text = excerpt(line.text.trim())).at(line.place)
}

impl Draft {
    pub fn new(options: &ReadOptions) -> Result<Self, Error> {
        Ok(Self {
            options: options.clone(),
            columns: options.named_columns()?,
            builder: Builder::new(),
            start: None,
            goals: Vec::new(),
            notes: Vec::new(),
            search: None,
            has_costs: None,
            declared: FxHashSet::default(),
        })
    }

    /// Whether an edge that does not say leads one way.
    pub fn is_directed(&self) -> bool {
        self.options.directed == Some(true)
    }

    pub fn has_costs(&self) -> bool {
        self.has_costs == Some(true)
    }

    pub fn declare(&mut self, name: &str) -> Result<(), Error> {
        self.declared.insert(self.builder.add_node(name)?);
        Ok(())
    }

    /// Adds an edge. One without a cost costs 1, unless others have costs: then it has lost its own.
    pub fn join(&mut self, ends: [NodeId; 2], cost: Option<f64>, is_one_way: bool) -> Result<(), Error> {
        if *self.has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
            let key = if cost.is_some() { "graph.late-cost" } else { "graph.missing-cost" };
            let [from, to] = self.builder.names_of(ends).map(excerpt);
            return Err(error!(BadCost, key, from = from, to = to));
        }
        self.builder.join(ends, cost.unwrap_or(1.0), is_one_way)
    }

    /// As `join`, with the nodes by name.
    pub fn add_edge(
        &mut self,
        [from, to]: [&str; 2],
        cost: Option<f64>,
        is_one_way: bool,
    ) -> Result<(), Error> {
        let ends = [self.builder.add_node(from)?, self.builder.add_node(to)?];
        self.join(ends, cost, is_one_way)
    }

    /// As `add_edge`, with the cost as it is written.
    pub fn add_written_edge(
        &mut self,
        ends: [&str; 2],
        cost: Option<&str>,
        is_one_way: bool,
    ) -> Result<(), Error> {
        self.add_edge(ends, cost.map(|text| read_cost(ends, text)).transpose()?, is_one_way)
    }

    pub fn add_estimate(&mut self, name: &str, h: f64) -> Result<(), Error> {
        let node = self.builder.find(name)?;
        if self.builder.estimates[node as usize].is_some_and(|known| known != h) {
            return Err(error!(Ambiguous, "graph.two-h", name = excerpt(name)));
        }
        self.builder.estimate(name, h).map(drop)
    }

    pub fn add_written_estimate(&mut self, name: &str, text: &str) -> Result<(), Error> {
        let not_a_number = || error!(BadCost, "graph.bad-h", name = excerpt(name), value = excerpt(text));
        self.add_estimate(name, read_number(text).ok_or_else(not_a_number)?)
    }

    /// Whether a line names a node, and either has what may be a cost or is as short as an edge.
    fn may_join_node(&self, line: &str) -> bool {
        let after_article = line.strip_prefix("A ").filter(|rest| rest.starts_with(char::is_lowercase));
        let words = Vec::from_iter(title_words(after_article.unwrap_or(line)).filter(|word| !is_date(word)));
        let is_node = |word: &str| self.builder.id(word).is_some() && read_number(word).is_none();
        // Chinese has no spaces to go by.
        let pieces =
            words.iter().flat_map(|word| word.split(|next: char| !next.is_ascii() || ":-_/".contains(next)));
        let mut pieces = pieces.filter(|piece| !piece.is_empty());
        let has_cost =
            std::iter::once("").chain(pieces.clone()).zip(pieces.clone()).any(|(before, piece)| {
                is_quantity(piece)
                    && !is_label(before)
                    && !read_number(piece).is_some_and(|year| YEARS.contains(&year))
            });
        let is_short = matches!(words[..], [from, to] | [from, to, _] if is_node(from) || is_node(to) && !is_label(from));
        let is_in_line = |name: &String| !name.is_ascii() && line.contains(name);
        is_short || has_cost && (pieces.any(is_node) || self.builder.names.iter().any(is_in_line))
    }

    /// Whether a line could be an edge with a slip in it, or says where the search starts or ends.
    fn is_about_graph(&self, line: &str) -> bool {
        let words = Vec::from_iter(title_words(line));
        let is_node = |word: &str| self.builder.id(word).is_some();
        let is_like_edge = match words[..] {
            [first, last] => is_node(first) && read_number(last).is_some(),
            [first, .., before, last] => {
                let may_be_cost =
                    |number: f64| !YEARS.contains(&number) && !is_label(before) || is_node(first);
                read_number(last).is_some_and(may_be_cost)
            }
            _ => false,
        };
        let names_end = |pair: &[&str]| {
            let is_other_start =
                is_among(pair[0], START) && self.options.from.is_none() && !DEFAULT_STARTS.contains(&pair[1]);
            let has_goal = self.options.to.iter().flatten().next().is_some();
            let is_other_goal = is_among(pair[0], GOAL) && !has_goal && !DEFAULT_GOALS.contains(&pair[1]);
            is_node(pair[1]) && (is_other_start || is_other_goal)
        };
        let is_code = line.contains(['<', '>', '{']);
        is_like_edge
            || is_code
            || self.may_join_node(line)
            || words.windows(2).any(names_end)
            || !is_title(line, |word| is_node(word) || read_number(word).is_some())
    }

    /// Notes the lines above the edges, once those are all in. One that may say something of the graph is refused.
    pub fn pass_titles<'a>(&mut self, titles: impl IntoIterator<Item = Line<'a>>) -> Result<(), Error> {
        let (nodes, edges) = (self.builder.names.len(), self.builder.edges.len());
        let is_undirected = !self.is_directed() && self.builder.edges.iter().all(|edge| !edge.is_one_way);
        let says_directed = |word: &str| word.eq_ignore_ascii_case("directed") || word.contains("有向");
        for line in titles {
            let text = excerpt(line.text.trim());
            if claimed_size(line.text).is_some_and(|size| size[1] == edges || size == [nodes; 2]) {
                self.notes.push(message!("note.size-line", line = line.place.line));
            } else if self.is_about_graph(line.text) {
                return Err(error!(UnknownToken, "graph.not-a-title", text = text).at(line.place));
            } else if is_undirected && title_words(line.text).any(says_directed) {
                return Err(error!(Ambiguous, "graph.title-directed", text = text).at(line.place));
            } else {
                self.notes.push(skipped_title(line));
            }
        }
        Ok(())
    }

    /// Refuses two names that differ only in case, unless the user says that they are two nodes.
    pub fn check_twins(&self, text: &Text) -> Result<(), Error> {
        let is_unsaid = |twins: &[NodeId; 2]| !twins.iter().all(|node| self.declared.contains(node));
        let twins = self
            .builder
            .case_variants()
            .into_iter()
            .find(is_unsaid)
            .filter(|_| self.options.case_sensitive != Some(true));
        let Some([first, second]) = twins.map(|twins| twins.map(|node| &self.builder.names[node as usize]))
        else {
            return Ok(());
        };
        let has_name = |line: &Line| {
            line.text.contains(second)
                && (second.len() > 2 || title_words(line.text).any(|word| word == second))
        };
        let place = text.lines().find(has_name).map(|line| line.place);
        Err(error!(Ambiguous, "graph.twins", first = excerpt(first), second = excerpt(second))
            .at_known(place))
    }

    /// The node with one of the usual names for an end, or the first node if any will do.
    fn default_end(
        &mut self,
        names: [&str; 5],
        note: &'static str,
        takes_any: Option<bool>,
    ) -> Option<String> {
        let named = names.into_iter().find(|name| self.builder.id(name).is_some());
        let name =
            named.or(self.builder.names.first().map(String::as_str).filter(|_| takes_any == Some(true)))?;
        self.notes.push(message!(note, name = name));
        Some(name.to_owned())
    }

    fn note_gaps(&mut self) {
        let Builder { names, estimates, .. } = &self.builder;
        let without_h =
            names.iter().zip(estimates).filter(|(_, h)| h.is_none()).map(|(name, _)| excerpt(name));
        if estimates.contains(&None) && estimates.iter().any(Option::is_some) {
            self.notes.push(message!("graph.no-h", names = listing(without_h)));
        }
        self.notes.extend((self.has_costs == Some(false)).then(|| message!("graph.unit-costs")));
    }

    pub fn finish(mut self) -> Result<(Puzzle, Vec<Message>), Error> {
        // A cost that is named and is nowhere would be dropped without a word.
        if let Some(name) =
            self.columns.given("cost").filter(|&name| name != "none" && self.builder.cost_name.is_none())
        {
            return Err(error!(UnknownName, "graph.no-cost-name", name = excerpt(name)));
        }
        self.note_gaps();
        let mut options = std::mem::take(&mut self.options);
        let note_count = options.ignores_ends.unwrap_or(false).then_some(self.notes.len());
        if note_count.is_some() {
            (options.any_start, options.any_goal) = (Some(true), Some(true));
        }
        let start = (options.from.or(self.start.take()))
            .or_else(|| self.default_end(DEFAULT_STARTS, "graph.took-start", options.any_start));
        let mut goals =
            options.to.filter(|goals| !goals.is_empty()).unwrap_or(std::mem::take(&mut self.goals));
        if goals.is_empty() {
            goals.extend(self.default_end(DEFAULT_GOALS, "graph.took-goal", options.any_goal));
        }
        self.notes.truncate(note_count.unwrap_or(usize::MAX));
        let graph = self.builder.build()?;
        self.notes.extend(graph.forward().had_parallels.then(|| message!("graph.parallel")));
        let start = start.ok_or_else(|| error!(NoStart, "graph.no-start"))?;
        Ok((graph.query(&start, &goals)?, self.notes))
    }
}
