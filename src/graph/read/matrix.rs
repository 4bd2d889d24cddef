//! An adjacency matrix: a row for each node that edges leave, and a column for each that they reach.

use super::draft::{Draft, number};
use super::fields::{Fields, cells, filled_cells, is_among};
use super::vocabulary::COST;
use crate::base::error::{Error, refuse};
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::graph::builder::bad_cost;
use crate::input::Line;

/// A matrix of more rows would not fit in a file that is read.
const MOST_ROWS: usize = 1 << 14;

pub(super) struct Matrix<'a> {
    names: Vec<String>,
    /// Each row's line and values.
    rows: Vec<(Line<'a>, Fields<'a>)>,
    /// Whether each row begins with its name.
    has_names: bool,
    is_numbered: bool,
}

pub(super) fn is_no_edge(cell: &str) -> bool {
    ["", "-", ".", "x", "X", "None", "null", "NaN", "nan"].contains(&cell)
        || number(cell).is_some_and(|cost| cost == 0.0 || cost == f64::INFINITY)
}

impl<'a> Matrix<'a> {
    /// The matrix that the lines are, if the first names its columns and the others begin with those names.
    pub fn with_names(lines: &[Line<'a>]) -> Option<Self> {
        let (header, body) = lines.split_first().filter(|_| lines.len() <= MOST_ROWS)?;
        let first_name = *filled_cells(body.first()?.text).first()?;
        let header = filled_cells(header.text);
        let is_word = |name: &&str| number(name).is_none();
        // The corner may hold a word, but a row of numbers under one is an edge.
        let has_corner = header.first() != Some(&first_name) && header.get(1..)?.iter().all(is_word);
        let names = &header[usize::from(has_corner)..];
        let row = |&line: &Line<'a>| {
            let cells = cells(line.text);
            let name = cells.iter().position(|cell| !cell.is_empty())?;
            Some((cells[name], (line, Fields::from_slice(&cells[name + 1..]))))
        };
        let (row_names, rows): (Vec<&str>, Vec<_>) = body.iter().map(row).collect::<Option<_>>()?;
        let has_values = rows[0].1.iter().all(|cell| is_no_edge(cell) || number(cell).is_some());
        let agreeing = names.iter().zip(&row_names).filter(|(column, row)| column == row).count();
        let is_like = names.first() == Some(&first_name) && has_values && rows[0].1.len() + 1 >= names.len();
        let is_whole = names.len() > 1 && row_names == names;
        let is_damaged = names.len() > 2 && names.iter().all(is_word) && 2 * agreeing > names.len();
        let names = names.iter().map(|&name| name.to_owned()).collect();
        (is_whole && (has_values || is_damaged) || is_like && is_damaged).then_some(Self {
            names,
            rows,
            has_names: true,
            is_numbered: false,
        })
    }

    /// The matrix that the lines are, if they are a square of numbers with none on its diagonal.
    pub fn without_names(lines: &[Line<'a>]) -> Option<Self> {
        if lines.len() < 2 || cells(lines[0].text).len() != lines.len() {
            return None;
        }
        let rows: Vec<_> = lines.iter().map(|&line| (line, cells(line.text))).collect();
        let is_row = |(index, (_, cells)): (usize, &(Line, Fields))| {
            cells.get(index).is_some_and(|cell| is_no_edge(cell))
                && cells.iter().all(|cell| is_no_edge(cell) || number(cell).is_some())
        };
        let names = (0..rows.len()).map(|node| node.to_string()).collect();
        rows.iter().enumerate().all(is_row).then_some(Self {
            names,
            rows,
            has_names: false,
            is_numbered: true,
        })
    }

    /// As `without_names`, under a line that names the columns.
    pub fn with_header(lines: &[Line<'a>]) -> Option<Self> {
        let (header, body) = lines.split_first()?;
        let names = filled_cells(header.text);
        let is_name = |name: &&str| number(name).is_none();
        let names_columns = |name: &&str| is_among(name, COST);
        let are_names =
            names.len() == body.len() && names.iter().all(is_name) && !names.iter().any(names_columns);
        let matrix = Self::without_names(body).filter(|_| are_names)?;
        Some(Self {
            names: names.iter().map(|&name| name.to_owned()).collect(),
            is_numbered: false,
            ..matrix
        })
    }

    /// Whether its lines could as well be edges.
    pub fn is_ambiguous(&self) -> bool {
        self.is_numbered && self.rows.len() <= 3
    }

    fn check_shape(&self) -> Result<(), Error> {
        let usual = self.names.len();
        for (index, (line, values)) in self.rows.iter().enumerate() {
            let count = values
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1)
                .max(values.len().min(usual));
            let is_named_well = !self.has_names
                || filled_cells(line.text).first().copied() == self.names.get(index).map(String::as_str);
            if !is_named_well {
                return Err(refuse!(UnknownName, "graph.row-name", text = excerpt(line.text)).at(line.place));
            } else if count != usual {
                return Err(refuse!(
                    RaggedRows,
                    "input.ragged",
                    row = index + 1,
                    count = count,
                    usual = usual
                )
                .at(line.place));
            }
        }
        match self.names.get(self.rows.len()) {
            Some(name) => Err(refuse!(RaggedRows, "graph.missing-row", name = excerpt(name))),
            None => Ok(()),
        }
    }

    fn cost(&self, from: usize, to: usize) -> Option<&'a str> {
        Some(self.rows[from].1[to]).filter(|cell| !is_no_edge(cell))
    }

    pub fn add_to(&self, draft: &mut Draft) -> Result<(), Error> {
        self.check_shape()?;
        let count = self.names.len();
        let pairs = || (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
        let is_symmetric = pairs().all(|(from, to)| self.cost(from, to) == self.cost(to, from));
        self.names.iter().try_for_each(|name| draft.builder.node(name).map(drop))?;
        for (from, to) in pairs().filter(|(from, to)| !is_symmetric || from <= to) {
            let Some(cost) = self.cost(from, to) else { continue };
            let ends = [&self.names[from][..], &self.names[to]];
            let added = if number(cost).is_some() {
                draft.add_edge(ends, Some(cost), !is_symmetric)
            } else {
                Err(bad_cost(ends, cost))
            };
            added.map_err(|error| error.at(self.rows[from].0.place))?;
        }
        draft.notes.extend(self.is_numbered.then(|| message!("graph.numbered")));
        draft.notes.extend((!is_symmetric).then(|| message!("graph.matrix-one-way")));
        Ok(())
    }
}
