//! A text of lines, whose edges are a table, a matrix, or statements with arrows or colons.

use super::draft::{Draft, not_an_edge};
use super::records::{self, Record};
use super::sections::Sections;
use super::{Format, edge_table, literal, matrix_table, statements};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{Line, Table, join_lines, not_in_form, split_line, unquote};

/// The two nodes and the attributes of a line that NetworkX's `write_edgelist` wrote: `S A {'weight': 4}`.
fn split_attributes(line: &str) -> Option<(&str, &str)> {
    let (ends, attributes) = line.trim_end().split_at(line.find('{')?);
    (attributes.ends_with('}') && (ends.contains('\t') || !ends.contains([':', '>']) && !ends.contains("--")))
        .then_some((ends, attributes))
}

fn read_edge_list(lines: &[Line], draft: &mut Draft) -> Result<(), Error> {
    let mut edges = Vec::new();
    for &line in lines {
        let (ends, attributes) = split_attributes(line.text).ok_or_else(|| not_an_edge(line))?;
        let attributes = literal::read_value(attributes).map_err(|error| error.at(line.place))?;
        let [from, to] = split_line(ends.trim_end_matches([' ', '\t', ',', ';']))[..] else {
            return Err(not_an_edge(line));
        };
        edges.push(([from, to].map(unquote), attributes, line.place));
    }
    let records = edges.iter().map(|(ends, data, place)| Record {
        ends: ends.map(Into::into),
        data,
        is_one_way: None,
        place: Some(*place),
    });
    records::add(&Vec::from_iter(records), true, draft)
}

fn read_edges(sections: &Sections, named: Option<Format>, draft: &mut Draft) -> Result<Format, Error> {
    let lines = sections.edges();
    if named != Some(Format::Matrix) && lines.last().is_some_and(|last| statements::is_plain_arrow(last.text))
    {
        return statements::read(lines, draft).map(|()| Format::Edges);
    }
    if lines.last().is_some_and(|last| split_attributes(last.text).is_some()) {
        return read_edge_list(lines, draft).map(|()| Format::Edges);
    }
    let text = join_lines(lines.iter().copied());
    let table = Table::new(&text)?;
    let may_be_matrix = named != Some(Format::Edges) && draft.columns.is_empty();
    if let Some((matrix, titles)) =
        may_be_matrix.then(|| matrix_table::find(&table, named.is_some())).flatten()
    {
        matrix?.add_to(draft)?;
        return draft.pass_titles(titles).map(|()| Format::Matrix);
    } else if named == Some(Format::Matrix) {
        return Err(not_in_form(Format::Matrix));
    }
    if let Some(table) = edge_table::find_header(&table, &draft.columns) {
        edge_table::read_headed(&table, &sections.comments, draft)?;
    } else if let Some(name) = ["from", "to"].iter().find_map(|role| draft.columns.given(role)) {
        return Err(error!(UnknownName, "graph.no-header", name = excerpt(name)));
    } else if statements::fit(lines) {
        statements::read(lines, draft)?;
    } else {
        edge_table::read_plain(&table, draft)?;
    }
    Ok(Format::Edges)
}

/// Reads edges or a matrix, with the sections around them, and says which it was.
pub(super) fn read_lines(text: &str, named: Option<Format>, draft: &mut Draft) -> Result<Format, Error> {
    let sections = Sections::of(text)?;
    let format = read_edges(&sections, named, draft)?;
    sections.add_nodes(draft)?;
    sections.add_values(draft)?;
    Ok(format)
}
