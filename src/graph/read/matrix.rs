//! An adjacency matrix: a row for each node that edges leave, and a column for each that they reach.

use std::borrow::Cow;

use super::Format;
use super::draft::Draft;
use super::literal::Value;
use super::vocabulary::is_among;
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::base::number::in_full;
use crate::graph::builder::bad_cost;
use crate::input::read_number;

/// Rows of up to this many numbers could as well be edges.
pub(super) const MAX_EDGE_CELLS: usize = 3;
const NO_EDGE_MARKS: [&str; 12] = ["-", "--", "—", "–", ".", "x", "none", "null", "nan", "na", "n/a", "/"];

#[derive(Clone, PartialEq)]
pub(super) enum Entry {
    Empty,
    /// A sign for no edge.
    Mark,
    Number(f64),
    /// Boxed twice, so that each of a large matrix's entries is small.
    Other(Box<Box<str>>),
}

impl Entry {
    pub fn of(cell: &str, number: Option<f64>) -> Self {
        match number {
            Some(value) => Self::Number(value),
            None if cell.is_empty() => Self::Empty,
            None if is_among(cell, &NO_EDGE_MARKS) => Self::Mark,
            None => Self::Other(Box::new(cell.into())),
        }
    }

    /// Whether it is no edge by a sign that could not be a cost.
    fn is_plain_gap(&self) -> bool {
        matches!(self, Self::Mark | Self::Number(-1.0 | f64::INFINITY))
    }

    fn is_gap(&self) -> bool {
        matches!(self, Self::Empty | Self::Number(0.0)) || self.is_plain_gap()
    }
}

pub(super) struct Matrix {
    /// `None` if the nodes are numbered from 0.
    pub names: Option<Vec<String>>,
    pub rows: Vec<Vec<Entry>>,
}

impl Matrix {
    pub fn diagonal(&self) -> impl Iterator<Item = &Entry> {
        self.rows.iter().enumerate().map(|(index, row)| &row[index])
    }

    /// Whether no node has an edge to itself, which tells a matrix from other squares of numbers.
    pub fn has_plain_diagonal(&self) -> bool {
        let is_constant = || self.diagonal().all(|entry| *entry == self.rows[0][0]);
        self.diagonal().all(Entry::is_gap) || self.rows.len() > MAX_EDGE_CELLS && is_constant()
    }

    /// The square, if it is a matrix. `is_asked_for` says that the user named this form.
    pub fn confirm(self, is_asked_for: bool) -> Option<Result<Self, Error>> {
        let has_words = self.rows[0].iter().any(|entry| matches!(entry, Entry::Other(_)));
        if is_asked_for {
            Some(Ok(self))
        } else if has_words || !self.has_plain_diagonal() {
            None
        } else if self.names.is_none() && self.rows.len() <= MAX_EDGE_CELLS {
            Some(Err(error!(Ambiguous, "input.two-forms", first = Format::Edges, second = Format::Matrix)))
        } else {
            Some(Ok(self))
        }
    }

    /// The matrix that a program's list of rows is. `names` are those of any list of nodes beside it.
    pub fn of_values(
        rows: &[Value],
        names: &[Cow<str>],
        named: Option<Format>,
    ) -> Option<Result<Self, Error>> {
        let entry = |value: &Value| match (value, value.number()) {
            (Value::Bool(flag), _) => Entry::Number(f64::from(*flag)),
            (_, Some(number)) => Entry::Number(number),
            (_, None) => Entry::of(&value.name(), None),
        };
        let count = rows.len();
        let read_row =
            |row: &Value| Some(row.items().filter(|cells| cells.len() == count)?.iter().map(entry).collect());
        if count < 2 || named == Some(Format::Edges) {
            return None;
        }
        let matrix = Self { names: None, rows: rows.iter().map(read_row).collect::<Option<_>>()? };
        let names = (names.len() == count).then(|| names.iter().map(|name| name.to_string()).collect());
        let is_asked_for = named == Some(Format::Matrix) || count > MAX_EDGE_CELLS;
        Some(matrix.confirm(is_asked_for)?.map(|matrix| Self { names, ..matrix }))
    }

