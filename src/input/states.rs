//! Lists of states, as a student's program prints them: among titles, rules, step numbers and values of f.

use super::lines::{Line, Text};
use crate::base::error::{Error, Place, refuse};
use crate::base::message::Message;

/// What programs call the values that they print beside a state.
const VALUE_NAMES: [&str; 10] = ["f", "g", "h", "d", "w", "p", "cost", "depth", "代价", "深度"];

/// The states that were read, up to the first that could not be.
pub struct StateList<S> {
    pub states: Vec<S>,
    pub notes: Vec<Message>,
    pub fault: Option<Error>,
}

impl<S> StateList<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), notes: Vec::new(), fault: None }
    }

    pub fn refused(error: Error) -> Self {
        Self::new().ending_in(error)
    }

    pub fn ending_in(self, fault: Error) -> Self {
        Self { fault: Some(fault), ..self }
    }

    pub fn map<T>(self, change: impl FnMut(S) -> T) -> StateList<T> {
        StateList {
            states: self.states.into_iter().map(change).collect(),
            notes: self.notes,
            fault: self.fault,
        }
    }
}

/// The length of the `f=5`, `g: 2` or `h(n) = 3.5` that `text` begins with.
fn value_length(text: &str) -> Option<usize> {
    let after_name = |name: &str| {
        let (head, rest) = text.split_at_checked(name.len())?;
        let rest = rest.strip_prefix("(n)").or(rest.strip_prefix("(x)")).unwrap_or(rest);
        head.eq_ignore_ascii_case(name).then_some(rest)?.trim_start().strip_prefix(['=', ':'])
    };
    let value = VALUE_NAMES.into_iter().find_map(after_name)?.trim_start();
    let rest = value.trim_start_matches(|next: char| next.is_ascii_digit() || ".+=".contains(next));
    (rest.len() < value.len()).then_some(text.len() - rest.len())
}

fn without_values(line: &str) -> String {
    let mut bare = String::with_capacity(line.len());
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let begins_word = !bare.ends_with(|last: char| last.is_ascii_alphanumeric());
        match value_length(rest).filter(|_| begins_word) {
            Some(length) => rest = rest[length..].trim_start_matches([',', ';']),
            None => {
                bare.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    bare.replace("( )", "").replace("(  )", "").replace("()", "")
}

/// What follows a label such as `Step 3:`, `expand:` or `3.`.
fn without_label(line: &str) -> &str {
    let line = line.rsplit_once(':').map_or(line, |(_, rest)| rest).trim();
    let after_number = line.trim_start_matches(|next: char| next.is_ascii_digit());
    let rest = after_number.strip_prefix(". ").or(after_number.strip_prefix(") "));
    rest.filter(|_| after_number.len() < line.len() && !after_number.starts_with(". .")).unwrap_or(line)
}

/// Each line that holds anything once its label and values are gone, with its place.
pub(crate) fn bare_lines(text: &str) -> Vec<(String, Place)> {
    let bare = |line: Line| {
        let text = without_label(&without_values(line.text)).trim().to_owned();
        let is_arrow = text.chars().all(|character| " ↓⇓→|-=>*~".contains(character));
        let is_empty = is_arrow || Line { text: &text, ..line }.is_rule();
        (!is_empty).then_some((text, line.place))
    };
    Text::new(text).lines().filter_map(bare).collect()
}

/// Reads boards that are each one line, or `height` lines. A line that begins none is passed if it `is_title`.
pub(crate) fn read_boards<S>(
    text: &str,
    height: usize,
    read: impl Fn(&str) -> Result<S, Error>,
    is_title: impl Fn(&str) -> bool,
) -> StateList<S> {
    /// Twice what the largest board takes.
    const MOST_BOARD_BYTES: usize = 40_000;
    let read = |board: &str| {
        if board.len() > MOST_BOARD_BYTES { Err(refuse!(TooLarge, "input.long-state")) } else { read(board) }
    };
    let lines = bare_lines(text);
    let mut list = StateList::new();
    let mut rest = &lines[..];
    while let Some((first, place)) = rest.first() {
        let in_one_line =
            first.split("->").flat_map(|part| part.split('→')).filter(|part| !part.trim().is_empty());
        let line_fault = match in_one_line.map(&read).collect::<Result<Vec<S>, Error>>() {
            Ok(states) => {
                list.states.extend(states);
                rest = &rest[1..];
                continue;
            }
            Err(fault) => fault,
        };
        let rows = Vec::from_iter(rest.iter().take(height).map(|(row, _)| &row[..]));
        match read(&rows.join("\n")) {
            Ok(state) => {
                list.states.push(state);
                rest = &rest[rows.len()..];
            }
            Err(_) if is_title(first) => rest = &rest[1..],
            Err(rows_fault) => {
                let is_whole_board = first.contains('/') || rows.len() < height || read(rows[1]).is_ok();
                return list.ending_in(if is_whole_board { line_fault } else { rows_fault }.at(*place));
            }
        }
    }
    list
}
