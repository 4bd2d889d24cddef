//! A goal, by its name or as a board.

use super::board::Boards;
use crate::base::error::Error;
use crate::base::geometry::Size;
use crate::base::message::message;
use crate::input::{Found, Line, Text, read_grid};
use crate::tiles::{Board, Goal};

/// The lines of a text, without what follows a `#`.
pub(super) fn uncommented<'a>(text: &'a Text) -> Vec<Line<'a>> {
    let uncomment = |line: Line<'a>| match line.text.find('#') {
        Some(start) => Some(line.before(start)).filter(|rest| !rest.is_blank()),
        None => Some(line),
    };
    text.lines().filter_map(uncomment).collect()
}

pub(super) fn read_goal_lines(lines: &[Line], size: Option<Size>) -> Result<Found<Board>, Error> {
    let mut filled = lines
        .iter()
        .map(|line| line.split_label().map_or(*line, |(_, rest)| rest).text)
        .map(|text| text.trim_matches([' ', '\t', ',', ';', '"', '\'', '}']))
        .filter(|text| !text.is_empty());
    if let (Some(word), None) = (filled.next(), filled.next())
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-')
    {
        let grid = word.parse::<Goal>()?.board(size.unwrap_or(Size::new(3, 3)))?;
        return Ok(Found::plain(grid));
    }
    read_grid(lines, &Boards { size })
}

/// Reads a goal's name or board. With no size, a name means 3x3.
///
/// # Errors
/// If it is neither, or is not of this size.
pub fn read_goal(text: &str, size: Option<Size>) -> Result<Board, Error> {
    match (text.parse::<Goal>(), size) {
        (Ok(goal), Some(size)) => goal.board(size),
        _ => match read_goal_lines(&uncommented(&Text::new(text)), size) {
            Ok(found) => Ok(found.grid),
            Err(error) => Err(error.within(message!("input.in-goal"))),
        },
    }
}
