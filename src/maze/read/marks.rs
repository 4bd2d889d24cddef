//! Which of a maze's marks is the start, and which the goal.

use super::marked::Point;
use super::sheet::Sheet;
use super::source::MAX_MARKS;
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::text::excerpt;
use crate::input::{Found, Legend, is_prose};

const ROLES: [&str; 2] = ["start", "goal"];
/// The marks that mean the start, and the goal, however often they stand.
const OWN: [&[&str]; 2] = [&["S", "A"], &["G", "B", "E"]];
/// What others write for them.
const DEFAULT_RUNS_KEYWORD: [&[&str]; 2] = [
    &["s", "a", "P", "p", "M", "m", "I", "@", "2", "起", "入", "始"],
    &["g", "b", "e", "T", "t", "F", "f", "D", "Z", "X", "x", "$", "3", "终", "出", "止"],
];

/// A symbol that is neither wall nor floor, and where it stands.
pub(super) struct Mark {
    pub name: String,
    pub cells: Vec<Point>,
}

/// The starts and the goals, or the index of the first mark that can be neither. The legend decides first, then our
/// own letters, then custom, then the order of reading.
pub(super) fn assign(marks: &[Mark], legend: &Legend) -> Result<Found<[Vec<Point>; 2]>, usize> {
    let mut ends = [Vec::new(), Vec::new()];
    let mut left = Vec::new();
    for (index, mark) in marks.iter().enumerate() {
        let is_own =
            |end: &usize| OWN[*end].contains(&mark.name.as_str()) && legend.symbol(ROLES[*end]).is_none();
        let by_legend = ROLES.iter().position(|&role| legend.role(&mark.name) == Some(role));
        match by_legend.or((0..2).find(is_own)) {
            Some(end) => ends[end].extend(&mark.cells),
            None => left.push(index),
        }
    }
    let usual_end = |index: usize| {
        DEFAULT_RUNS_KEYWORD.iter().position(|names| names.contains(&marks[index].name.as_str()))
    };
    left.sort_by_key(|&index| usual_end(index).is_none());
    // A word is likelier to be a slip or a title than a mark.
    let has_partner =
        marks.len() == 2 && marks.iter().all(|mark| !is_prose(&mark.name) || !mark.name.is_ascii());
    let mut notes = Vec::new();
    for index in left {
        let is_free = |end: &usize| ends[*end].is_empty() && legend.symbol(ROLES[*end]).is_none();
        let end = usual_end(index).filter(is_free).or((0..2).find(is_free).filter(|_| has_partner));
        let Mark { name, cells } = &marks[index];
        let end = end.filter(|_| cells.len() == 1).ok_or(index)?;
        ends[end].push(cells[0]);
        notes.push(message!(["maze.start-symbol", "maze.goal-symbol"][end], symbol = excerpt(name)));
    }
    Ok(Found { grid: ends, notes })
}

/// As [`assign`], for the symbols of a sheet.
pub(super) fn assign_ends(
    sheet: &Sheet,
    codes: &[u8],
    legend: &Legend,
) -> Result<Found<[Vec<Point>; 2]>, Error> {
    let mark = |&code: &u8| {
        let cells: Vec<Point> = sheet.find(&[code]).take(MAX_MARKS).collect();
        Mark { name: sheet.name_at(cells[0]), cells }
    };
    let mut marks: Vec<Mark> = codes.iter().map(mark).collect();
    marks.sort_by_key(|mark| (mark.cells[0].1, mark.cells[0].0));
    assign(&marks, legend).map_err(|index| sheet.refuse(marks[index].cells[0], "maze.unknown-token"))
}
