//! A table with an edge in each row.

use std::borrow::Cow;

use super::Format;
use super::attributes::{Attribute, Direction, check_remark, find_cost};
use super::draft::{Draft, not_an_edge};
use super::vocabulary::{COST, ESTIMATES, FROM, TO};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::graph::Builder;
use crate::graph::adjacency::NodeId;
use crate::graph::builder::{Edge, bad_cost};
use crate::input::{
    Columns, HeadedTable, Line, MAX_TITLE_LINES, Table, TableRow, is_index_header, is_named, is_prose,
    is_quantity, mentions, read_number, unquote,
};

/// Each further column is looked through for numbers, in every row.
const MAX_COLUMNS: usize = 256;

/// Where an edge's parts stand in a row.
struct Layout {
    ends: [usize; 2],
    cost: Option<usize>,
    directions: Vec<(usize, Direction)>,
    remarks: Vec<usize>,
}

/// The node in a cell. NumPy's `savetxt` writes node 1 as `1.000000000000000000e+00`.
fn node_name(cell: &str) -> Cow<'_, str> {
    let number = cell.contains("000e+").then(|| read_number(cell)).flatten();
    number.map_or(unquote(cell).into(), |number| number.to_string().into())
}

/// The refusal of a first row that may be a header. `format` reads it as it stands.
pub(super) fn may_be_header(line: Line, format: Format) -> Error {
    error!(Ambiguous, "graph.may-be-header", text = excerpt(line.text), format = format).at(line.place)
}

impl Layout {
    fn add(&self, row: &TableRow, table: &Table, draft: &mut Draft) -> Result<(), Error> {
        let names = self.ends.map(|column| node_name(row.cell(column)));
        let ends = names.each_ref().map(|name| &name[..]);
        if ends.contains(&"") {
            return Err(not_an_edge(row.line));
        }
        let cost = self.cost.map(|column| unquote(row.cell(column))).filter(|cost| !cost.is_empty());
        let cost = cost.map(|text| table.number(text).ok_or_else(|| bad_cost(ends, text))).transpose()?;
        let mut is_one_way = None;
        for &(column, direction) in &self.directions {
            is_one_way = is_one_way.or(direction.is_one_way(row.cell(column))?);
        }
        let is_one_way = is_one_way.unwrap_or(draft.is_directed());
        self.remarks.iter().try_for_each(|&column| check_remark(row.cell(column), is_one_way))?;
        draft.add_edge(ends, cost, is_one_way)
    }
}

/// The columns of the two ends: those that are named so, or else the only two before a cost.
fn find_ends(headers: &[&str], columns: &Columns) -> Result<Option<[usize; 2]>, Error> {
    let from = columns.find("from", headers, |header| is_named(header, FROM))?;
    let to = columns.find("to", headers, |header| is_named(header, TO))?;
    let is_cost =
        |column: usize| mentions(headers[column], COST) || columns.position("cost", headers) == Some(column);
    let others = Vec::from_iter((0..headers.len()).filter(|&column| !is_index_header(headers[column])));
    Ok(match (from.zip(to), &others[..]) {
        (Some(ends), _) => Some(ends.into()),
        (None, &[first, second, cost]) if is_cost(cost) && from != Some(second) && to != Some(first) => {
            Some([first, second])
        }
        _ => None,
    })
}

pub(super) fn find_header<'a>(table: &Table<'a>, columns: &Columns) -> Option<HeadedTable<'a>> {
    table.find_header(|row| {
        let headers = Vec::from_iter(row.cells().map(unquote));
        let count = |names| headers.iter().filter(|header| is_named(header, names)).count();
        let given =
            ["from", "to", "cost"].iter().filter(|role| columns.position(role, &headers).is_some()).count();
        let has_ends =
            count(FROM) > 0 && count(TO) > 0 || matches!(find_ends(&headers, columns), Ok(Some(_)));
        let is_header = (has_ends || given > 0) && headers.iter().all(|header| read_number(header).is_none());
        if is_header { 1 + 4 * given + count(FROM) + count(TO) + count(COST) } else { 0 }
    })
}

