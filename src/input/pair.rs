//! Tells a start from a goal in one text: either side of an arrow or a gap, or by their names.

use std::ops::Range;

use super::forms::Found;
use super::lines::Line;
use super::sections::{Dialect, read_grid};
use crate::base::error::Error;
use crate::base::message::message;

/// The most gaps that are tried as the end of the start and the beginning of the goal.
const MAX_GAPS: usize = 130;
/// Each try reads the whole text, so a long one gets fewer. The largest boards, double-spaced, get enough.
const MAX_TRIED_BYTES: usize = 4 << 20;

/// A start, and its goal if the text has one.
type Pair<S, G> = Found<(S, Option<G>)>;

/// The bytes of a line's first `->`, `==>` or `→`.
fn find_arrow(text: &str) -> Option<Range<usize>> {
    if let Some(tip) = text.find('>') {
        let tail = text[..tip].trim_end_matches(['-', '=']).len();
        return (tail < tip).then_some(tail..tip + 1);
    }
    // Nearly every line is ASCII, and that is much quicker to learn than to search it.
    if text.is_ascii() {
        return None;
    }
    text.find(['→', '⇒']).map(|start| start..start + '→'.len_utf8())
}

/// Splits lines at the first arrow.
fn split_at_arrow<'a>(lines: &[Line<'a>]) -> Option<(Vec<Line<'a>>, Vec<Line<'a>>)> {
    lines.iter().enumerate().find_map(|(index, line)| {
        let arrow = find_arrow(line.text)?;
        // As in `Puzzle (start -> goal):`.
        let is_title = line.text.trim_end().ends_with(':')
            && line.text[..arrow.start].trim_end().ends_with(char::is_alphabetic);
        if is_title {
            return None;
        }
        let start = [&lines[..index], &[line.before(arrow.start)]].concat();
        let goal = [&[line.after(arrow.end)], &lines[index + 1..]].concat();
        Some((start, goal))
    })
}

/// The byte offset at which a line's second label begins.
fn find_second_label(line: Line) -> Option<usize> {
    let (first_label, rest) = line.split_label()?;
    // This holds the first value too.
    let (between, _) = rest.split_label()?;
    let value_end =
        between.text.rfind([',', ';', ']', '}']).or_else(|| between.text.trim_end().rfind(' '))?;
    let rest_offset = first_label.text.len() + 1;
    Some(rest_offset + value_end + 1)
}

/// Gives each label its own line, so that `{"start": […], "goal": […]}` has a gap between its boards.
fn split_labels<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let mut split = Vec::with_capacity(lines.len());
    for &line in lines {
        match find_second_label(line) {
            Some(offset) => split.extend([line.before(offset), line.after(offset)]),
            None => split.push(line),
        }
    }
    split
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Start,
    Goal,
}

/// What the first of `lines` calls the grid. `Final exam` and `Reach the goal from here` call it nothing.
fn headed_role(lines: &[Line]) -> Option<Role> {
    const FILLERS: &[&str] = &["the", "state", "board", "position", "configuration", "int", "const", "let"];
    let heading = *lines.iter().find(|line| !line.is_vacant() && !line.is_rule())?;
    let heading = heading.split_label().map_or(heading, |(label, _)| label).text.to_lowercase();
    let words = heading.split(|character: char| !character.is_alphabetic());
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).collect();
    let first = *words.first()?;
    let last = *words.last()?;
    // Everyday words name a role only when they stand alone.
    let names = |anywhere: &[&str], alone: &[&str]| {
        let is_at_an_end = anywhere.iter().any(|name| first.contains(name) || last.contains(name));
        is_at_an_end || (words.len() == 1 && alone.contains(&first))
    };
    let is_start =
        names(&["start", "initial", "初始", "起始", "起点", "开始", "初态"], &["from", "init", "begin"]);
    let is_goal = names(
        &["goal", "target", "目标", "最终", "终止", "终点", "终态", "结束"],
        &["final", "finalstate", "end", "endstate", "to"],
    );
    match (is_start, is_goal) {
        (true, false) => Some(Role::Start),
        (false, true) => Some(Role::Goal),
        _ => None,
    }
}

fn is_goal_first(first: &[Line], second: &[Line]) -> bool {
    matches!(
        (headed_role(first), headed_role(second)),
        (Some(Role::Goal), None) | (Some(Role::Goal) | None, Some(Role::Start))
    )
}

