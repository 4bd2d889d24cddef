//! From a text to a sheet of symbols, which are either drawn a character a cell, or separated like a table.

use super::alphabet::{Alphabet, number};
use super::sheet::Sheet;
use super::titles::Expected;
use super::{Labels, drawing, table};
use crate::base::error::{Error, error};
use crate::base::message::message;
use crate::input::{Found, Legend, Line, Text};

/// Room for the tallest map with a rule or an empty line after each row.
const MAX_LINES: usize = 40_000;
/// What only the last line of a table has: a separator, a closing bracket or quote, or the corner of a frame.
const TABLE_MARKS: [char; 12] = [',', ';', '\t', '|', '/', ']', '}', ')', '"', '+', '└', '╚'];

/// The lines from the first that is filled to the last, without code fences.
pub(super) fn filled_lines<'a>(text: &'a Text) -> Result<Vec<Line<'a>>, Error> {
    let is_fence = |line: &Line| line.text.trim_start().starts_with("```");
    let mut lines: Vec<Line> = text
        .lines()
        .filter(|line| !is_fence(line))
        .skip_while(|line| line.is_blank())
        .take(MAX_LINES + 2)
        .collect();
    // What follows the last line's end is no line.
    lines.pop_if(|line| line.text.is_empty());
    if lines.len() > MAX_LINES {
        return Err(error!(TooLarge, "maze.many-lines", most = MAX_LINES));
    }
    lines.truncate(lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
    if lines.is_empty() { Err(error!(EmptyInput, "input.empty")) } else { Ok(lines) }
}

/// Takes out the lines that begin with `#`, where that cannot be a wall: the rest is numbers.
fn without_comments<'a>(lines: &[Line<'a>]) -> Found<Vec<Line<'a>>> {
    let is_comment = |line: &Line| {
        let remark = line.text.trim_start().strip_prefix('#').unwrap_or_default();
        remark.contains(|character: char| character.is_lowercase() || !character.is_ascii())
            || remark.contains(['=', ':', '-'])
    };
    let is_numbers = |line: &Line| line.text.contains(|character: char| character.is_ascii_digit());
    let (comments, rest): (Vec<Line>, Vec<Line>) = lines.iter().partition(|line| is_comment(line));
    let end = rest.iter().rposition(|line| !line.is_blank());
    match (comments.first(), end) {
        (Some(first), Some(end))
            if is_numbers(&rest[end]) && rest.iter().all(|line| !line.text.contains('#')) =>
        {
            let note = message!("maze.comments", count = comments.len(), line = first.place.line);
            Found::plain(rest[..=end].to_vec()).noting([note])
        }
        _ => Found::plain(lines.to_vec()),
    }
}

/// Whether a line is numbers with spaces between them. `1111 1 111` is a wall with gaps in it.
fn is_spaced_numbers(line: &str) -> bool {
    let is_run = |word: &str| {
        (word.len() > 2 || word == "00") && word.bytes().all(|digit| digit == word.as_bytes()[0])
    };
    let is_long_number = |word: &str| word.len() > 1 && number(word).is_some();
    let words = line.split_whitespace();
    let is_wall =
        words.clone().any(is_run) && words.clone().all(|word| word.starts_with(&line.trim_start()[..1]));
    let has_number = line.contains(['0', '1']) || words.clone().any(is_long_number);
    words.count() > 1 && has_number && !is_wall && !line.contains(['#', '%'])
}

/// Whether the last line is a table's. The first may be a title, so it cannot tell.
fn ends_table(last: &str) -> bool {
    let is_drawn_wall = last.contains("+++")
        || (last.contains("|||") && !last.contains(|character: char| character.is_ascii_digit()));
    (last.is_ascii() && is_spaced_numbers(last)) || (last.contains(TABLE_MARKS) && !is_drawn_wall)
}

/// The sheet, and whether it was a table.
pub(super) fn read<'a>(
    lines: &[Line<'a>],
    legend: &Legend,
    labels: Option<Labels>,
) -> Result<(Found<Sheet<'a>>, bool), Error> {
    let Found { grid: lines, notes } = without_comments(lines);
    let last = lines[lines.len() - 1].text.trim_end();
    let is_table = ends_table(last);
    let alphabet = Alphabet::default();
    let expected = Expected::new(&lines, is_table, legend);
    expected.check_no_settings(&lines)?;
    let rows = if is_table {
        table::read(&lines, &alphabet, &expected, labels)
    } else {
        drawing::read(&lines, &alphabet, &expected)
    }?;
    let sheet = rows.map(|rows| Sheet::new(rows, alphabet)).noting(notes);
    if sheet.grid.size.cells() == 0 {
        return Err(error!(EmptyInput, "input.empty"));
    } else if is_table {
        sheet.grid.check_rectangle()?;
    }
    Ok((sheet, is_table))
}