/// The columns besides the ends that hold anything, and what each holds.
fn further_columns<'a>(
    headers: &[&'a str],
    ends: [usize; 2],
    body: &Table,
) -> (Vec<usize>, Vec<Attribute<'a>>) {
    let others = Vec::from_iter((0..headers.len()).filter(|column| !ends.contains(column)));
    let mut is_filled = vec![false; headers.len()];
    let mut is_numeric = vec![false; headers.len()];
    for row in body.filled_rows() {
        for &column in &others {
            is_filled[column] |= !row.cell(column).is_empty();
            is_numeric[column] = is_numeric[column] || is_quantity(unquote(row.cell(column)));
        }
        if others.iter().all(|&column| is_numeric[column]) {
            break;
        }
    }
    others
        .into_iter()
        .filter(|&column| is_filled[column])
        .map(|column| (column, (headers[column], is_numeric[column])))
        .unzip()
}

/// `comments` are the lines that begin with `#`, one of which may be a row.
pub(super) fn read_headed(table: &HeadedTable, comments: &[Line], draft: &mut Draft) -> Result<(), Error> {
    let HeadedTable { titles, header, body } = table;
    let mut headers = Vec::from_iter(header.cells().take(header.width()).map(unquote));
    // R and a printed data frame have no header over their row numbers.
    let is_wider = body.filled_rows().next().is_some_and(|row| row.width() == headers.len() + 1);
    if is_wider && (body.is_counted_by(0, 0) || body.is_counted_by(0, 1)) {
        headers.insert(0, "");
    }
    let ends = find_ends(&headers, &draft.columns)?
        .ok_or_else(|| error!(UnknownName, "graph.no-ends").at(header.line.place))?;
    if headers.len() > MAX_COLUMNS {
        return Err(error!(TooLarge, "table.too-wide", most = MAX_COLUMNS).at(header.line.place));
    }
    let (others, attributes) = further_columns(&headers, ends, body);
    if let Some((name, _)) =
        attributes.iter().find(|(name, _)| is_named(name, ESTIMATES) && draft.columns.is_empty())
    {
        return Err(error!(Ambiguous, "graph.h-column", name = excerpt(name)).at(header.line.place));
    }
    let cost = find_cost(&attributes, &draft.columns, false)
        .map_err(|error| error.at(header.line.place))?
        .map(|index| others[index]);
    // Formulas that were saved without their values leave such a column.
    let is_empty_cost = |column: &usize| {
        mentions(headers[*column], COST) && !ends.contains(column) && !others.contains(column)
    };
    let has_rows = body.filled_rows().next().is_some();
    let needs_cost = has_rows && cost.is_none() && draft.columns.given("cost").is_none();
    if let Some(column) = (0..headers.len()).find(is_empty_cost).filter(|_| needs_cost) {
        let name = excerpt(headers[column]);
        return Err(error!(Ambiguous, "graph.empty-costs", name = name).at(header.line.place));
    }
    draft.builder.cost_name = cost.map(|column| headers[column].to_owned());
    let directions =
        others.iter().filter_map(|&column| Some((column, Direction::named(headers[column])?))).collect();
    let remarks = others.iter().copied().filter(|&column| Some(column) != cost).collect();
    let layout = Layout { ends, cost, directions, remarks };
    for row in body.filled_rows() {
        if row.width() > headers.len() {
            let text = excerpt(row.line.text);
            return Err(
                error!(RaggedRows, "table.long-row", text = text, count = headers.len()).at(row.line.place)
            );
        }
        layout.add(&row, body, draft).map_err(|error| error.at(row.line.place))?;
    }
    let is_like_row = |line: &&Line| {
        let is_glued =
            line.text.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with([' ', '#']));
        is_glued
            && line.place.line > header.line.place.line
            && line.text.matches([',', ';', '\t']).count() + 1 >= headers.len()
    };
    if let Some(line) = comments.iter().find(is_like_row) {
        return Err(error!(Ambiguous, "graph.comment-or-row", text = excerpt(line.text)).at(line.place));
    } else if headers.len() == 2
        && draft.columns.is_empty()
        && headers.iter().any(|name| draft.builder.id(name).is_some())
    {
        return Err(
            error!(Ambiguous, "graph.header-or-edge", text = excerpt(header.line.text)).at(header.line.place)
        );
    }
    draft.pass_titles(titles.iter().map(|title| title.line))
}