    fn off_diagonal(&self) -> impl Iterator<Item = (usize, usize, &Entry)> + Clone {
        let cells = self
            .rows
            .iter()
            .enumerate()
            .flat_map(|(from, row)| row.iter().enumerate().map(move |(to, entry)| (from, to, entry)));
        cells.filter(|(from, to, _)| from != to)
    }

    /// A number that programs write for no edge, such as 9999, if the matrix has one.
    fn stand_in_for_infinity(&self) -> Option<f64> {
        let numbers = self
            .off_diagonal()
            .filter_map(|(.., entry)| if let &Entry::Number(value) = entry { Some(value) } else { None });
        let numbers = numbers.filter(|value| value.is_finite());
        let greatest = numbers.clone().reduce(f64::max)?;
        let next = numbers.filter(|&value| value < greatest).fold(0.0, f64::max);
        let is_round = |value: f64| value.log10().fract() == 0.0 || value.log2().fract() == 0.0;
        let is_usual = is_round(greatest) || is_round(greatest + 1.0) || greatest == f64::from(0x3f3f_3f3f);
        let has_gaps = self.off_diagonal().any(|(.., entry)| entry.is_gap());
        let stands_out = greatest >= 99.0 && greatest >= next * if is_usual { 2.0 } else { 10.0 };
        (stands_out && (!has_gaps || is_usual && greatest >= 999.0)).then_some(greatest)
    }

    /// Refuses a matrix whose signs for no edge could be meant in another way.
    fn check_gaps(&self, is_directed: bool) -> Result<(), Error> {
        let has = |test: fn(&Entry) -> bool| self.off_diagonal().any(|(.., entry)| test(entry));
        if let Some(value) = self.stand_in_for_infinity() {
            return Err(error!(Ambiguous, "graph.large-number", value = in_full(value)));
        } else if has(|entry| *entry == Entry::Number(0.0))
            && has(|entry| matches!(entry, Entry::Number(-1.0 | f64::INFINITY)))
        {
            return Err(error!(Ambiguous, "graph.zero-or-no-edge"));
        }
        // A chart of distances fills in one half.
        let is_chart = |is_upper: bool| {
            let half =
                |is_upper: bool| self.off_diagonal().filter(move |&(from, to, _)| (from < to) == is_upper);
            half(!is_upper).all(|(.., entry)| *entry == Entry::Empty)
                && half(is_upper).all(|(.., entry)| *entry != Entry::Empty)
        };
        if self.rows.len() > 2 && !is_directed && (is_chart(true) || is_chart(false)) {
            return Err(error!(Ambiguous, "graph.half-matrix"));
        }
        Ok(())
    }

    pub fn add_to(&self, draft: &mut Draft) -> Result<(), Error> {
        let no_edge =
            draft.options.no_edge.as_deref().map(|text| Entry::of(text.trim(), read_number(text.trim())));
        if no_edge.is_none() {
            self.check_gaps(draft.is_directed())?;
        }
        let count = self.rows.len();
        let names = self.names.clone().unwrap_or_else(|| (0..count).map(|node| node.to_string()).collect());
        let cost = |from: usize, to: usize| {
            let entry = &self.rows[from][to];
            let is_free = *entry == Entry::Number(0.0)
                && from != to
                && no_edge.as_ref().is_some_and(|mark| mark != entry);
            Some(entry).filter(|_| is_free || !entry.is_gap() && Some(entry) != no_edge.as_ref())
        };
        let pairs = (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let is_symmetric = pairs.clone().all(|(from, to)| cost(from, to) == cost(to, from));
        names.iter().try_for_each(|name| draft.declare(name))?;
        if draft.builder.names.len() < count {
            return Err(error!(Ambiguous, "graph.matrix-names"));
        }
        for (from, to) in pairs.filter(|(from, to)| !is_symmetric || from <= to) {
            let ends = [&names[from][..], &names[to]];
            match cost(from, to) {
                Some(&Entry::Number(cost)) => draft.add_edge(ends, Some(cost), !is_symmetric)?,
                Some(Entry::Other(text)) => return Err(bad_cost(ends, text)),
                _ => {}
            }
        }
        draft.notes.extend(self.names.is_none().then(|| message!("graph.numbered")));
        draft.notes.extend((!is_symmetric).then(|| message!("graph.matrix-one-way")));
        Ok(())
    }
}
