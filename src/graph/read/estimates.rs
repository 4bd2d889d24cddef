//! Each node's h, under `h:` or in a file of its own.

use super::draft::Draft;
use super::literal::{self, Value};
use super::statements::with_ascii_marks;
use super::vocabulary::{ESTIMATES, NODE};
use crate::base::error::{Error, error};
use crate::base::text::excerpt;
use crate::input::{
    Line, Table, Text, is_index_header, is_named, is_title, read_number, skipped_title, split_line,
    split_unquoted, unquote, unquoted,
};

/// A name and the values that end a line. The name may hold spaces.
pub(super) fn name_and_values<const COUNT: usize>(line: &str) -> Option<(&str, [&str; COUNT])> {
    let cells = split_line(line);
    let (_, values) = cells.split_last_chunk::<COUNT>()?;
    let name = &line[..values[0].as_ptr().addr() - line.as_ptr().addr()];
    let name = unquote(name.trim_matches([' ', '\t', ',', ';', '|', ':']));
    (!name.is_empty()).then_some((name, values.map(unquote)))
}

/// `S 3`, `S,3`, `S: 3`, or several such as `h(S) = 3, h(A) = 2`.
pub(super) fn add_line(line: &str, draft: &mut Draft) -> Result<(), Error> {
    let unreadable = || error!(UnknownToken, "graph.not-h", text = excerpt(line));
    let is_sign = |character| matches!(character, ':' | '=');
    if !unquoted(line).any(|(_, character)| is_sign(character)) {
        let (name, [h]) = name_and_values(line).ok_or_else(unreadable)?;
        return draft.add_written_estimate(name, h);
    }
    let pairs =
        split_unquoted(line.trim_matches(['{', '}', ' ']), |character| matches!(character, ',' | ';'));
    for pair in pairs.filter(|pair| !pair.trim().is_empty()) {
        let [name, value] = Vec::from_iter(split_unquoted(pair, is_sign))[..] else {
            return Err(unreadable());
        };
        let called = name.trim().strip_prefix("h(").and_then(|rest| rest.strip_suffix(')'));
        draft.add_written_estimate(unquote(called.unwrap_or(name)), value.trim())?;
    }
    Ok(())
}

pub(super) fn add_value(name: &str, h: &Value, draft: &mut Draft) -> Result<(), Error> {
    match h.number() {
        Some(h) => draft.add_estimate(name, h),
        None => draft.add_written_estimate(name, &h.name()),
    }
}

/// Reads a table whose header names the column of h.
fn add_table(text: &str, draft: &mut Draft) -> Option<Result<(), Error>> {
    let find_columns = |headers: &[&str]| {
        let h = headers.iter().position(|header| is_named(header, ESTIMATES))?;
        let named = headers.iter().position(|header| is_named(header, NODE) && !is_index_header(header));
        named
            .or(h.checked_sub(1))
            .zip(Some(h))
            .filter(|_| headers.iter().all(|header| read_number(header).is_none()))
    };
    let table = Table::new(text)
        .ok()?
        .find_header(|row| usize::from(find_columns(&Vec::from_iter(row.cells())).is_some()))?;
    let (node, h) = find_columns(&Vec::from_iter(table.header.cells()))?;
    let added = table.body.filled_rows().try_for_each(|row| {
        let (name, text) = (unquote(row.cell(node)), row.cell(h));
        let added = match table.body.number(text) {
            _ if row.width() > table.header.width() => {
                Err(error!(UnknownToken, "graph.not-h", text = excerpt(row.line.text)))
            }
            Some(h) => draft.add_estimate(name, h),
            None => draft.add_written_estimate(name, text),
        };
        added.map_err(|error| error.at(row.line.place))
    });
    Some(added.and_then(|()| draft.pass_titles(table.titles.iter().map(|title| title.line))))
}

/// Puts the values of a file in place of any that the graph has.
pub(super) fn replace(text: &str, draft: &mut Draft) -> Result<(), Error> {
    let text = Text::verbatim(text);
    draft.builder.estimates.fill(None);
    if literal::fits(text.as_str()) {
        let [(_, Value::Map(entries))] = &literal::read(text.as_str())?[..] else {
            return Err(error!(UnknownToken, "graph.not-h", text = excerpt(text.as_str().trim())));
        };
        return entries.iter().try_for_each(|(name, h)| add_value(&name.name(), h, draft));
    } else if let Some(result) = add_table(text.as_str(), draft) {
        return result;
    }
    let lines = text
        .lines()
        .map(|line| Line { text: line.text.split(" # ").next().unwrap_or_default().trim(), ..line });
    let mut is_above = true;
    for line in lines.filter(|line| !line.is_vacant() && !line.is_rule() && !line.text.starts_with('#')) {
        let is_data = |word: &str| draft.builder.id(word).is_some() || read_number(word).is_some();
        is_above &= is_title(line.text, is_data) && !line.text.ends_with(char::is_numeric);
        if is_above {
            draft.notes.push(skipped_title(line));
        } else {
            add_line(&with_ascii_marks(line.text), draft).map_err(|error| error.at(line.place))?;
        }
    }
    if draft.builder.estimates.iter().all(Option::is_none) {
        return Err(error!(EmptyInput, "graph.no-estimates"));
    }
    Ok(())
}