/// The number of rows after the first, less the number of edges that it gives, if it could be an online judge's
/// `nodes edges` or `nodes edges source`.
fn surplus_under_size_line(table: &Table, margin: usize) -> Option<usize> {
    let whole = |row: &TableRow, column: usize| row.cell(margin + column).parse::<usize>().ok();
    let mut rows = table.filled_rows();
    let first = rows.next()?;
    let (nodes, edges) = (whole(&first, 0)?, whole(&first, 1)?);
    if first.width() > margin + 2 && whole(&first, 2)? > nodes.max(edges) {
        return None;
    }
    let mut count = 0usize;
    for row in rows {
        count += 1;
        if whole(&row, 0)?.max(whole(&row, 1)?) > nodes || count > edges.saturating_add(2) {
            return None;
        }
    }
    count.checked_sub(edges).filter(|_| edges > 1)
}

/// Refuses numbers that stand among named nodes, and only ever as targets. They are likelier to be coordinates or h.
fn check_numbers_are_nodes(Builder { names, edges, .. }: &Builder) -> Result<(), Error> {
    let is_number = |node: NodeId| read_number(&names[node as usize]).is_some();
    let is_named_source = |edge: &Edge| !is_number(edge.from);
    match edges.iter().all(is_named_source).then(|| edges.iter().find(|edge| is_number(edge.to))).flatten() {
        Some(edge) => {
            let [from, to] = [edge.from, edge.to].map(|node| excerpt(&names[node as usize]));
            Err(error!(Ambiguous, "graph.number-as-node", from = from, to = to))
        }
        None => Ok(()),
    }
}

/// Whether a row's cells are separated as a data frame's CSV separates them.
fn is_csv(row: &TableRow) -> bool {
    row.line.text.contains([',', ';'])
}

/// Whether the first row, which was read as an edge, is likelier to name the columns.
fn is_like_header(first: &TableRow, table: &Table, margin: usize, draft: &Draft) -> bool {
    let Builder { names, edges, .. } = &draft.builder;
    let [head, rest @ ..] = &edges[..] else { return false };
    let is_on_head = |node: NodeId| node == head.from || node == head.to;
    let is_apart = !rest.is_empty() && !rest.iter().any(|edge| is_on_head(edge.from) || is_on_head(edge.to));
    let cells = Vec::from_iter(first.cells().take(first.width()).skip(margin));
    match cells[..] {
        // pandas numbers the columns that have no names. Below them, it writes a whole cost as `4.0`.
        ["0", "1"] | ["0", "1", "2"] => {
            let undercuts = |edge: &Edge| {
                let is_parallel = is_on_head(edge.from) && is_on_head(edge.to) && edge.from != edge.to;
                is_parallel && edge.cost != head.cost && (edge.from == head.from || !edge.is_one_way)
            };
            // An edge that leads to a dead end, or that stands twice, changes no path.
            let has_other_edge = |node: NodeId| rest.iter().any(|edge| edge.from == node || edge.to == node);
            let is_repeated = rest.iter().any(|edge| (edge.from, edge.to) == (head.from, head.to));
            let may_be_shortcut = has_other_edge(head.from) && has_other_edge(head.to) && !is_repeated;
            is_csv(first) && may_be_shortcut
                || rest.iter().any(undercuts)
                || is_apart && names[2..].iter().all(|name| read_number(name).is_none())
                || table.filled_rows().any(|row| row.cell(margin + 2).ends_with(".0"))
        }
        [from, to] => {
            let is_asked_for = |name| draft.options.from.as_deref() == Some(name);
            is_apart && [from, to].into_iter().all(|name| is_prose(name) && !is_asked_for(name))
        }
        _ => false,
    }
}