/// Whether a heading over two boards, such as `Goal   Start`, names the goal first.
pub(crate) fn names_goal_first(heading: Line) -> bool {
    let splits = heading.text.match_indices([' ', '\t', ',', ';', '|', ':']).take(MAX_GAPS);
    splits.map(|(offset, _)| [heading.before(offset), heading.after(offset + 1)]).any(|[left, right]| {
        headed_role(&[left]) == Some(Role::Goal) && headed_role(&[right]) == Some(Role::Start)
    })
}

/// Whether a line is a whole goal, as `Goal: spiral` is.
fn is_goal_line(line: Line) -> bool {
    line.split_label().is_some_and(|(_, rest)| !rest.is_vacant()) && headed_role(&[line]) == Some(Role::Goal)
}

/// Whether one board may end before the line at `index`, and another begin.
fn is_gap(lines: &[Line], index: usize, dialect: &impl Dialect) -> bool {
    let line = lines[index];
    let previous = lines[index - 1];
    let is_heading = || line.split_label().is_some() || dialect.is_title(line, None);
    let opens_part = line.is_vacant() || (!line.is_rule() && is_heading()) || is_goal_line(previous);
    opens_part && !previous.is_vacant() && !lines[index..].iter().all(|line| line.is_vacant())
}

/// The gaps that are worth trying, in order.
fn gaps(lines: &[Line], dialect: &impl Dialect) -> impl Iterator<Item = usize> {
    let bytes: usize = lines.iter().map(|line| line.text.len() + 1).sum();
    let most = MAX_GAPS.min(MAX_TRIED_BYTES / bytes);
    (1..lines.len()).filter(|&index| is_gap(lines, index, dialect)).take(most)
}

/// Reads a start, and the goal too if the text holds one. `read_goal` is given the start to go by. A start that
/// has no goal beside it is read by `alone`.
pub(crate) fn read_pair<D: Dialect, G>(
    lines: &[Line],
    dialect: &D,
    alone: &D,
    read_goal: impl Fn(&[Line], &D::Grid) -> Result<Found<G>, Error>,
) -> Result<Pair<D::Grid, G>, Error> {
    let with_goal = |mut start: Found<D::Grid>, goal: &[Line]| {
        let goal = read_goal(goal, &start.grid).map_err(|error| error.within(message!("input.in-goal")))?;
        start.notes.extend(goal.notes);
        Ok(Found { grid: (start.grid, Some(goal.grid)), notes: start.notes })
    };
    if let Some((start, goal)) = split_at_arrow(lines) {
        return with_goal(read_grid(&start, dialect)?, &goal);
    }
    let mut goal_failure = None;
    let may_hold_two = lines.len() > 1 || lines.iter().any(|line| line.text.contains([':', '=']));
    if may_hold_two {
        let lines = split_labels(lines);
        for gap in gaps(&lines, dialect) {
            let (first, second) = lines.split_at(gap);
            let is_swapped = is_goal_first(first, second);
            let (start, goal) = if is_swapped { (second, first) } else { (first, second) };
            let Ok(start) = read_grid(start, dialect) else { continue };
            match with_goal(start, goal) {
                Ok(mut pair) => {
                    if is_swapped {
                        pair.notes.push(message!("note.goal-first"));
                    }
                    return Ok(pair);
                }
                Err(failure) => goal_failure = Some(failure),
            }
        }
    }
    match read_grid(lines, alone) {
        Ok(Found { grid, notes }) => Ok(Found { grid: (grid, None), notes }),
        Err(failure) => Err(goal_failure.unwrap_or(failure)),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::base::error::error;
    use crate::base::geometry::Size;
    use crate::input::lines::Text;
    use crate::input::rows::Row;

    /// Takes any rows for a start, and counts how often it is asked.
    struct Counting(Cell<usize>);

    impl Dialect for Counting {
        type Grid = ();

        fn read(&self, _: Vec<Row>) -> Result<Found<()>, Error> {
            self.0.set(self.0.get() + 1);
            Ok(Found::plain(()))
        }

        fn size((): &()) -> Size {
            Size::new(1, 1)
        }

        fn is_title(&self, _: Line, _: Option<&()>) -> bool {
            false
        }
    }

    #[test]
    fn a_long_text_is_tried_at_few_of_its_gaps() {
        let dialect = Counting(Cell::new(0));
        let text = "1\n\n".repeat(300_000);
        let text = Text::new(&text);
        let no_goal = |_: &[Line], (): &()| Err::<Found<()>, _>(error!(EmptyInput, "input.empty"));
        assert!(read_pair(&text.lines().collect::<Vec<_>>(), &dialect, &dialect, no_goal).is_ok());
        assert_eq!(dialect.0.get(), 5);
    }
}