/// Whether the first of three columns, which was read as the sources, is likelier to number the rows.
fn is_like_index(title: Option<&TableRow>, table: &Table, margin: usize, builder: &Builder) -> bool {
    /// So many nodes in order, with one edge each, are rare unless they form a chain.
    const MANY_ROWS: usize = 6;
    let body = title.map_or_else(|| table.clone(), |title| table.below(title));
    let is_from_zero = body.is_counted_by(margin, 0);
    let has_empty_corner = title.is_some_and(|title| {
        title.indent() > margin || title.width() == 2 && title.line.text.starts_with(' ')
    });
    let edges = &builder.edges;
    let number = |node: NodeId| read_number(&builder.names[node as usize]);
    let is_link = |edge: &&Edge| number(edge.to) == number(edge.from).map(|from| from + 1.0);
    // The last edge of a chain may close a cycle.
    let is_chain = || edges.iter().rev().skip(1).all(|edge| is_link(&edge));
    let is_from_data_frame = || body.filled_rows().next().is_some_and(|row| is_csv(&row)) && !is_chain();
    let is_odd = || {
        let is_back =
            |pair: &[Edge]| !pair[0].is_one_way && (pair[0].from, pair[0].to) == (pair[1].to, pair[1].from);
        edges.iter().any(|edge| edge.from == edge.to)
            || edges.len() > 2 && edges.windows(2).any(is_back)
            || edges.len() >= MANY_ROWS && 2 * edges.iter().filter(is_link).count() < edges.len()
    };
    body.filled_rows().all(|row| row.has_quoted_index())
        || has_empty_corner && (is_from_zero || body.is_counted_by(margin, 1))
        || is_from_zero && edges.len() > 1 && (is_from_data_frame() || is_odd())
}

/// Reads rows of two nodes, or of two nodes and a cost, under no header.
pub(super) fn read_plain(table: &Table, draft: &mut Draft) -> Result<(), Error> {
    let margin = table.margin();
    let first_rows = Vec::from_iter(table.filled_rows().take(MAX_TITLE_LINES + 1));
    let has_cost = |row: &TableRow, column: usize| {
        let cell = unquote(row.cell(column));
        row.width() == column + 1 && table.number(cell).or(read_number(cell)).is_some()
    };
    // `S-G 3` has both nodes in one cell.
    let joined_ends = |row: &TableRow| {
        has_cost(row, margin + 1) && row.cell(margin).split('-').filter(|end| !end.is_empty()).count() == 2
    };
    let is_weighted = |row: &TableRow| has_cost(row, margin + 2) || joined_ends(row);
    let is_pair = |row: &TableRow| row.width() == margin + 2;
    let mut titles =
        first_rows.iter().position(is_weighted).or(first_rows.iter().position(is_pair)).unwrap_or(0);
    match surplus_under_size_line(table, margin).filter(|_| titles == 0) {
        Some(0) if is_pair(&first_rows[0]) => titles = 1,
        Some(_) if draft.options.format.is_none() => {
            let line = first_rows[0].line;
            return Err(error!(Ambiguous, "graph.size-or-edge", text = excerpt(line.text)).at(line.place));
        }
        _ => {}
    }
    let layout = Layout {
        ends: [margin, margin + 1],
        cost: Some(margin + 2),
        directions: Vec::new(),
        remarks: Vec::new(),
    };
    for row in table.filled_rows().skip(titles) {
        let has_commas = row.cell(margin + 1).contains(',') && row.cell(margin + 2).contains(',');
        let added = match row.cell(margin).split_once('-').filter(|_| joined_ends(&row)) {
            Some((from, to)) => draft.add_edge(
                [from.trim(), to.trim()],
                table.number(row.cell(margin + 1)),
                draft.is_directed(),
            ),
            // A colon marks a node with its children, and commas may join each child to its cost.
            None if row.width() > margin + 3 || row.cell(margin).ends_with(':') || has_commas => {
                Err(not_an_edge(row.line))
            }
            None => layout.add(&row, table, draft),
        };
        added.map_err(|error| error.at(row.line.place))?;
    }
    if let Some(first) = first_rows.get(titles).filter(|_| draft.options.format.is_none()) {
        check_numbers_are_nodes(&draft.builder)?;
        if is_like_header(first, table, margin, draft) {
            return Err(may_be_header(first.line, Format::Edges));
        } else if draft.has_costs()
            && is_like_index(first_rows[..titles].last(), table, margin, &draft.builder)
        {
            return Err(
                error!(Ambiguous, "graph.may-be-index", text = excerpt(first.line.text)).at(first.line.place)
            );
        }
    }
    draft.pass_titles(first_rows[..titles].iter().map(|title| title.line))
}
